// Parses .debug_info into trees of entries (DWARF 5, section 7.5). Versions 2 to 4 differ only in a unit's header.

import { Attribute, Form, type Tag } from '../constants.ts';
import { bytesToInteger, Cursor, damaged, type Sections } from './cursor.ts';

const DEEPEST_NESTING = 500;
const LONGEST_ORIGIN_CHAIN = 8;

/** An attribute's value as the file has it. Indexes and offsets are looked up when asked for. */
export interface FormValue {
  readonly form: Form;
  readonly value: number | bigint | string | Uint8Array;
}

/** What reading a value depends on. */
export interface Encoding {
  readonly version: number;
  readonly addressSize: number;
  readonly offsetSize: number;
}

interface Abbreviation {
  readonly tag: Tag;
  readonly hasChildren: boolean;
  readonly attributes: readonly { attribute: Attribute; form: Form; constant: bigint }[];
}

// biome-ignore format: a table
const FIXED_SIZES: ReadonlyMap<Form, number> = new Map([
  [Form.Data1, 1], [Form.Data2, 2], [Form.Data4, 4], [Form.FlagByte, 1], [Form.Signature, 8],
  [Form.Reference1, 1], [Form.Reference2, 2], [Form.Reference, 4], [Form.Reference8, 8],
  [Form.StringIndex1, 1], [Form.StringIndex2, 2], [Form.StringIndex3, 3], [Form.StringIndex4, 4],
  [Form.AddressIndex1, 1], [Form.AddressIndex2, 2], [Form.AddressIndex3, 3], [Form.AddressIndex4, 4],
]);
const CONSTANT_FORMS = [
  Form.Data1,
  Form.Data2,
  Form.Data4,
  Form.Data8,
  Form.Signed,
  Form.Unsigned,
  Form.ImplicitConstant,
];
const ADDRESS_INDEX_FORMS = [
  Form.AddressIndex,
  Form.AddressIndex1,
  Form.AddressIndex2,
  Form.AddressIndex3,
  Form.AddressIndex4,
];
const LOCAL_REFERENCE_FORMS = [
  Form.Reference1,
  Form.Reference2,
  Form.Reference,
  Form.Reference8,
  Form.ReferenceUnsigned,
];

export function readForm(
  cursor: Cursor,
  form: Form,
  { version, addressSize, offsetSize }: Encoding,
): FormValue['value'] {
  const size = FIXED_SIZES.get(form);
  if (size) return cursor.unsigned(size);
  switch (form) {
    case Form.Address:
      return cursor.unsigned(addressSize);
    case Form.GlobalReference:
      return cursor.unsigned(version === 2 ? addressSize : offsetSize);
    case Form.StringOffset:
    case Form.LineStringOffset:
    case Form.SectionOffset:
      return cursor.unsigned(offsetSize);
    case Form.Data8:
      return bytesToInteger(cursor.bytes(8));
    case Form.Signed:
    case Form.Unsigned:
      return cursor.wideLeb128(form === Form.Signed);
    case Form.ReferenceUnsigned:
    case Form.StringIndex:
    case Form.AddressIndex:
    case Form.LocationListIndex:
    case Form.RangeListIndex:
      return cursor.uleb128();
    case Form.String:
      return cursor.string();
    case Form.Block1:
    case Form.Block2:
    case Form.Block4:
      return cursor.bytes(cursor.unsigned(form === Form.Block1 ? 1 : form === Form.Block2 ? 2 : 4));
    case Form.Block:
    case Form.Expression:
      return cursor.bytes(cursor.uleb128());
    case Form.Data16:
      return cursor.bytes(16);
    case Form.Flag:
      return 1;
    default:
      throw damaged(`the form 0x${form.toString(16)} is not supported`);
  }
}

/** A compilation unit: the debug information of one source file. */
export class Unit implements Encoding {
  readonly sections: Sections;
  readonly start: number;
  readonly version: number;
  readonly addressSize: number;
  readonly offsetSize: number;
  /** The entries of all units by their offsets, as one unit may refer to another's. */
  readonly entries: Map<number, ParsedEntry>;
  readonly root: ParsedEntry | undefined;

  /** `cursor` covers the unit, and stands after its length. */
  constructor(sections: Sections, start: number, cursor: Cursor, entries: Map<number, ParsedEntry>) {
    this.sections = sections;
    this.start = start;
    this.entries = entries;
    this.offsetSize = cursor.offsetSize;
    this.version = cursor.unsigned(2);
    if (this.version < 2 || this.version > 5) throw damaged(`version ${this.version} is not supported`);
    // Version 5 has kinds of unit, and only those of the first kind are complete.
    const isComplete = this.version < 5 || cursor.byte() === 1;
    const early = this.version === 5 ? cursor.byte() : undefined;
    const abbreviations = readAbbreviations(new Cursor(sections('.debug_abbrev'), cursor.unsigned(this.offsetSize)));
    this.addressSize = early ?? cursor.byte();
    if (this.addressSize !== 4 && this.addressSize !== 8) throw damaged('the size of an address is wrong');
    this.root = isComplete ? this.readEntry(cursor, abbreviations, 0) : undefined;
  }

