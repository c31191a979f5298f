import type { Detail } from '@callframe/ir';
import {
  bitsOf,
  countUses,
  Effect,
  Flag,
  fold,
  foldedVector,
  hasEffect,
  hasTrait,
  type IrFunction,
  isComparison,
  isInteger,
  isLeaf,
  isVector,
  NO_VALUE,
  Op,
  opInfo,
  splatBits,
  swapComparison,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { isPureCall } from '../analysis/calls.ts';
import { isDivision } from '../analysis/speculation.ts';
import type { Body, Program } from '../program.ts';
import { Facts } from './facts.ts';
import { inferRange } from './infer-range.ts';
import { ValueNumbers } from './value-numbers.ts';
import { VECTOR_RULES } from './vectors.ts';

/** Gives a simpler value for an instruction, or `NO_VALUE`. `left` and `right` are its first two operands. */
export type Rule = (rewriter: Rewriter, value: Value, left: Value, right: Value) => Value;

/** The rule for each operation that has one. */
export type Rules = Readonly<Partial<Record<Op, Rule>>>;

/** How deep rules may go in simplifying what other rules make. */
const DEPTH_LIMIT = 12;

/**
 * Simplifies one instruction at a time, and makes the instructions that rules ask for, which are simplified in turn.
 * Making gives `NO_VALUE` if the backend would not take the operation, or if an operand is `NO_VALUE`. So a rule is
 * written as one expression, and simply does not apply where any part of it is not allowed.
 */
export class Rewriter {
  readonly program: Program;
  readonly fn: IrFunction;
  readonly facts: Facts;
  /** Whether the loop passes are over. */
  readonly isLate: boolean;
  changed = false;
  private readonly rules: Rules;
  private readonly numbers: ValueNumbers | undefined;
  private readonly uses: Int32Array;
  private cursor: Value = NO_VALUE;
  private depth = 0;
  private hasDroppedNoWrap = false;

  constructor(body: Body, rules: Rules, isLate: boolean) {
    this.isLate = isLate;
    this.program = body.program;
    this.fn = body.fn;
    this.rules = rules;
    this.facts = new Facts(body.fn);
    this.uses = countUses(body.fn);
    // Value numbering could make a value live across a `setjump`, which it would not survive.
    this.numbers = body.fn.attributes.reentered ? undefined : new ValueNumbers(body.fn, body.dominators);
  }

  /** Replaces an instruction by the simplest value that is known to equal it. */
  visit(instruction: Value): void {
    this.cursor = instruction;
    const simpler = this.simplest(instruction);
    if (simpler !== instruction) this.replace(instruction, simpler);
  }

  replace(value: Value, replacement: Value): void {
    if (replacement < this.uses.length) this.uses[replacement] += (this.uses[value] ?? 1) - 1;
    this.fn.replace(value, replacement);
    this.changed = true;
  }

  /**
   * Whether a value would be dead without the instruction being simplified. It is an estimate, good only for judging
   * gain.
   */
  hasOneUse(value: Value): boolean {
    return value >= this.uses.length || this.uses[value] <= 1;
  }

  isConstant(value: Value): boolean {
    return this.fn.op(value) === Op.Constant;
  }

  /** Whether a value is the given operation with a constant as its second operand. */
  isWithConstant(value: Value, op: Op): boolean {
    return this.fn.op(value) === op && this.isConstant(this.fn.operand(value, 1));
  }

  cannotWrap(value: Value): boolean {
    return (this.fn.flags(value) & Flag.NoSignedWrap) !== 0;
  }

  /** A constant, wrapped to its type. A vector has it in every lane. */
  constant(type: Type, bits: number | bigint): Value {
    if (isVector(type)) return this.fn.constant(type, splatBits(type, BigInt(bits)));
    if (type !== Type.Ptr) return this.fn.constant(type, bits);
    return this.fn.constant(type, BigInt.asIntN(this.program.bitsOf(type), BigInt(bits)));
  }

  make(op: Op, type: Type, operands: readonly Value[], flags: Flag = Flag.None, detail?: Detail): Value {
    const { fn, program, cursor } = this;
    if (operands.includes(NO_VALUE)) return NO_VALUE;
    const instruction = fn.create(op, type, operands, detail);
    fn.setFlags(instruction, flags);
    fn.setPosition(instruction, fn.position(cursor));
    fn.insert(instruction, fn.blockOf(cursor), cursor);
    const from = fn.type(operands[0]);
    const isAllowed = program.mayCreate(op, isComparison(op) ? from : type, from);
    this.depth++;
    const simplest = isAllowed ? this.simplest(instruction) : this.folded(instruction);
    this.depth--;
    if (simplest === instruction) this.changed = true;
    else fn.remove(instruction);
    return simplest;
  }

  unary(op: Op, operand: Value): Value {
    return this.make(op, this.fn.type(operand), [operand]);
  }

  /** A number stands for a constant of the first operand's type. */
  binary(op: Op, left: Value, right: Value | bigint, flags: Flag = Flag.None): Value {
    const isCount = typeof right === 'bigint' && isVector(this.fn.type(left)) && hasTrait(op, Trait.Shift);
    const second = isCount ? this.constant(Type.I32, right) : this.like(left, right);
    return left && this.make(op, this.fn.type(left), [left, second], flags);
  }

  compare(op: Op, type: Type, left: Value, right: Value | bigint): Value {
    return left && this.make(op, type, [left, this.like(left, right)]);
  }

  /** An integer cut to a type, or widened to it by `extension`. */
  resize(operand: Value, type: Type, extension: Op): Value {
    const growth = bitsOf(type) - bitsOf(this.fn.type(operand));
    return growth === 0 ? operand : this.make(growth < 0 ? Op.Trunc : extension, type, [operand]);
  }

  private like(model: Value, operand: Value | bigint): Value {
    return typeof operand === 'bigint' ? this.constant(this.fn.type(model), operand) : operand;
  }

  private simplest(instruction: Value): Value {
    const { fn, facts } = this;
    const op = fn.op(instruction);
    const count = fn.operandCount(instruction);
    if (count === 0) return instruction;
    this.substituteConstants(instruction, count);
    if (op === Op.PureAssembly) return this.numbered(instruction);
    const folded = this.folded(instruction);
    if (folded) return folded;
    if (count === 2) this.orderOperands(instruction);

    const rules = fn.worksOnVectors(instruction) ? VECTOR_RULES : this.rules;
    const rule = this.depth < DEPTH_LIMIT ? rules[fn.op(instruction)] : undefined;
    const right = count > 1 ? fn.operand(instruction, 1) : NO_VALUE;
    const simpler = rule?.(this, instruction, fn.operand(instruction, 0), right);
    if (simpler) return simpler;
    if (hasEffect(op, ~Effect.Traps) && !(op === Op.Call && isPureCall(this.program, fn, instruction))) {
      return instruction;
    }
    // A division by zero has no value to infer, and is left to fault.
    if (isDivision(op) && fn.smallConstant(right) === 0) return instruction;
    if (isInteger(fn.type(instruction))) {
      inferRange(fn, facts, instruction);
      if (facts.isSingle(instruction)) return fn.constant(fn.type(instruction), facts.low(instruction));
    }
    return this.numbered(instruction);
  }

  /** An earlier instruction that computes the same, or else this one. */
  private numbered(instruction: Value): Value {
    const earlier = this.numbers?.match(instruction);
    if (earlier) this.merge(earlier, instruction);
    return earlier || instruction;
  }

  /** Puts constants in place of operands that can have only one value here. */
  private substituteConstants(instruction: Value, count: number): void {
    const { fn, facts } = this;
    for (let index = 0; index < count; index++) {
      const operand = fn.operand(instruction, index);
      if (!facts.isSingle(operand)) continue;
      const type = fn.type(operand);
      if (!isInteger(type) || this.isConstant(operand)) continue;
      if (fn.op(instruction) === Op.Result) return;
      fn.setOperand(instruction, index, fn.constant(type, facts.low(operand)));
      this.changed = true;
    }
  }

  private folded(instruction: Value): Value {
    const { fn } = this;
    const left = fn.operand(instruction, 0);
    const right = fn.operand(instruction, fn.operandCount(instruction) - 1);
    if (!this.isConstant(left) || !this.isConstant(right)) return NO_VALUE;
    if (fn.worksOnVectors(instruction)) {
      if (hasEffect(fn.op(instruction), ~Effect.Traps)) return NO_VALUE;
      return foldedVector(
        fn,
        fn.op(instruction),
        fn.type(instruction),
        fn.operands(instruction),
        fn.detail(instruction),
      );
    }
    const bits = fold(fn.op(instruction), fn.type(instruction), fn.type(left), fn.bits(left), fn.bits(right));
    return bits === undefined ? NO_VALUE : this.constant(fn.type(instruction), bits);
  }

  /** A constant goes second, so that rules need look only there, and `b + a` becomes `a + b`. */
  private orderOperands(instruction: Value): void {
    const { fn } = this;
    const op = fn.op(instruction);
    const left = fn.operand(instruction, 0);
    const right = fn.operand(instruction, 1);
    if (opInfo(op).commutative) {
      const isLeftLeaf = isLeaf(fn.op(left));
      const isInOrder = isLeftLeaf === isLeaf(fn.op(right)) ? left <= right : !isLeftLeaf;
      if (this.isConstant(right) || (isInOrder && !this.isConstant(left))) return;
      fn.setOperand(instruction, 0, right);
      fn.setOperand(instruction, 1, left);
    } else if (
      isComparison(op) &&
      this.isConstant(left) &&
      !isVector(fn.type(left)) &&
      this.program.mayCreate(swapComparison(op), fn.type(left))
    ) {
      fn.rewrite(instruction, swapComparison(op), [right, left]);
    }
  }

  /**
   * An instruction that replaces an equal one keeps `nowrap` only if both have it, since the flag may hold on one path
   * alone. Once a flag is dropped, ranges that were inferred from it may be too narrow for the new uses, so from then
   * on each merge widens the earlier instruction's range to include the later one's.
   */
  private merge(earlier: Value, later: Value): void {
    const { fn, facts } = this;
    if (this.cannotWrap(earlier) && !this.cannotWrap(later)) {
      fn.setFlags(earlier, fn.flags(earlier) & ~Flag.NoSignedWrap);
      this.hasDroppedNoWrap = true;
    }
    if (!this.hasDroppedNoWrap || !isInteger(fn.type(later))) return;
    facts.loosen(earlier, later);
  }
}
