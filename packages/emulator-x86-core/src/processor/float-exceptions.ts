// What x87 and SSE share: the low six bits of the x87 status and control words, and of both halves of `mxcsr`.
import { GuestFault, Signal } from '@callframe/emulator-core';
import { Category, type Environment, Exception, type Real, type Rounding } from '@callframe/emulator-core/float';

/** x86's addition to IEEE 754's exceptions: an operand was subnormal. The others have the bits of `Exception`. */
export const denormalOperand = 2;
export const allExceptions = 0x3f;

/** The NaN that an invalid operation gives. */
export const indefinite: Real = { category: Category.NotANumber, negative: true, significand: 3n << 62n, exponent: 0 };

/** An environment for intermediate steps of a computation, in which no NaN arises and exceptions are ignored. */
export function silently(rounding: Rounding): Environment {
  return { rounding, defaultNaN: indefinite, isTinyBeforeRounding: false, raise: () => {}, chooseNaN: (left) => left };
}

/** In the order in which Linux picks one to report, each with its `si_code`. */
const reports: readonly (readonly [bits: number, code: number, text: string])[] = [
  [Exception.Invalid, 7, 'invalid operation'],
  [Exception.DivisionByZero, 3, 'division by zero'],
  [Exception.Overflow, 4, 'overflow'],
  [Exception.Underflow | denormalOperand, 5, 'underflow'],
  [Exception.Inexact, 6, 'inexact result'],
];

/** The fault for some exceptions that the program has unmasked. */
export function floatFault(unmasked: number): GuestFault {
  const [bits, code, text] = reports.find(([bits]) => bits & unmasked) ?? reports[0];
  const kind = bits === Exception.DivisionByZero ? 'division-by-zero' : 'arithmetic-overflow';
  return new GuestFault(kind, `floating-point exception: ${text}`, { signal: Signal.Arithmetic, code });
}

/** The bits of an integer conversion. One that was invalid gives the most negative integer. */
export function integerOrIndefinite(integer: bigint | undefined, width: number): bigint {
  return BigInt.asUintN(width, integer ?? 1n << BigInt(width - 1));
}
