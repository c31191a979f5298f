export { type Component, stronglyConnectedComponents } from './components.ts';
export { DepthFirstWalk } from './depth-first.ts';
export { Dominators } from './dominators.ts';
export { type Graph, ListGraph } from './graph.ts';
export { Liveness } from './liveness.ts';
export { findLoops, type LoopNest, type LoopRecord } from './loops.ts';
export { byteTable, intTable, shortList } from './storage.ts';
export { type StructuredItem, type StructuredLoop, structure } from './structure.ts';
