import { GuestFault } from '@callframe/emulator-core';
import {
  aboveOrEqual,
  add,
  and,
  type Binary,
  choose,
  constant,
  convert,
  divideDouble,
  divideSigned,
  divideUnsigned,
  type Expression,
  equal,
  I64,
  isZero,
  Kind,
  multiply,
  multiplyHigh,
  notEqual,
  or,
  queryFlags,
  shiftLeft,
  shiftRight,
  shiftRightSigned,
  signExtend,
  subtract,
  truncate,
  typeOfSize,
  unusedValue,
  xor,
} from '@callframe/emulator-core/tree';
import { Condition, type Operand } from '@callframe/isa-x86';
import { additionCarries, FlagSource, packCarries } from '../processor/flags.ts';
import type { X86Processor } from '../processor/processor.ts';
import { General } from '../processor/registers.ts';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from './builder.ts';

function addOrSubtract(source: FlagSource, combine: Binary): Semantics {
  return (build, target, operand) => {
    const left = build.modify(target);
    const right = build.keep(build.read(operand));
    build.write(target, combine(left, right));
    build.setFlags(source, build.size, left, right);
  };
}

function logic(combine: Binary): Semantics {
  return (build, target, operand) => {
    const zeroed = combine === xor && target === operand;
    const result = zeroed ? constant(typeOfSize(build.size), 0) : combine(build.modify(target), build.read(operand));
    const kept = build.keep(result);
    build.write(target, kept);
    build.setFlags(FlagSource.Logic, build.size, kept, unusedValue);
  };
}

/** `adc` and `sbb`; and, with no second operand, `inc` and `dec`, which leave the carry flag alone. */
function withCarry(combine: Binary): Semantics {
  return (build, target, operand?: Operand) => {
    const { size } = build;
    const left = build.modify(target);
    const right = operand === undefined ? constant(left.type, 1) : build.keep(build.read(operand));
    const carryIn = queryFlags(Condition.Below);
    const plain = combine(left, right);
    const result = build.keep(
      truncate(operand === undefined ? plain : combine(plain, convert(carryIn, left.type)), size),
    );
    const { carry, overflow, adjust } =
      combine === add ? additionCarries(left, right, result, size) : additionCarries(result, right, left, size);
    build.write(target, result);
    build.setFlags(
      FlagSource.Result,
      size,
      result,
      packCarries(operand === undefined ? carryIn : carry, overflow, adjust),
    );
  };
}

interface Product {
  readonly low: Expression;
  readonly high: Expression;
}

export function product(build: Builder, left: Expression, right: Expression, signed: boolean): Product {
  const { size } = build;
  if (size < 8) {
    const widen = (value: Expression): Expression => (signed ? signExtend(value, size, I64) : convert(value, I64));
    const high = truncate(shiftRight(multiply(widen(left), widen(right)), size * 8), size);
    return { low: build.keep(truncate(multiply(left, right), size)), high: build.keep(high) };
  }
  let high = multiplyHigh(left, right, (part) => build.keep(part));
  if (signed) {
    high = subtract(subtract(high, and(shiftRightSigned(left, 63), right)), and(shiftRightSigned(right, 63), left));
  }
  return { low: build.keep(multiply(left, right)), high: build.keep(high) };
}

function setProductFlags(build: Builder, { low, high }: Product, signed: boolean): void {
  const { size } = build;
  const lost = notEqual(high, signed ? truncate(shiftRightSigned(signExtend(low, size), size * 8 - 1), size) : 0);
  build.setFlags(FlagSource.Result, size, low, multiply(lost, 0x801));
}

/** Puts a double-width value in `ax`, or in the data register and the accumulator. */
function setPair(build: Builder, high: Expression, low: Expression): void {
  build.set(General.Ax, build.size, low);
  if (build.size === 1) build.set(General.Ax, 1, high, 8);
  else build.set(General.Dx, build.size, high);
}

function multiplyAccumulator(build: Builder, operand: Operand, signed: boolean): void {
  const result = product(build, build.keep(build.get(General.Ax, build.size)), build.keep(build.read(operand)), signed);
  setPair(build, result.high, result.low);
  setProductFlags(build, result, signed);
}

const divisionByZero = (): GuestFault => new GuestFault('division-by-zero', 'integer division by zero');
const quotientOverflow = (): GuestFault => new GuestFault('arithmetic-overflow', 'a quotient is too large');

