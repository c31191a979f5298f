import {
  apply,
  below,
  constant,
  convert,
  type Expression,
  extractLane,
  I32,
  I64,
  select,
  shuffle,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { InstructionName } from '@callframe/isa-wasm';
import { isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { combining, halvesOf, immediateOf, isVector, readVector, vector, writeVector } from './operands.ts';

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
  Pmaddwd: lanewise('i32x4.dot_i16x8_s'),
  Psadbw: combining((left, right, build) => {
    const distances = apply('i8x16.sub', apply('i8x16.max_u', left, right), apply('i8x16.min_u', left, right));
    const sums = build.keep(apply('i32x4.extadd_pairwise_i16x8_u', apply('i16x8.extadd_pairwise_i8x16_u', distances)));
    return apply('i32x4.add', shuffle(sums, zeroVector, 4, [0, 4, 2, 4]), shuffle(sums, zeroVector, 4, [1, 4, 3, 4]));
  }),
  Pavgb: lanewise('i8x16.avgr_u'),
  Pavgw: lanewise('i16x8.avgr_u'),
  Pminub: lanewise('i8x16.min_u'),
  Pmaxub: lanewise('i8x16.max_u'),
  Pminsw: lanewise('i16x8.min_s'),
  Pmaxsw: lanewise('i16x8.max_s'),
  Pcmpeqb: lanewise('i8x16.eq'),
  Pcmpeqw: lanewise('i16x8.eq'),
  Pcmpeqd: lanewise('i32x4.eq'),
  Pcmpgtb: lanewise('i8x16.gt_s'),
  Pcmpgtw: lanewise('i16x8.gt_s'),
  Pcmpgtd: lanewise('i32x4.gt_s'),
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
};
