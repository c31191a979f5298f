export { KEY_CODES, KeyScript, type Peripherals, runTestScript, type ScriptResult } from '@callframe/emulator-hack';
export { readScreenText } from '@callframe/frontend-jack';
export { HackConsole } from './console.ts';
export { isBlack, SCREEN, screenAsText } from './screen.ts';
export { type Building, type ScriptFiles, ScriptFolder } from './script-folder.ts';
