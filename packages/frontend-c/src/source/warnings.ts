/** Which warnings are given, and which of them are errors: gcc's `-W` flags and `#pragma GCC diagnostic`. */

import type { Diagnostic } from '@callframe/ir/diagnostics';
import type { Position } from './source-map.ts';
import { isGivenWarning, isWarningName, WARNINGS, type Warning, type WarningName } from './warning-names.ts';

/** Undefined for a warning that is dropped. */
type Severity = Diagnostic['severity'] | undefined;

export type Treatment = 'ignored' | 'warning' | 'error';

const NAMED = /^-W(no-)?(error[=-])?(.+)$/;

/** As in gcc, any warning may be switched off, even one that does not exist. */
export function isWarningFlag(flag: string): boolean {
  if (/^-(w|W|W(no-)?error|Wfatal-errors|pedantic(-errors)?)$/.test(flag)) return true;
  const [, no, error, name] = NAMED.exec(flag) ?? [];
  return name !== undefined && (no !== undefined || (error ? isGivenWarning : isWarningName)(name));
}

export class Warnings {
  /**
   * How many of the file's pragmas come before a position. Until the preprocessor has finished and set this, every
   * warning comes after all the pragmas seen so far.
   */
  pragmasBefore: (position: Position) => number = () => Infinity;
  private readonly enabled = new Map<string, boolean>();
  private readonly errors = new Map<string, boolean>();
  private readonly isSilent: boolean;
  private readonly rejectsViolations: boolean;
  private readonly rejectsAll: boolean;
  /** What is in force after each diagnostic pragma. `count` numbers it among all pragmas, from 1. */
  private readonly history: { count: number; treatments: ReadonlyMap<string, Treatment> }[] = [];
  private readonly pushed: ReadonlyMap<string, Treatment>[] = [];
  private readonly namedByPragmas = new Set<string>();

  /** Where two flags name one warning, the later holds. A specific name overrides a general one in any order. */
  constructor(flags: readonly string[]) {
    this.isSilent = flags.includes('-w');
    this.rejectsViolations = flags.includes('-pedantic-errors');
    this.rejectsAll = flags.lastIndexOf('-Werror') > flags.lastIndexOf('-Wno-error');
    for (const flag of flags) {
      const [, no, error, name] = NAMED.exec(flag.replace(/^-pedantic.*/, '-Wpedantic')) ?? [];
      if (name === undefined) continue;
      for (const each of [name, name.split('=')[0]]) {
        if (error) this.errors.set(each, !no);
        if (!(error && no)) this.enabled.set(each, !no && !name.endsWith('=0'));
      }
    }
  }

  severity(code: WarningName, position: Position): Severity {
    if (this.isSilent) return undefined;
    const { under = [], isOptional, isViolation }: Warning = WARNINGS[code];
    const names = [code, ...under];
    const treatment = this.treatment(names, position);
    if (treatment) return treatment === 'ignored' ? undefined : treatment;
    if (!(first(this.enabled, names) ?? !isOptional)) return undefined;
    const isError = first(this.errors, names) ?? (this.rejectsAll || (this.rejectsViolations && isViolation));
    return isError ? 'error' : 'warning';
  }

  push(): void {
    this.pushed.push(this.treatments);
  }

  /** Without a `push` before it, this goes back to the command line. */
  pop(count: number): void {
    this.history.push({ count, treatments: this.pushed.pop() ?? new Map() });
  }

  treat(count: number, name: string, treatment: Treatment): void {
    this.namedByPragmas.add(name);
    this.history.push({ count, treatments: new Map(this.treatments).set(name, treatment) });
  }

  private get treatments(): ReadonlyMap<string, Treatment> {
    return this.history.at(-1)?.treatments ?? new Map();
  }

  private treatment(names: readonly string[], position: Position): Treatment | undefined {
    // Finding a position among the tokens is a search, which most warnings can do without.
    if (!names.some((name) => this.namedByPragmas.has(name))) return undefined;
    const before = this.pragmasBefore(position);
    const treatments = this.history.findLast(({ count }) => count <= before)?.treatments;
    return treatments && first(treatments, names);
  }
}

function first<Value>(values: ReadonlyMap<string, Value>, names: readonly string[]): Value | undefined {
  return values.get(names.find((name) => values.has(name)) ?? '');
}
