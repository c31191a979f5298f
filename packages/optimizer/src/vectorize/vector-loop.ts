// Writes one vector loop, in blocks that nothing leads to yet:
//
//     start(done, carried…)     makes the vectors that the loop starts with
//     body(done, vectors…)      does `lanes` iterations, and repeats until `done` is `end`
//     finish                    turns the vectors back into the scalars that the loop carries
import {
  type Block,
  Builder,
  type IrFunction,
  laneCountOf,
  laneTypeOf,
  Op,
  Type,
  type Value,
  type VectorCapabilities,
} from '@callframe/ir';
import { type Induction, valueAfter } from '../analysis/induction.ts';
import type { Body } from '../program.ts';
import { Accesses, isWritten } from './accesses.ts';
import { accumulatorsOf } from './accumulators.ts';
import { vectorsOfAlikeFields } from './alike-fields.ts';
import type { Expression } from './expression.ts';
import type { FirstIteration } from './first-iteration.ts';
import type { Stream } from './iteration.ts';
import { LaneWriter, type Leaves, type Shape, toLane } from './lane-writer.ts';
import type { Plan } from './plan.ts';

export class VectorLoop implements Leaves {
  readonly start: Block;
  readonly body: Block;
  readonly shape: Shape;
  private readonly fn: IrFunction;
  private readonly plan: Plan;
  private readonly first: FirstIteration;
  private readonly before: Builder;
  private readonly inside: Builder;
  private readonly after: Builder;
  private readonly writer: LaneWriter;
  private readonly accesses: Accesses;
  /** If most streams descend, the first iteration has the last lane, so that they need no reversing. */
  private readonly isDescending: boolean;
  /** For each of the body's parameters, what it starts as and what it becomes. */
  private readonly initial: Value[] = [];
  private readonly next: Value[] = [];
  private readonly addresses = new Map<Stream, Value>();
  /** The header's parameters as the loop leaves them, but for the induction variables. */
  private readonly results: Value[];

  constructor({ fn, program }: Body, plan: Plan, first: FirstIteration, shape: Shape) {
    [this.fn, this.plan, this.first, this.shape] = [fn, plan, first, shape];
    const { pointer } = program.layout;
    const types = plan.loop.header.parameters.map((parameter) => fn.type(parameter));
    [this.before, this.inside, this.after] = [[pointer, ...types], [], []].map((parameters) => {
      const builder = new Builder(program.module, fn);
      builder.position = first.builder.position;
      builder.moveTo(builder.addBlock(...parameters));
      return builder;
    });
    [this.start, this.body] = [this.before.block, this.inside.block];
    const { cells } = plan.iteration;
    const hasRecurrence = plan.carried.some(({ kind }) => kind === 'recurrence');
    this.isDescending = !hasRecurrence && cells.reduce((sum, { stream }) => sum + Math.sign(stream.stride), 0) < 0;
    this.writer = new LaneWriter(this.inside, shape, this);
    this.accesses = new Accesses(this.writer, (stream) => this.addressOf(stream), this.isDescending);
    const [done, ...carried] = this.start.parameters;
    this.carry(done, (counter) => this.inside.binary(Op.Add, counter, BigInt(shape.lanes)));

    const context = { plan, leaves: this, writer: this.writer, accesses: this.accesses, before: this.before };
    const store = this.accesses.prepareStores(cells.filter(isWritten), (fields) =>
      vectorsOfAlikeFields(context, fields),
    );
    this.results = carried.map((value, index) =>
      this.resultOf(index, value, program.capabilities.vectors as VectorCapabilities),
    );
    store();
  }

  /** Ends the blocks. The body runs until `end` iterations are done, or just once, and then `to` follows. */
  close(end: Value, isOnce: boolean, to: Block): void {
    const { before, inside, after, body, next } = this;
    before.jump(body, ...this.initial);
    if (isOnce) inside.jump(after.block);
    else inside.branch(inside.compare(Op.Ne, next[0], end), [body, ...next], after.block);
    after.jump(to, end, ...this.results);
  }

