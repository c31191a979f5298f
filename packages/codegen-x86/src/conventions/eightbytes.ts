import { alignmentOf, type DataLayout, type DataType, isFloat, scalarsOf, sizeOf, Type } from '@callframe/ir';

/** What eight bytes of an aggregate hold (System V x86-64 ABI, 3.2.3). */
export type EightbyteClass = 'padding' | 'integer' | 'float' | 'x87' | 'x87-upper' | 'memory';

function merge(old: EightbyteClass, added: EightbyteClass): EightbyteClass {
  if (old === added || old === 'padding') return added;
  if (old === 'memory') return old;
  return old === 'integer' || added === 'integer' ? 'integer' : 'memory';
}

/** An aggregate of nothing but unnamed bit-fields. On x86-64 gcc gives it registers, but never memory. */
export function isHollow(type: DataType): boolean {
  return typeof type === 'object' && type.kind === 'struct' && type.fields.length === 0;
}

/** The class of each eightbyte of a type, or else why the whole of it travels in memory. */
export function classifyEightbytes(layout: DataLayout, type: DataType): EightbyteClass[] | string {
  const size = sizeOf(layout, type);
  if (size > 16) return 'it is larger than 16 bytes';
  const classes: EightbyteClass[] = new Array(Math.ceil(size / 8)).fill(isHollow(type) ? 'integer' : 'padding');
  for (const scalar of scalarsOf(layout, type)) {
    if (scalar.offset % alignmentOf(layout, scalar.type) !== 0) return 'it has an unaligned field';
    const index = scalar.offset >> 3;
    if (scalar.type === Type.F80) {
      classes[0] = merge(classes[0], 'x87');
      classes[1] = merge(classes[1], 'x87-upper');
    } else {
      classes[index] = merge(classes[index], isFloat(scalar.type) ? 'float' : 'integer');
    }
  }
  const isTorn = classes.includes('memory') || (classes[1] === 'x87-upper') !== (classes[0] === 'x87');
  return isTorn ? 'a long double overlaps another field' : classes;
}
