import type { AddressSpace } from '@callframe/emulator-core';
import {
  decodeReal,
  type Environment,
  Exception,
  encodeReal,
  type Format,
  isNotANumber,
  isSubnormal,
  malformed,
  type Real,
  type Rounding,
} from '@callframe/emulator-core/float';
import { allExceptions, denormalOperand, indefinite } from './float-exceptions.ts';
import { X86State } from './registers.ts';

export const extendedFormat: Format = { precision: 64, exponentBits: 15, fractionBits: 64 };

/** Bits of the 16 that follow a register's value. */
export enum Tag {
  Present = 1,
  /** Zero, or normal with an exponent so moderate that no single operation on two such can overflow or underflow. */
  Ordinary = 2,
}

export const lowestOrdinaryExponent = 0x3000;
export const ordinaryExponents = 0x2000;

/** The condition codes in the status word. */
export enum Code {
  C0 = 0x100,
  C1 = 0x200,
  C2 = 0x400,
  C3 = 0x4000,
  All = 0x4700,
}

const stackFault = 0x40;
/** The error summary and busy bits, which are set while an unmasked exception is pending. */
export const pendingBits = 0x8080;
const indefiniteBits = 0xffff_c000_0000_0000_0000n;

/** What the unit remembers for an exception handler. */
interface LastInstruction {
  readonly address: number;
  /** The low three bits of its first byte after any prefixes, and the next byte. */
  readonly opcode: number;
  /** The offset of its operand in memory, or of the last one before it. */
  readonly operand: number;
}

/** The x87 register stack, for helpers. */
export class X87Unit implements Environment {
  readonly defaultNaN = indefinite;
  readonly isTinyBeforeRounding = false;
  /** What the present instruction has raised, and what it has found among its operands. */
  private raised = 0;
  private hasDenormalOperand = false;
  private hasNaNOperand = false;

  /** `unmasking` is called before the control word lets any exception trap. */
  constructor(
    private readonly memory: AddressSpace,
    private readonly unmasking: () => void,
  ) {}

  /** Runs the helper of an instruction. If an exception in its operands is unmasked, it has no result. */
  execute(reportsDenormals: boolean, run: () => void): void {
    const { top, control } = this;
    const registers = ~control & allExceptions ? this.registerBytes().slice() : undefined;
    this.raised = 0;
    this.hasDenormalOperand = false;
    this.hasNaNOperand = false;
    this.rounded(false);
    run();
    const isOutranked = this.hasNaNOperand || this.raised & (Exception.Invalid | Exception.DivisionByZero);
    if (reportsDenormals && this.hasDenormalOperand && !isOutranked) this.raise(denormalOperand);
    if (registers && this.traps(Exception.Invalid | Exception.DivisionByZero | denormalOperand)) {
      this.registerBytes().set(registers);
      this.top = top;
    }
  }

  /** Whether the present instruction has raised one of these exceptions while it is unmasked. */
  traps(exceptions: number): boolean {
    return (this.raised & ~this.control & exceptions) !== 0;
  }

  /** The unmasked exceptions that have been raised and not cleared. */
  get pending(): number {
    return this.memory.view.getInt32(X86State.X87Status, true) & ~this.control & allExceptions;
  }

  get last(): LastInstruction {
    const { view } = this.memory;
    return {
      address: view.getUint32(X86State.X87Instruction, true),
      opcode: view.getUint16(X86State.X87Opcode, true),
      operand: view.getUint32(X86State.X87Operand, true),
    };
  }

  set last({ address, opcode, operand }: LastInstruction) {
    const { view } = this.memory;
    view.setUint32(X86State.X87Instruction, address, true);
    view.setUint16(X86State.X87Opcode, opcode & 0x7ff, true);
    view.setUint32(X86State.X87Operand, operand, true);
  }

  reset(): void {
    this.control = 0x37f;
    this.status = 0;
    this.last = { address: 0, opcode: 0, operand: 0 };
    for (let index = 0; index < 8; index++) this.free(index);
  }

  get control(): number {
    return this.memory.view.getInt32(X86State.X87Control, true);
  }

  set control(word: number) {
    if (~word & allExceptions) this.unmasking();
    this.memory.view.setInt32(X86State.X87Control, (word & 0x1f3f) | 0x40, true);
  }

  get status(): number {
    const { view } = this.memory;
    const stored = view.getInt32(X86State.X87Status, true) | view.getUint16(X86State.X87C1, true);
    return stored | (this.top << 11) | (this.pending ? pendingBits : 0);
  }

