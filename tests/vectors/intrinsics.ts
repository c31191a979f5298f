import { readdirSync, readFileSync } from 'node:fs';
import { execute, inRepository } from '#support';

const HEADERS = inRepository('packages/libc/freestanding');
/** Their results are partly undefined, or differ from run to run. */
const UNPREDICTABLE = /undefined|_mm256_cast\w\w128_|rdtsc|xgetbv|[gs]etcsr|_mm_(malloc|free|prefetch)/;

/** The intrinsics that our headers define, with the extension of each, and whether it is a macro. */
function ourIntrinsics() {
  const found = new Map();
  for (const file of readdirSync(HEADERS, { recursive: true }).filter((name) => /intrin.*\.h$/.test(name))) {
    let extension: string | undefined;
    for (const line of readFileSync(`${HEADERS}/${file}`, 'utf8').split('\n')) {
      extension = /^#define __EXTENSION "(.*)"/.exec(line)?.[1] ?? extension;
      const [, alias, original] = /^#define (\w+) (\w+)$/.exec(line) ?? [];
      if (found.has(original)) found.set(alias, found.get(original));
      for (const [, name] of line.replace(/[{"].*|(?<=^#define \w+)\b.*/, '').matchAll(/\b(_+[a-z]\w+)/g))
        if (extension && !found.has(name)) found.set(name, { extension, isMacro: line.startsWith(`#define ${name}(`) });
    }
  }
  return found;
}

/** Some constants that an intrinsic takes as its last argument. */
function constantsFor(name) {
  if (/gather/.test(name)) return [4];
  if (/extract|insert(_epi|[fi]128)/.test(name)) return [0, 1];
  if (/round|_mm_(shuffle|blend|permute)_pd/.test(name)) return [1, 2];
  if (/(shuffle|blend|permute)_pd|_mm_blend_(ps|epi32)/.test(name)) return [6];
  if (/li_(si|epi128)/.test(name)) return [5, 18];
  return /cmp_/.test(name) ? [1, 29] : [5, 0x72];
}

function argumentFor(name, type, index) {
  if (type.includes('*')) return `(void *)(memory + ${index % 2 ? 64 : 128})`;
  const isIndexes = /gather/.test(name) && index === (name.includes('mask') ? 2 : 1);
  if (isIndexes) return `*(${type} *)${name.includes('i32g') ? 'indexes32' : 'indexes64'}`;
  // A bit scan of 0 is undefined.
  return `*(${type} *)(operands[${index % 4}] + ${index >> 2})${/__bs[fr]/.test(name) ? ' | 64' : ''}`;
}

/** A program that prints a hash of what each intrinsic gives for many operands. gcc's headers tell their types. */
export function intrinsicsProgram(flags) {
  const ours = ourIntrinsics();
  const { stdout } = execute('gcc', [...flags, '-O1', '-E', '-P', '-xc', '-'], { input: '#include <x86intrin.h>' });
  const declarations = stdout
    .replace(/__attribute__ *\(\(.*?\)\)/g, '')
    .matchAll(/extern __inline\w*\s+([\w\s]+?)\s+(\w+)\s*\(([^)]*)\)/g);
  const tests = [];
  for (const [, result, name, list] of declarations) {
    if (!ours.has(name) || UNPREDICTABLE.test(name)) continue;
    const { extension, isMacro } = ours.get(name);
    const types = list.trim() === 'void' ? [] : list.split(',').map((each) => each.replace(/\w+\s*$/, '').trim());
    const args = types.map((type, index) => argumentFor(name, type, index));
    const takesConstant = isMacro && /\bint\b/.test(types.at(-1));
    const calls = (takesConstant ? constantsFor(name).map((last) => args.with(-1, last)) : [args]).map(
      (each) => `${name}(${each.join(', ')})`,
    );
    const body = calls.map((call) =>
      result === 'void' ? `${call};` : `{ ${result} r = ${call}; mix(&r, sizeof r); }`,
    );
    tests.push({
      name,
      text: `__attribute__((target("${extension}"))) static void test${name}(void) { ${body.join(' ')} }`,
    });
  }
  const table = tests.map(({ name }) => `{"${name}", test${name}}`).join(',\n');
  const frame = readFileSync(new URL('programs/intrinsics.c', import.meta.url), 'utf8');
  return frame.replace('TESTS', tests.map(({ text }) => text).join('\n')).replace('TABLE', table);
}
