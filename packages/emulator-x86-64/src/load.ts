import { createX86, loadX86, type X86Machine, type X86Options } from '@callframe/emulator-x86-core';

/** Loads a x86-64 Linux program from its ELF file. It throws a `LoadError` if the bytes are not one. */
export function loadX86_64(bytes: Uint8Array, options?: X86Options): X86Machine {
  return loadX86(64, bytes, options);
}

/** An x86-64 machine with nothing in it but a stack. Give it code with `map`. */
export function createX86_64(options?: X86Options): X86Machine {
  return createX86(64, options);
}
