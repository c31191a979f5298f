import type { Mnemonic } from '@callframe/isa-jvm';
import {
  addLongs,
  checkDivisor,
  compareLongs,
  doubleToLong,
  long,
  longDivision,
  longToDouble,
  longToFloat,
  multiplyLongs,
  shiftLeft,
  shiftRight,
  shiftRightUnsigned,
  subtractLongs,
} from './longs.ts';
import { negateReal } from './reals.ts';

/** A function of numbers, with a long as two of them. It has no effect, but may throw. */
export type Computation = (...operands: number[]) => number;

const { fround } = Math;

export function doubleToInt(value: number): number {
  return Math.max(-0x80000000, Math.min(value, 0x7fffffff)) | 0;
}

const comparison =
  (unordered: number): Computation =>
  (a, b) => {
    if (a < b) return -1;
    // An `ExactNaN` is an object, and so `===` to itself.
    return a > b ? 1 : a >= b ? 0 : unordered;
  };

/** The instructions that only compute. */
export const COMPUTATIONS: Readonly<Partial<Record<Mnemonic, Computation>>> = {
  iadd: (a, b) => (a + b) | 0,
  isub: (a, b) => (a - b) | 0,
  imul: Math.imul,
  idiv(a, b) {
    checkDivisor(b);
    return (a / b) | 0;
  },
  irem(a, b) {
    checkDivisor(b);
    return (a % b) | 0;
  },
  ineg: (a) => -a | 0,
  ishl: (a, b) => a << b,
  ishr: (a, b) => a >> b,
  iushr: (a, b) => (a >>> b) | 0,
  iand: (a, b) => a & b,
  ior: (a, b) => a | b,
  ixor: (a, b) => a ^ b,

  ladd: addLongs,
  lsub: subtractLongs,
  lmul: multiplyLongs,
  ldiv: longDivision('quotient', true),
  lrem: longDivision('remainder', true),
  lneg: (low, high) => subtractLongs(0, 0, low, high),
  lshl: shiftLeft,
  lshr: shiftRight,
  lushr: shiftRightUnsigned,
  land: (a, b, c, d) => long(a & c, b & d),
  lor: (a, b, c, d) => long(a | c, b | d),
  lxor: (a, b, c, d) => long(a ^ c, b ^ d),

  fadd: (a, b) => fround(a + b),
  fsub: (a, b) => fround(a - b),
  fmul: (a, b) => fround(a * b),
  fdiv: (a, b) => fround(a / b),
  frem: (a, b) => a % b,
  fneg: (a) => negateReal('F', a),
  dadd: (a, b) => a + b,
  dsub: (a, b) => a - b,
  dmul: (a, b) => a * b,
  ddiv: (a, b) => a / b,
  drem: (a, b) => a % b,
  dneg: (a) => negateReal('D', a),

  i2l: (a) => long(a, a >> 31),
  i2f: fround,
  i2d: (a) => a,
  l2i: (low) => low,
  l2f: longToFloat,
  l2d: longToDouble,
  f2i: doubleToInt,
  f2l: doubleToLong,
  f2d: (a) => +a,
  d2i: doubleToInt,
  d2l: doubleToLong,
  d2f: fround,
  i2b: (a) => (a << 24) >> 24,
  i2c: (a) => a & 0xffff,
  i2s: (a) => (a << 16) >> 16,

  lcmp: compareLongs,
  fcmpl: comparison(-1),
  fcmpg: comparison(1),
  dcmpl: comparison(-1),
  dcmpg: comparison(1),
};

/** What becomes of an int that is returned as, or stored in a field of, a narrower type. */
export const NARROWINGS: Readonly<Partial<Record<string, Computation>>> = {
  Z: (a) => a & 1,
  B: COMPUTATIONS.i2b,
  C: COMPUTATIONS.i2c,
  S: COMPUTATIONS.i2s,
};

/** The slots that a computation on these types takes as operands: every one but the second slot of a double. */
export function operandSlots(types: Iterable<string>): number[] {
  const isOperand = [...types].flatMap((type) => (type === 'J' || type === 'D' ? [true, type === 'J'] : [true]));
  return [...isOperand.keys()].filter((slot) => isOperand[slot]);
}
