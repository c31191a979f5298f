export { targetOfAssembly } from './assembly-signs.ts';
export { type BuiltInTarget, builtInTargets, isForeignProgram } from './catalogue.ts';
export { hasConsole, needsConsole, outputForFrames, programInFolder } from './hack/programs.ts';
