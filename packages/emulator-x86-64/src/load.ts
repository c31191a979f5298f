import { loadX86, type X86Options } from '@callframe/emulator-x86-core';
import type { Machine } from '@callframe/machine';

/** Loads a static x86-64 Linux program from its ELF file. It throws a `LoadError` if the bytes are not one. */
export function loadX86_64(bytes: Uint8Array, options: X86Options): Machine {
  return loadX86(64, bytes, options);
}
