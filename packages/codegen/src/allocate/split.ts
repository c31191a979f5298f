import type { Block, Loop } from '../flow/graph.ts';
import { Access, COPY } from '../machine-code.ts';
import { Interval, Stage } from './bundles.ts';
import type { Numbering } from './numbering.ts';
import { append } from './ranges.ts';
import type { Region, RegionGraph } from './region.ts';

/** Divides an interval among smaller ones, a stretch at a time in ascending order. Stretches meet between instructions. */
class Splitter {
  private readonly positions: Int32Array;
  private readonly whole: Interval;
  private nextUse = 0;

  constructor(numbering: Numbering, whole: Interval) {
    this.positions = numbering.positions;
    this.whole = whole;
  }

  newInterval(stage: Stage): Interval {
    return new Interval(this.whole.bundle, [], [], stage, this.whole.generation + 1);
  }

  give(interval: Interval, from: number, to: number): void {
    if (from >= to) return;
    const { uses } = this.whole;
    append(interval.ranges, from, to);
    while (this.nextUse < uses.length && this.positions[uses[this.nextUse]] < to)
      interval.uses.push(uses[this.nextUse++]);
  }
}

function forEachStretch(numbering: Numbering, { ranges }: Interval, visit: (from: number, to: number) => void): void {
  for (let index = 0; index < ranges.length; index += 2) {
    for (let from = ranges[index]; from < ranges[index + 1]; ) {
      const to = Math.min(numbering.blockEndAt(from), ranges[index + 1]);
      visit(from, to);
      from = to;
    }
  }
}

/** Gives the part inside the region, then the rest. */
export function splitByRegion(
  numbering: Numbering,
  interval: Interval,
  graph: RegionGraph,
  { inside }: Region,
): Interval[] {
  const splitter = new Splitter(numbering, interval);
  const parts = [splitter.newInterval(interval.stage), splitter.newInterval(interval.stage)];
  for (let node = 0; node < inside.length; node++)
    splitter.give(parts[1 - inside[node]], graph.starts[node], graph.ends[node]);
  return parts;
}

/** Makes an interval for each group of blocks. */
export function splitByBlocks<Group>(
  numbering: Numbering,
  interval: Interval,
  groupOf: (block: Block) => Group,
): Interval[] {
  const splitter = new Splitter(numbering, interval);
  const parts = new Map<Group, Interval>();
  forEachStretch(numbering, interval, (from, to) => {
    const group = groupOf(numbering.blockAt(from));
    const part = parts.get(group) ?? splitter.newInterval(Stage.Global);
    parts.set(group, part);
    splitter.give(part, from, to);
  });
  return [...parts.values()];
}

/** Makes an interval for each of the outermost loops that use the interval and do not hold all of it, and one for the rest. */
export function splitAtLoops(numbering: Numbering, interval: Interval): Interval[] {
  let depth = Infinity;
  forEachStretch(numbering, interval, (from) => {
    depth = Math.min(depth, numbering.blockAt(from).loop?.depth ?? 0);
  });
  const innerLoopOf = ({ loop }: Block): Loop | undefined => {
    let inner = loop;
    while (inner && inner.depth > depth + 1) inner = inner.parent;
    return inner?.depth === depth + 1 ? inner : undefined;
  };
  const using = new Set(interval.uses.map((use) => innerLoopOf(numbering.blockAt(numbering.positions[use]))));
  return splitByBlocks(numbering, interval, (block) => {
    const loop = innerLoopOf(block);
    return using.has(loop) ? loop : undefined;
  });
}

/** Makes an interval from the first use to the last in each block that has several, and spills the rest. */
export function splitAroundUses(numbering: Numbering, interval: Interval): Interval[] {
  const { positions } = numbering;
  const { uses } = interval;
  const splitter = new Splitter(numbering, interval);
  const rest = splitter.newInterval(Stage.Spilled);
  const parts = [rest];
  let next = 0;
  forEachStretch(numbering, interval, (from, to) => {
    const first = next;
    while (next < uses.length && positions[uses[next]] < to) next++;
    if (next === first || positions[uses[first]] >> 1 === positions[uses[next - 1]] >> 1) {
      splitter.give(rest, from, to);
      return;
    }
    const start = Math.max(from, positions[uses[first]] & ~1);
    const end = Math.min(to, (positions[uses[next - 1]] | 1) + 1);
    const local = splitter.newInterval(Stage.Local);
    parts.push(local);
    splitter.give(rest, from, start);
    splitter.give(local, start, end);
    splitter.give(rest, end, to);
  });
  return parts;
}

/** Decides which uses of spilled intervals become memory operands. An instruction can have only one. */
export class Folder {
  private readonly numbering: Numbering;
  private readonly foldedSteps = new Set<number>();

  constructor(numbering: Numbering) {
    this.numbering = numbering;
  }

  /** An interval for each instruction that needs a spilled interval in a register. */
  temporariesFor(interval: Interval): Interval[] {
    const { code, positions } = this.numbering;
    const { uses } = interval;
    const temporaries: Interval[] = [];
    for (let next = 0; next < uses.length; ) {
      const step = positions[uses[next]] >> 1;
      const here: number[] = [];
      for (; next < uses.length && positions[uses[next]] >> 1 === step; next++) {
        if (!(code.accesses[uses[next]] & Access.OnEdge)) here.push(uses[next]);
      }
      const needy = this.needingRegister(interval, step, here);
      if (needy.length === 0) continue;
      let from = 2 * step + 1;
      let to = 2 * step + 1;
      for (const use of needy) {
        if (code.accesses[use] & (Access.Read | Access.Throughout)) from = 2 * step;
        if (code.accesses[use] & (Access.Write | Access.Throughout)) to = 2 * step + 2;
      }
      temporaries.push(new Interval(interval.bundle, [from, to], needy, Stage.Temporary, interval.generation + 1));
    }
    return temporaries;
  }

  private needingRegister({ bundle }: Interval, step: number, uses: number[]): number[] {
    const { code, instructions, partners } = this.numbering;
    const instruction = instructions[step];
    if (code.opcodes[instruction] === COPY) return [];
    if (bundle.home < 0 && !code.memoryRemats.has(bundle.home)) return uses;
    const needy = uses.filter((use) => !(code.accesses[use] & Access.Anywhere));
    if (needy.length !== 1 || this.foldedSteps.has(step)) return needy;
    const [use] = needy;
    const access = code.accesses[use];
    if (!(access & Access.Foldable)) return needy;
    if (access & Access.Write) {
      // A result goes to memory only if it fills its slot and, if it is tied to a source, that source is in the same
      // slot.
      if (code.widths[instruction] !== bundle.size || (partners[use] >= 0 && !uses.includes(partners[use])))
        return needy;
    }
    this.foldedSteps.add(step);
    return [];
  }
}
