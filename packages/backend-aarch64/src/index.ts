export { aarch64 } from './backend.ts';
export { target as default } from './target.ts';
