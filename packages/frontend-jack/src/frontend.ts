import type { Frontend, FrontendOptions, FrontendResult, NamedFile } from '@callframe/ir';
import { CONSOLE_DEVICE } from '@callframe/isa-hack';
import { checkProgram, checkStart, hasErrors } from './check/program.ts';
import { lowerProgram } from './lower/program.ts';

/**
 * The Jack language. It takes all of a program's classes at once, adds the classes of the OS that the program does not
 * supply, and gives one module with a `main`. Unless the layout's `devices` include Hack's screen and keyboard, the
 * module simulates Hack's memory map.
 */
export const jack: Frontend = {
  name: 'jack',
  extensions: ['.jack'],
  compile(sources: readonly NamedFile[], { layout }: FrontendOptions): FrontendResult {
    const hasConsole = layout.devices?.includes(CONSOLE_DEVICE) === true;
    const program = checkProgram(sources);
    const diagnostics = [...program.diagnostics, ...checkStart(program)];
    return { modules: hasErrors(diagnostics) ? [] : [lowerProgram(program, layout, hasConsole)], diagnostics };
  },
};
