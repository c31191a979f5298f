export type { X86Description } from './architecture.ts';
export { X86Backend } from './backend.ts';
export type { Convention } from './conventions/convention.ts';
