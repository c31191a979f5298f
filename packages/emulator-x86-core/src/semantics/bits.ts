import {
  add,
  and,
  apply,
  type Binary,
  bit,
  constant,
  convert,
  countLeadingZeros,
  type Expression,
  I32,
  I64,
  isZero,
  Kind,
  multiply,
  notEqual,
  or,
  queryFlags,
  rotateLeft,
  rotateRight,
  select,
  shiftLeft,
  shiftRight,
  shiftRightSigned,
  signBit,
  signExtend,
  subtract,
  truncate,
  typed,
  unusedValue,
  xor,
} from '@callframe/emulator-core/tree';
import { Condition, type Operand } from '@callframe/isa-x86';
import { Flag, FlagSource, packCarries } from '../processor/flags.ts';
import { type Builder, immediateValue, isMemory, type Semantics, type SemanticsTable } from './builder.ts';

const carryAndOverflow = (1 << Flag.Carry) | (1 << Flag.Overflow);

/** A shift count, cut to five or six bits. */
function shiftCount(build: Builder, operand: Operand): Expression {
  const mask = build.size === 8 ? 63 : 31;
  if (typeof operand === 'object') return constant(I32, immediateValue(operand) & mask);
  return build.keep(and(build.read(operand), mask));
}

function minus(whole: number, part: Expression): Expression {
  return part.kind === Kind.Constant ? constant(I32, whole - Number(part.value)) : subtract(typed(I32, whole), part);
}

/** A count of zero changes no flag. The overflow flag is defined only for a count of one. */
function finishShift(
  build: Builder,
  target: Operand,
  before: Expression,
  after: Expression,
  carry: Expression,
  count: Expression,
): void {
  const result = build.keep(truncate(after, build.size));
  build.write(target, result);
  const overflow = signBit(xor(before, result), build.size);
  build.setFlags(FlagSource.Result, build.size, result, packCarries(carry, overflow), count);
}

function shiftDown(signed: boolean): Semantics {
  return (build, target, operand) => {
    const value = build.modify(target);
    const count = shiftCount(build, operand);
    const by = (amount: Expression): Expression =>
      signed ? shiftRightSigned(signExtend(value, build.size), amount) : shiftRight(value, amount);
    finishShift(build, target, value, by(count), bit(by(add(count, -1)), 0), count);
  };
}

/** `shld` and `shrd`. Shifting the filler in two steps makes a count of zero bring in nothing. */
function shiftDouble(left: boolean): Semantics {
  const [forward, backward] = left ? [shiftLeft, shiftRight] : [shiftRight, shiftLeft];
  return (build, target, filler, operand) => {
    const width = build.size * 8;
    const value = build.modify(target);
    const count = shiftCount(build, operand);
    const result = or(forward(value, count), backward(backward(build.read(filler), 1), minus(width - 1, count)));
    finishShift(build, target, value, result, bit(value, left ? minus(width, count) : add(count, -1)), count);
  };
}

function finishRotation(build: Builder, result: Expression, carry: Expression, left: boolean, count: Expression): void {
  const top = signBit(result, build.size);
  const overflow = xor(top, left ? carry : bit(result, build.size * 8 - 2));
  build.updateFlags(carryAndOverflow, packCarries(carry, overflow), count);
}

function rotate(left: boolean): Semantics {
  return (build, target, operand) => {
    const { size } = build;
    const value = build.modify(target);
    const count = shiftCount(build, operand);
    // A narrow value, repeated to fill 32 bits, rotates as a whole.
    const filled = size < 4 ? multiply(value, size === 1 ? 0x01010101 : 0x00010001) : value;
    const result = build.keep(truncate((left ? rotateLeft : rotateRight)(filled, count), size));
    build.write(target, result);
    finishRotation(build, result, left ? bit(result, 0) : signBit(result, size), left, count);
  };
}

function rotateThroughCarry(left: boolean): Semantics {
  const [forward, backward] = left ? [shiftLeft, shiftRight] : [shiftRight, shiftLeft];
  return (build, target, operand) => {
    const { size } = build;
    const width = size * 8;
    const value = build.modify(target);
    const masked = shiftCount(build, operand);
    const count = build.keep(apply('i32.rem_u', masked, constant(I32, width + 1)));
    const carryIn = build.keep(queryFlags(Condition.Below));
    const [last, wrapped] = [add(count, -1), minus(width, count)];
    const brought = or(
      shiftLeft(convert(carryIn, value.type), left ? last : wrapped),
      backward(backward(value, 1), wrapped),
    );
    const result = build.keep(select(count, truncate(or(forward(value, count), brought), size), value));
    build.write(target, result);
    finishRotation(build, result, select(count, bit(value, left ? wrapped : last), carryIn), left, masked);
  };
}

