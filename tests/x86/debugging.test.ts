import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, scratchDirectory } from '#support';

const cwd = scratchDirectory();

function save(name, text) {
  writeFileSync(join(cwd, name), text);
  return name;
}

describe('--debug-frames', () => {
  const run = (text, ...options) => callframe(['run', save('frames.c', text), '--debug-frames', ...options], { cwd });
  const MISMATCH = `int __stdcall add(int a, int b) { return a + b; }
    int (*volatile through)(int, int) = (int (*)(int, int))add;
    int main(void) { return through(1, 2) - 3; }`;

  it.each(['-O0', '-O2'])('catches a stdcall function that is called as cdecl, at %s', (level) => {
    const { status, stderr } = run(MISMATCH, '-t', 'x86-32', level);
    expect(stderr).toMatch(/in 'main', a cdecl call .* stdcall/);
    expect(status).not.toBe(0);
  });

  it.each(['x86-64', 'x86-32'])('fills a new frame with 0xCC on %s', (target) => {
    expect(run('int main(void) { volatile unsigned char c; return c; }', '-t', target, '-O0', '-w').status).toBe(0xcc);
  });

  it('is not needed for a mismatch that no cast hides', () => {
    const { stderr } = run(MISMATCH.replace('(int (*)(int, int))', ''), '-t', 'x86-32');
    expect(stderr).toMatch(/frames.c:2:\d+: warning: .*mixes calling conventions/);
  });
});

describeWith(['x86-linux', 'gdb'], 'gdb', () => {
  const PROGRAM = `struct point { int x, y; };
__attribute__((noinline)) int inner(struct point p, const char *name, double scale) {
    int squares[2] = {p.x * p.x, p.y * p.y};
    static volatile int sink;
    sink = squares[0] + squares[1] + *name;
    return sink * scale;
}
__attribute__((noinline)) int outer(int n) { return inner((struct point){n + 2, n + 3}, "corner", 0.5) + n; }
int main(int argc, char **argv) { return outer(argc) + 1; }`;

  function debug(target, level, ...commands) {
    callframe(['build', save('debugged.c', PROGRAM), '-g', '-t', target, level, '-o', 'debugged'], { cwd });
    const words = ['break debugged.c:5', 'run', ...commands].flatMap((command) => ['-ex', command]);
    return execute('gdb', ['-batch', '-nx', ...words, './debugged'], { cwd }).stdout;
  }

  it.each(['x86-64', 'x86-32'])('prints arguments and locals at -O0 on %s', (target) => {
    const output = debug(target, '-O0', 'info args', 'info locals');
    for (const fact of ['p = {x = 3, y = 4}', '"corner"', 'scale = 0.5', 'squares = {9, 16}'])
      expect(output).toContain(fact);
  });

  it.each(['x86-64', 'x86-32'])('gives the backtrace at -O2 on %s', (target) => {
    const calls = debug(target, '-O2', 'backtrace').matchAll(/^#\d.* (\w+) \(.*debugged.c:(\d+)$/gm);
    expect([...calls].map(([, name, line]) => `${name}:${line}`)).toEqual(['inner:5', 'outer:8', 'main:9']);
  });
});
