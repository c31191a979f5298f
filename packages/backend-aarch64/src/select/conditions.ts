// Comparisons. Each branch or `select` repeats the comparison that it uses, so the flags are never live for long. No
// move that the allocator adds changes them.
import {
  hasTrait,
  isComparison,
  Op,
  type Relation,
  relationOf,
  swapComparison,
  Trait,
  type Value,
} from '@callframe/ir';
import { type Condition, conditionCode, floatImmediate, immediate, opposite, View } from '@callframe/isa-aarch64';
import { type Argument, def } from '../code.ts';
import { Bank } from '../registers.ts';
import {
  arithmeticOperand,
  constantCount,
  isFlexible,
  isShifted,
  logarithm,
  logicalOperand,
  unsignedBits,
} from './operands.ts';
import { testOverflow } from './overflow.ts';
import type { Selector } from './selector.ts';
import { selectBits } from './vectors.ts';

const SIGNED: Readonly<Record<Relation, Condition>> = { eq: 'eq', ne: 'ne', lt: 'lt', ge: 'ge', gt: 'gt', le: 'le' };
const UNSIGNED: Readonly<Record<Relation, Condition>> = { ...SIGNED, lt: 'lo', ge: 'hs', gt: 'hi', le: 'ls' };
/** After a NaN, each of these is false but `ne`. */
const FLOAT: Readonly<Record<Relation, Condition>> = { ...SIGNED, lt: 'mi', le: 'ls' };

/** By the code of a condition: a value of the flags N, Z, C and V under which it holds. */
const FLAGS_THAT_SATISFY = [4, 0, 2, 0, 8, 0, 1, 0, 2, 0, 0, 8, 0, 4];

function conditionOf(op: Op): Condition {
  if (hasTrait(op, Trait.FloatComparison)) return FLOAT[relationOf(op)];
  return (hasTrait(op, Trait.Unsigned) ? UNSIGNED : SIGNED)[relationOf(op)];
}

/** A comparison's operation and operands, turned round if the first suits the last place better. */
function partsOf(s: Selector, comparison: Value): [Op, Value, Value] {
  const [op, left, right] = [s.fn.op(comparison), s.fn.operand(comparison, 0), s.fn.operand(comparison, 1)];
  return isFlexible(s, left) && !isFlexible(s, right) ? [swapComparison(op), right, left] : [op, left, right];
}

/** Looks through the extensions of a condition, and through comparisons of it with zero. */
function unwrap(s: Selector, condition: Value, isInverted = false): { value: Value; isInverted: boolean } {
  const { fn } = s;
  const op = fn.op(condition);
  const isAgainstZero = (op === Op.Eq || op === Op.Ne) && fn.smallConstant(fn.operand(condition, 1)) === 0;
  if (isAgainstZero && s.repeatsComparison(condition))
    return unwrap(s, fn.operand(condition, 0), isInverted !== (op === Op.Eq));
  const isExtended = (op === Op.ZExt || op === Op.SExt) && s.absorbs(condition, op);
  if (isExtended && isComparison(fn.op(fn.operand(condition, 0))))
    return unwrap(s, fn.operand(condition, 0), isInverted);
  return { value: condition, isInverted };
}

/** Whether a value is comparisons joined by `and` and `or`, where each join has a plain comparison on one side. */
function isChain(s: Selector, value: Value): boolean {
  const op = s.fn.op(value);
  if ((op !== Op.And && op !== Op.Or) || !s.absorbs(value, op)) return false;
  const plain = s.fn.operands(value).filter((each) => s.repeatsComparison(each));
  return plain.length === 2 || (plain.length === 1 && s.fn.operands(value).some((each) => isChain(s, each)));
}

/** `ccmp` compares only if the chain is still undecided, and otherwise sets flags that repeat the decision. */
function testChain(s: Selector, chain: Value): Condition {
  const operands = s.fn.operands(chain);
  const [earlier, last] = s.repeatsComparison(operands[1]) ? operands : operands.toReversed();
  const [op, left, right] = partsOf(s, last);
  const constant = s.fn.smallConstant(right);
  const isShort = constant !== undefined && Math.abs(constant) < 32;
  const sources = [s.read(left), isShort ? immediate(Math.abs(constant)) : s.read(right)];
  const [before, condition] = [testNonZero(s, earlier), conditionOf(op)];
  const [undecided, decision] =
    s.fn.op(chain) === Op.And ? [before, opposite(condition)] : [opposite(before), condition];
  const mnemonic = hasTrait(op, Trait.FloatComparison) ? 'fccmp' : isShort && constant < 0 ? 'ccmn' : 'ccmp';
  s.emit(mnemonic, ...sources, immediate(FLAGS_THAT_SATISFY[conditionCode(decision)]), undecided);
  return condition;
}

