// Listings as books, debuggers and disassemblers print them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_32 } from '@callframe/backend-x86-32';
import { x86_64 } from '@callframe/backend-x86-64';
import { readObject } from '@callframe/elf';
import { assemble, decode, formatInstruction, ObjectStream, X86_64 } from '@callframe/isa-x86';
import { targetOfAssembly } from '@callframe/targets';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, scratchDirectory } from '#support';

const directory = scratchDirectory();
const path = (name) => join(directory, name);
const tool = (program, ...args) => execute(program, args, { cwd: directory }).stdout;

function bytesOf(mode, source) {
  const stream = new ObjectStream(mode);
  assemble(source, stream, { file: 'a.s' });
  return stream.finish().object.sections[0].bytes;
}

function instructionsOf(mode, source) {
  const bytes = bytesOf(mode, source);
  const texts = [];
  for (let offset = 0; offset < bytes.length; offset += decode(bytes, offset, mode).length)
    texts.push(formatInstruction(decode(bytes, offset, mode), mode, 'intel').replace('dword ptr ', ''));
  return texts.join('; ');
}

function statusOf(mode, source, call) {
  const { files } = (mode === 64 ? x86_64 : x86_32).link([{ name: 'a.s', bytes: Buffer.from(source) }], {
    settings: { call },
  });
  writeFileSync(path('program'), files[0].bytes, { mode: 0o755 });
  return execute(path('program')).status;
}

describeWith(['as', 'x86-linux'], 'the macros of GNU as', () => {
  it.each([
    '.macro m a, b=5 c\n.byte \\a, \\b, \\c+0\n.endm\nm 1\nm 1 2 3\nm 1,,3\nm c=9, a=1 + 2\nm (1 + 2), 4',
    '.macro save first, rest:vararg\npush %\\first\n.ifnb \\rest\nsave \\rest\n.endif\n.endm\nsave rax, rbx, rcx',
    '.macro skip\njmp l\\@\nnop\nl\\@:\n.endm\nskip; skip\n.purgem skip\n.macro SKIP op; \\op\\()l %eax; .endm; skip inc',
    '.macro count n\n.ifeq \\n\n.exitm\n.endif\n.byte \\n\ncount "(\\n-1)"\n.endm\ncount 3',
    '.macro outer name\n.macro \\name text\n.ascii "\\text"\n.endm\n.endm\nouter inner\ninner "é, b" # why',
    '.irp r, ax, bx\n.ifnc \\r, ax\nmov 8(%r\\r,%rcx,2), %e\\r\n.endif\n.irpc d, 12\n.byte \\d\n.endr\n.endr',
  ])('expand %j', (source) => {
    writeFileSync(path('gnu.s'), `${source}\n`);
    expect(execute('as', ['gnu.s', '-o', 'gnu.o'], { cwd: directory }).stderr).toBe('');
    expect([...bytesOf(64, source)]).toEqual([...readObject(readFileSync(path('gnu.o')), X86_64).sections[0].bytes]);
  });
});

describe("NASM's preprocessor", () => {
  it.each([
    ['%define N 3 ; three\n%define at(b, i) [b + i*N]\nmov eax, at(ebx, (1+1))', 'mov eax, [ebx+6]'],
    [
      '%assign i 0\n%rep 3\n%if i = 1\npush i\n%elif i > 1\nnop\n%else\ncdq\n%endif\n%assign i i+1\n%endrep',
      'cdq; push 1; nop',
    ],
    [
      '%macro spin 0-1 ecx\n%%top: dec %1\njnz %%top\n%endmacro\nf: spin\nspin edx',
      'dec ecx; jne 0x0; dec edx; jne 0x3',
    ],
    ['%macro push 2\npush %1\npush %2\n%endmacro\npush eax, ebx\npush ecx', 'push eax; push ebx; push ecx'],
    ['%macro code 1+\ndb %1\n%endmacro\nn equ 2\n%ifndef X\n%if n == 2\ncode 90h, 0C3h\n%endif\n%endif', 'nop; ret'],
  ])('expands %j', (source, expected) => {
    expect(instructionsOf(32, source)).toBe(expected);
  });
});

describe("MASM's procedures", () => {
  it('get the prologue, the epilogue and the calls that MASM writes', () => {
    const source = `.model flat, stdcall
      show PROTO C :PTR BYTE, :VARARG
      f PROC USES ebx esi, a:DWORD,
          p:PTR DWORD
        LOCAL t:DWORD, text[6]:BYTE
      again: mov eax, a
        mov text[2], SIZEOF text
        INVOKE show, ADDR text, t, 7
        jz again
        ret
      f ENDP
      g PROC
      again: INVOKE f, eax, 0
      @@: jz @B
        ret
      g ENDP`;
    expect(
      instructionsOf(32, source)
        .replace(/call \w+/g, 'call')
        .split('; '),
    ).toEqual(
      `push ebp; mov ebp, esp; add esp, -12; push ebx; push esi; mov eax, [ebp+8]; mov byte ptr [ebp-8], 6; push 7;
      push [ebp-4]; lea eax, [ebp-10]; push eax; call; add esp, 12; je 0x8; pop esi; pop ebx; leave; ret 8; push 0;
      push eax; call; je 0x30; ret`.split(/;\s+/),
    );
  });
});

