export { type CLibrary, cLibrary, type LibrarySources } from './library.ts';
export type { OptionalPart } from './optional-parts.ts';
export { posixSystem, type System, systems } from './systems.ts';
