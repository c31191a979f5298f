export { DebugInfo, type FrameLocation, type VariableLocations } from './debug-info.ts';
export type { CallerFrame } from './read/call-frames.ts';
export type { FrameState, LocationPiece } from './read/expression.ts';
export {
  type DebugFunction,
  DebugReader,
  type DebugSource,
  type DebugVariable,
  type SourceFrame,
} from './read/reader.ts';
export type { Landmarks } from './scopes.ts';
