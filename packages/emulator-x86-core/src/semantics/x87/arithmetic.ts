import * as real from '@callframe/emulator-core/float';
import {
  Category,
  type Environment,
  Exception,
  finite,
  fromInteger,
  infinity,
  magnitude,
  type Real,
  zero,
} from '@callframe/emulator-core/float';
import {
  and,
  bit,
  constant,
  type Expression,
  I32,
  isZero,
  multiply,
  notEqual,
  or,
  select,
  shiftLeft,
} from '@callframe/emulator-core/tree';
import type { Operand } from '@callframe/isa-x86';
import { Flag } from '../../processor/flags.ts';
import { X86State } from '../../processor/registers.ts';
import { Code, Tag, type X87Unit } from '../../processor/x87-unit.ts';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import {
  addOrdinary,
  compareOrdinary,
  divideOrdinary,
  integralOrdinary,
  loadOrdinary,
  multiplyOrdinary,
  type OrdinaryOperation,
  remainderOrdinary,
  rootOrdinary,
  subtractOrdinary,
} from './ordinary.ts';
import { controlWord, type Extended, realReader, roundingMode, Stack, stackIndex, statusBits } from './stack.ts';
import { angleOf, powerOfTwoLessOne, scaledLog, scaledLogOfOneMore, sineAndCosine } from './transcendental.ts';

/** Anything but 64 bits, to nearest. */
const hasUnusualRounding = notEqual(and(controlWord, 0xf00), 0x300);

function readOrdinary(build: Builder, stack: Stack, operand: Operand | undefined, integer: boolean): Extended {
  if (operand !== undefined && isMemory(operand)) return loadOrdinary(build, operand, integer);
  return stack.read(stackIndex(operand), Tag.Ordinary);
}

/** One of the four operations in its plain, popping and integer forms, as in `fadd`, `faddp` and `fiadd`. */
function basic(
  stem: string,
  ordinary: OrdinaryOperation,
  general: real.RealOperation,
  reversed: boolean = false,
): SemanticsTable {
  const form =
    (pops: number, integer: boolean): Semantics =>
    (build, ...operands) => {
      const source = operands[operands.length - 1];
      const target = operands.length === 2 ? stackIndex(operands[0]) : 0;
      const stack = new Stack(build);
      const right = readOrdinary(build, stack, source, integer);
      const left = stack.read(target, Tag.Ordinary);
      build.slowPathIf(hasUnusualRounding);
      const result = reversed ? ordinary(build, right, left) : ordinary(build, left, right);
      stack.write(target, result.value);
      stack.raise(result);
      stack.pop(pops);
      const read = realReader(build, source, integer);
      build.helper((cpu) => {
        const { x87 } = cpu;
        const [second, first] = [read(cpu), x87.get(target)];
        x87.set(target, reversed ? general(second, first, x87) : general(first, second, x87), x87.precision);
        x87.pop(pops);
      });
    };
  return { [`F${stem}`]: form(0, false), [`F${stem}p`]: form(1, false), [`Fi${stem}`]: form(0, true) };
}

const squareRoot: Semantics = (build) => {
  const stack = new Stack(build);
  build.slowPathIf(hasUnusualRounding);
  const result = rootOrdinary(build, stack.read(0, Tag.Ordinary));
  stack.write(0, result.value);
  stack.raise(result);
  build.helper(({ x87 }) => x87.set(0, real.squareRoot(x87.get(0), x87), x87.precision));
};

/** Sets C0, C2 and C3. C1 is set through `build.roundedUp`. */
function setCodes(build: Builder, codes: Expression): void {
  build.storeRaw('i32.store', X86State.X87Status, or(and(statusBits, ~Code.All), codes));
}

/** The outcome as the carry, parity and zero flags. Eight bits higher, those are C0, C2 and C3. */
function compareTop(x87: X87Unit, right: Real, quiet: boolean): number {
  const left = x87.get(0);
  const order = real.compare(left, right);
  if (!Number.isNaN(order)) return order < 0 ? 1 << Flag.Carry : order === 0 ? 1 << Flag.Zero : 0;
  if (!quiet || real.isSignalling(left) || real.isSignalling(right)) x87.raise(Exception.Invalid);
  return (1 << Flag.Carry) | (1 << Flag.Parity) | (1 << Flag.Zero);
}

