import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { completeObject, link, writeObject } from '@callframe/elf';
import { addressOf, assemble, formatInstruction, ListingStream, Mnemonic, ObjectStream } from '@callframe/isa-x86';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory, seededRandom } from '#support';
import { encoded, gnuBytes, gnuObject, sampleInstructions } from './samples.ts';

const directory = scratchDirectory();
const examples = fileURLToPath(new URL('../../../examples', import.meta.url));
const listing = (name) => readFileSync(new URL(`listings/${name}`, import.meta.url), 'utf8');
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const hexOf = (mode, source, options) => hex(encoded(mode, (stream) => assemble(source, stream, options)));

function objectOf(mode, source, options) {
  const stream = new ObjectStream(mode);
  assemble(source, stream, { file: 'a.s', ...options });
  return completeObject(stream.finish());
}

function save(name, bytes) {
  writeFileSync(join(directory, name), bytes, { mode: 0o755 });
  return join(directory, name);
}

it.each([
  [64, 'intel'],
  [64, 'att'],
  [32, 'intel'],
  [32, 'att'],
])('reads back every %i-bit instruction in %s syntax', (mode, syntax) => {
  const differences = sampleInstructions(mode).flatMap((instruction) => {
    const text = formatInstruction(instruction, mode, syntax);
    if (instruction.operands.some(({ displacement }) => Math.abs(displacement) > Number.MAX_SAFE_INTEGER)) return [];
    // This has two encodings that do the same.
    if (text.endsWith('%st(0), %st(0)')) return [];
    const expected = encoded(mode, (stream) => {
      stream.label('here');
      stream.instruction(instruction);
    });
    return hexOf(mode, `here: ${text}`, { syntax }) === hex(expected) ? [] : [text];
  });
  expect(differences).toEqual([]);
});

describeWith(['as', 'objcopy', 'readelf', 'x86-linux'], 'like GNU as', () => {
  it.each([
    [64, 'sall %eax; shrq (%rax); shld %eax, %ebx; imul $5, %ecx; movzb (%rax), %eax; movslq %eax, %rdx; cltq; retq'],
    [
      64,
      'movabsq $1, %rax; mov $0x123456789, %rax; movq $-1, %rax; movl $0xffffffff, %eax; andl $0xfffffff0, %esp; movd %rax, %xmm1',
    ],
    [
      64,
      'setz %al; setnaeb (%rax); cmovnzl %eax, %ebx; cmovl %eax, %ebx; cmovc %ax, %bx; 1: jnz 1b; jpo 1f; loopz 1b; 1: callq *8(%rax)',
    ],
    [
      64,
      'rep; movsb; rep stosq %rax, %es:(%rdi); repnz scasb; movsb %al, %cx; lock; incl (%rax); rep ret; rep bsf %rdi, %rax; notrack jmp *%rax',
    ],
    [
      32,
      'fsub %st, %st(2); fsubr %st(2); fdivp; fdivrp %st, %st(3); fsubp %st(1); fxch; fucomi; fucompi %st(2), %st; fildq (%eax); fstsw; fstcw 2(%esp); fcom',
    ],
    [
      32,
      "cmpltsd %xmm1, %xmm0; cmpunordps (%eax), %xmm0; cvtsi2sd (%eax), %xmm0; movb $'a', %al; pushl $(1 << 4 | 3) + 2 * 010; enter $8, $0; int $0x80",
    ],
    [
      32,
      '.intel_syntax noprefix; mov eax, -8[ebp+4*ecx]; jmp [DWORD PTR 4[eax]]; mov eax, [eax+esp]; push [eax]; movsd; fsub st(2), st; fdivp; mov eax, 7 mod 4 shl 1; mov eax, gs:20; pushad',
    ],
    [
      64,
      '.byte 1, -1; .short 2; .quad -2, 0xfedcba9876543210; .ascii "a\\0\\x41\\101\\n\\"#;"; .float 1.5; .double -2.5e-3; .fill 2, 2, 7; .skip 2, 9; .balign 8, 1; .p2align 6, 2, 3',
    ],
    [
      64,
      'n = 2; .rept n; .byte n; n = n + 1; .endr; a: jmp b; .uleb128 300, b - a; .sleb128 -300; .zero 200; b: .long b - a, later, 3 > 2; .set later, 9',
    ],
    [
      64,
      'vcmpge_oqps %ymm1, %ymm2, %ymm3; vcmpgtsd (%rax), %xmm2, %xmm3; pclmulhqlqdq %xmm1, %xmm2; pblendvb %xmm0, %xmm1, %xmm2; vcvtpd2ps %ymm1, %xmm2; crc32 %cl, %eax; crc32q (%rax), %rax; crc32l (%rax), %eax; shlx %eax, (%rbx), %ecx; vcvtsi2sd %rax, %xmm1, %xmm1; vpgatherdd %ymm0, 8(,%ymm4,4), %ymm1',
    ],
    [64, '.intel_syntax noprefix; vpgatherdq ymm0, [xmm4+rsp], ymm2; vpaddd ymm0, ymm1, [rax]; vmovaps ymm0, ymm9'],
  ])('assembles %i-bit %s', (mode, source) => {
    expect(hexOf(mode, source)).toBe(hex(gnuBytes(directory, mode, `${source}\n`)));
  });

  it.each(['.eh_frame', '.debug_frame'])('describes lines, and frames in %s', (section) => {
    const source = `.cfi_sections ${section}; .file 1 "a.c"; .file 2 "b.h"
      f: .cfi_startproc; .loc 1 3 1; push %rbp; .cfi_adjust_cfa_offset 8; .cfi_rel_offset %rbp, 0
      .loc 2 900 5 is_stmt 0; mov %rsp, %rbp; .cfi_remember_state; .cfi_def_cfa %rbp, 32; .cfi_register 3, 12; .cfi_offset 13, 8
      .loc 1 4 0 discriminator 300 epilogue_begin; nop; .zero 300; .cfi_restore_state; .cfi_adjust_cfa_offset -8; .cfi_restore 6; .cfi_undefined rip
      .loc 1 5 2 is_stmt 1; ret; .cfi_endproc\n`;
    const tables = (path) =>
      execute('readelf', ['-wF', '-wL', path])
        .stdout.split('\n')
        .filter((line) => /^Contents of|^0{13}\w{3} |^\w\.[ch] +[\d-]/.test(line))
        .sort();
    const expected = tables(gnuObject(directory, 64, source));
    expect(expected.length).toBeGreaterThan(8);
    const ours = save('ours.o', writeObject(objectOf(64, source)));
    expect(tables(ours)).toEqual(expected);
    expect(execute('readelf', ['-wl', ours]).stdout).toMatch(/epilogue_begin to true\n.*Discriminator to 300/);
  });
});

