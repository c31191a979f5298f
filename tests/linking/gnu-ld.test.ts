// The same inputs and options go to GNU ld and to our linker, and the two programs must behave alike.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_64 as backend } from '@callframe/backend-x86-64';
import { link, readExecutable } from '@callframe/elf';
import { X86_32, X86_64 } from '@callframe/isa-x86';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeWith, execute, inRepository, scratchDirectory, seededRandom } from '#support';

const directory = scratchDirectory();
const path = (name) => join(directory, name);
const tool = (line) => {
  const [program, ...args] = line.split(' ');
  const { status, stdout, stderr } = execute(program, args, { cwd: directory });
  expect(status, stderr).toBe(0);
  return stdout;
};
const run = (bytes) => {
  writeFileSync(path('ours'), bytes, { mode: 0o755 });
  return execute(path('ours'));
};

/** The inputs of a command line, which may have groups in brackets and whole archives after `+`. */
function inputsOf(line) {
  let group;
  return line.split(' ').flatMap((word, index) => {
    if (word === '-(' || word === '-)') {
      group = word === '-(' ? index : undefined;
      return [];
    }
    const name = path(word.replace('+', ''));
    const readMember = (member) => (existsSync(member) ? readFileSync(member) : undefined);
    return [{ name, bytes: readFileSync(name), group, wholeArchive: word[0] === '+', readMember }];
  });
}
const ours = (line, settings) => backend.link(inputsOf(line), { settings }).files[0].bytes;
const gnuLine = (line, flags) =>
  `ld -o gnu ${flags} ${line.replace(/\+(\S+)/g, '--whole-archive $1 --no-whole-archive')}`.replace('  ', ' ');

function assemble(name, source) {
  const file = { name: `${name}.s`, bytes: Buffer.from(source) };
  writeFileSync(path(`${name}.o`), backend.link([file], { emit: 'obj' }).files[0].bytes);
}

const returning = (name, value) => `.globl ${name}; ${name}: mov $${value}, %eax; ret\n`;
const OBJECTS = {
  start: '.globl _start; _start: call main; mov %eax, %edi; mov $60, %eax; syscall',
  calls_f: '.globl main; main: jmp f',
  calls_g: '.globl main; main: jmp g',
  f1: returning('f', 1),
  f2: returning('f', 2),
  g: '.globl g; g: jmp f',
  weak_f: `${returning('f', 3)}.weak f`,
  tests_f: '.weak f; .globl main; main: mov $f, %eax; test %eax, %eax; setnz %al; ret',
  common: '.comm x, 4; .globl main; main: mov x, %eax; ret',
  also_common: '.comm x, 64; .section .init_array; .quad missing',
  weak_x: '.data; .weak x; x: .long 4',
  x: '.data; .globl x; x: .long 5',
  wrapper: '.globl __wrap_f; __wrap_f: call __real_f; add $10, %eax; ret',
  other_start: '.globl begin; begin: mov $9, %edi; mov $60, %eax; syscall',
  constant: '.globl main; main: mov $n, %eax; ret',
  on_stack: '.globl main; main: push $0xc3; xor %eax, %eax; call *%rsp; pop %rcx; ret; .section .note.GNU-stack, "x"',
  walker: `.globl main; main: mov $__stop_rows, %eax; sub $__start_rows, %eax; ret
    .section rows, "a"; .long 1, 2, 3; .section .text.unused; unused: ret`,
  pieces: `.globl main; main: xor %eax, %eax; call _init; ret
    .section .init; add $2, %eax; .section .init, "ax", @progbits, unique, 1; .p2align 5; add $4, %eax`,
};

