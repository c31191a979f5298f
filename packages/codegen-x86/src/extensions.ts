// The extensions of the instruction set that code may use, and how gcc's `-march=`, `-m` and `target` name them.
import { compileError, type SourceRange } from '@callframe/ir';

/** Each extension, with the ones that it builds on. */
const PREREQUISITES = {
  sse: [],
  sse2: ['sse'],
  sse3: ['sse2'],
  ssse3: ['sse3'],
  'sse4.1': ['ssse3'],
  'sse4.2': ['sse4.1'],
  avx: ['sse4.2'],
  avx2: ['avx'],
  fma: ['avx'],
  f16c: ['avx'],
  aes: ['sse2'],
  pclmul: ['sse2'],
  movbe: [],
  popcnt: [],
  lzcnt: [],
  bmi: [],
  bmi2: [],
} as const;

export type Extension = keyof typeof PREREQUISITES;
export type Extensions = ReadonlySet<Extension>;

const ALL = Object.keys(PREREQUISITES) as Extension[];

/** Names that stand for others: what each turns on, and what its `no-` form turns off. */
const ALIASES: Readonly<Record<string, readonly [on: readonly Extension[], off: readonly Extension[]]>> = {
  sse4: [['sse4.2'], ['sse4.1']],
  abm: [['lzcnt', 'popcnt'], ['lzcnt']],
};

const LEVEL_3: readonly Extension[] = ['avx2', 'fma', 'f16c', 'movbe', 'lzcnt', 'bmi', 'bmi2'];

/** Patterns of processors' names, with the latest extensions that each has of those above. */
const PROCESSORS: readonly (readonly [pattern: string, extensions: readonly Extension[]])[] = [
  ['x86-64|pentium(4m?|-m)|k8|opteron|athlon(64|-fx)', ['sse2']],
  ['prescott|nocona|(k8|opteron|athlon64)-sse3', ['sse3']],
  ['amdfam10|barcelona', ['sse3', 'popcnt', 'lzcnt']],
  ['core2', ['ssse3']],
  ['atom|bonnell', ['ssse3', 'movbe']],
  ['btver1', ['ssse3', 'popcnt', 'lzcnt']],
  ['x86-64-v2|corei7|nehalem', ['sse4.2']],
  ['westmere', ['sse4.2', 'pclmul']],
  ['slm|silvermont', ['sse4.2', 'pclmul', 'movbe']],
  ['(gold|tre)mont|goldmont-plus', ['sse4.2', 'pclmul', 'movbe', 'aes']],
  ['corei7-avx|sandybridge', ['avx', 'pclmul']],
  ['core-avx-i|ivybridge', ['f16c', 'pclmul']],
  ['bdver1', ['avx', 'lzcnt', 'pclmul', 'aes']],
  ['btver2', ['f16c', 'lzcnt', 'bmi', 'pclmul', 'aes', 'movbe']],
  ['bdver[23]', ['f16c', 'fma', 'lzcnt', 'bmi', 'pclmul', 'aes']],
  ['x86-64-v[34]', LEVEL_3],
  ['core-avx2|(has|broad)well', [...LEVEL_3, 'pclmul']],
  ['\\w+lake(-\\w+)?|\\w+rapids|gracemont|bdver4|znver\\d', [...LEVEL_3, 'pclmul', 'aes']],
];

function isExtension(name: string): name is Extension {
  return Object.hasOwn(PREREQUISITES, name);
}

function withPrerequisites(extension: Extension): Extension[] {
  return [extension, ...PREREQUISITES[extension].flatMap(withPrerequisites)];
}

/** What every x86 target has. */
export const BASELINE: Extensions = new Set(withPrerequisites('sse2'));

/**
 * The extensions of a processor, or else the given ones, after some `changes` such as `avx2` and `no-bmi`. Turning an
 * extension on adds its prerequisites, and turning it off removes all that build on it.
 */
export function chooseExtensions(
  start: string | Extensions,
  changes: readonly string[],
  where?: SourceRange,
): Extensions {
  const refuse = (message: string): never => {
    throw compileError('unknown-extension', message, where);
  };
  const ofProcessor = (name: string): readonly Extension[] =>
    PROCESSORS.find(([pattern]) => new RegExp(`^(${pattern})$`).test(name))?.[1] ??
    refuse(`'${name}' is not a known processor with SSE2, as x86-64, x86-64-v2 and x86-64-v3 are`);
  const chosen = new Set((typeof start === 'string' ? ofProcessor(start) : [...start]).flatMap(withPrerequisites));
  // As in gcc, SSE4.2 brings `popcnt` unless that is turned off by name.
  let impliesPopcnt = typeof start === 'string' || !start.has('sse4.2');
  if (typeof start === 'string' && chosen.has('sse4.2')) chosen.add('popcnt');
  for (const change of changes) {
    const name = change.replace(/^no-/, '');
    if (!isExtension(name) && !Object.hasOwn(ALIASES, name))
      refuse(`the extension '${name}' is not supported; x86 has ${ALL.join(', ')}`);
    const [on, off] = isExtension(name) ? [[name], [name]] : ALIASES[name];
    if (name === change) for (const each of on.flatMap(withPrerequisites)) chosen.add(each);
    else for (const each of ALL) if (withPrerequisites(each).some((one) => off.includes(one))) chosen.delete(each);
    impliesPopcnt &&= change !== 'no-popcnt';
  }
  if (!chosen.has('sse2')) refuse('x86 code cannot do without SSE2');
  if (impliesPopcnt && chosen.has('sse4.2')) chosen.add('popcnt');
  return new Set(ALL.filter((each) => chosen.has(each)));
}

/** The macros by which C code learns of the extensions, such as `__SSE4_1__`. */
export function macrosOf(extensions: Extensions): Record<string, string> {
  return Object.fromEntries([...extensions].map((name) => [`__${name.toUpperCase().replace('.', '_')}__`, '1']));
}
