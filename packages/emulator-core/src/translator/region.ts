import type { Label } from '@callframe/isa-wasm';
import type { Operation, Statement } from '../tree/operation.ts';
import { noVariables } from '../tree/variables.ts';

/** The most instructions in a block. */
export const longestBlock = 100;

export const unknownKind = -1;

/** The bytes that one check admits, as offsets from the address of the access that makes it. */
export interface CheckedRange {
  low: number;
  high: number;
  write: boolean;
}

/** That a range has been checked, at some distance from the value of a general register. */
export interface Assumption {
  readonly register: number;
  readonly distance: number;
  readonly range: CheckedRange;
}

const noAssumptions: readonly Assumption[] = [];

/** An operation in a block, with what the analyses have found out about it. */
export class Step {
  readonly operation: Operation;
  /** The kind of the lazy flags before this step, if every path agrees. */
  flagKind = unknownKind;
  /** By statement: what a check must cover, or nothing if it need not be made. */
  readonly checks: (CheckedRange | undefined)[] = [];
  /** A store that a later step makes useless. */
  deadStore: Statement | undefined;
  /** By statement, the `Destination`s of an assignment. */
  readonly destinations: number[] = [];
  /** The variables whose locals are read later. Only a step with a helper needs to know. */
  liveAfter = noVariables;

  constructor(operation: Operation) {
    this.operation = operation;
  }
}

export enum BlockKind {
  Code,
  /** Goes on at `address`, outside the region. */
  Leave,
  /** Goes on at the target of an indirect jump: one of `cases`, or outside the region. */
  Switch,
}

export class Block {
  readonly kind: BlockKind;
  readonly address: number;
  readonly steps: Step[] = [];
  /** Where the last instruction jumps or branches to, unless that is computed and not a `switch`. */
  taken: Block | undefined;
  /** What comes next otherwise, or after a call. */
  following: Block | undefined;
  cases: Block[] = [];
  readonly predecessors: Block[] = [];
  /** Whether code outside the region, to which the block leaves or calls, may read the flags. */
  passesFlags = true;

  /** The block's index in `Region.blocks`. */
  position = -1;
  parent: Loop | undefined;
  /** The route that leads to this block, or 0 if plain branches suffice. See `structure.ts`. */
  route = 0;
  /** Whether the dispatcher may start the region here. */
  isEntry = false;
  testsFuel = false;
  label = 0 as Label;

  /** What must be checked when the dispatcher starts here, and whether that is done however control comes. */
  assumptions = noAssumptions;
  checksAssumptions = false;
  /** What must be checked when the block's call has returned. */
  assumptionsAfterCall = noAssumptions;

  /** On entry: the locals that are read, and the parts of the flags that matter to the guest. */
  live = noVariables;
  /** The registers that its own steps read, and the variables that they write. */
  reads = noVariables;
  writes = noVariables;
  neededFlags = 0;
  /** On entry: the variables that must be in memory. */
  stored = noVariables;

  constructor(kind: BlockKind, address: number) {
    this.kind = kind;
    this.address = address;
  }

  get successors(): Block[] {
    if (this.taken) return this.following ? [this.taken, this.following] : [this.taken];
    return this.following ? [this.following] : this.cases;
  }
}

/** Blocks that can all reach each other. The first item is the header, which every edge that goes back leads to. */
export class Loop {
  readonly header: Block;
  items: (Block | Loop)[] = [];
  parent: Loop | undefined;
  /** The position after its last block. */
  end = 0;
  /** The labels for entering it and for repeating it. */
  label = 0 as Label;
  repeat = 0 as Label;

  constructor(header: Block) {
    this.header = header;
  }

  contains(block: Block): boolean {
    return block.position >= this.header.position && block.position < this.end;
  }
}

/** Guest code that becomes one WebAssembly function: as a rule, one guest function. */
export interface Region {
  readonly root: Block;
  readonly items: readonly (Block | Loop)[];
  /** In the order of emission: every edge goes forward, unless it repeats a loop. */
  readonly blocks: readonly Block[];
}

export function headerOf(item: Block | Loop): Block {
  return item instanceof Block ? item : item.header;
}

/** The block, or the largest loop around it, that lies directly in the first loop that `stopsAt` accepts. */
export function outermostItem(block: Block, stopsAt: (loop: Loop) => boolean): Block | Loop {
  let item: Block | Loop = block;
  while (item.parent && !stopsAt(item.parent)) item = item.parent;
  return item;
}
