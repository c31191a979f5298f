export type { X86Options } from '@callframe/emulator-x86-core';
export { loadX86_64 } from './load.ts';
