export { type BuiltInTarget, builtInTargets } from './catalogue.ts';
export { programInFolder } from './hack/folders.ts';
