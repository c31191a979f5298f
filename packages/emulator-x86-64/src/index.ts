export type { X86Machine, X86Options } from '@callframe/emulator-x86-core';
export { createX86_64, loadX86_64 } from './load.ts';
