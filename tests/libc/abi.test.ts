// Compares every constant, type and function that our headers declare with glibc's. Clang reads both sets of headers.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const folder = (name) => inRepository(`packages/libc/${name}`);
/** Clang's `__builtin_longjmp` takes only the constant 1. */
const NO_JUMPS = '-D__builtin_longjmp(...)=__builtin_trap()';
const OURS = ['-nostdinc', '-isystem', folder('freestanding'), '-isystem', folder('include'), NO_JUMPS];
const LARGE_FILES = ['-D_FILE_OFFSET_BITS=64'];
const INCLUDES = readdirSync(folder('include'), { recursive: true })
  .filter((name) => name.endsWith('.h') && !/^bits|tgmath/.test(name))
  .reduce((text, name) => `${text}#include <${name}>\n`, '#define _GNU_SOURCE\n#include <stddef.h>\n');

/** What may differ, because no function's behaviour depends on the two libraries agreeing. */
const OWN_CHOICES = new RegExp(
  `^(${[
    // Limits of the library itself.
    'max_align_t|I|_Complex_I|PTHREAD_KEYS_MAX|PTHREAD_STACK_MIN|TMP_MAX|MB_LEN_MAX|SIGSTKSZ|MINSIGSTKSZ|math_errhandling|_POSIX_MONOTONIC_CLOCK|(U?)INT_FAST\\d+_M(AX|IN)|u?int_fast\\d+_t',
    // With _GNU_SOURCE, glibc's parameters are enumerations, or unions of pointers.
    '[gs]et(itimer|priority|rlimit)|accept4?|bind|connect|get(peer|sock)name|sendto|recvfrom',
    // These are passed as pointers in both, to other types.
    'longjmp|siglongjmp|__cmsg_nxthdr',
    // Our own macros call these.
    '__save_signal_mask|__push_cleanup|__pop_cleanup|struct __cleanup',
    // With _GNU_SOURCE, glibc declares its own variant, which has its own symbol.
    'strerror_r',
    // The first is no integer, and glibc itself has one symbol for the second at both sizes of time.
    'MAXDOUBLE|ftime',
    // Only recent versions of glibc have these.
    'strlcpy|strlcat',
    // gnulib looks for these, and musl has them.
    '__freadahead|__freadptr|__freadptrinc|__fseterr',
  ].join('|')})$`,
);

const AARCH64 = '--target=aarch64-linux-gnu';