describeWith(['ld', 'ar', 'gcc', 'clang', 'readelf', 'x86-linux'], 'like GNU ld', () => {
  beforeAll(() => {
    for (const [name, source] of Object.entries(OBJECTS)) assemble(name, source);
    for (const name of ['f1', 'f2', 'g', 'calls_f', 'weak_x']) tool(`ar rc ${name}.a ${name}.o`);
    tool('ar rc x.a also_common.o x.o');
    mkdirSync(path('folder'));
    tool('ar rcT folder/thin.a g.o f2.a');
  });

  it.each([
    ['f1.a calls_f.o f2.a', 2],
    ['f1.a calls_f.a f2.a', 2],
    ['calls_g.o f1.a g.a f2.a', 2],
    ['calls_g.o -( f1.a g.a -) f2.a', 1],
    ['-( f1.a calls_f.o -) f2.a', 1],
    ['calls_f.o weak_f.o f1.a', 3],
    ['calls_f.o weak_f.o +f1.a', 1],
    ['tests_f.o f1.a', 0],
    ['common.o x.a', 5],
    ['common.o weak_x.a', 0],
    ['weak_x.o common.o', 0],
    ['calls_g.o folder/thin.a', 2],
    ['walker.o', 12],
    ['on_stack.o', 0],
    ['on_stack.o', null, '-z noexecstack', { stack: 'non-executable' }],
    ['tests_f.o f1.a', 1, '-u f -u absent', { undefined: ['f', 'absent'] }],
    ['calls_f.o wrapper.o f1.a', 11, '--wrap f', { wrap: ['f'] }],
    ['calls_f.o f1.o f2.o', 1, '-z muldefs', { 'allow-multiple-definition': true }],
    ['calls_g.o g.o f2.o other_start.o', 9, '-e begin', { 'entry-symbol': 'begin' }],
    ['constant.o', 18, '--defsym m=0x10 --defsym n=m+2', { defsym: ['m=0x10', 'n=m+2'] }],
    ['calls_g.o g.o f1.o other_start.o', 9, '--defsym f=begin', { defsym: ['f=begin'] }],
    [
      'calls_f.o f1.o',
      1,
      '-Ttext-segment=800000 -z max-page-size=65536',
      { 'image-base': '800000', 'max-page-size': '65536' },
    ],
  ])('%s exits with %s', (files, status, flags = '', settings = {}) => {
    tool(gnuLine(`start.o ${files}`, flags));
    expect(execute(path('gnu')).status).toBe(status);
    expect(run(ours(`start.o ${files}`, settings)).status).toBe(status);
  });

  it('takes the same members, in the same order, from random archives', () => {
    const random = seededRandom(3);
    const names = [...'abcdefgh'];
    const order = (bytes) =>
      readExecutable(bytes)
        .symbols.map(({ name }) => name)
        .filter((name) => name.startsWith('member'));
    let compared = 0;
    for (let round = 0; round < 40; round++) {
      const archives = [0, 1, 2].map((archive) => {
        const members = [0, 1, 2, 3, 4, 5].map((member) => {
          const [defined, used] = [random.pick(names), random.pick(names)];
          const name = `member${archive}${member}`;
          const source = `.weak ${defined}; ${name}: ${defined}: call ${used}`;
          return {
            name,
            bytes: backend.link([{ name: 'a.s', bytes: Buffer.from(source) }], { emit: 'obj' }).files[0].bytes,
          };
        });
        writeFileSync(path(`r${archive}.a`), backend.archive(members));
        return `r${archive}.a`;
      });
      assemble('user', `.globl main; main: call ${random.pick(names)}; call ${random.pick(names)}`);
      const line = `start.o user.o ${random.pick([archives.join(' '), `-( ${archives[0]} ${archives[1]} -) ${archives[2]}`])}`;
      if (execute('ld', gnuLine(line, '').split(' ').slice(1), { cwd: directory }).status !== 0) continue;
      expect(order(ours(line))).toEqual(order(readFileSync(path('gnu'))));
      compared++;
    }
    expect(compared).toBeGreaterThan(10);
  });

  it('also searches an archive that stands before its user, and makes a function of the pieces of .init', () => {
    expect(run(ours('f1.a calls_f.o')).status).toBe(1);
    expect(run(ours('pieces.o')).status).toBe(6);
  });

  it('shapes the file as the options ask', () => {
    writeFileSync(
      path('main.c'),
      'static int local = 3; int *const table[] = {&local}; int main(int n) { return *table[n - 1]; }',
    );
    tool('gcc -g -fPIE -c main.c');
    const report = (settings, files = 'main.o') => {
      expect(run(ours(files, settings)).status).toBe(files === 'main.o' ? 3 : 12);
      return tool('readelf -aW ours');
    };
    expect(report({})).toMatch(/\.debug_info.*GNU_STACK[^\n]* RW .* local\n/s);
    expect(report({ strip: 'debug' })).not.toContain('.debug_');
    expect(report({ strip: 'all' })).not.toMatch(/\.debug_|\.symtab/);
    expect(report({ 'discard-locals': true })).not.toContain(' local\n');
    expect(report({ stack: 'executable' })).toMatch(/GNU_STACK.* RWE /);
    expect(report({}, 'walker.o')).not.toContain('unused');
    expect(report({ 'no-gc-sections': true }, 'walker.o')).toContain('unused');
    expect(report({ 'separate-code': true })).toMatch(/LOAD +0x001000 .* R E .*\n +LOAD +0x002000 /);
    const [, start, size] = /GNU_RELRO +\w+ (\w+) \w+ \w+ (\w+)/.exec(report({ relro: true }));
    expect((Number(start) + Number(size)) % 4096).toBe(0);
    const identifier = (style, more) => /Build ID: (\w+)/.exec(report({ 'build-id': style, ...more }))[1];
    expect(identifier('0xc0ffee')).toBe('c0ffee');
    expect(identifier('md5')).toHaveLength(32);
    expect(identifier('sha1')).toBe(identifier('sha1'));
    expect(identifier('sha1')).not.toBe(identifier('sha1', { strip: 'debug' }));
    expect(() => ours('main.o', { defsym: ['a=b*2'] })).toThrow("'defsym' takes NAME=NUMBER");
    expect(() => ours('main.o', { 'require-defined': ['absent'] })).toThrow("undefined symbol 'absent'");
  });

  it('expands compressed debug sections, and shares the macros of a header', () => {
    writeFileSync(path('one.c'), '#include <stddef.h>\nint two(void); int main(void) { return two(); }');
    writeFileSync(path('two.c'), '#include <stddef.h>\nint two(void) { return 0; }');
    tool('gcc -g3 -c one.c two.c');
    const plain = ours('one.o two.o');
    for (const method of ['zlib', 'zlib-gnu', 'zstd']) {
      tool(`objcopy --compress-debug-sections=${method} two.o small.o`);
      expect(readFileSync(path('small.o')).length).toBeLessThan(readFileSync(path('two.o')).length);
      const macros = (bytes) => readExecutable(bytes).sections.find(({ name }) => name === '.debug_macro').bytes;
      expect(Buffer.compare(macros(ours('one.o small.o')), macros(plain))).toBe(0);
    }
    run(plain);
    tool('ld -o gnu start.o one.o two.o');
    const imports = (file) => tool(`readelf --debug-dump=macro ${file}`).match(/DW_MACRO_import.*/g);
    expect(imports('ours')).toEqual(imports('gnu'));
  });

  it('names the cause when an object is for link-time optimisation, or a thin archive has lost a member', () => {
    writeFileSync(path('lto.c'), 'int main(void) { return 0; }');
    tool('clang -flto -c lto.c');
    expect(() => ours('lto.o')).toThrow('without -flto');
    tool('gcc -flto -c lto.c');
    tool('ar rcS lto.a lto.o');
    for (const file of ['lto.o', 'lto.a']) expect(() => ours(file)).toThrow('without -flto');
    tool('gcc -flto -ffat-lto-objects -c lto.c');
    expect(run(ours('lto.o')).status).toBe(0);
    tool('ar rcT lost.a lto.o');
    tool('rm lto.o');
    expect(() => ours('lost.a')).toThrow(/thin archive, and its member .*lto\.o cannot be read/);
  });
});

