import { type Diagnostic, isCompileError, type NamedFile } from '@callframe/ir';
import { BOOTSTRAP_FUNCTION } from '@callframe/isa-hack';
import { isSystemClass, systemClass } from '../os/classes.ts';
import { parseClass } from '../syntax/parser.ts';
import { argumentCount, type Class } from '../syntax/tree.ts';
import { checkClass } from './checker.ts';

/** Classes that have been checked together. They are not to be used if any diagnostic is an error. */
export interface Program {
  /** The program's own, then those of the OS that it needs. */
  readonly classes: ReadonlyMap<string, Class>;
  /** The names of the classes that came from the OS. */
  readonly builtIn: ReadonlySet<string>;
  /** By full name, what each subroutine calls. */
  readonly calls: ReadonlyMap<string, ReadonlySet<string>>;
  /**
   * The subroutines to leave out of the IR, which cannot express a call of a missing subroutine. If any unreachable
   * subroutine has such a call, these are all the unreachable ones.
   */
  readonly omitted: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
}

/** The rest of a program, which is VM code. */
export interface OtherCode {
  defines(className: string): boolean;
  /** The full names of the subroutines that it calls, whose classes the OS may have to supply. */
  readonly calls: readonly string[];
  /** Whether the program starts at the OS's `Sys.init`. If not, that function is left out. */
  readonly boots: boolean;
}

const MOST_DIAGNOSTICS = 50;

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

/** Checks classes with the OS that they need. Without `other`, they are a whole program that is compiled at once. */
export function checkProgram(sources: readonly NamedFile[], other?: OtherCode): Program {
  const classes = new Map<string, Class>();
  const builtIn = new Set<string>();
  const calls = new Map<string, Set<string>>();
  const diagnostics: Diagnostic[] = [];
  const counts = { error: 0, warning: 0 };
  const report = (diagnostic: Diagnostic): void => {
    if (++counts[diagnostic.severity] <= MOST_DIAGNOSTICS) diagnostics.push(diagnostic);
  };
  for (const source of sources) {
    const parsed = parse(source, report);
    if (!parsed) continue;
    const { text, range } = parsed.name;
    const message = `class '${text}' is defined twice`;
    if (classes.has(text)) report({ severity: 'error', code: 'redefinition', message, range });
    else classes.set(text, parsed);
  }
  if (hasErrors(diagnostics)) return { classes, builtIn, calls, omitted: new Set(), diagnostics };

  const { boots = true, calls: calledByOthers = [] } = other ?? {};
  const withTable = !other && !classes.has('Memory');
  const findClass = (name: string): Class | 'opaque' | undefined => {
    if (classes.has(name)) return classes.get(name);
    if (other?.defines(name)) return 'opaque';
    if (!isSystemClass(name)) return undefined;
    builtIn.add(name);
    const whole = systemClass(name, withTable);
    const subroutines = whole.subroutines.filter(({ fullName }) => boots || fullName !== BOOTSTRAP_FUNCTION);
    return classes.set(name, { ...whole, subroutines }).get(name);
  };
  const roots = [...(boots ? [BOOTSTRAP_FUNCTION] : []), ...calledByOthers];
  for (const name of roots) findClass(name.replace(/\..*/s, ''));
  const badCalls: [caller: string, diagnostic: Diagnostic][] = [];
  const reportBadCall = (caller: string, diagnostic: Diagnostic): void => void badCalls.push([caller, diagnostic]);
  for (const [name, each] of classes) {
    if (name === 'Sys' && builtIn.has(name) && boots && !findClass('Main')) {
      report({ severity: 'error', code: 'no-main', message: "the program has no class 'Main' to start in" });
      continue;
    }
    for (const [caller, callees] of checkClass(each, { findClass, report, reportBadCall })) calls.set(caller, callees);
  }
  const reached = new Set(boots && !hasErrors(diagnostics) ? roots : calls.keys());
  for (const name of reached) for (const callee of calls.get(name) ?? []) reached.add(callee);
  for (const [caller, diagnostic] of badCalls) {
    const message = `${diagnostic.message} (in '${caller}', which never runs)`;
    report(reached.has(caller) ? diagnostic : { ...diagnostic, severity: 'warning', message });
  }
  const omitted = new Set(badCalls.length > 0 ? [...calls.keys()].filter((name) => !reached.has(name)) : []);
  return {
    classes,
    builtIn,
    calls,
    omitted,
    diagnostics: diagnostics.map((each) => blameProgram(each, classes, builtIn)),
  };
}

function parse(source: NamedFile, report: (diagnostic: Diagnostic) => void): Class | undefined {
  try {
    const parsed = parseClass(source);
    const { text, range } = parsed.name;
    if (source.name.replace(/^.*[/\\]/s, '') !== `${text}.jack`) {
      const message = `class '${text}' belongs in '${text}.jack'; the official compiler insists on it`;
      report({ severity: 'warning', code: 'class-name', message, range });
    }
    return parsed;
  } catch (thrown) {
    if (!isCompileError(thrown)) throw thrown;
    thrown.diagnostics.forEach(report);
    return undefined;
  }
}

/**
 * An error in a class of the OS comes from a replacement class that it calls, so this moves the error to that class.
 */
function blameProgram(diagnostic: Diagnostic, classes: Program['classes'], builtIn: Program['builtIn']): Diagnostic {
  const { range, message, notes } = diagnostic;
  if (![...builtIn].some((name) => classes.get(name)?.name.range.file === range?.file)) return diagnostic;
  const culprit = notes?.[0].range ?? classes.get(/'(\w+)/.exec(message)?.[1] ?? '')?.name.range;
  return { ...diagnostic, range: culprit, notes: [{ message: 'the OS calls it here', range }] };
}

/** Reports a program whose own `Sys` lacks `Sys.init`, where programs start. */
export function checkStart({ classes }: Program): Diagnostic[] {
  const system = classes.get('Sys');
  if (!system || system.subroutines.some((each) => each.name.text === 'init' && argumentCount(each) === 0)) return [];
  const message = "a program starts at 'Sys.init', which must be a function without parameters";
  return [{ severity: 'error', code: 'no-main', message, range: system.name.range }];
}
