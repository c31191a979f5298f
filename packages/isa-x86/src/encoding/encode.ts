import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import { type CodeBuffer, type Fixup, fitsBytes, type Immediate, noRelocation, storeInteger } from '@callframe/object';
import { chooseRelocation, Use } from '../abi/choose-relocation.ts';
import { processorFor } from '../abi/processors.ts';
import { type Memory, type Mode, type Operand, Prefix } from '../instructions/instruction.ts';
import {
  isVectorRegister,
  Register,
  RegisterClass,
  registerClass,
  registerName,
  registerNumber,
} from '../instructions/register.ts';
import { Field, type Form } from '../table/form.ts';

enum Rex {
  B = 0x41,
  X = 0x42,
  R = 0x44,
  W = 0x48,
  Present = 0x40,
  /** Not a bit of the REX prefix. It marks an instruction that must have none, as those with `ah` to `bh` must. */
  Forbidden = 0x100,
}

export const SEGMENT_PREFIXES: readonly number[] = [0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65];
/** The prefixes that the last two bits of a VEX prefix stand for. */
export const VEX_PREFIXES: readonly number[] = [0, 0x66, 0xf3, 0xf2];
const PREFIX_BYTES: readonly number[] = [0, 0xf0, 0xf3, 0xf2, 0x3e];
/** More bytes than any instruction takes. */
const ROOM = 24;

function rexFor(register: Register, extension: Rex): number {
  if (register & 8) return extension;
  if (register >= Register.Ax) return 0;
  return register >= Register.Ah ? Rex.Forbidden : register >= Register.Spl ? Rex.Present : 0;
}

/** Appends one instruction, whose operands fit `form`. */
export function encodeForm(
  output: CodeBuffer,
  form: Form,
  mode: Mode,
  prefix: Prefix,
  first: Operand | undefined,
  second: Operand | undefined,
  third: Operand | undefined,
  fourth: Operand | undefined,
): void {
  const patterns = form.operands;
  let rex = form.rexW && form.vexLength === 0 ? Rex.W : 0;
  let opcode = form.opcode;
  let reg = form.digit ?? 0;
  let rm = 0;
  let vvvv = 0;
  let place: Memory | undefined;
  for (let position = 0; position < patterns.length; position++) {
    const operand = position === 0 ? first : position === 1 ? second : position === 2 ? third : fourth;
    if (typeof operand === 'number') {
      const field = patterns[position].field;
      rex |= rexFor(operand, field === Field.Reg ? Rex.R : field < Field.Vvvv ? Rex.B : Rex.Present);
      if (field === Field.Reg) reg = operand & 7;
      else if (field === Field.Rm) rm = operand & 7;
      else if (field === Field.Opcode) opcode += operand & 7;
      else if (field === Field.Vvvv) vvvv = operand & 15;
    } else if (operand?.kind === 'memory') {
      place = operand;
    }
  }

  output.reserve(ROOM);
  const bytes = output.buffer;
  let offset = output.length;
  if (place !== undefined) {
    if (place.base & 8) rex |= Rex.B;
    if (place.index & 8) rex |= Rex.X;
    if (place.segment !== Register.None) bytes[offset++] = SEGMENT_PREFIXES[registerNumber(place.segment)];
    if (addressSizeOf(place, mode) * 8 !== mode) bytes[offset++] = 0x67;
  } else if (form.address32 && mode === 64) {
    bytes[offset++] = 0x67;
  }
  if (form.operandSize === 2) bytes[offset++] = 0x66;
  if (prefix !== Prefix.None) bytes[offset++] = PREFIX_BYTES[prefix];
  if (rex !== 0 && rex !== Rex.Forbidden) {
    if (mode === 32)
      throw compileError('invalid-register', 'this instruction uses a register that exists only in 64-bit code');
    if (rex & Rex.Forbidden) {
      throw compileError(
        'invalid-register',
        'ah, bh, ch and dh cannot be used with 64-bit operands or with the registers that x86-64 added',
      );
    }
  }
  if (form.vexLength !== 0) {
    offset = encodeVex(bytes, offset, form, rex, vvvv);
  } else {
    if (form.requiredPrefix !== 0) bytes[offset++] = form.requiredPrefix;
    if (rex & Rex.Present) bytes[offset++] = rex;
    if (opcode >= 0x100) bytes[offset++] = 0x0f;
    if (opcode >= 0x200) bytes[offset++] = opcode >= 0x300 ? 0x3a : 0x38;
  }
  bytes[offset++] = opcode;

  if (place === undefined) {
    if (form.hasModRm) bytes[offset++] = form.fixedModRm || 0xc0 | (reg << 3) | rm;
  } else if (form.hasModRm) {
    offset = encodeAddress(output, offset, reg << 3, place, mode, form.immediateBytes);
  } else {
    offset = encodeField(output, offset, mode / 8, Use.Absolute, place.displacement, place.fixup);
  }

  if (form.immediateBytes > 0) {
    for (let position = 0; position < patterns.length; position++) {
      const { field, size } = patterns[position];
      if (field === Field.UpperNibble) bytes[offset++] = registerNumber(fourth as Register) << 4;
      if (field < Field.Signed) continue;
      const { value, fixup } = (
        position === 0 ? first : position === 1 ? second : position === 2 ? third : fourth
      ) as Immediate;
      if (field !== Field.Relative) {
        const use = field === Field.Signed && size < form.operandSize ? Use.Signed : Use.Absolute;
        offset = encodeField(output, offset, size, use, value, fixup);
      } else if (fixup) {
        offset = encodeField(output, offset, size, Use.Branch, Number(value) - size, fixup);
      } else {
        throw compileError('invalid-operands', 'the target of a branch must be a label');
      }
    }
  }
  output.length = offset;
}

