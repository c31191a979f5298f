import { Token } from './tokens.ts';

/** The version of C that is asked for. */
export interface Dialect {
  /** The standard's year, or `undefined` for the default: C17 with those parts of C23 that break no old code. */
  readonly year: 1989 | 1999 | 2011 | 2017 | 2023 | undefined;
  /** ISO rather than GNU: trigraphs are replaced, and `asm` and `typeof` are ordinary names. */
  readonly strict: boolean;
  /** The text is assembly language on its way through the preprocessor, where `$NAME` uses a macro. */
  readonly isAssembly?: boolean;
}

const YEARS: Readonly<Record<string, Dialect['year']>> = {
  89: 1989,
  90: 1989,
  99: 1999,
  '9x': 1999,
  11: 2011,
  '1x': 2011,
  17: 2017,
  18: 2017,
  23: 2023,
  '2x': 2023,
};

/** Reads a name as gcc's `-std` takes it; `undefined` if it is not one. */
export function dialectNamed(name: string): Dialect | undefined {
  const match = /^(c|gnu|iso9899:(?:19|20))(\d[\dx])(?:09)?$/.exec(name.replace('199409', '1990'));
  const year = match ? YEARS[match[2]] : undefined;
  return match && year ? { year, strict: match[1] !== 'gnu' } : undefined;
}

const KEYWORDS: readonly (readonly [Token, string])[] = [
  [Token.If, 'if'],
  [Token.Else, 'else'],
  [Token.While, 'while'],
  [Token.Do, 'do'],
  [Token.For, 'for'],
  [Token.Switch, 'switch'],
  [Token.Case, 'case'],
  [Token.Default, 'default'],
  [Token.Goto, 'goto'],
  [Token.Break, 'break'],
  [Token.Continue, 'continue'],
  [Token.Return, 'return'],
  [Token.Sizeof, 'sizeof'],
  [Token.Alignof, '_Alignof alignof'],
  [Token.PreferredAlignof, '__alignof __alignof__'],
  [Token.Generic, '_Generic'],
  [Token.StaticAssert, '_Static_assert static_assert'],
  [Token.Asm, 'asm __asm __asm__'],
  [Token.Label, '__label__'],
  [Token.Extension, '__extension__'],
  [Token.VaArg, '__builtin_va_arg'],
  [Token.ConvertVector, '__builtin_convertvector'],
  [Token.Offsetof, '__builtin_offsetof'],
  [Token.TypesCompatible, '__builtin_types_compatible_p'],
  [Token.ComplexPart, '__real __real__ __imag __imag__'],
  [Token.Typedef, 'typedef'],
  [Token.Extern, 'extern'],
  [Token.Static, 'static'],
  [Token.Auto, 'auto'],
  [Token.Register, 'register'],
  [Token.ThreadLocal, '_Thread_local __thread thread_local'],
  [Token.Constexpr, 'constexpr'],
  [Token.Inline, 'inline __inline __inline__'],
  [Token.Noreturn, '_Noreturn'],
  [Token.Alignas, '_Alignas alignas'],
  [Token.Attribute, '__attribute __attribute__ __declspec'],
  [Token.Convention, '__cdecl __stdcall __fastcall __thiscall'],
  [Token.Const, 'const __const __const__'],
  [Token.Volatile, 'volatile __volatile __volatile__'],
  [Token.Restrict, 'restrict __restrict __restrict__'],
  [Token.Atomic, '_Atomic'],
  [Token.Struct, 'struct'],
  [Token.Union, 'union'],
  [Token.Enum, 'enum'],
  [Token.Typeof, 'typeof __typeof __typeof__'],
  [Token.TypeofUnqual, 'typeof_unqual __typeof_unqual__'],
  [Token.AutoType, '__auto_type'],
  [Token.Void, 'void'],
  [Token.Bool, '_Bool'],
  [Token.Char, 'char'],
  [Token.Short, 'short'],
  [Token.Int, 'int'],
  [Token.Long, 'long'],
  [Token.Float, 'float'],
  [Token.Double, 'double'],
  [Token.Signed, 'signed __signed __signed__'],
  [Token.Unsigned, 'unsigned'],
  [Token.Complex, '_Complex __complex __complex__'],
  [Token.Int128, '__int128'],
];

/**
 * The reserved words of a dialect. `bool`, `true`, `false` and `nullptr` are not among them: they are declared in a scope
 * around the file, so that old programs can still define their own.
 */
export function keywordsOf({ year, strict }: Dialect): [string, Token][] {
  const ordinary = new Set<string>();
  const free = (words: string): void => {
    for (const word of words.split(' ')) ordinary.add(word);
  };
  if (year !== undefined && year < 2023) free('alignof alignas static_assert thread_local constexpr typeof_unqual');
  if (year === 1989) free(strict ? 'restrict inline' : 'restrict');
  if (strict) free(year === 2023 ? 'asm' : 'asm typeof');
  return KEYWORDS.flatMap(([kind, words]) => words.split(' ').map((word): [string, Token] => [word, kind])).filter(
    ([word]) => !ordinary.has(word),
  );
}
