import type { Mode } from '../instructions/instruction.ts';
import type { Mnemonic } from '../instructions/mnemonic.ts';
import { generalRegister, namedRegister, Register, RegisterClass, registerClass } from '../instructions/register.ts';

/** Where an operand goes in an encoding. */
export enum Field {
  Implied,
  Reg,
  Rm,
  Opcode,
  /** The register field of a VEX prefix. */
  Vvvv,
  /** A register in the upper four bits of an immediate byte. */
  UpperNibble,
  Address,
  /** An immediate that the processor extends to the operand size by its sign. */
  Signed,
  Unsigned,
  Relative,
}

/** Kinds of operand, as bits. The bit of a register is `1 << RegisterClass`. */
export enum Accepts {
  Nothing = 1,
  Immediate = 1 << 11,
  Memory8 = 1 << 12,
  Memory16 = 1 << 13,
  Memory32 = 1 << 14,
  Memory64 = 1 << 15,
  Memory80 = 1 << 16,
  Memory128 = 1 << 17,
  Memory256 = 1 << 18,
  MemoryBlock = 1 << 19,
  AnyMemory = 0xff << 12,
  /** The addresses of a gather. */
  XmmIndexed = 1 << 20,
  YmmIndexed = 1 << 21,
  VectorIndexed = XmmIndexed | YmmIndexed,
}

export interface OperandPattern {
  readonly field: Field;
  readonly accepts: number;
  /** The first register of the accepted class, such as `eax`. A decoder adds the encoded number to it. */
  readonly firstRegister: Register;
  /** The only register accepted, if the opcode implies one. */
  readonly fixed: Register;
  /** The bytes of a memory operand or an immediate. */
  readonly size: number;
}

/** One way to encode one mnemonic, at one operand size, in one mode. */
export interface Form {
  readonly mnemonic: Mnemonic;
  readonly operands: readonly OperandPattern[];
  /** The `accepts` of all four operands, kept flat because choosing a form is the encoder's inner loop. */
  readonly acceptsFirst: number;
  readonly acceptsSecond: number;
  readonly acceptsThird: number;
  readonly acceptsFourth: number;
  /** Whether the operands' values must be checked too, such as a fixed register or the range of an immediate. */
  readonly isPicky: boolean;
  /** In bytes; 0 for an instruction whose operand size no prefix changes. */
  readonly operandSize: number;
  readonly isNative: boolean;
  /** The W bit of the REX or VEX prefix. */
  readonly rexW: boolean;
  /** Whether the W bit is part of the opcode. */
  readonly fixesW: boolean;
  /** The vector length that a VEX prefix states, 16 or 32 bytes; 0 without that prefix. */
  readonly vexLength: number;
  /** Whether the next form encodes the same move between registers, with the two fields of ModRM exchanged. */
  readonly isReversible: boolean;
  readonly address32: boolean;
  /** 0x66, 0xf2 or 0xf3 as part of the opcode, or 0. */
  readonly requiredPrefix: number;
  readonly isExact: boolean;
  /** The opcode byte, plus 0x100 after the escape 0F, 0x200 after 0F 38, or 0x300 after 0F 3A. */
  readonly opcode: number;
  /** What goes in ModRM.reg if no operand does. */
  readonly digit: number | undefined;
  /** A ModRM byte that is part of the opcode, or 0. */
  readonly fixedModRm: number;
  readonly hasModRm: boolean;
  readonly immediateBytes: number;
  readonly isAlias: boolean;
  readonly intelName: string;
  readonly attName: string;
}

export function memoryKind(size: number): number {
  switch (size) {
    case 0:
      return Accepts.AnyMemory;
    case 1:
      return Accepts.Memory8;
    case 2:
      return Accepts.Memory16;
    case 4:
      return Accepts.Memory32;
    case 8:
      return Accepts.Memory64;
    case 10:
      return Accepts.Memory80;
    case 16:
      return Accepts.Memory128;
    case 32:
      return Accepts.Memory256;
    default:
      return Accepts.MemoryBlock;
  }
}

/** AT&T's letter for an operand size. */
export function sizeSuffix(size: number): string {
  return ' bw l   q'[size].trim();
}

function pattern(
  field: Field,
  firstRegister: Register,
  others: number,
  size: number,
  fixed: Register = Register.None,
): OperandPattern {
  let accepts = others;
  if (firstRegister !== Register.None) accepts |= 1 << registerClass(firstRegister);
  if (firstRegister === Register.Al) accepts |= 1 << RegisterClass.HighByte;
  return { field, accepts, firstRegister, fixed, size };
}

const SIZED_OPERAND = /^(rm|rr|rel|r|e|[xy]m|moffs|m[xy]?|o|a|s|u)(\d+|[vyznp])$/;

