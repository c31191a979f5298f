export { wasm } from './backend.ts';
export {
  type HostFunctions,
  type Instance,
  type InstantiateOptions,
  instantiate,
  ThrownError,
} from './library/instantiate.ts';
export { loadWasi } from './run/process.ts';
export { target as default } from './target.ts';
