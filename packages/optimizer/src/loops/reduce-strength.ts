// Strength reduction. In an innermost loop, a value that is linear in an induction variable becomes an induction
// variable itself, so that a multiplication turns into an addition. An address that the machine can make from a base
// and a scaled index takes that form instead. If the old variable is then needed only to end the loop, the exit test is
// replaced.
//
// Legal because linear forms are exact in wrapping arithmetic, so the new code carries no `nowrap`, and touches no
// memory that the old did not. Replacing the test needs the trip count (`exitTestOf`), and a variable that first
// reaches its final value in the last iteration.
import { Builder, countUses, hasTrait, type IrFunction, Op, Trait, Type, type Value } from '@callframe/ir';
import {
  advanced,
  backEdgeCountOf,
  type ExitTest,
  exitTestOf,
  type Induction,
  inductionsOf,
  valueAfter,
} from '../analysis/induction.ts';
import { LoopEffects } from '../analysis/loop-effects.ts';
import type { Loop } from '../analysis/loops.ts';
import { baseOf } from '../analysis/pointers.ts';
import type { Body, FunctionPass } from '../program.ts';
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
  private readonly inductions: Induction[];
  private readonly linear: LinearValues;
  private readonly effects: LoopEffects;

  constructor(body: Body, loop: Loop, uses: Int32Array) {
    this.body = body;
    this.fn = body.fn;
    this.loop = loop;
    this.uses = uses;
    this.builder = new Builder(body.program.module, body.fn);
    this.inductions = inductionsOf(body.fn, loop);
    this.linear = new LinearValues(body.fn, loop, this.inductions);
    this.effects = new LoopEffects(body, loop);
  }

  run(): boolean {
    const { linear, loop, effects } = this;
    const { processor } = this.body.program.capabilities;
    if (this.inductions.length === 0 || loop.backEdges.length > 1) return false;
    const test = processor && exitTestOf(this.body, loop, this.inductions);
    const results = this.results(test);
    const own = results.filter((value) => linear.get(value)?.induction === test?.induction);
    const indexed = own.filter((value) => this.isIndexed(value));
    // The old induction variable can be removed if each of its uses gets a variable of its own. That is worth doing if
    // at most one use is an indexed address.
    const isSpare =
      indexed.length <= 1 &&
      own.every((value) => indexed.includes(value) || this.isWorthACounter(value)) &&
      own.length <= 3;
    let room = effects.hasCalls ? 1 : (processor?.registers ?? 8) >> 1;
    const canReplaceTest =
      test !== undefined && isSpare && own.length <= room && (!effects.hasCalls || own.length === 0);
    let changed = false;
    for (const value of canReplaceTest ? new Set([...own, ...results]) : results) {
      const isCounted = (canReplaceTest && own.includes(value)) || (this.isWorthACounter(value) && room > 0);
      const isRebased = !isCounted && this.isIndexed(value) && this.rebase(value);
      if (isCounted) this.makeInduction(value);
      room -= Number(isCounted);
      changed ||= isCounted || isRebased;
    }
    return (canReplaceTest && this.replaceTest(test)) || changed;
  }

  /** The linear values that have a real use: one that is neither another linear value nor the loop's exit test. */
  private results(test: ExitTest | undefined): Value[] {
    const { fn, linear, loop } = this;
    const inner = new Map<Value, number>();
    const discount = (value: Value): unknown => inner.set(value, (inner.get(value) ?? 0) + 1);
    const values = this.inductions.map(({ parameter }) => parameter).filter((parameter) => linear.get(parameter));
    for (const block of loop.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        // A constant offset costs nothing, so what counts is the address before it.
        if (!linear.get(at) || baseOf(fn, at) !== at) continue;
        values.push(at);
        fn.operands(at).forEach(discount);
      }
    }
    for (const { next } of this.inductions) discount(next);
    const condition = test && fn.operand(test.backEdge.from.last, 0);
    if (condition && (condition === test.tested || this.uses[condition] === 1)) discount(test.tested);
    return values.filter((value) => this.uses[value] > (inner.get(value) ?? 0));
  }

  /** Whether a value is an address that the machine computes for free from a base and a scaled index. */
  private isIndexed(value: Value): boolean {
    const { factor } = this.linear.get(value) as Linear;
    const scales = this.body.program.capabilities.processor?.scales;
    return this.fn.type(value) === Type.Ptr && scales !== undefined && (factor === 1 || scales.includes(factor));
  }

  private isWorthACounter(value: Value): boolean {
    const { fn, program } = this.body;
    const { product, induction } = this.linear.get(value) as Linear;
    const type = fn.type(induction.parameter);
    if (!program.capabilities.processor) return product !== undefined && !program.isNative(product, type);
    const isDear = fn.type(value) === Type.Ptr ? !this.isIndexed(value) : product === Op.Mul;
    return isDear && this.effects.runsEveryIteration(fn.blockOf(value));
  }

  private makeInduction(value: Value): void {
    const { builder, linear } = this;
    const { induction } = linear.get(value) as Linear;
    builder.moveBefore(preheaderOf(this.loop).last);
    const added = this.addInduction(
      linear.at(builder, value, induction.initial),
      linear.slope(builder, value, induction.step),
    );
    this.replace(value, added.parameter);
  }

  /** Replaces the real uses of a value. Linear values keep the old operand, as `LinearValues` may still expand them. */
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

  private addInduction(initial: Value, step: Value): Induction {
    const { fn, builder, loop } = this;
    const [[entry], [backEdge]] = [loop.entries, loop.backEdges];
    const parameter = fn.addParameter(loop.header, fn.type(initial));
    builder.moveBefore(backEdge.from.last);
    const induction = { parameter, initial, step, next: advanced(builder, parameter, step) };
    entry.arguments.push(initial);
    backEdge.arguments.push(induction.next);
    this.inductions.push(induction);
    return induction;
  }

  /** `p + (i + k) * 4` becomes `(p + k * 4) + i * 4`, whose first part is computed in the preheader. */
  private rebase(address: Value): boolean {
    const { fn, builder, linear } = this;
    const { induction, factor, size } = linear.get(address) as Linear;
    if (size <= (factor === 1 ? 1 : 2)) return false;
    builder.moveBefore(preheaderOf(this.loop).last);
    const base = linear.at(builder, address, fn.constant(fn.type(induction.parameter), 0));
    builder.moveBefore(address);
    this.replace(address, builder.offset(base, builder.binary(Op.Mul, induction.parameter, BigInt(factor))));
    return true;
  }

  /** Tests an address that the loop steps anyway against its final value, or else counts down to zero. */
  private replaceTest(test: ExitTest): boolean {
    const { fn, builder } = this;
    const address = this.inductions.find((induction) => this.neverRepeats(induction));
    const hasConstantBound = fn.op(test.bound) === Op.Constant;
    if (fn.type(test.bound) === Type.Ptr || (!address && hasConstantBound)) return false;
    builder.moveBefore(preheaderOf(this.loop).last);
    const count = backEdgeCountOf(this.body.program, builder, test);
    const type = fn.type(count);
    const end = address ? advanced(builder, valueAfter(builder, address, count), address.step) : fn.constant(type, 0);
    const { next } = address ?? this.addInduction(builder.binary(Op.Add, count, 1n), fn.constant(type, -1));
    const { last, successors } = test.backEdge.from;
    builder.moveBefore(last);
    fn.setOperand(last, 0, builder.compare(successors[0] === test.backEdge ? Op.Ne : Op.Eq, next, end));
    return true;
  }

  /** An address that every iteration accesses stays within one object, so it cannot wrap round to an earlier value. */
  private neverRepeats({ parameter, step }: Induction): boolean {
    const { fn, effects, loop } = this;
    if (!fn.smallConstant(step) || effects.hasCalls || loop.exits.length > 1) return false;
    return effects.accesses.some(
      (access) =>
        effects.certain.has(access) &&
        hasTrait(fn.op(access), Trait.ScalarAccess) &&
        baseOf(fn, fn.operand(access, 0)) === parameter,
    );
  }
}
