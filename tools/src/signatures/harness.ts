// What stands between caller and callee, and runs them. gcc always builds it.
import type { Subject } from './subjects.ts';

/**
 * The guard passes a call on with the stack and the argument registers untouched. It puts a pattern in each preserved
 * register, notes what the callee leaves there, and destroys the registers that a caller must not count on.
 */
function guardAssembly({ bits, preserved, scratch }: Subject, seeds: readonly number[]): string {
  const r = bits === 64 ? 'r' : 'e';
  const move = (name: string): string => (name.startsWith('xmm') ? 'movups' : 'mov');
  const storeAll = (table: string): string[] =>
    preserved.map((name, index) => `${move(name)} %${name}, ${table}+${16 * index}`);
  const loadAll = (table: string, names = preserved): string[] =>
    names.map((name, index) => `${move(name)} ${table}+${16 * index}, %${name}`);
  const destroyedByDefault =
    bits === 64 ? ['rsi', 'rdi', ...Array.from({ length: 16 }, (_, index) => `xmm${index}`)] : scratch;
  return [
    ...seeds.map(
      (seed) =>
        `.globl guarded${seed}; guarded${seed}: mov${bits === 64 ? 'q' : 'l'} $callee${seed}, target; jmp guard`,
    ),
    `guard: pop resume; mov %${r}sp, before; push (%${r}sp); pop firsts`,
    `mov %${r}cx, firsts+${bits / 8}; mov %${r}di, firsts+${bits / 4}`,
    ...storeAll('saved'),
    ...loadAll('patterns'),
    `call *target; mov %${r}sp, after; mov %${r}ax, returned`,
    ...storeAll('found'),
    ...loadAll('saved'),
    ...loadAll('patterns', scratch),
    'jmp *resume',
    '.globl scramble; scramble:',
    ...loadAll('patterns+8', destroyedByDefault),
    'ret',
  ].join('\n');
}

/** The same for AArch64. It works in x16 and x17, and also destroys the halves of v8 to v15 that are not preserved. */
function aarch64GuardAssembly({ preserved, scratch }: Subject, seeds: readonly number[]): string {
  const point = (table: string): string => `adrp x16, ${table}; add x16, x16, :lo12:${table}`;
  const each = (mnemonic: string, table: string, names: readonly string[]): string[] => [
    point(table),
    ...names.map((name, index) => `${mnemonic} ${name}, [x16, ${16 * (index % 32)}]`),
  ];
  const noteStack = (variable: string): string[] => ['mov x17, sp', ...each('str', variable, ['x17'])];
  const upperHalves = preserved.filter((name) => name[0] === 'd').map((name) => `ins v${name.slice(1)}.d[1], x16`);
  return [
    ...seeds.map((seed) => `.globl guarded${seed}; guarded${seed}: ${point(`callee${seed}`)}; mov x9, x16; b guard`),
    'guard:',
    ...each('str', 'resume', ['x30']),
    ...noteStack('before'),
    ...each('str', 'saved', preserved),
    ...each('ldr', 'patterns', preserved),
    'blr x9',
    ...noteStack('after'),
    ...each('str', 'found', preserved),
    ...each('ldr', 'saved', preserved),
    ...each('ldr', 'resume', ['x30']),
    'b 1f; .globl scramble; scramble:',
    ...each('ldr', 'patterns+8', ['x0', 'x1', 'q0', 'q1', 'q2', 'q3']),
    '1:',
    ...each('ldr', 'patterns', scratch),
    ...upperHalves,
    'ret',
  ].join('\n');
}

/** Runs each call in a process of its own, and prints a line about it. */
export function harnessSource(subject: Subject, seeds: readonly number[]): string {
  const isX86 = subject.target !== 'aarch64';
  const sizes = subject.preserved.map((name) => (name.startsWith('xmm') ? 16 : subject.bits / 8));
  return `#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
__asm__(${JSON.stringify(`.text\n${(isX86 ? guardAssembly : aarch64GuardAssembly)(subject, seeds)}`)});
volatile int wrong;
volatile long seeds[8] = {11, 22, 33, 44, 55, 66, 77, 88};
int returns_address;
unsigned long target, resume, before, after, returned, firsts[3];
unsigned char saved[512], patterns[512], found[512];
void ${seeds.map((seed) => `caller${seed}(void)`).join(', ')};
static const struct { int seed; void (*run)(void); } calls[] = {${seeds.map((seed) => `{${seed}, caller${seed}}`).join(', ')}};
static const int sizes[] = {${sizes.join(', ')}};

int main(void) {
  for (int i = 0; i < 512; i++) patterns[i] = i * 37 + i / 7 + 1;
  for (int i = 0; i < ${seeds.length}; i++) {
    int status, changed = 0;
    if (fork() == 0) {
      alarm(10);
      calls[i].run();
      for (int r = 0; r < ${sizes.length}; r++) changed |= !!memcmp(found + 16 * r, patterns + 16 * r, sizes[r]) << r;
      int lost = returns_address && returned != firsts[0] && returned != firsts[1] && returned != firsts[2];
      unsigned short x87 = 0;
      ${isX86 ? '__asm__ volatile("fnstsw %0" : "=m"(x87));' : ''}
      printf("%d wrong=%x changed=%x misaligned=%d lost-address=%d x87=%d popped=%d\\n", calls[i].seed, wrong, changed,
             (int)(before % 16), lost, x87 >> 11 & 7, (int)(after - before));
      return 0;
    }
    wait(&status);
  }
}
`;
}

/** Whether a line says that nothing went wrong. */
export function isClean(line: string | undefined): boolean {
  return line?.startsWith('wrong=0 changed=0 misaligned=0 lost-address=0 x87=0 ') === true;
}
