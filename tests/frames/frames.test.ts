import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const example = (name) => inRepository(`examples/${name}.c`);

function file(name, text) {
  writeFileSync(join(cwd, name), text);
  return name;
}

function traces(...words) {
  const { stdout, stderr } = callframe(['frames', ...words, '--format', 'json'], { cwd, input: '5 2' });
  expect(stderr).toBe('');
  return JSON.parse(stdout).traces;
}

/** The innermost frame at the end of a phase, counted from 1. */
const slotsAfter = (trace, phase) => trace.phases[phase - 1].stack.at(-1).slots;
const withRole = (slots, role) => slots.filter((slot) => slot.role === role);
const valuesOf = (slots) =>
  Object.fromEntries(slots.filter(({ name }) => name).map(({ name, value }) => [name, value]));

const CALLS = [
  { source: 'two-locals', at: 'sum', given: { left: '10', right: '20' }, left: { total: '30' }, result: '30' },
  { source: 'choose', at: 'choose', given: { n: '5', k: '2' }, left: {} },
  { source: 'choose', at: 'factorial', nth: 3, given: { n: '3' }, left: { n: '1', product: '6' } },
  { source: 'eight-arguments', at: 'bump', given: { wide: '1', plain: '2', narrow: '3', tiny: '4' }, left: {} },
  { source: 'typed-returns', at: 'whole', given: { a: '1' }, left: { b: '2' }, result: '3' },
  { source: 'typed-returns', at: 'big', given: { a: '4000000000' }, left: {} },
  { source: 'typed-returns', at: 'half', given: { a: expect.stringMatching(/^5(\.0)?$/) }, left: {} },
  { source: 'typed-returns', at: 'mean', given: { a: '1.25' }, left: {} },
];