describeWith(['gcc', 'gcc-m32', 'clang', 'readelf', 'x86-linux'], "a compiler's output", () => {
  const programs = readdirSync(examples).filter(
    (name) => name.endsWith('.out') && readdirSync(examples).includes(name.replace('.out', '.c')),
  );
  const compilers = ['gcc -Og', 'gcc -O2 -g -masm=intel', 'clang -O2 -g', 'clang -O2 -masm=intel'];
  it.each(
    compilers.flatMap((compiler) => [
      [compiler, 64],
      [compiler, 32],
    ]),
  )('from %s -m%i assembles and runs', (compiler, mode) => {
    const [command, ...flags] = compiler.split(' ');
    for (const name of programs) {
      const path = join(examples, name.replace('.out', ''));
      const source = execute(command, [...flags, `-m${mode}`, '-S', '-o-', `${path}.c`]).stdout;
      const program = join(directory, 'program');
      expect(
        execute('gcc', [`-m${mode}`, save('program.o', writeObject(objectOf(mode, source))), '-o', program]).stderr,
      ).toBe('');
      const input = readdirSync(examples).includes(name.replace('.out', '.in')) ? readFileSync(`${path}.in`) : '';
      expect(execute(program, [], { input }).stdout).toBe(readFileSync(`${path}.out`, 'utf8'));
      expect(execute('readelf', ['-wilf', program]).stderr).toBe('');
    }
  });
});

describeWith(['x86-linux'], 'a textbook listing', () => {
  it.each([
    ['visual-c.asm', 32, ''],
    ['nasm.asm', 64, "it's; fine\n"],
  ])('such as %s runs', (name, mode, stdout) => {
    const { bytes } = link([{ name, content: objectOf(mode, listing(name)) }]);
    expect(execute(save('textbook', bytes))).toMatchObject({ status: 42, stdout });
  });
});

