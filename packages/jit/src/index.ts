export { type HostFunctions, type Instance, ThrownError } from '@callframe/backend-wasm';
export { type JitOptions, jit } from './jit.ts';
