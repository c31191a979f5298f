export { type Build, build } from './build.ts';
export { formatBacktrace, formatFault } from './faults.ts';
export { precompileLibrary } from './library/precompile.ts';
export { hasMachineObjects, hasOptimizedIr, irObjectSymbols, outputsOf } from './objects.ts';
export type { BuildOptions } from './options.ts';
export { declaredSettings, pickSettings } from './settings.ts';
export type { Cache, DirectCompiler, Library, Platform, PrecompiledLibrary, Runnable, Target } from './target.ts';
export { frontendOptions } from './translate.ts';
