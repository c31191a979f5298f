import type { Mnemonic } from '@callframe/isa-jvm';

/** Takes JavaScript text for each operand of a `Computation`, and gives the text for each slot of the result. */
type Expression = (...operands: string[]) => string | [low: string, high: string];

const infix =
  (operator: string): Expression =>
  (a, b) =>
    `${a} ${operator} ${b}`;
const wrapping =
  (operator: string): Expression =>
  (a, b) =>
    `${a} ${operator} ${b} | 0`;
const rounding =
  (operator: string): Expression =>
  (a, b) =>
    `Math.fround(${a} ${operator} ${b})`;
const inHalves =
  (operator: string): Expression =>
  (a, b, c, d) => [`${a} ${operator} ${c}`, `${b} ${operator} ${d}`];

/** The commonest computations, which a large function would otherwise have to call. */
export const EXPRESSIONS: Readonly<Partial<Record<Mnemonic, Expression>>> = {
  iadd: wrapping('+'),
  isub: wrapping('-'),
  imul: (a, b) => `Math.imul(${a}, ${b})`,
  ishl: infix('<<'),
  ishr: infix('>>'),
  iushr: wrapping('>>>'),
  iand: infix('&'),
  ior: infix('|'),
  ixor: infix('^'),
  ladd: (a, b, c, d) => [`${a} + ${c} | 0`, `${b} + ${d} + (${a} + ${c} >>> 0 < ${a} >>> 0 | 0) | 0`],
  lsub: (a, b, c, d) => [`${a} - ${c} | 0`, `${b} - ${d} - (${a} >>> 0 < ${c} >>> 0 | 0) | 0`],
  land: inHalves('&'),
  lor: inHalves('|'),
  lxor: inHalves('^'),
  fadd: rounding('+'),
  fsub: rounding('-'),
  fmul: rounding('*'),
  dadd: infix('+'),
  dsub: infix('-'),
  dmul: infix('*'),
  ddiv: infix('/'),
  i2l: (a) => [a, `${a} >> 31`],
  l2i: (low) => low,
  i2d: (a) => a,
  f2d: (a) => `+${a}`,
  i2b: (a) => `${a} << 24 >> 24`,
  i2c: (a) => `${a} & 0xffff`,
  i2s: (a) => `${a} << 16 >> 16`,
};
