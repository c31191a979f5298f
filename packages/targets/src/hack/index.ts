export { KEY_CODES, KeyScript, type Peripherals, runTestScript, type ScriptResult } from '@callframe/emulator-hack';
export { readScreenText } from '@callframe/frontend-jack';
export { HackConsole } from './console.ts';
export { isBlack, SCREEN, screenAsText } from './screen.ts';
export { type ScriptFiles, ScriptFolder } from './script-folder.ts';
