export type { HackOptions, Peripherals } from './computer.ts';
export { KEY_CODES, KeyScript } from './console/keys.ts';
export { PictureHost } from './console/picture-host.ts';
export { loadHack, loadHackVm } from './load.ts';
export { runTestScript, type ScriptEnvironment, type ScriptProgram, type ScriptResult } from './scripts/runner.ts';
export type { Difference } from './scripts/table.ts';
