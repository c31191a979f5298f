import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const source = join(import.meta.dirname, 'programs/particulars.c');
const expected = { status: 0, stdout: readFileSync(source.replace(/c$/, 'out'), 'utf8') };
const succeeds = (result) => expect(result).toMatchObject({ status: 0, stderr: '' });
const ours = (...words) => succeeds(callframe(['cc', '--target=aarch64', ...words], { cwd }));
const gcc = (...words) => succeeds(execute('aarch64-linux-gnu-gcc', ['-Wno-psabi', ...words], { cwd }));
const qemu = (...words) => execute('qemu-aarch64', words, { cwd });

it('runs a program that uses all that is particular to the processor', () => {
  ours('-O0', '-fstack-protector-all', source, '-o', 'program');
  expect(callframe(['run', 'program', '-t', 'aarch64'], { cwd })).toMatchObject(expected);
});

it.each([
  ['#pragma STDC FENV_ACCESS ON\nlong double f(long double x) { return x / 3; }', 'no rounding modes'],
  ['__attribute__((target("avx2"))) void f(void) {}', 'no extensions'],
  ['__attribute__((aarch64_vector_pcs)) void f(void) {}', 'is not supported'],
])('refuses %j', (text, message) => {
  writeFileSync(join(cwd, 'refused.c'), text);
  const { status, stderr } = callframe(['cc', '--target=aarch64', '-c', 'refused.c'], { cwd });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(`refused.c:\\d.*${message}`) });
});

it('stops a program whose canary is overwritten', () => {
  const text =
    'int main(int count, char **words) { volatile char name[8]; for (int i = 0; i < 24 * count; i++) name[i] = 1; }';
  writeFileSync(join(cwd, 'smash.c'), text);
  ours('-O2', '-fstack-protector-all', 'smash.c', '-o', 'smash');
  expect(callframe(['run', 'smash', '-t', 'aarch64'], { cwd }).stderr).toContain('stack smashing detected');
});

it('keeps the convention, as --check sees it', () => {
  for (const level of ['-O0', '-O2'])
    succeeds(callframe(['run', inRepository('examples/call-shapes.c'), '-t', 'aarch64', level, '--check']));
});

it('prefetches as gcc does', () => {
  const hints = ['p + 64', 'p + 1, 0, 0', 'p - 8, 1, 1', 'p, 1, 2'].map((each) => `__builtin_prefetch(${each});`);
  writeFileSync(join(cwd, 'ahead.c'), `void f(char *p) { ${hints.join(' ')} }`);
  ours('-O2', '-S', 'ahead.c');
  const kinds = readFileSync(join(cwd, 'ahead.s'), 'utf8').match(/(?<=prfu?m )\w+/g);
  expect(kinds).toEqual(['pldl1keep', 'pldl1strm', 'pstl3keep', 'pstl2keep']);
});

it('clears the caches for code that a program writes', () => {
  const text = 'int main(void) { char code[200]; __builtin___clear_cache(code, code + sizeof code); }';
  writeFileSync(join(cwd, 'cache.c'), text);
  ours('-O2', '-std=c99', '-pedantic', '-Wall', '-S', 'cache.c');
  expect(readFileSync(join(cwd, 'cache.s'), 'utf8')).toContain('bl __clear_cache');
  succeeds(callframe(['run', 'cache.c', '-t', 'aarch64'], { cwd }));
});

describeWith(['aarch64-linux-gnu-gcc', 'qemu-aarch64'], 'beside gcc', () => {
  it("gcc's object prints the same with either C library", () => {
    gcc('-O2', '-frounding-math', '-fno-builtin', '-c', source, '-o', 'theirs.o');
    gcc('-static', 'theirs.o', '-lm', '-o', 'theirs');
    expect(qemu('theirs')).toMatchObject(expected);
    ours('theirs.o', '-o', 'mixed');
    expect(qemu('mixed')).toMatchObject(expected);
  });

  it('GNU as takes a listing with debug information, and makes the code that we do', () => {
    const code = (object) => execute('aarch64-linux-gnu-objdump', ['-d', '--no-addresses', object], { cwd }).stdout;
    const mnemonics = (object) =>
      code(object)
        .match(/^\t\w{8} \t\S+/gm)
        .map((line) => line.split('\t')[2]);
    ours('-O2', '-g', '-S', source, '-o', 'ours.s');
    gcc('-c', 'ours.s', '-o', 'assembled.o');
    ours('assembled.o', '-o', 'assembled');
    expect(qemu('assembled')).toMatchObject(expected);
    ours('-O2', '-c', source, '-o', 'ours.o');
    expect(mnemonics('ours.o')).toEqual(mnemonics('assembled.o'));
  });

  it('passes a vector of one float as gcc does', () => {
    const head = 'typedef float V __attribute__((vector_size(4))); V mix(int, V, int, float); V last(int, ...);';
    writeFileSync(join(cwd, 'callee.c'), `${head} V mix(int a, V v, int b, float c) { return v * (a * b + c); }`);
    const fetches =
      '__builtin_va_list l; __builtin_va_start(l, a); V v = __builtin_va_arg(l, V); return v + (float)__builtin_va_arg(l, int);';
    writeFileSync(join(cwd, 'last.c'), `${head} V last(int a, ...) { ${fetches} }`);
    writeFileSync(join(cwd, 'caller.c'), `${head} int main(void) { return last(0, mix(2, (V){3}, 4, 5), 3)[0]; }`);
    gcc('-c', 'callee.c', 'caller.c');
    for (const halves of [
      ['caller.c', 'callee.o'],
      ['caller.o', 'callee.c'],
    ]) {
      ours(...halves, 'last.c', '-o', 'lone');
      expect(qemu('lone').status).toBe(42);
    }
  });

  it('makes code for a shared library, with thread-local variables', () => {
    const library =
      'extern __thread int theirs; __thread int own = 2; int step = 3; int add(void) { return own += theirs + step; }';
    writeFileSync(join(cwd, 'library.c'), library);
    writeFileSync(
      join(cwd, 'user.c'),
      '__thread int theirs = 10; extern __thread int own; int add(void); int main(void) { add(); return own; }',
    );
    ours('-O2', '-fPIC', '-c', 'library.c');
    ours('-O2', '-c', 'user.c');
    gcc('-shared', 'library.o', '-o', 'libadd.so');
    gcc('user.o', './libadd.so', '-o', 'user');
    expect(qemu('-L', '/usr/aarch64-linux-gnu', 'user').status).toBe(15);
    ours('user.o', 'library.o', '-o', 'static');
    expect(qemu('static').status).toBe(15);
  });
});
