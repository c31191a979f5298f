// Turns DWARF's entries for types into the IR's source types.

import type { SourceMember, SourceType } from '@callframe/ir';
import { Attribute, ENCODINGS, Form, Tag } from '../constants.ts';
import { Cursor, damaged } from './cursor.ts';
import type { ParsedEntry } from './units.ts';

type BasicEncoding = keyof typeof ENCODINGS;

const ENCODING_NAMES = new Map(
  Object.entries(ENCODINGS).map(([name, number]) => [number as number, name as BasicEncoding]),
);
const WRAPPERS = new Map<Tag, 'pointer' | 'const' | 'volatile'>([
  [Tag.Pointer, 'pointer'],
  [Tag.Reference, 'pointer'],
  [Tag.Const, 'const'],
  [Tag.Volatile, 'volatile'],
]);
const LONGEST_CHAIN = 100;

function childrenOf({ children }: ParsedEntry, tag: Tag): ParsedEntry[] {
  return children.filter((child) => child.tag === tag);
}

/** The first entry that passes a test, of a type and those that it is made from. */
function underlying(type: ParsedEntry | undefined, test: (entry: ParsedEntry) => boolean): ParsedEntry | undefined {
  let entry = type;
  for (let steps = 0; entry && !test(entry); steps++) {
    if (steps > LONGEST_CHAIN) throw damaged('a type is defined in terms of itself');
    entry = entry.type;
  }
  return entry;
}

/** The size of a scalar type, or of a struct. */
export function byteSizeOf(type: ParsedEntry | undefined): number | undefined {
  const sized = underlying(
    type,
    ({ attributes, tag }) => attributes.has(Attribute.ByteSize) || tag === Tag.Pointer || tag === Tag.Array,
  );
  return sized?.constant(Attribute.ByteSize) ?? (sized?.tag === Tag.Pointer ? sized.unit.addressSize : undefined);
}

/** Makes each type once, and only when it is asked for. */
export class TypeReader {
  private readonly known = new Map<ParsedEntry, SourceType>();
  /** Types whose fields are still to be filled in. Doing that later lets types refer to one another in cycles. */
  private readonly pending: ParsedEntry[] = [];

  /** Nothing stands for `void`. */
  typeOf(entry: ParsedEntry | undefined): SourceType | undefined {
    const type = this.reserve(entry);
    for (let next = this.pending.pop(); next; next = this.pending.pop())
      Object.assign(this.known.get(next) ?? {}, this.translate(next));
    return type;
  }

  /** The type of a variable-length array, given a way to compute a bound. Nothing for any other type. */
  sizedAtRunTime(
    entry: ParsedEntry | undefined,
    compute: (range: ParsedEntry, bound: Attribute) => number | undefined,
  ): SourceType | undefined {
    const ranges = entry?.tag === Tag.Array ? childrenOf(entry, Tag.Subrange) : [];
    const isComputed = (range: ParsedEntry): boolean =>
      lengthOf(range) === undefined &&
      (range.attributes.has(Attribute.Count) || range.attributes.has(Attribute.UpperBound));
    if (!ranges.some(isComputed)) return undefined;
    const lengthNow = (range: ParsedEntry): number =>
      lengthOf(range) ?? compute(range, Attribute.Count) ?? (compute(range, Attribute.UpperBound) ?? -1) + 1;
    return ranges.reduceRight(
      (of, range): SourceType | undefined => ({ kind: 'array', of, length: lengthNow(range) }),
      this.typeOf(entry?.type),
    );
  }

  private reserve(given: ParsedEntry | undefined): SourceType | undefined {
    const entry = underlying(given, ({ tag }) => tag !== Tag.Restrict && tag !== Tag.Atomic);
    if (entry && !this.known.has(entry)) {
      this.known.set(entry, { kind: 'pointer' });
      this.pending.push(entry);
    }
    return entry && this.known.get(entry);
  }

