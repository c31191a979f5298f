// Arithmetic on the general registers.

import {
  add,
  and,
  type Binary,
  below,
  belowOrEqual,
  choose,
  constant,
  convert,
  countLeadingZeros,
  divideSigned,
  divideUnsigned,
  type Expression,
  I32,
  I64,
  isZero,
  Kind,
  less,
  multiply,
  multiplyHigh,
  or,
  queryFlags,
  rotateRight,
  routine,
  select,
  shiftLeft,
  shiftRight,
  shiftRightSigned,
  subtract,
  unusedValue,
  xor,
} from '@callframe/emulator-core/tree';
import { conditionCode, type Immediate, type Register, type Shift } from '@callframe/isa-aarch64';
import { FlagSource, flagKindOf, flagsOf, overflows, packFlags } from '../processor/flags.ts';
import { type Builder, countOf, extend, type Semantics, type SemanticsTable, sizeOf } from './builder.ts';

type Source = Register | Immediate;
type Unary = (value: Expression, build: Builder) => Expression;

const not = (value: Expression): Expression => xor(value, -1);
const widthOf = (value: Expression): number => (value.type === I64 ? 64 : 32);
const ones = (count: number): bigint => (1n << BigInt(count)) - 1n;

export function holds(condition: string): Expression {
  return queryFlags(conditionCode(condition));
}

function binary(
  operate: (left: Expression, right: Expression, build: Builder) => Expression,
  flags?: FlagSource,
): Semantics {
  return (build, target: Register, first: Register, second: Source, shift?: Shift) => {
    const size = sizeOf(target);
    let [left, right] = [build.read(first), build.read(second, shift, size)];
    if (flags === FlagSource.Logic) {
      const result = build.keep(operate(left, right, build));
      build.recordFlags(flagKindOf(flags, size), result, unusedValue);
      build.write(target, result);
      return;
    }
    if (flags !== undefined) {
      [left, right] = [build.keep(left), build.keep(right)];
      build.recordFlags(flagKindOf(flags, size), left, right);
    }
    build.write(target, operate(left, right, build));
  };
}

function unary(operate: Unary): Semantics {
  return (build, target: Register, source: Register) => build.write(target, operate(build.read(source), build));
}

/** Subtracting with a borrow is adding the complement with a carry. */
function withCarry(isSubtraction: boolean, setsFlags: boolean): Semantics {
  return binary((left, second, build) => {
    const right = isSubtraction ? not(second) : second;
    const carryIn = build.keep(holds('cs'));
    const sum = build.keep(add(add(left, right), convert(carryIn, left.type)));
    if (!setsFlags) return sum;
    const carry = select(carryIn, belowOrEqual(sum, left), below(sum, left));
    build.setExplicitFlags(
      packFlags({ negative: less(sum, 0), zero: isZero(sum), carry, overflow: overflows(left, right, sum) }),
    );
    return sum;
  });
}

function conditionalSelect(otherwise: (value: Expression) => Expression): Semantics {
  return (build, target: Register, first: Register, second: Register, condition: string) =>
    build.write(target, select(holds(condition), build.read(first), otherwise(build.read(second))));
}

function conditionalCompare(source: FlagSource): Semantics {
  return (build, first: Register, second: Source, otherwise: Immediate, condition: string) => {
    const flags = packFlags(flagsOf(source, build.read(first), build.read(second, undefined, sizeOf(first))));
    build.setExplicitFlags(select(holds(condition), flags, countOf(otherwise)));
  };
}

/** `widen` says how to extend factors that are narrower than the result. */
function multiplyAdd(combine: Binary, widen?: 'signed' | 'unsigned'): Semantics {
  return (build, target: Register, first: Register, second: Register, third: Register) => {
    const factor = (register: Register): Expression =>
      widen ? extend(build.read(register), 4, widen === 'signed', I64) : build.read(register);
    build.write(target, combine(build.read(third), multiply(factor(first), factor(second))));
  };
}

function unsignedHigh(left: Expression, right: Expression, build: Builder): Expression {
  return multiplyHigh(left, right, (part) => build.keep(part));
}

/**
 * Moves a bit field. If `last` is at least `rotation`, bits `rotation` to `last` go to the bottom. Otherwise bits 0 to
 * `last` go up by the register's width less `rotation`.
 */
function bitField(rest: 'zeros' | 'sign' | 'kept'): Semantics {
  return (build, target: Register, source: Register, immr: Immediate, imms: Immediate) => {
    const [value, rotation, last] = [build.read(source), countOf(immr), countOf(imms)];
    const width = widthOf(value);
    const [from, to] = last >= rotation ? [rotation, 0] : [0, width - rotation];
    const count = last + 1 - from;
    if (rest === 'sign') {
      const isWhole = from === 0 && (count === 8 || count === 16 || count === 32);
      const field = isWhole
        ? extend(value, count / 8, true, value.type)
        : shiftRightSigned(shiftLeft(value, width - 1 - last), width - count);
      build.write(target, shiftLeft(field, to));
      return;
    }
    const mask = ones(count) << BigInt(to);
    const moved = shiftLeft(shiftRight(value, from), to);
    const field = from + to + count === width ? moved : and(moved, mask);
    build.write(target, rest === 'kept' ? or(and(build.read(target), ~mask), field) : field);
  };
}

