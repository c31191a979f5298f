import {
  apply,
  type Binary,
  below,
  blend,
  constant,
  convert,
  type Expression,
  extractLane,
  I32,
  I64,
  integerShape,
  isZero,
  or,
  replaceLane,
  select,
  shiftLeft,
  shiftRight,
  shiftRightSigned,
  shuffle,
  vectorAnd,
  vectorAndNot,
  vectorConstant,
  vectorOr,
  vectorXor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { InstructionName } from '@callframe/isa-wasm';
import { Flag } from '../../processor/flags.ts';
import { isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import {
  combining,
  halvesOf,
  immediateOf,
  isVector,
  lanesOf,
  mapping,
  neighbours,
  readVector,
  vector,
  writeVector,
} from './operands.ts';

function lanewise(name: InstructionName): Semantics {
  return combining((left, right) => apply(name, left, right));
}

const andNot = combining((left, right) => apply('v128.andnot', right, left));
const exclusiveOr = combining((left, right) => (left === right ? zeroVector : apply('v128.xor', left, right)));

/** x86 shifts everything out when the count is too large, where WebAssembly wraps the count. */
function shift(shape: 'i16x8' | 'i32x4' | 'i64x2', kind: 'shl' | 'shr_u' | 'shr_s'): Semantics {
  const width = Number(shape.slice(1, 3));
  return (build, ...operands) => {
    const [source, amount] = operands.slice(-2);
    const isConstant = !isMemory(amount) && !isVector(amount);
    const count = isConstant
      ? constant(I64, immediateOf(build))
      : build.keep(extractLane(readVector(build, amount), 8, 0));
    const fits = isConstant ? constant(I32, Number(Number(count.value) < width)) : below(count, width);
    const halves = halvesOf(build).map((half) => {
      const shifted = apply(`${shape}.${kind}`, vector(source, half), select(fits, convert(count, I32), width - 1));
      return kind === 'shr_s' ? shifted : select(fits, shifted, zeroVector);
    });
    writeVector(build, operands[0], halves);
  };
}

/** Each lane has its own count. */
function shiftEach(size: number, operate: Binary): Semantics {
  const width = size * 8;
  return combining((left, right, build) => {
    const [values, counts] = [build.keep(left), build.keep(right)];
    return lanesOf(size, (lane) => lane).reduce((result, lane) => {
      const [value, count] = [extractLane(values, size, lane), extractLane(counts, size, lane)];
      const fits = below(count, width);
      const shifted =
        operate === shiftRightSigned
          ? operate(value, select(fits, count, width - 1))
          : select(fits, operate(value, count), 0);
      return replaceLane(result, size, lane, shifted);
    }, zeroVector);
  });
}

function horizontal(size: number, name: InstructionName): Semantics {
  return combining((left, right, build) => {
    const [even, odd] = neighbours(left, build.keep(right), size);
    return apply(name, even, odd);
  });
}

function withSignOf(size: number): Semantics {
  const shape = integerShape(size);
  return combining((left, right) => {
    const signed = blend(apply(`${shape}.lt_s`, right, zeroVector), apply(`${shape}.neg`, left), left);
    return vectorAndNot(signed, apply(`${shape}.eq`, right, zeroVector));
  });
}

function distances(left: Expression, right: Expression): Expression {
  return apply('i8x16.sub', apply('i8x16.max_u', left, right), apply('i8x16.min_u', left, right));
}

/** The distances of four bytes of the second source from eight places in the first. */
const slidingDistances = combining((left, right, build, half) => {
  const choice = immediateOf(build) >> (3 * half);
  const terms = [0, 1, 2, 3].map((index) => {
    const window = shuffle(
      left,
      left,
      1,
      lanesOf(1, (lane) => (choice & 4) + index + lane),
    );
    const byte = shuffle(
      right,
      right,
      1,
      lanesOf(1, () => (choice & 3) * 4 + index),
    );
    return apply('i16x8.extend_low_i8x16_u', distances(window, byte));
  });
  return terms.reduce((sum, term) => apply('i16x8.add', sum, term));
});

const leastWithPosition = mapping((value, build) => {
  let least = value;
  for (const distance of [4, 2, 1])
    least = build.keep(
      apply(
        'i16x8.min_u',
        least,
        shuffle(
          least,
          least,
          2,
          lanesOf(2, (lane) => lane ^ distance),
        ),
      ),
    );
  const position = apply('i32.ctz', apply('i16x8.bitmask', apply('i16x8.eq', value, least)));
  return replaceLane(zeroVector, 4, 0, or(extractLane(least, 2, 0), shiftLeft(position, 16)));
});

/** Sets the zero flag if the operands share no bit, and the carry flag if the second has none that the first lacks. */
function test(hasAny: InstructionName): Semantics {
  return (build, first, second) => {
    const halves = halvesOf(build).map((half) => [vector(first, half), readVector(build, second, half)]);
    const none = (parts: Expression[]): Expression => isZero(apply(hasAny, vectorOr(...parts)));
    const zero = none(halves.map(([left, right]) => vectorAnd(left, right)));
    const carry = none(halves.map(([left, right]) => vectorAndNot(right, left)));
    build.setExplicitFlags(or(carry, shiftLeft(zero, Flag.Zero)));
  };
}

function multiplyHigh(sign: 's' | 'u'): Semantics {
  return combining((left, right) => {
    const low = apply(`i32x4.extmul_low_i16x8_${sign}`, left, right);
    return shuffle(low, apply(`i32x4.extmul_high_i16x8_${sign}`, left, right), 2, [1, 3, 5, 7, 9, 11, 13, 15]);
  });
}

function evenLanes(value: Expression): Expression {
  return shuffle(value, value, 4, [0, 2, 0, 2]);
}

export const vectorIntegers: SemanticsTable = {
  Pand: lanewise('v128.and'),
  Andps: lanewise('v128.and'),
  Andpd: lanewise('v128.and'),
  Por: lanewise('v128.or'),
  Orps: lanewise('v128.or'),
  Orpd: lanewise('v128.or'),
  Pandn: andNot,
  Andnps: andNot,
  Andnpd: andNot,
  Pxor: exclusiveOr,
  Xorps: exclusiveOr,
  Xorpd: exclusiveOr,

  Paddb: lanewise('i8x16.add'),
  Paddw: lanewise('i16x8.add'),
  Paddd: lanewise('i32x4.add'),
  Paddq: lanewise('i64x2.add'),
  Paddsb: lanewise('i8x16.add_sat_s'),
  Paddsw: lanewise('i16x8.add_sat_s'),
  Paddusb: lanewise('i8x16.add_sat_u'),
  Paddusw: lanewise('i16x8.add_sat_u'),
  Psubb: lanewise('i8x16.sub'),
  Psubw: lanewise('i16x8.sub'),
  Psubd: lanewise('i32x4.sub'),
  Psubq: lanewise('i64x2.sub'),
  Psubsb: lanewise('i8x16.sub_sat_s'),
  Psubsw: lanewise('i16x8.sub_sat_s'),
  Psubusb: lanewise('i8x16.sub_sat_u'),
  Psubusw: lanewise('i16x8.sub_sat_u'),
  Pmullw: lanewise('i16x8.mul'),
  Pmulhw: multiplyHigh('s'),
  Pmulhuw: multiplyHigh('u'),
  Pmuludq: combining((left, right) => apply('i64x2.extmul_low_i32x4_u', evenLanes(left), evenLanes(right))),
  Pmuldq: combining((left, right) => apply('i64x2.extmul_low_i32x4_s', evenLanes(left), evenLanes(right))),
  Pmulld: lanewise('i32x4.mul'),
  // WebAssembly saturates the one product that overflows, and x86 wraps it.
  Pmulhrsw: combining((left, right) => {
    const [first, second] = [left, right].map((value) => apply('i16x8.eq', value, vectorConstant(2, 0x8000)));
    return vectorXor(apply('i16x8.q15mulr_sat_s', left, right), vectorAnd(first, second));
  }),
  Pmaddubsw: combining((left, right) => {
    const eight = constant(I32, 8);
    const product = (unsigned: Expression, signed: Expression): Expression =>
      apply('i16x8.mul', apply('i16x8.shr_u', unsigned, eight), apply('i16x8.shr_s', signed, eight));
    const even = product(apply('i16x8.shl', left, eight), apply('i16x8.shl', right, eight));
    return apply('i16x8.add_sat_s', even, product(left, right));
  }),
  Phaddw: horizontal(2, 'i16x8.add'),
  Phaddd: horizontal(4, 'i32x4.add'),
  Phaddsw: horizontal(2, 'i16x8.add_sat_s'),
  Phsubw: horizontal(2, 'i16x8.sub'),
  Phsubd: horizontal(4, 'i32x4.sub'),
  Phsubsw: horizontal(2, 'i16x8.sub_sat_s'),
  Psignb: withSignOf(1),
  Psignw: withSignOf(2),
  Psignd: withSignOf(4),
  Pabsb: mapping((value) => apply('i8x16.abs', value)),
  Pabsw: mapping((value) => apply('i16x8.abs', value)),
  Pabsd: mapping((value) => apply('i32x4.abs', value)),
  Mpsadbw: slidingDistances,
  Phminposuw: leastWithPosition,
  Pmaddwd: lanewise('i32x4.dot_i16x8_s'),
  Psadbw: combining((left, right, build) => {
    const sums = build.keep(
      apply('i32x4.extadd_pairwise_i16x8_u', apply('i16x8.extadd_pairwise_i8x16_u', distances(left, right))),
    );
    return apply('i32x4.add', shuffle(sums, zeroVector, 4, [0, 4, 2, 4]), shuffle(sums, zeroVector, 4, [1, 4, 3, 4]));
  }),
  Pavgb: lanewise('i8x16.avgr_u'),
  Pavgw: lanewise('i16x8.avgr_u'),
  Pminub: lanewise('i8x16.min_u'),
  Pmaxub: lanewise('i8x16.max_u'),
  Pminsw: lanewise('i16x8.min_s'),
  Pmaxsw: lanewise('i16x8.max_s'),
  Pminsb: lanewise('i8x16.min_s'),
  Pmaxsb: lanewise('i8x16.max_s'),
  Pminuw: lanewise('i16x8.min_u'),
  Pmaxuw: lanewise('i16x8.max_u'),
  Pminsd: lanewise('i32x4.min_s'),
  Pmaxsd: lanewise('i32x4.max_s'),
  Pminud: lanewise('i32x4.min_u'),
  Pmaxud: lanewise('i32x4.max_u'),
  Pcmpeqb: lanewise('i8x16.eq'),
  Pcmpeqw: lanewise('i16x8.eq'),
  Pcmpeqd: lanewise('i32x4.eq'),
  Pcmpeqq: lanewise('i64x2.eq'),
  Pcmpgtb: lanewise('i8x16.gt_s'),
  Pcmpgtw: lanewise('i16x8.gt_s'),
  Pcmpgtd: lanewise('i32x4.gt_s'),
  Pcmpgtq: lanewise('i64x2.gt_s'),
  Ptest: test('v128.any_true'),
  Vtestps: test('i32x4.bitmask'),
  Vtestpd: test('i64x2.bitmask'),
  Packusdw: lanewise('i16x8.narrow_i32x4_u'),
  Packsswb: lanewise('i8x16.narrow_i16x8_s'),
  Packuswb: lanewise('i8x16.narrow_i16x8_u'),
  Packssdw: lanewise('i16x8.narrow_i32x4_s'),

  Psllw: shift('i16x8', 'shl'),
  Pslld: shift('i32x4', 'shl'),
  Psllq: shift('i64x2', 'shl'),
  Psrlw: shift('i16x8', 'shr_u'),
  Psrld: shift('i32x4', 'shr_u'),
  Psrlq: shift('i64x2', 'shr_u'),
  Psraw: shift('i16x8', 'shr_s'),
  Psrad: shift('i32x4', 'shr_s'),
  Vpsllvd: shiftEach(4, shiftLeft),
  Vpsllvq: shiftEach(8, shiftLeft),
  Vpsrlvd: shiftEach(4, shiftRight),
  Vpsrlvq: shiftEach(8, shiftRight),
  Vpsravd: shiftEach(4, shiftRightSigned),
};