/** The first option chooses the processor. */
function clang(options, text) {
  const replaced = options.includes('-nostdinc') ? ['-I', inRepository('packages/backend-aarch64/include')] : [];
  const machine = options[0] === AARCH64 ? ['-static', ...replaced] : ['-msse2', '-mfpmath=sse'];
  const { status, stdout, stderr } = execute('clang', ['-w', ...machine, '-xc', '-', ...options], {
    cwd,
    input: text,
    maxBuffer: 2 ** 28,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

const isPublic = (name) => name && !name.startsWith('__');

/** The names in our headers. `fields` has pairs of a type and a member. */
function survey(width) {
  const { inner } = JSON.parse(clang([width, ...OURS, '-fsyntax-only', '-Xclang', '-ast-dump=json'], INCLUDES));
  const records = new Map(inner.filter((node) => node.completeDefinition).map((node) => [node.id, node]));
  const typedefs = inner.filter(
    ({ kind, name }) => kind === 'TypedefDecl' && isPublic(name) && !/^(FILE|DIR|cookie_\w+_function_t)$/.test(name),
  );
  const types = new Map([
    ...[...records.values()].filter(({ name }) => name).map((node) => [`${node.tagUsed} ${node.name}`, node]),
    ...typedefs.map(({ name, inner }) => [name, records.get(inner[0].ownedTagDecl?.id)]),
  ]);
  const fields = [...types].flatMap(([type, record]) =>
    (record?.inner ?? [])
      .filter(
        ({ kind, name, type, isBitfield }) =>
          /FieldDecl/.test(kind) && isPublic(name) && !isBitfield && !type?.qualType.endsWith('[]'),
      )
      .map(({ name }) => [type, name]),
  );
  const symbols = inner.filter(
    (node) => /^(Function|Var)Decl$/.test(node.kind) && !node.isImplicit && node.storageClass !== 'static',
  );
  const constants = [
    ...clang([width, ...OURS, '-E', '-dM'], INCLUDES).matchAll(
      /^#define ([A-Z]\w*|_[A-Z]\w*) ([-( ]*[\dA-Z'][^."\n]*|\(\(\w+\).*)$/gm,
    ),
  ]
    .map(([, name]) => name)
    .filter((name) => !/^(_\w+_H_?|SIMPLEQ_\w+|_GNU_SOURCE|_LP64|_ILP32)$/.test(name));
  return { types: [...types.keys()], fields, symbols, constants };
}

/** Compiles `name: expression` pairs with some headers, and gives their values. */
function evaluate(options, questions) {
  const lines = questions.map(([name, expression]) => `printf("${name}=%lld\\n", (long long)(${expression}));`);
  clang([...options, '-o', 'probe'], `${INCLUDES}int main(void) {\n${lines.join('\n')}\n}`);
  return Object.fromEntries(
    (options[0] === AARCH64 ? execute('qemu-aarch64', [join(cwd, 'probe')]) : execute(join(cwd, 'probe'))).stdout
      .trim()
      .split('\n')
      .map((line) => line.split('=')),
  );
}

/** The symbol that a call of each function refers to. */
function symbolsUnder(options, names) {
  const assembly = clang(
    [...options, '-S', '-o', '-'],
    `${INCLUDES}void *all[] = {${names.map((name) => `&${name}`)}};`,
  );
  return [...assembly.matchAll(/\.(?:quad|long|xword)\s+(\w+)/g)].map(([, symbol]) => symbol);
}

describe.each([
  ['-m64', ['gcc']],
  ['-m32', ['gcc-m32']],
  [AARCH64, ['aarch64-linux-gnu-gcc', 'qemu-aarch64']],
])('%s', (width, oracles) => {
  describeWith(['x86-linux', 'clang', ...oracles], "our headers against glibc's", () => {
    let names;
    let shared;
    let layouts;
    beforeAll(() => {
      names = survey(width);
      shared = names.symbols.filter(({ name }) => !OWN_CHOICES.test(name));
      layouts = [
        ...names.types.filter((type) => !OWN_CHOICES.test(type)).map((type) => [type, `sizeof(${type})`]),
        ...names.fields.map(([type, field]) => [
          `${type}.${field}`,
          `offsetof(${type}, ${field}) * 1000 + sizeof(((${type} *)0)->${field})`,
        ]),
      ];
    });

    it('agrees on constants, layouts and prototypes', () => {
      const questions = [
        ...names.constants.filter((name) => !OWN_CHOICES.test(name)).map((name) => [name, name]),
        ...layouts,
        ...shared.map(({ name, type }) => {
          const written = type.qualType
            .replace(/ __attribute__.*/, '')
            .replaceAll('struct __va_list_tag *', '__builtin_va_list');
          return [name, `__builtin_types_compatible_p(__typeof__(${name}), __typeof__(${written}))`];
        }),
      ];
      expect(questions.length).toBeGreaterThan(2000);
      expect(evaluate([width, ...OURS], questions)).toEqual(evaluate([width, ...LARGE_FILES], questions));
    });

    it('gives no symbol two meanings, whatever the sizes of offsets and times', () => {
      const ours = evaluate([width, ...OURS], layouts);
      for (const mode of width === '-m32' ? [[], LARGE_FILES, [...LARGE_FILES, '-D_TIME_BITS=64']] : [[]]) {
        const theirs = evaluate([width, ...mode], layouts);
        const changed = Object.keys(ours)
          .filter((key) => ours[key] !== theirs[key])
          .map((key) => key.split('.')[0]);
        const symbols = symbolsUnder(
          [width, ...mode],
          shared.map(({ name }) => name),
        );
        const mistaken = shared.filter(
          ({ type, mangledName }, index) =>
            symbols[index] === mangledName && changed.some((name) => new RegExp(`\\b${name}\\b`).test(type.qualType)),
        );
        expect(
          mistaken.map(({ name }) => name),
          mode.join(' '),
        ).toEqual([]);
      }
    });

    it("defines every symbol that it declares, also by the name in glibc's headers", () => {
      const theirs = symbolsUnder(
        [width, ...LARGE_FILES],
        shared.map(({ name }) => name),
      );
      const all = [...new Set([...names.symbols.map(({ mangledName }) => mangledName), ...theirs])];
      const declarations = all.map((symbol, index) => `extern char s${index} __asm__("${symbol}");`).join('\n');
      writeFileSync(
        join(cwd, 'all.c'),
        `${declarations}\nchar *volatile all[] = {${all.map((_, index) => `&s${index}`)}};\nint main(void) { return !all[0]; }`,
      );
      expect(callframe(['cc', width.replace('-linux-gnu', ''), 'all.c', '-o', 'all'], { cwd })).toMatchObject({
        stderr: '',
        status: 0,
      });
    });
  });
});
