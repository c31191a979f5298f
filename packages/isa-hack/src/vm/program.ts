import { CompileError, type Diagnostic } from '@callframe/ir/diagnostics';
import { Address, BOOTSTRAP_FUNCTION } from '../memory-map.ts';
import { quote } from '../source-lines.ts';
import type { VmCommand, VmFile } from './commands.ts';

/** A function's commands, starting with `function`, or the commands of a file that precede its first function. */
export interface VmRoutine {
  /** Undefined for commands outside a function. */
  readonly name: string | undefined;
  readonly className: string;
  /** The RAM address of `static 0`. */
  readonly staticBase: number;
  readonly commands: readonly VmCommand[];
}

const MOST_ERRORS = 20;

/**
 * Splits a whole program into routines and places its statics. Throws a `CompileError` if a name does not resolve,
 * except for a call in a function that `Sys.init` never reaches.
 */
export function linkVm(files: readonly VmFile[]): VmRoutine[] {
  const errors: Diagnostic[] = [];
  const report = (code: string, message: string, { range }: VmCommand): void => {
    errors.push({ severity: 'error', code, message, range });
  };
  const routines: VmRoutine[] = [];
  const functions = new Set<string>();
  let nextStatic: number = Address.statics;
  for (const { className, commands } of files) {
    const staticBase = nextStatic;
    let body: VmCommand[] | undefined;
    for (const command of commands) {
      if (!body || command.kind === 'function') {
        const name = command.kind === 'function' ? command.name : undefined;
        body = [];
        routines.push({ name, className, staticBase, commands: body });
        if (name && functions.has(name)) report('redefinition', `function ${quote(name)} is already defined`, command);
        if (name) functions.add(name);
      }
      body.push(command);
      if (!('segment' in command) || command.segment !== 'static') continue;
      const end = staticBase + command.index + 1;
      if (end > Address.stack && nextStatic <= Address.stack) {
        report('ram-overflow', `the program needs more than ${Address.stack - Address.statics} statics`, command);
      }
      nextStatic = Math.max(nextStatic, end);
    }
  }
  const mayRun = new Set(functions.has(BOOTSTRAP_FUNCTION) ? reachableFrom(BOOTSTRAP_FUNCTION, routines) : routines);
  for (const routine of routines) {
    const { name, commands } = routine;
    const labels = new Set<string>();
    for (const command of commands) {
      if (command.kind !== 'label') continue;
      if (labels.has(command.label))
        report('redefinition', `label ${quote(command.label)} is already defined`, command);
      labels.add(command.label);
    }
    for (const command of commands) {
      if ('label' in command && !labels.has(command.label)) {
        report('undefined-label', `no label ${quote(command.label)} in ${name ? quote(name) : 'this code'}`, command);
      } else if (command.kind === 'call' && !functions.has(command.name) && mayRun.has(routine)) {
        report('undefined-function', `no file defines the function ${quote(command.name)}`, command);
      }
    }
  }
  if (errors.length > 0) throw new CompileError(errors.slice(0, MOST_ERRORS));
  return routines;
}

/** The routines that a function calls, directly or not, with that function itself. */
export function reachableFrom(entry: string, routines: readonly VmRoutine[]): VmRoutine[] {
  const byName = new Map(routines.map((each) => [each.name, each]));
  const reached = new Set<string | undefined>([entry]);
  for (const name of reached) {
    for (const command of byName.get(name)?.commands ?? []) if (command.kind === 'call') reached.add(command.name);
  }
  return routines.filter(({ name }) => reached.has(name));
}
