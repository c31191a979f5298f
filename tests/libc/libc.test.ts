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
    ...freshFolder(),
    env: {},
    encoding: 'latin1',
  });
  return { status, lines: stdout.split('\n') };
}

const freshFolder = () => ({ cwd: mkdtempSync(join(directory, 'run-')) });

describeWith(['x86-linux', 'gcc', 'gcc-m32', 'clang'], 'the C library against glibc', () => {
  it('gives files the same meaning on WebAssembly', () => {
    const source = here('programs/names.c');
    const { lines } = outcome(theirs('clang', source, 64));
    const ran = callframe(['run', '-w', source, '-t', 'wasm', '--dir', '.'], freshFolder());
    expect(ran.stdout.split('\n')).toEqual(lines);
  });

  it.each([
    [64, []],
    [32, []],
    [32, ['-D_FILE_OFFSET_BITS=64', '-D_FORTIFY_SOURCE=2']],
  ])("serves gcc's x86-%i object, made with %j", (bits, options) => {
    const object = join(directory, 'foreign.o');
    execute('gcc', [
      `-m${bits}`,
      '-O1',
      '-w',
      '-fno-pic',
      '-fstack-protector-all',
      ...options,
      '-c',
      here('foreign.c'),
      '-o',
      object,
    ]);
    const expected = outcome(theirs('gcc', object, bits, '-no-pie'));
    expect(expected.status).toBe(0);
    expect(outcome(ours(object, bits))).toEqual(expected);
  });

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
