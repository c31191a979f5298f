// Induction variable widening. An `int` that indexes an array is extended to the width of a pointer in every iteration.
// If it cannot wrap, the loop may as well count in that width.
//
// Legal when the step and every operation between the variable and the extension are `nowrap`, for then
// `sext(a + b) = sext(a) + sext(b)`, and likewise for `sub`, `mul` and `shl`. Each flag is relied on only for the value
// of its own instruction, which is meaningless anyway where the flag is broken.
import {
  type Block,
  Builder,
  bitsOf,
  Flag,
  hasTrait,
  type IrFunction,
  Op,
  Trait,
  type Type,
  type Value,
} from '@callframe/ir';
import { isIntegerComparison } from '../analysis/conditions.ts';
import { cannotWrap, type Induction, inductionsOf } from '../analysis/induction.ts';
import type { Loop } from '../analysis/loops.ts';
import type { Body, FunctionPass } from '../program.ts';
import { loopsWithPreheaders } from './preheaders.ts';

/** How deep under an extension an induction variable is looked for. */
const DEPTH_LIMIT = 4;
const LINEAR = [Op.Add, Op.Sub, Op.Mul, Op.Shl];

export const widenInductions: FunctionPass = (body) =>
  body.program.capabilities.processor !== undefined && body.loops.innerFirst.length > 0 && new Widener(body).run();

class Widener {
  private readonly body: Body;
  private readonly fn: IrFunction;
  private readonly builder: Builder;
  private readonly type: Type;
  /** By its parameter and by its next value, each induction variable that could be wider. */
  private readonly candidates = new Map<Value, { induction: Induction; loop: Loop }>();
  private readonly widened = new Map<Value, Value>();

  constructor(body: Body) {
    this.body = body;
    this.fn = body.fn;
    this.builder = new Builder(body.program.module, body.fn);
    this.type = body.program.layout.pointer;
  }

  run(): boolean {
    const { fn, builder, candidates, widened } = this;
    for (const loop of loopsWithPreheaders(this.body)) {
      for (const induction of inductionsOf(fn, loop)) {
        if (bitsOf(fn.type(induction.next)) >= bitsOf(this.type) || !cannotWrap(fn, induction.next)) continue;
        for (const value of [induction.parameter, induction.next]) candidates.set(value, { induction, loop });
      }
    }
    if (candidates.size === 0) return false;
    const comparisons: Value[] = [];
    for (const block of fn.blocks) {
      for (let at = block.first; at && this.body.loops.loopOf(block); at = fn.next(at)) {
        if (isIntegerComparison(fn.op(at))) comparisons.push(at);
        if (this.extendsInduction(at)) fn.replace(at, this.wide(fn.operand(at, 0), at, 0));
      }
    }
    for (const comparison of comparisons) this.widenComparison(comparison);
    for (const [narrow, wide] of widened) {
      const block = fn.blockOf(wide);
      builder.moveBefore(fn.op(wide) === Op.Parameter ? block.first : fn.next(wide));
      fn.replace(narrow, builder.convert(Op.Trunc, fn.type(narrow), wide));
    }
    for (const { header } of this.body.loops.innerFirst) {
      this.mergeTwins(header);
      fn.filterParameters(header, (parameter) => fn.op(parameter) === Op.Parameter);
    }
    return widened.size > 0;
  }

  /** A loop that compares an `int` with a `size_t` already carries the extended variable. It now has that twice. */
  private mergeTwins({ parameters, predecessors }: Block): void {
    const { fn } = this;
    const nameOf = (value: Value): string => (fn.op(value) === Op.SExt ? `sext ${fn.operand(value, 0)}` : `${value}`);
    const twins = new Map<string, Value>();
    for (const [index, parameter] of parameters.entries()) {
      if (fn.op(parameter) !== Op.Parameter || fn.type(parameter) !== this.type) continue;
      const key = predecessors.map((edge) => nameOf(edge.argument(index))).join();
      const twin = twins.get(key);
      if (twin) fn.replace(parameter, twin);
      else twins.set(key, parameter);
    }
  }

  private extendsInduction(value: Value): boolean {
    const { fn } = this;
    if (fn.type(value) !== this.type) return false;
    if (fn.op(value) === Op.SExt) return this.followsInduction(fn.operand(value, 0), 0);
    // A variable that starts at 0 or more and only grows is never negative, so `zext` is the same as `sext`.
    const induction = fn.op(value) === Op.ZExt ? this.candidates.get(fn.operand(value, 0))?.induction : undefined;
    return (
      induction !== undefined &&
      [induction.initial, induction.step].every((each) => (fn.smallConstant(each) ?? -1) >= 0)
    );
  }

  /** Whether a value is made from an induction variable by operations that give the same in any width. */
  private followsInduction(value: Value, depth: number): boolean {
    const { fn } = this;
    if (this.candidates.has(value)) return true;
    if (depth === DEPTH_LIMIT || !LINEAR.includes(fn.op(value)) || !cannotWrap(fn, value)) return false;
    if (fn.op(value) === Op.Shl && (fn.smallConstant(fn.operand(value, 1)) ?? -1) >>> 3 !== 0) return false;
    return fn.operands(value).some((operand) => this.followsInduction(operand, depth + 1));
  }

  /** The sign extension of a value, for use by an instruction. */
  private wide(value: Value, user: Value, depth: number): Value {
    const { fn, builder } = this;
    const candidate = this.candidates.get(value);
    if (candidate && !this.widened.has(value)) this.widen(candidate.induction, candidate.loop);
    if (candidate) return this.widened.get(value) as Value;
    const operands =
      this.followsInduction(value, depth) && fn.operands(value).map((each) => this.wide(each, user, depth + 1));
    builder.moveBefore(user);
    if (!operands) return builder.resize(value, this.type, 'sign');
    return builder.binary(fn.op(value), operands[0], operands[1], Flag.NoSignedWrap);
  }

  private widen({ parameter, initial, step, next }: Induction, loop: Loop): void {
    const { fn, builder, type } = this;
    const [entry] = loop.entries;
    const wideParameter = fn.addParameter(loop.header, type);
    builder.moveBefore(entry.from.last);
    entry.arguments.push(builder.resize(initial, type, 'sign'));
    const wideStep = builder.resize(step, type, 'sign');
    builder.moveBefore(next);
    const wideNext = builder.emit(Op.Add, type, [wideParameter, wideStep], undefined, Flag.NoSignedWrap);
    for (const edge of loop.backEdges) edge.arguments.push(wideNext);
    this.widened.set(parameter, wideParameter).set(next, wideNext);
  }

  /** Extending both sides changes no comparison, and costs next to nothing if the other side is invariant or loaded. */
  private widenComparison(comparison: Value): void {
    const { fn, builder, widened } = this;
    const operands = fn.operands(comparison);
    const induction = operands.find((operand) => widened.has(operand));
    const loop = induction && this.candidates.get(induction)?.loop;
    if (!loop) return;
    // A bound in memory, as in `i < list->length`, is worth it only where the loop may then be vectorised.
    const isLoadedBound = (value: Value): boolean =>
      loop.height === 0 &&
      loop.exits.length === 1 &&
      fn.op(hasTrait(fn.op(value), Trait.Resize) ? fn.operand(value, 0) : value) === Op.Load;
    if (!operands.every((operand) => widened.has(operand) || loop.isInvariant(operand) || isLoadedBound(operand)))
      return;
    builder.moveBefore(comparison);
    for (const [index, operand] of operands.entries()) {
      fn.setOperand(comparison, index, widened.get(operand) ?? builder.resize(operand, this.type, 'sign'));
    }
  }
}
