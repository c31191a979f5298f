// Integer arithmetic. Narrow integers are worked on in 32 bits, and every 32-bit result has zeros above it.
import { hasTrait, isComparison, Op, Trait, type Value } from '@callframe/ir';
import { immediate, shift, View } from '@callframe/isa-aarch64';
import { type Argument, type Use, use } from '../code.ts';
import { addressOfConstant } from './addresses.ts';
import { testNonZero } from './conditions.ts';
import { loadSigned } from './memory.ts';
import {
  arithmeticOperand,
  asExtended,
  constantCount,
  extensionOf,
  isFlexible,
  isShifted,
  logarithm,
  logicalOperand,
  ordered,
  shiftedOperand,
  signOf,
  unsignedBits,
} from './operands.ts';
import type { Selector } from './selector.ts';

const isConstant = (s: Selector, value: Value): boolean => s.fn.op(value) === Op.Constant;

/** A factor's low 32 bits as an operand, if extending those with the sign, or else with zeros, gives the factor. */
function halfFactor(s: Selector, factor: Value, isSigned: boolean): (() => Use) | undefined {
  const constant = s.fn.smallConstant(factor);
  if (constant !== undefined) return isSigned || constant >= 0 ? () => s.readConstant(constant, 4) : undefined;
  const { source, extension } = asExtended(s, factor);
  return extension === extensionOf(isSigned, 4) ? () => s.read(source) : undefined;
}

/** `result = addend ± product`. There are forms for 32-bit factors that have been extended to 64. */
function multiplyAdd(s: Selector, result: Value, product: Value, verb: 'add' | 'sub', addend: Value | undefined): void {
  const factors = s.fn.operands(product);
  const last: Argument[] = addend ? [s.readOrZero(addend)] : [];
  for (const sign of s.size(product) === 8 ? 'su' : '') {
    const [left, right] = factors.map((factor) => halfFactor(s, factor, sign === 's'));
    if (!left || !right) continue;
    s.emit(addend ? `${sign}m${verb}l` : `${sign}mull`, s.write(result), left(), right(), ...last);
    return;
  }
  s.emit(addend ? `m${verb}` : 'mul', s.write(result), s.read(factors[0]), s.read(factors[1]), ...last);
}

const isProduct = (s: Selector, value: Value): boolean => s.absorbs(value, Op.Mul);

/** Whether a value is the 0 or 1 of a comparison that only the current instruction wants. */
function isTruth(s: Selector, value: Value): boolean {
  const op = s.fn.op(value);
  return (op === Op.ZExt ? isTruth(s, s.fn.operand(value, 0)) : isComparison(op)) && s.absorbs(value, op);
}

export function selectAdd(s: Selector, value: Value): void {
  const { fn } = s;
  const size = s.size(value);
  const known = fn.op(value) === Op.Offset ? addressOfConstant(s, value) : undefined;
  const suitsLast = (_: Selector, operand: Value): boolean =>
    fn.op(value) === Op.Add && (isFlexible(s, operand) || isProduct(s, operand) || isTruth(s, operand));
  const [left, right] = ordered(s, value, suitsLast);
  if (known !== undefined) {
    s.code.remats[s.result(value)] = known;
    s.copy(s.result(value), known);
  } else if (isProduct(s, right) && s.size(right) === size) multiplyAdd(s, value, right, 'add', left);
  else if (isTruth(s, right)) s.emit('cinc', s.write(value), s.read(left), testNonZero(s, right));
  else s.emit('add', s.write(value), s.read(left), ...arithmeticOperand(s, right, size));
}

export function selectSubtract(s: Selector, value: Value): void {
  const [left, right] = s.fn.operands(value);
  if (isProduct(s, right)) multiplyAdd(s, value, right, 'sub', left);
  else if (s.fn.smallConstant(left) === 0) s.emit('neg', s.write(value), ...shiftedOperand(s, right));
  else s.emit('sub', s.write(value), s.read(left), ...arithmeticOperand(s, right, s.size(value)));
}

