export { cleanUp, type OptimizeOptions, optimize } from './optimize.ts';
export { passNames } from './passes.ts';
