/**
 * The type of a value. Integers have no sign of their own: operations say how they read them. The order means nothing,
 * so compare types with `bitsOf`, `isInteger` and `isFloat`.
 */
export enum Type {
  Void,
  I8,
  I16,
  I32,
  I64,
  F32,
  F64,
  F80,
  F128,
  Ptr,
  I128,

  // Vectors: a lane type and a count of lanes. Lane 0 is the least significant, and comes first in memory.

  I8x16,
  I16x8,
  I32x4,
  I64x2,
  F32x4,
  F64x2,
  I8x32,
  I16x16,
  I32x8,
  I64x4,
  F32x8,
  F64x4,

  // `bind` replaces the rest, so no backend or pass sees them.

  /** A pointer that a collector manages. Wherever one is live across a call, the program can find and update it. */
  Ref,
  /** The integer as wide as a pointer, like C's `size_t`. */
  ISize,
  /** C's types on the target. */
  CChar,
  CInt,
  CLong,
  CDouble,
  CLongDouble,
}

/** The type of something in memory. Only scalars are values; the others travel by address. */
export type DataType = Type | StructType | ArrayType | VaListType;

/** Fields laid out in order at their natural alignment, unless `placement` says otherwise. */
export interface StructType {
  readonly kind: 'struct';
  readonly name?: string;
  readonly fields: readonly DataType[];
  /** An exact layout in addressable units, as unions, packed structs and bit-fields need. Fields may overlap. */
  readonly placement?: {
    readonly offsets: readonly number[];
    readonly size: number;
    readonly alignment: number;
    /** The alignment that the fields ask for, if the struct as a whole is given more. Some conventions go by this one. */
    readonly fieldAlignment?: number;
    /** Conventions that pass a one-field struct like that field do not do so for this type. C unions set it. */
    readonly isOpaque?: boolean;
    /** The fields are only padding, as in a C struct of unnamed bit-fields, so a call need not pass them. */
    readonly isPadding?: boolean;
    /** Its two fields are the parts of a complex number, which some conventions return differently from a struct. */
    readonly isComplex?: boolean;
    /** It is a vector that no type of the IR can hold, which some conventions keep in memory whatever its size. */
    readonly isVector?: boolean;
  };
}

/** Elements side by side. */
export interface ArrayType {
  readonly kind: 'array';
  readonly element: DataType;
  readonly length: number;
}

/** Room for the state of `va_start` and `va_arg`, whatever the target needs. */
export interface VaListType {
  readonly kind: 'va-list';
}

/** A parameter or a result. An aggregate is passed by value, though the IR value that stands for it is its address. */
export interface Parameter {
  readonly type: DataType;
  /** How a narrow integer is widened, where the convention widens it. */
  readonly extension?: 'sign' | 'zero';
  readonly name?: string;
  /** Set by `bind` on the result that it adds to a function that `throws`. */
  readonly isException?: boolean;
  /**
   * C's `restrict`, on a definition's pointer: during the call, memory that is changed and is accessed through
   * addresses made from this one is accessed through no others.
   */
  readonly isRestrict?: boolean;
}

/** What a function takes and gives, or what one call passes and expects. */
export interface Signature {
  /** At a call these include the variadic arguments. */
  readonly parameters: readonly Parameter[];
  /** Absent if there is none. */
  readonly result?: Parameter;
  /** The results after the first, if there are several. They are scalars, and so is the first. */
  readonly furtherResults?: readonly Parameter[];
  /** Whether an exception may leave the function. */
  readonly throws?: boolean;
  /** Present if the function is variadic: how many parameters come before the `...`. */
  readonly variadicFrom?: number;
  /** One of the backend's conventions; its first if absent. */
  readonly convention?: string;
}

/** One row of the table of types. */
interface TypeInfo {
  readonly name: string;
  readonly kind: 'void' | 'integer' | 'float' | 'pointer' | 'vector';
  /** For a portable type, the width of its constants. */
  readonly bits: number;
  readonly isPortable?: boolean;
  /** Present on vectors. */
  readonly lane?: Type;
}

