// Registers, their lanes, and lists of them.

import { lane, type Operand, registerList } from '../../instructions/instruction.ts';
import { type Register, register, STACK_NUMBER, View, vectorView, ZERO_NUMBER } from '../../instructions/register.ts';
import type { Size } from '../sizes.ts';
import { bitsAt, type Field, type FieldMakers, field, maskAt } from './field.ts';

const POSITIONS: Readonly<Record<string, number>> = { d: 0, t: 0, n: 5, a: 10, t2: 10, m: 16, s: 16 };

function viewOf(name: string, { width, scale, isFull }: Size): View {
  switch (name) {
    case 'R':
      return width === 64 ? View.X : View.W;
    case 'F':
      return View.B + scale;
    case 'L':
      return View.B + scale + 1;
    case 'T':
      return vectorView(1 << scale, isFull ? 16 : 8);
    case 'Tp':
      return vectorView(2 << scale, isFull ? 16 : 8);
    case 'Tw':
      return vectorView(2 << scale);
    default:
      return View[(name.length > 1 ? `V${name.toUpperCase()}` : name) as keyof typeof View];
  }
}

/** The five bits for a register of a view. `last` is the number that 31 stands for. */
export function registerBits(operand: Operand | undefined, view: View, last: number = ZERO_NUMBER): number | undefined {
  if (typeof operand !== 'number') return undefined;
  const number = operand - register(view, 0);
  return number === last ? 31 : number >= 0 && number < 31 ? number : undefined;
}

export function registerAt(word: number, position: number, view: View, last: number = ZERO_NUMBER): Register {
  const number = bitsAt(word, position, 5);
  return register(view, number === 31 ? last : number);
}

/** The field `nm` puts one register in both places. */
function registerField(view: View, name: string, last: number = ZERO_NUMBER): Field {
  const position = POSITIONS[name === 'nm' ? 'n' : name];
  const unit = name === 'nm' ? (1 << POSITIONS.n) | (1 << POSITIONS.m) : 1 << position;
  return field(
    31 * unit,
    (operand) => {
      const bits = registerBits(operand, view, last);
      return bits === undefined ? undefined : bits * unit;
    },
    (word) =>
      (word & (31 * unit)) === bitsAt(word, position, 5) * unit ? registerAt(word, position, view, last) : undefined,
  );
}

/** Spreads a number over bits of a word, given from the number's lowest up. */
function scatter(value: number, positions: readonly number[]): number {
  return positions.reduce((bits, position, index) => bits | (((value >> index) & 1) << position), 0);
}

function gather(word: number, positions: readonly number[]): number {
  return positions.reduce((value, position, index) => value | (((word >>> position) & 1) << index), 0);
}

/** One lane. `ignored` are bits that may have any value. A register of fewer than 5 bits lends the rest to the index. */
function laneField(scale: number, position: number, indexBits: readonly number[], ignored: number = 0): Field {
  const indexMask = scatter(-1, indexBits);
  const numberMask = maskAt(position, 5) & ~indexMask;
  return field(
    numberMask | indexMask | ignored,
    (operand) => {
      if (typeof operand !== 'object' || operand.kind !== 'lane' || operand.index >>> indexBits.length)
        return undefined;
      const number = registerBits(operand.register, View.B + scale);
      if (number === undefined || (number << position) & ~numberMask) return undefined;
      return (number << position) | scatter(operand.index, indexBits);
    },
    (word) => lane(registerAt(word & numberMask, position, View.B + scale), gather(word, indexBits)),
  );
}

function listField(view: View, position: number, count: number, indexBits?: readonly number[]): Field {
  return field(
    maskAt(position, 5) | scatter(-1, indexBits ?? []),
    (operand) => {
      if (typeof operand !== 'object' || operand.kind !== 'list' || operand.count !== count) return undefined;
      const number = registerBits(operand.first, view);
      const { index } = operand;
      if (number === undefined || (index === undefined) !== (indexBits === undefined)) return undefined;
      if (index === undefined || !indexBits) return number << position;
      return index >>> indexBits.length ? undefined : (number << position) | scatter(index, indexBits);
    },
    (word) => registerList(registerAt(word, position, view), count, indexBits && gather(word, indexBits)),
  );
}

/** The upper half of a vector, as `fmov` names it. */
function upperHalf(position: number): Field {
  return field(
    maskAt(position, 5),
    (operand) => {
      const isUpper = typeof operand === 'object' && operand.kind === 'lane' && operand.index === 1;
      const number = isUpper ? registerBits(operand.register, View.D) : undefined;
      return number === undefined ? undefined : number << position;
    },
    (word) => lane(registerAt(word, position, View.D), 1),
  );
}

/** The odd register of a pair of `casp`. It follows from the even one, so it takes no bits. */
function nextRegister(): Field {
  const after = (operand: Operand | undefined): Register | undefined =>
    typeof operand === 'number' && operand % 2 === 0 ? ((operand + 1) as Register) : undefined;
  return field(
    0,
    (operand, [first, second, third, fourth]) =>
      typeof operand === 'number' && second === after(first) && fourth === after(third) ? 0 : undefined,
    (_, earlier) => after(earlier.at(-1)),
  );
}

export const registerFields = (): FieldMakers => [
  [
    /^([WXBHSDQRFL])(t2|nm|[dtnams])(\|sp)?$/,
    (size, view, name, stack) => registerField(viewOf(view, size), name, stack ? STACK_NUMBER : ZERO_NUMBER),
  ],
  [/^V(nm|[dnm])\.(\w+)$/, (size, name, view) => registerField(viewOf(view, size), name)],
  [/^next$/, nextRegister],
  [/^V([dn])\.d\[1]$/, (_, name) => upperHalf(POSITIONS[name])],
  [/^V([dn])\[imm5]$/, ({ scale }, name) => laneField(scale, POSITIONS[name], [17, 18, 19, 20].slice(scale))],
  [/^Vn\[imm4]$/, ({ scale }) => laneField(scale, POSITIONS.n, [11, 12, 13, 14].slice(scale), maskAt(11, scale))],
  [/^Vm\[HLM]$/, ({ scale }) => laneField(scale, POSITIONS.m, [20, 21, 11].slice(scale - 1))],
  [/^{V([tn])\.(\w+)\*(\d)}$/, (size, name, view, count) => listField(viewOf(view, size), POSITIONS[name], +count)],
  [/^{Vt\*(\d)}\[i]$/, ({ scale }, count) => listField(View.B + scale, 0, +count, [10, 11, 12, 30].slice(scale))],
];
