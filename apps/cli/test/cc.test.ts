import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const cc = (...words) => callframe(['cc', ...words], { cwd });
const read = (name) => readFileSync(join(cwd, name), 'utf8');
const run = (program, words = [], options = {}) => execute(program, words, { cwd, ...options });
const OK = { status: 0, stderr: '' };
const CC = inRepository('apps/cli/dist/cc.js');

mkdirSync(join(cwd, 'my headers'));
for (const [name, text] of Object.entries({
  'my headers/twice.h': 'int twice(int);\n',
  'twice.c': '#include "twice.h"\nint twice(int n) { return FACTOR * n; }\n',
  'main.c':
    '#include <math.h>\n#include <stdio.h>\n#include "twice.h"\nint main(int n, char **v) { printf("%d %g\\n", twice(21), cbrt(8 * n)); }\n',
  'options.txt': '-I "my headers" -DFACTOR=2\n',
  Makefile:
    'CFLAGS = @options.txt -O2 -g -Wall -std=c99 -pipe -fno-strict-aliasing -MMD -MP\nmade: main.o twice.o\n\t$(CC) $^ -lm -o $@\n',
}))
  writeFileSync(join(cwd, name), text);

describe('callframe cc', () => {
  it('preprocesses, with later options winning', () => {
    expect(cc('-E', '-P', '-Imy headers', '-DFACTOR=1', '-UFACTOR', '-D', 'FACTOR=7', 'twice.c').stdout).toContain(
      'return 7 * n',
    );
  });

  it('writes rules for make', () => {
    expect(cc('@options.txt', '-c', '-MD', '-MP', 'main.c', '-o', 'ruled.o')).toMatchObject(OK);
    expect(read('ruled.d')).toBe('ruled.o: main.c \\\n my\\ headers/twice.h\nmy\\ headers/twice.h:\n');
  });

  it.each(['-m64', '-m32'])('compiles in steps with %s', (width) => {
    expect(cc('@options.txt', width, '-E', 'twice.c', '-o', 'step.i')).toMatchObject(OK);
    expect(cc(width, '-S', 'step.i')).toMatchObject(OK);
    expect(cc(width, '-c', 'step.s')).toMatchObject(OK);
    expect(cc('@options.txt', width, 'main.c', 'step.o', '-lm')).toMatchObject(OK);
    expect(callframe(['run', 'a.out'], { cwd }).stdout).toBe('42 2\n');
  });

  it('says who refers to what is undefined, and who defines what is there twice', () => {
    expect(cc('@options.txt', '-c', 'main.c', 'twice.c')).toMatchObject(OK);
    expect(cc('main.o', '-o', 'none')).toMatchObject({ status: 1, stderr: expect.stringMatching(/twice[\s\S]*main/) });
    expect(cc('main.o', 'twice.o', './twice.o', '-o', 'none').stderr).toMatch(/twice[\s\S]*\.\/twice\.o/);
    expect(existsSync(join(cwd, 'none'))).toBe(false);
  });

  it.each([['-fshort-enums'], ['--frobnicate'], ['-shared'], ['-Wl,--wrap=malloc']])('refuses %s', (option) => {
    expect(cc('@options.txt', option, 'main.c', 'twice.c').status).toBe(2);
  });
});

describeWith(['x86-linux', 'gcc', 'gcc-m32', 'ar', 'make', 'ccache'], 'callframe cc among other tools', () => {
  it.each(['-m64', '-m32'])("uses the system's library and linker with %s", (width) => {
    expect(
      cc('@options.txt', '--libc', 'system', width, '-O2', 'main.c', 'twice.c', '-lm', '-o', 'hosted'),
    ).toMatchObject(OK);
    expect(run('./hosted').stdout).toBe('42 2\n');
  });

  it('makes a shared library', () => {
    expect(cc('@options.txt', '--libc=system', '-fPIC', '-shared', 'twice.c', '-o', 'libshared.so')).toMatchObject(OK);
    expect(run('gcc', ['@options.txt', 'main.c', './libshared.so', '-lm', '-o', 'dynamic'])).toMatchObject(OK);
    expect(run('./dynamic').stdout).toBe('42 2\n');
  });

  it("links an archive of gcc's objects", () => {
    run('gcc', ['@options.txt', '-O2', '-c', 'twice.c', '-o', 'theirs.o']);
    run('ar', ['rcs', 'libtwice.a', 'theirs.o']);
    expect(cc('@options.txt', 'main.c', '-L.', '-ltwice', '-o', 'mixed')).toMatchObject(OK);
    expect(run('./mixed').stdout).toBe('42 2\n');
  });

  it('builds under make -j behind ccache, which then has the objects', () => {
    chmodSync(CC, 0o755);
    const env = { ...process.env, CCACHE_DIR: join(cwd, 'cache') };
    for (let round = 0; round < 2; round++)
      expect(run('make', ['-B', '-j2', `CC=ccache "${CC}"`], { env })).toMatchObject(OK);
    expect(run('./made').stdout).toBe('42 2\n');
    const hits = run('ccache', ['--print-stats'], { env }).stdout.matchAll(/^\w+_cache_hit\t(\d+)/gm);
    expect([...hits].reduce((sum, [, count]) => sum + Number(count), 0)).toBe(2);
  });
});
