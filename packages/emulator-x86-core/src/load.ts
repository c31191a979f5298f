import {
  type EmulatorOptions,
  loadLinux,
  type ProcessorMachine,
  readProgram,
  startEmpty,
} from '@callframe/emulator-core';
import { type Mode, processorFor } from '@callframe/isa-x86';
import { linuxAbi } from './linux/abi.ts';

/** What the x86 emulators take beside the program. */
export type X86Options = EmulatorOptions;

/** An x86 emulator, which can be run, inspected, written to, called and hooked. */
export type X86Machine = ProcessorMachine;

/** Loads a Linux program of this width. It throws a `LoadError` if the bytes are not one. */
export function loadX86(mode: Mode, bytes: Uint8Array, options?: X86Options): X86Machine {
  const executable = readProgram(bytes, processorFor(mode), [processorFor(mode === 64 ? 32 : 64)]);
  return loadLinux(linuxAbi(mode), executable, options);
}

/** A machine of this width with nothing in it but a stack. Give it code with `map`. */
export function createX86(mode: Mode, options?: X86Options): X86Machine {
  return startEmpty(linuxAbi(mode), options);
}
