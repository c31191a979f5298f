export { jvm } from './backend.ts';
export { dataMemory } from './runtime/memory.ts';
