// Lists of address ranges, and location lists, which have an expression for each range. DWARF 4 keeps them in
// .debug_ranges and .debug_loc, and DWARF 5 in .debug_rnglists and .debug_loclists.

import { Attribute, Form } from '../constants.ts';
import { Cursor, damaged } from './cursor.ts';
import type { FormValue, ParsedEntry, Unit } from './units.ts';

/** The addresses from `start` up to, but not including, `end`. */
export interface AddressRange {
  readonly start: number;
  readonly end: number;
}

interface ListItem extends AddressRange {
  readonly expression: Uint8Array | undefined;
}

/** The kinds of item in version 5, numbered as in location lists. Range lists lack `Default`, so their later ones are one less. */
enum Item {
  End,
  BaseIndex,
  TwoIndexes,
  IndexAndLength,
  TwoOffsets,
  Default,
  Base,
  TwoAddresses,
  AddressAndLength,
}

/** Linkers point the descriptions of dropped code at 0 or 1. */
export function isDropped(address: number): boolean {
  return address <= 1;
}

function readOldList(unit: Unit, offset: number, hasExpressions: boolean): ListItem[] {
  const cursor = new Cursor(unit.sections(hasExpressions ? '.debug_loc' : '.debug_ranges'), offset);
  const items: ListItem[] = [];
  for (let base = unit.root?.address(Attribute.LowPc) ?? 0; ; ) {
    const [first, second] = [cursor.unsigned(unit.addressSize), cursor.unsigned(unit.addressSize)];
    if (first === 0 && second === 0) return items;
    // The largest address announces a new base.
    if (first >= 256 ** unit.addressSize - 1) base = second;
    else
      items.push({
        start: base + first,
        end: base + second,
        expression: hasExpressions ? cursor.bytes(cursor.unsigned(2)) : undefined,
      });
  }
}

function readList(unit: Unit, { form, value }: FormValue, hasExpressions: boolean): ListItem[] {
  if (unit.version < 5) return readOldList(unit, Number(value), hasExpressions);
  const section = hasExpressions ? '.debug_loclists' : '.debug_rnglists';
  const table = hasExpressions ? Attribute.LocationListsBase : Attribute.RangeListsBase;
  const offset =
    form === Form.SectionOffset
      ? Number(value)
      : unit.tableStart(table) + unit.tableItem(section, table, Number(value));
  const cursor = new Cursor(unit.sections(section), offset);
  const address = (): number => cursor.unsigned(unit.addressSize);
  const indexed = (): number => unit.indexedAddress(cursor.uleb128());
  const items: ListItem[] = [];
  const add = (start: number, end: number): void => {
    items.push({ start, end, expression: hasExpressions ? cursor.bytes(cursor.uleb128()) : undefined });
  };
  for (let base = unit.root?.address(Attribute.LowPc) ?? 0; ; ) {
    const code = cursor.byte();
    const kind = hasExpressions || code < Item.Default ? code : code + 1;
    // A default applies only where no other item does.
    if (kind === Item.End) return items.sort((a, b) => Number(a.end === Infinity) - Number(b.end === Infinity));
    if (kind === Item.BaseIndex) base = indexed();
    else if (kind === Item.Base) base = address();
    else if (kind === Item.TwoIndexes) add(indexed(), indexed());
    else if (kind === Item.TwoAddresses) add(address(), address());
    else if (kind === Item.TwoOffsets) add(base + cursor.uleb128(), base + cursor.uleb128());
    else if (kind === Item.Default) add(0, Infinity);
    else if (kind === Item.IndexAndLength || kind === Item.AddressAndLength) {
      const start = kind === Item.IndexAndLength ? indexed() : address();
      add(start, start + cursor.uleb128());
    } else throw damaged(`a list in ${section} is not valid`);
  }
}

export function contains({ start, end }: AddressRange, address: number): boolean {
  return address >= start && address < end;
}

/** The code that a function or a block covers. */
export function rangesOf(entry: ParsedEntry): AddressRange[] {
  const list = entry.attributes.get(Attribute.Ranges);
  const start = entry.address(Attribute.LowPc) ?? 0;
  const end = entry.address(Attribute.HighPc) ?? start + (entry.constant(Attribute.HighPc) ?? 0);
  const ranges = list ? readList(entry.unit, list, false) : [{ start, end }];
  return ranges.filter((range) => range.end > range.start && !isDropped(range.start));
}

/** The expression that an attribute has while the code at `address` runs, if it has one. */
export function expressionAt(entry: ParsedEntry, attribute: Attribute, address: number): Uint8Array | undefined {
  const found = entry.attributes.get(attribute);
  if (!found) return undefined;
  if (ArrayBuffer.isView(found.value)) return found.value;
  return readList(entry.unit, found, true).find((item) => contains(item, address))?.expression;
}
