/** C's types as the IR sees them. */

import { type DataType, type Parameter, type Signature, type StructType, Type } from '@callframe/ir';
import type { TargetTypes } from '../types/target-types.ts';
import {
  type CType,
  type Field,
  type FunctionType,
  isAggregate,
  isFlexibleArray,
  isScalar,
  Rank,
  type RecordDefinition,
  type VectorType,
} from '../types/types.ts';

/** A transparent union is passed as its first field is. */
export function passedAs(type: CType): CType {
  if (type.kind !== 'record' || !type.record.isTransparent) return type;
  const first = type.record.fields[0]?.type;
  return first && isScalar(first) && first.size === type.record.size ? first : type;
}

/** Whether a record has nothing but unnamed bit-fields, at any depth. */
function hasNoMember({ fields }: RecordDefinition): boolean {
  const isEmpty = (type: CType): boolean =>
    type.kind === 'array'
      ? type.length === 0 || isEmpty(type.element)
      : type.kind === 'record' && hasNoMember(type.record);
  return fields.every((field) => (field.bitField ? !field.text : isEmpty(field.type)));
}

/** A flexible array member is no part of a value. Nor is a bit-field of width 0, though gcc counts one in a union. */
function isPartOfValue({ isUnion }: RecordDefinition, { type, bitField }: Field): boolean {
  if (bitField) return isUnion || bitField.width > 0;
  return type.kind !== 'invalid' && !isFlexibleArray(type);
}

/** Translates types, and gives the same answer each time, so that later stages can compare by identity. */
export class DataTypes {
  private readonly types: TargetTypes;
  private readonly structs = new Map<RecordDefinition | string, StructType>();
  private readonly signatures = new Map<FunctionType, Signature>();

  constructor(types: TargetTypes) {
    this.types = types;
  }

  of(type: CType): DataType {
    if (type.kind === 'array') return { kind: 'array', element: this.of(type.element), length: type.length ?? 0 };
    if (type.kind === 'vector' && isAggregate(type)) return this.vectorInMemory(type);
    return type.kind === 'record' ? this.struct(type.record) : type.ir;
  }

  units(length: number): DataType {
    return { kind: 'array', element: this.types.char.ir, length };
  }

  /** A function without a prototype is taken to have no parameters. */
  signature(type: FunctionType): Signature {
    let signature = this.signatures.get(type);
    if (!signature) {
      const parameters = (type.parameters ?? []).map((each) => this.parameter(each));
      signature = {
        parameters,
        result: type.result.kind === 'void' ? undefined : this.passed(type.result),
        variadicFrom: type.isVariadic ? parameters.length : undefined,
        convention: type.convention,
      };
      this.signatures.set(type, signature);
    }
    return signature;
  }

  /** The signature of a definition or declaration, which names its parameters. */
  namedSignature(type: FunctionType, names: readonly (string | undefined)[]): Signature {
    const signature = this.signature(type);
    const parameters = signature.parameters.map(({ type, extension }, at) => ({ type, extension, name: names[at] }));
    return { ...signature, parameters };
  }

  /** The signature of one call, which lists the arguments that the prototype does not. */
  callSignature(type: FunctionType, argumentTypes: readonly CType[]): Signature {
    const declared = this.signature(type);
    const extra = argumentTypes.slice(declared.parameters.length).map((each) => this.parameter(each));
    const parameters = [...declared.parameters, ...extra];
    // Where variadic floats travel in registers the caller must say so, and an unprototyped callee may be variadic.
    const mayNeedCount =
      !type.parameters &&
      this.types.vaList.kind === 'array' &&
      argumentTypes.some(({ kind }) => kind === 'float' || kind === 'record' || kind === 'vector');
    return { ...declared, parameters, variadicFrom: mayNeedCount ? parameters.length : declared.variadicFrom };
  }

  private parameter(type: CType): Parameter {
    return this.passed(passedAs(type));
  }

  private passed(type: CType): Parameter {
    const isNarrow = type.kind === 'integer' && type.rank < Rank.Int && type.ir !== this.types.int.ir;
    return { type: this.of(type), extension: isNarrow ? (type.isSigned ? 'sign' : 'zero') : undefined };
  }

  private vectorInMemory({ element, length, size, alignment }: VectorType): StructType {
    const key = `${element.ir} ${length}`;
    const struct: StructType = this.structs.get(key) ?? {
      kind: 'struct',
      fields: [{ kind: 'array', element: element.ir, length }],
      placement: { offsets: [0], size, alignment, isVector: true },
    };
    this.structs.set(key, struct);
    return struct;
  }

  private struct(record: RecordDefinition): StructType {
    const known = this.structs.get(record);
    if (known) return known;
    const { tag, size, alignment, fieldAlignment } = record;
    const parts = record.fields
      .filter((field) => isPartOfValue(record, field))
      .map((field) => this.part(record, field));
    const isOpaque = record.isUnion || record.fields.some(({ type }) => isFlexibleArray(type));
    const isPadding = size > 0 && hasNoMember(record);
    const isComplex = record.complexPart && true;
    const struct: StructType = {
      kind: 'struct',
      name: tag,
      fields: parts.map(({ type }) => type),
      placement: {
        offsets: parts.map(({ offset }) => offset),
        size,
        alignment,
        fieldAlignment,
        isOpaque,
        isPadding,
        isComplex,
      },
    };
    if (record.state === 'complete') this.structs.set(record, struct);
    return struct;
  }

  /**
   * How calling conventions see a field. A bit-field becomes an array of the units that it touches, so that it never
   * counts as misaligned. As in gcc, it is a plain integer in a union, or if it has an integer's width and alignment.
   */
  private part({ isUnion }: RecordDefinition, field: Field): { type: DataType; offset: number } {
    if (!field.bitField) return { type: this.of(field.type), offset: field.offset };
    const { start, width } = field.bitField;
    const { unitBits } = this.types.layout;
    const offset = Math.floor(start / unitBits);
    const integer = this.types.integerOfBits(width, false);
    const isPlain = isUnion || (integer.bits === width && start % width === 0 && field.alignment > 1);
    return { type: isPlain ? integer.ir : this.units(Math.ceil((start + width) / unitBits) - offset), offset };
  }
}

/** The type of the value that stands for an expression: an aggregate's is its address. */
export function valueType(type: CType): Type {
  return type.kind === 'void' || type.ir !== Type.Void ? type.ir : Type.Ptr;
}
