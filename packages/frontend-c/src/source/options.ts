/** The front end's `flags`, in gcc's spelling. Each is honoured, or harmless for a stated reason, or an error. */

import { type Dialect, dialectNamed } from './dialect.ts';
import { isWarningFlag } from './warnings.ts';

export type Visibility = 'default' | 'hidden' | 'protected';

/** Replaces the start of a path, as `-ffile-prefix-map=FROM=TO` asks. */
export type PrefixMap = readonly (readonly [from: string, to: string])[];

/** What the flags ask for, with the defaults. */
export class Options {
  dialect: Dialect = { year: undefined, strict: false };
  /** Absent if the dialect decides. */
  hasTrigraphs: boolean | undefined = undefined;
  /** Whether `inline` means what it did in GNU C before C99. Absent if the dialect decides. */
  hasGnuInline: boolean | undefined = undefined;
  isHosted = true;
  /** Absent if the target decides. */
  isCharSigned: boolean | undefined = undefined;
  /** Whether a function with a name from the standard library may be taken to do what that one does. */
  knowsLibrary = true;
  /** The exceptions to `knowsLibrary`. */
  readonly notBuiltIn = new Set<string>();
  /** Whether signed arithmetic wraps, instead of being undefined on overflow. */
  wrapsSigned = false;
  /** Whether several files may each say `int x;`. */
  mergesTentative = false;
  /** Whether an exception may unwind through C functions. The attribute `cleanup` is then refused. */
  hasExceptions = false;
  /** The flags in force among those that make every function behave as under `#pragma STDC FENV_ACCESS ON`. */
  readonly strictFloatFlags = new Set<string>();
  inlines = true;
  /** `pic`, `PIC`, `pie` or `PIE`. */
  positionIndependence: string | undefined = undefined;
  /** Whether, in a shared library, the dynamic linker may replace this file's public definitions. */
  allowsInterposition = true;
  /** The visibility of the definitions that state none. */
  visibility: Visibility = 'default';
  stackProtector: 'none' | 'explicit' | 'buffers' | 'strong' | 'all' = 'none';
  /** The least size of a character array that `-fstack-protector` guards. */
  protectedBufferSize = 8;
  /** What fills an automatic object that has no initialiser. */
  automaticFill: 'uninitialized' | 'zero' | 'pattern' = 'uninitialized';
  readonly macroPrefixes: [string, string][] = [];
  readonly debugPrefixes: [string, string][] = [];
  /** What `__DATE__` and `__TIME__` give. */
  date = new Date();
  readonly forcedIncludes: string[] = [];
  readonly quoteDirectories: string[] = [];
  /** For `preprocess`. */
  printsLineMarkers = true;
  printsMacros = false;
  /** The flags that are in no row of the table. */
  readonly unknown: string[] = [];

  constructor(flags: readonly string[]) {
    for (const flag of flags) {
      const match = matchFlag(flag);
      if (!match) this.unknown.push(flag);
      else if (typeof match.effect === 'function') match.effect(this, ...match.groups);
    }
    this.hasGnuInline ??= this.dialect.year === 1989;
    this.hasTrigraphs ??= this.dialect.strict && this.dialect.year !== 2023;
  }

  isBuiltIn(name: string): boolean {
    return this.knowsLibrary && !this.notBuiltIn.has(name);
  }
}

/**
 * What a flag does: a function, which is given the groups of the flag's pattern, or a text that says why the flag needs
 * no effect here.
 */
type Effect = ((options: Options, ...groups: string[]) => void) | string;

/** `-fNAME` and `-fno-NAME`. */
function toggle(name: string, changes: (isOn: boolean) => Partial<Options>): [string, Effect] {
  return [`-f(no-)?${name}`, (options, no) => Object.assign(options, changes(!no))];
}

const set =
  (changes: (...groups: string[]) => Partial<Options>): Effect =>
  (options, ...groups) =>
    Object.assign(options, changes(...groups));

