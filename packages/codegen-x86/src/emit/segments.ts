// The final order of a function's code. A segment is a block, a copy of one, or the moves on an edge.
import { type Allocation, type Block, type Edge, type Move, NOWHERE } from '@callframe/codegen';
import { Form, type X86Code } from '../code/code.ts';
import type { Wrapping } from './shrink-wrap.ts';

/** A jump to a block of no more instructions than this is replaced by a copy of the block. */
const SHORT_BRANCH = 3;
const SHORT_RETURN = 2;
/** The same for the blocks that lead to an interpreter's indirect jump, which is better predicted from many places. */
const SHORT_DISPATCH = 12;

export class Segment {
  readonly block: Block | undefined;
  readonly isFramed: boolean;
  frequency: number;
  moves: readonly Move[] = [];
  buildsFrame = false;
  /** Where each exit leads. */
  next: Segment[] = [];
  /** Its place in the order, or -1 if it is not in it. */
  position = -1;
  /** How often a jump leads to it from further on. */
  loopFrequency = 0;
  isJumpedTo = false;

  constructor(block: Block | undefined, isFramed: boolean, frequency: number) {
    this.block = block;
    this.isFramed = isFramed;
    this.frequency = frequency;
  }
}

export class Layout {
  order: Segment[] = [];
  private readonly code: X86Code;
  private readonly allocation: Allocation;
  private readonly wrapping: Wrapping | undefined;
  /** How many registers an epilogue restores. */
  private readonly savedCount: number;
  /** By block index. */
  private readonly segments: Segment[];

  constructor(
    code: X86Code,
    allocation: Allocation,
    wrapping: Wrapping | undefined,
    optimizes: boolean,
    savedCount: number,
  ) {
    this.code = code;
    this.allocation = allocation;
    this.wrapping = wrapping;
    this.savedCount = savedCount;
    this.segments = code.blocks.map(
      (block) => new Segment(block, wrapping?.framed[block.index] !== 0, block.frequency),
    );
    this.placeEdges();
    if (optimizes && this.order.length > 1) {
      this.skipEmptySegments();
      this.dropUnreachable();
      this.copyShortTargets();
      this.dropUnreachable();
    }
    this.noteJumps();
  }

  formOfEnd({ block }: Segment): Form {
    return block ? this.code.opcodes[block.instructions[block.instructions.length - 1]] : Form.Jump;
  }

  private placeEdges(): void {
    const { segments, order } = this;
    const before: (Segment[] | undefined)[] = [];
    const after: (Segment[] | undefined)[] = [];
    const apart: Segment[] = [];
    const at = (places: (Segment[] | undefined)[], { index }: Block): Segment[] => {
      places[index] ??= [];
      return places[index];
    };
    for (const block of this.code.blocks) {
      for (const edge of block.exits) {
        const made = this.segmentsFor(edge);
        const { to } = edge;
        segments[block.index].next.push(made[0] ?? segments[to.index]);
        if (made.length === 0) continue;
        const fallsThrough = block.exits.some((other) => other.to.index === block.index + 1);
        const isFallenInto = to.entries.some(({ from }) => from.index === to.index - 1);
        const endsInCopy = made[made.length - 1].block !== undefined;
        if (block.exits.length === 1 || to.index === block.index + 1) at(after, block).push(...made);
        else if (endsInCopy) (fallsThrough ? apart : at(after, block)).push(...made);
        else if (to.entries.length === 1 || !isFallenInto || (edge.isBackward && edge.frequency > to.frequency / 2))
          at(before, to).push(...made);
        else (fallsThrough ? apart : at(after, block)).push(...made);
      }
    }
    for (const [index, segment] of segments.entries()) {
      for (const made of before[index]?.sort((a, b) => a.frequency - b.frequency) ?? []) order.push(made);
      order.push(segment);
      for (const made of after[index] ?? []) order.push(made);
    }
    for (const made of apart) order.push(made);
  }

