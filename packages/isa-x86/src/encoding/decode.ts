import { immediate } from '@callframe/object';
import {
  type DecodedInstruction,
  isLockable,
  type Memory,
  type Mode,
  memory,
  type Operand,
  Prefix,
} from '../instructions/instruction.ts';
import { isAvx, isStringOperation, Mnemonic } from '../instructions/mnemonic.ts';
import { generalRegister, Register, registerNumber, vectorRegister } from '../instructions/register.ts';
import { Accepts, Field, type Form, type OperandPattern } from '../table/form.ts';
import { formsWhere } from '../table/forms.ts';
import { SEGMENT_PREFIXES, VEX_PREFIXES } from './encode.ts';

const LONGEST_INSTRUCTION = 15;
/** The forms of each opcode, without and with a VEX prefix. Each index is made when it is first needed. */
const legacyForms: Partial<Record<Mode, Form[][]>> = {};
const vexForms: Partial<Record<Mode, Form[][]>> = {};

function indexForms(mode: Mode, hasVex: boolean): Form[][] {
  const index = Array.from({ length: 0x400 }, (): Form[] => []);
  // Forms that fix more of the encoding are tried first: `pause` before `nop`, and `nop` before `xchg`.
  const demands = (form: Form): number => (form.requiredPrefix ? 2 : 0) + Number(form.mnemonic === Mnemonic.Nop);
  for (const form of formsWhere((mnemonic) => hasVex || !isAvx(mnemonic), mode).sort(
    (a, b) => demands(b) - demands(a),
  )) {
    if (form.isAlias || hasVex !== (form.vexLength !== 0)) continue;
    const count = form.operands.some(({ field }) => field === Field.Opcode) ? 8 : 1;
    for (let register = 0; register < count; register++) index[form.opcode + register].push(form);
  }
  return index;
}

/**
 * Reads the instruction at `offset`, which is loaded at `address`. Gives nothing if it is unknown or cut short.
 * Immediates are sign-extended numbers, except that counts and selectors are unsigned and 64-bit ones are bigints.
 */
export function decode(
  bytes: Uint8Array,
  offset: number,
  mode: Mode,
  address: number = offset,
): DecodedInstruction | undefined {
  return new Decoder(bytes, offset, mode).decode(address);
}

/** A gather is invalid unless its destination, indexes and mask are three different registers. */
function sharesRegister([destination, place, mask]: readonly Operand[]): boolean {
  return new Set([destination as Register, (place as Memory).index, mask as Register].map(registerNumber)).size < 3;
}

class Decoder {
  private readonly bytes: Uint8Array;
  private readonly start: number;
  private readonly mode: Mode;
  private offset: number;
  private rex = 0;
  private repeat = 0;
  private isLocked = false;
  private hasSizePrefix = false;
  private addressSize: number;
  private segment = Register.None;
  private opcode = 0;
  private modRm = 0;
  private vexLength = 0;
  private vvvv = 0;

  constructor(bytes: Uint8Array, start: number, mode: Mode) {
    this.bytes = bytes;
    this.start = start;
    this.offset = start;
    this.mode = mode;
    this.addressSize = mode / 8;
  }

  decode(address: number): DecodedInstruction | undefined {
    this.readPrefixes();
    if (!this.readOpcode()) return undefined;
    this.modRm = this.bytes[this.offset];
    const formsByOpcode = this.vexLength === 0 ? legacyForms : vexForms;
    formsByOpcode[this.mode] ??= indexForms(this.mode, this.vexLength !== 0);
    const form = formsByOpcode[this.mode]?.[this.opcode].find((candidate) => this.matches(candidate));
    // 16-bit addresses are not supported, but linkers pad calls with their prefix.
    if (!form || (this.addressSize === 2 && form.mnemonic !== Mnemonic.Call)) return undefined;
    if (this.addressSize === 2 && form.hasModRm) return undefined;
    if (form.hasModRm) this.offset++;

    const operands = form.operands.map((pattern) => this.operand(pattern, address));
    const length = this.offset - this.start;
    if (length > LONGEST_INSTRUCTION || this.offset > this.bytes.length) return undefined;
    if (this.isLocked && !isLockable(form.mnemonic, operands)) return undefined;
    if (form.acceptsSecond & Accepts.VectorIndexed && sharesRegister(operands)) return undefined;
    return {
      mnemonic: form.mnemonic,
      operands,
      prefix: this.prefix(form),
      length,
      operandSize: form.operandSize || 4,
      addressSize: Math.max(this.addressSize, 4),
      segment: this.segment,
    };
  }

