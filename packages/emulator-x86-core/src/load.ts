import { type EmulatorOptions, loadLinux, readProgram } from '@callframe/emulator-core';
import { type Mode, processorFor } from '@callframe/isa-x86';
import type { Machine } from '@callframe/machine';
import { linuxAbi } from './linux/abi.ts';

/** What the x86 emulators take beside the program. */
export type X86Options = EmulatorOptions;

/** Loads a static Linux program of this width. It throws a `LoadError` if the bytes are not one. */
export function loadX86(mode: Mode, bytes: Uint8Array, options: X86Options): Machine {
  const executable = readProgram(bytes, processorFor(mode), [processorFor(mode === 64 ? 32 : 64)]);
  return loadLinux(linuxAbi(mode), executable, options);
}
