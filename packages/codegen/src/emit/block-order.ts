// The final order of a function's code, once its registers are allocated: the moves on edges get blocks of their own,
// jumps to empty blocks are threaded, and short blocks are duplicated in place of jumps to them (tail duplication).
import { shortList } from '@callframe/ir/graph';
import { type Allocation, type Move, NOWHERE } from '../allocate/allocation.ts';
import { type Block, type Edge, Ending } from '../flow/graph.ts';
import type { Wrapping } from '../frame/shrink-wrap.ts';
import { COPY, type MachineCode, Mark } from '../machine-code.ts';

/** A jump to a block of no more instructions than this is replaced by a copy of the block. */
const SHORT_BRANCH = 3;
const SHORT_RETURN = 2;
/** The same for the blocks that lead to an interpreter's indirect jump, which is better predicted from many places. */
const SHORT_DISPATCH = 12;
/** The most blocks that are copied in place of one jump. */
const LONGEST_PATH = 4;

const NO_MOVES: readonly Move[] = [];

/** A block, a copy of one, or (without `block`) the moves on an edge. */
export class PlacedBlock {
  readonly block: Block | undefined;
  readonly isFramed: boolean;
  readonly ending: Ending;
  frequency: number;
  moves: readonly Move[] = NO_MOVES;
  buildsFrame = false;
  /** Where each exit leads. */
  next: PlacedBlock[] = shortList();
  /** Its place in the order, or -1 if it is not in it. */
  position = -1;
  /** The total frequency of the backward jumps to this block. */
  loopFrequency = 0;
  isJumpedTo = false;

  constructor(block: Block | undefined, isFramed: boolean, frequency: number) {
    this.block = block;
    this.ending = block?.ending ?? Ending.Jump;
    this.isFramed = isFramed;
    this.frequency = frequency;
  }
}

function leadsToNext({ exits, index }: Block): boolean {
  return exits.some(({ to }) => to.index === index + 1);
}

function followsPrevious({ entries, index }: Block): boolean {
  return entries.some(({ from }) => from.index === index - 1);
}

export class BlockOrder {
  order: PlacedBlock[] = [];
  private readonly code: MachineCode;
  private readonly allocation: Allocation;
  private readonly wrapping: Wrapping | undefined;
  /** How many registers an epilogue restores. */
  private readonly savedCount: number;
  /** By block index. */
  private readonly originals: PlacedBlock[];

  constructor(
    code: MachineCode,
    allocation: Allocation,
    wrapping: Wrapping | undefined,
    optimizes: boolean,
    savedCount: number,
  ) {
    this.code = code;
    this.allocation = allocation;
    this.wrapping = wrapping;
    this.savedCount = savedCount;
    this.originals = code.blocks.map(
      (block) => new PlacedBlock(block, wrapping?.framed[block.index] !== 0, block.frequency),
    );
    this.placeEdges();
    if (optimizes && this.order.length > 1) {
      this.skipEmptyBlocks();
      this.dropUnreachable();
      this.copyShortTargets();
      this.dropUnreachable();
    }
    this.noteJumps();
  }

  /** The moves of an edge go where they add no jump to a likely path: after its source, before its target, or last. */
  private placeEdges(): void {
    const { originals, order } = this;
    const before: (PlacedBlock[] | undefined)[] = new Array(originals.length).fill(undefined);
    const after = before.slice();
    const apart: PlacedBlock[] = [];
    const at = (places: (PlacedBlock[] | undefined)[], { index }: Block): PlacedBlock[] => {
      places[index] ??= [];
      return places[index];
    };
    for (const block of this.code.blocks) {
      for (const edge of block.exits) {
        const made = this.blocksFor(edge);
        const { to } = edge;
        originals[block.index].next.push(made.length > 0 ? made[0] : originals[to.index]);
        if (made.length === 0) continue;
        const fallsThrough = leadsToNext(block);
        const isFallenInto = followsPrevious(to);
        const endsInCopy = made[made.length - 1].block !== undefined;
        if (block.exits.length === 1 || to.index === block.index + 1) at(after, block).push(...made);
        else if (endsInCopy) (fallsThrough ? apart : at(after, block)).push(...made);
        else if (to.entries.length === 1 || !isFallenInto || (edge.isBackward && edge.frequency > to.frequency / 2))
          at(before, to).push(...made);
        else (fallsThrough ? apart : at(after, block)).push(...made);
      }
    }
    for (let index = 0; index < originals.length; index++) {
      const first = before[index];
      const last = after[index];
      if (first) for (const made of first.sort((a, b) => a.frequency - b.frequency)) order.push(made);
      order.push(originals[index]);
      if (last) for (const made of last) order.push(made);
    }
    for (const made of apart) order.push(made);
  }

