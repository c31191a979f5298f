import { Access, COPY, FIRST_VIRTUAL, type Register } from '../machine-code.ts';
import { type Location, NOWHERE } from './allocation.ts';
import type { Numbering } from './numbering.ts';
import { overlap, type Ranges, unite } from './ranges.ts';

/** Virtual registers that are joined by copies and never live at once, and so are allocated as one. */
export class Bundle {
  readonly ranges: Ranges;
  /** Its operands in the order of their steps, without the copies within it. */
  readonly uses: number[] = [];
  readonly registerClass: number;
  /** How much room it takes when spilled. */
  size = 0;
  writeCount = 0;
  /** Where the bundle's value is while it has no register: its remat, or a spill slot once it has one. */
  home: Location;
  /** Every interval that it has had, once it has been split or spilled. */
  intervals: Interval[] | undefined = undefined;

  constructor(ranges: Ranges, registerClass: number, remat: Register) {
    this.ranges = ranges;
    this.registerClass = registerClass;
    this.home = remat < 0 ? remat : NOWHERE;
  }
}

/** What the allocator may still do with an interval that gets no register. */
export enum Stage {
  /** May be split along the flow graph. */
  Global,
  /** The uses in one block. May be split once more, and is then spilled. */
  Local,
  /** Holds a spilled value for one instruction. */
  Temporary,
  /** Lives at its bundle's home. */
  Spilled,
  /** Replaced by smaller intervals. */
  Split,
}

/** A live interval: a part of a bundle that stays in one place. */
export class Interval {
  readonly bundle: Bundle;
  readonly ranges: Ranges;
  readonly uses: number[];
  stage: Stage;
  /** How many splits it took to make. */
  readonly generation: number;
  register: Register = -1;
  /** Whether one of its uses needs a restricted register. */
  isRestricted = false;
  /** How many positions it covers. */
  length = 0;
  /** What living in memory would cost. */
  benefit = 0;
  /** Its spill weight: it may evict lighter intervals. */
  weight = 0;
  /** Its place in the queue. */
  priority = 0;

  constructor(bundle: Bundle, ranges: Ranges, uses: number[], stage: Stage, generation: number) {
    this.bundle = bundle;
    this.ranges = ranges;
    this.uses = uses;
    this.stage = stage;
    this.generation = generation;
  }
}

/** Registers that have been joined so far, as a union-find forest over `register - FIRST_VIRTUAL`. */
class Groups {
  readonly ranges: Ranges[];
  private readonly leaders: number[];

  constructor(ranges: Ranges[]) {
    this.ranges = ranges;
    this.leaders = ranges.map((_, index) => index);
  }

  leaderOf(register: Register): number {
    const { leaders } = this;
    let index = register - FIRST_VIRTUAL;
    while (leaders[index] !== index) {
      leaders[index] = leaders[leaders[index]];
      index = leaders[index];
    }
    return index;
  }

  joinIfDisjoint(first: Register, second: Register): void {
    const { ranges } = this;
    let many = this.leaderOf(first);
    let few = this.leaderOf(second);
    if (many === few) return;
    if (ranges[many].length < ranges[few].length) [many, few] = [few, many];
    if (overlap(ranges[many], ranges[few])) return;
    ranges[many] = unite(ranges[many], ranges[few]);
    this.leaders[few] = many;
  }
}

/**
 * Joins registers that are copies of each other. The most frequent copies go first, and a real copy before a tied
 * operand, whose copy the target can often avoid.
 */
function coalesce(numbering: Numbering, groups: Groups): void {
  const { code, partners, frequencies } = numbering;
  const { registers, accesses, remats, classes } = code;
  const sources: number[] = [];
  for (const operand of numbering.operands) {
    if (partners[operand] < 0 || accesses[operand] & (Access.Write | Access.Hinted)) continue;
    const from = registers[operand];
    const to = registers[partners[operand]];
    if (from < FIRST_VIRTUAL || to < FIRST_VIRTUAL || remats[from] < 0 || remats[to] < 0) continue;
    if (classes[from] === classes[to]) sources.push(operand);
  }
  const gain = (operand: number): number => frequencies[operand] * (accesses[operand] & Access.Tied ? 0.4 : 1);
  sources.sort((a, b) => gain(b) - gain(a));
  for (const source of sources) groups.joinIfDisjoint(registers[source], registers[partners[source]]);
}

/** Groups the virtual registers into bundles. Gives them in order of first use. */
export function buildBundles(numbering: Numbering, ranges: Ranges[], mayCoalesce: boolean): Bundle[] {
  const { code, partners, positions, instructions } = numbering;
  const { registers, accesses } = code;
  const groups = new Groups(ranges);
  if (mayCoalesce) coalesce(numbering, groups);
  const byLeader: (Bundle | undefined)[] = new Array(ranges.length).fill(undefined);
  const bundles: Bundle[] = [];
  for (const operand of numbering.operands) {
    const register = registers[operand];
    if (register < FIRST_VIRTUAL) continue;
    const leader = groups.leaderOf(register);
    let bundle = byLeader[leader];
    if (!bundle) {
      bundle = new Bundle(ranges[leader], code.classes[register], code.remats[register]);
      byLeader[leader] = bundle;
      bundles.push(bundle);
    }
    bundle.size = Math.max(bundle.size, code.sizes[register]);
    const partner = partners[operand];
    if (partner >= 0 && registers[partner] >= FIRST_VIRTUAL && groups.leaderOf(registers[partner]) === leader) {
      if (accesses[operand] & Access.OnEdge || code.opcodes[instructions[positions[operand] >> 1]] === COPY) continue;
    }
    bundle.uses.push(operand);
    if (accesses[operand] & Access.Write) bundle.writeCount++;
  }
  return bundles;
}
