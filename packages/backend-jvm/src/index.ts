export { jvm } from './backend.ts';
export { cSources } from './c-sources.ts';
export { dataMemory } from './runtime/memory.ts';
