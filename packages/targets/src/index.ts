export { type BuiltInTarget, builtInTargets } from './catalogue.ts';
