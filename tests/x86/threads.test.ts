import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_32 } from '@callframe/backend-x86-32';
import { x86_64 } from '@callframe/backend-x86-64';
import { interpret, parseModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const parse = (text) => parseModule(`callframe-ir 2\n${text}`);
const gcc = (...words) => expect(execute('gcc', words, { cwd })).toMatchObject({ status: 0, stderr: '' });

function save(name, content) {
  writeFileSync(join(cwd, name), content, { mode: 0o755 });
  return name;
}

const compile = (backend, text, name, options) =>
  save(name, backend.compile(parse(text), { verify: true, ...options }).files[0].bytes);

/** Every atomic operation at every width, with its result used and unused, folded into one number. */
function everyAtomic() {
  const lines = [];
  let count = 0;
  const fold = (type, instruction) => {
    const n = ++count;
    lines.push(`%v${n}: ${type} = ${instruction}`, `%w${n}: i64 = ${type === 'i64' ? `add %v${n}, 0` : `sext %v${n}`}`);
    lines.push(`%m${n}: i64 = mul %h${n - 1}, 1000003`, `%h${n}: i64 = add %m${n}, %w${n}`);
  };
  for (const type of ['i8', 'i16', 'i32', 'i64']) {
    const operand = `%${type}x`;
    lines.push(`${operand}: ${type} = load volatile @seed`);
    for (const update of ['add', 'sub', 'and', 'or', 'xor', 'nand', 'exchange']) {
      lines.push(`atomicstore ${update === 'or' ? 'release' : 'sequential'}, @cell, ${type} -93`);
      fold(type, `atomicupdate ${update} sequential, @cell, ${operand}`);
      lines.push(`%u${count}: ${type} = atomicupdate ${update} relaxed, @cell, 37`, 'fence sequential');
      fold('i64', 'atomicload acquire, @cell');
    }
    for (const expected of [36, 37]) fold(type, `compareexchange sequential, @cell, ${expected}, ${operand}`);
    fold(type, 'atomicload relaxed, @cell');
  }
  return `global @cell: i64 align 8\nglobal @seed: i64 = 0x1234567890abcdef
function @run() -> i64 {\n%h0: i64 = load volatile @seed\n${lines.join('\n')}\nreturn %h${count}\n}\n`;
}

const COUNTERS = `
global @own: i32 threadlocal = 5
internal global @zeros: [100 x i32] threadlocal
import @theirs threadlocal
global @total: i64 align 8
global @bits: i8
function @step(%n: i32) -> i32 {
  %a: i32 = load @own
  %b: i32 = add %a, 1
  store @own, %b
  %last: ptr = offset @zeros, i32 396
  %c: i32 = load %last
  %d: i32 = add %c, %n
  store %last, %d
  %t: i64 = atomicupdate add sequential, @total, 0x100000001
  %x: i8 = atomicupdate xor sequential, @bits, 1
  branch %n, done(@theirs), done(@own)
done(%p: ptr):
  %e: i32 = load %p
  %f: i32 = add %b, %d
  %g: i32 = add %f, %e
  return %g
}`;

const THREADS = `#include <pthread.h>
#include <stdio.h>
__thread int theirs; extern long long total; extern char bits; int step(int);
static void *work(void *n) { int last = 0; theirs = (long)n; for (int i = 0; i < 100000; i++) last = step(2); return (void *)(long)last; }
int main(void) {
  pthread_t threads[3];
  for (long i = 0; i < 3; i++) pthread_create(threads + i, 0, work, (void *)i);
  for (int i = 0; i < 3; i++) { void *last; pthread_join(threads[i], &last); printf("%ld ", (long)last); }
  printf("%llx %d", total, bits);
}`;

describeWith(['x86-linux', 'gcc', 'gcc-m32'], 'threads', () => {
  describe.each([x86_64, x86_32])('on $name', (backend) => {
    const width = `-m${backend.name.slice(4)}`;

    it.each([0, 2])("atomic operations give the interpreter's results at level %i", (level) => {
      const { value } = interpret(parse(everyAtomic()), 'run');
      const main = `function @main() -> i32 {\n%h: i64 = call @run()\n%wrong: i32 = ne %h, ${value}\nreturn %wrong\n}`;
      expect(execute(join(cwd, compile(backend, everyAtomic() + main, 'atomics', { level }))).status).toBe(0);
    });

    it.each([
      ['a program', 0, {}, ['-no-pie']],
      ['a program from shared code', 2, { pic: true }, []],
      ['a shared library', 2, { pic: true }, undefined],
    ])('%s has its own variables in each thread, and loses no update', (_, level, settings, flags) => {
      const object = compile(backend, COUNTERS, 'counters.o', { emit: 'obj', level, settings, debug: true });
      if (!flags) gcc(width, '-shared', '-Wl,-z,text', object, '-o', 'libcounters.so');
      gcc(
        width,
        '-pthread',
        save('main.c', THREADS),
        ...(flags ? [...flags, object] : ['./libcounters.so']),
        '-o',
        'program',
      );
      expect(execute('./program', [], { cwd }).stdout).toBe('300005 300006 300007 493e0000493e0 0');
    });

    it('a program without a C library has thread-local variables', () => {
      const main = `global @theirs: i32 align 64 threadlocal = 30
function @main() -> i32 {\n%r: i32 = call @step(6)\nreturn %r\n}`;
      const program = compile(backend, `${COUNTERS.replace(/import.*/, '')}\n${main}`, 'bare', {});
      expect(execute(join(cwd, program)).status).toBe(6 + 6 + 30);
    });
  });
});
