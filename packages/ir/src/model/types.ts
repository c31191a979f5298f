/** The type of a value. Integers have no sign of their own: operations say how they read them. */
export enum Type {
  Void,
  I8,
  I16,
  I32,
  I64,
  F32,
  F64,
  F80,
  Ptr,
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
    /** It never counts as its only field, as a C union or a struct with a flexible array member does not. */
    readonly isOpaque?: boolean;
    /** Its fields hold no value, as in a C struct of unnamed bit-fields, so a call need not carry them. */
    readonly isPadding?: boolean;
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
}

/** What a function takes and gives, or what one call passes and expects. */
export interface Signature {
  /** At a call these include the variadic arguments. */
  readonly parameters: readonly Parameter[];
  /** Absent if there is none. */
  readonly result?: Parameter;
  /** Present if the function is variadic: how many parameters come before the `...`. */
  readonly variadicFrom?: number;
  /** One of the backend's conventions; its first if absent. */
  readonly convention?: string;
}

const NAMES = ['void', 'i8', 'i16', 'i32', 'i64', 'f32', 'f64', 'f80', 'ptr'];
const BITS = [0, 8, 16, 32, 64, 32, 64, 80, 64];

/** The type's name in IR text. */
export function typeName(type: Type): string {
  return NAMES[type];
}

export function typeNamed(name: string): Type | undefined {
  const type = NAMES.indexOf(name);
  return type < 0 ? undefined : type;
}

/** The width of a scalar. Pointers count as 64 bits, which holds any; `DataLayout.pointer` has their real width. */
export function bitsOf(type: Type): number {
  return BITS[type];
}

/** The integer type of 8, 16, 32 or 64 bits. */
export function integerType(bits: number): Type {
  return Type.I8 + 28 - Math.clz32(bits);
}

/** True for `i8` to `i64`, not for pointers. */
export function isInteger(type: DataType): boolean {
  return typeof type === 'number' && type >= Type.I8 && type <= Type.I64;
}

/** True for `f32`, `f64` and `f80`. */
export function isFloat(type: DataType): boolean {
  return typeof type === 'number' && type >= Type.F32 && type <= Type.F80;
}

/** True for the types that values have. */
export function isScalar(type: DataType): type is Type {
  return typeof type === 'number';
}

/** The type of the value that stands for a parameter: its own, or `ptr` for an aggregate. */
export function valueTypeOf(type: DataType): Type {
  return isScalar(type) ? type : Type.Ptr;
}

/** A signature from bare types. */
export function signatureOf(parameters: readonly DataType[], result: DataType = Type.Void): Signature {
  return {
    parameters: parameters.map((type) => ({ type })),
    result: result === Type.Void ? undefined : { type: result },
  };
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
        !left.placement?.isOpaque === !right.placement?.isOpaque &&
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
    sameDataType(call.result?.type ?? Type.Void, callee.result?.type ?? Type.Void) &&
    callee.parameters.every((parameter, index) => sameDataType(parameter.type, call.parameters[index].type))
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
