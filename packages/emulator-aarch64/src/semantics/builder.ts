import { Builder as CoreBuilder } from '@callframe/emulator-core';
import {
  add,
  constant,
  convert,
  type Expression,
  extractLane,
  I32,
  I64,
  replaceLane,
  rotateRight,
  shiftLeft,
  shiftRight,
  shiftRightSigned,
  shuffle,
  signExtend,
  type Term,
  truncate,
  typed,
  typeOfSize,
  vectorRegister,
  zeroVector,
} from '@callframe/emulator-core/tree';
import {
  type Immediate,
  type Lane,
  laneBytes,
  type Operand,
  type Register,
  registerNumber,
  registerView,
  type Shift,
  targetOf,
  View,
  viewBytes,
  ZERO_NUMBER,
} from '@callframe/isa-aarch64';
import { type AArch64Processor, type Decoded, stackPointer } from '../processor/processor.ts';

/** Writes an instruction's meaning. Each declares the operands that it takes, which the decoder guarantees. */
export type Semantics = (build: Builder, ...operands: never[]) => void;

/** By mnemonic. Several mnemonics, with spaces between, may share an entry. */
export type SemanticsTable = Readonly<Record<string, Semantics>>;

const SHIFTS = { lsl: shiftLeft, lsr: shiftRight, asr: shiftRightSigned, ror: rotateRight };

/** The bytes of a register that an operand names. */
export function sizeOf(register: Register): number {
  return viewBytes(registerView(register));
}

export function laneSizeOf(operand: Register | Lane): number {
  return laneBytes(registerView(typeof operand === 'number' ? operand : operand.register));
}

export function isGeneral(operand: Operand | undefined): operand is Register {
  return typeof operand === 'number' && registerView(operand) <= View.X;
}

/** A small constant, such as a count. */
export function countOf({ value }: Immediate): number {
  return Number(value);
}

/** The low `size` bytes of an integer, extended to a type. */
export function extend(value: Expression, size: number, isSigned: boolean, type: Expression['type']): Expression {
  if (size === 8) return convert(value, type);
  return isSigned ? signExtend(convert(value, I32), size, type) : convert(truncate(value, size), type);
}

/** Adds AArch64's operands to the core's builder. */
export class Builder extends CoreBuilder<AArch64Processor, Decoded> {
  /** A general register or a constant, after any shift. It is an `i32` if `size` is 4, and an `i64` if 8. */
  read(operand: Register | Immediate, shift?: Shift, size: number = sizeOf(operand as Register)): Expression {
    const type = typeOfSize(size);
    const amount = shift?.amount ?? 0;
    if (typeof operand !== 'number') return constant(type, BigInt(operand.value) << BigInt(amount));
    const number = registerNumber(operand);
    if (number === ZERO_NUMBER) return constant(type, 0);
    const whole = this.general(Math.min(number, stackPointer));
    if (!shift) return convert(whole, type);
    const { operator } = shift;
    if (operator in SHIFTS) return SHIFTS[operator as keyof typeof SHIFTS](convert(whole, type), amount);
    return shiftLeft(extend(whole, 1 << 'bhwx'.indexOf(operator[3]), operator[0] === 's', type), amount);
  }

  /** Writing a W register clears the upper half. */
  write(register: Register, value: Term): void {
    const number = registerNumber(register);
    if (number === ZERO_NUMBER) return;
    const type = typeOfSize(sizeOf(register));
    this.assign(this.general(Math.min(number, stackPointer)), convert(convert(typed(type, value), type), I64));
  }

  /** The address that a branch, `adr` or the load of a literal names. */
  get target(): number {
    return targetOf(this.operation.instruction, this.operation.address) ?? 0;
  }

  /** A base register plus a constant. */
  offset(base: Register, distance: number): Expression {
    return add(this.read(base), distance);
  }

  /** All 128 bits of a register, or one lane repeated to fill them. */
  vector(operand: Register | Lane): Expression {
    if (typeof operand === 'number') return vectorRegister(registerNumber(operand));
    const whole = this.vector(operand.register);
    return shuffle(whole, whole, laneSizeOf(operand), new Array(16).fill(operand.index));
  }

  /** Writes the bytes that a register's view covers, and clears the rest. */
  setVector(register: Register, value: Expression): void {
    const size = sizeOf(register);
    if (size === 16) this.assign(this.vector(register), value);
    else if (size === 8) this.assign(this.vector(register), replaceLane(value, 8, 1, constant(I64, 0)));
    else this.setBits(register, extractLane(value, size, 0));
  }

  /** A general register, a scalar or a lane, as an integer. */
  bits(operand: Register | Lane): Expression {
    if (typeof operand !== 'number')
      return extractLane(this.vector(operand.register), laneSizeOf(operand), operand.index);
    return registerView(operand) <= View.X ? this.read(operand) : extractLane(this.vector(operand), sizeOf(operand), 0);
  }

  /** Only writing a lane keeps the rest of its register. */
  setBits(operand: Register | Lane, value: Expression): void {
    const register = typeof operand === 'number' ? operand : operand.register;
    if (registerView(register) <= View.X) {
      this.write(register, value);
      return;
    }
    const whole = this.vector(register);
    const [rest, index] = typeof operand === 'number' ? [zeroVector, 0] : [whole, operand.index];
    this.assign(whole, replaceLane(rest, sizeOf(register), index, value));
  }

  /**
   * How many lanes the instruction works on. Where lanes differ in size, a register of narrow ones may have twice as
   * many, and the instruction then means its upper half.
   */
  get laneCount(): number {
    const registers = this.operation.instruction.operands.filter((operand) => typeof operand === 'number');
    return Math.min(...registers.map((register) => sizeOf(register) / laneSizeOf(register)));
  }

  isUpperHalf(operand: Register | Lane): boolean {
    return typeof operand === 'number' && sizeOf(operand) > this.laneCount * laneSizeOf(operand);
  }

  /** The lanes that the instruction works on, at the bottom of a vector. The only constant among them is zero. */
  lanes(operand: Operand): Expression {
    if (typeof operand !== 'number' && (operand as Lane).kind !== 'lane') return zeroVector;
    const whole = this.vector(operand as Register | Lane);
    return this.isUpperHalf(operand as Register | Lane) ? shuffle(whole, whole, 8, [1, 1]) : whole;
  }

  setLanes(register: Register, value: Expression): void {
    if (!this.isUpperHalf(register)) this.setVector(register, value);
    else this.assign(this.vector(register), shuffle(this.vector(register), value, 8, [0, 2]));
  }
}
