// What a command line asks of `cc`. The tables in options.ts and linker-options.ts fill it in.
import type { Settings } from '@callframe/ir';
import { UsageError } from '../report.ts';

export interface FileOperand {
  readonly kind: 'file';
  readonly path: string;
  /** From `-x`. */
  readonly language?: string;
}

/** An input, or words for the linker, in the order given. */
export type Operand = FileOperand | { readonly kind: 'linker'; readonly words: readonly string[] };

/** A value for one of a target's settings, with the option that asked for it. */
export interface WantedSetting {
  readonly option: string;
  readonly value: Settings[string];
}

export class Request {
  /** The option that is being read, for messages. */
  option = '';
  /** Questions about the compiler, such as `--version`, which are answered instead of compiling. */
  readonly queries: string[] = [];
  isVerbose = false;
  /** `-E`, `-fsyntax-only`, `-S` and `-c`, of which the earliest stage holds. */
  readonly stops = new Set<string>();
  readonly operands: Operand[] = [];
  readonly responseFiles: string[] = [];
  language: string | undefined = undefined;
  output: string | undefined = undefined;

  target: string | undefined = undefined;
  /** The `-m` options, which only the x86 targets take. */
  readonly machineOptions: string[] = [];
  usesSystemLibrary = false;
  level: 0 | 2 = 0;
  hasLevel = false;
  debug = false;
  readonly settings = new Map<string, WantedSetting>();

  /** For the C front end. */
  readonly flags: string[] = [];
  readonly macros: Record<string, string | undefined> = {};
  readonly includeDirectories: string[] = [];
  readonly systemDirectories: string[] = [];
  readonly lastDirectories: string[] = [];
  hasStandardHeaders = true;

  /** `-M`, `-MM`, `-MD` or `-MMD`. */
  ruleKind: string | undefined = undefined;
  ruleFile: string | undefined = undefined;
  readonly ruleTargets: string[] = [];
  /** Whether each header gets an empty rule, so that make survives its removal. */
  hasPhonyRules = false;

  readonly libraryDirectories: string[] = [];
  /** Options such as `-shared`, which are for the compiler that runs the linker. */
  readonly linkModes: string[] = [];
  /** Whether a program is to start with a script that runs it, and on which machine. */
  launcher: 'native' | 'emulate' | undefined = undefined;
  readonly assemblerWords: string[] = [];

  get files(): FileOperand[] {
    return this.operands.filter((operand) => operand.kind === 'file');
  }

  /** Asks the target for a setting. `undefined` and `false` take an earlier request back. */
  want(name: string, value: Settings[string]): void {
    if (value === undefined || value === false) this.settings.delete(name);
    else this.settings.set(name, { option: this.option, value });
  }

  /** Adds an item to a setting that is a list. */
  wantAlso(name: string, item: string): void {
    const earlier = this.settings.get(name)?.value;
    this.want(name, [...(Array.isArray(earlier) ? earlier : []), item]);
  }
}

/** What an option does, given the groups of its pattern. A text instead of a function says why it is harmless. */
export type Effect<State> = ((state: State, ...groups: string[]) => void) | string;

/**
 * Patterns and their effects. A pattern that ends in ` VALUE` takes a value in the same word or the next, and one that
 * ends in `=VALUE` takes it after `=` or in the next word. The value is then the effect's last argument.
 */
export type OptionTable<State> = readonly (readonly [pattern: string, effect: Effect<State>])[];

/** Carries out `word`, taking its value from `rest` if need be. Returns false if no row of the table matches. */
export function applyOption<State>(table: OptionTable<State>, state: State, word: string, rest: string[]): boolean {
  for (const [pattern, effect] of table) {
    const [, name, separator] = /^(.*?)(?:([ =])VALUE)?$/.exec(pattern) ?? [];
    const value = separator === undefined ? '' : `(?:${separator.trim()}(.+))?`;
    const groups = new RegExp(`^(?:${name})${value}$`, 's').exec(word)?.slice(1);
    if (!groups) continue;
    if (separator !== undefined) {
      const given = groups.pop() ?? rest.shift();
      if (given === undefined) throw new UsageError(`missing argument to '${word}'`);
      groups.push(given);
    }
    if (typeof effect === 'function') effect(state, ...groups);
    return true;
  }
  return false;
}
