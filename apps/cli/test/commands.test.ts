import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const TARGETS = ['x86-64', 'x86-32', 'jvm', 'hack'];
const command = (...args) => callframe(args, { cwd });

function file(name, text) {
  writeFileSync(join(cwd, name), text);
  return name;
}

describe('build', () => {
  it('shows where source is wrong, and writes nothing', () => {
    const { status, stderr } = command(
      'build',
      file('bad.c', 'int main(void) {\r\n\treturn nothing;\r\n}'),
      '-o',
      'bad',
    );
    expect(stderr).toMatch(/^bad\.c:2:9: error: .*nothing.*\n +2 \| +return nothing;\n +\| +\^~+\n/);
    expect(status).toBe(1);
    expect(existsSync(join(cwd, 'bad'))).toBe(false);
  });

  it.each(TARGETS)('says who needs a missing function on %s', (target) => {
    const source = file('missing.c', 'int absent(void);\nint main(void) { return absent(); }');
    const { status, stderr } = command('build', source, '-t', target, '-O0');
    expect(stderr).toMatch(/error: .*absent/);
    expect(stderr).toMatch(/main|missing\.c/);
    expect(status).toBe(1);
  });

  it.each(TARGETS)('makes a program for %s that run knows by its content', (target) => {
    const first = file(
      'first file.c',
      'int twice(int);\nstatic int own = 2;\nint main(void) { return twice(own) + BONUS; }',
    );
    const second = file('second.c', 'static int own = 10;\nint twice(int n) { return 2 * n + own; }');
    expect(command('build', first, second, '-t', target, '-DBONUS=100', '-o', 'built').stderr).toBe('');
    expect(command('run', 'built').status).toBe(114);
  });

  it('names the largest functions of a program that overflows the ROM', () => {
    const lines = Array.from({ length: 12000 }, (_, index) => `cell = cell + ${index};`);
    const source = file(
      'large.c',
      `volatile int cell;\nvoid bulky(void) {${lines.join('\n')}}\nint main(void) { bulky(); }`,
    );
    const { status, stderr } = command('build', source, '-t', 'hack', '-O0');
    expect(stderr).toMatch(/ROM[\s\S]*bulky/);
    expect(status).toBe(1);
  });

  it('never writes over an input', () => {
    const source = file('kept.c', 'int main(void) { return 0; }');
    expect(command('build', source, '-o', `./${source}`).status).toBe(2);
    expect(readFileSync(join(cwd, source), 'utf8')).toContain('main');
  });

  it('emits IR that builds again', () => {
    command('build', inRepository('examples/two-locals.c'), '--emit', 'ir');
    expect(command('run', 'two-locals.ir').stdout).toBe(readFileSync(inRepository('examples/two-locals.out'), 'utf8'));
  });

  it.each([[['build']], [['build', 'kept.c', '-t', 'vax']], [['build', 'kept.c', '-O7']], [['frobnicate']]])(
    'exits with 2 on the wrong usage %j',
    (args) => expect(command(...args).status).toBe(2),
  );
});

describe('run', () => {
  it('runs one portable module everywhere', () => {
    const text = readFileSync(inRepository('docs/ir.md'), 'utf8').match(/```ir\n([^`]*)```/)[1];
    expect(command('run', file('factorial.ir', text), '-t', 'all')).toMatchObject({
      stdout: '2432902008176640000\n',
      status: 0,
    });
  });

  it('passes arguments on', () => {
    const source = file(
      'echo.c',
      '#include <stdio.h>\nint main(int count, char **words) { puts(words[count - 1]); return count; }',
    );
    expect(command('run', source, '--', '-t', 'два слова')).toMatchObject({ stdout: 'два слова\n', status: 3 });
  });

  it('fails when the targets differ', () => {
    const { status, stderr } = command(
      'run',
      file('width.c', 'int main(void) { return sizeof(void *); }'),
      '-t',
      'all',
    );
    expect(stderr).toContain('Not the same as on x86-64: x86-32, jvm, hack.');
    expect(status).toBe(1);
  });

  describe.each(TARGETS)('on %s', (target) => {
    const fault = (body) =>
      command(
        'run',
        file('fault.c', `int inner(int n) {\n${body}\n}\nint main(void) {\nreturn inner(0) + 1;\n}`),
        '-t',
        target,
        '-O0',
      );

    it.each([
      ['return 10 / n;', 'division by zero', 136],
      ['return inner(n + 1) + 1;', 'stack overflow', 139],
      ['return *(int *)-16 = n;', 'bad address', 139],
    ])('names the fault of `%s`, with a backtrace', (body, name, status) => {
      const result = fault(body);
      expect(result.stderr).toContain(`fault: ${name}`);
      expect(result.stderr).toMatch(/at inner \(fault\.c:[12]:\d+\)/);
      if (name !== 'stack overflow') expect(result.stderr).toMatch(/at main \(fault\.c:5:\d+\)/);
      expect(result.status).toBe(status);
    });

    it('traces system calls, or says that there are none', () => {
      const { stderr } = command('run', file('empty.c', 'int main(void) {}'), '-t', target, '--trace-syscalls');
      expect(stderr).toMatch(target.startsWith('x86') ? /exit_group\(0\)/ : /has no system calls/);
    });

    it('stops at the step limit', () => {
      const source = file('endless.c', 'volatile int cell;\nint main(void) { for (;;) cell++; }');
      expect(command('run', source, '-t', target, '--max-steps', '1000000').status).toBe(124);
    });
  });
});

it('lists the targets', () => {
  expect(command('targets').stdout.match(/^\S+/gm)).toEqual(TARGETS);
});
