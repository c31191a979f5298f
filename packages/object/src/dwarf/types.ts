import {
  type DataLayout,
  type DataType,
  isFloat,
  isScalar,
  placementOf,
  type SourceType,
  sizeOf,
  Type,
  typeName,
} from '@callframe/ir';
import { Attribute, ENCODINGS, Tag } from './constants.ts';
import type { Entry } from './entries.ts';

const TAGS: Readonly<Record<SourceType['kind'], Tag>> = {
  basic: Tag.Basic,
  pointer: Tag.Pointer,
  const: Tag.Const,
  volatile: Tag.Volatile,
  alias: Tag.Typedef,
  array: Tag.Array,
  struct: Tag.Struct,
  union: Tag.Union,
  enum: Tag.Enumeration,
  function: Tag.FunctionType,
};

/** Gives each type one entry in the unit. Entries are filled in later, as types may refer to one another in cycles. */
export class TypeEntries {
  private readonly unit: Entry;
  private readonly layout: DataLayout;
  private readonly entries = new Map<SourceType, Entry>();
  private readonly fallbacks = new Map<DataType, SourceType>();

  constructor(unit: Entry, layout: DataLayout) {
    this.unit = unit;
    this.layout = layout;
  }

  entryOf(type: SourceType | undefined): Entry | undefined {
    if (type && !this.entries.has(type)) this.entries.set(type, this.unit.addChild(TAGS[type.kind]));
    return type && this.entries.get(type);
  }

  /** A source type made from an IR type, for a front end that gives none. */
  fallbackFor(type: DataType): SourceType {
    const fallback = this.fallbacks.get(type) ?? this.translate(type);
    this.fallbacks.set(type, fallback);
    return fallback;
  }

  finish(): void {
    for (const [type, entry] of this.entries) this.fill(entry, type);
  }

  private translate(type: DataType): SourceType {
    const size = sizeOf(this.layout, type);
    if (type === Type.Ptr) return { kind: 'pointer' };
    if (isScalar(type))
      return { kind: 'basic', name: typeName(type), size, encoding: isFloat(type) ? 'float' : 'signed' };
    if (type.kind === 'va-list') return this.fallbackFor(this.layout.vaList);
    if (type.kind === 'array') return { kind: 'array', of: this.fallbackFor(type.element), length: type.length };
    const { offsets } = placementOf(this.layout, type);
    const members = type.fields.map((field, index) => ({
      name: `field${index}`,
      type: this.fallbackFor(field),
      offset: offsets[index],
    }));
    return { kind: 'struct', name: type.name, size, members };
  }

  private fill(entry: Entry, type: SourceType): void {
    if ('name' in type) entry.with(Attribute.Name, type.name);
    if ('size' in type) entry.with(Attribute.ByteSize, type.size);
    if ('of' in type) entry.with(Attribute.Type, this.entryOf(type.of));
    switch (type.kind) {
      case 'basic':
        entry.with(Attribute.Encoding, ENCODINGS[type.encoding]);
        break;
      case 'array':
        entry.with(Attribute.GnuVector, type.isVector).addChild(Tag.Subrange).with(Attribute.Count, type.length);
        break;
      case 'struct':
      case 'union':
        entry.with(Attribute.Declaration, type.size === undefined);
        for (const { name, type: memberType, offset, width } of type.members) {
          const member = entry
            .addChild(Tag.Member)
            .with(Attribute.Name, name)
            .with(Attribute.Type, this.entryOf(memberType));
          member
            .with(Attribute.BitSize, width)
            .with(width === undefined ? Attribute.MemberOffset : Attribute.BitOffset, offset);
        }
        break;
      case 'enum':
        for (const { name, value } of type.values)
          entry.addChild(Tag.Enumerator).with(Attribute.Name, name).with(Attribute.Value, value);
        break;
      case 'function':
        entry.with(Attribute.Prototyped, true).with(Attribute.Type, this.entryOf(type.result));
        for (const parameter of type.parameters)
          entry.addChild(Tag.Parameter).with(Attribute.Type, this.entryOf(parameter));
        if (type.isVariadic) entry.addChild(Tag.MoreParameters);
    }
  }
}