  private readPrefixes(): void {
    for (; this.offset - this.start < LONGEST_INSTRUCTION; this.offset++) {
      const byte = this.bytes[this.offset];
      if (this.mode === 64 && (byte & 0xf0) === 0x40) {
        this.rex = byte;
        continue;
      }
      if (byte === 0x66) this.hasSizePrefix = true;
      else if (byte === 0x67) this.addressSize = this.mode / 16;
      else if (byte === 0xf0) this.isLocked = true;
      else if (byte === 0xf2 || byte === 0xf3) this.repeat = byte;
      else if (!SEGMENT_PREFIXES.includes(byte)) return;
      // 64-bit code ignores the other segments, even after fs or gs.
      else if (this.mode === 32 || byte >= 0x64 || this.segment < Register.Fs)
        this.segment = Register.Es + SEGMENT_PREFIXES.indexOf(byte);
      // A REX prefix counts only right before the opcode.
      this.rex = 0;
    }
  }

  /** Reads the opcode with its escape or VEX prefix, and tells whether they are valid. */
  private readOpcode(): boolean {
    this.opcode = this.unsigned(1);
    // In 32-bit code, C4 and C5 start a VEX prefix only if the next byte could not be the ModRM of `les` or `lds`.
    if ((this.opcode & 0xfe) === 0xc4 && (this.mode === 64 || this.bytes[this.offset] >= 0xc0)) return this.readVex();
    if (this.opcode === 0x0f) this.opcode = 0x100 + this.unsigned(1);
    if (this.opcode === 0x138) this.opcode = 0x200 + this.unsigned(1);
    else if (this.opcode === 0x13a) this.opcode = 0x300 + this.unsigned(1);
    return true;
  }

  /** Sets the state that the prefixes which VEX replaces would have set. `encodeVex` shows the layout. */
  private readVex(): boolean {
    if (this.rex !== 0 || this.repeat !== 0 || this.hasSizePrefix) return false;
    const isShort = this.opcode === 0xc5;
    const first = this.unsigned(1);
    const last = isShort ? first & 0x7f : this.unsigned(1);
    const map = isShort ? 1 : first & 31;
    const extensions = this.mode === 32 ? 0 : (~first >> 5) & (isShort ? 4 : 7);
    this.rex = extensions | ((last >> 4) & 8);
    this.vvvv = (~last >> 3) & 15;
    this.vexLength = last & 4 ? 32 : 16;
    this.repeat = VEX_PREFIXES[last & 3];
    this.opcode = 0x100 * map + this.unsigned(1);
    return map >= 1 && map <= 3;
  }

  private prefix({ mnemonic, hasModRm }: Form): Prefix {
    if (this.isLocked) return Prefix.Lock;
    if (this.repeat !== 0 && isStringOperation(mnemonic))
      return this.repeat === 0xf3 ? Prefix.Repeat : Prefix.RepeatWhileNotEqual;
    const isIndirect = hasModRm && (mnemonic === Mnemonic.Jmp || mnemonic === Mnemonic.Call);
    return isIndirect && this.segment === Register.Ds ? Prefix.NoTrack : Prefix.None;
  }

  private matches(form: Form): boolean {
    if (form.vexLength !== 0 && !this.vexMatches(form)) return false;
    if (form.isExact) {
      if (form.requiredPrefix !== (this.repeat || (this.hasSizePrefix ? 0x66 : 0))) return false;
    } else if ((form.requiredPrefix !== 0 || form.opcode >= 0x200) && form.requiredPrefix !== this.repeat) {
      return false;
    }
    if (form.mnemonic === Mnemonic.Pause) return true;
    if (form.opcode === 0x90 && form.mnemonic === Mnemonic.Nop) return (this.rex & 1) === 0;
    if (form.opcode === 0xe3 && form.address32 !== (this.addressSize === 4)) return false;
    return this.sizeMatches(form) && (!form.hasModRm || this.modRmMatches(form));
  }

  private vexMatches(form: Form): boolean {
    if (form.vexLength !== this.vexLength || (form.fixesW && form.rexW !== ((this.rex & 8) !== 0))) return false;
    return this.vvvv === 0 || form.operands.some(({ field }) => field === Field.Vvvv);
  }