  set status(word: number) {
    this.memory.view.setInt32(X86State.X87Status, word & 0x457f, true);
    this.rounded((word & Code.C1) !== 0);
    this.top = word >> 11;
  }

  get top(): number {
    return this.memory.view.getInt32(X86State.X87Top, true) >> 4;
  }

  set top(index: number) {
    this.memory.view.setInt32(X86State.X87Top, (index & 7) << 4, true);
  }

  get rounding(): Rounding {
    return (this.control >> 10) & 3;
  }

  /** The bits of precision that the basic operations keep. */
  get precision(): number {
    return [24, 64, 53, 64][(this.control >> 8) & 3];
  }

  raise(exceptions: number): void {
    this.raised |= exceptions;
    this.status |= exceptions;
  }

  /** C1 tells whether the result was rounded up in magnitude. */
  rounded(awayFromZero: boolean): void {
    this.memory.view.setUint16(X86State.X87C1, awayFromZero ? Code.C1 : 0, true);
  }

  /** Of two NaNs, the one with the larger significand wins, and then the positive one. */
  chooseNaN(left: Real, right: Real): Real {
    if (!isNotANumber(left) || !isNotANumber(right)) return isNotANumber(left) ? left : right;
    if (left.significand === right.significand) return left.negative ? right : left;
    return left.significand > right.significand ? left : right;
  }

  /** Decodes a number that the present instruction uses. */
  operand(bits: bigint, format: Format): Real {
    const value = decodeReal(bits, format);
    const isPseudoDenormal = format === extendedFormat && BigInt.asUintN(16, bits >> 63n) === 1n;
    this.hasDenormalOperand ||= isPseudoDenormal || isSubnormal(value, format);
    this.hasNaNOperand ||= isNotANumber(value);
    return value;
  }

  setCodes(codes: number): void {
    this.status = (this.status & ~Code.All) | codes;
  }

  isEmpty(index: number): boolean {
    return this.memory.view.getUint16(this.placeOf(index) + 10, true) === 0;
  }

  free(index: number): void {
    this.memory.view.setUint16(this.placeOf(index) + 10, 0, true);
  }

  /** What `st(index)` holds, even if it is empty. */
  peek(index: number): bigint {
    const { view } = this.memory;
    const place = this.placeOf(index);
    return (BigInt(view.getUint16(place + 8, true)) << 64n) | view.getBigUint64(place, true);
  }

  bits(index: number): bigint {
    return this.isEmpty(index) ? this.raiseStackFault() : this.peek(index);
  }

  setBits(index: number, bits: bigint): void {
    const { view } = this.memory;
    const place = this.placeOf(index);
    view.setBigUint64(place, bits, true);
    const head = Number(bits >> 64n);
    const moderate = ((head & 0x7fff) - lowestOrdinaryExponent) >>> 0 < ordinaryExponents;
    const ordinary = moderate ? view.getInt8(place + 7) < 0 : BigInt.asUintN(79, bits) === 0n;
    view.setInt32(place + 8, head | ((Tag.Present | (ordinary ? Tag.Ordinary : 0)) << 16), true);
  }

  pushBits(bits: bigint): void {
    this.top--;
    // C1 tells an overflow of the stack from an underflow, which is reported first.
    if (!this.isEmpty(0) && !(this.raised & stackFault)) this.rounded(true);
    this.setBits(0, this.isEmpty(0) ? bits : this.raiseStackFault());
  }

  get(index: number): Real {
    const bits = this.bits(index);
    return this.isEmpty(index) ? malformed : this.operand(bits, extendedFormat);
  }

  set(index: number, value: Real, precision: number = 64): void {
    this.setBits(index, encodeReal(value, extendedFormat, this, precision));
  }

  push(value: Real): void {
    this.pushBits(encodeReal(value, extendedFormat, this));
  }

  pop(count: number = 1): void {
    for (let done = 0; done < count; done++) {
      this.free(0);
      this.top++;
    }
  }

  private raiseStackFault(): bigint {
    this.raise(Exception.Invalid | stackFault);
    return indefiniteBits;
  }

  private registerBytes(): Uint8Array {
    return this.memory.bytes.subarray(X86State.X87Registers, X86State.X87Registers + 8 * 16);
  }

  private placeOf(index: number): number {
    return X86State.X87Registers + ((this.top + index) & 7) * 16;
  }
}
