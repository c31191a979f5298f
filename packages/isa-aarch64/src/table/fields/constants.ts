// Immediates, and the shifts that follow them or a register.

import { immediate } from '@callframe/object';
import { ADD_RELOCATIONS, WIDE_RELOCATIONS } from '../../abi/relocations.ts';
import { decodeFloat, decodeMask, encodeFloat, encodeMask } from '../../encoding/immediates.ts';
import { EXTENSIONS, floatImmediate, type Operand, SHIFTS, shift } from '../../instructions/instruction.ts';
import { type Register, registerNumber, registerView, STACK_NUMBER, View } from '../../instructions/register.ts';
import type { Size } from '../sizes.ts';
import { bitsAt, constantOf, type Field, type FieldMakers, field, maskAt } from './field.ts';

/** A constant from `least` to `most`, which `toBits` places within `mask` and `fromBits` recovers. */
function ranged(
  mask: number,
  [least, most]: readonly [number, number],
  toBits: (value: number) => number,
  fromBits: (word: number) => number,
): Field {
  return field(
    mask,
    (operand) => {
      const value = constantOf(operand);
      return value >= least && value <= most ? toBits(value) : undefined;
    },
    (word) => {
      const value = fromBits(word);
      return value >= least && value <= most && toBits(value) === (word & mask) ? immediate(value) : undefined;
    },
  );
}

/** `width` bits that hold a constant below `limit`. */
function plain(position: number, width: number, limit: number = 2 ** width): Field {
  return ranged(
    maskAt(position, width),
    [0, limit - 1],
    (value) => value << position,
    (word) => bitsAt(word, position, width),
  );
}

/** `width` bits that hold the negation of a constant in a range. */
function negated(position: number, width: number, least: number, most: number): Field {
  return ranged(
    maskAt(position, width),
    [least, most],
    (value) => bitsAt(-value, 0, width) << position,
    (word) => least + bitsAt(-bitsAt(word, position, width) - least, 0, width),
  );
}

function exactly(value: number): Field {
  return ranged(
    0,
    [value, value],
    () => 0,
    () => value,
  );
}

function modifierOf(operand: Operand | undefined): string | undefined {
  return typeof operand === 'object' && operand.kind === 'immediate' ? operand.fixup?.modifier : undefined;
}

function isShift(operand: Operand | undefined): boolean {
  return typeof operand === 'object' && operand.kind === 'shift';
}

/** The constant of `add`. With no shift after it, it may be a multiple of 4096. */
function addend(sign: number): Field {
  return field(
    maskAt(10, 12),
    (operand, operands) => {
      const modifier = modifierOf(operand);
      if (modifier)
        return sign > 0 && ADD_RELOCATIONS.has(modifier) ? Number(modifier.endsWith('hi12')) << 22 : undefined;
      const value = sign * constantOf(operand);
      if (value >= 0 && value < 0x1000) return value << 10;
      const isShifted = value > 0 && value < 0x1000000 && (value & 0xfff) === 0 && !isShift(operands.at(-1));
      return isShifted ? (1 << 22) | (value >> 2) : undefined;
    },
    (word) => immediate(sign * bitsAt(word, 10, 12)),
    ADD_RELOCATIONS,
  );
}

/** An optional `lsl` by a multiple of `step`, below `limit`. */
function steppedShift(position: number, step: number, limit: number): Field {
  const mask = (Math.ceil(limit / step) - 1) << position;
  return field(
    mask,
    (operand) => {
      if (operand === undefined) return 0;
      if (typeof operand !== 'object' || operand.kind !== 'shift' || operand.operator !== 'lsl') return undefined;
      const { amount = -1 } = operand;
      return amount >= 0 && amount < limit && amount % step === 0 ? (amount / step) << position : undefined;
    },
    (word) => (word & mask ? shift('lsl', ((word & mask) >> position) * step) : null),
  );
}

/** The 16 bits of `movz` and `movk`. A modifier such as `abs_g1` implies its shift. */
function wideConstant({ width }: Size): Field {
  const { mask, encode, decode } = plain(5, 16);
  return field(
    mask,
    (operand, operands) => {
      const modifier = modifierOf(operand);
      if (!modifier) return encode(operand, operands);
      const group = Number(/_g(\d)/.exec(modifier)?.[1]);
      return WIDE_RELOCATIONS.has(modifier) && group * 16 < width && operands.length === 2 ? group << 21 : undefined;
    },
    decode,
    WIDE_RELOCATIONS,
  );
}

/** A whole constant, exact to 64 bits, with its bits inverted if asked. */
function wholeOf(operand: Operand | undefined, isInverted: boolean): number | bigint | undefined {
  if (typeof operand !== 'object' || operand.kind !== 'immediate' || operand.fixup) return undefined;
  const { value } = operand;
  if (!isInverted) return value;
  return typeof value === 'number' && Math.abs(value) < 2 ** 52 ? -1 - value : ~BigInt(value);
}

