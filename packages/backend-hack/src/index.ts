export type { HackImage } from './assembly/image.ts';
export { translateVm } from './translate/translate.ts';