  /** What must come between the two ends of an edge, or in place of its target. */
  private blocksFor(edge: Edge): PlacedBlock[] {
    const moves = this.allocation.movesOn.get(edge) ?? NO_MOVES;
    const { isFramed } = this.originals[edge.from.index];
    const builds = this.wrapping?.building.has(edge) ?? false;
    let target = this.originals[edge.to.index];
    const made: PlacedBlock[] = [];
    if (target.isFramed && !isFramed && !builds) {
      target = new PlacedBlock(edge.to, false, edge.frequency);
      made.push(target);
    }
    if (moves.length === 0 && !builds) return made;
    const placed = new PlacedBlock(undefined, isFramed, edge.frequency);
    placed.moves = moves;
    placed.buildsFrame = builds;
    placed.next = [target];
    return [placed, ...made];
  }

  /** How many instructions a block takes before its last, roughly; very many if it cannot be copied. */
  private lengthOf({ block, moves, buildsFrame }: PlacedBlock): number {
    if (!block) return buildsFrame ? Infinity : moves.length;
    const { opcodes, firstOperands, marks } = this.code;
    const { locations, movesBefore } = this.allocation;
    let length = -1;
    for (const instruction of block.instructions) {
      const to = locations[firstOperands[instruction]];
      if (marks[instruction] & Mark.Unique || length > SHORT_DISPATCH) return Infinity;
      const movesNothing = to < 0 || to === NOWHERE || to === locations[firstOperands[instruction] + 1];
      if (opcodes[instruction] !== COPY || !movesNothing) length++;
      length += movesBefore.get(instruction)?.length ?? 0;
    }
    return length;
  }

  private skipEmptyBlocks(): void {
    const destinations = new Map<PlacedBlock, PlacedBlock>();
    const destinationOf = (placed: PlacedBlock): PlacedBlock => {
      let destination = placed;
      for (let next = destinations.get(placed); next; next = destinations.get(next)) destination = next;
      return destination;
    };
    for (const placed of this.order.toReversed()) {
      if (placed.ending !== Ending.Jump || this.lengthOf(placed) > 0) continue;
      const destination = destinationOf(placed.next[0]);
      if (destination !== placed) destinations.set(placed, destination);
    }
    if (destinations.size > 0) for (const placed of this.order) placed.next = placed.next.map(destinationOf);
  }

  private dropUnreachable(): void {
    const reached = new Set([this.order[0]]);
    for (const { next } of reached) for (const target of next) reached.add(target);
    if (reached.size < this.order.length) this.order = this.order.filter((placed) => reached.has(placed));
  }

  /** The blocks to write in place of a jump to `target`, if that is better. */
  private shortPathFrom(target: PlacedBlock, from: PlacedBlock): PlacedBlock[] {
    const path: PlacedBlock[] = [];
    let length = 0;
    for (let placed = target; path.length < LONGEST_PATH && placed !== from && !path.includes(placed); ) {
      length += this.lengthOf(placed) + 1;
      if (length > SHORT_DISPATCH || placed.next.length === 0) break;
      path.push(placed);
      if (placed.ending === Ending.Table)
        return placed.block?.loop && placed.block.loop === from.block?.loop ? path : [];
      placed = placed.next.reduce((likeliest, next) => (next.frequency > likeliest.frequency ? next : likeliest));
    }
    const ending = target.ending;
    const isHot = from.frequency > 1;
    if (ending === Ending.Return)
      return this.lengthOf(target) + (target.isFramed ? this.savedCount : 0) <= SHORT_RETURN ? [target] : [];
    const startsNextIteration = ending === Ending.Branch && target.position <= from.position;
    return isHot && startsNextIteration && this.lengthOf(target) <= SHORT_BRANCH ? [target] : [];
  }

  private copyShortTargets(): void {
    const order: PlacedBlock[] = [];
    this.numberBlocks();
    for (const placed of this.order) {
      order.push(placed);
      if (placed.ending !== Ending.Jump || placed.next[0].position === placed.position + 1) continue;
      let previous = placed;
      for (const original of this.shortPathFrom(placed.next[0], placed)) {
        const copy = new PlacedBlock(original.block, original.isFramed, placed.frequency);
        copy.moves = original.moves;
        copy.next = original.next;
        previous.next = previous.next.map((next) => (next === original ? copy : next));
        order.push(copy);
        previous = copy;
      }
    }
    this.order = order;
  }

  private numberBlocks(): void {
    for (let position = 0; position < this.order.length; position++) this.order[position].position = position;
  }

  private noteJumps(): void {
    this.numberBlocks();
    for (const placed of this.order) {
      const { next, position, frequency, block } = placed;
      const isDispatch = placed.ending === Ending.Table;
      for (let exit = 0; exit < next.length; exit++) {
        const target = next[exit];
        if (isDispatch || target.position !== position + 1 || (exit > 0 && target === next[0]))
          target.isJumpedTo = true;
        if (!isDispatch && target.position <= position)
          target.loopFrequency += frequency * (block?.exits[exit].probability ?? 1);
      }
    }
  }
}
