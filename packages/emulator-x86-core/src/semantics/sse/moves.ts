import { apply, convert, loadRaw } from '@callframe/emulator-core/tree';
import type { InstructionName } from '@callframe/isa-wasm';
import type { Operand } from '@callframe/isa-x86';
import { General } from '../../processor/registers.ts';
import { type Builder, immediateValue, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { combining, isVector, mergeLow, readVector, shuffle, storeVector, vector, zeroVector } from './vectors.ts';

function move(aligned: boolean): Semantics {
  return (build, target, source) => {
    if (isMemory(target)) storeVector(build, target, vector(source), aligned);
    else build.assign(vector(target), readVector(build, source, aligned));
  };
}

const moveAligned = move(true);
const moveUnaligned = move(false);

function moveScalar(size: number): Semantics {
  return (build, target, source) => {
    if (isMemory(target) || isMemory(source)) moveAligned(build, target, source);
    else build.assign(vector(target), mergeLow(vector(target), vector(source), size));
  };
}

function moveInteger(size: number): Semantics {
  const shape = size === 8 ? 'i64x2' : 'i32x4';
  return (build, target, source) => {
    if (isMemory(target) || isMemory(source)) moveAligned(build, target, source);
    else if (!isVector(target)) build.write(target, apply(`${shape}.extract_lane`, vector(source)));
    else if (isVector(source)) build.assign(vector(target), mergeLow(zeroVector, vector(source), size));
    else build.assign(vector(target), apply(`${shape}.replace_lane`, zeroVector, build.read(source)));
  };
}

function moveHalf(half: number): Semantics {
  return (build, target, source) => {
    if (isMemory(target)) build.write(target, apply('i64x2.extract_lane', vector(source), undefined, half));
    else build.assign(vector(target), apply('i64x2.replace_lane', vector(target), build.read(source), half));
  };
}

function signMask(name: InstructionName): Semantics {
  return (build, target, source) => build.write(target, apply(name, vector(source)), 4);
}

function interleave(size: number, high: boolean): Semantics {
  const count = 16 / size;
  const lane = (_: unknown, index: number): number => (index >> 1) + (index & 1) * count + (high ? count / 2 : 0);
  return combining((left, right) => shuffle(left, right, size, Array.from({ length: count }, lane)));
}

/** The four two-bit fields of an immediate. */
function selectors(operand: Operand): number[] {
  return [0, 2, 4, 6].map((shift) => (immediateValue(operand) >> shift) & 3);
}

function permute(size: number, arrange: (chosen: number[]) => number[]): Semantics {
  return (build, target, source, order) => {
    const value = build.keep(readVector(build, source));
    build.assign(vector(target), shuffle(value, value, size, arrange(selectors(order))));
  };
}

function shiftBytes(direction: number): Semantics {
  return (build, target, count) => {
    const from = Array.from({ length: 16 }, (_, index) => index + direction * (immediateValue(count) & 0xff));
    const lanes = from.map((index) => (index >= 0 && index < 16 ? index : 16));
    build.assign(vector(target), shuffle(vector(target), zeroVector, 1, lanes));
  };
}

function storeMasked(build: Builder, source: Operand, mask: Operand): void {
  const { addressSize, segment } = build.instruction;
  const address = build.inSegment(segment, convert(build.get(General.Di, addressSize), build.word));
  const place = build.access(address, 16, true);
  const chosen = build.keep(apply('i8x16.gt_s', zeroVector, vector(mask)));
  const kept = apply('v128.andnot', loadRaw('v128.load', 0, place), chosen);
  build.storeRaw('v128.store', 0, apply('v128.or', kept, apply('v128.and', vector(source), chosen)), place);
}

export const vectorMoves: SemanticsTable = {
  Movaps: moveAligned,
  Movapd: moveAligned,
  Movdqa: moveAligned,
  Movntps: moveAligned,
  Movntpd: moveAligned,
  Movntdq: moveAligned,
  Movups: moveUnaligned,
  Movupd: moveUnaligned,
  Movdqu: moveUnaligned,
  Movss: moveScalar(4),
  Movsd: moveScalar(8),
  Movd: moveInteger(4),
  Movq: moveInteger(8),
  Movlps: moveHalf(0),
  Movlpd: moveHalf(0),
  Movhps: moveHalf(1),
  Movhpd: moveHalf(1),
  Movhlps: combining((left, right) => shuffle(left, right, 8, [3, 1])),
  Movlhps: interleave(8, false),
  Movmskps: signMask('i32x4.bitmask'),
  Movmskpd: signMask('i64x2.bitmask'),
  Pmovmskb: signMask('i8x16.bitmask'),
  Maskmovdqu: storeMasked,
  Pextrw: (build, target, source, lane) =>
    build.write(target, apply('i16x8.extract_lane_u', vector(source), undefined, immediateValue(lane) & 7), 4),
  Pinsrw: (build, target, source, lane) => {
    const value = build.read(source, 2);
    build.assign(vector(target), apply('i16x8.replace_lane', vector(target), value, immediateValue(lane) & 7));
  },

  Punpcklbw: interleave(1, false),
  Punpcklwd: interleave(2, false),
  Punpckldq: interleave(4, false),
  Punpcklqdq: interleave(8, false),
  Punpckhbw: interleave(1, true),
  Punpckhwd: interleave(2, true),
  Punpckhdq: interleave(4, true),
  Punpckhqdq: interleave(8, true),
  Unpcklps: interleave(4, false),
  Unpcklpd: interleave(8, false),
  Unpckhps: interleave(4, true),
  Unpckhpd: interleave(8, true),
  Pshufd: permute(4, (chosen) => chosen),
  Pshuflw: permute(2, (chosen) => [...chosen, 4, 5, 6, 7]),
  Pshufhw: permute(2, (chosen) => [0, 1, 2, 3, ...chosen.map((lane) => lane + 4)]),
  Shufps: (build, target, source, order) => {
    const lanes = selectors(order).map((lane, index) => (index < 2 ? lane : lane + 4));
    build.assign(vector(target), shuffle(vector(target), readVector(build, source), 4, lanes));
  },
  Shufpd: (build, target, source, order) => {
    const lanes = [immediateValue(order) & 1, 2 + ((immediateValue(order) >> 1) & 1)];
    build.assign(vector(target), shuffle(vector(target), readVector(build, source), 8, lanes));
  },
  Pslldq: shiftBytes(-1),
  Psrldq: shiftBytes(1),
};
