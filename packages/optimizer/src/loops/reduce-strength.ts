// In an innermost loop, a value that is linear in a counter becomes a counter itself, so that a multiplication turns
// into an addition. An address that the machine can make from a base and the scaled counter takes that form instead.
// If the old counter is then needed only to end the loop, another does that too.
import { Builder, countUses, type IrFunction, Op, Type, type Value } from '@callframe/ir';
import {
  advanced,
  type Counter,
  countersOf,
  type LoopTest,
  repeatsOf,
  testOf,
  valueAfter,
} from '../analysis/counters.ts';
import type { Loop } from '../analysis/loops.ts';
import { baseOf } from '../analysis/pointers.ts';
import type { Body, FunctionPass } from '../program.ts';
import { LoopEffects } from './effects.ts';
import { type Linear, LinearValues } from './linear.ts';
import { loopsWithPreheaders, preheaderOf } from './preheaders.ts';

export const reduceStrength: FunctionPass = (body) => {
  if (body.fn.attributes.reentered || body.loops.innerFirst.length === 0) return false;
  const loops = loopsWithPreheaders(body).filter((loop) => loop.height === 0);
  const uses = countUses(body.fn);
  return loops.filter((loop) => new Reducer(body, loop, uses).run()).length > 0;
};

class Reducer {
  private readonly body: Body;
  private readonly fn: IrFunction;
  private readonly loop: Loop;
  private readonly uses: Int32Array;
  private readonly builder: Builder;
  private readonly counters: Counter[];
  private readonly linear: LinearValues;
  private readonly effects: LoopEffects;

  constructor(body: Body, loop: Loop, uses: Int32Array) {
    this.body = body;
    this.fn = body.fn;
    this.loop = loop;
    this.uses = uses;
    this.builder = new Builder(body.program.module, body.fn);
    this.counters = countersOf(body.fn, loop);
    this.linear = new LinearValues(body.fn, loop, this.counters);
    this.effects = new LoopEffects(body, loop);
  }

  run(): boolean {
    const { fn, linear, loop, effects } = this;
    const { processor } = this.body.program.capabilities;
    if (this.counters.length === 0 || loop.backEdges.length > 1) return false;
    const test = processor && testOf(fn, loop, this.counters);
    const results = this.results(test);
    const own = results.filter((value) => linear.get(value)?.counter === test?.counter);
    const indexed = own.filter((value) => this.isIndexed(value));
    // One address that is all that a counter serves may as well be the counter.
    const isSpare =
      indexed.length <= 1 &&
      own.every((value) => indexed.includes(value) || this.isWorthACounter(value)) &&
      own.length <= 3;
    let room = effects.hasCalls ? 1 : (processor?.registers ?? 8) >> 1;
    const canRetire = test !== undefined && isSpare && own.length <= room && (!effects.hasCalls || own.length === 0);
    let changed = false;
    for (const value of canRetire ? new Set([...own, ...results]) : results) {
      const isCounted = (canRetire && own.includes(value)) || (this.isWorthACounter(value) && room > 0);
      const isRebased = !isCounted && this.isIndexed(value) && this.rebase(value);
      if (isCounted) this.makeCounter(value);
      room -= Number(isCounted);
      changed ||= isCounted || isRebased;
    }
    return (canRetire && this.retire(test)) || changed;
  }

