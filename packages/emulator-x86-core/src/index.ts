export { loadX86, type X86Options } from './load.ts';
