export type { HackOptions } from './computer.ts';
export { loadHack, loadHackVm } from './load.ts';
export { runTestScript, type ScriptEnvironment, type ScriptProgram, type ScriptResult } from './scripts/runner.ts';
export type { Difference } from './scripts/table.ts';
