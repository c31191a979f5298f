import { compileError, type SourceRange } from '@callframe/ir/diagnostics';
import { assemble, ROM_SIZE } from '@callframe/isa-hack';
import { isLabel, printAssembly, type Section, sizeOf, totalSize } from './listing.ts';

/** Where a function lies in ROM, and where its code came from. */
export interface PlacedFunction {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  /** The offset of the first instruction after the prologue. */
  readonly bodyOffset: number;
  /** Each entry holds from its offset in the function up to the next entry's. */
  readonly lines: readonly { readonly offset: number; readonly range: SourceRange }[];
}

/** A whole program for the Hack CPU. */
export interface HackImage {
  /** The text of its `.asm` file. */
  readonly assembly: string;
  readonly words: Uint16Array;
  readonly functions: readonly PlacedFunction[];
}

/** The name of the start-up code. The emulator looks for it to tell compiled code from handwritten code. */
export const START = '__start';

const LARGEST_SHOWN = 8;

/** Notes for an error that list the largest of some named things, such as functions. */
export function largest(things: readonly { name: string; size: number }[], unit = 'words'): { message: string }[] {
  const sorted = [...things].sort((one, other) => other.size - one.size);
  return sorted.slice(0, LARGEST_SHOWN).map(({ name, size }) => ({ message: `'${name}' takes ${size} ${unit}` }));
}

/** Makes a line table from each instruction's source range, with one entry for each run of equal ranges. */
export function lineTable(ranges: readonly (SourceRange | undefined)[]): PlacedFunction['lines'] {
  let last: SourceRange | undefined;
  return ranges.flatMap((range, offset) => {
    if (!range || (range.line === last?.line && range.column === last.column && range.file === last.file)) return [];
    last = range;
    return [{ offset, range }];
  });
}

export function buildImage(sections: readonly Section[]): HackImage {
  let address = 0;
  const functions = sections.flatMap(({ name, lines }): PlacedFunction[] => {
    const size = sizeOf(lines);
    address += size;
    if (name === undefined) return [];
    const bodyOffset = sizeOf(
      lines.slice(
        0,
        Math.max(
          0,
          lines.findIndex(({ comments }, index) => index > 0 && comments),
        ),
      ),
    );
    const ranges = lines.filter(({ text }) => !isLabel(text)).map(({ range }) => range);
    return [{ name, address: address - size, size, bodyOffset, lines: lineTable(ranges) }];
  });
  // A label after the last word of a full ROM would not fit in an A-instruction.
  if (address >= ROM_SIZE) {
    const message = `the program takes ${totalSize(sections)} words, but Hack's ROM holds ${ROM_SIZE}`;
    const advice = { message: 'VM code is far shorter: `--emit vm` builds or runs the program for the VM emulator' };
    throw compileError('rom-overflow', message, undefined, [...largest(functions), advice]);
  }
  const assembly = printAssembly(sections);
  return { assembly, words: assemble({ name: 'generated.asm', content: assembly }).words, functions };
}