const TABLE: Readonly<Record<Type, TypeInfo>> = {
  [Type.Void]: { name: 'void', kind: 'void', bits: 0 },
  [Type.I8]: { name: 'i8', kind: 'integer', bits: 8 },
  [Type.I16]: { name: 'i16', kind: 'integer', bits: 16 },
  [Type.I32]: { name: 'i32', kind: 'integer', bits: 32 },
  [Type.I64]: { name: 'i64', kind: 'integer', bits: 64 },
  [Type.I128]: { name: 'i128', kind: 'integer', bits: 128 },
  [Type.F32]: { name: 'f32', kind: 'float', bits: 32 },
  [Type.F64]: { name: 'f64', kind: 'float', bits: 64 },
  [Type.F80]: { name: 'f80', kind: 'float', bits: 80 },
  [Type.F128]: { name: 'f128', kind: 'float', bits: 128 },
  [Type.Ptr]: { name: 'ptr', kind: 'pointer', bits: 64 },
  [Type.I8x16]: { name: 'i8x16', kind: 'vector', bits: 128, lane: Type.I8 },
  [Type.I16x8]: { name: 'i16x8', kind: 'vector', bits: 128, lane: Type.I16 },
  [Type.I32x4]: { name: 'i32x4', kind: 'vector', bits: 128, lane: Type.I32 },
  [Type.I64x2]: { name: 'i64x2', kind: 'vector', bits: 128, lane: Type.I64 },
  [Type.F32x4]: { name: 'f32x4', kind: 'vector', bits: 128, lane: Type.F32 },
  [Type.F64x2]: { name: 'f64x2', kind: 'vector', bits: 128, lane: Type.F64 },
  [Type.I8x32]: { name: 'i8x32', kind: 'vector', bits: 256, lane: Type.I8 },
  [Type.I16x16]: { name: 'i16x16', kind: 'vector', bits: 256, lane: Type.I16 },
  [Type.I32x8]: { name: 'i32x8', kind: 'vector', bits: 256, lane: Type.I32 },
  [Type.I64x4]: { name: 'i64x4', kind: 'vector', bits: 256, lane: Type.I64 },
  [Type.F32x8]: { name: 'f32x8', kind: 'vector', bits: 256, lane: Type.F32 },
  [Type.F64x4]: { name: 'f64x4', kind: 'vector', bits: 256, lane: Type.F64 },
  [Type.Ref]: { name: 'ref', kind: 'pointer', bits: 64, isPortable: true },
  [Type.ISize]: { name: 'isize', kind: 'integer', bits: 64, isPortable: true },
  [Type.CChar]: { name: 'cchar', kind: 'integer', bits: 64, isPortable: true },
  [Type.CInt]: { name: 'cint', kind: 'integer', bits: 64, isPortable: true },
  [Type.CLong]: { name: 'clong', kind: 'integer', bits: 64, isPortable: true },
  [Type.CDouble]: { name: 'cdouble', kind: 'float', bits: 64, isPortable: true },
  [Type.CLongDouble]: { name: 'clongdouble', kind: 'float', bits: 64, isPortable: true },
};

const ROWS: readonly TypeInfo[] = Object.values(TABLE);

/** Every `Type` is below this, so an array of this length can be indexed by type. */
export const TYPE_COUNT: number = ROWS.length;

function typesOfKind(kind: TypeInfo['kind']): Type[] {
  return [...ROWS.keys()]
    .filter((type) => ROWS[type].kind === kind && !isPortable(type))
    .sort((left, right) => bitsOf(left) - bitsOf(right));
}

/** The integer types of fixed width, the narrowest first. */
export const INTEGER_TYPES: readonly Type[] = typesOfKind('integer');

/** The float types of fixed width, the narrowest first. */
export const FLOAT_TYPES: readonly Type[] = typesOfKind('float');

/** The vector types, the narrowest first. */
export const VECTOR_TYPES: readonly Type[] = typesOfKind('vector');

const TYPES_BY_NAME = new Map(ROWS.map(({ name }, type): [string, Type] => [name, type]));
const INTEGERS_BY_WIDTH = new Map(INTEGER_TYPES.map((type) => [bitsOf(type), type]));

