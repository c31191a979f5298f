import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const program = (name) => join(import.meta.dirname, 'programs', name);
const outcome = ({ status, stdout }) => ({ status, stdout });
const run = (name) => outcome(execute(join(cwd, name), [], { cwd }));

function compile(compiler, ...words) {
  const result = compiler === 'gcc' ? execute('gcc', words, { cwd }) : callframe(['cc', ...words], { cwd });
  expect(result).toMatchObject({ status: 0, stderr: '' });
}

describeWith(['x86-linux', 'gcc', 'gcc-m32'], 'beside gcc', () => {
  it.each(['-O0', '-O2'])('128-bit integers give the same at %s', (level) => {
    compile('gcc', program('wide-integers.c'), '-o', 'theirs');
    compile('ours', '--libc', 'system', level, program('wide-integers.c'), '-o', 'ours');
    expect(run('ours')).toEqual({ ...run('theirs'), status: 0 });
  });

  describe.each(['-m64', '-m32'])('with %s', (width) => {
    it.each(['-O0', '-O2'])('inline assembly does the same at %s', (level) => {
      compile('gcc', width, '-msse2', '-mfpmath=sse', program('inline-assembly.c'), '-o', 'theirs');
      compile('ours', width, level, program('inline-assembly.c'), '-o', 'ours');
      expect(run('ours')).toEqual({ ...run('theirs'), status: 0 });
    });

    it('detects the same overflows', () => {
      compile('gcc', width, program('overflow.c'), '-o', 'theirs');
      compile('ours', width, '-O2', '-c', program('overflow.c'), '-o', 'overflow.o');
      compile('gcc', width, '-no-pie', 'overflow.o', '-o', 'ours');
      expect(run('ours')).toEqual({ ...run('theirs'), status: 0 });
    });

    it.each(['own', 'system'])('keeps atomic structs and long doubles whole with --libc %s', (library) => {
      compile('ours', '--libc', library, width, '-O2', '-pthread', program('atomic-objects.c'), '-o', 'ours');
      expect(run('ours')).toEqual({ status: 0, stdout: '15000 -15000 45000 7500 0 0' });
    });

    it('finds frame and return addresses', () => {
      compile('ours', width, '-O2', '-c', program('frame-addresses.c'), '-o', 'frames.o');
      compile('gcc', width, '-no-pie', 'frames.o', '-o', 'ours');
      expect(run('ours').status).toBe(0);
    });

    it.each(['-S', '-c'])('what it makes with %s works with our library', (stage) => {
      const made = stage === '-S' ? 'made.s' : 'made.o';
      compile('gcc', width, '-O2', '-fstack-protector-all', program('foreign.c'), stage, '-o', made);
      compile('gcc', width, made, '-o', 'theirs');
      compile('ours', width, made, '-o', 'ours');
      expect(run('ours')).toEqual({ ...run('theirs'), status: 0 });
    });

    it.each([
      ['gcc', 'ours'],
      ['ours', 'gcc'],
    ])('awkward aggregates travel from %s to %s', (caller, callee) => {
      const quiet = (compiler) => (compiler === 'gcc' ? ['-Wno-psabi'] : []);
      compile(caller, width, ...quiet(caller), '-c', program('awkward-arguments.c'), '-o', 'caller.o');
      compile(callee, width, ...quiet(callee), '-DCALLEE', '-c', program('awkward-arguments.c'), '-o', 'callee.o');
      compile('gcc', width, '-no-pie', 'caller.o', 'callee.o', '-o', 'both');
      expect(run('both')).toEqual({ status: 0, stdout: '' });
    });

    it.each(readdirSync(inRepository('examples')).filter((name) => name.endsWith('.c')))(
      'its listing of %s runs',
      (name) => {
        const path = (ending) => inRepository(`examples/${name.replace(/c$/, ending)}`);
        const input = statSync(path('in'), { throwIfNoEntry: false }) ? readFileSync(path('in')) : '';
        compile('gcc', width, '-Og', '-S', path('c'), '-o', 'listing.s');
        const { stdout } = callframe(['run', 'listing.s', '-t', `x86-${width.slice(2)}`], { cwd, input });
        expect(stdout).toBe(readFileSync(path('out'), 'utf8'));
      },
    );

    it('its static program switches contexts, traps and makes files alike in the emulator', () => {
      compile('gcc', width, '-static', program('signals-and-modes.c'), '-o', 'theirs');
      const expected = run('theirs');
      rmSync(join(cwd, 'private'));
      expect(outcome(callframe(['run', 'theirs', '--dir', '.'], { cwd }))).toEqual(expected);
      expect(statSync(join(cwd, 'private')).mode & 0o7777).toBe(0o640);
    });
  });
});

it('expands a macro after a dollar sign in preprocessed assembly', () => {
  writeFileSync(join(cwd, 'nine.S'), '#define NINE 9\n.globl main\nmain: mov $NINE, %eax\nret\n');
  compile('ours', 'nine.S', '-o', 'nine');
  expect(callframe(['run', 'nine'], { cwd }).status).toBe(9);
});

it('cannot say how a struct travels that is not defined', () => {
  expect(callframe(['abi', 'void f(struct Q);'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("'struct Q' is not defined"),
  });
});