export function selectMultiply(s: Selector, value: Value): void {
  const [left, right] = ordered(s, value, isConstant);
  const factor = isConstant(s, right) ? unsignedBits(s, right) : 0n;
  const [power, powerBelow] = [logarithm(factor), logarithm(factor - 1n)];
  if (power !== undefined) {
    s.emit('lsl', s.write(value), s.read(left), immediate(power));
  } else if (powerBelow !== undefined) {
    const source = s.register(left);
    s.emit('add', s.write(value), use(source, s.view(left)), use(source, s.view(left)), shift('lsl', powerBelow));
  } else {
    multiplyAdd(s, value, value, 'add', undefined);
  }
}

/** The upper half of a 32-bit product, shifted right by `more` bits. */
function multiplyHigh32(s: Selector, result: Value, product: Value, more: number): void {
  const whole = s.compute(`${signOf(s, product)}mull`, View.X, ...s.fn.operands(product).map((each) => s.read(each)));
  s.emit('lsr', s.write(result, View.X), whole, immediate(32 + more));
}

export function selectMultiplyHigh(s: Selector, value: Value): void {
  if (s.size(value) === 4) multiplyHigh32(s, value, value, 0);
  else s.emit(`${signOf(s, value)}mulh`, s.write(value), ...s.fn.operands(value).map((each) => s.read(each)));
}

/** The processor divides by zero quietly, but in the IR that is a fault. The remainder follows from the quotient. */
export function selectDivide(s: Selector, value: Value): void {
  const { fn } = s;
  const view = s.view(value);
  const [dividend, divisor] = fn.operands(value).map((each) => s.register(each));
  const isQuotient = fn.op(value) === Op.SDiv || fn.op(value) === Op.UDiv;
  const [quotient, remainder] = isQuotient ? [value, s.siblings.get(value)] : [s.siblings.get(value), value];
  if (!isConstant(s, fn.operand(value, 1)) || fn.smallConstant(fn.operand(value, 1)) === 0) {
    const tested = use(divisor, view);
    s.expand([tested], (writer) => writer.failIf('division-by-zero', 'cbz', tested));
  }
  const result = s.compute(`${signOf(s, value)}div`, view, use(dividend, view), use(divisor, view));
  if (remainder && s.isNeeded(remainder))
    s.emit('msub', s.write(remainder), result, use(divisor, view), use(dividend, view));
  if (quotient) s.copy(s.result(quotient), result.register);
}

/** How many low bits a constant has set, if it has no others. */
function maskWidth(s: Selector, mask: Value): number | undefined {
  return isConstant(s, mask) ? logarithm(unsignedBits(s, mask) + 1n) || undefined : undefined;
}

/** The instruction for each bitwise operation, and the one that inverts its last operand first. */
const BITWISE: Readonly<Partial<Record<Op, readonly [string, string]>>> = {
  [Op.And]: ['and', 'bic'],
  [Op.Or]: ['orr', 'orn'],
  [Op.Xor]: ['eor', 'eon'],
};

export function selectBitwise(s: Selector, value: Value): void {
  const { fn } = s;
  const [plain, inverting] = BITWISE[fn.op(value)] ?? ['', ''];
  const [left, right] = ordered(
    s,
    value,
    (_, each) => isConstant(s, each) || isShifted(s, each) || s.repeats(each, Op.Not),
  );
  const width = fn.op(value) === Op.And ? maskWidth(s, right) : undefined;
  const start = isShifted(s, left) && fn.op(left) !== Op.Shl ? constantCount(s, left) : undefined;
  if (width && start !== undefined && start + width <= 8 * s.size(value))
    s.emit('ubfx', s.write(value), s.read(fn.operand(left, 0)), immediate(start), immediate(width));
  else if (s.repeats(right, Op.Not))
    s.emit(inverting, s.write(value), s.read(left), ...shiftedOperand(s, fn.operand(right, 0)));
  else s.emit(plain, s.write(value), s.read(left), ...logicalOperand(s, right));
}