/** Swaps neighbouring groups of `from` bits, then groups twice as large, and so on within each `until` bits. */
function reverse(from: number, until?: number): Semantics {
  return unary((value, build) => {
    let result = value;
    for (let bits = from; bits < (until ?? widthOf(value)); bits *= 2) {
      const whole = build.keep(result);
      const lowHalves = ones(64) / (ones(bits) + 2n);
      result =
        2 * bits === widthOf(value)
          ? rotateRight(whole, bits)
          : or(shiftLeft(and(whole, lowHalves), bits), and(shiftRight(whole, bits), lowHalves));
    }
    return result;
  });
}

/** Feeds each byte of the data, lowest first, to a checksum with a bit-reversed polynomial. */
function checksums(stem: string, polynomial: number): SemanticsTable {
  const shiftOutByte = routine((keep, start) => {
    let sum = start;
    for (let bit = 0; bit < 8; bit++) sum = keep(xor(shiftRight(sum, 1), multiply(and(sum, 1), polynomial)));
    return sum;
  });
  const entries = [...'bhwx'].map((letter, scale): [string, Semantics] => [
    stem + letter,
    (build, target: Register, start: Register, data: Register) => {
      let sum = build.read(start);
      for (let byte = 0; byte < 1 << scale; byte++)
        sum = shiftOutByte(xor(sum, and(convert(shiftRight(build.read(data), 8 * byte), I32), 0xff)));
      build.write(target, sum);
    },
  ]);
  return Object.fromEntries(entries);
}

export const integers = (): SemanticsTable => ({
  add: binary(add),
  adds: binary(add, FlagSource.Addition),
  // A constant is added, so that the core sees the distances between addresses.
  sub: binary((left, right) =>
    right.kind === Kind.Constant ? add(left, -(right.value as number)) : subtract(left, right),
  ),
  subs: binary(subtract, FlagSource.Subtraction),
  adc: withCarry(false, false),
  adcs: withCarry(false, true),
  sbc: withCarry(true, false),
  sbcs: withCarry(true, true),
  and: binary(and),
  ands: binary(and, FlagSource.Logic),
  bic: binary((left, right) => and(left, not(right))),
  bics: binary((left, right) => and(left, not(right)), FlagSource.Logic),
  // With the zero register this is `mov`.
  orr: binary((left, right) => (left.kind === Kind.Constant ? right : or(left, right))),
  orn: binary((left, right) => or(left, not(right))),
  eor: binary(xor),
  eon: binary((left, right) => xor(left, not(right))),
  lslv: binary(shiftLeft),
  lsrv: binary(shiftRight),
  asrv: binary(shiftRightSigned),
  rorv: binary(rotateRight),

  // Division never faults: by zero it gives zero, and the one quotient that overflows wraps round.
  udiv: binary((left, right) => choose(isZero(right), constant(left.type, 0), divideUnsigned(left, right))),
  sdiv: binary((left, right) =>
    choose(belowOrEqual(add(right, 1), 1), multiply(left, right), divideSigned(left, right)),
  ),
  madd: multiplyAdd((addend, product) => add(product as Expression, addend)),
  msub: multiplyAdd(subtract),
  smaddl: multiplyAdd(add, 'signed'),
  smsubl: multiplyAdd(subtract, 'signed'),
  umaddl: multiplyAdd(add, 'unsigned'),
  umsubl: multiplyAdd(subtract, 'unsigned'),
  umulh: binary(unsignedHigh),
  smulh: binary((left, right, build) =>
    subtract(
      unsignedHigh(left, right, build),
      add(and(shiftRightSigned(left, 63), right), and(shiftRightSigned(right, 63), left)),
    ),
  ),

  movz: (build, target: Register, value: Immediate, shift?: Shift) => build.write(target, build.read(value, shift, 8)),
  movn: (build, target: Register, value: Immediate, shift?: Shift) =>
    build.write(target, ~(BigInt(value.value) << BigInt(shift?.amount ?? 0))),
  movk: (build, target: Register, value: Immediate, shift?: Shift) => {
    const kept = and(build.read(target), ~(0xffffn << BigInt(shift?.amount ?? 0)));
    build.write(target, or(kept, build.read(value, shift, sizeOf(target))));
  },
  'adr adrp': (build, target: Register) => build.write(target, build.target),

  ubfm: bitField('zeros'),
  sbfm: bitField('sign'),
  bfm: bitField('kept'),
  extr: (build, target: Register, first: Register, second: Register, lowest: Immediate) => {
    const [high, low, count] = [build.read(first), build.read(second), countOf(lowest)];
    const isRotation = first === second || count === 0;
    build.write(
      target,
      isRotation ? rotateRight(low, count) : or(shiftLeft(high, widthOf(high) - count), shiftRight(low, count)),
    );
  },
  rbit: reverse(1),
  rev: reverse(8),
  rev16: reverse(8, 16),
  rev32: reverse(8, 32),
  clz: unary(countLeadingZeros),
  cls: unary((value) => add(countLeadingZeros(xor(value, shiftRightSigned(value, widthOf(value) - 1))), -1)),

  csel: conditionalSelect((value) => value),
  csinc: conditionalSelect((value) => add(value, 1)),
  csinv: conditionalSelect(not),
  csneg: conditionalSelect((value) => subtract(constant(value.type, 0), value)),
  ccmp: conditionalCompare(FlagSource.Subtraction),
  ccmn: conditionalCompare(FlagSource.Addition),

  ...checksums('crc32', 0xedb8_8320),
  ...checksums('crc32c', 0x82f6_3b78),
});
