import type { CodeSymbol, DataSymbol, Instruction, MemoryAccess, Register } from '@callframe/machine';
import type { Devices, Interruption } from './devices.ts';
import type { State } from './state.ts';

/** A program for the CPU or for the VM, and the way to execute it. Everything else is shared by the two machines. */
export interface Processor {
  /** Code addresses are below this. */
  readonly addressLimit: number;
  readonly symbols: readonly CodeSymbol[];
  readonly dataSymbols: readonly DataSymbol[];
  /** The ports that the program names. */
  readonly ports: ReadonlySet<number>;
  /** The address just past the program's end. */
  readonly end: number;
  /** The addresses of loops that do nothing but repeat. */
  readonly haltLoops: readonly number[];
  /** Executes one instruction. If interrupted, it leaves the state as it was. */
  step(state: State, devices: Devices): Interruption | undefined;
  /** The uses of memory that the next instruction will make, but for those of the VM's five pointers. */
  accesses(state: State): MemoryAccess[];
  registers(state: State): Register[];
  describe(address: number): Instruction | undefined;
  /** The first instruction at or after an address. Only VM code has addresses that hold none. */
  pastLabels(address: number): number;
}

export function register(name: string, value: number): Register {
  return { name, bits: 16, value: BigInt(value & 0xffff), isIncidental: name === 'PC' };
}

/** The first five words of RAM, which the VM treats as registers. */
export const POINTER_NAMES: readonly string[] = ['SP', 'LCL', 'ARG', 'THIS', 'THAT'];

export function pointerRegisters({ ram }: State): Register[] {
  return POINTER_NAMES.map((name, address) => register(name, ram[address]));
}