const SHIFTS: Readonly<Partial<Record<Op, string>>> = {
  [Op.Shl]: 'lsl',
  [Op.LShr]: 'lsr',
  [Op.AShr]: 'asr',
  [Op.Rotr]: 'ror',
  [Op.Rotl]: 'ror',
};

/** A shift by a constant and the operation before it, as one instruction on a field of bits. */
function selectBitField(s: Selector, value: Value, count: number): boolean {
  const { fn } = s;
  const [op, source, bits] = [fn.op(value), fn.operand(value, 0), 8 * s.size(value)];
  const field = (mnemonic: string, of: Value, start: number, width: number): true => {
    s.emit(
      mnemonic,
      s.write(value),
      s.read(of, s.view(value)),
      immediate(start),
      immediate(Math.min(width, bits - start)),
    );
    return true;
  };
  if (op === Op.Shl) {
    const { source: narrow, extension } = asExtended(s, source);
    if (extension) return field(`${extension[0]}bfiz`, narrow, count, 8 * s.size(narrow));
    const width = s.repeats(source, Op.And) ? maskWidth(s, fn.operand(source, 1)) : undefined;
    return width !== undefined && field('ubfiz', fn.operand(source, 0), count, width);
  }
  if (op === Op.LShr && bits === 32 && s.absorbs(source, Op.UMulHigh)) {
    multiplyHigh32(s, value, source, count);
    return true;
  }
  const earlier = s.repeats(source, Op.Shl) && hasTrait(op, Trait.Shift) ? constantCount(s, source) : undefined;
  return (
    earlier !== undefined &&
    earlier <= count &&
    field(`${signOf(s, value)}bfx`, fn.operand(source, 0), count - earlier, bits - count)
  );
}

/** The processor takes a count modulo the width, as the IR does. It rotates only to the right. */
export function selectShift(s: Selector, value: Value): void {
  const { fn } = s;
  const [op, view, bits] = [fn.op(value), s.view(value), 8 * s.size(value)];
  const constant = constantCount(s, value);
  if (constant !== undefined && selectBitField(s, value, constant)) return;
  let count: Argument = constant === undefined ? s.read(fn.operand(value, 1), view) : immediate(constant);
  if (op === Op.Rotl)
    count = constant === undefined ? s.compute('neg', view, count) : immediate(-constant & (bits - 1));
  s.emit(SHIFTS[op] ?? '', s.write(value), s.read(fn.operand(value, 0)), count);
}

export function selectNegation(s: Selector, value: Value): void {
  const source = s.fn.operand(value, 0);
  if (s.fn.op(value) === Op.Not) s.emit('mvn', s.write(value), ...shiftedOperand(s, source));
  else if (isTruth(s, source)) s.emit('csetm', s.write(value), testNonZero(s, source));
  else s.emit('neg', s.write(value), ...shiftedOperand(s, source));
}

/** Only the vector unit counts the bits that are set. */
export function selectBitCount(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const source = s.read(s.fn.operand(value, 0));
  if (op !== Op.Popcount) {
    s.emit('clz', s.write(value), op === Op.Clz ? source : s.compute('rbit', source.view, source));
    return;
  }
  const moved = s.compute('fmov', source.view === View.X ? View.D : View.S, source);
  const sum = s.compute('addv', View.B, s.compute('cnt', View.V8B, use(moved.register, View.V8B)));
  s.emit('fmov', s.write(value, View.W), use(sum.register, View.S));
}

export function selectByteSwap(s: Selector, value: Value): void {
  s.emit(s.size(value) === 2 ? 'rev16' : 'rev', s.write(value), s.read(s.fn.operand(value, 0)));
}

export function selectExtension(s: Selector, value: Value): void {
  const source = s.fn.operand(value, 0);
  const isSigned = s.fn.op(value) === Op.SExt;
  if (isSigned && s.foldsLoad(source)) loadSigned(s, value, source);
  else s.emit(extensionOf(isSigned, s.size(source)), s.write(value, isSigned ? s.view(value) : View.W), s.read(source));
}
