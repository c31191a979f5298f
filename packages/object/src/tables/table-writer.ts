import { compileError } from '@callframe/ir/diagnostics';
import { ByteWriter } from '../model/bytes.ts';
import type { Relocation } from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';

/** Builds a section that refers to places in sections. */
export class TableWriter extends ByteWriter {
  readonly processor: Processor;
  /** The index of the section being built. */
  readonly section: number;
  readonly relocations: Relocation[] = [];
  private readonly sectionSymbol: (section: number) => number;

  constructor(processor: Processor, section: number, sectionSymbol: (section: number) => number) {
    super(processor.wordSize, 256);
    this.processor = processor;
    this.section = section;
    this.sectionSymbol = sectionSymbol;
  }

  absoluteAddress(section: number, offset: number, size: number = this.wordSize): void {
    this.relocate(size, false, section, offset);
  }

  /** Writes the 32-bit distance from the field to a place. */
  relativeAddress(section: number, offset: number): void {
    this.relocate(4, true, section, offset);
  }

  private relocate(size: number, isRelative: boolean, section: number, addend: number): void {
    const kind = this.processor.dataRelocation(size, isRelative);
    if (!kind)
      throw compileError('invalid-relocation', `${this.processor.name} lacks a relocation that DWARF's tables need`);
    this.relocations.push({ offset: this.skip(size), kind, symbol: this.sectionSymbol(section), addend });
  }
}