function compare(
  pops: number,
  { quiet = false, integer = false, toFlags = false }: Record<string, boolean> = {},
): Semantics {
  return (build, ...operands) => {
    const stack = new Stack(build);
    const right = readOrdinary(build, stack, operands.at(-1), integer);
    const { isLess, isEqual } = compareOrdinary(build, stack.read(0, Tag.Ordinary), right);
    const flags = or(isLess, shiftLeft(isEqual, Flag.Zero));
    if (toFlags) build.setExplicitFlags(flags);
    else setCodes(build, shiftLeft(flags, 8));
    stack.pop(pops);
    const read = realReader(build, operands.at(-1), integer);
    build.helper(
      (cpu) => {
        const outcome = compareTop(cpu.x87, read(cpu), quiet);
        if (toFlags) cpu.setFlags(outcome);
        else cpu.x87.setCodes(outcome << 8);
        cpu.x87.pop(pops);
      },
      { changesFlags: toFlags },
    );
  };
}

function onStack(run: (x87: X87Unit) => void): Semantics {
  return (build) => build.helper(({ x87 }) => run(x87));
}

function unary(operate: (value: Real, environment: Environment) => Real): Semantics {
  return onStack((x87) => x87.set(0, operate(x87.get(0), x87)));
}

function binaryAndPop(operate: real.RealOperation): Semantics {
  return onStack((x87) => {
    x87.set(1, operate(x87.get(0), x87.get(1), x87));
    x87.pop();
  });
}

/** The processor may stop early and set C2, to be run again. This always finishes at once. */
function partialRemainder(nearest: boolean): Semantics {
  return onStack((x87) => {
    let bits = 0;
    const operate = real.passingNaNs((left, right) => {
      if (left.category === Category.Infinite || right.category === Category.Zero) return real.invalid(x87);
      if (left.category === Category.Zero || right.category === Category.Infinite) return left;
      const { rest, quotient } = real.remainder(left, right, nearest);
      bits = Number(quotient & 7n);
      return rest;
    });
    const rest = operate(x87.get(0), x87.get(1), x87);
    x87.set(0, rest);
    if (real.isNotANumber(rest)) x87.status &= ~(Code.C1 | Code.C2);
    else x87.setCodes((bits & 4 ? Code.C0 : 0) | (bits & 2 ? Code.C3 : 0) | (bits & 1 ? Code.C1 : 0));
  });
}

/** The quotient's three lowest bits go to C1, C3 and C0. */
const truncatingRemainder: Semantics = (build) => {
  const stack = new Stack(build);
  const { rest, quotient } = remainderOrdinary(build, stack.read(0, Tag.Ordinary), stack.read(1, Tag.Ordinary));
  stack.write(0, rest);
  const codes = or(multiply(bit(quotient, 2), Code.C0), multiply(bit(quotient, 1), Code.C3));
  setCodes(build, codes);
  build.roundedUp = bit(quotient, 0);
  partialRemainder(false)(build);
};

const roundToIntegral: Semantics = (build) => {
  const stack = new Stack(build);
  const result = integralOrdinary(build, stack.read(0, Tag.Ordinary), build.keep(roundingMode));
  stack.write(0, result.value);
  stack.raise(result);
  unary(real.roundToIntegral)(build);
};

/** Replaces the angle with the first result, and pushes any second. An angle of 2⁶³ or more stays, and sets C2. */
function trigonometric(results: (sine: Real, cosine: Real, x87: X87Unit) => Real[], pushes = false): Semantics {
  return onStack((x87) => {
    x87.status &= ~Code.C2;
    if (pushes && overflows(x87)) return;
    const angle = x87.get(0);
    if (angle.category === Category.Finite && magnitude(angle) >= 63) {
      x87.status |= Code.C2;
      return;
    }
    const failed = angle.category === Category.Infinite ? real.invalid(x87) : real.quieten(angle, x87);
    const { sine, cosine } = real.isNotANumber(failed) ? { sine: failed, cosine: failed } : sineAndCosine(angle);
    const [first, second] = results(sine, cosine, x87);
    x87.set(0, first);
    if (second) x87.push(real.isNotANumber(first) ? first : second);
  });
}

