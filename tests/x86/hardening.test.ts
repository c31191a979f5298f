import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_32 } from '@callframe/backend-x86-32';
import { x86_64 } from '@callframe/backend-x86-64';
import { c } from '@callframe/frontend-c';
import { parseModule } from '@callframe/ir';
import { optimize } from '@callframe/optimizer';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const run = (program, ...words) => execute(program, words, { cwd });
const gcc = (...words) => expect(run('gcc', ...words)).toMatchObject({ status: 0, stderr: '' });

function save(name, content) {
  writeFileSync(join(cwd, name), content);
  return name;
}

/** Compiles C to `ours.o`, or to `ours.s`. `change` sees the module first. */
function compile(backend, source, { change = () => {}, emit = 'obj', ...options }) {
  const file = { name: 'ours.c', bytes: new TextEncoder().encode(source) };
  const { modules, diagnostics } = c.compile([file], { layout: backend.layout });
  expect(diagnostics).toEqual([]);
  if (options.level !== 0) optimize(modules[0], backend);
  change(modules[0]);
  const [{ name, bytes }] = backend.compile(modules[0], { emit, verify: true, ...options }).files;
  return save(name, bytes);
}

const CASES = [x86_64, x86_32].flatMap((backend) =>
  [0, 2].map((level) => ({ backend, level, width: `-m${backend.name.slice(4)}` })),
);

