export type { Convention } from '@callframe/codegen-x86';
export { x86_32 } from './backend.ts';