  private sizeMatches(form: Form): boolean {
    const isWide = (this.rex & 8) !== 0;
    const isNarrow = this.hasSizePrefix && !isWide && !form.isExact;
    if (form.operandSize === 1) return true;
    if (form.operandSize === 0) return !isNarrow;
    return form.operandSize === (isNarrow ? 2 : isWide ? 8 : form.isNative ? this.mode / 8 : 4);
  }

  private modRmMatches(form: Form): boolean {
    if (form.fixedModRm !== 0) return form.fixedModRm === this.modRm;
    const reg = (this.modRm >> 3) & 7;
    if (form.digit !== undefined && form.digit !== reg) return false;
    return form.operands.every(({ field, accepts, firstRegister }, position) => {
      // There are six segment registers, and cs cannot be loaded.
      if (firstRegister === Register.Es) return reg < 6 && (position > 0 || reg !== 1);
      if (field !== Field.Rm) return true;
      if (accepts & Accepts.VectorIndexed) return this.modRm < 0xc0 && (this.modRm & 7) === 4;
      return this.modRm >= 0xc0 ? firstRegister !== Register.None : (accepts & Accepts.AnyMemory) !== 0;
    });
  }

  private operand(pattern: OperandPattern, address: number): Operand {
    const { size } = pattern;
    switch (pattern.field) {
      case Field.Implied:
        return pattern.fixed === Register.None ? immediate(1) : pattern.fixed;
      case Field.Reg:
        return this.register(pattern, this.modRm >> 3, this.rex & 4);
      case Field.Opcode:
        return this.register(pattern, this.opcode, this.rex & 1);
      case Field.Rm:
        return this.modRm >= 0xc0 ? this.register(pattern, this.modRm, this.rex & 1) : this.memory(pattern);
      case Field.Vvvv:
        return pattern.firstRegister + (this.vvvv & (this.mode === 64 ? 15 : 7));
      case Field.UpperNibble:
        return pattern.firstRegister + ((this.unsigned(1) >> 4) & (this.mode === 64 ? 15 : 7));
      case Field.Address: {
        const place = this.addressSize === 8 ? Number(this.quadword()) : this.unsigned(4);
        return memory(size, Register.None, place, Register.None, 1, undefined, this.segment);
      }
      case Field.Signed:
        return immediate(size === 8 ? this.quadword() : this.signed(size));
      case Field.Unsigned:
        return immediate(this.unsigned(size));
      case Field.Relative: {
        const target = this.signed(size) + address + this.offset - this.start;
        return immediate(this.mode === 32 ? target >>> 0 : target);
      }
    }
  }

  private register({ firstRegister }: OperandPattern, bits: number, extension: number): Register {
    const number = bits & 7;
    if (firstRegister === Register.Al && this.rex === 0 && number >= 4) return Register.Ah + number - 4;
    return firstRegister + number + (extension !== 0 && firstRegister < Register.St0 ? 8 : 0);
  }

  private memory({ size, accepts }: OperandPattern): Memory {
    const mod = this.modRm >> 6;
    const hasSib = (this.modRm & 7) === 4;
    const sib = hasSib ? this.unsigned(1) : 0x20 | (this.modRm & 7);
    const indexNumber = ((sib >> 3) & 7) | (hasSib && this.rex & 2 ? 8 : 0);
    let index = indexNumber === 4 ? Register.None : generalRegister(indexNumber, this.addressSize);
    if (accepts & Accepts.VectorIndexed) index = vectorRegister(indexNumber, accepts & Accepts.YmmIndexed ? 32 : 16);
    const hasBase = mod !== 0 || (sib & 7) !== 5;
    let base = this.mode === 64 && !hasSib ? Register.Rip : Register.None;
    if (hasBase) base = generalRegister((sib & 7) | (this.rex & 1 ? 8 : 0), this.addressSize);
    const displacement = mod === 1 ? this.signed(1) : mod === 2 || !hasBase ? this.signed(4) : 0;
    return memory(
      size,
      base,
      displacement,
      index,
      index === Register.None ? 1 : 1 << (sib >> 6),
      undefined,
      this.segment,
    );
  }

  /** Reads zeros past the end, which `decode` then notices by the length. */
  private unsigned(size: number): number {
    let value = 0;
    for (let shift = 0; shift < size * 8; shift += 8) value |= this.bytes[this.offset++] << shift;
    return value >>> 0;
  }

  private signed(size: number): number {
    const shift = 32 - size * 8;
    return (this.unsigned(size) << shift) >> shift;
  }

  private quadword(): bigint {
    return BigInt(this.unsigned(4)) + (BigInt(this.signed(4)) << 32n);
  }
}
