/** What the compiler knows of the standard library: the types behind `__builtin_` names, and the calls that it can do itself. */

import { Op } from '@callframe/ir';
import { Qualifier } from '../../parse/syntax.ts';
import type { Position } from '../../source/source-map.ts';
import { Token } from '../../source/tokens.ts';
import { areCompatibleUnqualified } from '../../types/compatibility.ts';
import { functionOf, type TargetTypes } from '../../types/target-types.ts';
import { type CType, type FunctionType, qualified, Rank } from '../../types/types.ts';
import type { Checker } from '../checker.ts';
import { literalAt } from '../constants.ts';
import { operandFor } from '../conversions.ts';
import { declareImplicitly } from '../entities.ts';
import { binary, choice, numeric, operation, sequence, shared, unary } from '../nodes.ts';
import { type Entity, type Expression, NO_TRAITS, type Traits } from '../tree.ts';
import { allocate } from './stack.ts';

/** Each key is a type: its result, then its parameters, by the letters of `typeOfLetter`; `.` stands for `...`. */
const FUNCTIONS: Readonly<Record<string, string>> = {
  v: 'abort',
  vi: 'exit _exit _Exit',
  pz: 'malloc alloca',
  pzz: 'calloc aligned_alloc',
  ppz: 'realloc',
  vp: 'free',
  ppPz: 'memcpy memmove mempcpy',
  ppiz: 'memset',
  iPPz: 'memcmp bcmp',
  pPiz: 'memchr',
  vpz: 'bzero',
  vPpz: 'bcopy',
  zS: 'strlen',
  zSz: 'strnlen',
  zSS: 'strspn strcspn',
  ssS: 'strcpy strcat stpcpy',
  ssSz: 'strncpy strncat stpncpy __strcpy_chk __strcat_chk __stpcpy_chk',
  iSS: 'strcmp strcasecmp',
  iSSz: 'strncmp strncasecmp',
  sSi: 'strchr strrchr index rindex',
  sSS: 'strstr strpbrk',
  sS: 'strdup',
  sSz: 'strndup',
  'iS.': 'printf scanf',
  'isS.': 'sprintf',
  'iSS.': 'sscanf',
  'iszS.': 'snprintf',
  'ipS.': 'fprintf fscanf',
  iSa: 'vprintf',
  isSa: 'vsprintf',
  iszSa: 'vsnprintf',
  ipSa: 'vfprintf',
  iS: 'puts',
  iSp: 'fputs',
  iip: 'fputc putc',
  zPzzp: 'fwrite',
  ii: 'putchar abs tolower toupper isalnum isalpha iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit',
  ll: 'labs',
  LL: 'llabs',
  // libatomic's, for objects that are not lock-free.
  vzppi: '__atomic_load __atomic_store',
  vzpppi: '__atomic_exchange',
  bzpppii: '__atomic_compare_exchange',
  // libgcc's, for complex numbers.
  xffff: '__mulsc3 __divsc3',
  ydddd: '__muldc3 __divdc3',
  YDDDD: '__mulxc3 __divxc3 __multc3 __divtc3',
  // The checking functions that `_FORTIFY_SOURCE` calls. They also take the size of the destination, or a level, or both.
  ppPzz: '__memcpy_chk __memmove_chk __mempcpy_chk',
  ppizz: '__memset_chk',
  ssSzz: '__strncpy_chk __strncat_chk __stpncpy_chk',
  'isizS.': '__sprintf_chk',
  'iszizS.': '__snprintf_chk',
  'iiS.': '__printf_chk',
  'ipiS.': '__fprintf_chk',
  isizSa: '__vsprintf_chk',
  iszizSa: '__vsnprintf_chk',
  iiSa: '__vprintf_chk',
  ipiSa: '__vfprintf_chk',
};
/** Each of these has a `float`, a `double` and a `long double` version; `r` stands for that type. */
const MATHEMATICS: Readonly<Record<string, string>> = {
  rr:
    'acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor lgamma log log10 log1p log2 ' +
    'logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc',
  rrr: 'atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder',
  rrrr: 'fma',
  rri: 'ldexp scalbn',
  rrI: 'frexp',
  ir: 'ilogb',
  lr: 'lrint lround',
  Lr: 'llrint llround',
};

const SIGNATURES = new Map<string, string>();
for (const [signature, names] of Object.entries(FUNCTIONS))
  for (const name of names.split(' ')) SIGNATURES.set(name, signature);
for (const [signature, names] of Object.entries(MATHEMATICS)) {
  for (const [suffix, letter] of [
    ['', 'd'],
    ['f', 'f'],
    ['l', 'D'],
  ]) {
    for (const name of names.split(' ')) SIGNATURES.set(name + suffix, signature.replaceAll('r', letter));
  }
}

const RETURNS_TWICE = /^(_{0,2}(sig)?setjmp|vfork|getcontext)$/;
/** A longer copy is left to the library, which is tuned for it. */
const LONGEST_INLINE_COPY = 128n;