/**
 * Writes a VEX prefix, which holds the REX bits, the escape, a further register, the vector length and the required
 * prefix. R, X, B and the register are inverted. The short form implies X, B and W of 0, and the escape 0F.
 *
 *     C4  R X B m m m m m  W v v v v L p p          C5  R v v v v L p p
 */
function encodeVex(bytes: Uint8Array, start: number, form: Form, rex: number, vvvv: number): number {
  const last = ((~vvvv & 15) << 3) | (form.vexLength === 32 ? 4 : 0) | VEX_PREFIXES.indexOf(form.requiredPrefix);
  const map = form.opcode >> 8;
  if (map === 1 && !form.rexW && (rex & 3) === 0) {
    bytes[start] = 0xc5;
    bytes[start + 1] = ((~rex & 4) << 5) | last;
    return start + 2;
  }
  bytes[start] = 0xc4;
  bytes[start + 1] = ((~rex & 7) << 5) | map;
  bytes[start + 2] = (form.rexW ? 0x80 : 0) | last;
  return start + 3;
}

/** Writes a displacement or an immediate. Until the instruction is whole, `output.length` is its start. */
function encodeField(
  output: CodeBuffer,
  offset: number,
  size: number,
  use: Use,
  value: number | bigint,
  fixup: Fixup | undefined,
): number {
  if (fixup === undefined) return storeInteger(output.buffer, offset, size, value);
  const mode = output.wordSize === 8 ? 64 : 32;
  // A difference may yet become a constant, so its modifier is looked at only after layout.
  const kind = chooseRelocation(mode, size, use, fixup.minus === undefined ? fixup : undefined);
  if (!kind) throw noRelocation(processorFor(mode), size, fixup);
  // The offset table's symbol counts from the start of the instruction, and its relocation from the field.
  const lead = kind.operand === 'got' && use < Use.Relative ? offset - output.length : 0;
  output.fixup(offset, kind, fixup, Number(value) + lead);
  return offset + size;
}

function invalidAddress(message: string): CompileError {
  return compileError('invalid-address', message);
}

/** Checks the registers of an address, and gives its width in bytes. */
function addressSizeOf(place: Memory, mode: Mode): number {
  const { base } = place;
  if (base === Register.Rip && place.index !== Register.None)
    throw invalidAddress('an address relative to rip cannot have an index');
  const index = isVectorRegister(place.index) ? Register.None : place.index;
  const leading = base === Register.None ? index : base;
  if (leading === Register.None) return mode / 8;
  const family = registerClass(leading);
  if (index !== Register.None) {
    if (registerClass(index) !== family)
      throw invalidAddress('the base and index of an address must have the same width');
    if (registerNumber(index) === 4 || index === Register.Rip)
      throw invalidAddress(`${registerName(index)} cannot be an index`);
  }
  if (family === RegisterClass.Doubleword) return 4;
  if (mode === 64 && (family === RegisterClass.Quadword || leading === Register.Rip)) return 8;
  throw invalidAddress(`${registerName(leading)} cannot hold an address in ${mode}-bit code`);
}

/** Writes ModRM, SIB and the displacement. `following` counts the bytes of the instruction after them. */
function encodeAddress(
  output: CodeBuffer,
  start: number,
  reg: number,
  place: Memory,
  mode: Mode,
  following: number,
): number {
  const { base, index, scale, fixup } = place;
  const bytes = output.buffer;
  const displacement = place.displacement | 0;
  const isWide = mode === 64 && registerClass(base || index) !== RegisterClass.Doubleword;
  if (displacement !== place.displacement && (isWide || !fitsBytes(place.displacement, 4))) {
    throw invalidAddress(`the displacement ${place.displacement} does not fit in 32 bits`);
  }
  let offset = start;
  if (base === Register.Rip) {
    bytes[offset++] = reg | 5;
    return encodeField(output, offset, 4, Use.Relative, fixup ? displacement - 4 - following : displacement, fixup);
  }

  let scaledIndex = 4 << 3;
  if (index !== Register.None) {
    if (scale !== 1 && scale !== 2 && scale !== 4 && scale !== 8)
      throw invalidAddress('the scale of an index must be 1, 2, 4 or 8');
    scaledIndex = ((31 - Math.clz32(scale)) << 6) | ((index & 7) << 3);
  }
  const use = isWide ? Use.Signed : Use.Absolute;
  if (base === Register.None) {
    // In 64-bit code, the short way to say "no base" means rip instead.
    const needsSib = mode === 64 || index !== Register.None;
    bytes[offset++] = reg | (needsSib ? 4 : 5);
    if (needsSib) bytes[offset++] = scaledIndex | 5;
    return encodeField(output, offset, 4, use, displacement, fixup);
  }

  const baseBits = base & 7;
  const isLong = fixup !== undefined || displacement !== (displacement << 24) >> 24;
  const mod = isLong ? 0x80 : displacement !== 0 || baseBits === 5 ? 0x40 : 0;
  if (index !== Register.None || baseBits === 4) {
    bytes[offset++] = mod | reg | 4;
    bytes[offset++] = scaledIndex | baseBits;
  } else {
    bytes[offset++] = mod | reg | baseBits;
  }
  if (isLong) return encodeField(output, offset, 4, use, displacement, fixup);
  if (mod !== 0) bytes[offset++] = displacement;
  return offset;
}