  /** What must come between the two ends of an edge, or in place of its target. */
  private segmentsFor(edge: Edge): Segment[] {
    const moves = this.allocation.movesOn.get(edge) ?? [];
    const { isFramed } = this.segments[edge.from.index];
    const builds = this.wrapping?.building.has(edge) ?? false;
    let target = this.segments[edge.to.index];
    const made: Segment[] = [];
    if (target.isFramed && !isFramed && !builds) {
      target = new Segment(edge.to, false, edge.frequency);
      made.push(target);
    }
    if (moves.length === 0 && !builds) return made;
    const segment = new Segment(undefined, isFramed, edge.frequency);
    segment.moves = moves;
    segment.buildsFrame = builds;
    segment.next = [target];
    return [segment, ...made];
  }

  /** How many instructions a segment takes before its last, roughly; very many if it cannot be copied. */
  private lengthOf({ block, moves, buildsFrame }: Segment): number {
    if (!block) return buildsFrame ? Infinity : moves.length;
    const { opcodes, firstOperands } = this.code;
    const { locations, movesBefore } = this.allocation;
    let length = -1;
    for (const instruction of block.instructions) {
      const form: Form = opcodes[instruction];
      const to = locations[firstOperands[instruction]];
      if (form === Form.Assembly || form === Form.Call || length > SHORT_DISPATCH) return Infinity;
      if (form !== Form.Copy || !(to < 0 || to === NOWHERE || to === locations[firstOperands[instruction] + 1]))
        length++;
      length += movesBefore.get(instruction)?.length ?? 0;
    }
    return length;
  }

  private skipEmptySegments(): void {
    const destinations = new Map<Segment, Segment>();
    const destinationOf = (segment: Segment): Segment => {
      let destination = segment;
      for (let next = destinations.get(segment); next; next = destinations.get(next)) destination = next;
      return destination;
    };
    for (const segment of this.order.toReversed()) {
      if (this.formOfEnd(segment) !== Form.Jump || this.lengthOf(segment) > 0) continue;
      const destination = destinationOf(segment.next[0]);
      if (destination !== segment) destinations.set(segment, destination);
    }
    if (destinations.size > 0) for (const segment of this.order) segment.next = segment.next.map(destinationOf);
  }

  private dropUnreachable(): void {
    const reached = new Set([this.order[0]]);
    for (const { next } of reached) for (const target of next) reached.add(target);
    if (reached.size < this.order.length) this.order = this.order.filter((segment) => reached.has(segment));
  }

  /** The segments to write in place of a jump to `target`, if that is better. */
  private shortPathFrom(target: Segment, from: Segment): Segment[] {
    const path: Segment[] = [];
    let length = 0;
    for (let segment = target; path.length < 4 && segment !== from && !path.includes(segment); ) {
      length += this.lengthOf(segment) + 1;
      if (length > SHORT_DISPATCH || segment.next.length === 0) break;
      path.push(segment);
      if (this.formOfEnd(segment) === Form.Dispatch)
        return segment.block?.loop && segment.block.loop === from.block?.loop ? path : [];
      segment = segment.next.reduce((likeliest, next) => (next.frequency > likeliest.frequency ? next : likeliest));
    }
    const form = this.formOfEnd(target);
    const isHot = from.frequency > 1;
    if (form === Form.Leave)
      return this.lengthOf(target) + (target.isFramed ? this.savedCount : 0) <= SHORT_RETURN ? [target] : [];
    const entersNextLoopTurn = form === Form.Branch && target.position <= from.position;
    return isHot && entersNextLoopTurn && this.lengthOf(target) <= SHORT_BRANCH ? [target] : [];
  }

  private copyShortTargets(): void {
    const order: Segment[] = [];
    for (const [position, segment] of this.order.entries()) segment.position = position;
    for (const segment of this.order) {
      order.push(segment);
      if (this.formOfEnd(segment) !== Form.Jump || segment.next[0].position === segment.position + 1) continue;
      let previous = segment;
      for (const original of this.shortPathFrom(segment.next[0], segment)) {
        const copy = new Segment(original.block, original.isFramed, segment.frequency);
        copy.moves = original.moves;
        copy.next = original.next;
        previous.next = previous.next.map((next) => (next === original ? copy : next));
        order.push(copy);
        previous = copy;
      }
    }
    this.order = order;
  }

  private noteJumps(): void {
    for (const [position, segment] of this.order.entries()) segment.position = position;
    for (const segment of this.order) {
      const { next, position, frequency, block } = segment;
      const isDispatch = this.formOfEnd(segment) === Form.Dispatch;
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
