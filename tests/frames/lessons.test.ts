// The programs that a teacher would show, and those whose pictures are easy to get wrong.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();

function file(name, text) {
  writeFileSync(join(cwd, name), text);
  return name;
}

function trace(...words) {
  const { stdout, stderr } = callframe(['frames', ...words, '--format', 'json'], { cwd });
  expect(stderr).toBe('');
  return JSON.parse(stdout).traces[0];
}

/** The text of each phase, counted from 1, with single spaces. */
function drawn(...words) {
  return callframe(['frames', ...words], { cwd })
    .stdout.replace(/ +/g, ' ')
    .split(/^\d\. /m);
}

const SMASH = `int n = 6, i;
  void smash(void) { long buf[2]; for (i = 0; i < n; i++) buf[i] = 0x41414141; }
  int main(void) { smash(); return 0; }`;
const STRUCTS = `struct triple { long a, b, c; };
  struct triple bump(struct triple t, unsigned by, char tag) { int twice = 2 * by; t.a += twice; return t; }
  int main(void) { struct triple t = {1, 2, 3}; long got = bump(t, 4000000000u, 'q').b; return got; }`;

const innermost = ({ phases }, phase) => phases[phase - 1].stack.at(-1).slots;
const named = (slots, wanted) => slots.find(({ name }) => name === wanted);

