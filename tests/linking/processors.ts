// A processor that no package knows, described from its psABI as a third party would describe it.
import { alignUp, relocationKind as kind } from '@callframe/object';

const bits = (...triples) => triples.map(([from, width, to, rounds]) => ({ from, width, to, rounds }));
const relative = (width, alignment) => ({ base: 'place', range: 'signed', bits: width, alignment });

function processor(noOp, absolute, details) {
  const relocations = new Map(Object.entries(details.relocations).map(([number, each]) => [Number(number), each]));
  return {
    wordSize: 8,
    entryUnwindRules: [],
    dataRelocation: (size, isRelative) => (size === 8 && !isRelative ? relocations.get(absolute) : undefined),
    padCode(bytes, start, end) {
      for (let offset = start; offset < end; offset++) bytes[offset] = noOp[offset % noOp.length];
    },
    hasExplicitAddends: true,
    imageBase: 0x40_0000,
    addressLimit: 2 ** 38,
    ...details,
    relocations,
  };
}

const UPPER = { bits: 32, range: 'signed', bitFields: bits([12, 20, 12, true]) };
const LOAD = { range: 'unchecked', bitFields: bits([0, 12, 20]) };
const STORE = { range: 'unchecked', bitFields: bits([0, 5, 7], [5, 7, 25]) };
const CALL = { ...relative(32, 2), bitFields: bits([12, 20, 12, true], [0, 12, 52]) };
const SIX_BITS = { bitFields: bits([0, 6, 0]) };
const update = (how, size, more) => kind(`${how} ${size}`, size, { update: how, range: 'unchecked', ...more });
const ALIGN = kind('ALIGN', 0, { operand: 'unsupported' });
const SHORT_NO_OP = [0x01, 0x00];

/** The assembler leaves the most padding that could be needed, and the linker takes out the rest. */
function trimPadding(_section, { offset, addend }, removed) {
  const needed = alignUp(offset - removed, 2 ** Math.ceil(Math.log2(addend + 2))) - (offset - removed);
  const bytes = Array.from({ length: needed }, (_, index) => SHORT_NO_OP[index % 2]);
  return { start: offset, length: addend, bytes, relocations: [] };
}

export const RISCV_64 = processor(SHORT_NO_OP, 2, {
  name: 'riscv64',
  machineNumber: 243,
  returnAddressRegister: 1,
  pageSize: 0x1000,
  threadPointer: ({ address }) => address,
  relaxations: new Map([[ALIGN, trimPadding]]),
  relocations: {
    1: kind('32', 4),
    2: kind('64', 8),
    16: kind('BRANCH', 4, { ...relative(13, 2), bitFields: bits([1, 4, 8], [5, 6, 25], [11, 1, 7], [12, 1, 31]) }),
    17: kind('JAL', 4, { ...relative(21, 2), bitFields: bits([1, 10, 21], [11, 1, 20], [12, 8, 12], [20, 1, 31]) }),
    18: kind('CALL', 8, CALL),
    19: kind('CALL_PLT', 8, CALL),
    20: kind('GOT_HI20', 4, { operand: 'got-entry', base: 'place', ...UPPER }),
    21: kind('TLS_GOT_HI20', 4, { operand: 'thread-got-entry', base: 'place', ...UPPER }),
    23: kind('PCREL_HI20', 4, { base: 'place', ...UPPER }),
    24: kind('PCREL_LO12_I', 4, { operand: 'paired', ...LOAD }),
    25: kind('PCREL_LO12_S', 4, { operand: 'paired', ...STORE }),
    26: kind('HI20', 4, UPPER),
    27: kind('LO12_I', 4, LOAD),
    28: kind('LO12_S', 4, STORE),
    29: kind('TPREL_HI20', 4, { base: 'thread-pointer', ...UPPER }),
    30: kind('TPREL_LO12_I', 4, { base: 'thread-pointer', ...LOAD }),
    31: kind('TPREL_LO12_S', 4, { base: 'thread-pointer', ...STORE }),
    32: kind('TPREL_ADD', 0, { operand: 'none' }),
    33: update('add', 1),
    34: update('add', 2),
    35: update('add', 4),
    36: update('add', 8),
    37: update('subtract', 1),
    38: update('subtract', 2),
    39: update('subtract', 4),
    40: update('subtract', 8),
    43: ALIGN,
    44: kind('RVC_BRANCH', 2, {
      ...relative(9, 2),
      bitFields: bits([1, 2, 3], [3, 2, 10], [5, 1, 2], [6, 2, 5], [8, 1, 12]),
    }),
    45: kind('RVC_JUMP', 2, {
      ...relative(12, 2),
      bitFields: bits([1, 3, 3], [4, 1, 11], [5, 1, 2], [6, 1, 7], [7, 1, 6], [8, 2, 9], [10, 1, 8], [11, 1, 12]),
    }),
    51: kind('RELAX', 0, { operand: 'none' }),
    52: update('subtract', 1, SIX_BITS),
    53: update('replace', 1, SIX_BITS),
    54: update('replace', 1),
    55: update('replace', 2),
    57: kind('32_PCREL', 4, relative(32, 1)),
  },
});
