import { alignmentOf, bitsOf, type DataLayout, integerType, isScalar, sizeOf, Type, vectorType } from '@callframe/ir';
import type { CharacterWidths } from '../source/quoted.ts';
import { NOWHERE } from '../source/source-map.ts';
import { NO_NAME } from '../source/spellings.ts';
import {
  type ArithmeticType,
  type ArrayType,
  type CType,
  derived,
  type FloatType,
  type FunctionType,
  type IntegerType,
  type InvalidType,
  type PointerType,
  Rank,
  RecordDefinition,
  type RecordType,
  unqualified,
  type VariableLength,
  type VectorType,
  type VoidType,
} from './types.ts';

/**
 * Every type starts with the same properties in the same order, which keeps reading them fast. The rest are assigned,
 * since V8 gives each object that starts with a spread, and then grows, a hidden class of its own.
 */
function common<Kind extends string>(kind: Kind, ir = Type.Void, qualifiers = 0, depth = 0) {
  return { kind, ir, qualifiers, forcedAlignment: 0, alias: undefined, depth, variants: undefined, pointer: undefined };
}

export function arrayOf(element: CType, length: number | undefined, variableLength?: VariableLength): ArrayType {
  return Object.assign(common('array', Type.Void, element.qualifiers, element.depth + 1), {
    element,
    length,
    variableLength,
  });
}

export function functionOf(result: CType, parameters: readonly CType[] | undefined, isVariadic = false): FunctionType {
  const depth = (parameters ?? []).reduce((deepest, parameter) => Math.max(deepest, parameter.depth), result.depth) + 1;
  return Object.assign(common('function', Type.Void, 0, depth), {
    result,
    parameters,
    isVariadic,
    convention: undefined,
  });
}

export function recordOf(record: RecordDefinition): RecordType {
  return Object.assign(common('record'), { record });
}

/** The basic types of one target, and the rules that depend on their sizes. */
export class TargetTypes {
  readonly layout: DataLayout;
  readonly void: VoidType = common('void');
  readonly invalid: InvalidType = common('invalid');
  readonly bool: IntegerType;
  readonly char: IntegerType;
  readonly int: IntegerType;
  readonly long: IntegerType;
  readonly longLong: IntegerType;
  /** Both are indexed by rank. */
  readonly signed: readonly IntegerType[];
  readonly unsigned: readonly IntegerType[];
  readonly float: FloatType;
  readonly double: FloatType;
  readonly longDouble: FloatType;
  readonly size: IntegerType;
  readonly difference: IntegerType;
  readonly wideChar: IntegerType;
  readonly voidPointer: PointerType;
  readonly vaList: CType;
  /** What the attribute `aligned` means without a number. */
  readonly biggestAlignment: number;
  /** An object's size must fit a `ptrdiff_t`, and a JavaScript number. */
  readonly largestSize: number;
  private readonly missingInt128 = this.opaque('__int128', 16, 16, '128-bit integers are not supported on this target');
  private readonly complexTypes = new Map<string, RecordType>();
  private readonly narrowed = new Map<string, IntegerType>();

  constructor(layout: DataLayout, isCharSigned = !layout.c.rules?.includes('unsigned-char')) {
    this.layout = layout;
    const { c } = layout;
    const widths = [c.char, c.char, Type.I16, c.int, c.long, Type.I64, Type.I128];
    const names = ['_Bool', 'char', 'short', 'int', 'long', 'long long'];
    // As in gcc, only 64-bit targets have 128-bit integers.
    if (layout.pointer === Type.I64) names.push('__int128');
    this.bool = derived(this.integer('_Bool', Rank.Bool, c.char, false), { bits: 1 });
    this.char = this.integer('char', Rank.Char, c.char, isCharSigned);
    const family = (isSigned: boolean): IntegerType[] =>
      names.map((name, rank) => {
        const prefix = isSigned ? (rank === Rank.Char ? 'signed ' : '') : 'unsigned ';
        return rank === Rank.Bool ? this.bool : this.integer(prefix + name, rank, widths[rank], isSigned);
      });
    this.signed = family(true);
    this.unsigned = family(false);
    [this.int, this.long, this.longLong] = this.signed.slice(Rank.Int);
    this.float = this.floating('float', Rank.Float, Type.F32);
    this.double = this.floating('double', Rank.Double, c.double);
    this.longDouble = this.floating('long double', Rank.LongDouble, c.longDouble);
    this.difference = this.integerOfBits(bitsOf(layout.pointer), true);
    this.size = this.unsigned[this.difference.rank];
    this.wideChar = this.integerOfBits(32, !c.rules?.includes('unsigned-wchar'));
    this.voidPointer = this.pointerTo(this.void);
    const list = this.opaque('__va_list_tag', sizeOf(layout, layout.vaList), alignmentOf(layout, layout.vaList));
    if (isScalar(layout.vaList)) this.vaList = this.pointerTo(this.char);
    else this.vaList = c.rules?.includes('struct-va-list') ? list : arrayOf(list, 1);
    this.biggestAlignment = layout.unitBits === 8 ? 16 : layout.maxAlignment;
    this.largestSize = Math.min(2 ** (this.size.bits - 1) - 1, Number.MAX_SAFE_INTEGER);
  }

  get characterWidths(): CharacterWidths {
    return { char: this.char.bits, int: this.int.bits, isCharSigned: this.char.isSigned };
  }

