// Compares the table with GNU as and objdump, on random instructions of every form and on random words.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readObject } from '@callframe/elf';
import {
  AARCH64,
  allForms,
  assemble,
  decode,
  decodeAlias,
  encode,
  formatInstruction,
  ObjectStream,
} from '@callframe/isa-aarch64';
import { completeObject } from '@callframe/object';
import { expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory, seededRandom } from '#support';

const ROUNDS = Number(process.env.CALLFRAME_ROUNDS ?? 4);
const hex = (word) => (word >>> 0).toString(16).padStart(8, '0');
const wordsOf = ({ sections }) => [
  ...new Uint32Array(sections.find(({ name }) => name === '.text').bytes.slice().buffer),
];

function ourObject(source) {
  const stream = new ObjectStream();
  assemble(source, stream);
  return completeObject(stream.finish());
}

/** Random instructions of a form, each with its bits. Fields are often all ones or zeros, where the special cases lie. */
function samples({ mnemonic, bits, mask, fields }, random) {
  const found = [];
  for (let tries = 0; found.length < ROUNDS && tries < 1000 * ROUNDS; tries++) {
    let word = bits;
    for (const field of fields)
      word |= field.mask & ~mask & random.pick([0, -1, random.below(2 ** 32), random.below(2 ** 32)]);
    // Some operands repeat a register.
    if (tries % 2) word = (word & ~(0x1f0000 & ~mask)) | ((word << 11) & 0x1f0000 & ~mask);
    const operands = [];
    const isValid = fields.every((field) => {
      const operand = field.decode(word, operands);
      return operand === null || (operand !== undefined && operands.push(operand));
    });
    if (isValid) found.push({ word, text: formatInstruction({ mnemonic, operands }) });
  }
  expect(found.length, `${mnemonic} ${hex(bits)}`).toBe(ROUNDS);
  return found;
}

describeWith(['aarch64-linux-gnu-as', 'aarch64-linux-gnu-objdump'], 'binutils', () => {
  const directory = scratchDirectory();
  const random = seededRandom(20);

  function gnuObject(source) {
    writeFileSync(join(directory, 'a.s'), `${source}\n`);
    const { stderr } = execute('aarch64-linux-gnu-as', ['-W', '-march=armv8-a+lse+crc', 'a.s', '-o', 'a.o'], {
      cwd: directory,
    });
    expect(stderr.split('\n').slice(0, 40).join('\n')).toBe('');
    return readObject(new Uint8Array(readFileSync(join(directory, 'a.o'))), AARCH64);
  }

  function objdump(words) {
    writeFileSync(join(directory, 'a.bin'), Uint32Array.from(words));
    const { stdout } = execute('aarch64-linux-gnu-objdump', ['-zD', '-bbinary', '-maarch64', 'a.bin'], {
      cwd: directory,
      maxBuffer: 2 ** 28,
    });
    return [...stdout.matchAll(/^ *[\da-f]+:\t\w{8} \t(.*?)\s*(?:\/\/.*)?$/gm)].map(([, text]) =>
      text.replace('\t', ' '),
    );
  }

  /** Assembles each line with both, and gives the lines that come out differently. */
  function differences(lines) {
    const [ours, theirs] = [ourObject, gnuObject].map((build) => wordsOf(build(lines.join('\n'))));
    return lines.flatMap((line, index) =>
      ours[index] === theirs[index] ? [] : [`${line}: ${hex(ours[index])}, not ${hex(theirs[index])}`],
    );
  }

  const everyForm = allForms().flatMap((form) => samples(form, random));
  // GNU as takes a constant after `adrp` for an address, not a distance. objdump prints all targets as addresses.
  const hasTarget = (text) => /^(bl?|b\.\w+|[ct]bn?z|adrp?|ldr|ldrsw|prfm) [^[]*$/.test(text);

  it('encodes every form as GNU as does', () => {
    const lines = everyForm.map(({ text }) => text).filter((text) => !/^(adrp|bnv|bal)/.test(text));
    expect(differences(lines).slice(0, 40)).toEqual([]);
  });

  it('decodes what objdump decodes, to the same instructions, and reads what it prints', () => {
    const nearby = everyForm.map(({ word }) => word ^ (1 << random.below(32)));
    const words = [...everyForm.map(({ word }) => word), ...nearby]
      // Some instructions have bits that mean nothing.
      .filter(
        (word) =>
          decode(word) && (word >>> 0 === encode(decode(word)) || !/^(ins|ands?|orr|eor)$/.test(decode(word).mnemonic)),
      );
    const printed = objdump(words);
    const known = (text) =>
      !/^(msr|mrs|hint|p?ssbb|dsb|bfc|esb|[pt]sb|dgh|clearbhb|pac|aut)/.test(text) && !hasTarget(text);
    const cases = words
      .map((word, index) => [formatInstruction(decodeAlias(word)), printed[index], word])
      .filter(([, text]) => known(text));
    // objdump refuses the loads whose result the architecture leaves open.
    const valid = cases.filter(([ours, text]) => !(ours.startsWith('ldpsw') && text.startsWith('.inst')));
    const misnamed = valid.filter(([ours, text]) => ours.split(' ')[0] !== text.split(' ')[0]);
    expect(misnamed.slice(0, 40)).toEqual([]);
    const [ours, theirs] = [0, 1].map((column) => wordsOf(ourObject(valid.map((each) => each[column]).join('\n'))));
    expect(valid.filter((_, index) => ours[index] !== theirs[index]).slice(0, 40)).toEqual([]);
  });

  it('makes the same relocations and literal pools', () => {
    const source = `
      start: adrp x0, data + 8; add x0, x0, :lo12:data + 8; ldr q1, [x0, #:lo12:data]; strh w1, [x0, :lo12:data]
      adrp x1, :got:data; ldr x1, [x1, :got_lo12:data]; ldr x1, [x1, #:gotpage_lo15:data]; ldr x1, :got:data
      add x2, x2, #:tprel_hi12:local, lsl #12; add x2, x2, #:tprel_lo12_nc:local; ldr w2, [x2, :tprel_lo12_nc:local]
      adrp x3, :gottprel:local; ldr x3, [x3, :gottprel_lo12:local]; movz x4, :abs_g2:data; movk x4, :abs_g0_nc:data
      adrp x0, :tlsdesc:local; ldr x1, [x0, :tlsdesc_lo12:local]; add x0, x0, :tlsdesc_lo12:local
      .tlsdesccall local; blr x1
      count .req w7
      1: cbz count, 1b; tbnz x0, 40, 1f; bne start; b.lo far; bl far; b far; 1: adr x5, .; adr x5, far; ldr d0, far
      ldr x0, =0x123456789; ldr w1, =77; ldr x2, =data + 4; ldr x3, =0x123456789; .ltorg; ldr w4, =-2
      fmov d0, 1.0e+0; fmov s1, #-0.125; .align 4; .word far - .; .xword data; .inst 0xd503201f; b eq; bl x0
      .asciz "ab"; ret`;
    const facts = (object) => {
      const { relocations } = object.sections.find(({ name }) => name === '.text');
      const lines = relocations.map(
        ({ offset, kind, symbol, addend }) => `${offset} ${kind.name} ${object.symbols[symbol].name}+${addend}`,
      );
      return [lines.sort(), wordsOf(object).map(hex)];
    };
    expect(facts(ourObject(source))).toEqual(facts(gnuObject(source)));
  });
});
