import { readFileSync } from 'node:fs';
import { completeObject, readObject } from '@callframe/elf';
import {
  addressOf,
  assemble,
  Condition,
  decode,
  difference,
  immediate,
  jumpIf,
  ListingStream,
  Mnemonic,
  memory,
  ObjectStream,
  processorFor,
  Register,
} from '@callframe/isa-x86';
import { describe, expect, it } from 'vitest';
import { describeWith, scratchDirectory, seededRandom } from '#support';
import { encoded, gnuBytes, gnuObject } from './samples.ts';

const directory = scratchDirectory();

/** Each relocation, as text that does not depend on the order of symbols. */
function relocations({ sections, symbols }) {
  return sections
    .flatMap(({ name, relocations }) =>
      relocations.map(
        ({ offset, kind, symbol, addend }) => `${name}+${offset} ${kind.name} ${symbols[symbol].name} ${addend}`,
      ),
    )
    .sort();
}

describeWith(['as', 'objcopy', 'x86-linux'], 'a listing', () => {
  describe.each([
    [64, 'intel'],
    [64, 'att'],
    [32, 'intel'],
    [32, 'att'],
  ])('in %i-bit %s syntax', (mode, syntax) => {
    const listingOf = (write) => {
      const listing = new ListingStream(mode, syntax);
      write(listing);
      return listing.finish();
    };

    it('can name any symbol', () => {
      const names = 'ax SI mod byte and offset st xmm3 k1 cr0 rip r8d flat short ptr eq $ $x größe 名前 a-b 1st'.split(
        ' ',
      );
      const write = (stream) => {
        for (const name of names) {
          stream.emit(Mnemonic.Call, addressOf(name));
          stream.emit(Mnemonic.Mov, Register.Ecx, addressOf(name, 3));
          stream.emit(
            Mnemonic.Add,
            memory(4, mode === 64 ? Register.Rip : Register.Ebx, 8, Register.None, 1, { symbol: name }),
            immediate(1),
          );
          stream.data(4, addressOf(name));
          stream.declare(name, { binding: 'global', type: 'object' });
        }
        stream.section('.data');
        for (const name of names) {
          stream.label(name);
          stream.zeros(4);
          stream.endSymbol(name);
        }
      };
      const direct = new ObjectStream(mode);
      write(direct);
      const expected = relocations(direct.finish().object);
      expect(expected).toHaveLength(names.length * 4);
      expect(
        relocations(readObject(readFileSync(gnuObject(directory, mode, listingOf(write))), processorFor(mode))),
      ).toEqual(expected);
      const reread = new ObjectStream(mode);
      assemble(listingOf(write), reread);
      expect(relocations(completeObject(reread.finish()))).toEqual(expected);
    });

    it('has its branches sized as GNU as sizes them', () => {
      const write = (stream) => {
        const random = seededRandom(mode);
        const labels = Array.from({ length: 2000 }, () => stream.newLabel());
        for (const [index, label] of labels.entries()) {
          stream.label(label);
          const target = labels[index + random.below(41) - 20] ?? label;
          stream.emit(random.pick([Mnemonic.Jmp, jumpIf(Condition.Less)]), addressOf(target));
          stream.bytes(Uint8Array.from({ length: random.below(8) }, () => random.below(256)));
          if (index % 50 === 0) stream.data(4, difference(target, labels[0], 1));
        }
      };
      expect(Buffer.compare(encoded(mode, write), gnuBytes(directory, mode, listingOf(write)))).toBe(0);
    });
  });
});

describe('an object stream', () => {
  it('reaches every target in a chain where each long branch lengthens the one before', () => {
    const count = 20_000;
    const stream = new ObjectStream(64);
    for (let index = 0; index < count; index++) {
      stream.label(`.Lfrom${index}`);
      stream.emit(Mnemonic.Jmp, addressOf(`.Lto${index}`));
      if (index > 0) stream.label(`.Lto${index - 1}`);
      stream.zeros(125);
    }
    stream.zeros(500);
    stream.label(`.Lto${count - 1}`);
    const { bytes } = stream.finish().object.sections[0];
    const misses = Array.from({ length: count }, (_, index) => index).filter(
      (index) =>
        decode(bytes, stream.offsetOf(`.Lfrom${index}`), 64).operands[0].value !== stream.offsetOf(`.Lto${index}`),
    );
    expect(misses).toEqual([]);
  });

  it('refuses operands that would be encoded as something else', () => {
    const emit =
      (mode, ...instruction) =>
      () =>
        new ObjectStream(mode).emit(...instruction);
    expect(emit(64, Mnemonic.Add, Register.Rax, immediate(0x8000_0000))).toThrow(
      "no form of 'add' takes rax, the constant 2147483648",
    );
    expect(emit(64, Mnemonic.Mov, Register.Ah, Register.Sil)).toThrow('ah, bh, ch and dh cannot');
    expect(emit(32, Mnemonic.Mov, Register.Al, Register.Sil)).toThrow('only in 64-bit code');
    expect(emit(64, Mnemonic.Inc, memory(0, Register.Rax))).toThrow('needs a size');
    expect(emit(64, Mnemonic.Inc, memory(4, Register.Rax, 2 ** 31))).toThrow('does not fit in 32 bits');
    expect(emit(64, Mnemonic.Inc, memory(4, Register.Rax, 0, Register.Rsp))).toThrow('rsp cannot be an index');
  });
});
