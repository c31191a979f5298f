import { ByteWriter } from '../format/byte-writer.ts';
import type { Relocation } from '../object.ts';

// These two have the same numbers on both machines.
const ABSOLUTE_WORD = 1;
const RELATIVE_32 = 2;

/** Builds a section that refers to places in other sections. */
export class TableWriter extends ByteWriter {
  readonly relocations: Relocation[] = [];
  private readonly sectionSymbol: (section: number) => number;

  constructor(wordSize: number, sectionSymbol: (section: number) => number) {
    super(wordSize);
    this.sectionSymbol = sectionSymbol;
  }

  absoluteAddress(section: number, addend: number): void {
    this.relocations.push({
      offset: this.skip(this.wordSize),
      type: ABSOLUTE_WORD,
      symbol: this.sectionSymbol(section),
      addend,
    });
  }

  relativeAddress(section: number, addend: number): void {
    this.relocations.push({ offset: this.skip(4), type: RELATIVE_32, symbol: this.sectionSymbol(section), addend });
  }
}