it.each([
  ['.macro m a:req\n.endm\nm', "a.s:3:1: the macro 'm' needs the argument 'a'"],
  ['.macro m\nfrob\n.endm\n\n m', "a.s:5:2: unknown instruction 'frob'"],
  ['.macro m\nm\nm\n.endm\nm', 'can nest 100 deep'],
  ['.macro m\nnop', 'this .macro has no .endm'],
  ['nop\n%macro m 0\nnop', 'a.s:2:1: this has no %endmacro'],
  ['%rep 1000000000\n%endrep', 'steps'],
  ['%push context', '%push is not supported'],
  ['.model flat, c\nf PROTO a:DWORD\nINVOKE f', "'f' takes 1 arguments, not 0"],
  ['.model flat, c\nf PROC a:DWORD, b:DWORD\nINVOKE f, eax, ADDR a', 'overwrites eax'],
  ['00000000 <f>:\n   0:\te8 fc ff ff ff \tcall 1 <f+0x1>', 'a.s:2:1: this branch has no target until it is linked'],
])('refuses %j', (source, message) => {
  expect(() => bytesOf(32, source)).toThrow(message);
});

describeWith(['gcc', 'gcc-m32', 'objdump', 'gdb', 'x86-linux'], 'a listing', () => {
  const PROGRAM = `static int gcd(int a, int b) {
      while (b != 0) { int t = a % b; a = b; b = t; }
      return a;
    }
    int twice(int a, int b) { return 2 * gcd(a, b); }
    int main(void) { return twice(63, 42); }`;

  it.each([64, 32])('of objdump or gdb runs (%i bits)', (mode) => {
    writeFileSync(path('gcd.c'), PROGRAM);
    tool('gcc', `-m${mode}`, '-g', '-fno-pie', '-c', 'gcd.c');
    tool('gcc', `-m${mode}`, '-nostdlib', '-static', '-emain', 'gcd.o', '-o', 'gcd');
    for (const flags of ['-d gcd', '-dS -Mintel gcd', '-d --no-show-raw-insn gcd', '-dr gcd.o'])
      expect(statusOf(mode, tool('objdump', ...flags.split(' '))), flags).toBe(42);
    expect(statusOf(mode, tool('gdb', '-batch', '-ex', 'disassemble /s gcd', 'gcd'), 'gcd(63, 42)')).toBe(21);
  });

  it("of Visual C++'s debugger runs", () => {
    const listing = `--- c:\\work\\half.c ----------
      1: int half(int a)
      2: {
      00401000 55                   push        ebp
      00401001 8B EC                mov         ebp,esp
      3:     if (a < 0) return 0;
      00401003 8B 45 08             mov         eax,dword ptr [ebp+8]
      00401006 85 C0                test        eax,eax
      00401008 7C 08                jl          half+12h (0401012h)
      0040100A B9 02 00 00 00       mov         ecx,2
      0040100F 99                   cdq
      00401010 F7 F9                idiv        eax,ecx
      00401012 5D                   pop         ebp
      00401013 C3                   ret
      int main(void) {
      00401020  push        54h
      00401022  call        @ILT+5(_half) (0040100Bh)
      00401027  add         esp,4
      0040102A  ret`.replaceAll('\n', '\r\n');
    expect(statusOf(32, listing)).toBe(42);
    expect(statusOf(32, listing, 'half(14)')).toBe(7);
  });

  it('runs without .globl, from any function, with arguments in registers and on the stack', () => {
    expect(statusOf(64, '/*\n00000000 00001111 is a mask */\nmain: mov $5, %eax; ret')).toBe(5);
    const source = 'f: movzbl 1(%rdi), %eax; add %r9d, %eax; sub 16(%rsp), %eax; ret';
    expect(statusOf(64, source, `f("a,b", 0, 0, 0, 0, -1, 0, 0x3)`)).toBe(40);
    expect(() => statusOf(64, source, 'f(x)')).toThrow("as in 'sum(1, 2)'");
  });
});

it('includes files from the command line', () => {
  writeFileSync(path('quit.inc'), '%macro quit 1\nmov edi, %1\nmov eax, 60\nsyscall\n%endmacro');
  writeFileSync(path('quit.asm'), 'bits 64\n%include "quit.inc"\n_start: quit 4');
  expect(callframe(['run', 'quit.asm'], { cwd: directory }).status).toBe(4);
});

describe('the content of an assembly file', () => {
  it.each([
    ['// Adds\n@2\nD=A // two\n(END)\n@END\n0;JMP', 'hack'],
    ['mov eax, 1 ; not rax\nint 80h', 'x86-32'],
    ['f: movl 4(%esp), %eax; ret', 'x86-32'],
    ['f: nop; leal 1(%rdi), %eax', 'x86-64'],
    ['mov eax, 1\nret', 'unclear'],
  ])('%j is for %s', (source, target) => {
    expect(targetOfAssembly({ name: 'a.asm', bytes: Buffer.from(source) })).toBe(target);
  });

  it('chooses the target, or the message names the flag', () => {
    writeFileSync(
      path('exit.asm'),
      '.model flat, stdcall\nExitProcess PROTO, :DWORD\n.code\nstart: INVOKE ExitProcess, 9\nEND start',
    );
    expect(callframe(['run', path('exit.asm')]).status).toBe(9);
    writeFileSync(path('either.asm'), 'main: mov eax, 1\nret');
    expect(callframe(['run', path('either.asm')]).stderr).toContain('give -t x86-32, -t x86-64 or -t hack');
  });
});