function whole(value: bigint): Operand {
  return immediate(value < 2n ** 53n ? Number(value) : value);
}

/** The constant of a `mov` that is a `movz`, or if inverted a `movn`. */
function movedConstant({ width }: Size, inversion: string): Field {
  const mask = maskAt(5, width === 64 ? 18 : 17);
  return field(
    mask,
    (operand) => {
      const value = wholeOf(operand, inversion !== '');
      if (value === undefined) return undefined;
      const low = typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
      const high =
        typeof value === 'number' ? Math.floor(value / 2 ** 32) | 0 : Number(BigInt.asIntN(32, value >> 32n));
      const isLow = high === 0 || (width === 32 && high === -1);
      if (!isLow && (low !== 0 || width === 32)) return undefined;
      const half = isLow ? low : high;
      const group = isLow ? 0 : 2;
      if (half >>> 16 === 0) return (group << 21) | (half << 5);
      return half & 0xffff ? undefined : ((group + 1) << 21) | (half >>> 11);
    },
    (word) => {
      const value = BigInt(bitsAt(word, 5, 16)) << BigInt(16 * bitsAt(word, 21, 2));
      return whole(BigInt.asUintN(width, inversion ? ~value : value));
    },
  );
}

function logicalConstant({ width }: Size, inversion: string): Field {
  return field(
    maskAt(10, 13),
    (operand) => {
      const value = wholeOf(operand, inversion !== '');
      const bits = value === undefined ? undefined : encodeMask(value, width);
      return bits === undefined ? undefined : bits << 10;
    },
    (word) => {
      const value = decodeMask(bitsAt(word, 10, 13), width);
      return value === undefined ? undefined : whole(inversion ? BigInt.asUintN(width, ~value) : value);
    },
  );
}

/** The width of a bit field, which follows its lowest bit. An extraction holds its highest bit, an insertion itself. */
function fieldWidth({ width }: Size, use: string): Field {
  const isExtracted = use === 'extracted';
  return field(
    maskAt(10, 6),
    (operand, operands) => {
      const [lowest, count] = [constantOf(operands[2]), constantOf(operand)];
      return count >= 1 && lowest + count <= width ? ((isExtracted ? lowest : 0) + count - 1) << 10 : undefined;
    },
    (word, earlier) => {
      const lowest = constantOf(earlier[2]);
      const count = bitsAt(word, 10, 6) + 1 - (isExtracted ? lowest : 0);
      return count >= 1 && lowest + count <= width ? immediate(count) : undefined;
    },
  );
}

function registerShift({ width }: Size, rotation: string | undefined): Field {
  const count = rotation ? 4 : 3;
  return field(
    maskAt(22, 2) | maskAt(10, 6),
    (operand) => {
      if (operand === undefined) return 0;
      if (typeof operand !== 'object' || operand.kind !== 'shift') return undefined;
      const code = (SHIFTS as readonly string[]).indexOf(operand.operator);
      const { amount = -1 } = operand;
      return code >= 0 && code < count && amount >= 0 && amount < width ? (code << 22) | (amount << 10) : undefined;
    },
    (word) => {
      const [code, amount] = [bitsAt(word, 22, 2), bitsAt(word, 10, 6)];
      if (code >= count || amount >= width) return undefined;
      return code === 0 && amount === 0 ? null : shift(SHIFTS[code], amount);
    },
  );
}

/** The extension of the last register. Beside `sp`, the one that changes nothing is written `lsl`, or left out. */
function extension({ width }: Size): Field {
  const unchanged = width === 64 ? 3 : 2;
  const suits = (code: number, last: Operand | undefined): boolean =>
    (registerView(last as Register) === View.X) === (width === 64 && (code & 3) === 3);
  const hasStack = (operands: readonly Operand[]): boolean =>
    operands.some((operand) => typeof operand === 'number' && registerNumber(operand) === STACK_NUMBER);
  return field(
    maskAt(10, 6),
    (operand = shift('lsl'), operands) => {
      if (typeof operand !== 'object' || operand.kind !== 'shift') return undefined;
      const { operator, amount = 0 } = operand;
      const code = operator === 'lsl' ? unchanged : (EXTENSIONS as readonly string[]).indexOf(operator);
      const last = operands.findLast((each) => typeof each === 'number');
      return code >= 0 && amount >= 0 && amount <= 4 && suits(code, last) ? (code << 13) | (amount << 10) : undefined;
    },
    (word, earlier) => {
      const [code, amount] = [bitsAt(word, 13, 3), bitsAt(word, 10, 3)];
      if (amount > 4 || !suits(code, earlier.at(-1))) return undefined;
      if (code === unchanged && hasStack(earlier)) return amount ? shift('lsl', amount) : null;
      return shift(EXTENSIONS[code], amount || undefined);
    },
  );
}

