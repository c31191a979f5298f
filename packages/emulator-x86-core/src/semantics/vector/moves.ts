import {
  apply,
  blend,
  convert,
  extractLane,
  integerShape,
  loadRaw,
  or,
  replaceLane,
  shiftLeft,
  shuffle,
  vectorRegister,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { InstructionName } from '@callframe/isa-wasm';
import type { Operand } from '@callframe/isa-x86';
import { firstUpperHalf, General } from '../../processor/registers.ts';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import {
  combining,
  halvesOf,
  immediateOf,
  isVector,
  lanesOf,
  mergeLow,
  readVector,
  sourcesOf,
  vector,
  writeVector,
} from './operands.ts';

function move(aligned: boolean): Semantics {
  return (build, target, source) => {
    const halves = halvesOf(build).map((half) => readVector(build, source, half, aligned));
    writeVector(build, target, halves, aligned);
  };
}

const moveAligned = move(true);
const moveUnaligned = move(false);

function moveScalar(size: number): Semantics {
  const merge = combining((left, right) => mergeLow(left, right, size));
  return (build, ...operands) => (operands.some(isMemory) ? moveUnaligned : merge)(build, ...operands);
}

function moveInteger(size: number): Semantics {
  return (build, target, source) => {
    if (isMemory(target) || isMemory(source)) moveUnaligned(build, target, source);
    else if (!isVector(target)) build.write(target, extractLane(vector(source), size, 0));
    else if (isVector(source)) writeVector(build, target, [mergeLow(zeroVector, vector(source), size)]);
    else writeVector(build, target, [replaceLane(zeroVector, size, 0, build.read(source))]);
  };
}

function moveQuadword(lane: number): Semantics {
  return (build, target) => {
    const [rest, source] = sourcesOf(build);
    if (isMemory(target)) build.write(target, extractLane(vector(source), 8, lane));
    else writeVector(build, target, [replaceLane(vector(rest), 8, lane, build.read(source))]);
  };
}

function signMask(size: number): Semantics {
  return (build, target, source) => {
    const [low, high] = halvesOf(build).map((half) => apply(`${integerShape(size)}.bitmask`, vector(source, half)));
    build.write(target, high ? or(low, shiftLeft(high, 16 / size)) : low, 4);
  };
}

function extract(size: number): Semantics {
  return (build, target, source) => {
    const lane = extractLane(vector(source), size, immediateOf(build) % (16 / size));
    build.write(target, lane, isMemory(target) ? size : Math.max(size, 4));
  };
}

function insert(size: number): Semantics {
  return (build, target) => {
    const [rest, source] = sourcesOf(build);
    const lane = immediateOf(build) % (16 / size);
    writeVector(build, target, [replaceLane(vector(rest), size, lane, build.read(source, size))]);
  };
}

/** Replaces one single with one of the source's, and then clears those that the immediate names. */
const insertSingle = combining((left, right, build) => {
  const choice = immediateOf(build);
  const from = build.instruction.operands.some(isMemory) ? 0 : choice >> 6;
  const inserted = shuffle(
    left,
    right,
    4,
    lanesOf(4, (lane) => (lane === ((choice >> 4) & 3) ? 4 + from : lane)),
  );
  return choice & 15
    ? shuffle(
        inserted,
        zeroVector,
        4,
        lanesOf(4, (lane) => (choice & (1 << lane) ? 4 : lane)),
      )
    : inserted;
});

/** Extends lanes of `from` bytes to `to`. */
function extend(from: number, to: number, sign: 's' | 'u'): Semantics {
  return (build, target, source) => {
    let halves = [build.keep(readVector(build, source))];
    for (let size = from; size < to; size *= 2) {
      const [value] = halves;
      const parts = size * 2 === to && halvesOf(build).length === 2 ? ['low', 'high'] : ['low'];
      halves = parts.map((part) =>
        apply(`${integerShape(size * 2)}.extend_${part}_${integerShape(size)}_${sign}` as InstructionName, value),
      );
    }
    writeVector(build, target, halves);
  };
}

const widenings = { bw: [1, 2], bd: [1, 4], bq: [1, 8], wd: [2, 4], wq: [2, 8], dq: [4, 8] };
const extensions: SemanticsTable = Object.fromEntries(
  Object.entries(widenings).flatMap(([letters, [from, to]]) => [
    [`Pmovsx${letters}`, extend(from, to, 's')],
    [`Pmovzx${letters}`, extend(from, to, 'u')],
  ]),
);

function clearUpperHalves(build: Builder): void {
  for (const number of build.cpu.architecture.vectorNames.keys())
    build.assign(vectorRegister(firstUpperHalf + number), zeroVector);
}

function storeMasked(build: Builder, source: Operand, mask: Operand): void {
  const { addressSize, segment } = build.instruction;
  const address = build.inSegment(segment, convert(build.get(General.Di, addressSize), build.word));
  const place = build.access(address, 16, true);
  const chosen = apply('i8x16.lt_s', vector(mask), zeroVector);
  build.storeRaw('v128.store', 0, blend(chosen, vector(source), loadRaw('v128.load', 0, place)), place);
}

export const vectorMoves: SemanticsTable = {
  Movaps: moveAligned,
  Movapd: moveAligned,
  Movdqa: moveAligned,
  Movntps: moveAligned,
  Movntpd: moveAligned,
  Movntdq: moveAligned,
  Movntdqa: moveAligned,
  Lddqu: moveUnaligned,
  Movups: moveUnaligned,
  Movupd: moveUnaligned,
  Movdqu: moveUnaligned,
  Movss: moveScalar(4),
  Movsd: moveScalar(8),
  Movd: moveInteger(4),
  Movq: moveInteger(8),
  Movlps: moveQuadword(0),
  Movlpd: moveQuadword(0),
  Movhps: moveQuadword(1),
  Movhpd: moveQuadword(1),
  Movmskps: signMask(4),
  Movmskpd: signMask(8),
  Pmovmskb: signMask(1),
  Maskmovdqu: storeMasked,
  Pextrb: extract(1),
  Pextrw: extract(2),
  Pextrd: extract(4),
  Pextrq: extract(8),
  Extractps: extract(4),
  Pinsrb: insert(1),
  Pinsrw: insert(2),
  Pinsrd: insert(4),
  Pinsrq: insert(8),
  Insertps: insertSingle,
  ...extensions,
  Vzeroupper: clearUpperHalves,
  Vzeroall: (build) => {
    clearUpperHalves(build);
    for (const number of build.cpu.architecture.vectorNames.keys()) build.assign(vectorRegister(number), zeroVector);
  },
};
