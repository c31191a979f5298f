import { compileJackToVm } from '@callframe/frontend-jack';
import { parseVmFile, printVmFile } from '@callframe/isa-hack';
import { describe, expect, it } from 'vitest';

const file = (name, text) => ({ name: `${name}.jack`, bytes: new TextEncoder().encode(text) });
const describeAll = ({ diagnostics }) =>
  diagnostics.map(({ severity, range, message }) => `${range?.line}:${range?.column} ${severity}: ${message}`);
/** The statements stand on line 2. */
const inMain = (statements) =>
  describeAll(
    compileJackToVm([
      file(
        'Main',
        `class Main { field int size; method void m() { return; } function void main() { var int i; var String s;\n${statements}\n} }`,
      ),
    ]),
  );

describe('Jack source', () => {
  it.each([
    ['let i = 1\nreturn;', "2:10 error: expected ';'"],
    ['i = 1;', "2:1 error: an assignment starts with 'let'"],
    ['Output.println();', "2:1 error: a call starts with 'do'"],
    ['let i = 1; var int j;', "2:12 error: 'var' must come before the subroutine's first statement"],
    ['if (i <= 1) {}', "2:7 error: Jack has no '<=': write ~(x > y)"],
    ['if (i) {} else if (i) {}', "2:16 error: expected '{', not 'if'"],
    ['let i = 32768;', '2:9 error: the largest integer constant is 32767'],
    ['let s = "open;', '2:9 error: this string does not end on its line'],
    ['/* open', '2:1 error: this comment never ends'],
    ['let i\u00a0= 1;', '2:6 error: unexpected character U+00A0'],
    ['let j = 1; return;', "2:5 error: 'j' is not declared"],
    ['let size = 1; return;', "2:5 error: 'size' is a field, and a function has no object"],
    ['do m(); return;', "2:4 error: 'm' is a method, and a function has no object to call it on"],
    ['do s.lenght(); return;', "2:6 error: class 'String' has no subroutine 'lenght'"],
    ['do Output.printLn(); return;', "2:11 error: class 'Output' has no subroutine 'printLn'; did you mean 'println'?"],
    ['do Ball.new(); return;', "2:4 error: there is no class or variable 'Ball'"],
    ['do i.m(); return;', "2:4 error: 'i' has the type 'int', which has no methods"],
    ['do Math.max(1); return;', "2:9 error: 'Math.max' takes 2 arguments, not 1"],
    ['do String.length(); return;', "2:11 error: 'String.length' is a method: call it on an object"],
    ['do String.length(s); return;', "2:11 warning: 'String.length' is a method: call it on an object"],
    ['return 1;', "2:1 error: 'Main.main' is void, and cannot return a value"],
    ['if (i) { return; }', "3:1 error: 'Main.main' can reach its end without a 'return'"],
    [
      'while (1) {} return;',
      "2:8 warning: this loop never runs: 'while' goes on only if its condition is 'true', which is -1",
    ],
    [`let i = ${'('.repeat(100_000)}`, '2:509 error: more than 500 levels of blocks and operators'],
  ])('gets message %#', (statements, message) => {
    expect(inMain(statements)).toEqual([message]);
  });

  it('may have a BOM, CRLF, and comments in any script', () => {
    const text = '\ufeff/** 主\r\n */ class Main {\r\n\tfunction void main() { // ж\r\n/* é */ let x = 1; return; } }';
    expect(describeAll(compileJackToVm([file('Main', text)]))).toEqual(["4:14 error: 'x' is not declared"]);
  });

  it('is blamed for what the OS misses in it', () => {
    expect(describeAll(compileJackToVm([file('Main', 'class Main { }')]))).toEqual([
      "1:7 error: class 'Main' has no subroutine 'main'",
    ]);
    expect(compileJackToVm([file('A', 'class A { }')]).diagnostics[0].code).toBe('no-main');
  });
});

describe('VM code', () => {
  const main = file('Main', 'class Main { field int a, b; method int f(int x) { let b = x * 2; return Other.g(); } }');

  it('is what the book describes', () => {
    const { files } = compileJackToVm([main], [], { partial: true });
    expect(files.map((each) => printVmFile(each).trim().split(/\n */))).toEqual([
      [
        ...['function Main.f 0', 'push argument 0', 'pop pointer 0', 'push argument 1', 'push constant 2'],
        ...['call Math.multiply 2', 'pop this 1', 'call Other.g 0', 'return'],
      ],
    ]);
  });

  it('from another compiler gets the classes of the OS that it lacks', () => {
    const content = 'function Sys.init 0\ncall Math.abs 1\nreturn';
    const { files } = compileJackToVm([], [parseVmFile({ name: 'Sys.vm', content })]);
    expect(files.map(({ className }) => className)).toEqual(['Sys', 'Math']);
    expect(printVmFile(files[0])).toContain('function Sys.error 0');
  });
});
