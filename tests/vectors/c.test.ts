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
