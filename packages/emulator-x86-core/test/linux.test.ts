import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadX86 } from '@callframe/emulator-x86-core';
import { MemoryHost, runInSlices } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const directory = scratchDirectory();

function compile(source, ...flags) {
  const program = join(directory, `${source.replace(/\W/g, '').slice(-20)}${flags.join('')}`);
  const input = source.endsWith('.c') ? [join(import.meta.dirname, 'programs', source)] : ['-xc', '-'];
  expect(
    execute(
      'gcc',
      ['-O1', '-w', ...(flags.includes('-pie') ? [] : ['-static']), ...flags, ...input, '-o', program, '-lm'],
      { input: source },
    ).stderr,
  ).toBe('');
  return program;
}

describeWith(['x86-64-v3', 'gcc', 'gcc-m32'], "gcc's programs against the real kernel", () => {
  writeFileSync(join(directory, 'input'), 'hello\n');

  describe.each(['-m64', '-m32'])('with %s', (width) => {
    it.each([
      ['files.c'],
      ['signals.c'],
      ['vectors.c', '-mavx2'],
      ['processor.c', '-msse2', '-mfpmath=sse'],
      ['threads.c', width === '-m32' ? '-O2' : '-pie'],
    ])('%s prints the same', (source, ...flags) => {
      const program = compile(source, width, ...flags);
      const [native, emulated] = ['native', 'emulated'].map((way) => {
        const cwd = `${program}-${way}`;
        mkdirSync(cwd);
        const input = openSync(join(directory, 'input'));
        const options = { cwd, stdio: [input, 'pipe', 'pipe'] };
        const { status, stdout, stderr } =
          way === 'native' ? execute(program, [], options) : callframe(['run', '--dir', '.', program], options);
        closeSync(input);
        return { status, stdout, stderr };
      });
      expect(native.status).toBe(0);
      expect(emulated).toEqual(native);
    });
  });

  it.each([64, 32])(
    'runs a dynamically linked program on x86-%i, which may read its own libraries and no others',
    (mode) => {
      const source = `#include <dlfcn.h>\n#include <math.h>\n#include <stdio.h>
      volatile double x = 8;
      int main(void) { printf("%g %d %d", cbrt(x), !dlopen("libresolv.so.2", RTLD_NOW), !fopen("/etc/ld.so.cache", "r")); }`;
      const program = readFileSync(compile(source, `-m${mode}`, '-pie'));
      expect(() => loadX86(mode, program)).toThrow('link it with -static');
      const host = Object.assign(new MemoryHost(), { readLibrary: nodeHost().readLibrary });
      const machine = loadX86(mode, program, { host });
      expect(machine.call('strlen', ['four'])).toBe(4);
      expect(machine.backtrace()[0]).toEqual({ function: 'main', address: machine.addressOf('main'), offset: 0 });
      expect(machine.run()).toEqual({ kind: 'exit', status: 0 });
      expect(host.text()).toBe('2 1 1');
      expect(['/etc/passwd', '/usr/bin/env', '/lib/../etc/x.so'].map(host.readLibrary)).toEqual([
        undefined,
        undefined,
        undefined,
      ]);
    },
  );

  it('repeats a race between threads exactly, from a snapshot too, and reports a deadlock', () => {
    const source = `#include <pthread.h>
      volatile int count;
      void *race(void *other) { for (int i = 0; i < 3000000; i++) count++; return 0; }
      int main(void) {
        pthread_t first, second;
        pthread_create(&first, 0, race, 0), pthread_create(&second, 0, race, 0), pthread_join(first, 0), pthread_join(second, 0);
        pthread_create(&first, 0, pause_for_ever, 0), pthread_join(first, 0);
      }`;
    const machine = loadX86(64, readFileSync(compile(`void *pause_for_ever(void *_) { pause(); }\n${source}`)));
    machine.run(5_000_000);
    const snapshot = machine.snapshot();
    const finish = () => [machine.run(), machine.steps, machine.readMemory(machine.addressOf('count'), 4)];
    const first = finish();
    expect(first[0].fault.message).toMatch(/^deadlock/);
    machine.restore(snapshot);
    expect(finish()).toEqual(first);
  });

  it.each([64, 32])('is in the same state after any budget on x86-%i, translated or interpreted', (mode) => {
    const program = readFileSync(compile('flow.c', `-m${mode}`, '-O2'));
    const statesWith = (translateAfter) => {
      const host = new MemoryHost();
      const machine = loadX86(mode, program, { host, translateAfter });
      const states = [];
      while (machine.run(900 + ((states.length * 7919) % 3000)).kind === 'budget') states.push(machine.registers());
      return { states, steps: machine.steps, text: host.text() };
    };
    const interpreted = statesWith(Number.POSITIVE_INFINITY);
    expect(interpreted.states.length).toBeGreaterThan(50);
    for (const translateAfter of [0, 5]) expect(statesWith(translateAfter)).toEqual(interpreted);
  });

  it('runs a switch for whose table the translator has no room', () => {
    const host = new MemoryHost();
    const stop = loadX86(64, readFileSync(compile('far-cases.c')), { host, translateAfter: 0 }).run();
    expect([stop.kind, host.text()]).toEqual(['exit', '960\n']);
  });

  it('uses the translations of an earlier run only while they fit the code', () => {
    const source = `#include <stdio.h>
      __attribute__((noipa)) unsigned mark(void) { return 0x12345678; }
      int main(void) {
        char text[64];
        for (int i = 0; i < 300; i++) sprintf(text, "%x %.3f", mark(), i / 7.0);
        puts(text);
      }`;
    const program = readFileSync(compile(source));
    const written = [];
    const start = (bytes) => {
      const host = new MemoryHost();
      const translationCache = { read: () => written.at(-1)?.slice(), write: (saved) => written.push(saved) };
      const machine = loadX86(64, bytes, { host, translationCache });
      return { machine, finish: () => [machine.run().kind, host.text(), machine.steps] };
    };
    const first = start(program).finish();
    expect(first.slice(0, 2)).toEqual(['exit', '12345678 42.714\n']);
    // The second run adds the cold code, and the third has nothing to add.
    for (let run = 2; run <= 3; run++) expect(start(program).finish()).toEqual(first);
    expect(written.length).toBe(2);

    const changed = Buffer.from(program);
    changed[changed.indexOf('b878563412', 0, 'hex') + 1] = 0x99;
    expect(start(changed).finish()[1]).toBe('12345699 42.714\n');

    const [patched, stopped] = [start(program), start(program)];
    for (const { machine } of [patched, stopped]) machine.run(first[2] >> 1);
    patched.machine.writeMemory(patched.machine.addressOf('mark'), [0x31, 0xc0, 0xc3]);
    expect(patched.finish()[1]).toBe('0 42.714\n');
    stopped.machine.setBreakpoints([stopped.machine.addressOf('mark')]);
    expect(stopped.finish()[0]).toBe('breakpoint');
  });

  it('faults at the very access, where one check serves several or a callee takes the memory away', () => {
    const source = `#include <setjmp.h>\n#include <signal.h>\n#include <stdio.h>\n#include <sys/mman.h>
      sigjmp_buf escape; volatile int turn; char *pages;
      void on_fault(int signal) { siglongjmp(escape, 1); }
      __attribute__((noipa)) void sum(volatile int *p, int far) { for (int i = 0; i < 3; i++) { p[0]++; if (far) p[40]++; } }
      __attribute__((noipa)) void lock(void) { if (turn == 1500) mprotect(pages, 4096, PROT_READ); }
      __attribute__((noipa)) void around(volatile int *p) { p[1]++; lock(); p[2]++; }
      int main(void) {
        pages = mmap(0, 8192, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), munmap(pages + 4096, 4096), signal(SIGSEGV, on_fault);
        int *p = (int *)(pages + 4096) - 4;
        if (!sigsetjmp(escape, 1)) for (; ; turn++) sum(turn < 900 ? p - 100 : p, turn < 900 || turn == 1000);
        printf("%d %d ", turn, p[0]);
        if (!sigsetjmp(escape, 1)) for (; ; turn++) around(p);
        printf("%d %d %d", turn, p[1], p[2]);
      }`;
    const host = new MemoryHost();
    expect(loadX86(64, readFileSync(compile(source, '-O2')), { host }).run()).toEqual({ kind: 'exit', status: 0 });
    expect(host.text()).toBe('1000 301 1500 501 500');
  });

  it('sleeps in earnest where the host can, without holding up a run in slices', async () => {
    const program = readFileSync(
      compile('int main(void) { long start = time(0); sleep(1000); return time(0) - start < 1000; }'),
    );
    expect(loadX86(64, program, { host: new MemoryHost() }).run()).toEqual({ kind: 'exit', status: 0 });
    const machine = loadX86(64, program, { host: nodeHost() });
    expect(await runInSlices(machine, { signal: AbortSignal.timeout(200) })).toEqual({ kind: 'budget' });
  });

  it('respects the locks that a native program holds', () => {
    const program = compile(`#include <fcntl.h>\n#include <sys/file.h>
      int main(int count, char **arguments) {
        int file = open("locked", O_RDWR | O_CREAT, 0600);
        struct flock first = { F_WRLCK, 0, 10, 5 }, overlapping = { F_RDLCK, 0, 14 }, beyond = { F_WRLCK, 0, 15 };
        if (count > 1) return fcntl(file, F_SETLK, &first), flock(file, LOCK_SH), system(arguments[1]);
        printf("%d", fcntl(file, F_SETLK, &overlapping)), printf(" %d", fcntl(file, F_SETLK, &beyond));
        printf(" %d", flock(file, LOCK_EX | LOCK_NB)), printf(" %d", flock(file, LOCK_SH | LOCK_NB));
        fcntl(file, F_GETLK, &overlapping), printf(" %ld", overlapping.l_start);
      }`);
    const command = `"${process.execPath}" "${inRepository('apps/cli/dist/cli.js')}" run --dir . "${program}"`;
    expect(execute(program, [command], { cwd: directory }).stdout).toBe('-1 0 -1 0 10');
  });

  it('hands the failures of a write to the program', () => {
    const program = readFileSync(
      compile('#include <errno.h>\nint main(void) { return write(1, "x", 1) < 0 ? errno : 0; }'),
    );
    const failing = (code) => ({
      read: () => 0,
      now: Date.now,
      write() {
        throw Object.assign(new Error(code), { code });
      },
    });
    expect(loadX86(64, program, { host: failing('ENOSPC') }).run()).toEqual({ kind: 'exit', status: 28 });
    expect(loadX86(64, program, { host: failing('EPIPE') }).run()).toEqual({ kind: 'exit', status: 141 });
  });

  it('says so if it may not reserve its memory', () => {
    const script = 'ulimit -v 4000000; exec "$@"';
    const command = [process.execPath, inRepository('apps/cli/dist/cli.js'), 'run', compile('int main(void) {}')];
    expect(execute('sh', ['-c', script, 'sh', ...command])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*ulimit -v.*\n$/),
    });
  });
});