/** Sets the flags, and gives the condition that holds if a comparison or an overflow test does. */
function compare(s: Selector, comparison: Value): Condition {
  const { fn } = s;
  if (hasTrait(fn.op(comparison), Trait.OverflowTest)) return testOverflow(s, comparison);
  const [op, left, right] = partsOf(s, comparison);
  if (hasTrait(op, Trait.FloatComparison)) {
    const isZero = fn.op(right) === Op.Constant && fn.bits(right) === 0n;
    s.emit('fcmp', s.read(left), isZero ? floatImmediate(0) : s.read(right));
  } else if ((op === Op.Eq || op === Op.Ne) && fn.smallConstant(right) === 0) {
    return op === Op.Ne ? testNonZero(s, left) : opposite(testNonZero(s, left));
  } else {
    s.emit('cmp', s.read(left), ...arithmeticOperand(s, right, s.size(left)));
  }
  return conditionOf(op);
}

function setsFlags(s: Selector, value: Value): boolean {
  const op = s.fn.op(value);
  return s.repeatsComparison(value) || (hasTrait(op, Trait.OverflowTest) && s.absorbs(value, op));
}

/** Sets the flags, and gives the condition that holds if a value is not zero. */
export function testNonZero(s: Selector, condition: Value): Condition {
  const { value, isInverted } = unwrap(s, condition);
  let holds: Condition = 'ne';
  if (setsFlags(s, value)) holds = compare(s, value);
  else if (isChain(s, value)) holds = testChain(s, value);
  else if (!s.absorbs(value, Op.And)) s.emit('cmp', s.read(value), immediate(0));
  else s.emit('tst', s.read(s.fn.operand(value, 0)), ...logicalOperand(s, s.fn.operand(value, 1)));
  return isInverted ? opposite(holds) : holds;
}

/** The one bit that a value tests, if it is such a test, and whether the value is true when that bit is set. */
function asBitTest(s: Selector, value: Value): { source: Value; bit: number; whenSet: boolean } | undefined {
  const { fn } = s;
  if (s.repeatsComparison(value)) {
    const [op, source, right] = partsOf(s, value);
    const bound = fn.smallConstant(right);
    const testsSign = bound === 0 ? op === Op.SLt || op === Op.SGe : bound === -1 && (op === Op.SLe || op === Op.SGt);
    return testsSign ? { source, bit: 8 * s.size(source) - 1, whenSet: op === Op.SLt || op === Op.SLe } : undefined;
  }
  if (!s.repeats(value, Op.And) || fn.op(fn.operand(value, 1)) !== Op.Constant) return undefined;
  const [source, bit] = [fn.operand(value, 0), logarithm(unsignedBits(s, fn.operand(value, 1)))];
  if (bit === undefined) return undefined;
  const higher = isShifted(s, source) && fn.op(source) !== Op.Shl ? bit + (constantCount(s, source) ?? 0) : Infinity;
  return higher < 8 * s.size(source)
    ? { source: fn.operand(source, 0), bit: higher, whenSet: true }
    : { source, bit, whenSet: true };
}

/** A test of one bit, or of a whole register against zero, needs no flags. The writer adds the target. */
export function selectBranch(s: Selector, branch: Value): void {
  const condition = s.fn.operand(branch, 0);
  const { value, isInverted } = unwrap(s, condition);
  const test = asBitTest(s, value);
  if (test) s.emit(test.whenSet === isInverted ? 'tbz' : 'tbnz', s.read(test.source), immediate(test.bit));
  else if (setsFlags(s, value) || s.absorbs(value, Op.And) || isChain(s, value))
    s.emit(`b.${testNonZero(s, condition)}`);
  else s.emit(isInverted ? 'cbz' : 'cbnz', s.read(value));
}

export function selectComparison(s: Selector, value: Value): void {
  s.emit('cset', s.write(value, View.W), compare(s, value));
}

/** A `csel` can add one to its second source, invert it or negate it. Gives that variant, and the source. */
function asModified(s: Selector, value: Value): [mnemonic: string, source: Value] | undefined {
  const { fn } = s;
  const constant = fn.smallConstant(value);
  if (constant === 1 || constant === -1) return [constant === 1 ? 'csinc' : 'csinv', fn.constant(fn.type(value), 0)];
  if (s.absorbs(value, Op.Add) && fn.smallConstant(fn.operand(value, 1)) === 1) return ['csinc', fn.operand(value, 0)];
  if (s.absorbs(value, Op.Neg)) return ['csneg', fn.operand(value, 0)];
  return s.absorbs(value, Op.Not) ? ['csinv', fn.operand(value, 0)] : undefined;
}

export function selectSelect(s: Selector, value: Value): void {
  const [condition, first, second] = s.fn.operands(value);
  const bank = s.classOf(value);
  if (bank === Bank.Vector) {
    const mask = s.compute('dup', View.V4S, s.compute('csetm', View.W, testNonZero(s, condition)));
    selectBits(s, value, mask.register);
    return;
  }
  const swaps = bank === Bank.General && !asModified(s, second) && asModified(s, first) !== undefined;
  const [kept, other] = swaps ? [second, first] : [first, second];
  const [mnemonic, source] = bank === Bank.Float ? ['fcsel', other] : (asModified(s, other) ?? ['csel', other]);
  const sources: Argument[] = [s.readOrZero(kept), s.readOrZero(source)];
  const holds = testNonZero(s, condition);
  s.emit(mnemonic, def(s.result(value), s.view(value)), ...sources, swaps ? opposite(holds) : holds);
}
