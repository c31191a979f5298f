import { Access, COPY, FIRST_VIRTUAL, type Register } from '../machine-code.ts';
import { type Location, NOWHERE } from './allocation.ts';
import type { Numbering } from './numbering.ts';
import { overlap, type Ranges, unite } from './ranges.ts';

/** Virtual registers that are joined by copies and never live at once, and so are allocated as one. */
export class Web {
  readonly ranges: Ranges;
  /** Its operands in the order of their steps, without the copies within it. */
  readonly uses: number[] = [];
  readonly registerClass: number;
  /** How much room it takes when spilled. */
  size = 0;
  writeCount = 0;
  /** Where it is when in no register: its recipe, or a spill slot once it has one. */
  home: Location;
  /** Every piece that it has had, once it has been split or spilled. */
  pieces: Piece[] | undefined = undefined;

  constructor(ranges: Ranges, registerClass: number, recipe: Register) {
    this.ranges = ranges;
    this.registerClass = registerClass;
    this.home = recipe < 0 ? recipe : NOWHERE;
  }
}

/** How far a piece has come down the allocator's list of remedies. */
export enum Stage {
  /** May be split along the flow graph. */
  Global,
  /** The uses in one block. May be split once more, and is then spilled. */
  Local,
  /** Holds a spilled value for one instruction. */
  Temporary,
  /** Lives at its web's home. */
  Spilled,
  /** Replaced by smaller pieces. */
  Split,
}

/** A part of a web that stays in one place. */
export class Piece {
  readonly web: Web;
  readonly ranges: Ranges;
  readonly uses: number[];
  stage: Stage;
  /** How many splits it took to make. */
  readonly generation: number;
  register: Register = -1;
  /** A mask of the registers that suit all its uses. */
  allowed = 0;
  /** How many positions it covers. */
  length = 0;
  /** What living in memory would cost. */
  benefit = 0;
  /** Its claim to a register: it may evict lighter pieces. */
  weight = 0;
  /** Its place in the queue. */
  priority = 0;

  constructor(web: Web, ranges: Ranges, uses: number[], stage: Stage, generation: number) {
    this.web = web;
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

/** Tries the most frequent copies first, and a copy before a tie, which the target can often do without. */
function coalesce(numbering: Numbering, groups: Groups): void {
  const { code, partners, frequencies } = numbering;
  const { registers, accesses, recipes, classes } = code;
  const sources: number[] = [];
  for (const operand of numbering.operands) {
    if (partners[operand] < 0 || accesses[operand] & (Access.Write | Access.Hinted)) continue;
    const from = registers[operand];
    const to = registers[partners[operand]];
    if (from < FIRST_VIRTUAL || to < FIRST_VIRTUAL || recipes[from] < 0 || recipes[to] < 0) continue;
    if (classes[from] === classes[to]) sources.push(operand);
  }
  const gain = (operand: number): number => frequencies[operand] * (accesses[operand] & Access.Tied ? 0.4 : 1);
  sources.sort((a, b) => gain(b) - gain(a));
  for (const source of sources) groups.joinIfDisjoint(registers[source], registers[partners[source]]);
}

/** Groups the virtual registers into webs. Gives them in order of first use. */
export function buildWebs(numbering: Numbering, ranges: Ranges[], mayCoalesce: boolean): Web[] {
  const { code, partners, positions, instructions } = numbering;
  const { registers, accesses } = code;
  const groups = new Groups(ranges);
  if (mayCoalesce) coalesce(numbering, groups);
  const byLeader: (Web | undefined)[] = new Array(ranges.length).fill(undefined);
  const webs: Web[] = [];
  for (const operand of numbering.operands) {
    const register = registers[operand];
    if (register < FIRST_VIRTUAL) continue;
    const leader = groups.leaderOf(register);
    let web = byLeader[leader];
    if (!web) {
      web = new Web(ranges[leader], code.classes[register], code.recipes[register]);
      byLeader[leader] = web;
      webs.push(web);
    }
    web.size = Math.max(web.size, code.sizes[register]);
    const partner = partners[operand];
    if (partner >= 0 && registers[partner] >= FIRST_VIRTUAL && groups.leaderOf(registers[partner]) === leader) {
      if (accesses[operand] & Access.OnEdge || code.opcodes[instructions[positions[operand] >> 1]] === COPY) continue;
    }
    web.uses.push(operand);
    if (accesses[operand] & Access.Write) web.writeCount++;
  }
  return webs;
}
