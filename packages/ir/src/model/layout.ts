import { bitsOf, type DataType, isPointer, isScalar, type StructType, Type } from './types.ts';

/**
 * How a target lays data out. Every size, offset and alignment in the IR counts addressable units, which need not be
 * bytes. A scalar wider than a unit is stored least significant unit first; a narrower one has a unit to itself.
 */
export interface DataLayout {
  readonly unitBits: 8 | 16;
  /** The integer type as wide as a pointer. */
  readonly pointer: Type;
  /** A scalar is aligned to its size, rounded up to a power of two, but to no more than this. */
  readonly maxAlignment: number;
  /** What a `va_list` is made of. */
  readonly vaList: DataType;
  /** The C types that differ between targets. `short`, `long long` and `float` are `i16`, `i64` and `f32` on all. */
  readonly c: {
    readonly char: Type;
    readonly int: Type;
    readonly long: Type;
    readonly double: Type;
    readonly longDouble: Type;
    /**
     * Where the platform's C differs from the usual rules. IR text leaves these out, as only a C front end reads them.
     *
     * - `unsigned-char`, `unsigned-wchar`: plain `char` or `wchar_t` has no sign.
     * - `struct-va-list`: a `va_list` that is a struct is passed by value, and not wrapped in an array of one.
     * - `aligning-padding`: an unnamed bit-field aligns its struct, as a named one does.
     * - `capped-vectors`: a vector is aligned as a scalar is, to no more than `maxAlignment`.
     * - `memory-constraint-q`: in inline assembly, the constraint `Q` means memory.
     */
    readonly rules?: readonly (
      | 'unsigned-char'
      | 'unsigned-wchar'
      | 'struct-va-list'
      | 'aligning-padding'
      | 'capped-vectors'
      | 'memory-constraint-q'
    )[];
  };
  /**
   * The names of the devices that the machine has at fixed addresses. A front end simulates those that it needs and does
   * not find here. IR text leaves them out.
   */
  readonly devices?: readonly string[];
}

type Placement = NonNullable<StructType['placement']>;

/** The least multiple of `alignment` that is not below `offset`. */
export function alignUp(offset: number, alignment: number): number {
  return Math.ceil(offset / alignment) * alignment;
}

/** The type that a scalar has on a target: its own, unless it is portable. */
export function boundType({ pointer, c }: DataLayout, type: Type): Type {
  switch (type) {
    case Type.Ref:
      return Type.Ptr;
    case Type.ISize:
      return pointer;
    case Type.CChar:
      return c.char;
    case Type.CInt:
      return c.int;
    case Type.CLong:
      return c.long;
    case Type.CDouble:
      return c.double;
    case Type.CLongDouble:
      return c.longDouble;
    default:
      return type;
  }
}

/** The units that hold a scalar's bits, without the padding of an `f80`. */
export function unitsOf(layout: DataLayout, type: Type): number {
  return Math.ceil(bitsOf(isPointer(type) ? layout.pointer : boundType(layout, type)) / layout.unitBits);
}

/** The distance between two neighbours of this type in an array. */
export function sizeOf(layout: DataLayout, type: DataType): number {
  if (isScalar(type)) return alignUp(unitsOf(layout, type), alignmentOf(layout, type));
  switch (type.kind) {
    case 'array':
      return type.length * sizeOf(layout, type.element);
    case 'struct':
      return placementOf(layout, type).size;
    case 'va-list':
      return sizeOf(layout, layout.vaList);
  }
}

/** What the address of an object of this type is a multiple of. */
export function alignmentOf(layout: DataLayout, type: DataType): number {
  if (isScalar(type)) {
    const powerOfTwo = 1 << (32 - Math.clz32(Math.max(unitsOf(layout, type), 1) - 1));
    return Math.min(powerOfTwo, layout.maxAlignment);
  }
  switch (type.kind) {
    case 'array':
      return alignmentOf(layout, type.element);
    case 'struct':
      return placementOf(layout, type).alignment;
    case 'va-list':
      return alignmentOf(layout, layout.vaList);
  }
}

const naturalPlacements = new WeakMap<StructType, { layout: DataLayout; placement: Placement }>();

/** A struct's field offsets, size and alignment. */
export function placementOf(layout: DataLayout, type: StructType): Placement {
  if (type.placement) return type.placement;
  const known = naturalPlacements.get(type);
  if (known?.layout === layout) return known.placement;
  let end = 0;
  let alignment = 1;
  const offsets = type.fields.map((field) => {
    const fieldAlignment = alignmentOf(layout, field);
    const offset = alignUp(end, fieldAlignment);
    alignment = Math.max(alignment, fieldAlignment);
    end = offset + sizeOf(layout, field);
    return offset;
  });
  const placement = { offsets, size: alignUp(end, alignment), alignment };
  naturalPlacements.set(type, { layout, placement });
  return placement;
}

/** Every scalar inside a type with its offset, in the order of declaration. */
export function* scalarsOf(layout: DataLayout, type: DataType, offset = 0): Generator<{ type: Type; offset: number }> {
  if (isScalar(type)) {
    yield { type, offset };
  } else if (type.kind === 'struct') {
    const { offsets } = placementOf(layout, type);
    for (const [index, field] of type.fields.entries()) yield* scalarsOf(layout, field, offset + offsets[index]);
  } else if (type.kind === 'array') {
    const stride = sizeOf(layout, type.element);
    for (let at = 0; at < stride * type.length; at += stride) yield* scalarsOf(layout, type.element, offset + at);
  } else {
    yield* scalarsOf(layout, layout.vaList, offset);
  }
}

/** Whether code bound to one layout can be used with the other. */
export function sameLayout(left: DataLayout, right: DataLayout): boolean {
  const facts = ({ unitBits, pointer, maxAlignment, c }: DataLayout): string =>
    [unitBits, pointer, maxAlignment, c.char, c.int, c.long, c.double, c.longDouble].join();
  return left === right || facts(left) === facts(right);
}
