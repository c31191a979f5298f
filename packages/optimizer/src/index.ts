export {
  type CustomPass,
  cleanUp,
  type OptimizeOptions,
  optimize,
  type PassContext,
  runPasses,
  runPassesOnText,
} from './optimize.ts';
export { defaultPasses, passNames } from './passes.ts';
export type { Goal } from './program.ts';
