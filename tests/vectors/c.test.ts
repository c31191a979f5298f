import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';
import { intrinsicsProgram } from './intrinsics.ts';

const cwd = scratchDirectory();
const program = (name) => inRepository(`tests/vectors/programs/${name}.c`);

function succeed({ status, stdout, stderr }) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}
const cc = (...args) => succeed(callframe(['cc', '--libc=system', ...args], { cwd }));
// x86-32 has SSE2 and no MMX here, and both change how vectors are passed.
const gcc = (...args) =>
  succeed(execute('gcc', ['-w', '-Wno-psabi', '-msse2', '-mfpmath=sse', '-mno-mmx', ...args], { cwd }));
const outputOf = (name) => succeed(execute(join(cwd, name), [])).split('\n');

describeWith(['gcc', 'gcc-m32'], "GNU C's vectors", () => {
  it("compute what gcc's do", () => {
    gcc(program('operators'), '-o', 'theirs');
    cc('-O2', program('operators'), '-o', 'ours');
    expect(outputOf('ours')).toEqual(outputOf('theirs'));
    const onJvm = succeed(callframe(['run', '-t', 'jvm', '-O0', program('operators')]));
    expect(onJvm.split('\n')).toEqual(outputOf('theirs'));
  });
});

describeWith(['gdb'], 'a debugger', () => {
  it('sees vectors', () => {
    const source = `typedef int four __attribute__((vector_size(16)));
      int main(void) { four a = {1, 2, 3, 4}, b = a * a;
        return b[0] - 1; }`;
    writeFileSync(join(cwd, 'debugged.c'), source);
    succeed(callframe(['cc', '-g', 'debugged.c', '-o', 'debugged'], { cwd }));
    const commands = ['break 3', 'run', 'print a + b'].flatMap((command) => ['-ex', command]);
    expect(execute('gdb', ['-batch', ...commands, 'debugged'], { cwd }).stdout).toContain('= {2, 6, 12, 20}');
  });
});

it('refuses an intrinsic in a function that lacks its extension', () => {
  const source = `#include <smmintrin.h>
    __m128i a;
    __attribute__((target("avx"))) void allowed(void) { a = _mm_abs_epi8(a); }
    void refused(void) { a = _mm_abs_epi8(a); }
    #pragma GCC push_options
    #pragma GCC target("ssse3")
    int announced(void) { a = _mm_alignr_epi8(a, a, 1); return __SSSE3__; }
    void later(void) { a = _mm_blend_epi16(a, a, 1); }
    #pragma GCC pop_options
    void restored(void) { a = _mm_sign_epi8(a, a); }
    __attribute__((target("such"))) void unknown(void) {}`;
  writeFileSync(join(cwd, 'a.c'), source);
  expect(callframe(['cc', '-c', 'a.c'], { cwd }).stderr.match(/^a.c:\d+|(?<=error: ).*?(?=[,;])/gm)).toEqual([
    ...['a.c:4', "'_mm_abs_epi8' needs ssse3", 'a.c:8', 'this intrinsic needs sse4.1'],
    ...['a.c:10', "'_mm_sign_epi8' needs ssse3", 'a.c:11', "the extension 'such' is not supported"],
  ]);
});

describeWith(['gcc', 'gcc-m32', 'x86-64-v3'], "x86's vectors", () => {
  it.each(['-m64', '-m32 -mavx'])('travel as gcc passes them with %s', (words) => {
    const flags = [...words.split(' '), '-O1', '-no-pie'];
    for (const [name, compile] of Object.entries({ ours: cc, theirs: gcc })) {
      compile(...flags, '-c', program('calls'), '-DCALLER', '-o', `${name}-caller.o`);
      compile(...flags, '-c', program('calls'), '-o', `${name}-callee.o`);
    }
    const linked = (caller, callee) => {
      gcc(...flags, `${caller}-caller.o`, `${callee}-callee.o`, '-o', 'linked');
      return outputOf('linked');
    };
    const expected = linked('theirs', 'theirs');
    expect(linked('ours', 'theirs')).toEqual(expected);
    expect(linked('theirs', 'ours')).toEqual(expected);
  });

  it("have intrinsics that compute what gcc's do", () => {
    writeFileSync(join(cwd, 'intrinsics.c'), intrinsicsProgram([]));
    gcc('-mmmx', '-fno-strict-aliasing', 'intrinsics.c', '-o', 'theirs');
    cc('-O2', 'intrinsics.c', '-o', 'ours');
    expect(outputOf('theirs').length).toBeGreaterThan(900);
    expect(outputOf('ours')).toEqual(outputOf('theirs'));
  });
});
