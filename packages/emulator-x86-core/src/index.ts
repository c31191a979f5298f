export { createX86, loadX86, type X86Machine, type X86Options } from './load.ts';
