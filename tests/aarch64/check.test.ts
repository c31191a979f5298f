// `--check` on a processor whose calls leave the return address in a register.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, scratchDirectory } from '#support';

const cwd = scratchDirectory();

function check(name, text) {
  writeFileSync(join(cwd, name), text);
  return callframe(['run', '-t', 'aarch64', name, '--check', '-O0', '-w'], { cwd });
}

const calling = (body) => `.globl main\nmain: str x30, [sp, -16]!; bl f; mov w0, 0; ldr x30, [sp], 16; ret\nf: ${body}`;

it.each([
  ['lost register', 'fmov d9, 1.0; ret'],
  ['unbalanced stack', 'sub sp, sp, 16; ret'],
  ['overwritten return', 'bl g; ret; g: ret'],
])('finds a %s in `%s`', (kind, body) => {
  expect(check('planted.s', calling(body)).stderr).toContain(`planted.s:3: ${kind}`);
});

it('lets a function change the upper half of a preserved vector', () => {
  expect(check('half.s', calling('mov x0, 1; mov v9.d[1], x0; ret'))).toMatchObject({ status: 0, stderr: '' });
});

it('follows longjmp, from a callee and from the function itself', () => {
  const source = `#include <setjmp.h>
    jmp_buf place;
    void deep(int n) { if (n) deep(n - 1); else longjmp(place, 1); }
    int guarded(int n) { if (setjmp(place)) return 1; if (n) deep(n); longjmp(place, 1); }
    int main(void) { return guarded(0) + guarded(3) - 2; }`;
  expect(check('jump.c', source)).toMatchObject({ status: 0, stderr: '' });
});
