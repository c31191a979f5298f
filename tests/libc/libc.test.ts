import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, scratchDirectory } from '#support';

const directory = scratchDirectory();
const here = (path) => join(import.meta.dirname, path);
const programs = readdirSync(here('programs')).filter((name) => name.endsWith('.c'));

function ours(source, bits, ...options) {
  const path = join(directory, 'ours');
  expect(callframe(['cc', `-m${bits}`, '-O2', '-w', ...options, source, '-o', path])).toMatchObject({
    stderr: '',
    status: 0,
  });
  return path;
}

function theirs(compiler, source, bits, ...options) {
  const path = join(directory, 'theirs');
  const flags = [`-m${bits}`, '-msse2', '-mfpmath=sse', '-fno-builtin', '-w', ...options];
  expect(execute(compiler, [...flags, source, '-lm', '-o', path])).toMatchObject({ stderr: '', status: 0 });
  return path;
}

function outcome(program) {
  const { status, stdout } = execute(program, [], {
    cwd: mkdtempSync(join(directory, 'run-')),
    env: {},
    encoding: 'latin1',
  });
  return { status, lines: stdout.split('\n') };
}

describeWith(['x86-linux', 'gcc', 'gcc-m32', 'clang'], 'the C library against glibc', () => {
  describe.each([64, 32])('x86-%i', (bits) => {
    it.each(programs)('%s prints the same', (name) => {
      const source = here(`programs/${name}`);
      // Like us, and unlike gcc, clang evaluates arguments from left to right.
      const expected = outcome(theirs('clang', source, bits, '-D_FILE_OFFSET_BITS=64', '-D_TIME_BITS=64'));
      expect(expected.status).toBe(0);
      const { status, lines } = outcome(ours(source, bits));
      const differing = expected.lines.flatMap((line, index) => (line === lines[index] ? [] : [[line, lines[index]]]));
      expect({ status, count: lines.length, differing: differing.slice(0, 5) }).toEqual({
        status: 0,
        count: expected.lines.length,
        differing: [],
      });
    });

    it('keeps each mathematical function within one unit in the last place', () => {
      const samples = execute(ours(here('accuracy/samples.c'), bits, `-DROUNDS=${process.env.ROUNDS ?? 400}`)).stdout;
      const worst = execute(theirs('gcc', here('accuracy/judge.c'), 64), [], { input: samples })
        .stdout.trim()
        .split('\n');
      expect(worst).toHaveLength(28 * 3);
      expect(worst.filter((line) => !(Number(line.split(' ')[2]) < 1))).toEqual([]);
    });
  });
});
