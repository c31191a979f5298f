// The code that goes before a vector loop: values as they are in the first iteration, and the tests that what the plan
// assumes is so.
import { type Block, Builder, Op, Type, type Value } from '@callframe/ir';
import { advanced, backEdgeCountOf } from '../analysis/induction.ts';
import type { Body } from '../program.ts';
import { offsetOf, pointerOf } from './addresses.ts';
import { extentOf, independenceOf } from './dependence.ts';
import type { Stream } from './iteration.ts';
import type { Plan } from './plan.ts';

export class FirstIteration {
  /** This block runs whenever the loop is entered, and has only what the trip count takes. */
  readonly counting: Block;
  /** This one runs if there are enough iterations for vectors. */
  readonly checking: Block;
  /** One less than the trip count, as wide as a pointer. */
  readonly backEdgeCount: Value;
  readonly builder: Builder;
  private readonly body: Body;
  private readonly plan: Plan;
  private readonly values = new Map<Value, Value>();
  private readonly starts = new Map<Stream, Value>();

  constructor(body: Body, plan: Plan) {
    const { fn, program } = body;
    const { loop, test } = plan;
    const builder = new Builder(program.module, fn);
    [this.body, this.plan, this.builder] = [body, plan, builder];
    builder.position = fn.position(test.backEdge.from.last);
    [this.counting, this.checking] = [builder.addBlock(), builder.addBlock()];
    for (const [index, parameter] of loop.header.parameters.entries())
      this.values.set(parameter, loop.entries[0].argument(index));
    builder.moveTo(this.counting);
    const count = backEdgeCountOf(program, builder, { ...test, bound: this.valueOf(test.bound) });
    this.backEdgeCount = builder.resize(count, program.layout.pointer, 'zero');
    builder.moveTo(this.checking);
  }

  readonly valueOf = (value: Value): Value => {
    const { fn } = this.body;
    if (this.plan.loop.isInvariant(value)) return value;
    const first =
      this.values.get(value) ?? this.builder.emit(fn.op(value), fn.type(value), fn.operands(value).map(this.valueOf));
    this.values.set(value, first);
    return first;
  };

  /** A stream's address, without any displacement. */
  startOf(stream: Stream): Value {
    const start =
      this.starts.get(stream) ?? this.builder.offset(this.valueOf(pointerOf(this.body, stream)), this.offsetOf(stream));
    this.starts.set(stream, start);
    return start;
  }

  /** Writes the conditions under which so many iterations can be done at once. */
  assumptions(lanes: number): Value[] {
    const { builder, backEdgeCount, plan } = this;
    const { pointer } = this.body.program.layout;
    const asInteger = (stream: Stream): Value => builder.convert(Op.PtrToInt, pointer, this.startOf(stream));
    const withinObjects = [...plan.bounded].flatMap(([stream, size]) =>
      extentOf(builder, stream, this.offsetOf(stream), backEdgeCount).map((end) =>
        builder.compare(Op.ULe, end, BigInt(size)),
      ),
    );
    return [
      ...(plan.mayWrap ? [this.hasRoomBeyondBound()] : []),
      ...[...plan.iteration.addresses.extensions].flatMap(([extension, stride]) =>
        this.staysInRange(extension, stride),
      ),
      ...withinObjects,
      ...plan.uncertain.map((pair) => independenceOf(builder, pair, pair.map(asInteger), backEdgeCount, lanes)),
    ];
  }

  private offsetOf(stream: Stream): Value {
    return offsetOf(this.builder, stream, this.body.program.layout.pointer, this.valueOf);
  }

  /** The counter cannot wrap round if one step from the bound still leads the right way. */
  private hasRoomBeyondBound(): Value {
    const { op, bound, induction } = this.plan.test;
    const first = this.valueOf(bound);
    return this.builder.compare(op, first, advanced(this.builder, first, induction.step));
  }

  /** A narrow index has not wrapped round if its extension ends up where a wide one would. */
  private staysInRange(extension: Value, stride: number): Value[] {
    const { builder } = this;
    const { fn } = builder;
    const narrow = fn.type(fn.operand(extension, 0));
    const distance = builder.binary(Op.Mul, builder.resize(this.backEdgeCount, Type.I64, 'zero'), BigInt(stride));
    const how = fn.op(extension) === Op.SExt ? 'sign' : 'zero';
    const last = builder.binary(
      Op.Add,
      builder.resize(this.valueOf(fn.operand(extension, 0)), Type.I64, how),
      distance,
    );
    return [builder.compare(Op.Eq, builder.resize(builder.resize(last, narrow, how), Type.I64, how), last)];
  }
}