function testBit(change?: Binary): Semantics {
  return (build, target, operand) => {
    const { size } = build;
    const index = build.read(operand, size);
    const position = build.keep(and(convert(index, I32), size * 8 - 1));
    let value: Expression;
    let write = (result: Expression): void => build.write(target, result);
    if (isMemory(target) && typeof operand === 'number') {
      // A register may name a bit far outside the operand.
      const offset = and(shiftRightSigned(signExtend(index, size, build.word), 3), -size);
      const address = build.keep(add(build.address(target), offset));
      value = build.keep(build.load(address, size));
      write = (result: Expression): void => build.store(address, size, result);
    } else {
      value = change ? build.modify(target) : build.read(target);
    }
    if (change) write(change(value, shiftLeft(constant(value.type, 1), position)));
    build.updateFlags(1 << Flag.Carry, bit(value, position));
  };
}

/** `bsf` and `bsr`, which leave their target alone if there is no bit to find. */
function scan(find: (value: Expression) => Expression): Semantics {
  return (build, target, operand) => {
    const value = build.keep(build.read(operand));
    setRegisterIf(build, notEqual(value, 0), target, find(value));
    build.setFlags(FlagSource.Logic, build.size, value, unusedValue);
  };
}

/** Writes a register only if the condition holds: otherwise even its upper half stays. */
export function setRegisterIf(build: Builder, condition: Expression, target: Operand, value: Expression): void {
  if (build.size === 4) {
    const whole = build.read(target, build.wordSize);
    build.assign(whole, select(condition, convert(value, build.word), whole));
  } else {
    build.write(target, select(condition, value, build.read(target)));
  }
}

const scanForward = scan((value) => apply(value.type === I64 ? 'i64.ctz' : 'i32.ctz', value));
const scanReverse = scan((value) => xor(countLeadingZeros(value), value.type === I64 ? 63 : 31));

function countZeros(count: (value: Expression, width: number) => Expression): Semantics {
  return (build, target, operand) => {
    const value = build.keep(build.read(operand));
    const result = build.keep(count(value, build.size * 8));
    build.write(target, result);
    build.setFlags(FlagSource.Result, build.size, result, isZero(value));
  };
}

function swapBytes(value: Expression, size: number): Expression {
  if (size === 2) return or(shiftLeft(value, 8), shiftRight(value, 8));
  if (size === 4) return or(rotateRight(and(value, 0x00ff00ff), 8), rotateLeft(and(value, 0xff00ff00), 8));
  const [low, high] = [value, shiftRight(value, 32)].map((part) => convert(swapBytes(convert(part, I32), 4), I64));
  return or(shiftLeft(low, 32), high);
}

export const bits: SemanticsTable = {
  Shl: (build, target, operand) => {
    const value = build.modify(target);
    const count = shiftCount(build, operand);
    finishShift(build, target, value, shiftLeft(value, count), bit(value, minus(build.size * 8, count)), count);
  },
  Shr: shiftDown(false),
  Sar: shiftDown(true),
  Shld: shiftDouble(true),
  Shrd: shiftDouble(false),
  Rol: rotate(true),
  Ror: rotate(false),
  Rcl: rotateThroughCarry(true),
  Rcr: rotateThroughCarry(false),
  Bt: testBit(),
  Bts: testBit(or),
  Btr: testBit((value, mask) => and(value, xor(typed(value.type, mask), -1))),
  Btc: testBit(xor),
  Bsf: scanForward,
  Bsr: scanReverse,
  Tzcnt: countZeros((value, width) =>
    apply(width === 64 ? 'i64.ctz' : 'i32.ctz', width === 16 ? or(value, 1 << 16) : value),
  ),
  Lzcnt: countZeros((value, width) => add(countLeadingZeros(value), width === 16 ? -16 : 0)),
  Popcnt: (build, target, operand) => {
    const value = build.keep(build.read(operand));
    build.write(target, apply(value.type === I64 ? 'i64.popcnt' : 'i32.popcnt', value));
    build.setExplicitFlags(shiftLeft(isZero(value), Flag.Zero));
  },
  Bswap: (build, target) => build.write(target, swapBytes(build.modify(target), Math.max(build.size, 4))),
  Movbe: (build, target, source) => build.write(target, swapBytes(build.keep(build.read(source)), build.size)),
};
