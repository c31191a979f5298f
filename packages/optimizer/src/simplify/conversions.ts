import { bitsOf, hasTrait, isComparison, NO_VALUE, Op, Trait, type Type, type Value } from '@callframe/ir';
import { underMask } from './bitwise.ts';
import { lowMask, shiftCount } from './constants.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** A comparison gives its answer in any integer type, so it needs no conversion. */
function retyped(rewriter: Rewriter, comparison: Value, type: Type): Value {
  const { fn, program } = rewriter;
  const isFree = isComparison(fn.op(comparison)) && rewriter.hasOneUse(comparison) && program.holds(type);
  return isFree ? rewriter.make(fn.op(comparison), type, fn.operands(comparison)) : NO_VALUE;
}

const extend: Rule = (rewriter, value, operand) => {
  const { fn, facts } = rewriter;
  const op = fn.op(value);
  const type = fn.type(value);
  const inner = fn.op(operand);
  // sext(sext x) → sext x, and either extension of zext x → zext x
  if (inner === Op.ZExt || inner === op) return rewriter.make(inner, type, [fn.operand(operand, 0)]);
  if (inner === Op.Trunc) {
    const source = fn.operand(operand, 0);
    // sext(trunc x) → x, resized, if x fits the narrow type
    if (facts.survives(source, fn.type(operand), op)) return rewriter.resize(source, type, op);
    // zext(trunc x) → x & mask
    const isNarrow = bitsOf(fn.type(operand)) < bitsOf(rewriter.program.narrowestQuickInteger);
    if (op === Op.ZExt && fn.type(source) === type && isNarrow) {
      return rewriter.binary(Op.And, source, lowMask(bitsOf(fn.type(operand))));
    }
  }
  // sext x → zext x, if x >= 0, which is often free. It comes last, since the loop passes can tell more from a `sext`.
  const { isLate, program } = rewriter;
  const isNeedlesslySigned = op === Op.SExt && isLate && program.capabilities.processor && facts.isNonNegative(operand);
  return retyped(rewriter, operand, type) || (isNeedlesslySigned ? rewriter.make(Op.ZExt, type, [operand]) : NO_VALUE);
};

/** Whether cutting a value to a type takes no instruction. */
function narrowsFreely({ fn }: Rewriter, value: Value, type: Type): boolean {
  const op = fn.op(value);
  return (
    op === Op.Constant || ((op === Op.SExt || op === Op.ZExt) && bitsOf(fn.type(fn.operand(value, 0))) <= bitsOf(type))
  );
}

/** The operations whose low bits depend on their operands' low bits alone. */
const NARROWABLE = [Op.Add, Op.Sub, Op.Mul, Op.And, Op.Or, Op.Xor, Op.Neg, Op.Not];

/**
 * `trunc(x + y) → trunc(x) + trunc(y)`, if the operands narrow for free or the backend splits the wide type in words.
 */
function narrowed(rewriter: Rewriter, wide: Value, type: Type): Value {
  const { fn, facts, program } = rewriter;
  const op = fn.op(wide);
  if (bitsOf(type) < bitsOf(program.narrowestQuickInteger) || !rewriter.hasOneUse(wide)) return NO_VALUE;
  const cut = (operand: Value): Value => rewriter.make(Op.Trunc, type, [operand]);
  const isSplit = !program.holds(fn.type(wide));
  if (NARROWABLE.includes(op)) {
    const operands = fn.operands(wide);
    const isWorthIt = isSplit || operands.every((operand) => narrowsFreely(rewriter, operand, type));
    return isWorthIt ? rewriter.make(op, type, operands.map(cut)) : NO_VALUE;
  }
  // trunc(x << c) → trunc(x) << c. A right shift brings high bits down, so x must fit the narrow type.
  const count = hasTrait(op, Trait.Shift) ? shiftCount(fn, wide, op) : undefined;
  if (count === undefined || count >= bitsOf(type)) return NO_VALUE;
  const source = fn.operand(wide, 0);
  const isExact = op === Op.Shl || facts.survives(source, type, op === Op.AShr ? Op.SExt : Op.ZExt);
  const isWorthIt = isSplit || narrowsFreely(rewriter, source, type);
  return isExact && isWorthIt ? rewriter.binary(op, cut(source), BigInt(count)) : NO_VALUE;
}

const truncate: Rule = (rewriter, value, operand) => {
  const { fn } = rewriter;
  const type = fn.type(value);
  const inner = fn.op(operand);
  // trunc(sext x) → x, resized directly
  if (hasTrait(inner, Trait.Resize)) return rewriter.resize(fn.operand(operand, 0), type, inner);
  // trunc(x & c) → trunc x, if c keeps all the low bits
  const simpler = underMask(rewriter, operand, lowMask(bitsOf(type)));
  if (simpler !== operand) return rewriter.make(Op.Trunc, type, [simpler]);
  return retyped(rewriter, operand, type) || narrowed(rewriter, operand, type);
};

/** The rule for a conversion that undoes another: `ptrtoint(inttoptr(x)) → x`. */
function undoes(inner: Op): Rule {
  return ({ fn }, value, operand) =>
    fn.op(operand) === inner && fn.type(fn.operand(operand, 0)) === fn.type(value) ? fn.operand(operand, 0) : NO_VALUE;
}

const integerToFloat: Rule = (rewriter, value, operand) => {
  const { fn, facts, program } = rewriter;
  const type = fn.type(value);
  // utof x → stof x, if x >= 0
  if (fn.op(value) === Op.UToF) {
    return facts.isNonNegative(operand) ? rewriter.make(Op.SToF, type, [operand]) : NO_VALUE;
  }
  // stof x → stof(trunc x), if x fits the narrow type
  const narrow = program.narrowestQuickInteger;
  const isNeedlesslyWide = !program.holds(fn.type(operand)) && facts.survives(operand, narrow, Op.SExt);
  return isNeedlesslyWide ? rewriter.make(Op.SToF, type, [rewriter.resize(operand, narrow, Op.SExt)]) : NO_VALUE;
};

export const CONVERSION_RULES: Rules = {
  [Op.SExt]: extend,
  [Op.ZExt]: extend,
  [Op.Trunc]: truncate,
  [Op.Bitcast]: undoes(Op.Bitcast),
  [Op.PtrToInt]: undoes(Op.IntToPtr),
  [Op.IntToPtr]: undoes(Op.PtrToInt),
  [Op.SToF]: integerToFloat,
  [Op.UToF]: integerToFloat,
};