  /** Item `index` of the table in `section` that starts where the unit's attribute `base` says. */
  tableItem(section: string, base: Attribute, index: number, size: number = this.offsetSize): number {
    return new Cursor(this.sections(section), this.tableStart(base) + index * size).unsigned(size);
  }

  tableStart(base: Attribute): number {
    return Number(this.root?.attributes.get(base)?.value ?? 0);
  }

  indexedAddress(index: number): number {
    return this.tableItem('.debug_addr', Attribute.AddressBase, index, this.addressSize);
  }

  text({ form, value }: FormValue): string {
    if (typeof value !== 'number') return String(value);
    const isOffset = form === Form.StringOffset || form === Form.LineStringOffset;
    const offset = isOffset ? value : this.tableItem('.debug_str_offsets', Attribute.StringOffsetsBase, value);
    return new Cursor(
      this.sections(form === Form.LineStringOffset ? '.debug_line_str' : '.debug_str'),
      offset,
    ).string();
  }

  /** Gives nothing at the zero that ends a list of children. */
  private readEntry(
    cursor: Cursor,
    abbreviations: ReadonlyMap<number, Abbreviation>,
    depth: number,
  ): ParsedEntry | undefined {
    const { offset } = cursor;
    const code = cursor.atEnd ? 0 : cursor.uleb128();
    if (code === 0) return undefined;
    const abbreviation = abbreviations.get(code);
    if (!abbreviation || depth > DEEPEST_NESTING) throw damaged(`the entry at ${offset} is not valid`);
    const entry = new ParsedEntry(this, abbreviation.tag);
    this.entries.set(offset, entry);
    for (const { attribute, form: stated, constant } of abbreviation.attributes) {
      const form = stated === Form.Indirect ? cursor.uleb128() : stated;
      entry.attributes.set(attribute, {
        form,
        value: form === Form.ImplicitConstant ? constant : readForm(cursor, form, this),
      });
    }
    while (abbreviation.hasChildren) {
      const child = this.readEntry(cursor, abbreviations, depth + 1);
      if (!child) break;
      entry.children.push(child);
    }
    return entry;
  }
}

/** A debugging information entry. */
export class ParsedEntry {
  readonly unit: Unit;
  readonly tag: Tag;
  readonly attributes: Map<Attribute, FormValue> = new Map();
  readonly children: ParsedEntry[] = [];

  constructor(unit: Unit, tag: Tag) {
    this.unit = unit;
    this.tag = tag;
  }

  get name(): string | undefined {
    const holder = this.holderOf(Attribute.Name);
    const value = holder?.attributes.get(Attribute.Name);
    return value && holder?.unit.text(value);
  }

  get type(): ParsedEntry | undefined {
    return this.holderOf(Attribute.Type)?.reference(Attribute.Type);
  }

  /**
   * The entry that supplies an attribute for this one: itself, or the declaration or abstract instance that it refers
   * to.
   */
  holderOf(attribute: Attribute): ParsedEntry | undefined {
    let entry: ParsedEntry | undefined = this;
    for (let steps = 0; entry && steps < LONGEST_ORIGIN_CHAIN; steps++) {
      if (entry.attributes.has(attribute)) return entry;
      entry = entry.reference(Attribute.Origin) ?? entry.reference(Attribute.Specification);
    }
    return undefined;
  }

  /** Nothing if the attribute is absent, or is not a constant. */
  constant(attribute: Attribute): number | undefined {
    const found = this.attributes.get(attribute);
    return found && CONSTANT_FORMS.includes(found.form) ? Number(found.value) : undefined;
  }

  address(attribute: Attribute): number | undefined {
    const found = this.attributes.get(attribute);
    if (found?.form === Form.Address) return Number(found.value);
    return found && ADDRESS_INDEX_FORMS.includes(found.form)
      ? this.unit.indexedAddress(Number(found.value))
      : undefined;
  }

  reference(attribute: Attribute): ParsedEntry | undefined {
    const found = this.attributes.get(attribute);
    if (found?.form === Form.GlobalReference) return this.unit.entries.get(Number(found.value));
    return found && LOCAL_REFERENCE_FORMS.includes(found.form)
      ? this.unit.entries.get(this.unit.start + Number(found.value))
      : undefined;
  }
}

function readAbbreviations(cursor: Cursor): Map<number, Abbreviation> {
  const table = new Map<number, Abbreviation>();
  for (let code = cursor.uleb128(); code !== 0; code = cursor.uleb128()) {
    const [tag, hasChildren] = [cursor.uleb128(), cursor.byte() !== 0];
    const attributes = [];
    for (;;) {
      const [attribute, form] = [cursor.uleb128(), cursor.uleb128()];
      if (attribute === 0) break;
      attributes.push({ attribute, form, constant: form === Form.ImplicitConstant ? cursor.wideLeb128(true) : 0n });
    }
    table.set(code, { tag, hasChildren, attributes });
  }
  return table;
}

export function readUnits(sections: Sections): Unit[] {
  const units: Unit[] = [];
  const entries = new Map<number, ParsedEntry>();
  for (const cursor = new Cursor(sections('.debug_info')); !cursor.atEnd; )
    units.push(new Unit(sections, cursor.offset, cursor.lengthPrefixed(), entries));
  return units;
}