function parseOperand(text: string, operandSize: number): OperandPattern {
  const [, kind = text, width = '0'] = SIZED_OPERAND.exec(text) ?? [];
  const size = width === 'z' ? Math.min(operandSize, 4) : width > '9' ? operandSize : Number(width) / 8;
  const general = generalRegister(0, size);
  const vector = kind[0] === 'y' ? Register.Ymm0 : Register.Xmm0;
  switch (kind) {
    case 'r':
      return pattern(Field.Reg, general, 0, size);
    case 'rm':
      return pattern(Field.Rm, general, memoryKind(size), size);
    case 'rr':
      return pattern(Field.Rm, general, 0, size);
    case 'o':
      return pattern(Field.Opcode, general, 0, size);
    case 'a':
      return pattern(Field.Implied, general, 0, size, general);
    case 'e':
      return pattern(Field.Vvvv, general, 0, size);
    case 'x':
    case 'y':
      return pattern(Field.Reg, vector, 0, size);
    case 'xm':
    case 'ym':
      return pattern(Field.Rm, vector, memoryKind(size), size);
    case 'xr':
    case 'yr':
      return pattern(Field.Rm, vector, 0, size);
    case 'xv':
    case 'yv':
      return pattern(Field.Vvvv, vector, 0, size);
    case 'xi':
    case 'yi':
      return pattern(Field.UpperNibble, vector, 0, 1);
    case 'mx':
    case 'my':
      return pattern(Field.Rm, Register.None, kind === 'mx' ? Accepts.XmmIndexed : Accepts.YmmIndexed, size);
    case 'sti':
      return pattern(Field.Rm, Register.St0, 0, size);
    case 'sreg':
      return pattern(Field.Reg, Register.Es, 0, size);
    case 'm':
      return pattern(Field.Rm, Register.None, memoryKind(size), size);
    case 'moffs':
      return pattern(Field.Address, Register.None, memoryKind(size), size);

    case 's':
      return pattern(Field.Signed, Register.None, Accepts.Immediate, size);
    case 'u':
      return pattern(Field.Unsigned, Register.None, Accepts.Immediate, size);
    case 'rel':
      return pattern(Field.Relative, Register.None, Accepts.Immediate, size);
    case '1':
      return pattern(Field.Implied, Register.None, Accepts.Immediate, 0);
    default: {
      const fixed = namedRegister(text);
      if (fixed === undefined) throw new Error(`unknown operand '${text}' in the instruction table`);
      return pattern(Field.Implied, fixed & ~15, 0, 0, fixed);
    }
  }
}

/** The operand sizes that a row stands for. */
function operandSizes(
  operands: readonly string[],
  encoding: readonly string[],
  isNative: boolean,
  mode: Mode,
): number[] {
  const stated = encoding.find((word) => word[0] === 'o');
  if (stated) return [Number(stated.slice(1)) / 8];
  const widths = operands.map((operand) => SIZED_OPERAND.exec(operand)?.[2]);
  if (widths.includes('v')) return [4, 8, 2];
  if (widths.includes('y')) return [4, 8];
  if (widths.includes('p')) return [mode / 8, 2];
  if (isNative) return [mode / 8];
  return [/^(r|rm|m|moffs|o|a)8$/.test(operands[0]) ? 1 : 0];
}

/** The forms that one row of the table stands for. */
export function parseRow(row: string, mnemonic: Mnemonic, mode: Mode): Form[] {
  const [[name, operandList], encoding, notes = []] = row.split('|').map((column) => column.trim().split(/ +/));
  if (notes.includes(mode === 64 ? 'only32' : 'only64')) return [];
  const note = (key: string): string | undefined => notes.find((word) => word.startsWith(key))?.slice(key.length);
  const operandTexts = operandList?.replace('+', '').split(',') ?? [];
  const isNative = notes.includes('native') || /^(o|rm)[np]$/.test(operandTexts[0]);
  const isVector = operandTexts.some((operand) => operand[0] === 'x' || operand[0] === 'y');
  const vexLength = encoding.includes('vex') ? 16 : encoding.includes('vex256') ? 32 : 0;

  const bytes = encoding.filter((word) => /^[0-9A-F]{2}$/.test(word)).map((word) => Number.parseInt(word, 16));
  const requiredPrefix = [0x66, 0xf2, 0xf3].includes(bytes[0]) ? bytes.splice(0, 1)[0] : 0;
  const map = bytes[0] !== 0x0f ? 0 : bytes[1] === 0x38 ? 2 : bytes[1] === 0x3a ? 3 : 1;
  const [opcode, fixedModRm = 0] = bytes.slice(Math.min(map, 2));
  const digit = encoding.find((word) => word[0] === '/')?.[1];

  return operandSizes(operandTexts, encoding, isNative, mode)
    .filter((size) => size * 8 <= mode)
    .map((operandSize) => {
      const operands = operandTexts.map((text) => parseOperand(text, operandSize));
      const immediates = operands.filter(({ field }) => field >= Field.Signed || field === Field.UpperNibble);
      return {
        mnemonic,
        operands,
        acceptsFirst: operands[0]?.accepts ?? Accepts.Nothing,
        acceptsSecond: operands[1]?.accepts ?? Accepts.Nothing,
        acceptsThird: operands[2]?.accepts ?? Accepts.Nothing,
        acceptsFourth: operands[3]?.accepts ?? Accepts.Nothing,
        isPicky: operands.some(({ field }) => field === Field.Implied || field >= Field.Address),
        operandSize,
        isNative,
        rexW: encoding.includes('w1') || (operandSize === 8 && !isNative && !notes.includes('norex')),
        fixesW: encoding.includes('w0') || encoding.includes('w1'),
        vexLength,
        isReversible: vexLength !== 0 && notes.includes('reversible'),
        address32: encoding.includes('a32'),
        requiredPrefix,
        isExact: isVector || vexLength !== 0 || notes.includes('exact'),
        opcode: 0x100 * map + opcode,
        digit: digit === undefined ? undefined : Number(digit),
        fixedModRm,
        hasModRm: fixedModRm !== 0 || operands.some(({ field }) => field === Field.Rm),
        immediateBytes: immediates.reduce((sum, { size }) => sum + size, 0),
        isAlias: notes.includes('alias'),
        intelName: note('intel=') ?? name,
        attName: (note('att=') ?? (isVector ? name : `${name}*`)).replace('*', sizeSuffix(operandSize)),
      };
    });
}