/** The type's name in IR text. */
export function typeName(type: Type): string {
  return ROWS[type].name;
}

export function typeNamed(name: string): Type | undefined {
  return TYPES_BY_NAME.get(name);
}

/** The width of a scalar. Pointers count as 64 bits, which holds any; `DataLayout.pointer` has their real width. */
export function bitsOf(type: Type): number {
  return ROWS[type].bits;
}

/** The integer type of exactly this width, or `void` if there is none. */
export function integerType(bits: number): Type {
  return INTEGERS_BY_WIDTH.get(bits) ?? Type.Void;
}

/** True for the integer types, not for pointers. */
export function isInteger(type: DataType): boolean {
  return typeof type === 'number' && ROWS[type].kind === 'integer';
}

/** True for the float types. */
export function isFloat(type: DataType): boolean {
  return typeof type === 'number' && ROWS[type].kind === 'float';
}

/** True for `ptr` and `ref`. */
export function isPointer(type: DataType): boolean {
  return typeof type === 'number' && ROWS[type].kind === 'pointer';
}

/** True for the vector types. `isInteger` and `isFloat` are false for them, whatever their lanes. */
export function isVector(type: DataType): boolean {
  return typeof type === 'number' && ROWS[type].kind === 'vector';
}

/** The type of a vector's lanes. Any other type is given back. */
export function laneTypeOf(type: Type): Type {
  return ROWS[type].lane ?? type;
}

/** How many lanes a vector has; 1 for any other type of value. */
export function laneCountOf(type: Type): number {
  return bitsOf(type) / bitsOf(laneTypeOf(type));
}

/** The vector of this many bits with lanes of a type, or `void` if there is none. */
export function vectorType(lane: Type, bits: number): Type {
  return VECTOR_TYPES.find((type) => ROWS[type].lane === lane && bitsOf(type) === bits) ?? Type.Void;
}

/** What comparing two vectors gives: as many integer lanes of the same width, each all ones or zero. */
export function maskTypeOf(type: Type): Type {
  return vectorType(integerType(bitsOf(laneTypeOf(type))), bitsOf(type));
}

/** True for the scalar types that `bind` replaces, such as `isize` and `ref`. */
export function isPortable(type: Type): boolean {
  return ROWS[type].isPortable === true;
}

/** The wider of two types of one kind. */
export function widerOf(left: Type, right: Type): Type {
  return bitsOf(left) >= bitsOf(right) ? left : right;
}

/** True for the types that values have, vectors included, as opposed to aggregates. */
export function isScalar(type: DataType): type is Type {
  return typeof type === 'number';
}

/** The type of the value that stands for a parameter: its own, or `ptr` for an aggregate. */
export function valueTypeOf(type: DataType): Type {
  return isScalar(type) ? type : Type.Ptr;
}

/** A signature from bare types. */
export function signatureOf(
  parameters: readonly DataType[],
  result: DataType = Type.Void,
  ...further: Type[]
): Signature {
  return {
    ...(further.length > 0 && { furtherResults: further.map((type) => ({ type })) }),
    parameters: parameters.map((type) => ({ type })),
    result: result === Type.Void ? undefined : { type: result },
  };
}

/** All of a signature's results, in order. */
export function resultsOf({ result, furtherResults }: Signature): Parameter[] {
  if (!result) return [];
  return furtherResults ? [result, ...furtherResults] : [result];
}

/** The signature in which each parameter and result is replaced by those that `partsOf` lists for its type, if any. */
export function flattenSignature(signature: Signature, partsOf: (type: DataType) => Type[] | undefined): Signature {
  const { parameters, variadicFrom } = signature;
  const results = resultsOf(signature);
  const isSplit = ({ type }: Parameter): boolean => partsOf(type) !== undefined;
  if (!parameters.some(isSplit) && !results.some(isSplit)) return signature;
  const flatten = (list: readonly Parameter[]): Parameter[] =>
    list.flatMap(
      (whole) => partsOf(whole.type)?.map((type, index) => (index ? { type } : { type, name: whole.name })) ?? [whole],
    );
  const fixedCount = variadicFrom === undefined ? undefined : flatten(parameters.slice(0, variadicFrom)).length;
  return withResults({ ...signature, parameters: flatten(parameters), variadicFrom: fixedCount }, flatten(results));
}

