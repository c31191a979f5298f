// The symbol of an indirect function (GNU's "ifunc") names a resolver, which returns the function to use. The linker
// gives each one three things:
//
//   .iplt       a stub that jumps through the slot. The symbol becomes the stub, so the function has one address.
//   .got.plt    the slot.
//   .rela.iplt  an IRELATIVE relocation, which tells start-up code to call the resolver and fill the slot.

import { compileError } from '@callframe/ir/diagnostics';
import { objectSymbol, type Relocation, SectionFlag, storeInteger } from '@callframe/object';
import { relocationSize } from '../format/structures.ts';
import type { ElfProcessor } from '../processor.ts';
import { addSyntheticSection, type InputFile, type InputSection, type LinkSymbol } from './program.ts';

export const SLOT_SECTION = '.got.plt';

/** Sends every use of a live indirect function through a stub. The new sections are added to `owner`. */
export function addIndirectStubs(files: readonly InputFile[], processor: ElfProcessor, owner: InputFile): void {
  for (const file of files) {
    for (const symbol of file.symbols)
      if (symbol.entry.type === 'indirect-function' && symbol.section?.isLive) addStub(symbol, processor, owner);
  }
}

function addStub(symbol: LinkSymbol, processor: ElfProcessor, owner: InputFile): void {
  const { indirectFunctions, wordSize, hasExplicitAddends } = processor;
  const kind = processor.dataRelocation(wordSize, false);
  if (!indirectFunctions || !kind) {
    const message = `'${symbol.entry.name}' in ${symbol.file.name} is an indirect function, which ${processor.name} does not support`;
    throw compileError('unsupported-relocation', message);
  }
  const addressAt = (offset: number, target: number): Relocation => ({ offset, kind, symbol: target, addend: 0 });
  const startOf = (section: InputSection): number =>
    owner.symbols.push({ entry: objectSymbol('', 0), file: owner, section }) - 1;
  const resolver = owner.symbols.push({ ...symbol }) - 1;

  // Without explicit addends, the resolver's address is stored in the slot, where start-up code reads it.
  const slot = startOf(
    addSyntheticSection(owner, SLOT_SECTION, {
      flags: SectionFlag.Write,
      alignment: wordSize,
      bytes: new Uint8Array(wordSize),
      relocations: [addressAt(0, resolver)],
    }),
  );
  const record = new Uint8Array(relocationSize(processor));
  storeInteger(record, wordSize, wordSize, indirectFunctions.relocationNumber);
  addSyntheticSection(owner, hasExplicitAddends ? '.rela.iplt' : '.rel.iplt', {
    flags: 0,
    alignment: wordSize,
    bytes: record,
    relocations: [addressAt(0, slot), ...(hasExplicitAddends ? [addressAt(2 * wordSize, resolver)] : [])],
  });
  symbol.section = addSyntheticSection(owner, '.iplt', {
    flags: SectionFlag.Execute,
    alignment: wordSize,
    bytes: Uint8Array.from(indirectFunctions.stub),
    relocations: indirectFunctions.slotReferences.map((reference) => ({ ...reference, symbol: slot })),
  });
  symbol.entry = { ...symbol.entry, type: 'function', value: 0, size: indirectFunctions.stub.length };
}
