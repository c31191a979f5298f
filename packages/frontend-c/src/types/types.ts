/** C's types (C11 6.2.5). Sizes, offsets and alignments count the target's addressable units, which are its `char`s. */

import { laneTypeOf, Type } from '@callframe/ir';
import { Qualifier } from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';

interface Common {
  /** The IR type that holds a value of this type; `Void` unless it is a scalar or a vector. */
  readonly ir: Type;
  /** The qualifiers of an array are those of its element. */
  readonly qualifiers: number;
  /** Set by the attribute `aligned` on a typedef; otherwise 0. */
  readonly forcedAlignment: number;
  /** The typedef name by which the program knows it. */
  readonly alias: string | undefined;
  /** How many pointers, arrays and functions lie between it and the deepest basic type, struct or union in it. */
  readonly depth: number;
  /** The types that differ from this one in their qualifiers alone, which index the list. */
  variants: CType[] | undefined;
  pointer: PointerType | undefined;
}

export enum Rank {
  Bool,
  Char,
  Short,
  Int,
  Long,
  LongLong,
  Int128,
  Float,
  Double,
  LongDouble,
}

interface Scalar extends Common {
  /** The width of its values. It is less than that of `ir` only for `_Bool` and for bit-fields wider than `int`. */
  readonly bits: number;
  readonly size: number;
  readonly alignment: number;
}

export interface IntegerType extends Scalar {
  readonly kind: 'integer';
  readonly name: string;
  readonly rank: Rank;
  readonly isSigned: boolean;
  readonly enumeration: Enumeration | undefined;
}

export interface FloatType extends Scalar {
  readonly kind: 'float';
  readonly name: string;
  readonly rank: Rank;
}

export interface PointerType extends Scalar {
  readonly kind: 'pointer';
  readonly target: CType;
}

export interface ArrayType extends Common {
  readonly kind: 'array';
  readonly element: CType;
  /** Absent if it is unknown or variable. */
  readonly length: number | undefined;
  readonly variableLength: VariableLength | undefined;
}

/**
 * GNU C's vector. Where the IR has no vector of its shape, `ir` is a type that calling conventions treat as they treat
 * the vector, or `Void` if they treat it as an aggregate.
 */
export interface VectorType extends Common {
  readonly kind: 'vector';
  readonly element: ArithmeticType;
  readonly length: number;
  readonly size: number;
  readonly alignment: number;
  /** Set on the result of a comparison, which converts to any vector of its size without a cast. */
  readonly isMask: boolean;
}

/** Stands for a length that is computed where the type is declared. */
export interface VariableLength {
  readonly position: Position;
}

export interface FunctionType extends Common {
  readonly kind: 'function';
  readonly result: CType;
  /** Absent without a prototype. */
  readonly parameters: readonly CType[] | undefined;
  readonly isVariadic: boolean;
  /** Absent for the target's default. */
  readonly convention: string | undefined;
}

export interface RecordType extends Common {
  readonly kind: 'record';
  readonly record: RecordDefinition;
}

export interface VoidType extends Common {
  readonly kind: 'void';
}

/** The type of an erroneous expression. It is compatible with every type, so that one mistake gives one error. */
export interface InvalidType extends Common {
  readonly kind: 'invalid';
}

export type ArithmeticType = IntegerType | FloatType;
export type ScalarType = ArithmeticType | PointerType;
export type CType = ScalarType | VectorType | ArrayType | FunctionType | RecordType | VoidType | InvalidType;

export interface Enumeration {
  readonly tag: string | undefined;
  readonly position: Position;
  isComplete: boolean;
  /**
   * The types that were derived from the enumeration while it was incomplete. They get their size when it is completed.
   */
  readonly earlyTypes: IntegerType[];
  readonly values: { readonly name: string; readonly value: bigint }[];
}