  splat(expression: Expression, type: Type): Value {
    return this.before.splat(type, toLane(this.before, this.scalar(expression), laneTypeOf(type)));
  }

  scalar({ scalar }: Expression): Value {
    return this.first.valueOf(scalar as Value);
  }

  parts(leaf: Expression, type: Type): Value[] {
    const { iteration, carried, masked } = this.plan;
    const cell = iteration.cells.find(({ old }) => old === leaf);
    if (cell) return this.accesses.load(cell, masked.has(cell));
    const index = iteration.parameters.indexOf(leaf);
    const parameter = carried[index];
    if (parameter.kind === 'induction') return this.inductionParts(parameter.induction, type);
    return parameter.kind === 'recurrence' ? this.recurrenceParts(index, parameter.next, type) : [];
  }

  /** Adds a parameter to the body, and gives it with its next value. */
  private carry(initial: Value, update: (parameter: Value) => Value): [parameter: Value, next: Value] {
    const parameter = this.fn.addParameter(this.body, this.fn.type(initial));
    const index = this.initial.push(initial) - 1;
    this.next[index] = update(parameter);
    return [parameter, this.next[index]];
  }

  private addressOf(stream: Stream): Value {
    const { inside, addresses } = this;
    const [done] = this.body.parameters;
    const address =
      addresses.get(stream) ??
      inside.offset(this.first.startOf(stream), inside.binary(Op.Mul, done, BigInt(stream.stride)));
    addresses.set(stream, address);
    return address;
  }

  private resultOf(index: number, value: Value, vectors: VectorCapabilities): Value {
    const { after, writer } = this;
    const carried = this.plan.carried[index];
    if (carried.kind === 'induction') return value;
    let result: Value;
    if (carried.kind === 'recurrence') {
      const last = writer.parts(carried.next).at(-1) as Value;
      result = after.extractLane(last, laneCountOf(this.fn.type(last)) - 1);
    } else {
      const { type, setting } = carried.reduction;
      const earlier = toLane(after, value, type);
      result = setting ? after.constant(type, 0) : earlier;
      for (const { initial, update, finish } of accumulatorsOf(writer, vectors, carried.reduction))
        result = finish(after, this.carry(initial, update)[1], result);
      if (setting) result = after.select(result, toLane(after, this.scalar(setting), type), earlier);
    }
    return this.fn.type(value) === Type.Ptr ? after.convert(Op.IntToPtr, Type.Ptr, result) : result;
  }

  private inductionParts(induction: Induction, type: Type): Value[] {
    const { before, inside, isDescending } = this;
    const [lane, count, { lanes }] = [laneTypeOf(type), laneCountOf(type), this.shape];
    const step = before.splat(type, toLane(before, induction.step, lane));
    const steps = (times: number): Value => before.binary(Op.Mul, step, BigInt(isDescending ? -times : times));
    const numbers = Array.from({ length: count }, (_, index) =>
      before.constant(lane, isDescending ? lanes - 1 - index : index),
    );
    const start = before.splat(type, toLane(before, valueAfter(before, induction, this.start.parameters[0]), lane));
    const initial = before.binary(Op.Add, start, before.binary(Op.Mul, step, before.vector(type, numbers)));
    const [parameter] = this.carry(initial, (own) => inside.binary(Op.Add, own, steps(isDescending ? -lanes : lanes)));
    return Array.from({ length: lanes / count }, (_, part) =>
      part ? inside.binary(Op.Add, parameter, steps(part * count)) : parameter,
    );
  }

  /** Each lane takes what the lane before it computes, and the first what the last one did in the iteration before. */
  private recurrenceParts(index: number, next: Expression, type: Type): Value[] {
    const { before, inside } = this;
    const parts = this.writer.parts(next);
    const initial = before.splat(type, toLane(before, this.start.parameters[index + 1], laneTypeOf(type)));
    const [previous] = this.carry(initial, () => parts.at(-1) as Value);
    const count = laneCountOf(type);
    const lanes = Array.from({ length: count }, (_, lane) => count - 1 + lane);
    return parts.map((part, at) => inside.shuffle(at ? parts[at - 1] : previous, part, lanes));
  }
}