describe('source', () => {
  it('means the same however it was saved or pasted', () => {
    const clean = 'f: push ebp ; 保存\n mov ebp, esp\n mov eax, [ebp+8]\n leave\n ret\n';
    const variants = [
      clean,
      clean.replaceAll('\n', '\r\n'),
      clean.replaceAll('\n', '\r'),
      `\ufeff${clean.trim()}`,
      clean.replaceAll(' ', '\u00a0'),
      clean.toUpperCase(),
    ];
    for (const variant of variants) expect(hexOf(32, variant)).toBe('5589e58b4508c9c3');
    expect(hexOf(32, Buffer.from('.ascii "\xe9\x80" # \xff', 'latin1'))).toBe('e980');
  });

  it.each([
    [
      32,
      'v dw 3 dup(1), 2\nmov al, TYPE v\nmov al, SIZEOF v\nmov al, LENGTHOF v\nmov al, byte ptr [eax]',
      '0100010001000200b002b008b0048a00',
    ],
    [32, 'add esi, TYPE DWORD\nmov al, sizeof word\nmov al, byte ptr [eax]', '83c604b0028a00'],
    [32, 'section .text\ntable times 2 dw 7', '07000700'],
    [32, 'extrn v:byte\ninc v\ninc byte ptr [eax]', 'fe0500000000fe00'],
    [64, 'section .text\nnop\nsection .text align=4\nret', '900f1f00c3'],
    [64, 'section .text\ncall puts wrt ..plt', 'e800000000'],
  ])('may use the operators of MASM and NASM (%#)', (mode, source, bytes) => {
    expect(hexOf(mode, source)).toBe(bytes);
  });

  it.each([
    [
      32,
      'nop\n  inc [eax]',
      "a.s:2:3: the size of the memory operand is unclear: put 'byte ptr', 'word ptr' or 'dword ptr' before it",
    ],
    [
      64,
      'mov $1, (%rax)',
      "a.s:1:1: the size of the memory operand is unclear: write 'movb', 'movw', 'movl' or 'movq'",
    ],
    [32, '.model small', "only '.model flat' is supported"],
    [32, 'section .data vstart=4', "the section attribute 'vstart' is not supported"],
    [32, 'fld (%eax)', "write 'flds', 'fldl' or 'fldt'"],
    [32, 'mov eax, count', "write '[count]' for what is stored at count, or 'offset count' for its address"],
    [64, 'push ebp', "no form of 'push' takes ebp in 64-bit code: build for x86-32"],
    [32, 'mov rax, 1', 'a.s:1:5: rax exists only in 64-bit code: build for x86-64'],
    [64, 'movl %eax, %bx', "no form of 'movl' takes eax, bx"],
    [64, 'movb $256, %al', 'the constant 256'],
    [64, 'nop\n\tjmp .L9', "a.s:2:2: the label '.L9' is never defined"],
    [64, 'jmp 2f', "a.s:1:5: there is no label '2:' after this"],
    [64, 'a: .zero 200\nloop a', 'a.s:2:1: the target is -202 bytes away'],
    [64, 'f:\nf:\n/* \n */ frob', "a.s:2:1: 'f' is already defined\na.s:4:5: unknown instruction 'frob'"],
    [64, '.altmacro', "the directive '.altmacro' is not supported"],
    [64, 'lock mov %eax, (%rax)', "'lock' needs an instruction that changes memory"],
    [32, 'mov eax, [ebp\u22124]', "unexpected character '\u2212' (U+2212)"],
    [64, `.long ${'('.repeat(10_000)}`, 'expressions can nest 200 deep'],
    [64, '.set a, b; .set b, a; .long a', 'defined in terms of itself'],
    [64, Buffer.from('\ufeffnop', 'utf16le'), 'save it as UTF-8'],
  ])('is refused with a place and a reason (%#)', (mode, source, message) => {
    expect(() => objectOf(mode, source)).toThrow(message);
  });

  it('gives only results or diagnostics when mutated', () => {
    const random = seededRandom(7);
    const gnu =
      '.file 1 "a"\n.section .t,"ax",@progbits\nf: .cfi_startproc\n.loc 1 2 view .LV\n1: movl $f+4, 8(%eax,%ebx,2)\n jne 1b\n.cfi_offset 5, -8\n.cfi_endproc\n.size f, .-f\n.comm c,4,4\n.set g, f\n.rept 2\n.uleb128 g-f\n.endr\n.p2align 4,,10\n';
    const sources = [
      [32, listing('visual-c.asm')],
      [64, listing('nasm.asm')],
      [32, gnu],
    ].map(([mode, text]) => [mode, text.match(/[\w.$@]+|./gs)]);
    const outcomes = new Set();
    for (let round = 0; round < 3000; round++) {
      const [mode, original] = random.pick(sources);
      const tokens = [...original];
      for (let count = random.below(3); count >= 0; count--)
        tokens.splice(random.below(tokens.length), random.below(3), random.pick(random.pick(sources)[1]));
      try {
        writeObject(objectOf(mode, tokens.join('')));
        outcomes.add('result');
      } catch (error) {
        outcomes.add(error.name === 'CompileError' ? 'diagnostic' : error.stack);
      }
    }
    expect([...outcomes].sort()).toEqual(['diagnostic', 'result']);
  });
});

describe('a fragment', () => {
  const write = (stream) => {
    const end = stream.newLabel();
    stream.emit(Mnemonic.Jmp, addressOf(end));
    for (const _ of [1, 2]) assemble('1: dec %eax; jnz 1b\n.data\n.long 1b', stream, { syntax: 'att' });
    stream.label(end);
    stream.emit(Mnemonic.Ret);
  };

  it('joins the code around it', () => {
    expect(hex(encoded(32, write))).toBe('eb064875fd4875fdc3');
    const text = new ListingStream(32);
    write(text);
    expect(hexOf(32, text.finish())).toBe('eb064875fd4875fdc3');
  });

  it('has its errors shown at the statement that holds it', () => {
    const origin = { file: 'a.c', line: 7, column: 3 };
    expect(() => objectOf(64, 'nop\n\tpushl %eax', { syntax: 'att', origin })).toThrow(
      expect.objectContaining({
        diagnostics: [expect.objectContaining({ range: origin, notes: [{ message: "in the assembly 'pushl %eax'" }] })],
      }),
    );
  });
});
