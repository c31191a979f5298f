// A few instructions of AArch64, to show that an instruction set needs to bring nothing but its instructions.
import { addressOf, BinaryStream, completeObject, relocationKind, SectionFlag } from '@callframe/object';
import { Assembler, Context, GNU_DIALECT, Lexer, parseImmediate } from '@callframe/object/assembler';
import { describe, expect, it } from 'vitest';

const littleEndian = (...words) => [...new Uint8Array(Uint32Array.from(words).buffer)];
const branchField = (name, width, to) =>
  relocationKind(name, 4, {
    base: 'place',
    range: 'signed',
    bits: width + 2,
    alignment: 4,
    bitFields: [{ from: 2, width, to }],
  });
const JUMP = branchField('JUMP26', 26, 0);
const DATA = [relocationKind('ABS32', 4), relocationKind('ABS64', 8), relocationKind('PREL32', 4, { base: 'place' })];
const NOP = 0xd503201f;
const PROCESSOR = {
  name: 'the sample',
  wordSize: 8,
  returnAddressRegister: 30,
  entryUnwindRules: [{ kind: 'def_cfa', register: 31, offset: 0 }],
  dataRelocation: (size, isRelative) =>
    DATA.find((kind) => kind.size === size && (kind.base === 'place') === isRelative),
  padCode(bytes, start, end) {
    for (let offset = start; offset < end; offset += 4) bytes.set(littleEndian(NOP), offset);
  },
};
/** `tbz w0, 0, target`, or else `tbnz w0, 0, . + 8; b target`. */
const TEST_BIT = {
  short: { bytes: littleEndian(0x36000000), fieldOffset: 0, relocation: branchField('TSTBR14', 14, 5), addend: 0 },
  long: { bytes: littleEndian(0x37000040, 0x14000000), fieldOffset: 4, relocation: JUMP, addend: 0 },
};

class SampleStream extends BinaryStream {
  emit(name, { value, fixup }) {
    if (name === 'tbz') return this.branch(TEST_BIT, fixup.symbol);
    const code = this.code();
    code.fixup(code.length, JUMP, fixup, value);
    code.uint32(0x94000000);
  }
}

class SampleAssembler extends Assembler {
  instruction(word) {
    this.context.lexer.accept('#');
    this.context.stream.emit(word, parseImmediate(this.context));
    this.context.advance();
  }
}

function assemble(source, options) {
  const stream = new SampleStream(PROCESSOR);
  new SampleAssembler(new Context(new Lexer(source, 'a.s', GNU_DIALECT), stream, options)).run();
  return completeObject(stream.finish());
}

const textOf = (source, options) => [...assemble(source, options).sections[0].bytes];

describe('an instruction set from outside', () => {
  it('has bit fields filled in, and code padded', () => {
    const source = '# a comment\nback: bl #ahead; .balign 8; ahead: bl back; tbz back // another';
    expect(textOf(source)).toEqual(littleEndian(0x94000002, NOP, 0x97fffffe, 0x3607ffa0));
  });

  it('has a branch lengthened only when it does not reach', () => {
    const start = (gap) => textOf(`tbz 1f; .zero ${gap}; 1:`).slice(0, 8);
    expect(start(32760)).toEqual(littleEndian(0x3603ffe0, 0));
    expect(start(32764)).toEqual(littleEndian(0x37000040, 0x14002000));
  });

  it('gets relocations of its own kinds, in code, data and unwind tables', () => {
    const { sections, symbols } = assemble(
      '.cfi_startproc; bl f + 8; tbz g; .cfi_endproc; .data; .quad f; .long g - .',
    );
    const relocations = sections.flatMap(({ name, relocations }) =>
      relocations.map(
        ({ offset, kind, symbol, addend }) => `${name}+${offset} ${kind.name} ${symbols[symbol].name}+${addend}`,
      ),
    );
    expect(relocations).toEqual([
      '.text+0 JUMP26 f+8',
      '.text+8 JUMP26 g+0',
      '.data+0 ABS64 f+0',
      '.data+8 PREL32 g+0',
      '.eh_frame+28 PREL32 +0',
    ]);
  });

  it('refuses a value that a field cannot hold', () => {
    expect(() => assemble('a: bl a + 2')).toThrow('a.s:1:4: the target is 2 bytes away, which is not a multiple of 4');
    expect(() => new SampleStream(PROCESSOR).data(2, addressOf('a'))).toThrow('cannot be used in this 16-bit field');
  });
});

describe('the general directives', () => {
  const files = { 'a.inc': 'n = 7\n.byte n', 'self.inc': '.include "self.inc"', 'bad.inc': '\n.frob', blob: 'abcdef' };
  const options = { constants: new Map([['given', 2]]), readFile: (path) => files[path] && Buffer.from(files[path]) };

  it.each([
    ['.if given == 1; .byte 1; .elseif given == 2; .byte 2; .elseif 1; .byte 3; .else; .byte 4; .endif', [2]],
    ['.if 0; .if 1; .frob; .else; .frob; x: .endif; .else; .byte 5; .endif', [5]],
    ['a: .ifdef a; .byte 1; .endif; .ifndef b; .byte 2; .endif; b:', [1, 2]],
    ['.rept 0; .rept 2; .byte 1; .endr; .endr; .byte 2', [2]],
    ['.include "a.inc"; .byte n + 1', [7, 8]],
    ['.incbin "blob", 1, 2; .incbin "blob", 5', [98, 99, 102]],
  ])('assemble %s', (source, bytes) => {
    expect(textOf(source, options)).toEqual(bytes);
  });

  it.each([
    ['.if 1', 'a.s:1:1: this .if has no .endif'],
    ['.if 0\n.byte 1', 'a.s:1:1: this .if has no .endif'],
    ['.else', 'there is no .if before this'],
    ['.include "bad.inc"', "bad.inc:2:1: the directive '.frob' is not supported"],
    ['.include "self.inc"', 'can nest 100 deep'],
    ['.incbin "absent"', "the file 'absent' cannot be read"],
    ['.equiv given, 3', "'given' is already defined"],
    ['.section s, "a"; .section s, "aw"', "the section 's' was first given other flags"],
    ['.section s, "ao"', "the section flag 'o' is not supported"],
    ['.arch i386', "the directive '.arch' is not supported"],
    ['.error "stop"', 'a.s:1:1: stop'],
  ])('refuse %s', (source, message) => {
    expect(() => assemble(source, options)).toThrow(message);
  });

  it('keep apart the sections that are numbered or retained, and record the names of the source and its maker', () => {
    const { sections, symbols } = assemble(
      '.file "a.c"; .ident "cc"; .section s, "a"; .section s, "aR"; .section s, "a", @progbits, unique, 1; .section s',
    );
    expect(sections.filter(({ name }) => name === 's').map(({ flags }) => (flags & SectionFlag.Retain) !== 0)).toEqual([
      false,
      true,
      false,
    ]);
    expect(Buffer.from(sections.find(({ name }) => name === '.comment').bytes).toString()).toBe('cc\0');
    expect(symbols).toMatchObject([{ name: 'a.c', type: 'file' }]);
  });
});
