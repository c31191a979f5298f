export type { Convention } from '@callframe/codegen-x86';
export { x86_64 } from './backend.ts';
