import { createX86, loadX86, type X86Machine, type X86Options } from '@callframe/emulator-x86-core';

/** Loads a x86-32 Linux program from its ELF file. It throws a `LoadError` if the bytes are not one. */
export function loadX86_32(bytes: Uint8Array, options?: X86Options): X86Machine {
  return loadX86(32, bytes, options);
}

/** An x86-32 machine with nothing in it but a stack. Give it code with `map`. */
export function createX86_32(options?: X86Options): X86Machine {
  return createX86(32, options);
}