/** The signature with other results. */
export function withResults(signature: Signature, [result, ...further]: readonly Parameter[]): Signature {
  return { ...signature, result, furtherResults: further.length > 0 ? further : undefined };
}

/** Whether two signatures have the same results, and both throw or neither does. */
export function sameResults(left: Signature, right: Signature): boolean {
  if (!left.throws !== !right.throws) return false;
  if (!left.result || !right.result) return left.result === right.result;
  if (!sameDataType(left.result.type, right.result.type)) return false;
  if (left.furtherResults === right.furtherResults) return true;
  const [these, those] = [left.furtherResults ?? [], right.furtherResults ?? []];
  return these.length === those.length && startsWithTypes(these, those);
}

function startsWithTypes(list: readonly Parameter[], start: readonly Parameter[]): boolean {
  for (let index = 0; index < start.length; index++)
    if (!sameDataType(list[index].type, start[index].type)) return false;
  return true;
}

/** Whether a call passes, ahead of its arguments, the address that receives the result. */
export function returnsAggregate(signature: Signature): boolean {
  return signature.result !== undefined && !isScalar(signature.result.type);
}

/** Structural equality; names do not count. */
export function sameDataType(left: DataType, right: DataType): boolean {
  if (left === right) return true;
  if (isScalar(left) || isScalar(right)) return false;
  switch (left.kind) {
    case 'va-list':
      return right.kind === 'va-list';
    case 'array':
      return right.kind === 'array' && left.length === right.length && sameDataType(left.element, right.element);
    case 'struct':
      return (
        right.kind === 'struct' &&
        left.fields.length === right.fields.length &&
        left.placement?.size === right.placement?.size &&
        left.placement?.alignment === right.placement?.alignment &&
        left.placement?.fieldAlignment === right.placement?.fieldAlignment &&
        !left.placement?.isOpaque === !right.placement?.isOpaque &&
        !left.placement?.isComplex === !right.placement?.isComplex &&
        !left.placement?.isVector === !right.placement?.isVector &&
        !left.placement?.isPadding === !right.placement?.isPadding &&
        left.fields.every(
          (field, index) =>
            sameDataType(field, right.fields[index]) &&
            left.placement?.offsets[index] === right.placement?.offsets[index],
        )
      );
  }
}

/** Whether a call with the first signature passes and expects just what a function with the second one does. */
export function callMatches(call: Signature, callee: Signature): boolean {
  return (
    call.convention === callee.convention &&
    call.variadicFrom === callee.variadicFrom &&
    (call.variadicFrom ?? call.parameters.length) === callee.parameters.length &&
    sameResults(call, callee) &&
    startsWithTypes(call.parameters, callee.parameters)
  );
}

/** The type of each scalar inside a type, in order, up to the first `va_list`, whose parts only a layout knows. */
export function* scalarTypesOf(type: DataType): Generator<Type> {
  const open: { type: StructType | ArrayType; next: number; foundBefore: number }[] = [];
  let found = 0;
  for (let member: DataType | undefined = type; ; ) {
    if (member === undefined) open.pop();
    else if (isScalar(member)) {
      found++;
      yield member;
    } else if (member.kind === 'va-list') return;
    else open.push({ type: member, next: 0, foundBefore: found });
    const outer = open.at(-1);
    if (!outer) return;
    const index = outer.next++;
    if (outer.type.kind === 'struct') member = outer.type.fields[index];
    else
      member = index < outer.type.length && (index === 0 || found > outer.foundBefore) ? outer.type.element : undefined;
  }
}

/** Whether any scalar inside a type passes a test. */
export function someScalar(type: DataType, test: (scalar: Type) => boolean): boolean {
  if (isScalar(type)) return test(type);
  if (type.kind === 'va-list') return false;
  return type.kind === 'array' ? someScalar(type.element, test) : type.fields.some((field) => someScalar(field, test));
}
