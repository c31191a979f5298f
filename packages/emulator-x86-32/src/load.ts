import { loadX86, type X86Options } from '@callframe/emulator-x86-core';
import type { Machine } from '@callframe/machine';

/** Loads a static x86-32 Linux program from its ELF file. It throws a `LoadError` if the bytes are not one. */
export function loadX86_32(bytes: Uint8Array, options: X86Options): Machine {
  return loadX86(32, bytes, options);
}
