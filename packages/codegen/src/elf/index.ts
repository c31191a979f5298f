export { ElfBackend } from './backend.ts';
export type { Call } from './listings.ts';
export { LINK_SETTINGS } from './settings.ts';
export { assembleObject, defineRoutine, type ObjectStreamOf, type Toolchain } from './toolchain.ts';
