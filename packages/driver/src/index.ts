export { type Build, build } from './build.ts';
export { formatBacktrace, formatFault } from './faults.ts';
export type { BuildOptions } from './options.ts';
export { declaredSettings, pickSettings } from './settings.ts';
export type { Cache, Library, Runnable, Target } from './target.ts';
export { frontendOptions } from './translate.ts';
