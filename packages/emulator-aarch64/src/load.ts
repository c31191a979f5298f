import {
  type EmulatorOptions,
  loadLinux,
  type ProcessorMachine,
  readProgram,
  startEmpty,
} from '@callframe/emulator-core';
import { AARCH64 } from '@callframe/isa-aarch64';
import { linuxAbi } from './linux/abi.ts';

/** What the emulator takes beside the program. */
export type AArch64Options = EmulatorOptions;

/** An AArch64 emulator, which can be run, inspected, written to, called and hooked. */
export type AArch64Machine = ProcessorMachine;

/** Loads an AArch64 Linux program from its ELF file. It throws a `LoadError` if the bytes are not one. */
export function loadAArch64(bytes: Uint8Array, options?: AArch64Options): AArch64Machine {
  return loadLinux(linuxAbi, readProgram(bytes, AARCH64), options);
}

/** An AArch64 machine with nothing in it but a stack. Give it code with `map`. */
export function createAArch64(options?: AArch64Options): AArch64Machine {
  return startEmpty(linuxAbi, options);
}
