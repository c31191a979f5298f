import { join } from 'node:path';
import { x86_64 } from '@callframe/backend-x86-64';
import { build } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();

/** The instructions of a function `f`, one to a line. */
async function listing(source, settings = { march: 'x86-64-v3' }) {
  const bytes = new TextEncoder().encode(`typedef int v8 __attribute__((vector_size(32))); ${source}`);
  const { artifact } = await build([{ name: 'a.c', bytes }], {
    target: { backend: x86_64 },
    frontends: [c],
    emit: 'asm',
    settings,
  });
  const text = /^f:$(.*?)\.cfi_endproc/ms.exec(new TextDecoder().decode(artifact.files[0].bytes))[1];
  return text.match(/(?<=^\t)[a-z]\w+/gm).join(' ');
}

describe('the extensions of x86', () => {
  const COUNT = 'int f(unsigned x) { return __builtin_popcount(x); }';

  it.each([
    [{}, false],
    [{ march: 'x86-64-v2' }, true],
    [{ march: 'core2' }, false],
    [{ extension: ['avx2'] }, true],
    [{ extension: ['no-popcnt', 'sse4.2'] }, false],
    [{ march: 'znver3', extension: ['no-popcnt'] }, false],
    [{ march: 'haswell', extension: ['no-sse3'] }, true],
  ])('follow from %j as in gcc', async (settings, hasPopcnt) => {
    expect((await listing(COUNT, settings)).includes('popcnt')).toBe(hasPopcnt);
  });

  it.each([{ march: 'i386' }, { extension: ['no-sse2'] }, { extension: ['such'] }])('refuse %j', async (settings) => {
    await expect(listing(COUNT, settings)).rejects.toThrow(/SSE2|not supported/);
  });

  it.each([
    ['void g(void); void f(v8 *p) { *p += 1; g(); g(); }', /^(?!.*vzeroupper.*vzeroupper).*vzeroupper call/],
    ['void f(v8 *p) { *p += 1; }', /vzeroupper ret$/],
    ['v8 f(v8 a) { return a + a; }', /^(?!.*vzeroupper)/],
    ['void g(v8); void f(v8 *p) { g(*p + 1); }', /^(?!.*vzeroupper)/],
    ['double f(double a, double b, double c) { return a * b + c; }', /^vmulsd vaddsd ret$/],
  ])('clear the upper halves where they must, and fuse nothing: %s', async (source, expected) => {
    expect(await listing(source)).toMatch(expected);
  });

  it.each([
    ['int f(unsigned x) { return __builtin_ctz(x); }', 'movl tzcntl ret'],
    ['int f(unsigned x) { return __builtin_clz(x); }', 'movl bsrl xorl ret'],
    ['void f(char *p) { __builtin_prefetch(p + 64); __builtin_prefetch(p, 1, 0); }', 'prefetcht0 prefetchnta ret'],
    [
      'static __attribute__((noinline)) void g(char *p) { __builtin_prefetch(p); } int f(char *p) { g(p); return 1; }',
      'call',
    ],
    ['void f(int *p, int n) { for (int i = 0; i < n; i++) __builtin_prefetch(p + i + 64), p[i]++; }', 'paddd'],
  ])('are not needed for %s', async (source, expected) => {
    expect(await listing(source, { syntax: 'att' })).toContain(expected);
  });

  it('stay within the function that asks for them', async () => {
    const callee = '__attribute__((target("popcnt"))) static int g(unsigned x) { return __builtin_popcount(x); }';
    const caller = 'int f(unsigned x) { return g(x) + 1; }';
    expect(await listing(`${callee} ${caller}`, {})).toMatch(/^(?!.*popcnt).*call/);
    expect(await listing(`${callee} __attribute__((target("avx2"))) ${caller}`, {})).toMatch(/^(?!.*call).*popcnt/);
  });
});

describeWith(['gcc', 'gcc-m32', 'x86-64-v3'], 'code for x86-64-v3', () => {
  it.each(['-m64 -O2', '-m32 -O2', '-m64 -O0'])("prints what gcc's does with %s", (words) => {
    const source = inRepository('tests/vectors/programs/extensions.c');
    const outputOf = (compile) => {
      expect(compile([...words.split(' '), source, '-lm', '-o', 'program'])).toMatchObject({ status: 0 });
      return execute(join(cwd, 'program')).stdout;
    };
    const expected = outputOf((args) => execute('gcc', ['-msse2', '-mfpmath=sse', ...args], { cwd }));
    expect(expected.length).toBeGreaterThan(5000);
    expect(outputOf((args) => callframe(['cc', '--libc=system', '-march=x86-64-v3', ...args], { cwd }))).toBe(expected);
  });
});