/** What all mentions of one struct or union share. */
export class RecordDefinition {
  readonly isUnion: boolean;
  readonly tag: string | undefined;
  position: Position;
  state: 'declared' | 'being-defined' | 'complete' = 'declared';
  fields: readonly Field[] = [];
  /** For each name, the field that has it, or the unnamed struct or union that holds it. */
  readonly named = new Map<Spelling, Field>();
  size = 0;
  alignment = 1;
  /** The alignment that the fields ask for, if an attribute on the record has raised it. */
  fieldAlignment: number | undefined = undefined;
  /** How deeply aggregates are nested in it. */
  depth = 0;
  hasConstField = false;
  /** As a parameter, it takes a value of any of its fields' types. */
  isTransparent = false;
  /** Set on a complex type, which is laid out and passed as a struct of two fields of this type. */
  complexPart: ArithmeticType | undefined = undefined;
  /** Set on types such as `_Float128`, which headers may mention but programs cannot use. */
  unsupported: string | undefined = undefined;

  constructor(isUnion: boolean, tag: string | undefined, position: Position) {
    this.isUnion = isUnion;
    this.tag = tag;
    this.position = position;
  }
}

export interface Field {
  readonly name: Spelling;
  readonly text: string | undefined;
  readonly position: Position;
  readonly type: CType;
  readonly index: number;
  /** 0 for a bit-field, whose pieces have offsets of their own. */
  readonly offset: number;
  readonly alignment: number;
  readonly bitField: BitField | undefined;
}

export interface BitField {
  /** In bits, from the start of the record. */
  readonly start: number;
  readonly width: number;
  /** The accesses that reach it, least significant first. There are several where one would touch another member. */
  readonly pieces: readonly BitPiece[];
}

/** `width` bits, `shift` up from the bottom of the integer at `offset`. */
export interface BitPiece {
  readonly offset: number;
  readonly container: Type;
  readonly shift: number;
  readonly width: number;
}

export function isArithmetic(type: CType): type is ArithmeticType {
  return type.kind === 'integer' || type.kind === 'float';
}

/** The type of the real and imaginary parts, if the type is complex. */
export function complexPartOf(type: CType): ArithmeticType | undefined {
  return type.kind === 'record' ? type.record.complexPart : undefined;
}

/** Whether both types are real or complex numbers, and at least one is complex. */
export function mixesComplex(left: CType, right: CType): boolean {
  if (left.kind !== 'record' && right.kind !== 'record') return false;
  return [left, right].every((type) => isArithmetic(type) || complexPartOf(type));
}

export function isScalar(type: CType): type is ScalarType {
  return type.kind === 'integer' || type.kind === 'pointer' || type.kind === 'float';
}

/** Whether a vector is one value of the IR, with the same lanes. */
export function hasVectorLanes({ ir, element, length }: VectorType): boolean {
  return length > 1 && ir !== element.ir && laneTypeOf(ir) === element.ir;
}

/** Whether the values of a type are kept in memory, and are stood for by their addresses. */
export function isAggregate({ kind, ir }: CType): boolean {
  return kind === 'record' || (kind === 'vector' && ir === Type.Void);
}

export function isBool(type: CType): boolean {
  return type.kind === 'integer' && type.rank === Rank.Bool;
}

export function isConst(type: CType): boolean {
  return (type.qualifiers & Qualifier.Const) !== 0;
}

export function isRestrict(type: CType): boolean {
  return (type.qualifiers & Qualifier.Restrict) !== 0;
}

export function isVolatile(type: CType): boolean {
  return (type.qualifiers & Qualifier.Volatile) !== 0;
}

export function isAtomic(type: CType): boolean {
  return (type.qualifiers & Qualifier.Atomic) !== 0;
}

/** Whether the IR's atomic operations, of up to 64 bits, cover an object of this type. Any other needs a lock. */
export function isLockFree(type: CType, unitBits: number): boolean {
  const size = sizeOf(type);
  return size > 0 && (size & (size - 1)) === 0 && size * unitBits <= 64;
}

