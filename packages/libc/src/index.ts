export { type CLibrary, cLibrary, type LibrarySources, type SystemName } from './library.ts';
export type { OptionalPart } from './optional-parts.ts';