describeWith(['x86-linux', 'gcc', 'gcc-m32'], 'hardened and shared code, with glibc', () => {
  describe.each(CASES)('$width -O$level', ({ backend, level, width }) => {
    it('notices a write past a byte array before it reaches another variable or the return', () => {
      const source = `void fill(char *, int), keep(void *); int last(int);
        int overflow(int count) { long numbers[2] = {1, 2}, alone = 3; char text[16]; keep(&alone); keep(numbers);
          fill(text, count); if (numbers[0] + numbers[1] + alone != 6) __builtin_trap(); return count & 1 ? 0 : last(0); }`;
      const main = `#include <stdlib.h>
        int overflow(int); int last(int n) { return n; } void keep(void *p) {}
        void fill(char *p, int n) { while (n--) *p++ = 'x'; }
        int main(int argc, char **argv) { return overflow(atoi(argv[1])); }`;
      const change = ({ functions }) => Object.assign(functions[0].attributes, { stackProtector: true });
      const object = compile(backend, source, { level, change, settings: { pic: true } });
      gcc(width, object, save('main.c', main), '-o', 'program');
      expect(run('./program', '16').status).toBe(0);
      for (const count of ['48', '49']) expect(run('./program', count).stderr).toContain('stack smashing detected');
    });

    it('cannot skip a guard page, whatever makes the frame large', () => {
      const source = `void keep(void *); struct big { char bytes[40000]; }; void take(struct big);
        void medium(int n) { char a[15000]; keep(a); }
        void large(int n) { char a[40000]; keep(a); }
        void dynamic(int n) { char a[n]; keep(a); }
        void argument(int n) { static struct big b; take(b); }`;
      // Each function starts 6,000 bytes above a guard page, below which the memory is writable again.
      const main = `#include <signal.h>
        #include <setjmp.h>
        #include <stdio.h>
        #include <string.h>
        #include <sys/mman.h>
        #include <ucontext.h>
        void medium(int), large(int), dynamic(int), argument(int); void keep(void *p) {} void take(void) {}
        static sigjmp_buf caught; static void fault(int n) { siglongjmp(caught, 1); }
        int main(void) {
          static char spare[65536]; static ucontext_t inner, outer; static int i;
          void (*functions[])(int) = {medium, large, dynamic, argument};
          char *memory = mmap(0, 1 << 17, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), *guard = memory + 65536;
          for (i = 0; i < 4; i++) functions[i](40000);
          mprotect(guard, 4096, 0);
          sigaltstack(&(stack_t){spare, 0, sizeof spare}, 0);
          sigaction(SIGSEGV, &(struct sigaction){.sa_handler = fault, .sa_flags = SA_ONSTACK}, 0);
          for (i = 0; i < 4; i++) {
            if (sigsetjmp(caught, 1)) { putchar(memcmp(memory, memory + 1, 65535) ? 'W' : 'G'); continue; }
            getcontext(&inner); inner.uc_stack = (stack_t){guard + 4096, 0, 6000}; inner.uc_link = &outer;
            makecontext(&inner, (void (*)(void))functions[i], 1, 40000); swapcontext(&outer, &inner);
          }
        }`;
      const object = compile(backend, source, { level, settings: { pic: true, 'stack-clash-protection': true } });
      gcc(width, object, save('main.c', main), '-o', 'program');
      expect(run('./program')).toMatchObject({ status: 0, stdout: 'GGGG' });
    });

    it('makes a shared library whose default symbols can be interposed, and whose hidden ones cannot', () => {
      const source = `int printf(const char *, ...); int shared = 1, hidden = 2; static int table[] = {5, 6, 7};
        int which(void); int secret(void);
        __attribute__((noinline)) int pick(int n) {
          switch (n) { case 0: return table[n + 1]++; case 1: return shared; case 2: return hidden;
            case 3: return which(); case 4: return secret(); case 5: return n + 9; } return 0; }
        void report(double x) { for (int n = 0; n < 5; n++) printf("%d ", pick(n)); printf("%g %Lg", -x * 2.5, x + 0.25L); }
        int which(void) { return hidden + 1; } int secret(void) { return hidden + 2; }`;
      const main = `int shared = 10, hidden = 20; int which(void) { return 30; } int secret(void) { return 40; }
        void report(double); int main(void) { report(2); }`;
      const prefix = '__attribute__((noinline)) int which(void);';
      const change = ({ symbols }) => {
        for (const name of ['hidden', 'secret']) symbols.get(name).visibility = 'hidden';
      };
      for (const emit of ['obj', 'asm']) {
        const made = compile(backend, prefix + source, { level, emit, change, settings: { pic: true } });
        gcc(width, '-shared', '-Wl,-z,text', made, '-o', 'libours.so');
        gcc(width, save('main.c', main), './libours.so', '-o', 'program');
        expect(run('./program').stdout).toBe('6 10 2 30 4 -5 2.25');
      }
    });
  });

  it.each([x86_64, x86_32])('claims only the control-flow checks that its code passes, on $name', (backend) => {
    const describeObject = (text, protection) => {
      const options = { emit: 'obj', settings: { 'cf-protection': protection } };
      save('marked.o', backend.compile(parseModule(`callframe-ir 1\n${text}`), options).files[0].bytes);
      return run('readelf', '-n', 'marked.o').stdout + run('objdump', '-d', 'marked.o').stdout;
    };
    const plain = 'function @f() {\n return\n}';
    expect(describeObject(plain, 'full')).toMatch(/feature: IBT, SHSTK\n[\s\S]*<f>:\n.*endbr/);
    expect(describeObject(plain, 'return')).toMatch(/feature: SHSTK\n/);
    expect(describeObject(plain, 'none')).not.toMatch(/feature|endbr/);
    const jumping = 'function @f(%b: ptr, %n: i32) {\n longjump %b, %n\n}';
    expect(describeObject(jumping, 'full')).toMatch(/feature: IBT\n/);
  });
});

it('aligns local and static arrays of 16 bytes or more to 16 on x86-64', () => {
  const source = `void keep(const void *); static const char first[3] = "a", table[17] = "b";
    void f(void) { char one, row[19], other[17]; keep(first); keep(table); keep(&one); keep(row); keep(other); }`;
  const file = { name: 'ours.c', bytes: new TextEncoder().encode(source) };
  const [module] = c.compile([file], { layout: x86_64.layout }).modules;
  const { files, frames } = x86_64.compile(module, { emit: 'asm', level: 0 });
  const arrays = frames[0].slots.filter(({ name }) => name === 'row' || name === 'other');
  expect(arrays.map(({ place }) => Math.abs(place.offset) % 16)).toEqual([0, 0]);
  expect(new TextDecoder().decode(files[0].bytes)).toMatch(/(align\s+16|p2align\s+4)\n.*\ntable:/);
});
