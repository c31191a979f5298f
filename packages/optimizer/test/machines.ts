import { Op, Type } from '@callframe/ir';

const { I8, I16, I32, I64, F32, F64, Ptr } = Type;

function layoutOf(unitBits, pointer) {
  const c = { char: unitBits === 8 ? I8 : I16, int: Math.min(pointer, I32), long: I32, double: F64, longDouble: F64 };
  return { unitBits, pointer, maxAlignment: unitBits === 8 ? 8 : 1, vaList: Ptr, c };
}

function processor(pointer, registers) {
  const supports = (op, type) => op !== Op.Switch && (type <= pointer || (op !== Op.SMulHigh && op !== Op.UMulHigh));
  const capabilities = { widestInteger: I64, floats: [F32, F64], supports, aggregates: true, variadics: false };
  return {
    layout: layoutOf(8, pointer),
    capabilities: { ...capabilities, processor: { registers, scales: [2, 4, 8] } },
  };
}

const plain = { aggregates: false, variadics: false };

/** Imaginary backends, one of each kind that the optimiser treats differently. */
export const MACHINES = {
  wide: processor(I64, 15),
  narrow: processor(I32, 7),
  virtual: {
    layout: layoutOf(8, I32),
    capabilities: {
      ...plain,
      widestInteger: I64,
      floats: [F32, F64],
      supports: (_, type) => type !== I8 && type !== I16,
    },
  },
  tiny: {
    layout: layoutOf(16, I16),
    capabilities: {
      ...plain,
      widestInteger: I16,
      floats: [],
      supports: (op) => op === Op.Select,
      outlines: () => true,
    },
    goal: 'size',
  },
};