function divide(signed: boolean): Semantics {
  return (build, operand) => {
    const { size } = build;
    const read = build.read(operand);
    const divisor = build.keep(signed ? signExtend(read, size, I64) : convert(read, I64));
    build.guard(isZero(divisor), divisionByZero);
    let dividend = convert(build.get(General.Ax, size === 1 ? 2 : size), I64);
    if (size === 8) {
      const high = build.general(General.Dx);
      const wide = signed
        ? or(notEqual(high, shiftRightSigned(dividend, 63)), equal(divisor, -1))
        : aboveOrEqual(high, divisor);
      build.slowPathIf(wide);
      const changes = [build.general(General.Ax), high];
      const address = isMemory(operand) ? build.address(operand) : undefined;
      const fetch = (cpu: X86Processor): bigint =>
        address ? cpu.load(cpu.addressIn(address), 8) : (cpu.evaluate(read) as bigint);
      build.helper((cpu) => divideWide(cpu, fetch(cpu), signed), { changes });
    } else {
      if (size > 1) dividend = or(dividend, shiftLeft(convert(build.get(General.Dx, size), I64), size * 8));
      if (signed) dividend = shiftRightSigned(shiftLeft(dividend, 64 - size * 16), 64 - size * 16);
    }
    dividend = build.keep(dividend);
    if (signed && size === 4) build.guard(equal(dividend, -(2n ** 63n)), quotientOverflow);
    const plain = (signed ? divideSigned : divideUnsigned)(dividend, divisor);
    const upper = build.general(General.Dx);
    const quotient = build.keep(
      size === 8 && !signed ? choose(notEqual(upper, 0), divideDouble(upper, dividend, divisor), plain) : plain,
    );
    if (size < 8) {
      const cut = truncate(quotient, size);
      build.guard(notEqual(quotient, signed ? signExtend(cut, size, I64) : convert(cut, I64)), quotientOverflow);
    }
    setPair(build, subtract(dividend, multiply(quotient, divisor)), quotient);
  };
}

function divideWide(cpu: X86Processor, bits: bigint, signed: boolean): void {
  const interpret = signed ? BigInt.asIntN : BigInt.asUintN;
  const dividend = interpret(128, (cpu.register(General.Dx) << 64n) | cpu.register(General.Ax));
  const divisor = interpret(64, bits);
  const quotient = dividend / divisor;
  if (interpret(64, quotient) !== quotient) throw quotientOverflow();
  cpu.setRegister(General.Ax, quotient);
  cpu.setRegister(General.Dx, dividend % divisor);
}

function extendAccumulator(size: number): Semantics {
  return (build) =>
    build.set(General.Ax, size * 2, signExtend(build.get(General.Ax, size), size, typeOfSize(size * 2)));
}

function extendIntoData(size: number): Semantics {
  return (build) =>
    build.set(General.Dx, size, shiftRightSigned(signExtend(build.get(General.Ax, size), size), size * 8 - 1));
}

export const arithmetic: SemanticsTable = {
  Add: addOrSubtract(FlagSource.Addition, add),
  Sub: addOrSubtract(FlagSource.Subtraction, (left, right) =>
    typeof right === 'object' && right.kind === Kind.Constant
      ? add(left, -(right.value as bigint))
      : subtract(left, right),
  ),
  Adc: withCarry(add),
  Sbb: withCarry(subtract),
  Inc: withCarry(add),
  Dec: withCarry(subtract),
  And: logic(and),
  Or: logic(or),
  Xor: logic(xor),
  Cmp: (build, left, right) => build.setFlags(FlagSource.Subtraction, build.size, build.read(left), build.read(right)),
  Test: (build, left, right) => {
    const result = left === right ? build.read(left) : and(build.read(left), build.read(right));
    build.setFlags(FlagSource.Logic, build.size, result, unusedValue);
  },
  Not: (build, target) => build.write(target, xor(build.modify(target), -1)),
  Neg: (build, target) => {
    const value = build.modify(target);
    const zero = constant(value.type, 0);
    build.write(target, subtract(zero, value));
    build.setFlags(FlagSource.Subtraction, build.size, zero, value);
  },
  Mul: (build, operand) => multiplyAccumulator(build, operand, false),
  Imul: (build, ...operands) => {
    if (operands.length === 1) {
      multiplyAccumulator(build, operands[0], true);
      return;
    }
    const [left, right] = operands.slice(-2).map((operand) => build.keep(build.read(operand)));
    const result = product(build, left, right, true);
    build.write(operands[0], result.low);
    setProductFlags(build, result, true);
  },
  Div: divide(false),
  Idiv: divide(true),
  Cbw: extendAccumulator(1),
  Cwde: extendAccumulator(2),
  Cdqe: extendAccumulator(4),
  Cwd: extendIntoData(2),
  Cdq: extendIntoData(4),
  Cqo: extendIntoData(8),
};