  pointerTo(target: CType): PointerType {
    if (target.pointer) return target.pointer;
    const { bits, size, alignment } = this.size;
    target.pointer = Object.assign(common('pointer', Type.Ptr, 0, target.depth + 1), { bits, size, alignment, target });
    return target.pointer;
  }

  /** The usual type of at least this width: `int` if that will do, else the one of least rank. */
  integerOfBits(bits: number, isSigned: boolean): IntegerType {
    const family = isSigned ? this.signed : this.unsigned;
    const least = family.find((type) => type.rank > Rank.Bool && type.bits >= bits) ?? family[Rank.LongLong];
    return least.bits === this.int.bits ? family[Rank.Int] : least;
  }

  /** `__int128`. Where the target lacks it, headers may still mention it. */
  int128(isSigned: boolean): CType {
    const known = (isSigned ? this.signed : this.unsigned).at(Rank.Int128);
    return known ?? this.missingInt128;
  }

  complexOf(part: ArithmeticType): RecordType {
    const known = this.complexTypes.get(part.name);
    if (known) return known;
    const { size, alignment } = part;
    const type = this.opaque(`_Complex ${part.name}`, 2 * size, alignment);
    type.record.complexPart = part;
    type.record.fields = ['real', 'imag'].map((text, index) => ({
      name: NO_NAME,
      text,
      position: NOWHERE,
      type: part,
      index,
      offset: index * size,
      alignment,
      bitField: undefined,
    }));
    this.complexTypes.set(part.name, type);
    return type;
  }

  vectorOf(element: ArithmeticType, length: number): VectorType {
    const size = element.size * length;
    // As in gcc without MMX, eight bytes of integers are aligned as one such integer is.
    const natural = size === this.longLong.size && element.kind === 'integer' ? this.longLong.alignment : size;
    const { unitBits, maxAlignment, c } = this.layout;
    const cap = c.rules?.includes('capped-vectors') ? maxAlignment : Infinity;
    const alignment = unitBits === 8 ? Math.min(natural, cap) : element.alignment;
    return Object.assign(common('vector', this.vectorHolder(element, length)), {
      element,
      length,
      size,
      alignment,
      isMask: false,
    });
  }

  /** The type of the IR that holds a vector. Those that the IR has no lanes for are held as gcc passes them. */
  private vectorHolder({ kind, ir, size }: ArithmeticType, length: number): Type {
    const bits = 8 * size * length;
    if (this.layout.unitBits !== 8 || (kind === 'float' && length === 1)) return Type.Void;
    if (bits <= 32) return integerType(bits);
    // A target whose variadic floats travel in registers passes eight bytes in one of those.
    if (bits === 64) return this.vaList.kind !== 'pointer' ? Type.F64 : length === 1 ? Type.I64 : Type.Void;
    return length === 1 ? Type.I64x2 : vectorType(ir, bits);
  }

  /** A struct whose fields the program cannot name. */
  opaque(tag: string, size: number, alignment: number, unsupported?: string): RecordType {
    const record = new RecordDefinition(false, tag, NOWHERE);
    return recordOf(Object.assign(record, { state: 'complete', size, alignment, unsupported }));
  }

  /** The integer promotions (C11 6.3.1.1). */
  promoted(type: IntegerType): IntegerType {
    if (type.rank < Rank.Int) return type.isSigned || type.bits < this.int.bits ? this.int : this.unsigned[Rank.Int];
    return type.enumeration ? (type.isSigned ? this.signed : this.unsigned)[type.rank] : unqualified(type);
  }

  /** The promoted type of a bit-field. As in gcc, one wider than `int` computes in its own width. */
  promotedBitField(type: IntegerType, width: number): IntegerType {
    if (width < this.int.bits) return this.int;
    if (width === type.bits) return this.promoted(type);
    if (width === this.int.bits) return this.integerOfBits(width, type.isSigned);
    const name = `${type.name}:${width}`;
    const narrowed = this.narrowed.get(name) ?? derived(this.promoted(type), { name, bits: width, alias: undefined });
    this.narrowed.set(name, narrowed);
    return narrowed;
  }

  /** The usual arithmetic conversions (C11 6.3.1.8), on types that are already promoted. */
  common(left: ArithmeticType, right: ArithmeticType): ArithmeticType {
    if (left === right) return left;
    const higher = left.rank >= right.rank ? left : right;
    if (left.kind === 'float' || right.kind === 'float') return unqualified(higher);
    if (left.bits !== right.bits) return left.bits > right.bits ? left : right;
    if (left.isSigned === right.isSigned) return higher;
    const unsigned = left.isSigned ? right : left;
    return unsigned.rank === higher.rank ? unsigned : this.unsigned[higher.rank];
  }

  /** The default argument promotions (C11 6.5.2.2). */
  promotedArgument(type: CType): CType {
    if (type.kind === 'integer') return this.promoted(type);
    return type.kind === 'float' && type.name === 'float' ? this.double : unqualified(type);
  }

  private measures(ir: Type): { bits: number; size: number; alignment: number } {
    return { bits: bitsOf(ir), size: sizeOf(this.layout, ir), alignment: alignmentOf(this.layout, ir) };
  }

  private integer(name: string, rank: Rank, ir: Type, isSigned: boolean): IntegerType {
    return Object.assign(common('integer', ir), this.measures(ir), { name, rank, isSigned, enumeration: undefined });
  }

  private floating(name: string, rank: Rank, ir: Type): FloatType {
    return Object.assign(common('float', ir), this.measures(ir), { name, rank });
  }
}
