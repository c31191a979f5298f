import {
  alignmentOf,
  type DataLayout,
  type DataType,
  isFloat,
  isScalar,
  isVector,
  placementOf,
  sizeOf,
  Type,
} from '@callframe/ir';

/** What eight bytes of an aggregate hold (System V x86-64 ABI, 3.2.3). A vector is a `float` and then `vector-upper`. */
export type EightbyteClass = 'padding' | 'integer' | 'float' | 'vector-upper' | 'x87' | 'x87-upper' | 'memory';

/** The class of each eightbyte, or else why the whole travels in memory. */
type Classification = EightbyteClass[] | string;

const TOO_LARGE = 'it is larger than 16 bytes';

function merge(old: EightbyteClass, added: EightbyteClass = 'padding'): EightbyteClass {
  if (old === added || added === 'padding' || old === 'memory') return old;
  if (old === 'padding') return added;
  if (old === 'integer' || added === 'integer') return 'integer';
  return [old, added].every((each) => each === 'float' || each === 'vector-upper') ? 'float' : 'memory';
}

/** An aggregate of nothing but unnamed bit-fields. On x86-64 gcc gives it registers, but never memory. */
export function isOnlyPadding(type: DataType): boolean {
  return typeof type === 'object' && type.kind === 'struct' && type.placement?.isPadding === true;
}

/** Classifies the eightbytes that a type touches when it lies at `offset` in an argument. */
function classifyAt(layout: DataLayout, type: DataType, offset: number): Classification {
  if (isVector(type)) {
    const size = sizeOf(layout, type);
    return offset % size === 0
      ? ['float', ...new Array(size / 8 - 1).fill('vector-upper')]
      : 'it has an unaligned field';
  }
  if (isScalar(type)) {
    if (offset % alignmentOf(layout, type) !== 0) return 'it has an unaligned field';
    if (type === Type.I128) return ['integer', 'integer'];
    return type === Type.F80 ? ['x87', 'x87-upper'] : [isFloat(type) ? 'float' : 'integer'];
  }
  const count = Math.ceil(((offset % 8) + sizeOf(layout, type)) / 8);
  if (count > 4 || type.kind === 'va-list') return TOO_LARGE;
  if (type.kind === 'struct' && type.placement?.isVector) return 'no register is meant for such a vector';
  if (count === 0) return [];
  if (type.kind === 'array') {
    // gcc looks at the first element alone, even of an empty array, and takes the others to be like it.
    const first = classifyAt(layout, type.element, offset);
    return typeof first === 'string'
      ? first
      : settle(Array.from({ length: count }, (_, index) => first[index % first.length]));
  }
  let classes: EightbyteClass[] = new Array(count).fill('padding');
  for (const [index, start] of placementOf(layout, type).offsets.entries()) {
    const field = classifyAt(layout, type.fields[index], offset + start);
    if (typeof field === 'string') return field;
    const skipped = ((offset % 8) + start) >> 3;
    classes = classes.map((old, place) => merge(old, field[place - skipped]));
  }
  return settle(classes);
}

/** The ABI's post-merger cleanup. */
function settle(classes: EightbyteClass[]): Classification {
  const isOneVector = classes.every((each, index) => each === (index === 0 ? 'float' : 'vector-upper'));
  if (classes.length > 2 && !isOneVector) return TOO_LARGE;
  if (classes[1] === 'vector-upper' && !isOneVector) return [classes[0], 'float'];
  const splitsLongDouble = classes.includes('memory') || (classes[1] === 'x87-upper') !== (classes[0] === 'x87');
  return splitsLongDouble ? 'a long double overlaps another field' : classes;
}

/** Classifies an argument or a result. `takesYmm` says whether it may travel in a register of 256 bits. */
export function classifyEightbytes(layout: DataLayout, type: DataType, takesYmm: boolean): Classification {
  const classes = classifyAt(layout, type, 0);
  return typeof classes !== 'string' && classes.length > 2 && !takesYmm ? TOO_LARGE : classes;
}

function holdsVector(type: DataType): boolean {
  if (isScalar(type)) return isVector(type);
  if (type.kind === 'struct') return type.placement?.isVector === true || type.fields.some(holdsVector);
  return type.kind === 'array' && holdsVector(type.element);
}

/** The alignment of an argument on the stack of x86-32, where only a type with a vector in it has more than a word's. */
export function stackedAlignmentOf(layout: DataLayout, type: DataType, word: number): number {
  const alignment = argumentAlignmentOf(layout, type);
  return alignment >= 16 && holdsVector(type) ? alignment : word;
}

/** A vector is aligned to its size, even where the layout's limit is less. */
export function argumentAlignmentOf(layout: DataLayout, type: DataType): number {
  return isVector(type) ? sizeOf(layout, type) : alignmentOf(layout, type);
}