it("tells C's functions from the Java methods of the same names that start it", () => {
  const source = file('overloaded.c', 'int run(int a) { return 5 / a; }\nint main(void) { return run(0); }');
  const { stderr } = callframe(['run', source, '-t', 'jvm', '-O0'], { cwd });
  expect(stderr.match(/at \S+ \(overloaded/g)).toEqual(['at run (overloaded', 'at main (overloaded']);
});

describe('values', () => {
  const source = file(
    'values.c',
    `struct pair { float x; unsigned flag : 3; };
    unsigned twice(unsigned short n) { return n + n + 40000u; }
    unsigned relay(unsigned short n) { int list[3] = {1, -2, 3}; struct pair p = {1.5, 7}; return twice(n); }
    int main(void) { return !relay(32768); }`,
  );

  it('are shown as the source has them, and a result is that of the last call', () => {
    for (const trace of traces(source, '-t', 'all', '--at', 'relay', '-w')) {
      expect(valuesOf(slotsAfter(trace, 4))).toMatchObject({ n: '32768', list: '[1, -2, 3]', p: '{x: 1.5, flag: 7}' });
      expect(trace.phases[3].sentence).toContain(`result, ${trace.target === 'hack' ? 40000 : 105536},`);
    }
  });
});

describe.each(CALLS)('$at in $source', ({ source, at, nth = 1, given, left, result }) => {
  let cached;
  const all = () => {
    cached ??= traces(example(source), '-t', 'all', '--at', at, '--nth', `${nth}`);
    return cached;
  };

  it('has its arguments and locals on every target', () => {
    expect(all().map(({ target }) => target)).toEqual(['x86-64', 'x86-32', 'jvm', 'hack']);
    for (const trace of all()) {
      expect(trace.phases).toHaveLength(6);
      expect(valuesOf(withRole(slotsAfter(trace, 2), 'argument'))).toMatchObject(given);
      expect(valuesOf(slotsAfter(trace, 4))).toMatchObject(left);
      if (result) expect(trace.phases[3].sentence).toContain(`result, ${result},`);
    }
  });

  describeWith(['x86-linux', 'gdb'], 'on the real processor', () => {
    it.each([0, 1])('has each slot where gdb finds it, with the same value', (index) => {
      const trace = all()[index];
      callframe(['build', example(source), '-t', trace.target, '-O0', '-g', '-o', 'native'], { cwd });
      const slots = slotsAfter(trace, 3);
      const variables = slots.filter(({ name, role, address }) => address && name && role !== 'saved-register');
      const pointer = index === 0 ? '$rbp' : '$ebp';
      const anchor = slots.find(({ role }) => role === 'saved-register').address;
      const commands = [`break ${at}`, `ignore 1 ${nth - 1}`, `run < ${file('input', '5 2')}`];
      commands.push(
        ...variables.flatMap(({ name }) => [
          `print (long)((char *)&${name} - (char *)${pointer})`,
          `print ${name} + 0`,
        ]),
      );
      const { stdout } = execute('gdb', ['-batch', '-nx', ...commands.flatMap((each) => ['-ex', each]), 'native'], {
        cwd,
      });
      const answers = [...stdout.matchAll(/^\$\d+ = (.*)$/gm)].map(([, answer]) => answer);
      expect(variables.map((_, at) => Number(answers[2 * at]))).toEqual(
        variables.map(({ address }) => address - anchor),
      );
      const passed = variables.flatMap(({ name, value }, at) => (name in given ? [[value, answers[2 * at + 1]]] : []));
      expect(passed).toHaveLength(Object.keys(given).length);
      for (const [ours, theirs] of passed) expect(ours).toBe(theirs);
    });
  });
});

describe('what each machine shows', () => {
  it('on x86-64, six arguments in registers and two on the stack', () => {
    const [trace] = traces(example('eight-arguments'));
    const places = withRole(slotsAfter(trace, 2), 'argument').map(({ place }) => place);
    expect(places).toEqual(['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9', '[rsp+16]', '[rsp+8]']);
    const pointed = trace.phases[1].stack[0].slots.find(({ name }) => name === 'tiny').address;
    expect(slotsAfter(trace, 2).find(({ name }) => name === 'tinyAt').pointsTo).toBe(pointed);
  });

  it('on Hack, the five saved words, zeroed locals, and the result on argument 0', () => {
    const [trace] = traces(example('two-locals'), '-t', 'hack');
    const slots = slotsAfter(trace, 3).slice(0, -1);
    expect(slotsAfter(trace, 3).at(-1)).toMatchObject({ role: 'unused', pointers: ['SP'] });
    expect(slots.map(({ name, role }) => name ?? role).join(' ')).toBe(
      'left right return-address LCL ARG THIS THAT total',
    );
    expect(slots.map(({ address }) => address - slots[0].address)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(slots.at(-1).value).toBe('0');
    expect(withRole(slotsAfter(trace, 5), 'operand')).toMatchObject([{ address: slots[0].address, value: '30' }]);
  });

  it.each([
    ['whole', 'ireturn'],
    ['big', 'lreturn'],
    ['half', 'freturn'],
    ['mean', 'dreturn'],
    ['report', 'return'],
  ])('on the JVM, %s ends with %s', (at, text) => {
    const [trace] = traces(example('typed-returns'), '-t', 'jvm', '--at', at);
    expect(trace.phases[4].instructions).toMatchObject([{ text }]);
  });

  it('on x86-32, who pops', () => {
    const source = (convention) =>
      file('pops.c', `int ${convention} f(int a, int b) { return a - b; }\nint main(void) { return f(1, 1); }`);
    const sentences = (convention) =>
      traces(source(convention), '-t', 'x86-32')[0].phases.map(({ sentence }) => sentence);
    expect(sentences('__stdcall')[4]).toContain('popping 8 bytes');
    expect(sentences('__cdecl')[4]).not.toContain('popping');
    expect(sentences('__cdecl')[5]).toMatch(/main pops \d+ bytes/);
  });
});

it.each([
  ['gone', 'removed'],
  ['merged', 'inlined'],
  ['leaf', 'in-registers'],
  ['passing', 'tail-call'],
])('at -O2, says of %s that it is %s', (at, fate) => {
  const source = file(
    'fates.c',
    `volatile int cell;
    static int gone(int n) { return n + 1; }
    static int merged(int n) { return n * cell; }
    __attribute__((noinline)) int leaf(int n) { return n * cell; }
    __attribute__((noinline)) int passing(int n) { return leaf(n + cell); }
    int main(int n) { cell = gone(1); cell = merged(n); cell = leaf(n); cell = passing(n); }`,
  );
  expect(traces(source, '-O2', '--at', at)[0].fate).toBe(fate);
});

describe('hand-written code', () => {
  const summary = (slots) =>
    slots.map(({ role, name, value }) => (role === 'return-address' ? role : `${name ?? role} ${value}`));

  it('in x86 assembly, with labels of its own', () => {
    const [trace] = traces(inRepository('examples/assembly/power.s'), '-t', 'x86-32');
    expect(trace).toMatchObject({ function: 'power', caller: 'main' });
    expect(summary(slotsAfter(trace, 4))).toEqual([
      'argument 4',
      'argument 3',
      'return-address',
      expect.stringMatching(/^ebp/),
      expect.stringMatching(/^ebx/),
      'local 81',
    ]);
  });

  it('in VM code', () => {
    const code =
      'function Sys.init 0\npush constant 7\ncall Sys.twice 1\nlabel end\ngoto end\nfunction Sys.twice 0\npush argument 0\npush argument 0\nadd\nreturn';
    const [trace] = traces(file('Sys.vm', code));
    expect(summary(slotsAfter(trace, 4)).filter((text) => /^(argument|operand)/.test(text))).toEqual([
      'argument 0 7',
      'operand 14',
    ]);
  });

  it('in Jasmin', () => {
    const [trace] = traces(inRepository('examples/assembly/Power.j'));
    expect(summary(slotsAfter(trace, 4))).toEqual(['argument 3', 'argument 0', 'local 81', 'operand 81']);
  });

  describeWith(['gcc'], 'by gcc', () => {
    it('has its arguments and locals found', () => {
      execute('gcc', ['-O0', '-S', example('eight-arguments'), '-o', 'gcc.s'], { cwd });
      const [trace] = traces('gcc.s', '--at', 'bump');
      expect(withRole(slotsAfter(trace, 2), 'argument').map(({ place }) => place)).toEqual([
        'rdi',
        'rsi',
        'rdx',
        'rcx',
        'r8',
        'r9',
        '[rsp+16]',
        '[rsp+8]',
      ]);
      expect(withRole(slotsAfter(trace, 4), 'local').map(({ value }) => value)).toEqual(
        expect.arrayContaining(['1', '2', '3', '4']),
      );
    });
  });
});

describe('pictures', () => {
  it("keep a program's names as text", () => {
    const source = file(
      'names.ir',
      'callframe-ir 1\nfunction @"<b>&"() {\nreturn !1:1\n}\nfunction @main() -> i32 {\ncall @"<b>&"() !2:1\nreturn 0\n}',
    );
    const { stdout } = callframe(['frames', source, '--at', '<b>&', '--format', 'svg'], { cwd });
    expect(stdout).toContain('&#60;b&#62;&#38;');
    expect(stdout).not.toContain('<b>');
  });

  it.each(['x86-64', 'x86-32', 'aarch64', 'jvm', 'hack', 'recursion', 'overflow'])(
    "in the guide to %s are the tool's",
    async (page) => {
      const [, command] = readFileSync(inRepository(`docs/calls/${page}.md`), 'utf8').match(
        /^callframe (frames .* --format svg) -o .*$/m,
      );
      const { stdout } = callframe(command.split(' '), { cwd: inRepository('') });
      await expect(stdout).toMatchFileSnapshot(inRepository(`docs/calls/${page}.svg`));
    },
  );
});
