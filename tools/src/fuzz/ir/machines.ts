import { bitsOf, type Capabilities, type DataLayout, Op, Type } from '@callframe/ir';
import type { Goal } from '@callframe/optimizer';

export interface Machine {
  readonly layout: DataLayout;
  readonly capabilities: Capabilities;
  readonly goal?: Goal;
}

const { I8, I16, I32, I64, F32, F64, Ptr } = Type;
const PLAIN = { widestInteger: I64, floats: [F32, F64], aggregates: false, variadics: false };

function layoutOf(unitBits: 8 | 16, pointer: Type): DataLayout {
  const [char, int] = unitBits === 8 ? [I8, I32] : [I16, I16];
  const c = { char, int, long: I32, double: F64, longDouble: F64 };
  return { unitBits, pointer, maxAlignment: unitBits === 8 ? 8 : 1, vaList: Ptr, c };
}

function processor(pointer: Type, registers: number): Machine {
  const supports = (op: Op, type: Type): boolean =>
    op !== Op.Switch && (bitsOf(type) <= bitsOf(pointer) || (op !== Op.SMulHigh && op !== Op.UMulHigh));
  // Vectors cost nothing here, so that whatever can be vectorised is.
  const vectors = { bits: pointer === I64 ? 256 : 128, registers, cost: () => 0 } as const;
  const capabilities = { ...PLAIN, aggregates: true, supports, vectors, processor: { registers, scales: [2, 4, 8] } };
  return { layout: layoutOf(8, pointer), capabilities };
}

/** Imaginary backends, one of each kind that the optimiser treats differently. */
export const MACHINES: readonly Machine[] = [
  processor(I64, 15),
  processor(I32, 7),
  { layout: layoutOf(8, I32), capabilities: { ...PLAIN, supports: (_, type) => type !== I8 && type !== I16 } },
  {
    layout: layoutOf(16, I16),
    capabilities: {
      ...PLAIN,
      widestInteger: I16,
      floats: [],
      supports: (op) => op === Op.Select,
      outlines: () => true,
    },
    goal: 'size',
  },
];
