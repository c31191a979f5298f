import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const cc = (...words) => callframe(['cc', ...words], { cwd });
const read = (name) => readFileSync(join(cwd, name), 'utf8');
const run = (program, words = [], options = {}) => execute(program, words, { cwd, ...options });
const OK = { status: 0, stderr: '' };
const CC = inRepository('apps/cli/dist/cc.js');
const SEMANTICS = join(import.meta.dirname, 'cc-semantics.c');
/** Debian's, Fedora's and Arch's default flags together. */
const HARDENED =
  `-g -O2 -flto=auto -ffat-lto-objects -fexceptions -grecord-gcc-switches -pipe -Wall -Wformat -Wdate-time
  -Wno-complain-wrong-lang -Werror=format-security -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=2 -fstack-protector-strong -m64
  -march=x86-64 -mtune=generic -fasynchronous-unwind-tables -fstack-clash-protection -fcf-protection -mtls-dialect=gnu2
  -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -fno-plt -ffile-prefix-map=/build=. -Wl,-O1 -Wl,--sort-common
  -Wl,--as-needed -Wl,-z,relro -Wl,-z,now -Wl,-z,pack-relative-relocs -Wl,--build-id=sha1`.split(/\s+/);

mkdirSync(join(cwd, 'my headers'));
for (const [name, text] of Object.entries({
  'my headers/twice.h': 'int twice(int);\n',
  'twice.c': '#include "twice.h"\nint twice(int n) { return FACTOR * n; }\n',
  'main.c':
    '#include <math.h>\n#include <stdio.h>\n#include "twice.h"\nint main(int n, char **v) { printf("%d %g\\n", twice(21), cbrt(8 * n)); }\n',
  'options.txt': '-I "my headers" -DFACTOR=2\n',
  'nested.txt': '\ufeff@options.txt\r\n',
  'named.inc': 'char *name = __FILE__, *day = __DATE__;\n#include <twice.h>\n',
  'wrapped.c':
    'int twice(int), __real_twice(int);\nint __wrap_twice(int n) { return __real_twice(n) + 1; }\nint main(void) { return twice(3); }\n',
  'overflow.c': `#include <fcntl.h>
    #include <math.h>
    #include <stdio.h>
    #include <string.h>
    #include <unistd.h>
    int main(int count, char **words) {
      struct { char name[4], rest[60]; } s;
      char small[4], *text = words[2];
      __sync_synchronize();
      switch (*words[1]) {
        case 's': strcpy(s.name, text); break;
        case 'm': memcpy(small, text, strlen(text) + 1); break;
        case 'p': sprintf(small + 1, "%s", text); break;
        case 'r': return read(open(words[0], O_RDONLY), small, strlen(text)) < 0;
      }
      return printf("%s %d %g\\n", text, !signbit(count * 1.0), 0.5) < 0;
    }`,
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

  it.each([
    ['-std=gnu99', '1 1'],
    ['-ansi', 'linux unix'],
    ['--target=jvm', 'linux unix'],
  ])('names the system as gcc does, with %s', (option, names) => {
    expect(callframe(['cc', option, '-E', '-P', '-'], { input: 'linux unix' }).stdout.trim()).toBe(names);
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

  it.each(['-O0', '-O2'])('keeps scopes, alignments and the float environment at %s', (level) => {
    expect(cc('-w', level, SEMANTICS, '-o', 'semantics')).toMatchObject(OK);
    expect(callframe(['run', 'semantics'], { cwd }).status).toBe(0);
  });

  it.each(['-fno-such', '-mavx512f', '-Wsuch', '-Werror=shadow', '-shared', '-Wl,-z,such', '-Wa,--such', '-Wp,-such'])(
    'refuses %s',
    (option) => {
      const stderr = expect.stringContaining(option.split(',').at(-1));
      expect(cc('@options.txt', option, 'main.c', 'twice.c')).toMatchObject({ status: 2, stderr });
    },
  );

  it('reads the environment, nested response files and a file of any ending', () => {
    const env = { ...process.env, CPATH: 'my headers', SOURCE_DATE_EPOCH: '86400' };
    const words = ['-x', 'c', '-g', `-ffile-prefix-map=${cwd}=.`, '-S', '-o', '-', join(cwd, 'named.inc')];
    const { stdout } = callframe(['cc', ...words], { cwd, env });
    expect(stdout).toMatch(/"\.\/named\.inc(\\0+)?"[\s\S]*Jan {2}2 1970/);
    expect(stdout).not.toContain(cwd);
    expect(cc('@nested.txt', '-fsyntax-only', 'twice.c')).toMatchObject(OK);
  });

  it('gives the message of `error` and `warning` for the calls that are not optimised away', () => {
    writeFileSync(
      join(cwd, 'complain.c'),
      `void never(void) __attribute__((error("too large"))), rather_not(void) __attribute__((warning("slow")));
      static inline void check(int size) { if (size > 8) never(); if (size > 4) rather_not(); }
      void f(void) { if (0) never(); check(SIZE); }`,
    );
    const compile = (...words) => cc('-c', 'complain.c', ...words);
    expect(compile('-O2', '-DSIZE=4')).toMatchObject(OK);
    expect(compile('-O2', '-DSIZE=8')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/:2:\d+: warning: 'rather_not' is called: slow/),
    });
    expect(compile('-O2', '-DSIZE=8', '-Werror=attribute-warning').status).toBe(1);
    expect(compile('-O2', '-DSIZE=9', '--target=jvm').stderr).toMatch(/error: 'never' is called: too large/);
    expect(compile('-DSIZE=4', '-w').stderr.match(/:\d+:\d+: error/g)).toEqual([expect.stringMatching(/^:2:/)]);
  });

  it("has headers that work after gnulib has defined glibc's guard of <features.h>", () => {
    expect(cc('@options.txt', '-D_FEATURES_H', '-fsyntax-only', 'main.c')).toMatchObject(OK);
  });

  it('has headers that agree with each other when _GNU_SOURCE comes after the first', () => {
    const later = ['stdio', 'string', 'signal', 'pthread', 'unistd', 'wchar'].map((name) => `#include <${name}.h>\n`);
    const input = `#include <stdlib.h>\n#define _GNU_SOURCE\n${later.join('')}`;
    expect(callframe(['cc', '-ansi', '-fsyntax-only', '-'], { input })).toMatchObject(OK);
  });

  it('wraps a symbol across sources', () => {
    expect(cc('@options.txt', '-O2', 'wrapped.c', 'twice.c', '-Wl,--wrap,twice', '-s', '-o', 'wrapped')).toMatchObject(
      OK,
    );
    expect(callframe(['run', 'wrapped'], { cwd }).status).toBe(7);
  });
});

describeWith(['symbolic-links'], 'callframe cc among links', () => {
  it('never replaces an input', () => {
    linkSync(join(cwd, 'twice.c'), join(cwd, 'hard'));
    symlinkSync('twice.c', join(cwd, 'soft'));
    for (const words of [
      ['-E', '-o', 'hard'],
      ['-c', '-o', 'my headers/twice.h'],
      ['-c', '-MD', '-MF', 'soft'],
      ['-M', '-o', 'options.txt'],
      ['--libc', 'system', '-o', 'soft'],
    ])
      expect(cc('@options.txt', 'twice.c', ...words).stderr).toMatch(/also an input/);
  });
});

describeWith(['x86-linux', 'gcc', 'gcc-m32', 'ar', 'make', 'ccache'], 'callframe cc among other tools', () => {
  it.each(['-m64', '-m32'])("uses the system's library and linker with %s", (width) => {
    expect(
      cc('@options.txt', '--libc', 'system', width, '-O2', 'main.c', 'twice.c', '-lm', '-o', 'hosted'),
    ).toMatchObject(OK);
    expect(run('./hosted').stdout).toBe('42 2\n');
  });

  it('agrees with gcc on what the semantics test expects', () => {
    expect(run('gcc', ['-w', '-frounding-math', SEMANTICS, '-lm', '-o', 'oracle'])).toMatchObject(OK);
    expect(run('./oracle').status).toBe(0);
  });

  it.each(['own', 'system'])("takes distributions' flags with the %s library", (library) => {
    expect(cc('@options.txt', ...HARDENED, '--libc', library, 'main.c', 'twice.c', '-lm', '-o', 'hard1')).toMatchObject(
      OK,
    );
    expect(run('./hard1').stdout).toBe('42 2\n');
  });

  it.each(['own', 'system'])('stops overflows with _FORTIFY_SOURCE and --libc %s', (library) => {
    expect(
      cc(`--libc=${library}`, '-O2', '-D_FORTIFY_SOURCE=2', '-D_GNU_SOURCE', 'overflow.c', '-o', 'fortified'),
    ).toMatchObject(OK);
    for (const call of 'smpr') {
      expect(run('./fortified', [call, 'ab'])).toMatchObject({ ...OK, stdout: call === 'r' ? '' : 'ab 1 0.5\n' });
      expect(run('./fortified', [call, 'abcde']).stderr).toMatch(/buffer overflow detected/);
    }
  });

  it.each(['-m64', '-m32'])('computes and passes complex numbers as gcc does with %s', (width) => {
    const words = [width, '-w', '-O2', join(import.meta.dirname, 'cc-complex.c'), '-lm', '-o'];
    expect(cc('--libc=system', ...words, 'complex')).toMatchObject(OK);
    expect(run('gcc', [...words, 'oracle'])).toMatchObject(OK);
    expect(run('./complex').stdout).toBe(run('./oracle').stdout);
  });

  it.each(['-m64', '-m32'])('has real atomics and thread-locals with %s', (width) => {
    const source = join(import.meta.dirname, 'cc-threads.c');
    expect(cc('--libc=system', width, '-O2', '-pthread', source, '-o', 'threads')).toMatchObject(OK);
    expect(run('./threads').status).toBe(0);
  });

  it('names a linker that links, and that tells libtool of no shared libraries', () => {
    const ld = (...words) => run(process.execPath, [cc('-print-prog-name=ld').stdout.trim(), ...words]);
    expect(ld('-m', 'elf_x86_64', '-v').stdout).toContain('GNU');
    expect(ld('--help').stdout).toMatch(/^Usage(?!.*supported targets)/s);
    writeFileSync(join(cwd, 'bare.s'), '.globl _start\n_start: mov $1, %eax; mov $9, %ebx; int $0x80\n');
    run('gcc', ['-m32', '-c', 'bare.s']);
    expect(ld('-melf_i386', 'bare.o', '-o', 'bare')).toMatchObject(OK);
    expect(run('./bare').status).toBe(9);
  });

  it("borrows the kernel's headers but not glibc's, and searches -idirafter after its own", () => {
    writeFileSync(
      join(cwd, 'kernel.c'),
      `#include <linux/fs.h>
      #include <sys/syscall.h>
      #include <stdio.h>
      #if defined __GLIBC__ || __NR_getpid != SYS_getpid || __has_include(<argp.h>) != AFTER
      #error wrong headers
      #endif
      unsigned long request = BLKGETSIZE64;`,
    );
    expect(cc('-m32', '-c', '-MD', '-DAFTER=0', 'kernel.c')).toMatchObject(OK);
    expect(read('kernel.d')).toBe('kernel.o: kernel.c\n');
    expect(cc('-c', '-idirafter', '/usr/include', '-DAFTER=1', 'kernel.c')).toMatchObject(OK);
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
