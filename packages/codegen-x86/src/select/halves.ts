// Comparing and joining the two halves of a pair, as the rules for conditions and floats need. pairs.ts has the arithmetic.
import type { Register } from '@callframe/codegen';
import { Op, type Value } from '@callframe/ir';
import { Condition, Mnemonic } from '@callframe/isa-x86';
import { mirrored, type Test } from '../code/conditions.ts';
import { mnemonicOf } from '../code/mnemonics.ts';
import { isImmediate, type Source } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import type { Selector } from './selector.ts';

export function isConstant(source: Source, value: number): boolean {
  return isImmediate(source) && source.value === value && !source.fixup;
}

/** `and`, `or` or `xor` on one half. `left` is asked for only if the result depends on it. */
export function emitBitwise(s: Selector, op: Op, to: Register, left: () => Source, right: Source): void {
  if (isConstant(right, op === Op.And ? -1 : 0)) s.move(to, left(), 4);
  else if (op !== Op.Xor && isConstant(right, op === Op.And ? 0 : -1)) s.move(to, right, 4);
  else s.commutative(mnemonicOf(op), to, s.inRegister(left(), 4), right, 4);
}

/** Puts two 32-bit halves side by side in a vector register. */
export function joinHalves(s: Selector, to: Register, pair: Value): void {
  const [lower, upper] = [s.temporary(8, Bank.Vector), s.temporary(8, Bank.Vector)];
  s.transfer(lower, s.register(pair), 4);
  s.transfer(upper, s.upperRegister(pair), 4);
  s.vectorOperation(Mnemonic.Punpckldq, to, lower, upper, 16);
}

function testEither(s: Selector, lower: Source, upper: Source): Test {
  s.commutative(Mnemonic.Or, s.temporary(4), s.inRegister(lower, 4), upper, 4);
  s.keepsFlags = true;
  return Condition.NotEqual;
}

export function testPair(s: Selector, value: Value): Test {
  return testEither(s, ...s.halves(value));
}

export function comparePairs(s: Selector, condition: Condition, left: Value, right: Value): Test {
  if (condition === Condition.Equal || condition === Condition.NotEqual) {
    const others = s.halves(right);
    const [lower, upper] = [s.temporary(4), s.temporary(4)];
    emitBitwise(s, Op.Xor, lower, () => s.register(left), others[0]);
    emitBitwise(s, Op.Xor, upper, () => s.upperOrImmediate(left), others[1]);
    testEither(s, lower, upper);
    return condition;
  }
  // A subtraction with borrow leaves the zero flag wrong, so it answers only "less" and its opposite.
  const needsZeroFlag = [Condition.Above, Condition.BelowOrEqual, Condition.Greater, Condition.LessOrEqual];
  if (needsZeroFlag.includes(condition)) return comparePairs(s, mirrored(condition), right, left);
  const upper = s.upperRegister(left);
  const others = s.halves(right);
  if (isConstant(others[0], 0)) {
    s.compare(Mnemonic.Cmp, upper, others[1], 4);
  } else {
    s.compare(Mnemonic.Cmp, s.register(left), others[0], 4);
    s.inPlace(Mnemonic.Sbb, s.temporary(4), upper, others[1], 4);
  }
  return condition;
}
