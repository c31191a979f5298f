import type { Mode } from '@callframe/isa-x86';
import { evaluate } from '../interpreter/evaluate.ts';
import type { Value } from '../interpreter/meanings.ts';
import { allFlags, type FlagSource, flagKindOf, queryFlags } from '../semantics/flags.ts';
import type { Expression } from '../tree/expression.ts';
import { Slot } from '../tree/variables.ts';
import type { AddressSpace } from './address-space.ts';
import { State } from './layout.ts';
import { X87Unit } from './x87-unit.ts';

const flagsQuery = queryFlags(allFlags);

/** The registers and memory of a guest, as code written in TypeScript sees them. */
export class Processor {
  readonly mode: Mode;
  readonly wordSize: number;
  readonly memory: AddressSpace;
  readonly x87: X87Unit;
  /** The interpreter's values of temporaries, by slot. */
  readonly temporaries: Value[] = new Array(Slot.End).fill(0n);
  programCounter = 0;
  steps = 0;

  constructor(mode: Mode, memory: AddressSpace) {
    this.mode = mode;
    this.wordSize = mode / 8;
    this.memory = memory;
    this.x87 = new X87Unit(memory);
    this.state.setInt32(State.ControlFlags, 0x202, true);
    this.resetFloats();
  }

  resetFloats(): void {
    this.x87.reset();
    this.state.setInt32(State.Mxcsr, 0x1f80, true);
  }

  /** Indexed by `State`. */
  get state(): DataView {
    return this.memory.view;
  }

  /** How SSE rounds. */
  get rounding(): number {
    return (this.state.getInt32(State.Mxcsr, true) >> 13) & 3;
  }

  register(number: number): bigint {
    return this.state.getBigUint64(State.General + number * 8, true);
  }

  setRegister(number: number, value: bigint): void {
    this.state.setBigUint64(State.General + number * 8, this.mode === 64 ? value : BigInt.asUintN(32, value), true);
  }

  /** The low four or eight bytes of a register, as an address or a count. */
  unsigned(number: number, size: number = this.wordSize): number {
    const low = this.state.getUint32(State.General + number * 8, true);
    return size === 4 ? low : low + this.state.getUint32(State.General + number * 8 + 4, true) * 2 ** 32;
  }

  /** Adds to the low four or eight bytes of a register. */
  advance(number: number, amount: number, size: number): void {
    const sum = this.register(number) + BigInt(amount);
    this.setRegister(number, size === 4 ? BigInt.asUintN(32, sum) : sum);
  }

  flags(): number {
    return this.evaluate(flagsQuery) as number;
  }

  setFlags(bits: number): void {
    this.state.setInt32(State.FlagKind, 0, true);
    this.state.setBigInt64(State.FlagRight, BigInt(bits), true);
  }

  recordFlags(source: FlagSource, size: number, left: bigint, right: bigint): void {
    this.state.setInt32(State.FlagKind, flagKindOf(source, size), true);
    this.state.setBigUint64(State.FlagLeft, left, true);
    this.state.setBigUint64(State.FlagRight, right, true);
  }

  evaluate(expression: Expression): Value {
    return evaluate(expression, this);
  }

  /** The value of an expression as an address. One too large to be exact is also too large to be mapped. */
  addressIn(expression: Expression): number {
    const value = evaluate(expression, this);
    return typeof value === 'bigint' ? Number(BigInt.asUintN(64, value)) : (value as number) >>> 0;
  }

  /** Reads an unsigned integer of any size from guest memory, or throws a fault. */
  load(address: number, size: number): bigint {
    const offset = this.memory.require(address, size, false);
    if (size === 8) return this.state.getBigUint64(offset, true);
    let value = 0n;
    for (let index = size - 1; index >= 0; index--) value = (value << 8n) | BigInt(this.memory.bytes[offset + index]);
    return value;
  }

  store(address: number, size: number, value: bigint): void {
    const offset = this.memory.require(address, size, true);
    for (let index = 0, rest = value; index < size; index++, rest >>= 8n) {
      this.memory.bytes[offset + index] = Number(rest & 0xffn);
    }
  }
}