  /** The linear values that something other than the making of linear values, and the loop's own test, uses. */
  private results(test: LoopTest | undefined): Value[] {
    const { fn, linear, loop } = this;
    const inner = new Map<Value, number>();
    const discount = (value: Value): unknown => inner.set(value, (inner.get(value) ?? 0) + 1);
    const values = this.counters.map(({ parameter }) => parameter).filter((parameter) => linear.get(parameter));
    for (const block of loop.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        // A constant offset costs nothing, so what counts is the address before it.
        if (!linear.get(at) || baseOf(fn, at) !== at) continue;
        values.push(at);
        fn.operands(at).forEach(discount);
      }
    }
    for (const { next } of this.counters) discount(next);
    const condition = test && fn.operand(test.backEdge.from.last, 0);
    if (condition && (condition === test.tested || this.uses[condition] === 1)) discount(test.tested);
    return values.filter((value) => this.uses[value] > (inner.get(value) ?? 0));
  }

  private isIndexed(value: Value): boolean {
    const { factor } = this.linear.get(value) as Linear;
    const scales = this.body.program.capabilities.processor?.scales;
    return this.fn.type(value) === Type.Ptr && scales !== undefined && (factor === 1 || scales.includes(factor));
  }

  private isWorthACounter(value: Value): boolean {
    const { fn, program } = this.body;
    const { product, counter } = this.linear.get(value) as Linear;
    const type = fn.type(counter.parameter);
    if (!program.capabilities.processor) return product !== undefined && !program.isNative(product, type);
    const isDear = fn.type(value) === Type.Ptr ? !this.isIndexed(value) : product === Op.Mul;
    return isDear && this.effects.runsEveryTurn(fn.blockOf(value));
  }

  private makeCounter(value: Value): void {
    const { builder, linear } = this;
    const { counter } = linear.get(value) as Linear;
    builder.moveBefore(preheaderOf(this.loop).last);
    const added = this.addCounter(
      linear.at(builder, value, counter.initial),
      linear.slope(builder, value, counter.step),
    );
    this.replace(value, added.parameter);
  }

  /** Uses are changed one by one, as other linear values may yet be worked out from this one. */
  private replace(value: Value, replacement: Value): void {
    const { fn } = this;
    for (const block of this.loop.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        if (this.linear.get(at) && baseOf(fn, at) === at) continue;
        for (let index = 0; index < fn.operandCount(at); index++) {
          if (fn.operand(at, index) === value) fn.setOperand(at, index, replacement);
        }
      }
    }
  }

  private addCounter(initial: Value, step: Value): Counter {
    const { fn, builder, loop } = this;
    const [[entry], [backEdge]] = [loop.entries, loop.backEdges];
    const parameter = fn.addParameter(loop.header, fn.type(initial));
    builder.moveBefore(backEdge.from.last);
    const counter = { parameter, initial, step, next: advanced(builder, parameter, step) };
    entry.arguments.push(initial);
    backEdge.arguments.push(counter.next);
    this.counters.push(counter);
    return counter;
  }

  /** Gathers the invariant parts of an address in its base. */
  private rebase(address: Value): boolean {
    const { fn, builder, linear } = this;
    const { counter, factor, size } = linear.get(address) as Linear;
    if (size <= (factor === 1 ? 1 : 2)) return false;
    builder.moveBefore(preheaderOf(this.loop).last);
    const base = linear.at(builder, address, fn.constant(fn.type(counter.parameter), 0));
    builder.moveBefore(address);
    this.replace(address, builder.offset(base, builder.binary(Op.Mul, counter.parameter, BigInt(factor))));
    return true;
  }

  /** Ends the loop by an address that it passes over, or else by a count down to zero. */
  private retire(test: LoopTest): boolean {
    const { fn, builder } = this;
    const address = this.counters.find((counter) => this.isSwept(counter));
    const hasConstantBound = fn.op(test.bound) === Op.Constant;
    if (fn.type(test.bound) === Type.Ptr || (!address && hasConstantBound)) return false;
    builder.moveBefore(preheaderOf(this.loop).last);
    const repeats = repeatsOf(this.body.program, builder, test);
    const type = fn.type(repeats);
    const end = address ? advanced(builder, valueAfter(builder, address, repeats), address.step) : fn.constant(type, 0);
    const { next } = address ?? this.addCounter(builder.binary(Op.Add, repeats, 1n), fn.constant(type, -1));
    const { last, successors } = test.backEdge.from;
    builder.moveBefore(last);
    fn.setOperand(last, 0, builder.compare(successors[0] === test.backEdge ? Op.Ne : Op.Eq, next, end));
    return true;
  }

  /** Whether memory is touched at every value of a counter, which shows that it cannot come round to one again. */
  private isSwept({ parameter, step }: Counter): boolean {
    const { fn, effects, loop } = this;
    if (!fn.smallConstant(step) || effects.hasCalls || loop.exits.length > 1) return false;
    return effects.accesses.some(
      (access) =>
        effects.certain.has(access) && fn.op(access) <= Op.Store && baseOf(fn, fn.operand(access, 0)) === parameter,
    );
  }
}
