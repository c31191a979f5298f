import {
  alignmentOf,
  type DataLayout,
  type DataType,
  isFloat,
  isScalar,
  placementOf,
  sizeOf,
  Type,
} from '@callframe/ir';

/** What eight bytes of an aggregate hold (System V x86-64 ABI, 3.2.3). */
export type EightbyteClass = 'padding' | 'integer' | 'float' | 'x87' | 'x87-upper' | 'memory';

/** The class of each eightbyte, or else why the whole travels in memory. */
type Classification = EightbyteClass[] | string;

function merge(old: EightbyteClass, added: EightbyteClass = 'padding'): EightbyteClass {
  if (old === added || added === 'padding' || old === 'memory') return old;
  if (old === 'padding') return added;
  return old === 'integer' || added === 'integer' ? 'integer' : 'memory';
}

/** An aggregate of nothing but unnamed bit-fields. On x86-64 gcc gives it registers, but never memory. */
export function isOnlyPadding(type: DataType): boolean {
  return typeof type === 'object' && type.kind === 'struct' && type.placement?.isPadding === true;
}

/** Classifies the eightbytes that a type touches when it lies at `offset` in an argument. */
export function classifyEightbytes(layout: DataLayout, type: DataType, offset = 0): Classification {
  if (isScalar(type)) {
    if (offset % alignmentOf(layout, type) !== 0) return 'it has an unaligned field';
    if (type === Type.I128) return ['integer', 'integer'];
    return type === Type.F80 ? ['x87', 'x87-upper'] : [isFloat(type) ? 'float' : 'integer'];
  }
  const count = Math.ceil(((offset % 8) + sizeOf(layout, type)) / 8);
  if (count > 2 || type.kind === 'va-list') return 'it is larger than 16 bytes';
  if (count === 0) return [];
  if (type.kind === 'array') {
    // gcc looks at the first element alone, even of an empty array, and takes the others to be like it.
    const first = classifyEightbytes(layout, type.element, offset);
    return typeof first === 'string' ? first : Array.from({ length: count }, (_, index) => first[index % first.length]);
  }
  let classes: EightbyteClass[] = new Array(count).fill('padding');
  for (const [index, start] of placementOf(layout, type).offsets.entries()) {
    const field = classifyEightbytes(layout, type.fields[index], offset + start);
    if (typeof field === 'string') return field;
    const skipped = ((offset % 8) + start) >> 3;
    classes = classes.map((old, place) => merge(old, field[place - skipped]));
  }
  const splitsLongDouble = classes.includes('memory') || (classes[1] === 'x87-upper') !== (classes[0] === 'x87');
  return splitsLongDouble ? 'a long double overlaps another field' : classes;
}