/** Whether it is an object type of known size. */
export function isComplete(type: CType): boolean {
  switch (type.kind) {
    case 'integer':
      return type.enumeration === undefined || type.enumeration.isComplete;
    case 'array':
      return type.length !== undefined || type.variableLength !== undefined;
    case 'record':
      return type.record.state === 'complete';
    case 'void':
    case 'function':
      return false;
    default:
      return true;
  }
}

/** An array of no stated length, as the last member of a struct may be. */
export function isFlexibleArray(type: CType): boolean {
  return type.kind === 'array' && !isComplete(type);
}

export function hasVariableSize(type: CType): boolean {
  for (let inner = type; inner.kind === 'array'; inner = inner.element) if (inner.variableLength) return true;
  return false;
}

/** C11 6.7.6p3 */
export function isVariablyModified(type: CType): boolean {
  for (let inner = type; ; ) {
    if (inner.kind === 'pointer') inner = inner.target;
    else if (inner.kind === 'function') inner = inner.result;
    else if (inner.kind !== 'array') return false;
    else if (inner.variableLength) return true;
    else inner = inner.element;
  }
}

/** For a type of fixed size. As in GNU C, `void` and functions count as 1. */
export function sizeOf(type: CType): number {
  switch (type.kind) {
    case 'integer':
    case 'float':
    case 'pointer':
    case 'vector':
      return type.size;
    case 'array':
      return (type.length ?? 0) * sizeOf(type.element);
    case 'record':
      return type.record.size;
    default:
      return 1;
  }
}

/** How deeply aggregates are nested in an object of this type. */
export function depthOf(type: CType): number {
  if (type.kind === 'array') return depthOf(type.element) + 1;
  return type.kind === 'record' ? type.record.depth : 0;
}

export function alignmentOf(type: CType): number {
  if (type.forcedAlignment) return type.forcedAlignment;
  // As in gcc, an atomic object that one instruction could move is aligned to its size, even if the plain type is not.
  if (isScalar(type)) return isAtomic(type) && type.size === 8 ? type.size : type.alignment;
  if (type.kind === 'record' && isAtomic(type) && [2, 4, 8, 16].includes(type.record.size)) return type.record.size;
  if (type.kind === 'vector') return type.alignment;
  if (type.kind === 'array') return alignmentOf(type.element);
  return type.kind === 'record' ? type.record.alignment : 1;
}

/** An integer reduced to the values of a type. Addresses are unsigned. */
export function wrap(type: IntegerType | PointerType, value: bigint): bigint {
  return type.kind === 'integer' && type.isSigned ? BigInt.asIntN(type.bits, value) : BigInt.asUintN(type.bits, value);
}

/** A copy of a type with some properties changed. */
export function derived<Of extends CType>(type: Of, changes: Partial<Of> | Partial<Common>): Of {
  const copy: Of = { ...type, variants: undefined, pointer: undefined, ...changes };
  if (copy.kind === 'integer' && copy.enumeration?.isComplete === false) copy.enumeration.earlyTypes.push(copy);
  return copy;
}

/** The type with exactly these qualifiers. */
export function withQualifiers<Of extends CType>(type: Of, qualifiers: number): Of {
  if (type.qualifiers === qualifiers) return type;
  if (!type.variants) {
    type.variants = [];
    type.variants[type.qualifiers] = type;
  }
  const { variants } = type;
  if (!variants[qualifiers]) {
    const element = type.kind === 'array' ? { element: withQualifiers(type.element, qualifiers) } : {};
    const alias = type.qualifiers & ~qualifiers && variants.findIndex(Boolean) > qualifiers ? undefined : type.alias;
    variants[qualifiers] = derived<CType>(type, { qualifiers, variants, alias, ...element });
  }
  return variants[qualifiers] as Of;
}

export function qualified(type: CType, added: number): CType {
  return added === 0 ? type : withQualifiers(type, type.qualifiers | added);
}

export function unqualified<Of extends CType>(type: Of): Of {
  return type.qualifiers === 0 ? type : withQualifiers(type, 0);
}