const FLAGS: readonly (readonly [pattern: string, Effect])[] = [
  [
    '-std=(.*)',
    (options, name) => {
      const dialect = dialectNamed(name);
      if (dialect) options.dialect = dialect;
      else options.unknown.push(`-std=${name}`);
    },
  ],
  ['-ansi', set(() => ({ dialect: { year: 1989, strict: true } }))],
  ['-trigraphs', set(() => ({ hasTrigraphs: true }))],
  toggle('gnu89-inline', (isOn) => ({ hasGnuInline: isOn })),
  toggle('hosted', (isOn) => ({ isHosted: isOn, knowsLibrary: isOn })),
  toggle('freestanding', (isOn) => ({ isHosted: !isOn, knowsLibrary: !isOn })),
  toggle('builtin', (isOn) => ({ knowsLibrary: isOn })),
  ['-fno-builtin-(.+)', (options, name) => options.notBuiltIn.add(name)],
  toggle('signed-char', (isOn) => ({ isCharSigned: isOn })),
  toggle('unsigned-char', (isOn) => ({ isCharSigned: !isOn })),
  toggle('wrapv', (isOn) => ({ wrapsSigned: isOn })),
  toggle('strict-overflow', (isOn) => ({ wrapsSigned: !isOn })),
  toggle('common', (isOn) => ({ mergesTentative: isOn })),
  toggle('exceptions', (isOn) => ({ hasExceptions: isOn })),
  toggle('inline', (isOn) => ({ inlines: isOn })),
  [
    '-f(no-)?(rounding-math|signaling-nans|trapping-math)',
    ({ strictFloatFlags }, no, name) => (no ? strictFloatFlags.delete(name) : strictFloatFlags.add(name)),
  ],

  ['-f(no-)?(pic|PIC|pie|PIE)', set((no, kind) => ({ positionIndependence: no ? undefined : kind }))],
  toggle('semantic-interposition', (isOn) => ({ allowsInterposition: isOn })),
  ['-fvisibility=(default|hidden|protected|internal)', set((name) => ({ visibility: visibilityNamed(name) }))],
  toggle('stack-protector', (isOn) => ({ stackProtector: isOn ? 'buffers' : 'none' })),
  ['-fstack-protector-(explicit|strong|all)', set((kind) => ({ stackProtector: kind as Options['stackProtector'] }))],
  ['--param=ssp-buffer-size=(\\d+)', set((size) => ({ protectedBufferSize: Number(size) }))],
  [
    '-ftrivial-auto-var-init=(uninitialized|zero|pattern)',
    set((fill) => ({ automaticFill: fill as Options['automaticFill'] })),
  ],
  [
    '-f(file|macro|debug)-prefix-map=([^=]*)=(.*)',
    (options, kind, from, to) => {
      if (kind !== 'debug') options.macroPrefixes.push([from, to]);
      if (kind !== 'macro') options.debugPrefixes.push([from, to]);
    },
  ],
  ['-source-date-epoch=(\\d{1,11})', set((seconds) => ({ date: new Date(Number(seconds) * 1000) }))],

  ['-include(.+)', (options, path) => options.forcedIncludes.push(path)],
  ['-iquote(.+)', (options, path) => options.quoteDirectories.push(path)],
  ['-P', set(() => ({ printsLineMarkers: false }))],
  ['-dM', set(() => ({ printsMacros: true }))],

  ['-f(no-)?(strict-aliasing|strict-enums)', 'No optimisation relies on the type of an access.'],
  ['-f(no-)?delete-null-pointer-checks', 'No optimisation infers from an access that its address is not null.'],
  ['-pthread', 'Atomics and thread-local objects are always safe among threads.'],
  ['-ffp-contract=(off|on|fast)', 'Float operations are never fused.'],
  ['-fexcess-precision=(standard|fast)|-f(no-)?float-store', 'Floats are computed in the precision of their type.'],
  [
    '-f(no-)?(fast-math|math-errno|signed-zeros|unsafe-math-optimizations|(associative|reciprocal)-math|finite-math-only)',
    'These permit inexact optimisations or forbid them, and we make none.',
  ],
  ['-f(input|exec)-charset=(UTF|utf)-?8', 'Sources and strings are in UTF-8 anyway.'],
  [
    '-f(signed-bitfields|dollars-in-identifiers|extended-identifiers|asm|pcc-struct-return)|' +
      '-fno-(unsigned-bitfields|short-enums|short-wchar|trapv|ms-extensions|reg-struct-return|non-call-exceptions)',
    'These name the default.',
  ],
];

const PATTERNS = FLAGS.map(([pattern]) => new RegExp(`^(?:${pattern})$`, 's'));

function matchFlag(flag: string): { effect: Effect; groups: string[] } | undefined {
  if (isWarningFlag(flag)) return { effect: 'The class `Warnings` reads these.', groups: [] };
  for (const [index, pattern] of PATTERNS.entries()) {
    const match = pattern.exec(flag);
    if (match) return { effect: FLAGS[index][1], groups: match.slice(1) };
  }
  return undefined;
}

/** Whether the C front end takes this among its `flags`. Any other flag is an error. */
export function isLanguageFlag(flag: string): boolean {
  return new Options([flag]).unknown.length === 0;
}

/** ELF's `internal` is `hidden` with a promise that nothing here uses. */
export function visibilityNamed(name: string): Visibility | undefined {
  if (name === 'internal') return 'hidden';
  return name === 'default' || name === 'hidden' || name === 'protected' ? name : undefined;
}

/** Applies the last entry that matches. */
export function mapPrefix(map: PrefixMap, path: string): string {
  const entry = map.findLast(([from]) => path.startsWith(from));
  return entry ? entry[1] + path.slice(entry[0].length) : path;
}