describe('a call that goes wrong', () => {
  it('is drawn with its overwritten return address', () => {
    const smashed = trace(inRepository('docs/calls/overflow.c'), '-t', 'x86-32');
    const slot = innermost(smashed, 4).find(({ role }) => role === 'return-address');
    const letters = Buffer.from(slot.value.slice(2), 'hex').reverse().toString();
    expect('Wolfeschlegelsteinhausen').toContain(letters);
    expect(slot.warning).toMatch(/^overwritten; it was .*main/);
    expect(smashed.phases.map(({ name }) => name).slice(3)).toEqual(['result placed', 'frame removed']);
  });

  it('keeps main in the backtrace of --check when its return address is overwritten too', () => {
    const { stderr } = callframe(['run', file('smash.c', SMASH), '-O0', '--check'], { cwd });
    expect(stderr).toMatch(/overwritten return.*\n +at smash .*\n +at main \(smash.c:3:/);
  });

  it('has each call once in the backtrace of a fault that only the return shows', () => {
    const listing = file('unset.s', 'main:\nsub $8, %rsp\nmov (%rsp), %eax\nadd $8, %rsp\nret\n');
    expect(callframe(['run', listing, '--check'], { cwd }).stderr).toMatch(/\n +at __libc_start\n +at _start\n$/);
  });

  it('is drawn as it overflows the stack', () => {
    const { phases } = trace(
      file('deep.c', 'int f(int n) { return f(n + 1) + 1; }\nint main(void) { return f(1); }'),
      '-t',
      'hack',
    );
    const { name, sentence, stack } = phases.at(-1);
    const calls = stack.reduce((sum, { folded = 1 }) => sum + folded, 0);
    expect([name, stack.length]).toEqual(['no return', 7]);
    expect(sentence).toContain(`overflows in f, with ${calls} calls`);
    expect(named(stack.at(-1).slots, 'n').value).toBe(`${calls - 1}`);
  });
});

it('marks no change in a frame that only comes out of a fold', () => {
  const phases = drawn(inRepository('docs/calls/recursion.c'), '--at', 'factorial', '--nth', '9');
  const framesIn = (phase) => phases[phase].match(/^ factorial \(/gm).length;
  expect([framesIn(4), framesIn(5)]).toEqual([5, 5]);
  expect(phases[5]).not.toMatch(/\] \* /);
});

it('marks the variables that are not set yet, and names the room for a result', () => {
  const phases = drawn(file('structs.c', STRUCTS));
  const unset = (phase) =>
    [...phases[phase].matchAll(/(got|twice|result of bump) .*\(not set\)/g)].map(([, name]) => name);
  expect([3, 4, 6].map(unset)).toEqual([['got', 'result of bump', 'twice'], ['got'], ['got']]);
  expect(phases[6]).toMatch(/result of bump \{a: -589934591, b: 2, c: 3\}/);
});

it("gives the JVM's operands the types of the arguments that they are", () => {
  const passed = innermost(trace(file('structs.c', STRUCTS), '-t', 'jvm'), 1);
  expect([named(passed, 'by'), named(passed, 'tag')]).toMatchObject([
    { place: 'operands[2]', value: '4000000000' },
    { place: 'operands[3]', value: "113 'q'" },
  ]);
});

it.each([[[]], [['--at', '_start']]])('draws an entry point that nothing calls, given %j', (options) => {
  const listing = file('start.s', '.globl _start\n_start: mov $60, %eax\nmov $7, %edi\nsyscall\n');
  const { phases } = trace(listing, ...options);
  expect(phases[0].sentence).toBe('The program starts in _start.');
  expect(phases.at(-1).sentence).toContain('status 7');
});

it('does not credit a function with the frame of the one that it jumps to', () => {
  const source = `int putchar(int);
    __attribute__((noinline)) int g(int a, int b) { putchar(a); return a * b; }
    __attribute__((noinline)) int tail(int x) { return g(x + 1, x); }
    int main(int count, char **words) { return tail(count + 8) == 0; }`;
  const { phases } = trace(file('tail.c', source), '-O2', '--at', 'tail');
  expect(phases[2].sentence).toBe('tail builds no frame here.');
  expect(phases[4].sentence).toMatch(/^g gives back its stack.* returns to main/);
});

it('finds a late push, the arguments of printf, and no result where none is used', () => {
  const lines = `.data; format: .string "%d"; .text
    show: testq %rdi, %rdi; jz 1f; pushq %rbx; movq %rdi, %rsi; leaq format(%rip), %rdi; xorl %eax, %eax; call printf; popq %rbx; 1: ret
    main: pushq %rbx; movl $3, %edi; call show; xorl %eax, %eax; popq %rbx; ret`;
  const listing = file('late.s', lines.replaceAll('; ', '\n'));
  const { phases } = trace(listing);
  expect(phases[2].sentence).toBe('show saves rbx.');
  expect(phases[2].instructions.at(-1).text).toMatch(/^pushq? %rbx/);
  expect(phases[3].sentence).toContain('no result');
  const passed = innermost(trace(listing, '--at', 'printf'), 1);
  expect(passed).toMatchObject([
    { place: 'rdi', isInferred: true },
    { place: 'rsi', value: '3' },
  ]);
});

it.each(['x86-32', 'jvm', 'hack'])('shows variadic arguments on %s', (target) => {
  const source = file(
    'more.c',
    'int first(const char *s, ...) { return *s; }\nint main(void) { return first("hi", 5, 6.5); }',
  );
  expect(trace(source, '-t', target).arguments).toMatchObject([
    { text: expect.stringMatching(/ "hi"$/) },
    { text: '5' },
    { text: '6.5' },
  ]);
});

it.each(['hack', 'x86-64'])('shows a Jack object by field and a string as text on %s', (target) => {
  mkdirSync(join(cwd, 'jack'), { recursive: true });
  file(
    'jack/Main.jack',
    'class Main { function void main() { var Pet p; let p = Pet.new(); do p.call("Rex"); return; } }',
  );
  file(
    'jack/Pet.jack',
    `class Pet { field int legs; field boolean tame;
      constructor Pet new() { let legs = 4; let tame = true; return this; }
      method void call(String name) { return; } }`,
  );
  const slots = innermost(trace('jack', '--at', 'Pet.call', '-t', target), 3);
  expect(named(slots, 'this').pointee).toBe('{legs: 4, tame: true}');
  expect(named(slots, 'name').value).toMatch(/^\d+ "Rex"$/);
  const made = innermost(trace('jack', '--at', 'Pet.new', '-t', target), 4);
  expect(named(made, 'this').pointee).toBe('{legs: 4, tame: true}');
});

describeWith(['javac'], 'a class of javac', () => {
  it('has its names, objects and lines', () => {
    file(
      'Box.java',
      `public class Box { int side = 2; int[] marks = {1, 2};
        int scale(char unit, long by) { int area = side * side;
          return area; }
        public static void main(String[] words) { new Box().scale('m', 3); } }`,
    );
    execute('javac', ['-g', 'Box.java'], { cwd });
    const call = trace('Box.class', '--at', 'scale');
    expect(call.arguments.map(({ name, text }) => `${name} = ${text}`)).toEqual([
      'this = Box {side: 2, marks: [1, 2]}',
      "unit = 'm'",
      'by = 3',
    ]);
    expect(named(innermost(call, 1), 'unit')).toMatchObject({ place: 'operands[1]', value: "'m'" });
    expect(named(innermost(call, 4), 'area').value).toBe('4');
    expect(call.phases[3].stack.map(({ position }) => position.line)).toEqual([4, 3]);
  });
});

describeWith(['gcc', 'clang', 'x86-linux'], "other compilers' habits", () => {
  const built = (command, source) => {
    const [compiler, ...options] = command.split(' ');
    execute(compiler, [...options, '-g', file('habit.c', source), '-o', 'habit'], { cwd });
    return 'habit';
  };

  it('include a push that only reserves a word, a dropped argument and a call through the PLT', () => {
    const source = `int putchar(int);
      __attribute__((noinline)) int show(int used, int idle) { putchar(used); return 7; }
      int main(int count, char **words) { show(count + 64, 55); return count; }`;
    const phases = drawn(built('clang -O2', source));
    expect(phases[1]).toContain('1 argument in registers (rdi). The source also passes idle,');
    expect(phases[3]).toMatch(/show reserves 8 bytes.\s+push rax\n/);
    expect(phases[4]).toMatch(/call putc(har)?@plt\n/);
    expect(drawn('habit', '--at', 'putchar')[3]).toMatch(/ argument count 1\n/);
  });

  it('include a struct that is stored, not pushed, and still there after the call', () => {
    expect(drawn(built('clang', STRUCTS))[6]).toMatch(/outgoing t \{a: -589934591, b: 2, c: 3\}/);
  });

  it.each(['gcc', 'clang'])('include vectors that %s passes and returns in registers', (compiler) => {
    const source = `typedef int four __attribute__((vector_size(16)));
      four twice(four a, int k) { return a + a + k; }
      int main(void) { return twice((four){1, 2, 3, 4}, 1)[3]; }`;
    const phases = drawn(built(compiler, source));
    expect(phases[1]).toMatch(/xmm0 \* argument a \[1, 2, 3, 4\]\n rdi \* argument k 1\n/);
    expect(phases[4]).toContain('the result, [3, 5, 7, 9], in xmm0');
    expect(phases[4]).toMatch(/xmm0: .* → \[3, 5, 7, 9\]/);
  });

  it.each(['gcc', 'clang'])('include arrays whose lengths %s computes', (compiler) => {
    const source = `int last(int *row) { return row[2]; }
      int main(int count, char **words) { int grid[count + 1][count + 2];
        for (int i = 0; i < 6; i++) grid[i / 3][i % 3] = i;
        return last(grid[1]); }`;
    expect(drawn(built(compiler, source))[3]).toContain('local grid [[0, 1, 2], [3, 4, 5]]');
  });

  it("leave start-up code out of the picture when main's return address is overwritten", () => {
    const { stack } = trace(built('gcc -fno-stack-protector', SMASH)).phases[4];
    expect(stack).toMatchObject([{ function: 'main', position: { line: 3 } }]);
    expect(stack[0].slots[0]).toMatchObject({ value: '0x41414141', warning: expect.stringMatching(/^overwritten/) });
  });
});

describeWith(['gcc', 'gdb', 'x86-linux'], "gcc's ordinary executable", () => {
  it('has the variables that gdb finds, at the same distances from their frames', () => {
    execute('gcc', ['-g', inRepository('docs/calls/gcc.c'), '-o', 'a.out'], { cwd });
    const { stack } = trace('a.out').phases[3];
    const variables = stack.map(({ slots }) => slots.filter(({ variable }) => variable));
    const commands = variables.flatMap((slots, index) => [
      `frame ${stack.length - 1 - index}`,
      ...slots.flatMap(({ name }) => [`print (char *)&${name} - (char *)$rbp`, `print ${name}`]),
    ]);
    const script = ['break 11', 'run', ...commands].flatMap((each) => ['-ex', each]);
    const { stdout } = execute('gdb', ['-batch', '-nx', ...script, 'a.out'], { cwd });
    const plain = (text) => text.replace(/0x\w+ |[{}[\]]/g, '').replaceAll(' =', ':');
    expect(
      variables
        .flat()
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['corner', 'label', 'squares', 'where']);
    expect([...stdout.matchAll(/^\$\d+ = (.*)$/gm)].map(([, answer]) => plain(answer))).toEqual(
      variables.flat().flatMap(({ place, value }) => [place.slice(4, -1), plain(value)]),
    );
  });
});
