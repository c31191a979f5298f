export { hack } from './backend.ts';
export { linkVmFiles, vmInput } from './link.ts';
export { translateVm } from './translate/translate.ts';