/** A vector instruction keeps its 8-bit constant in two pieces. */
const SPLIT_BYTE = maskAt(16, 3) | maskAt(5, 5);
const splitByte = (byte: number): number => ((byte & 0xe0) << 11) | ((byte & 31) << 5);
const joinedByte = (word: number): number => (bitsAt(word, 16, 3) << 5) | bitsAt(word, 5, 5);

function floatOf(operand: Operand | undefined): number {
  return typeof operand === 'object' && operand.kind === 'float' ? operand.value : constantOf(operand);
}

function floatConstant(_: Size, isScalar: string | undefined): Field {
  return field(
    isScalar ? maskAt(13, 8) : SPLIT_BYTE,
    (operand) => {
      const byte = encodeFloat(floatOf(operand));
      return byte === undefined ? undefined : isScalar ? byte << 13 : splitByte(byte);
    },
    (word) => floatImmediate(decodeFloat(isScalar ? bitsAt(word, 13, 8) : joinedByte(word))),
  );
}

/** 64 bits whose bytes are each all ones or all zeros. */
function byteMask(): Field {
  const expand = (byte: number): bigint => (byte === 0 ? 0n : (expand(byte >> 1) << 8n) | (byte & 1 ? 0xffn : 0n));
  return field(
    SPLIT_BYTE,
    (operand) => {
      const given = wholeOf(operand, false);
      if (given === undefined) return undefined;
      const value = BigInt.asUintN(64, BigInt(given));
      let byte = 0;
      for (let index = 0; index < 8; index++) byte |= Number((value >> BigInt(8 * index)) & 1n) << index;
      return expand(byte) === value ? splitByte(byte) : undefined;
    },
    (word) => whole(expand(joinedByte(word))),
  );
}

/** `msl` shifts ones in. */
function onesShift(): Field {
  return field(
    1 << 12,
    (operand) => {
      const isOnes = typeof operand === 'object' && operand.kind === 'shift' && operand.operator === 'msl';
      return isOnes && (operand.amount === 8 || operand.amount === 16) ? (operand.amount & 16) << 8 : undefined;
    },
    (word) => shift('msl', 8 << bitsAt(word, 12, 1)),
  );
}

export const constantFields = (): FieldMakers => [
  [/^#u(\d+)@(\d+)$/, (_, width, position) => plain(+position, +width)],
  [/^#0$/, () => exactly(0)],
  [/^#lane$/, ({ scale }) => exactly(8 << scale)],
  [/^#(-?)imm12$/, (_, sign) => addend(sign ? -1 : 1)],
  [/^{lsl12}$/, () => steppedShift(22, 12, 24)],
  [/^#imm16$/, wideConstant],
  [/^{lsl16}$/, ({ width }) => steppedShift(21, 16, width)],
  [/^#(~?)wide$/, movedConstant],
  [/^#(~?)mask$/, logicalConstant],
  [/^{shift(\|ror)?}$/, registerShift],
  [/^{extend}$/, extension],
  [/^#immr$/, ({ width }) => plain(16, 6, width)],
  [/^#imms$/, ({ width }) => plain(10, 6, width)],
  [/^#-immr$/, ({ width }) => negated(16, Math.log2(width), 0, width - 1)],
  [/^#(extracted|inserted)$/, fieldWidth],
  // A shift by a constant is a bit field that reaches the top of the register.
  [
    /^#shr$/,
    ({ width }) =>
      ranged(
        maskAt(10, 12),
        [0, width - 1],
        (count) => (count << 16) | ((width - 1) << 10),
        (word) => bitsAt(word, 16, 6),
      ),
  ],
  [
    /^#shl$/,
    ({ width }) =>
      ranged(
        maskAt(10, 12),
        [0, width - 1],
        (count) => ((-count & (width - 1)) << 16) | ((width - 1 - count) << 10),
        (word) => width - 1 - bitsAt(word, 10, 6),
      ),
  ],
  [
    /^#bit$/,
    () =>
      ranged(
        maskAt(19, 5) | (1 << 31),
        [0, 63],
        (bit) => ((bit & 31) << 19) | ((bit & 32) << 26),
        (word) => bitsAt(word, 19, 5) | ((word >>> 31) << 5),
      ),
  ],
  [/^#fbits$/, ({ width }) => negated(10, 6, 1, width)],
  [/^#left$/, ({ scale }) => plain(16, 3 + scale)],
  [/^#right$/, ({ scale }) => negated(16, 3 + scale, 1, 8 << scale)],
  [/^#imm8$/, () => ranged(SPLIT_BYTE, [-128, 255], splitByte, joinedByte)],
  [/^{lsl8}$/, ({ scale }) => steppedShift(13, 8, 8 << scale)],
  [/^msl$/, onesShift],
  [/^#bytes$/, byteMask],
  [/^#float8(@13)?$/, floatConstant],
  [
    /^#0\.0$/,
    () =>
      field(
        0,
        (operand) => (Object.is(floatOf(operand), 0) ? 0 : undefined),
        () => floatImmediate(0),
      ),
  ],
];
