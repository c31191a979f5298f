export { loadX86, type X86Options } from './x86-machine.ts';
