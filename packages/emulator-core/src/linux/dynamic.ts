// What the dynamic linker's tables say about a program or a library.
import type { Executable, ExecutableSymbol } from '@callframe/elf';
import { decodePath } from '@callframe/machine';

/** The words of a table in a section, with the strings that they refer to. */
function dynamicTable({ sections }: Executable, name: string): { view: DataView; text: (offset: number) => string } {
  const [table, strings] = [name, '.dynstr'].map(
    (wanted) => sections.find((each) => each.name === wanted)?.bytes ?? new Uint8Array(),
  );
  return {
    view: new DataView(table.buffer, table.byteOffset, table.length),
    text: (offset) => decodePath(strings.subarray(offset, strings.indexOf(0, offset))),
  };
}

/** The `DT_NEEDED` entries. Each entry of `.dynamic` is two words: a tag and a value. */
export function neededBy(file: Executable): string[] {
  const { view, text } = dynamicTable(file, '.dynamic');
  const names: string[] = [];
  for (let at = 0; at + 2 * file.wordSize <= view.byteLength; at += 2 * file.wordSize)
    if (view.getUint32(at, true) === 1) names.push(text(view.getUint32(at + file.wordSize, true)));
  return names;
}

const symbolTypes: Readonly<Record<number, ExecutableSymbol['type']>> = {
  1: 'object',
  2: 'function',
  10: 'indirect-function',
};

/** What `.dynsym` defines, which is all that a stripped library tells of itself. */
export function exportsOf(file: Executable): ExecutableSymbol[] {
  const { view, text } = dynamicTable(file, '.dynsym');
  const [size, infoAt, valueAt, sizeAt] = file.wordSize === 8 ? [24, 4, 8, 16] : [16, 12, 4, 8];
  const symbols: ExecutableSymbol[] = [];
  for (let at = 0; at + size <= view.byteLength; at += size) {
    const field = (offset: number): number => view.getUint32(at + offset, true);
    const type = symbolTypes[field(infoAt) & 0xf];
    const isDefined = field(infoAt) >>> 16 !== 0;
    if (type && isDefined)
      symbols.push({ name: text(field(0)), binding: 'global', type, address: field(valueAt), size: field(sizeAt) });
  }
  return symbols;
}

const STUB_SIZE = 16;

/**
 * The stubs through which a program calls its libraries, named as objdump names them: `printf@plt`. They end the
 * procedure linkage table, in the order of the table's slots, each of which has a relocation that names its function.
 */
export function stubsOf(file: Executable): ExecutableSymbol[] {
  const [table] = ['.plt.sec', '.plt'].flatMap((name) => file.sections.filter((each) => each.name === name));
  const isWide = file.wordSize === 8;
  const { view: relocations } = dynamicTable(file, isWide ? '.rela.plt' : '.rel.plt');
  const { view: symbols, text } = dynamicTable(file, '.dynsym');
  const [relocationSize, symbolSize] = isWide ? [24, 24] : [8, 16];
  const slots: { address: number; symbol: number }[] = [];
  for (let at = 0; at + relocationSize <= relocations.byteLength; at += relocationSize) {
    const symbol = isWide ? relocations.getUint32(at + 12, true) : relocations.getUint32(at + 4, true) >>> 8;
    slots.push({ address: relocations.getUint32(at, true), symbol });
  }
  if (!table || table.size < slots.length * STUB_SIZE) return [];
  const first = table.address + table.size - slots.length * STUB_SIZE;
  return slots
    .sort((one, other) => one.address - other.address)
    .flatMap(({ symbol }, index): ExecutableSymbol[] => {
      if (symbol === 0 || (symbol + 1) * symbolSize > symbols.byteLength) return [];
      const name = `${text(symbols.getUint32(symbol * symbolSize, true))}@plt`;
      return [{ name, binding: 'local', type: 'function', address: first + index * STUB_SIZE, size: STUB_SIZE }];
    });
}
