export { targetOfAssembly } from './assembly-signs.ts';
export { type BuiltInTarget, builtInTargets } from './catalogue.ts';
export { hasConsole, needsConsole, outputForFrames, programInFolder } from './hack/programs.ts';
