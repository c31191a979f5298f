import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readClass, readJar } from '@callframe/isa-jvm';
import { beforeAll, describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, scratchDirectory } from '#support';
import { jarOf, java } from './java.ts';

const directory = scratchDirectory();
const here = (name) => join(import.meta.dirname, 'programs', name);

function printedByGcc(source) {
  const program = join(directory, 'native');
  expect(execute('gcc', [source, '-o', program]).stderr).toBe('');
  return execute(program).stdout;
}

describeWith(['x86-linux', 'gcc', 'java'], "a JAR's memory", () => {
  let jar;
  let expected;
  beforeAll(() => {
    jar = jarOf(directory, here('edges.c'));
    expected = printedByGcc(here('edges.c'));
  });

  describe.each([
    ['java -jar', () => ['-jar', jar], '$offsetOf'],
    ['a class path', () => ['-cp', jar, 'Main'], '$putLongByView'],
  ])('under %s', (_name, start, checker) => {
    it('holds scalars as x86 does', () => {
      expect(java(start())).toMatchObject({ status: 0, stdout: expected, stderr: '' });
    });

    it.each([0, 4095, -8, 0x7ffffffc])('refuses a store at %d', (address) => {
      const { status, stdout, stderr } = java([...start(), `${address}`]);
      expect({ failed: status !== 0, stdout }).toEqual({ failed: true, stdout: expected });
      expect(stderr).toContain('IndexOutOfBoundsException');
      expect(stderr).toContain(checker);
    });

    it('ends at the last byte of the array', () => {
      const [, places] = /for length (\d+)/.exec(java([...start(), '0']).stderr);
      const last = 4096 + Number(places) - 1;
      expect([last, last + 1].map((address) => java([...start(), `${address}`]).status === 0)).toEqual([true, false]);
    });
  });

  it.each(['-O0', '-O2'])('is not used for the variables of long code without branches at %s', (level) => {
    const rounds = jarOf(directory, here('rounds.c'), level);
    const stdout = printedByGcc(here('rounds.c'));
    expect(java(['-jar', rounds])).toMatchObject({ stdout, stderr: '' });
    expect(callframe(['run', rounds])).toMatchObject({ stdout, stderr: '' });
    const { methods } = readClass(readJar(readFileSync(rounds)).classes.get('Main'));
    const { instructions } = methods.find(({ name }) => name === 'rounds').code;
    expect(instructions.map(({ member }) => member?.name)).not.toContain('$reserve');
  });
});
