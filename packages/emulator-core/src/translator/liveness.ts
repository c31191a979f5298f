import { type Expression, Kind, type VariableSet } from '../tree/expression.ts';
import { flagBits, flagKind, unusedValue } from '../tree/flags.ts';
import { Effect, Flow } from '../tree/operation.ts';
import { allVariables, includes, noVariables, union } from '../tree/variables.ts';
import { type Block, BlockKind, type Region, type Step, unknownKind } from './region.ts';

/*
 * Locals are a write-through cache of the processor's state. An assignment goes to the local if the region reads it
 * later, and to memory if the region could be left, or paths meet, before the next assignment. Leaving therefore takes no
 * code at all, and a local can be forgotten wherever paths meet.
 *
 * The flags go to memory only if the guest may read them. So a fault handler may see stale flags where the guest was
 * about to overwrite them anyway.
 */

export enum Destination {
  Local = 1,
  Memory = 2,
}

/** Constant propagation for one variable: finds the steps at which the kind of the lazy flags is known. */
export function propagateFlagKinds({ blocks }: Region): void {
  const atEnd: number[] = [];
  for (const block of blocks) {
    let kind = block.isEntry ? unknownKind : atEnd[block.predecessors[0].position];
    if (block.predecessors.some(({ position }) => atEnd[position] !== kind)) kind = unknownKind;
    for (const step of block.steps) {
      const { statements, helper, flow } = step.operation;
      step.flagKind = kind;
      if (helper?.changesFlags) kind = unknownKind;
      for (const statement of statements) {
        if (statement.effect !== Effect.Assign || statement.target !== flagKind) continue;
        kind = statement.value.kind === Kind.Constant ? (statement.value.value as number) : unknownKind;
      }
      if (flow === Flow.Call) kind = unknownKind;
    }
    atEnd.push(kind);
  }
}

/** Decides the destinations of each assignment, and what each block needs on entry. */
export function analyseLiveness({ blocks }: Region): void {
  const stale = blocks.map(() => true);
  while (stale.includes(true)) {
    for (let position = blocks.length - 1; position >= 0; position--) {
      if (!stale[position]) continue;
      stale[position] = false;
      const block = blocks[position];
      const { live, stored, neededFlags } = block;
      new BackwardScan(block).run();
      if (!includes(live, block.live) || !includes(stored, block.stored) || neededFlags !== block.neededFlags) {
        for (const from of block.predecessors) stale[from.position] = true;
      }
    }
  }
}

/** Whether a block has just one way in, and no exit before its first step. */
function continuesOnly({ kind, predecessors, route, isEntry, testsFuel }: Block): boolean {
  return kind === BlockKind.Code && predecessors.length === 1 && route === 0 && !isEntry && !testsFuel;
}

class BackwardScan {
  private readonly block: Block;
  /** The locals that are read. */
  private registers = 0;
  private vectors = 0;
  private others = 0;
  private reads = noVariables;
  private writes = noVariables;
  /** The parts of the flags that the guest reads, in the region or out of it. */
  private needed = 0;
  /** The variables whose next assignment, going backward, must also go to memory. */
  private savedRegisters = -1;
  private savedVectors = -1;
  private savedFlags = 0;
  private isBookkeepingLive = true;

  constructor(block: Block) {
    this.block = block;
  }

  run(): void {
    const { block } = this;
    const calls = block.steps.at(-1)?.operation.flow === Flow.Call;
    const successors = calls ? [] : block.successors;
    for (const successor of successors) {
      this.use(successor.live);
      this.needed |= successor.neededFlags;
    }
    if (block.passesFlags && (successors.length === 0 || block.kind === BlockKind.Switch)) this.needed = flagBits;
    const inherits = successors.length > 0 && block.kind === BlockKind.Code && successors.every(continuesOnly);
    const stored = inherits ? successors.reduce((all, { stored }) => union(all, stored), noVariables) : allVariables;
    this.savedRegisters = stored.registers;
    this.savedVectors = stored.vectors;
    this.savedFlags = stored.others & this.needed;
    this.reads = noVariables;
    for (let index = block.steps.length - 1; index >= 0; index--) this.scan(block.steps[index]);
    block.live = this.live();
    block.reads = { ...this.reads, others: 0 };
    block.neededFlags = this.needed;
    block.writes = this.writes;
    block.stored = { registers: this.savedRegisters, vectors: this.savedVectors, others: this.savedFlags };
  }

  private scan(step: Step): void {
    const { statements, target, condition, helper } = step.operation;
    if (target) this.use(target);
    if (condition) this.use(condition);
    this.needed |= (condition?.others ?? 0) & flagBits;
    if (helper) step.liveAfter = this.live();
    const { bookkeeping, readsBookkeeping } = step.operation;
    step.deadStore = this.isBookkeepingLive ? undefined : bookkeeping;
    if (bookkeeping || readsBookkeeping) this.isBookkeepingLive = readsBookkeeping;
    let exits = false;
    for (let index = statements.length - 1; index >= 0; index--) {
      const statement = statements[index];
      if (statement === step.deadStore) continue;
      if (statement.effect === Effect.Assign) {
        this.writes = union(this.writes, statement.target);
        step.destinations[index] = this.assign(statement.target, statement.value);
      } else if (statement.effect !== Effect.Check || step.checks[index]) {
        this.use(statement.value);
        this.needed |= statement.value.others & flagBits;
        if (statement.effect === Effect.Store) this.use(statement.index);
        else exits = true;
        if (statement.effect === Effect.Store && statement.count) this.use(statement.count);
        if (statement.effect === Effect.Check && statement.when) this.use(statement.when);
        if (statement.effect === Effect.Correction) for (const input of statement.inputs) this.use(input);
      }
    }
    if (helper?.readsFlags) this.needed = flagBits;
    if (exits) {
      this.savedRegisters = -1;
      this.savedVectors = -1;
      this.savedFlags |= this.needed;
    }
  }

  private assign({ registers, vectors, others }: Expression, value: Expression): number {
    const local = (this.registers & registers) | (this.vectors & vectors) | (this.others & others);
    const saved = (this.savedRegisters & registers) | (this.savedVectors & vectors) | (this.savedFlags & others);
    const matters = !(others & flagBits) || this.needed & others;
    this.registers &= ~registers;
    this.vectors &= ~vectors;
    this.others &= ~others;
    this.savedRegisters &= ~registers;
    this.savedVectors &= ~vectors;
    this.savedFlags &= ~others;
    this.needed &= ~others;
    if (matters) this.needed |= value.others & flagBits;
    if (!(local | saved) || value === unusedValue) return 0;
    this.use(value);
    return (local ? Destination.Local : 0) | (saved ? Destination.Memory : 0);
  }

  private live(): VariableSet {
    return { registers: this.registers, vectors: this.vectors, others: this.others & flagBits };
  }

  private use(used: VariableSet): void {
    this.vectors |= used.vectors;
    this.registers |= used.registers;
    this.others |= used.others;
    this.reads = union(this.reads, used);
  }
}
