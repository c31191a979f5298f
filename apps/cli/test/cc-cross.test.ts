import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const command = (line) => callframe(line.split(' '), { cwd });
const OK = { status: 0, stderr: '' };
const succeed = (line) => expect(command(line)).toMatchObject(OK);

for (const [name, text] of Object.entries({
  'main.c': 'int twice(int);\nint main(void) { return twice(21); }\n',
  'twice.c': 'int add(int, int);\nint twice(int n) { return add(n, n); }\n',
  'add.c': 'int add(int a, int b) { return a + b; }\n',
  // A link that took this member would have two of `main`.
  'unused.c': 'int main(void) { return 1; }\n',
  'entries.c': `static int seven = 7;
    __attribute__((section("table"), used)) static int *first = &seven;
    extern int *second, *__start_table[], *__stop_table[], __start_absent[] __attribute__((weak));
    int **volatile held = &second;
    int main(void) {
      int sum = 0;
      **held += 1, *second += 1;
      for (int **each = __start_table; each != __stop_table; each++) sum = 10 * sum + **each;
      return __start_absent ? 1 : sum;
    }`,
  'entry.c': 'static int one = 1;\n__attribute__((section("table"))) int *second = &one;\n',
  'meson.build': `project('p', 'c')
assert(meson.get_compiler('c').sizeof('void *') == 4)
test('t', executable('p', 'check.c', link_with: library('add', 'add.c')), args: '-x')`,
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.19)
project(p C)
include(CheckTypeSize)
check_type_size(short SHORT)
if(NOT UNIX OR NOT SHORT EQUAL 2 OR NOT CMAKE_SIZEOF_VOID_P EQUAL 4)
  message(FATAL_ERROR "the system is misjudged")
endif()
add_library(add SHARED add.c)
add_executable(p check.c)
target_link_libraries(p add)
enable_testing()
add_test(NAME t COMMAND p -x)`,
  'check.c': "int add(int, int);\nint main(int n, char **v) { return add(n, v[1][1]) != 2 + 'x'; }\n",
}))
  writeFileSync(join(cwd, name), text);

describe.each(['x86-32', 'jvm', 'wasm', 'hack'])('objects and archives for %s', (target) => {
  it('link only the members that the program needs', () => {
    succeed(`cc --target=${target} -c main.c twice.c add.c unused.c`);
    succeed(`ar rcs lib${target}.a unused.o add.o twice.o`);
    succeed(`cc --target=${target} main.o -L. -l${target} -o program`);
    expect(command(`run -t ${target} -- program`).status).toBe(42);
  });

  it('put the members of a section side by side', () => {
    succeed(`cc --target=${target} -O2 entries.c entry.c -o program`);
    expect(command(`run -t ${target} -- program`).status).toBe(73);
  });
});

describe('objects of IR', () => {
  it('join with -r, and make a library with -shared', () => {
    succeed('cc --target=wasm -r twice.c add.c -o both.obj');
    succeed('cc --target=wasm -shared both.obj -o both.wasm');
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(join(cwd, 'both.wasm'))));
    expect(exports.twice(4)).toBe(8);
  });

  it('refuse an option that the link could not honour, even for a program that it would not change', () => {
    expect(command('cc --target=jvm -fstack-protector-strong -c add.c').status).toBe(2);
  });

  it("are not mixed with another target's", () => {
    expect(command('cc --target=jvm main.c libx86-32.a').stderr).toContain(
      'libx86-32.a(unused.o) was not compiled for jvm',
    );
    expect(command('cc --target=hack main.c libjvm.a').status).toBe(1);
  });
});

describeWith(['sh'], '--launcher', () => {
  it('makes a program that runs itself', () => {
    succeed('cc --target=wasm --launcher check.c add.c -o launched');
    expect(['-x', '-y'].map((word) => execute('./launched', [word], { cwd }).status)).toEqual([0, 1]);
  });
});

it("keeps members' dates with U, which make reads", () => {
  writeFileSync(join(cwd, 'dated'), 'new');
  utimesSync(join(cwd, 'dated'), 2000, 2000);
  succeed('ar rcU dated.a dated');
  writeFileSync(join(cwd, 'dated'), 'old');
  utimesSync(join(cwd, 'dated'), 1000, 1000);
  succeed('ar ruU dated.a dated add.c');
  expect(readFileSync(join(cwd, 'dated.a'), 'latin1')).toMatch(/dated\/ +2000 .*\nnew/);
});

it('replaces, appends, deletes and lists members', () => {
  succeed('ar qc texts.a add.c main.c add.c');
  succeed('ar -r texts.a main.c twice.c');
  succeed('ar d texts.a add.c');
  succeed('ranlib texts.a');
  expect(command('ar t texts.a').stdout).toBe('main.c\nadd.c\ntwice.c\n');
  expect(command('ar p texts.a add.c').stdout).toBe(readFileSync(join(cwd, 'add.c'), 'utf8'));
  expect(command('ar rc add.c main.c').stderr).toContain('add.c is not an archive');
});

describeWith(['cmake', 'meson', 'ninja', 'java'], 'toolchain files', () => {
  it.each([
    ['cmake', 'cmake -G Ninja -B cmake-out --toolchain cmake.txt'],
    ['meson', 'meson setup meson-out --cross-file meson.txt'],
  ])('let %s build and test for the JVM', (system, setUp) => {
    succeed(`toolchain ${system} -t jvm -o ${system}.txt`);
    for (const line of [setUp, `ninja -C ${system}-out all`, `ninja -C ${system}-out test`]) {
      const [program, ...words] = line.split(' ');
      const { status, stdout, stderr } = execute(program, words, { cwd });
      expect(status, stdout + stderr).toBe(0);
    }
  });
});