function typeOfLetter(types: TargetTypes, letter: string): CType {
  const basic: Readonly<Record<string, CType>> = {
    v: types.void,
    b: types.bool,
    i: types.int,
    l: types.long,
    L: types.longLong,
    z: types.size,
    f: types.float,
    d: types.double,
    D: types.longDouble,
    x: types.complexOf(types.float),
    y: types.complexOf(types.double),
    Y: types.complexOf(types.longDouble),
    a: types.vaList.kind === 'array' ? types.pointerTo(types.vaList.element) : types.vaList,
  };
  const target = { p: types.void, s: types.char, i: types.int }[letter.toLowerCase()] ?? types.void;
  return basic[letter] ?? types.pointerTo(qualified(target, letter === 'P' || letter === 'S' ? Qualifier.Const : 0));
}

export function isLibraryFunction(name: string): boolean {
  return SIGNATURES.has(name);
}

export function libraryType(types: TargetTypes, name: string): FunctionType | undefined {
  const signature = SIGNATURES.get(name);
  if (!signature) return undefined;
  const [result, ...parameters] = [...signature.replace('.', '')].map((letter) => typeOfLetter(types, letter));
  return functionOf(result, parameters, signature.endsWith('.'));
}

/** What follows from a function's name, if it is declared as the library's is. */
export function libraryTraits(checker: Checker, name: string, declared: FunctionType): Traits {
  if (RETURNS_TWICE.test(name)) return { returnsTwice: true };
  const type = libraryType(checker.types, name);
  const isAlike = (left: CType, right: CType): boolean =>
    left.ir === right.ir && (left.kind === 'pointer' || areCompatibleUnqualified(left, right));
  if (!type?.parameters || type.isVariadic !== declared.isVariadic || !isAlike(type.result, declared.result))
    return NO_TRAITS;
  const { parameters } = type;
  if (
    declared.parameters?.length !== parameters.length ||
    !declared.parameters.every((each, at) => isAlike(each, parameters[at]))
  )
    return NO_TRAITS;
  const { length } = parameters;
  const format = type.isVariadic
    ? ({ style: name.endsWith('scanf') ? 'scanf' : 'printf', index: length - 1, first: length } as const)
    : undefined;
  const isLibrary = checker.options.isBuiltIn(name) || name === 'alloca';
  return { isLibrary, format, isNoreturn: isLibrary && /^(abort|_?exit|_Exit)$/.test(name) };
}

/** `__builtin_memcpy` is the library's `memcpy`, with the library's type whatever the program says of that name. */
export function declareLibraryBuiltin(checker: Checker, text: string, position: Position): Entity | undefined {
  const name = text.replace(/^__builtin_/, '');
  const type = name === text ? undefined : libraryType(checker.types, name);
  if (!type) return undefined;
  const entity = declareImplicitly(checker, checker.unit.spellings.of(text), type, position);
  entity.assemblyName = name;
  entity.traits = { ...libraryTraits(checker, name, type), isLibrary: true };
  return entity;
}

/** An expression that replaces a library call, if there is a simpler one. The arguments are already converted. */
export function inlineLibraryCall(
  checker: Checker,
  position: Position,
  callee: Entity,
  args: readonly Expression[],
): Expression | undefined {
  const { types } = checker;
  const [first, second, third] = args;
  if (!first || args.some(({ type }) => type.kind === 'invalid')) return undefined;
  const name = callee.assemblyName ?? callee.name;
  switch (name) {
    case 'memcpy':
    case 'memset': {
      if (third?.kind !== 'constant' || third.value > LONGEST_INLINE_COPY) return undefined;
      const target = shared(first);
      return sequence(
        [operation(position, name === 'memcpy' ? Op.Copy : Op.Fill, types.void, [target, second, third])],
        target,
      );
    }
    case 'strlen': {
      const text = literalAt(first);
      const isNarrow = text?.type.element.kind === 'integer' && text.type.element.rank === Rank.Char;
      return isNarrow ? numeric(position, types.size, [...text.units, 0].indexOf(0)) : undefined;
    }
    case 'abs':
    case 'labs':
    case 'llabs': {
      const value = shared(first);
      const isNegative = binary(position, Token.Less, types.int, value, numeric(position, value.type, 0));
      return choice(isNegative, unary(position, Token.Minus, value.type, value), value);
    }
    case 'fabs':
    case 'fabsf':
    case 'fabsl':
      return operation(position, Op.FAbs, first.type, args);
    case 'sqrt':
    case 'sqrtf':
    case 'sqrtl':
      // A call of `sqrt` must set `errno`, so only `__builtin_sqrt`, which the library uses, becomes the instruction.
      return callee.name === name
        ? undefined
        : operation(position, Op.FSqrt, first.type, [operandFor(checker, first, first.type)]);
    case 'alloca':
      return allocate(checker, position, first);
    default:
      return undefined;
  }
}