describeWith(['gcc', 'gcc-m32', 'x86-linux'], "glibc's static library", () => {
  describe.each([
    ['-m64', X86_64],
    ['-m32', X86_32],
  ])('with %s', (width, processor) => {
    it.each(['-fPIC', '-fPIC -fno-plt', '-fPIC -mtls-dialect=gnu2'])('links with code built with %s', (model) => {
      const file = (name) => {
        const found = name === 'hosted.o' ? path(name) : tool(`gcc ${width} -print-file-name=${name}`).trim();
        return { name, content: readFileSync(found), group: name.endsWith('.a') ? 1 : undefined };
      };
      const source = inRepository('tests/linking/programs/hosted.c');
      expect(execute('gcc', [width, ...model.split(' '), '-O1', '-c', source], { cwd: directory }).status).toBe(0);
      tool(`gcc ${width} -static hosted.o -o gnu`);
      const expected = execute(path('gnu'));
      expect(expected.stdout).toMatch(/^earliest\npiece\n101\nlegacy_150\n200\n.*\n7 1 3 9 1\n/s);
      const inputs = 'crt1.o crti.o crtbeginT.o hosted.o libgcc.a libgcc_eh.a libc.a crtend.o crtn.o'
        .split(' ')
        .map(file);
      expect(run(link(inputs, { processor, relro: true }).bytes)).toEqual(expected);
    });
  });
});
