/** The macros that describe the compiler, the language and the target's types, under gcc's names. */

import { Type } from '@callframe/ir';
import type { Options } from '../source/options.ts';
import type { TargetTypes } from '../types/target-types.ts';
import { type IntegerType, Rank } from '../types/types.ts';

const VERSIONS = { 1999: '199901L', 2011: '201112L', 2017: '201710L', 2023: '202311L' };

/**
 * Headers and build systems read gcc's version to learn which extensions and `-std` names they may use. 9.1 is the first
 * that CMake and Meson trust with C23, and we have what glibc's headers then use: `_Generic`, the `_FloatN` types, the
 * type-generic builtins and `__builtin_va_arg_pack`.
 */
const FIXED = `__STDC__ 1
__STDC_UTF_16__ 1
__STDC_UTF_32__ 1
__callframe__ 1
__GNUC__ 9
__GNUC_MINOR__ 1
__GNUC_PATCHLEVEL__ 0
__GCC_IEC_559_COMPLEX 0
__STDC_EMBED_NOT_FOUND__ 0
__STDC_EMBED_FOUND__ 1
__STDC_EMBED_EMPTY__ 2
__VERSION__ "Callframe"
__USER_LABEL_PREFIX__
__REGISTER_PREFIX__
__ORDER_LITTLE_ENDIAN__ 1234
__ORDER_BIG_ENDIAN__ 4321
__ORDER_PDP_ENDIAN__ 3412
__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
__FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__
__FINITE_MATH_ONLY__ 0
__FLT_EVAL_METHOD__ 0
__FLT_RADIX__ 2
__DECIMAL_DIG__ __LDBL_DECIMAL_DIG__
__ATOMIC_RELAXED 0
__ATOMIC_CONSUME 1
__ATOMIC_ACQUIRE 2
__ATOMIC_RELEASE 3
__ATOMIC_ACQ_REL 4
__ATOMIC_SEQ_CST 5
__WINT_MIN__ 0U
__SIG_ATOMIC_MIN__ (-__SIG_ATOMIC_MAX__ - 1)`.split('\n');

const STACK_PROTECTORS = {
  buffers: '__SSP__ 1',
  all: '__SSP_ALL__ 2',
  strong: '__SSP_STRONG__ 3',
  explicit: '__SSP_EXPLICIT__ 4',
};

const LOCK_FREE = ['BOOL', 'CHAR', 'CHAR16_T', 'CHAR32_T', 'WCHAR_T', 'SHORT', 'INT', 'LONG', 'LLONG', 'POINTER'];

const FLOAT_COUNTS = ['MANT_DIG', 'DIG', 'DECIMAL_DIG', 'MIN_EXP', 'MIN_10_EXP', 'MAX_EXP', 'MAX_10_EXP'];
const FLOAT_VALUES = ['MAX', 'MIN', 'EPSILON', 'DENORM_MIN'];
/** In the order of the two lists above. */
const FLOAT_FACTS: Readonly<Partial<Record<Type, string>>> = {
  [Type.F32]: '24 6 9 (-125) (-37) 128 38 0x1.fffffep127 0x1p-126 0x1p-23 0x1p-149',
  [Type.F64]: '53 15 17 (-1021) (-307) 1024 308 0x1.fffffffffffffp1023 0x1p-1022 0x1p-52 0x1p-1074',
  [Type.F80]: '64 18 21 (-16381) (-4931) 16384 4932 0x1.fffffffffffffffep16383 0x1p-16382 0x1p-63 0x1p-16445',
  [Type.F128]: `113 33 36 (-16381) (-4931) 16384 4932 0x1.${'f'.repeat(28)}p16383 0x1p-16382 0x1p-112 0x1p-16494`,
};

/** The `#define` lines that come before every file, in the form that `BuiltInMacros` needs. */
export function predefinedMacros(types: TargetTypes, options: Options): string {
  const { dialect, isHosted, hasGnuInline, stackProtector, positionIndependence } = options;
  const { year, strict } = dialect;
  const lines = [...FIXED, ...integerMacros(types), ...floatMacros(types)];
  lines.push(`__STDC_HOSTED__ ${Number(isHosted)}`, hasGnuInline ? '__GNUC_GNU_INLINE__ 1' : '__GNUC_STDC_INLINE__ 1');
  if (year !== 1989) lines.push(`__STDC_VERSION__ ${VERSIONS[year ?? 2017]}`);
  if (!options.inlines) lines.push('__NO_INLINE__ 1');
  if (strict) lines.push('__STRICT_ANSI__ 1');
  for (const name of LOCK_FREE) lines.push(`__GCC_ATOMIC_${name}_LOCK_FREE 2`);
  if (stackProtector !== 'none') lines.push(STACK_PROTECTORS[stackProtector]);
  if (positionIndependence) {
    const level = positionIndependence.startsWith('P') ? 2 : 1;
    const names = /pie/i.test(positionIndependence) ? ['pic', 'PIC', 'pie', 'PIE'] : ['pic', 'PIC'];
    lines.push(...names.map((name) => `__${name}__ ${level}`));
  }
  return `#define ${lines.join('\n#define ')}\n`;
}