function examine(x87: X87Unit): number {
  if (x87.isEmpty(0)) return Code.C3 | Code.C0;
  const bits = x87.peek(0);
  const { category } = x87.get(0);
  if (BigInt.asUintN(15, bits >> 64n) === 0n) return category === Category.Zero ? Code.C3 : Code.C3 | Code.C2;
  if (!(bits & (1n << 63n))) return 0;
  return category === Category.Finite ? Code.C2 : category === Category.Infinite ? Code.C2 | Code.C0 : Code.C0;
}

/** C1 gets the sign. */
const classify: Semantics = (build) => {
  const { head, significand } = new Stack(build).read(0, Tag.Ordinary);
  setCodes(build, select(isZero(significand), constant(I32, Code.C3), constant(I32, Code.C2)));
  build.roundedUp = bit(head, 15);
  build.helper(({ x87 }) => x87.setCodes(examine(x87) | (x87.peek(0) >> 79n ? Code.C1 : 0)));
};

/** An instruction that replaces the top and pushes a second result spoils both if there is no room. */
function overflows(x87: X87Unit): boolean {
  if (x87.isEmpty(7)) return false;
  x87.pushBits(0n);
  x87.setBits(1, x87.peek(0));
  return true;
}

function extract(x87: X87Unit): void {
  if (overflows(x87)) return;
  const value = real.quieten(x87.get(0), x87);
  if (value.category === Category.Finite) {
    x87.set(0, fromInteger(BigInt(magnitude(value))));
    x87.push(finite(value.negative, value.significand, value.exponent - magnitude(value)));
    return;
  }
  if (value.category === Category.Zero) x87.raise(Exception.DivisionByZero);
  x87.set(0, real.isNotANumber(value) ? value : infinity(value.category === Category.Zero));
  x87.push(value);
}

export const x87Arithmetic: SemanticsTable = {
  ...basic('add', addOrdinary, real.add),
  ...basic('mul', multiplyOrdinary, real.multiply),
  ...basic('sub', subtractOrdinary, real.subtract),
  ...basic('subr', subtractOrdinary, real.subtract, true),
  ...basic('div', divideOrdinary, real.divide),
  ...basic('divr', divideOrdinary, real.divide, true),
  Fcom: compare(0),
  Fcomp: compare(1),
  Fcompp: compare(2),
  Fucom: compare(0, { quiet: true }),
  Fucomp: compare(1, { quiet: true }),
  Fucompp: compare(2, { quiet: true }),
  Ficom: compare(0, { integer: true }),
  Ficomp: compare(1, { integer: true }),
  Fcomi: compare(0, { toFlags: true }),
  Fcomip: compare(1, { toFlags: true }),
  Fucomi: compare(0, { toFlags: true, quiet: true }),
  Fucomip: compare(1, { toFlags: true, quiet: true }),
  Ftst: onStack((x87) => x87.setCodes(compareTop(x87, zero(false), false) << 8)),
  Fxam: classify,
  Fsqrt: squareRoot,
  Frndint: roundToIntegral,
  Fscale: onStack((x87) => x87.set(0, real.scale(x87.get(0), x87.get(1), x87))),
  Fxtract: onStack(extract),
  Fprem: truncatingRemainder,
  Fprem1: partialRemainder(true),
  F2xm1: unary(powerOfTwoLessOne),
  Fyl2x: binaryAndPop(scaledLog),
  Fyl2xp1: binaryAndPop(scaledLogOfOneMore),
  Fpatan: binaryAndPop(angleOf),
  Fsin: trigonometric((sine) => [sine]),
  Fcos: trigonometric((_, cosine) => [cosine]),
  Fsincos: trigonometric((sine, cosine) => [sine, cosine], true),
  Fptan: trigonometric((sine, cosine, x87) => [real.divide(sine, cosine, x87), fromInteger(1n)], true),
};