  private translate(entry: ParsedEntry): SourceType {
    const { tag, name } = entry;
    const size = entry.constant(Attribute.ByteSize);
    const of = this.reserve(entry.type);
    const wrapper = WRAPPERS.get(tag);
    const encoding = tag === Tag.Basic ? ENCODING_NAMES.get(entry.constant(Attribute.Encoding) ?? 0) : undefined;
    if (wrapper) return { kind: wrapper, of };
    if (encoding) return { kind: 'basic', name: name ?? '', size: size ?? 0, encoding };
    switch (tag) {
      case Tag.Typedef:
        return { kind: 'alias', name: name ?? '', of };
      case Tag.Array: {
        const vector = entry.attributes.has(Attribute.GnuVector) ? { isVector: true } : {};
        // One entry has all the dimensions of `int a[2][3]`.
        return (
          childrenOf(entry, Tag.Subrange).reduceRight<SourceType | undefined>(
            (element, range) => ({ kind: 'array', of: element, length: lengthOf(range), ...vector }),
            of,
          ) ?? { kind: 'array' }
        );
      }
      case Tag.Enumeration:
        return { kind: 'enum', name, size: size ?? 4, values: childrenOf(entry, Tag.Enumerator).map(enumerator) };
      case Tag.FunctionType: {
        const parameters = childrenOf(entry, Tag.Parameter).map((parameter) => this.reserve(parameter.type));
        return {
          kind: 'function',
          result: of,
          parameters,
          isVariadic: childrenOf(entry, Tag.MoreParameters).length > 0,
        };
      }
      default: {
        // A type that source types cannot express, such as a complex number, is a struct with no members.
        const members = childrenOf(entry, Tag.Member).filter(
          ({ attributes }) => !attributes.has(Attribute.Declaration),
        );
        return {
          kind: tag === Tag.Union ? 'union' : 'struct',
          name,
          size,
          members: members.map((member) => this.member(member)),
        };
      }
    }
  }

  private member(entry: ParsedEntry): SourceMember {
    const location = entry.attributes.get(Attribute.MemberOffset)?.value;
    // DWARF 2 gives the offset as an expression that adds a constant.
    const bytes = ArrayBuffer.isView(location) ? new Cursor(location, 1).uleb128() : Number(location ?? 0);
    const width = entry.constant(Attribute.BitSize);
    const member = { name: entry.name, type: this.reserve(entry.type) };
    if (width === undefined) return { ...member, offset: bytes };
    // The older form counts from the highest bit of the word that holds the field.
    const fromTop = entry.attributes.get(Attribute.BitsFromTop);
    const wordBits = 8 * (entry.constant(Attribute.ByteSize) ?? byteSizeOf(entry.type) ?? 0);
    const within = fromTop ? wordBits - Number(BigInt.asIntN(64, integerOf(fromTop.value))) - width : 0;
    return { ...member, width, offset: entry.constant(Attribute.BitOffset) ?? bytes * 8 + within };
  }
}

function integerOf(value: unknown): bigint {
  return typeof value === 'bigint' || typeof value === 'number' ? BigInt(value) : 0n;
}

/** Nothing for an array whose length is unknown, or is computed. */
function lengthOf(range: ParsedEntry): number | undefined {
  const last = range.constant(Attribute.UpperBound);
  // gcc gives an empty array the bound -1, which may be written unsigned.
  const isEmpty =
    last !== undefined &&
    last >= 256 ** range.unit.addressSize - 1 &&
    range.attributes.get(Attribute.UpperBound)?.form !== Form.Signed;
  return range.constant(Attribute.Count) ?? (last === undefined ? undefined : isEmpty ? 0 : last + 1);
}

function enumerator(entry: ParsedEntry): { name: string; value: bigint } {
  return { name: entry.name ?? '', value: integerOf(entry.attributes.get(Attribute.Value)?.value) };
}
