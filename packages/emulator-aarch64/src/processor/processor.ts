import { type AddressSpace, type Architecture, Processor, type RegisterAccess, State } from '@callframe/emulator-core';
import {
  type Instruction,
  registerNamed,
  registerNumber,
  registerView,
  STACK_NUMBER,
  View,
  viewBytes,
  ZERO_NUMBER,
} from '@callframe/isa-aarch64';
import type { Register } from '@callframe/machine';
import { conditionFlags } from './flags.ts';
import { Control, Status, toleratedHazards } from './float-unit.ts';

/** The core's numbers for these. It has no zero register, so `sp` takes that place. */
export const framePointer = 29;
export const linkRegister = 30;
export const stackPointer = 31;

/** Where the registers that the core does not know lie in the processor's state. */
export const OwnState: Readonly<Record<'ThreadPointer' | 'Monitor' | 'Fpcr' | 'Fpsr', number>> = {
  ThreadPointer: State.Guest,
  /** The address of the last exclusive load, or 0 if an exclusive store must fail. */
  Monitor: State.Guest + 8,
  Fpcr: State.Guest + 16,
  Fpsr: State.Guest + 20,
};

/** An instruction, and the bits that it was decoded from. */
export interface Decoded extends Instruction {
  readonly word: number;
}

const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, number) => prefix + number);
const registerNames = [...numbered('x', 31), 'sp'];
const vectorNames = numbered('v', 32);
const argumentRegisters = [0, 1, 2, 3, 4, 5, 6, 7];

const architecture: Architecture = {
  wordSize: 8,
  longestInstruction: 4,
  registerNames,
  vectorNames,
  stackPointer,
  linkRegister,
  dividesByZero: true,
  stack: { growth: 'down', pointer: 'sp', framePointer: 'x29', wordSize: 8, alignment: 16 },
  calls: { redZone: 0, debugRegisters: [...registerNames, 'pc', ...new Array(31).fill(''), ...vectorNames] },
  conventions: {
    aapcs64: { integerRegisters: argumentRegisters, floatRegisters: argumentRegisters, resultRegisters: [0] },
  },
  programCounterName: 'pc',
  flags: conditionFlags,
};

/** The registers of an AArch64 processor, as helpers see them. `guest.ts` adds the decoder. */
export abstract class AArch64Processor extends Processor<Decoded> {
  constructor(memory: AddressSpace) {
    super(architecture, memory);
    this.fpcr = 0;
  }

  /** The flags where `mrs` puts them, in bits 28 to 31. */
  get nzcv(): number {
    return (this.flags() << 28) >>> 0;
  }

  set nzcv(bits: number) {
    this.setFlags(bits >>> 28);
  }

  get fpcr(): number {
    return this.state.getInt32(OwnState.Fpcr, true);
  }

  set fpcr(bits: number) {
    this.state.setInt32(OwnState.Fpcr, bits & Control.Writable, true);
    this.tolerate(toleratedHazards(this.fpcr, this.fpsr));
  }

  get fpsr(): number {
    return this.state.getInt32(OwnState.Fpsr, true);
  }

  set fpsr(bits: number) {
    this.state.setInt32(OwnState.Fpsr, bits & Status.Writable, true);
    this.tolerate(toleratedHazards(this.fpcr, this.fpsr));
  }

  /** Other code may now write the memory that an exclusive load has read, so its store must fail. */
  override preempted(): void {
    this.state.setBigUint64(OwnState.Monitor, 0n, true);
  }

  registers(): Register[] {
    return [
      ...registerNames.map((name, number) => ({ name, bits: 64, value: this.register(number) })),
      { name: 'pc', bits: 64, value: BigInt(this.programCounter), isIncidental: true },
      { name: 'nzcv', bits: 32, value: BigInt(this.nzcv), isIncidental: true },
      ...vectorNames.map((name, number) => ({ name, bits: 128, value: this.vector(number) })),
      { name: 'fpcr', bits: 32, value: BigInt(this.fpcr) },
      { name: 'fpsr', bits: 32, value: BigInt(this.fpsr), isIncidental: true },
    ];
  }

  override findRegister(name: string): RegisterAccess | undefined {
    if (name === 'nzcv' || name === 'fpcr' || name === 'fpsr') {
      return {
        get: () => BigInt(this[name]),
        set: (value) => {
          this[name] = Number(BigInt.asUintN(32, value));
        },
      };
    }
    if (name !== 'tpidr_el0') return super.findRegister(name) ?? this.findView(name);
    return {
      get: () => this.state.getBigUint64(OwnState.ThreadPointer, true),
      set: (value) => this.state.setBigUint64(OwnState.ThreadPointer, value, true),
    };
  }

  /** A name such as `w0`, `lr` or `d1`. As in an instruction, writing a part clears the rest. */
  private findView(name: string): RegisterAccess | undefined {
    const register = name[0] === 'v' ? undefined : registerNamed(name);
    if (register === undefined) return undefined;
    const [view, number] = [registerView(register), registerNumber(register)];
    if (view <= View.X && number === ZERO_NUMBER) return undefined;
    const whole = super.findRegister(number === STACK_NUMBER ? 'sp' : (view <= View.X ? 'x' : 'v') + number);
    const cut = (value: bigint): bigint => BigInt.asUintN(8 * viewBytes(view), value);
    return whole && { get: () => cut(whole.get()), set: (value) => whole.set(cut(value)) };
  }
}
