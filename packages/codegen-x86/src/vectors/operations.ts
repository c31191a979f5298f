// The table from the operations that work lane by lane to their sequences.
import { Op } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import { multiply, multiplyHigh, popcount } from './arithmetic.ts';
import { floatToUnsigned, unsignedToFloat } from './conversions.ts';
import { absolute, extreme } from './masks.ts';
import { shiftEach } from './shifts.ts';
import { shuffleBytes } from './shuffles.ts';
import type { Vector, VectorWriter } from './writer.ts';

type Sequence = (v: VectorWriter, a: Vector, b: Vector, op: Op) => Vector;

interface Row {
  readonly sequence: Sequence;
  /** Whether it needs the integer instructions, which have 256 bits only with AVX2. */
  readonly isInteger: boolean;
  /** The sizes of the result's lanes for which it exists, if not all. */
  readonly lanes?: readonly number[];
}

const integer = (sequence: Sequence, lanes?: readonly number[]): Row => ({ sequence, isInteger: true, lanes });
const anyWidth = (sequence: Sequence, lanes?: readonly number[]): Row => ({ sequence, isInteger: false, lanes });
const small = (bytes: Mnemonic, words: Mnemonic): Row =>
  integer((v, a, b) => v.binary(v.choose([bytes, words]), a, b), [1, 2]);
const float = (single: Mnemonic, double: Mnemonic): Row =>
  anyWidth((v, a, b) => v.binary(v.lane === 4 ? single : double, a, b));

const ROWS: Readonly<Partial<Record<Op, Row>>> = {
  [Op.And]: anyWidth((v, a, b) => v.and(a, b)),
  [Op.Or]: anyWidth((v, a, b) => v.or(a, b)),
  [Op.Xor]: anyWidth((v, a, b) => v.xor(a, b)),
  [Op.Not]: anyWidth((v, a) => v.not(a)),
  [Op.Add]: integer((v, a, b) => v.add(a, b)),
  [Op.Sub]: integer((v, a, b) => v.subtract(a, b)),
  [Op.Neg]: integer((v, a) => v.subtract(0n, a)),
  [Op.Mul]: integer(multiply),
  [Op.SMulHigh]: integer((v, a, b) => multiplyHigh(v, a, b, true), [2, 4]),
  [Op.UMulHigh]: integer((v, a, b) => multiplyHigh(v, a, b, false), [2, 4]),
  [Op.Shl]: integer(shiftEach),
  [Op.LShr]: integer(shiftEach),
  [Op.AShr]: integer(shiftEach),
  [Op.Rotl]: integer(shiftEach),
  [Op.Rotr]: integer(shiftEach),
  [Op.Popcount]: integer(popcount),
  [Op.ByteSwap]: integer((v, a) => shuffleBytes(v, a, (byte) => v.lane - 1 - byte)),
  [Op.SMin]: integer(extreme),
  [Op.SMax]: integer(extreme),
  [Op.UMin]: integer(extreme),
  [Op.UMax]: integer(extreme),
  [Op.Abs]: integer(absolute),
  [Op.SAddSat]: small(Mnemonic.Paddsb, Mnemonic.Paddsw),
  [Op.UAddSat]: small(Mnemonic.Paddusb, Mnemonic.Paddusw),
  [Op.SSubSat]: small(Mnemonic.Psubsb, Mnemonic.Psubsw),
  [Op.USubSat]: small(Mnemonic.Psubusb, Mnemonic.Psubusw),
  [Op.UAverage]: small(Mnemonic.Pavgb, Mnemonic.Pavgw),
  [Op.DotPairs]: integer((v, a, b) => v.binary(Mnemonic.Pmaddwd, a, b)),
  [Op.SumDiffs]: integer((v, a, b) => v.binary(Mnemonic.Psadbw, a, b)),
  [Op.FAdd]: float(Mnemonic.Addps, Mnemonic.Addpd),
  [Op.FSub]: float(Mnemonic.Subps, Mnemonic.Subpd),
  [Op.FMul]: float(Mnemonic.Mulps, Mnemonic.Mulpd),
  [Op.FDiv]: float(Mnemonic.Divps, Mnemonic.Divpd),
  [Op.FSqrt]: anyWidth((v, a) => v.unary(v.lane === 4 ? Mnemonic.Sqrtps : Mnemonic.Sqrtpd, a)),
  [Op.FNeg]: anyWidth((v, a) => v.xor(a, v.signBits)),
  [Op.FAbs]: anyWidth((v, a) => v.andNot(v.signBits, a)),
  [Op.SToF]: anyWidth((v, a) => v.unary(Mnemonic.Cvtdq2ps, a), [4]),
  [Op.FToS]: anyWidth((v, a) => v.unary(Mnemonic.Cvttps2dq, a), [4]),
  [Op.UToF]: integer(unsignedToFloat, [4]),
  [Op.FToU]: anyWidth(floatToUnsigned, [4]),
};

/** Writes an operation whose result `v` describes, or gives undefined if x86 has no good way to do it. */
export function operate(v: VectorWriter, op: Op, operands: readonly Vector[]): Vector | undefined {
  const row = ROWS[op];
  if (!row || row.lanes?.includes(v.lane) === false) return undefined;
  const sequence = (writer: VectorWriter, a: Vector, b: Vector): Vector => row.sequence(writer, a, b, op);
  return row.isInteger ? v.onIntegers(operands, sequence) : sequence(v, operands[0], operands[1]);
}