function integerMacros(types: TargetTypes): string[] {
  const { char, int, long, longLong, signed, unsigned, size, difference, wideChar } = types;
  const lines = [`__CHAR_BIT__ ${char.bits}`, `__BIGGEST_ALIGNMENT__ ${types.biggestAlignment}`];
  const suffixOf = (type: IntegerType): string => {
    const { isSigned, rank } = types.promoted(type);
    return (isSigned ? '' : 'U') + 'L'.repeat(rank - Rank.Int);
  };
  const limits = (name: string, type: IntegerType): void => {
    const top = type.isSigned ? '7' : 'f';
    lines.push(
      `__${name}_MAX__ 0x${top.padEnd(type.bits / 4, 'f')}${suffixOf(type)}`,
      `__${name}_WIDTH__ ${type.bits}`,
    );
  };
  const named = (name: string, type: IntegerType): void => {
    lines.push(`__${name}_TYPE__ ${type.name}`);
    limits(name, type);
  };
  const pair = (name: string, type: IntegerType): void => {
    named(name, type);
    named(`U${name}`, unsigned[type.rank]);
  };
  const literals = (name: string, type: IntegerType): void => {
    for (const [prefix, each] of [
      ['', type],
      ['U', unsigned[type.rank]],
    ] as const) {
      lines.push(`__${prefix}${name}_C(c) c${suffixOf(each) && ` ## ${suffixOf(each)}`}`);
    }
  };

  const basic = { SCHAR: signed[Rank.Char], SHRT: signed[Rank.Short], INT: int, LONG: long, LONG_LONG: longLong };
  for (const [name, type] of Object.entries(basic)) limits(name, type);
  const special = { SIZE: size, PTRDIFF: difference, WCHAR: wideChar, WINT: unsigned[wideChar.rank], SIG_ATOMIC: int };
  for (const [name, type] of Object.entries(special)) named(name, type);
  lines.push(`__CHAR16_TYPE__ ${unsigned[Rank.Short].name}`, `__CHAR32_TYPE__ ${unsigned[wideChar.rank].name}`);
  for (const bits of [8, 16, 32, 64]) {
    const least = types.integerOfBits(bits, true);
    if (least.bits === bits) pair(`INT${bits}`, least);
    pair(`INT_LEAST${bits}`, least);
    pair(`INT_FAST${bits}`, bits > 8 && bits < difference.bits ? difference : least);
    literals(`INT${bits}`, least);
  }
  pair('INTPTR', difference);
  pair('INTMAX', types.integerOfBits(64, true));
  literals('INTMAX', types.integerOfBits(64, true));

  const { float, double, longDouble } = types;
  const sized = {
    SHORT: basic.SHRT,
    INT: int,
    LONG: long,
    LONG_LONG: longLong,
    POINTER: size,
    SIZE_T: size,
    PTRDIFF_T: size,
    WCHAR_T: wideChar,
    WINT_T: wideChar,
    FLOAT: float,
    DOUBLE: double,
    LONG_DOUBLE: longDouble,
  };
  for (const [name, type] of Object.entries(sized)) lines.push(`__SIZEOF_${name}__ ${type.size}`);
  if (signed.at(Rank.Int128)) lines.push('__SIZEOF_INT128__ 16');
  lines.push(`__WCHAR_MIN__ ${wideChar.isSigned ? '(-__WCHAR_MAX__ - 1)' : '0U'}`);
  if (!char.isSigned) lines.push('__CHAR_UNSIGNED__ 1');
  if (long.bits === 64 && size.bits === 64) lines.push('__LP64__ 1', '_LP64 1');
  if (long.bits === 32 && size.bits === 32) lines.push('__ILP32__ 1', '_ILP32 1');
  return lines;
}

function floatMacros({ float, double, longDouble }: TargetTypes): string[] {
  return (
    [
      ['FLT', float, 'F'],
      ['DBL', double, ''],
      ['LDBL', longDouble, 'L'],
    ] as const
  ).flatMap(([prefix, type, suffix]) => {
    const facts = FLOAT_FACTS[type.ir]?.split(' ') ?? [];
    return [
      ...FLOAT_COUNTS.map((name, index) => `__${prefix}_${name}__ ${facts[index]}`),
      ...FLOAT_VALUES.map((name, index) => `__${prefix}_${name}__ ${facts[FLOAT_COUNTS.length + index]}${suffix}`),
      ...['DENORM', 'INFINITY', 'QUIET_NAN'].map((name) => `__${prefix}_HAS_${name}__ 1`),
    ];
  });
}
