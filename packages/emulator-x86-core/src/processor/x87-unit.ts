import {
  decodeReal,
  type Environment,
  Exception,
  encodeReal,
  extendedFormat,
  type Real,
  type Rounding,
  rejected,
} from '../float/real.ts';
import type { AddressSpace } from './address-space.ts';
import { State } from './layout.ts';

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
const indefiniteBits = 0xffff_c000_0000_0000_0000n;

/** The x87 register stack, for routines. Every exception acts as if it were masked. */
export class X87Unit implements Environment {
  private readonly memory: AddressSpace;

  constructor(memory: AddressSpace) {
    this.memory = memory;
  }

  reset(): void {
    this.control = 0x37f;
    this.status = 0;
    for (let index = 0; index < 8; index++) this.free(index);
  }

  get control(): number {
    return this.memory.view.getInt32(State.X87Control, true);
  }

  set control(word: number) {
    this.memory.view.setInt32(State.X87Control, (word & 0x1f3f) | 0x40, true);
  }

  get status(): number {
    return this.memory.view.getInt32(State.X87Status, true) | (this.top << 11);
  }

  set status(word: number) {
    this.memory.view.setInt32(State.X87Status, word & 0x477f, true);
    this.top = word >> 11;
  }

  get top(): number {
    return this.memory.view.getInt32(State.X87Top, true) >> 4;
  }

  set top(index: number) {
    this.memory.view.setInt32(State.X87Top, (index & 7) << 4, true);
  }

  get rounding(): Rounding {
    return (this.control >> 10) & 3;
  }

  /** The bits of precision that the basic operations keep. */
  get precision(): number {
    return [24, 64, 53, 64][(this.control >> 8) & 3];
  }

  raise(exceptions: number): void {
    this.status |= exceptions;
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
    return this.isEmpty(index) ? this.faultOfStack() : this.peek(index);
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
    this.setBits(0, this.isEmpty(0) ? bits : this.faultOfStack());
  }

  get(index: number): Real {
    const bits = this.bits(index);
    return this.isEmpty(index) ? rejected : decodeReal(bits, extendedFormat);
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

  private faultOfStack(): bigint {
    this.raise(Exception.Invalid | stackFault);
    return indefiniteBits;
  }

  private placeOf(index: number): number {
    return State.X87Registers + ((this.top + index) & 7) * 16;
  }
}
