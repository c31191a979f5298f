import { Builder as CoreBuilder, GuestFault, hexadecimal, Signal } from '@callframe/emulator-core';
import {
  add,
  and,
  constant,
  convert,
  type Expression,
  I32,
  Kind,
  type Operation,
  or,
  shiftLeft,
  shiftRight,
  truncate,
  typeOfSize,
} from '@callframe/emulator-core/tree';
import type { ValueType } from '@callframe/isa-wasm';
import {
  type DecodedInstruction,
  isAvx,
  type Memory,
  type Mnemonic,
  type Operand,
  Register,
  RegisterClass,
  registerClass,
  registerNumber,
  registerSize,
} from '@callframe/isa-x86';
import { type FlagSource, flagKindOf } from '../processor/flags.ts';
import type { X86Processor } from '../processor/processor.ts';
import { General, X86State } from '../processor/registers.ts';

/** Says what one instruction does. */
export type Semantics = (build: Builder, ...operands: Operand[]) => void;
export type SemanticsTable = { [Name in keyof typeof Mnemonic]?: Semantics };

/** A general-protection fault, which Linux turns into `SIGSEGV` with no address. */
export function protectionFault(message: string): GuestFault {
  return new GuestFault('bad-address', message, { signal: Signal.Segmentation, code: sentByKernel });
}

/** `SI_KERNEL`. */
export const sentByKernel = 0x80;

export function isMemory(operand: Operand): operand is Memory {
  return typeof operand === 'object' && operand.kind === 'memory';
}

export function immediateValue(operand: Operand): number {
  return typeof operand === 'object' && operand.kind === 'immediate' ? Number(operand.value) : 0;
}

/** The core's builder, with x86's operands, segments and flags. */
export class Builder extends CoreBuilder<X86Processor, DecodedInstruction> {
  readonly instruction: DecodedInstruction;
  /** The operand size, in bytes. */
  readonly size: number;
  /** Whether this is the AVX form of a vector instruction. */
  readonly isAvx: boolean;
  /** For an x87 instruction that rounds: 1 if it rounded away from zero, else 0. */
  roundedUp: Expression | undefined;
  /** The checked place of the memory operand. */
  private operandPlace: Expression | undefined;

  constructor(cpu: X86Processor, operation: Operation<DecodedInstruction>) {
    super(cpu, operation);
    this.instruction = operation.instruction;
    this.isAvx = isAvx(operation.instruction.mnemonic);
    this.size = operation.instruction.operandSize;
  }

  get(number: number, size: number): Expression {
    return truncate(this.general(number), size);
  }

  /** Writing four bytes clears the rest of a register; writing fewer keeps it. */
  set(number: number, size: number, value: Expression, shift: number = 0): void {
    const register = this.general(number);
    const field = convert(truncate(value, size), this.word);
    if (size >= 4) this.assign(register, field);
    else this.assign(register, or(and(register, ~((size === 1 ? 0xff : 0xffff) << shift)), shiftLeft(field, shift)));
  }

  sizeOf(operand: Operand): number {
    return typeof operand === 'number' ? registerSize(operand) : isMemory(operand) ? operand.size : this.size;
  }

  /** An integer operand, with zeros above its size. */
  read(operand: Operand, size: number = this.sizeOf(operand)): Expression {
    if (typeof operand === 'number') {
      if (registerClass(operand) !== RegisterClass.HighByte) return this.get(registerNumber(operand), size);
      return truncate(shiftRight(this.get(registerNumber(operand) - 4, 4), 8), 1);
    }
    if (operand.kind === 'immediate') return truncate(constant(typeOfSize(size), operand.value), size);
    return this.loadAt(this.place(operand, size, false), size);
  }

  /** Reads an operand that will then be written. */
  modify(operand: Operand): Expression {
    if (isMemory(operand)) this.place(operand, operand.size, true);
    return this.keep(this.read(operand));
  }

  write(operand: Operand, value: Expression, size: number = this.sizeOf(operand)): void {
    if (isMemory(operand)) {
      this.storeAt(this.place(operand, size, true), size, value);
    } else if (typeof operand === 'number') {
      const high = registerClass(operand) === RegisterClass.HighByte;
      this.set(registerNumber(operand) - (high ? 4 : 0), size, value, high ? 8 : 0);
    }
  }

  /** What `lea` computes, in `type`: narrower arithmetic gives the same low bits. */
  effectiveAddress({ base, index, scale, displacement }: Memory, type: ValueType): Expression {
    if (base === Register.Rip) return constant(type, this.operation.next + displacement);
    const part = (register: Register): Expression => convert(this.general(registerNumber(register)), type);
    if (index === Register.None) {
      return base === Register.None ? constant(type, displacement) : add(part(base), displacement);
    }
    const scaled = shiftLeft(part(index), 31 - Math.clz32(scale));
    return add(base === Register.None ? scaled : add(part(base), scaled), displacement);
  }

  /** The address of a memory operand, with its segment's base. */
  address(operand: Memory): Expression {
    const offset = this.effectiveAddress(operand, typeOfSize(this.instruction.addressSize));
    return this.inSegment(operand.segment, convert(offset, this.word));
  }

  inSegment(segment: Register, offset: Expression): Expression {
    if (segment !== Register.Fs && segment !== Register.Gs) return offset;
    return add(this.loadAt(segment === Register.Fs ? X86State.FsBase : X86State.GsBase, this.wordSize), offset);
  }

  /** Checks the memory operand the first time that it is asked for, and gives its place. */
  place(operand: Memory, size: number, write: boolean, alignment: number = 1): Expression {
    if (!this.operandPlace) {
      const address = this.address(operand);
      if (alignment > 1) this.requireAlignment(address, alignment);
      this.operandPlace = this.access(address, size, write);
    }
    return this.operandPlace;
  }

  push(value: Expression, size: number): void {
    const pointer = this.general(General.Sp);
    this.store(add(pointer, -size), size, value);
    this.assign(pointer, add(pointer, -size));
  }

  requireAlignment(address: Expression, alignment: number): void {
    if (address.kind === Kind.Constant && Number(address.value) % alignment === 0) return;
    this.guard(and(convert(address, I32), alignment - 1), (cpu) => {
      return protectionFault(`address ${hexadecimal(cpu.addressIn(address))} is not aligned to ${alignment} bytes`);
    });
  }

  setFlags(source: FlagSource, size: number, left: Expression, right: Expression, when?: Expression): void {
    this.recordFlags(flagKindOf(source, size), left, right, when);
  }
}
