import { type InstructionName, instructions, type ValueType } from '@callframe/isa-wasm';
import {
  type DecodedInstruction,
  type Memory,
  type Mnemonic,
  type Mode,
  type Operand,
  Register,
  RegisterClass,
  registerClass,
  registerNumber,
  registerSize,
} from '@callframe/isa-x86';
import { GuestFault, hexadecimal } from '../processor/guest-fault.ts';
import { guestBias, State } from '../processor/layout.ts';
import type { Processor } from '../processor/processor.ts';
import { constant, type Expression, I32, I64, Kind, loadRaw, select, type Term, typed } from '../tree/expression.ts';
import { add, and, convert, hasOffset, or, shiftLeft, shiftRight, truncate, typeOfSize } from '../tree/integers.ts';
import { Effect, type Operation, type Routine } from '../tree/operation.ts';
import { flagKind, flagLeft, flagRight, General, Slot, variable } from '../tree/variables.ts';
import { allFlags, explicitKind, type FlagSource, flagKindOf, queryFlags, unusedValue } from './flags.ts';

/** Says what one instruction does. */
export type Semantics = (build: Builder, ...operands: Operand[]) => void;
export type SemanticsTable = { [Name in keyof typeof Mnemonic]?: Semantics };

const loads: Record<number, InstructionName> = { 1: 'i32.load8_u', 2: 'i32.load16_u', 4: 'i32.load', 8: 'i64.load' };
const stores: Record<number, InstructionName> = { 1: 'i32.store8', 2: 'i32.store16', 4: 'i32.store', 8: 'i64.store' };

export function isMemory(operand: Operand): operand is Memory {
  return typeof operand === 'object' && operand.kind === 'memory';
}

export function immediateValue(operand: Operand): number {
  return typeof operand === 'object' && operand.kind === 'immediate' ? Number(operand.value) : 0;
}

/** The vocabulary in which semantics are written: it turns accesses to operands and flags into statements. */
export class Builder {
  readonly operation: Operation;
  readonly instruction: DecodedInstruction;
  /** The operand size, in bytes. */
  readonly size: number;
  /** The size of a pointer, in bytes. */
  readonly wordSize: number;
  readonly word: ValueType;
  private nextTemporary = Slot.FirstTemporary;
  /** The checked place of the memory operand. */
  private operandPlace: Expression | undefined;

  constructor(operation: Operation, mode: Mode) {
    this.operation = operation;
    this.instruction = operation.instruction;
    this.size = operation.instruction.operandSize;
    this.wordSize = mode / 8;
    this.word = typeOfSize(this.wordSize);
  }

  assign(target: Expression, value: Term): void {
    this.operation.statements.push({ effect: Effect.Assign, value: typed(target.type, value), target });
  }

  /** Computes a value now, so that it can be used twice, or after what it reads has changed. */
  keep(value: Expression): Expression {
    if (value.kind === Kind.Constant) return value;
    if (value.kind === Kind.Variable && (value.value as number) >= Slot.FirstTemporary) return value;
    if (this.nextTemporary === Slot.End) throw new Error('an instruction needs too many temporaries');
    const temporary = variable(this.nextTemporary++, value.type);
    this.assign(temporary, value);
    return temporary;
  }

  /** A whole general register. */
  general(number: number): Expression {
    return variable(number, this.word);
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
    return loadRaw(loads[size], 0, this.place(operand, size, false));
  }

  /** Reads an operand that will then be written. */
  modify(operand: Operand): Expression {
    if (isMemory(operand)) this.place(operand, operand.size, true);
    return this.keep(this.read(operand));
  }

  write(operand: Operand, value: Expression, size: number = this.sizeOf(operand)): void {
    if (isMemory(operand)) {
      this.storeRaw(stores[size], 0, value, this.place(operand, size, true));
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
    return add(loadRaw(loads[this.wordSize], segment === Register.Fs ? State.FsBase : State.GsBase), offset);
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

  /** Checks an access, and gives its place in the WebAssembly memory. That holds until a register changes. */
  access(address: Expression, size: number, write: boolean): Expression {
    const root = hasOffset(address) ? address.first : address;
    const value = root.kind === Kind.Variable ? address : this.keep(address);
    this.operation.statements.push({ effect: Effect.Check, value, size, write });
    return add(convert(value, I32), guestBias);
  }

  load(address: Expression, size: number): Expression {
    return loadRaw(loads[size], 0, this.access(address, size, false));
  }

  store(address: Expression, size: number, value: Expression): void {
    this.storeRaw(stores[size], 0, value, this.access(address, size, true));
  }

  /** Writes the WebAssembly memory itself, with no check. */
  storeRaw(name: InstructionName, offset: number, value: Expression, index: Term = 0): void {
    const instruction = instructions[name];
    this.operation.statements.push({ effect: Effect.Store, value, index: typed(I32, index), offset, instruction });
  }

  push(value: Expression, size: number): void {
    const pointer = this.general(General.Sp);
    this.store(add(pointer, -size), size, value);
    this.assign(pointer, add(pointer, -size));
  }

  /** Faults if the condition holds. */
  guard(condition: Expression, fault: (cpu: Processor) => GuestFault): void {
    this.operation.statements.push({ effect: Effect.Guard, value: condition, fault });
  }

  requireAlignment(address: Expression, alignment: number): void {
    if (address.kind === Kind.Constant && Number(address.value) % alignment === 0) return;
    this.guard(and(convert(address, I32), alignment - 1), (cpu) => {
      const at = cpu.addressIn(address);
      return new GuestFault('bad-address', `address ${hexadecimal(at)} is not aligned to ${alignment} bytes`, at);
    });
  }

  /** Gives the instruction a routine. Unless `divert` says when, it always runs. */
  routine(
    run: Routine['run'],
    { changes = [], readsFlags = false, changesFlags = false }: Partial<Routine> = {},
  ): void {
    this.operation.routine = { run, changes, readsFlags, changesFlags };
    if (!this.operation.statements.some(({ effect }) => effect === Effect.Divert)) this.divert(constant(I32, 1));
  }

  /** If the condition holds, the routine does the instruction's work. */
  divert(condition: Expression): void {
    this.operation.statements.push({ effect: Effect.Divert, value: condition });
  }

  /** Only `right` may depend on the flags as they were. If `when` is zero they stay unchanged. */
  setFlags(source: FlagSource, size: number, left: Expression, right: Expression, when?: Expression): void {
    const put = (part: Expression, value: Expression): void =>
      this.assign(part, when ? select(when, value, part) : value);
    put(flagRight, convert(right, I64));
    put(flagLeft, convert(left, I64));
    put(flagKind, constant(I32, flagKindOf(source, size)));
  }

  /** Replaces the flags in `mask` with `bits`, and keeps the others. */
  updateFlags(mask: number, bits: Expression, when?: Expression): void {
    const updated = or(and(queryFlags(allFlags), ~mask), bits);
    this.setExplicitFlags(when ? select(when, updated, queryFlags(allFlags)) : updated);
  }

  setExplicitFlags(bits: Expression): void {
    this.assign(flagRight, convert(bits, I64));
    this.assign(flagLeft, unusedValue);
    this.assign(flagKind, explicitKind);
  }
}
