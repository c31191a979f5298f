export { wasm } from './backend.ts';
export { loadWasi } from './run/process.ts';
export { target as default } from './target.ts';
