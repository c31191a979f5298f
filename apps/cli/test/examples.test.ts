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
  // Each example goes through other people's tools at one of the two levels.
  const half = examples.filter((_, index) => index % 2 === (level === '-O0' ? 0 : 1));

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
    it.each(half)('$name is right', ({ source, input, expected }) => {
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

  describeWith(['java', 'jasmin'], 'through jasmin', () => {
    it.each(half)('$name is right', ({ name, source, input, expected }) => {
      const listing = build(source, `${name}${level}.j`, '-t', 'jvm', level, '--emit', 'asm');
      const classes = `${listing}.classes`;
      succeed(execute('jasmin', ['-d', classes, listing]));
      const [main] = readFileSync(listing, 'utf8').match(/(?<=^\.class .*)\S+$/m);
      expect(execute('java', ['-Xverify:all', '-cp', classes, main], { input })).toMatchObject(expected);
      expect(callframe(['run', listing], { input })).toMatchObject(expected);
    });
  });

  describeWith(['x86-linux', 'gcc', 'gcc-m32'], "from gcc's listings", () => {
    it.each(half)('$name assembles and runs', ({ source, input, expected }) => {
      for (const bits of [64, 32]) {
        const listing = join(folder, 'gcc.s');
        const options =
          level === '-O0' ? ['-Og'] : ['-O2', '-masm=intel', '-fstack-protector-all', '-D_FORTIFY_SOURCE=2'];
        succeed(execute('gcc', [`-m${bits}`, ...options, '-S', source, '-o', listing]));
        expect(callframe(['run', listing, '-t', `x86-${bits}`], { input })).toMatchObject(expected);
      }
    });
  });

  describeWith(['java'], 'under java', () => {
    it.each(half)('$name is right', ({ source, input, expected }) => {
      const jar = build(source, 'program.jar', '-t', 'jvm', level);
      expect(execute('java', ['-Xverify:all', '-jar', jar], { input })).toMatchObject(expected);
    });
  });
});
