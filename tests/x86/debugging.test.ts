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

describeWith(['x86-linux', 'gdb', 'gcc', 'gcc-m32'], 'gdb', () => {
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

  it.each(['-m64', '-m32'])("shows types and scopes as it does for gcc's build, with %s", (width) => {
    const source = `#include <stdbool.h>
typedef struct node { struct node *next; unsigned weight : 3; int : 2; int tilt : 5; union { float f; unsigned char b[4]; }; } node;
enum colour { RED, GREEN = 5 } shade = GREEN;
static int twice(int n) { return 2 * n; }
int main(void) {
    static const unsigned short table[2][2] = {{1, 65535}, {3, 4}};
    node last = {0, 5, -3, {1.5f}}, first = {&last};
    int (*action)(int) = twice, level = 1;
    bool isOn = true; long double big = 1e100L; unsigned long long most = -1;
    for (int i = 7; i < 8; i++) {
        int level = 2;
        level += table[0][0] + action(i);
    }
    return level + shade + first.weight + isOn + big * most;
}`;
    const printed = ['*first.next', 'shade', 'table', 'level', 'i', 'isOn', 'big', 'most', 'action == twice'];
    const commands = [
      ...['break types.c:12', 'break types.c:14', 'run', ...printed.map((each) => `print ${each}`)],
      ...['ptype node', 'whatis action', 'whatis first', 'continue', 'print level', 'print i'],
    ].flatMap((command) => ['-ex', command]);
    const shown = () => {
      const { stdout, stderr } = execute('gdb', ['-batch', '-nx', ...commands, './types'], { cwd });
      return [stdout.split('\n').filter((line) => /^(\$|type| {4})/.test(line)), stderr.match(/No symbol.*/g)];
    };
    execute('gcc', [width, '-g', save('types.c', source), '-o', 'types'], { cwd });
    const expected = shown();
    callframe(['cc', width, '-g', 'types.c', '-o', 'types'], { cwd });
    expect(shown()).toEqual(expected);
    expect(expected[0]).toContain('$2 = GREEN');
  });

  it.each(['x86-64', 'x86-32'])('gives the backtrace at -O2 on %s', (target) => {
    const calls = debug(target, '-O2', 'backtrace').matchAll(/^#\d.* (\w+) \(.*debugged.c:(\d+)$/gm);
    expect([...calls].map(([, name, line]) => `${name}:${line}`)).toEqual(['inner:5', 'outer:8', 'main:9']);
  });
});
