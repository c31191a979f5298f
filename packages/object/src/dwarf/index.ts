export { DebugInfo, type FrameLocation, type VariableLocations } from './debug-info.ts';
export type { Landmarks } from './scopes.ts';
