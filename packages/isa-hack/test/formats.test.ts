import {
  assemble,
  disassemble,
  linkVm,
  parseHackFile,
  parseVmFile,
  printHackFile,
  printVmFile,
} from '@callframe/isa-hack';
import { describe, expect, it } from 'vitest';

const words = (content) => [...assemble({ name: 'a.asm', content }).words];
const vm = (content, name = 'A.vm') => parseVmFile({ name, content });

describe('the assembler', () => {
  it.each([
    ['@21', '0000000000010101'],
    ['D=A', '1110110000010000'],
    ['D=D+A', '1110000010010000'],
    ['M=D', '1110001100001000'],
    ['0;JMP', '1110101010000111'],
    ['AMD=D|M;JLE', '1111010101111110'],
    ['MD=M-1', '1111110010011000'],
    ['@KBD', '0110000000000000'],
  ])('encodes %s as the book does', (text, bits) => {
    expect(words(text)).toEqual([Number.parseInt(bits, 2)]);
  });

  it('takes the spellings of either official tool', () => {
    expect(words('DM=M+D\nADM=A&D')).toEqual(words('MD=D+M\nAMD=D&A'));
  });

  it('gives labels their address, and variables words from 16 in order of first use', () => {
    expect(words('@b\n@end\n@a\n@b\n(end)\n@R15')).toEqual([16, 4, 17, 16, 15]);
  });

  it('reads a file with a BOM, CRLF, tabs and comments in any script', () => {
    expect(words(new TextEncoder().encode('\ufeff// счёт\r\n\t@1 // 数\r\n D = A'))).toEqual(words('@1\nD=A'));
  });

  it('reads back every instruction that it prints', () => {
    const all = Array.from({ length: 0x2000 }, (_, low) => 0xe000 | low);
    const named = all.filter(
      (word) => !disassemble(word).includes('alu') && !(word & 0x1000 && !/M(?!P|D?=)/.test(disassemble(word))),
    );
    expect(named).toHaveLength(28 * 64);
    expect(words(named.map(disassemble).join('\n'))).toEqual(named);
  });

  it.each([
    ['@40000', "a.asm:1:1: '@' takes a value from 0 to 32767"],
    ['\n  D=D*A', "a.asm:2:3: the ALU cannot compute 'D*A'"],
    ['(x)\n(x)', "a.asm:2:1: label 'x' is already defined"],
    ['0;JUMP', "'JUMP' is not a jump"],
    ['D\n'.repeat(32769), 'the ROM holds 32768'],
  ])('locates error %#', (text, message) => {
    expect(() => words(text)).toThrow(message);
  });
});

describe('.hack files', () => {
  it('round-trip', () => {
    const rom = Uint16Array.of(0, 1, 0xffff);
    expect(parseHackFile({ name: 'a.hack', content: printHackFile(rom) })).toEqual(rom);
  });

  it('are refused where they are cut short', () => {
    expect(() => parseHackFile({ name: 'a.hack', content: `${'0'.repeat(16)}\n0101` })).toThrow('a.hack:2:1');
  });
});

describe('VM code', () => {
  it('round-trips', () => {
    const text = 'function A.f 2\n    push local 1\nlabel L\n    if-goto L\n    call A.f 0\n    return\n';
    expect(printVmFile(vm(text))).toBe(text);
  });

  it('gives each file its own statics', () => {
    const routines = linkVm([vm('push static 2'), vm('push static 0', 'B.vm')]);
    expect(routines.map(({ staticBase }) => staticBase)).toEqual([16, 19]);
  });

  it.each([
    ['pop constant 1', "A.vm:1:5: cannot pop into 'constant'"],
    ['push temp 8', "A.vm:1:11: expected an index into 'temp', from 0 to 7"],
    ['add 1', "A.vm:1:5: unexpected '1'"],
    ['function A.f 0\ngoto L', "A.vm:2:1: no label 'L' in 'A.f'"],
    ['call B.g 0', "no file defines the function 'B.g'"],
  ])('locates the error in %j', (text, message) => {
    expect(() => linkVm([vm(text)])).toThrow(message);
  });
});
