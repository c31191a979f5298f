import type { Block, Loop } from '../flow/graph.ts';
import { Access, COPY } from '../machine-code.ts';
import type { Numbering } from './numbering.ts';
import { append } from './ranges.ts';
import type { Region, RegionGraph } from './region.ts';
import { Piece, Stage } from './webs.ts';

/** Deals a piece out to smaller ones, a stretch at a time in ascending order. Stretches meet between instructions. */
class Dealer {
  private readonly positions: Int32Array;
  private readonly whole: Piece;
  private nextUse = 0;

  constructor(numbering: Numbering, whole: Piece) {
    this.positions = numbering.positions;
    this.whole = whole;
  }

  newPiece(stage: Stage): Piece {
    return new Piece(this.whole.web, [], [], stage, this.whole.generation + 1);
  }

  deal(piece: Piece, from: number, to: number): void {
    if (from >= to) return;
    const { uses } = this.whole;
    append(piece.ranges, from, to);
    while (this.nextUse < uses.length && this.positions[uses[this.nextUse]] < to) piece.uses.push(uses[this.nextUse++]);
  }
}

function forEachStretch(numbering: Numbering, { ranges }: Piece, visit: (from: number, to: number) => void): void {
  for (let index = 0; index < ranges.length; index += 2) {
    for (let from = ranges[index]; from < ranges[index + 1]; ) {
      const to = Math.min(numbering.blockEndAt(from), ranges[index + 1]);
      visit(from, to);
      from = to;
    }
  }
}

/** Gives the part inside the region, then the rest. */
export function splitByRegion(numbering: Numbering, piece: Piece, graph: RegionGraph, { inside }: Region): Piece[] {
  const dealer = new Dealer(numbering, piece);
  const parts = [dealer.newPiece(piece.stage), dealer.newPiece(piece.stage)];
  for (let node = 0; node < inside.length; node++)
    dealer.deal(parts[1 - inside[node]], graph.starts[node], graph.ends[node]);
  return parts;
}

/** Makes a piece for each group of blocks. */
export function splitByBlocks<Group>(numbering: Numbering, piece: Piece, groupOf: (block: Block) => Group): Piece[] {
  const dealer = new Dealer(numbering, piece);
  const parts = new Map<Group, Piece>();
  forEachStretch(numbering, piece, (from, to) => {
    const group = groupOf(numbering.blockAt(from));
    const part = parts.get(group) ?? dealer.newPiece(Stage.Global);
    parts.set(group, part);
    dealer.deal(part, from, to);
  });
  return [...parts.values()];
}

/** Makes a piece for each of the outermost loops that use the piece and do not hold all of it, and one for the rest. */
export function splitAtLoops(numbering: Numbering, piece: Piece): Piece[] {
  let depth = Infinity;
  forEachStretch(numbering, piece, (from) => {
    depth = Math.min(depth, numbering.blockAt(from).loop?.depth ?? 0);
  });
  const innerLoopOf = ({ loop }: Block): Loop | undefined => {
    let inner = loop;
    while (inner && inner.depth > depth + 1) inner = inner.parent;
    return inner?.depth === depth + 1 ? inner : undefined;
  };
  const using = new Set(piece.uses.map((use) => innerLoopOf(numbering.blockAt(numbering.positions[use]))));
  return splitByBlocks(numbering, piece, (block) => {
    const loop = innerLoopOf(block);
    return using.has(loop) ? loop : undefined;
  });
}

/** Makes a piece from the first use to the last in each block that has several, and spills the rest. */
export function splitAroundUses(numbering: Numbering, piece: Piece): Piece[] {
  const { positions } = numbering;
  const { uses } = piece;
  const dealer = new Dealer(numbering, piece);
  const rest = dealer.newPiece(Stage.Spilled);
  const parts = [rest];
  let next = 0;
  forEachStretch(numbering, piece, (from, to) => {
    const first = next;
    while (next < uses.length && positions[uses[next]] < to) next++;
    if (next === first || positions[uses[first]] >> 1 === positions[uses[next - 1]] >> 1) {
      dealer.deal(rest, from, to);
      return;
    }
    const start = Math.max(from, positions[uses[first]] & ~1);
    const end = Math.min(to, (positions[uses[next - 1]] | 1) + 1);
    const local = dealer.newPiece(Stage.Local);
    parts.push(local);
    dealer.deal(rest, from, start);
    dealer.deal(local, start, end);
    dealer.deal(rest, end, to);
  });
  return parts;
}

/** Decides which uses of spilled pieces can work on memory, given that an instruction has room for one such. */
export class Folder {
  private readonly numbering: Numbering;
  private readonly foldedSteps = new Set<number>();

  constructor(numbering: Numbering) {
    this.numbering = numbering;
  }

  /** A piece for each instruction that needs a spilled piece in a register. */
  temporariesFor(piece: Piece): Piece[] {
    const { code, positions } = this.numbering;
    const { uses } = piece;
    const temporaries: Piece[] = [];
    for (let next = 0; next < uses.length; ) {
      const step = positions[uses[next]] >> 1;
      const here: number[] = [];
      for (; next < uses.length && positions[uses[next]] >> 1 === step; next++) {
        if (!(code.accesses[uses[next]] & Access.OnEdge)) here.push(uses[next]);
      }
      const needy = this.needingRegister(piece, step, here);
      if (needy.length === 0) continue;
      let from = 2 * step + 1;
      let to = 2 * step + 1;
      for (const use of needy) {
        if (code.accesses[use] & (Access.Read | Access.Throughout)) from = 2 * step;
        if (code.accesses[use] & (Access.Write | Access.Throughout)) to = 2 * step + 2;
      }
      temporaries.push(new Piece(piece.web, [from, to], needy, Stage.Temporary, piece.generation + 1));
    }
    return temporaries;
  }

  private needingRegister({ web }: Piece, step: number, uses: number[]): number[] {
    const { code, instructions, partners } = this.numbering;
    const instruction = instructions[step];
    if (code.opcodes[instruction] === COPY) return [];
    if (web.home < 0 && !code.memoryRecipes.has(web.home)) return uses;
    const needy = uses.filter((use) => !(code.accesses[use] & Access.Anywhere));
    if (needy.length !== 1 || this.foldedSteps.has(step)) return needy;
    const [use] = needy;
    const access = code.accesses[use];
    if (!(access & Access.Foldable)) return needy;
    if (access & Access.Write) {
      // A result must fill its slot, and one that is tied must be worked out in place.
      if (code.widths[instruction] !== web.size || (partners[use] >= 0 && !uses.includes(partners[use]))) return needy;
    }
    this.foldedSteps.add(step);
    return [];
  }
}
