export { type AArch64Machine, type AArch64Options, createAArch64, loadAArch64 } from './load.ts';
