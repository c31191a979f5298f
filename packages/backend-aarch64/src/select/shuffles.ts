// A shuffle is one instruction if it follows one of NEON's patterns, and otherwise a look-up of bytes in a table.
import { Access } from '@callframe/codegen';
import type { Op, Value } from '@callframe/ir';
import { immediate, scalarView, View, vectorView } from '@callframe/isa-aarch64';
import { use } from '../code.ts';
import type { Selector } from './selector.ts';

/** For each instruction, the source of a lane, given its number and how many there are. */
const PATTERNS: Readonly<Record<string, (lane: number, count: number) => number>> = {
  zip1: (lane, count) => (lane >> 1) + (lane & 1) * count,
  zip2: (lane, count) => (lane >> 1) + (lane & 1) * count + count / 2,
  uzp1: (lane) => 2 * lane,
  uzp2: (lane) => 2 * lane + 1,
  trn1: (lane, count) => (lane & ~1) + (lane & 1) * count,
  trn2: (lane, count) => (lane | 1) + (lane & 1) * count,
};

/** Each operand of an instruction may be either of the shuffle's. */
const OPERAND_CHOICES = [
  [0, 1],
  [1, 0],
  [0, 0],
  [1, 1],
] as const;

function findPattern(lanes: readonly number[]): { mnemonic: string; operands: readonly number[] } | undefined {
  const count = lanes.length;
  const patterns = Object.entries<(lane: number, count: number) => number>({
    ...PATTERNS,
    dup: () => lanes[0] % count,
    ext: (lane: number) => (lanes[0] % count) + lane,
  });
  for (const [mnemonic, sourceOf] of patterns) {
    for (const operands of OPERAND_CHOICES) {
      const chosen = (source: number): number => operands[Number(source >= count)] * count + (source % count);
      if (lanes.every((source, lane) => source === chosen(sourceOf(lane, count)))) return { mnemonic, operands };
    }
  }
  return undefined;
}

function usedOperands(lanes: readonly number[]): number[] {
  return [...new Set(lanes.map((source) => Number(source >= lanes.length)))];
}

export function costOfShuffle(lanes: readonly number[]): number {
  return findPattern(lanes) ? 1 : usedOperands(lanes).length + 1;
}

export function selectShuffle(s: Selector, value: Value, size: number): void {
  const lanes = s.fn.detail<Op.Shuffle>(value);
  const vectors = s.fn.operands(value);
  const pattern = findPattern(lanes);
  const start = lanes[0] % lanes.length;
  if (pattern?.mnemonic === 'dup') {
    s.emit(
      'dup',
      s.write(value, vectorView(size)),
      use(s.register(vectors[pattern.operands[0]]), scalarView(size), Access.Read, start),
    );
  } else if (pattern) {
    const [view, distance] =
      pattern.mnemonic === 'ext' ? [View.V16B, [immediate(start * size)]] : [vectorView(size), []];
    s.emit(
      pattern.mnemonic,
      s.write(value, view),
      ...pattern.operands.map((index) => s.read(vectors[index], view)),
      ...distance,
    );
  } else {
    // For an index beyond the table, `tbl` gives zero and `tbx` leaves the byte as it is.
    for (const [step, index] of usedOperands(lanes).entries()) {
      const bytes = lanes.flatMap((source) =>
        Array.from({ length: size }, (_, byte) => (source * size + byte - 16 * index) & 255),
      );
      const indices = s.readVector(bytes.reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n));
      const table = use(s.register(vectors[index]), View.V16B, Access.Read, 'list');
      s.emit(
        step ? 'tbx' : 'tbl',
        use(s.result(value), View.V16B, step ? Access.Read | Access.Write : Access.Write),
        table,
        indices,
      );
    }
  }
}
