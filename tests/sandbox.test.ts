import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { MemoryHost, runInSlices } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { describe, expect, it } from 'vitest';
import { callframe, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
mkdirSync(join(cwd, 'granted'));
writeFileSync(join(cwd, 'granted/note'), 'n');
writeFileSync(join(cwd, 'secret'), 's');
symlinkSync(cwd, join(cwd, 'granted/out'), 'junction');

function run(target, text, ...options) {
  writeFileSync(join(cwd, 'guest.c'), text);
  return callframe(['run', 'guest.c', '-w', '-t', target, ...options], { cwd });
}

const WASM = inRepository('packages/backend-wasm/dist/index.js');
const READER = `#include <stdio.h>
int main(int count, char **paths) {
    while (*++paths) { FILE *file = fopen(*paths, "r"); putchar(file ? getc(file) : '-'); }
    fputs("w", fopen("granted/made", "w") ?: stderr);
    fputs("w", fopen("granted/out/escaped", "w") ?: stderr);
}`;
const PATHS = ['granted/note', 'secret', 'granted/../secret', 'granted/out/secret', join(cwd, 'secret')];

describe.each(['x86-64', 'x86-32', 'jvm', WASM])('files on %s', (target) => {
  it('are only those under a granted folder', () => {
    expect(run(target, READER, '--', ...PATHS).stdout).toBe('-----');
    expect(run(target, READER, '--dir', 'granted', '--', ...PATHS).stdout).toBe('n----');
    expect(readFileSync(join(cwd, 'granted/made'), 'utf8')).toBe('w');
    expect(existsSync(join(cwd, 'escaped'))).toBe(false);
  });
});

describe.each(['x86-64', 'x86-32', 'jvm'])('memory on %s', (target) => {
  it('ends at its budget', () => {
    const hog = `#include <stdlib.h>
      void *volatile kept;
      int main(void) { int megabytes = 0; while (megabytes < 200 && (kept = malloc(1 << 20))) megabytes++; return megabytes; }`;
    const { status } = run(target, hog, '--max-memory', '64');
    expect(status).toBeGreaterThan(8);
    expect(status).toBeLessThanOrEqual(64);
  });
});

it('gives an x86 guest no socket and no second process', () => {
  const calls = `static long call(long number) { asm volatile("syscall" : "+a"(number) : "D"(2), "S"(1), "d"(0) : "rcx", "r11"); return number; }
    int main(void) { return !(call(41) == -38 && call(57) == -38); }`;
  const { status, stderr } = run('x86-64', calls, '--trace-syscalls');
  expect(stderr).toMatch(/ENOSYS/);
  expect(status).toBe(0);
});

describe.each(builtInTargets)('an endless loop on $name', ({ load }) => {
  async function start() {
    const target = await load();
    const bytes = new TextEncoder().encode('volatile unsigned turns; int main(void) { for (;;) turns++; }');
    const { artifact } = await build([{ name: 'loop.c', bytes }], { target, frontends: [c], cache: diskCache() });
    return target.load(artifact, { host: new MemoryHost(), arguments: ['loop'] });
  }

  it('stops at exactly its budget, long after it has been translated', async () => {
    const machine = await start();
    expect(machine.run(50_000_003)).toEqual({ kind: 'budget' });
    expect(machine.steps).toBe(50_000_003);
  });

  it('lets timers fire, and can be paused and resumed', async () => {
    const machine = await start();
    const pause = new AbortController();
    setTimeout(() => pause.abort(), 30);
    expect(await runInSlices(machine, { signal: pause.signal })).toEqual({ kind: 'budget' });
    const paused = machine.steps;
    await runInSlices(machine, { budget: 1000 });
    expect(machine.steps).toBe(paused + 1000);
  });
});
