export type { X86Machine, X86Options } from '@callframe/emulator-x86-core';
export { createX86_32, loadX86_32 } from './load.ts';
