// Memory operands, and the targets of branches.

import { immediate, type RelocationKind } from '@callframe/object';
import { accessRelocations, LABEL_RELOCATIONS } from '../../abi/relocations.ts';
import {
  indexed,
  type Memory,
  memory,
  type Operand,
  type RegisterList,
  shift,
} from '../../instructions/instruction.ts';
import {
  laneBytes,
  type Register,
  registerView,
  STACK_NUMBER,
  View,
  viewBytes,
  XZR,
} from '../../instructions/register.ts';
import { bitsAt, constantOf, type Field, type FieldMakers, field, maskAt, signedBitsAt } from './field.ts';
import { registerAt, registerBits } from './registers.ts';

/** A memory operand. `encode` and `decode` see to all of it but the base. */
function address(
  indexing: Memory['indexing'],
  mask: number,
  encode: (operand: Memory, operands: readonly Operand[]) => number | undefined,
  decode: (word: number, base: Register, earlier: readonly Operand[]) => Memory | undefined,
  relocations?: Field['relocations'],
): Field {
  return field(
    mask | maskAt(5, 5),
    (operand, operands) => {
      if (typeof operand !== 'object' || operand.kind !== 'memory' || operand.indexing !== indexing) return undefined;
      if (operand.fixup && !relocations?.has(operand.fixup.modifier ?? '')) return undefined;
      const base = registerBits(operand.base, View.X, STACK_NUMBER);
      const rest = encode(operand, operands);
      return base === undefined || rest === undefined ? undefined : (base << 5) | rest;
    },
    (word, earlier) => decode(word, registerAt(word, 5, View.X, STACK_NUMBER), earlier),
    relocations,
  );
}

const OFFSET_FIELDS: Readonly<Record<string, readonly [position: number, width: number]>> = {
  u12: [10, 12],
  s9: [12, 9],
  s7: [15, 7],
};

/** A constant offset, which the instruction holds in units of `size` bytes. */
function offsetAddress(indexing: Memory['indexing'], name: string, size: number): Field {
  const [position, width] = OFFSET_FIELDS[name];
  const read = name[0] === 's' ? signedBitsAt : bitsAt;
  const mask = maskAt(position, width);
  return address(
    indexing,
    mask,
    ({ value, index, fixup }) => {
      if (fixup) return 0;
      const bits = ((value / size) << position) & mask;
      return index === undefined && read(bits, position, width) * size === value ? bits : undefined;
    },
    (word, base) => memory(base, read(word, position, width) * size, indexing),
    name === 'u12' ? accessRelocations(size) : undefined,
  );
}

/** An offset that follows from the other operands, and takes no bits. */
function impliedAddress(indexing: Memory['indexing'], offset: (operands: readonly Operand[]) => number): Field {
  return address(
    indexing,
    0,
    ({ value, index }, operands) => (index === undefined && value === offset(operands) ? 0 : undefined),
    (_, base, earlier) => memory(base, offset(earlier), indexing),
  );
}

/** By their codes. An odd code takes an X register. */
const INDEX_EXTENSIONS = [undefined, undefined, 'uxtw', 'lsl', undefined, undefined, 'sxtw', 'sxtx'] as const;

/** An index register, which may be scaled by the size of the access. */
function indexedAddress(size: number): Field {
  const scale = Math.log2(size);
  return address(
    'offset',
    maskAt(12, 9),
    ({ index, shift }) => {
      const code = shift ? (INDEX_EXTENSIONS as readonly unknown[]).indexOf(shift.operator) : 3;
      const number = registerBits(index, code & 1 ? View.X : View.W);
      const amount = shift?.amount;
      if (code < 0 || number === undefined || (amount && amount !== scale)) return undefined;
      return (number << 16) | (code << 13) | (amount === scale ? 1 << 12 : 0);
    },
    (word, base) => {
      const code = bitsAt(word, 13, 3);
      const operator = INDEX_EXTENSIONS[code];
      const amount = bitsAt(word, 12, 1) ? scale : undefined;
      const index = registerAt(word, 16, code & 1 ? View.X : View.W);
      return operator && indexed(base, index, code === 3 && amount === undefined ? undefined : shift(operator, amount));
    },
  );
}

function postIndexedByRegister(): Field {
  return address(
    'post',
    maskAt(16, 5),
    ({ index }) => {
      const number = index === XZR ? undefined : registerBits(index, View.X);
      return number === undefined ? undefined : number << 16;
    },
    (word, base) => {
      const index = registerAt(word, 16, View.X);
      return index === XZR ? undefined : { ...indexed(base, index), indexing: 'post' };
    },
  );
}

/** A place, as a distance from the instruction in bytes. For `adrp` it is the distance between their pages. */
function label(relocations: ReadonlyMap<string, RelocationKind>): Field {
  const { bitFields = [], bits } = relocations.get('') as RelocationKind;
  const place = (distance: number): number =>
    bitFields.reduce(
      (word, { from, width, to }) => word | (bitsAt(Math.floor(distance / 2 ** from), 0, width) << to),
      0,
    );
  const distanceIn = (word: number): number => {
    const sum = bitFields.reduce((total, { from, width, to }) => total + bitsAt(word, to, width) * 2 ** from, 0);
    return sum < 2 ** (bits - 1) ? sum : sum - 2 ** bits;
  };
  return field(
    place(-1),
    (operand) => {
      if (typeof operand === 'object' && operand.kind === 'immediate' && operand.fixup)
        return relocations.has(operand.fixup.modifier ?? '') ? 0 : undefined;
      const distance = constantOf(operand);
      return distanceIn(place(distance)) === distance ? place(distance) : undefined;
    },
    (word) => immediate(distanceIn(word)),
    relocations,
  );
}

export const addressFields = (): FieldMakers => [
  [/^\[Xn]$/, () => impliedAddress('offset', () => 0)],
  [/^\[Xn\+([us]\d+)\*?(\d*)](!?)$/, (_, name, size, pre) => offsetAddress(pre ? 'pre' : 'offset', name, +size || 1)],
  [/^\[Xn]\+(s\d)\*?(\d*)$/, (_, name, size) => offsetAddress('post', name, +size || 1)],
  [/^\[Xn\+Rm\*(\d+)]$/, (_, size) => indexedAddress(+size)],
  [/^\[Xn]\+Xm$/, postIndexedByRegister],
  [
    /^\[Xn]\+(list|lanes)$/,
    (_, moved) =>
      impliedAddress('post', ([list]) => {
        const { first, count } = list as RegisterList;
        return count * (moved === 'list' ? viewBytes : laneBytes)(registerView(first));
      }),
  ],
  [/^((?:label|call|literal|page)\d+)$/, (_, name) => label(LABEL_RELOCATIONS[name])],
];
