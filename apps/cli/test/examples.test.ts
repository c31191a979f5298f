import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const folder = scratchDirectory();
const examples = readdirSync(inRepository('examples'))
  .filter((file) => file.endsWith('.c'))
  .map((file) => {
    const name = file.slice(0, -2);
    const beside = (ending) => inRepository(`examples/${name}${ending}`);
    const input = existsSync(beside('.in')) ? readFileSync(beside('.in')) : '';
    const expected = { stdout: readFileSync(beside('.out'), 'utf8'), status: name === 'word-count' ? 26 : 0 };
    return { name, source: beside('.c'), input, expected };
  });

function succeed({ status, stderr }) {
  expect({ status, stderr: status === 0 ? '' : stderr }).toEqual({ status: 0, stderr: '' });
}

function build(source, output, ...options) {
  const path = join(folder, output);
  succeed(callframe(['build', source, '-o', path, ...options]));
  return path;
}

describe.each(['-O0', '-O2'])('the examples at %s', (level) => {
  it.each(examples)('$name is right on all four emulators', ({ source, input, expected }) => {
    const result = callframe(['run', source, '-t', 'all', level, '--verify'], { input });
    expect(result.stderr).toContain('All 4 targets agree');
    expect(result).toMatchObject(expected);
  });

  it.each(examples)('$name is right as Hack VM code', ({ source, input, expected }) => {
    expect(callframe(['run', source, '-t', 'hack', '--emit', 'vm', level], { input })).toMatchObject(expected);
  });

  describeWith(['x86-linux'], 'on Linux', () => {
    it.each(examples)('$name is right', ({ source, input, expected }) => {
      for (const target of ['x86-64', 'x86-32']) {
        expect(execute(build(source, 'program', '-t', target, level), [], { input })).toMatchObject(expected);
      }
    });
  });

  describeWith(['x86-linux', 'gcc', 'gcc-m32', 'as'], 'through GNU as', () => {
    it.each(examples)('$name is right', ({ source, input, expected }) => {
      const syntaxes = level === '-O0' ? ['intel', 'att'] : ['att', 'intel'];
      for (const [index, bits] of [64, 32].entries()) {
        const listing = build(
          source,
          'program.s',
          '-t',
          `x86-${bits}`,
          level,
          '--emit',
          'asm',
          '--syntax',
          syntaxes[index],
        );
        succeed(execute('as', [`--${bits}`, listing, '-o', `${listing}.o`]));
        succeed(execute('gcc', [`-m${bits}`, `${listing}.o`, '-o', `${listing}.out`]));
        expect(execute(`${listing}.out`, [], { input })).toMatchObject(expected);
      }
    });
  });

  describeWith(['java'], 'under java', () => {
    it.each(examples)('$name is right', ({ source, input, expected }) => {
      const jar = build(source, 'program.jar', '-t', 'jvm', level);
      expect(execute('java', ['-Xverify:all', '-jar', jar], { input })).toMatchObject(expected);
    });
  });
});
