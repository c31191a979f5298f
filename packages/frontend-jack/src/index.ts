export { jack } from './frontend.ts';
export { packedGlyphs } from './os/font.ts';
export { readScreenText } from './os/screen-text.ts';
export { compileJackToVm, type JackVmResult } from './vm/compile.ts';
