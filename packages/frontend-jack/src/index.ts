export { jack } from './frontend.ts';
export { readScreenText } from './os/screen-text.ts';
export { compileJackToVm, type JackVmResult } from './vm/compile.ts';
