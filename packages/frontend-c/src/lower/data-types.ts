/** C's types as the IR sees them. */

import { type DataType, type Parameter, type Signature, type StructType, Type } from '@callframe/ir';
import type { TargetTypes } from '../types/target-types.ts';
import {
  type CType,
  type Field,
  type FunctionType,
  isScalar,
  Rank,
  type RecordDefinition,
  type RecordType,
} from '../types/types.ts';

/** A transparent union travels as its first field does. */
export function passedAs(type: CType): CType {
  if (type.kind !== 'record' || !type.record.isTransparent) return type;
  const first = type.record.fields[0]?.type;
  return first && isScalar(first) && first.size === type.record.size ? first : type;
}

function hasNoMember(type: CType): boolean {
  if (type.kind === 'array') return hasNoMember(type.element);
  return (
    type.kind === 'record' &&
    type.record.fields.every((field) => (field.bitField ? !field.text : hasNoMember(field.type)))
  );
}

/** Whether a record takes room only for unnamed bit-fields. */
function isOnlyPadding(type: CType): type is RecordType {
  return type.kind === 'record' && type.record.size > 0 && hasNoMember(type);
}

/** Translates types, and gives the same answer each time, so that later stages can compare by identity. */
export class DataTypes {
  private readonly types: TargetTypes;
  private readonly structs = new Map<RecordDefinition, StructType>();
  private readonly signatures = new Map<FunctionType, Signature>();

  constructor(types: TargetTypes) {
    this.types = types;
  }

  of(type: CType): DataType {
    if (type.kind === 'array') return { kind: 'array', element: this.of(type.element), length: type.length ?? 0 };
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
      argumentTypes.some(({ kind }) => kind === 'float' || kind === 'record');
    return { ...declared, parameters, variadicFrom: mayNeedCount ? parameters.length : declared.variadicFrom };
  }

  private parameter(type: CType): Parameter {
    return this.passed(passedAs(type));
  }

  private passed(type: CType): Parameter {
    const isNarrow = type.kind === 'integer' && type.rank < Rank.Int && type.ir !== this.types.int.ir;
    return {
      type: isOnlyPadding(type) ? this.hollow(type) : this.of(type),
      extension: isNarrow ? (type.isSigned ? 'sign' : 'zero') : undefined,
    };
  }

  /** Conventions know such a record by its having a size and no fields. */
  private hollow({ record }: RecordType): StructType {
    const { tag: name, size, alignment } = record;
    return { kind: 'struct', name, fields: [], placement: { offsets: [], size, alignment } };
  }

  private struct(record: RecordDefinition): StructType {
    const known = this.structs.get(record);
    if (known) return known;
    const { tag, size, alignment } = record;
    const parts = record.fields
      .filter(({ bitField, type }) => bitField?.width !== 0 && type.kind !== 'invalid')
      .map((field) => this.part(field));
    const struct: StructType = {
      kind: 'struct',
      name: tag,
      fields: parts.map(({ type }) => type),
      placement: { offsets: parts.map(({ offset }) => offset), size, alignment },
    };
    if (record.state === 'complete') this.structs.set(record, struct);
    return struct;
  }

  /** A bit-field is the units that it touches: conventions take them for integers, and never for misaligned. */
  private part({ type, offset, bitField }: Field): { type: DataType; offset: number } {
    if (!bitField) return { type: this.of(type), offset };
    const { unitBits } = this.types.layout;
    const first = Math.floor(bitField.start / unitBits);
    return { type: this.units(Math.ceil((bitField.start + bitField.width) / unitBits) - first), offset: first };
  }
}

/** The type of the value that stands for an expression: an aggregate's is its address. */
export function valueType(type: CType): Type {
  return type.kind === 'void' ? Type.Void : type.ir || Type.Ptr;
}
