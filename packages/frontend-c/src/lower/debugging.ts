/** Declarations and their types as a debugger is to see them. */

import type { SourceDeclaration, SourceMember, SourceRange, SourceScope, SourceType } from '@callframe/ir';
import type { Block, Entity } from '../check/tree.ts';
import { Qualifier } from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import { type CType, hasVariableSize, type IntegerType, Rank, type RecordDefinition, sizeOf } from '../types/types.ts';

export class Declarations {
  private readonly declared = new Map<Entity, SourceDeclaration>();
  /** The types that have been described, by the type itself or, for a struct, union or enum, by its definition. */
  private readonly described = new Map<object, SourceType | undefined>();

  constructor(private readonly positionOf: (position: Position) => SourceRange) {}

  of(entity: Entity, scope?: SourceScope): SourceDeclaration | undefined {
    const { name, type, position, owner } = entity;
    if (name === undefined) return undefined;
    const declaration = this.declared.get(entity) ?? {
      name,
      // The slot of a variable-length array holds only its address, so a debugger is told of a pointer.
      type:
        type.kind === 'array' && hasVariableSize(type)
          ? { kind: 'pointer', of: this.typeOf(type.element) }
          : this.typeOf(type),
      position: this.positionOf(position),
      scope,
      owner: owner && this.of(owner),
    };
    this.declared.set(entity, declaration);
    return declaration;
  }

  scopeOf({ position, end }: Block): SourceScope | undefined {
    const [first, last] = [position, end].map((each) => this.positionOf(each));
    return first && last && position !== end ? { start: first, end: last } : undefined;
  }

  private once(key: object, describe: () => SourceType | undefined): SourceType | undefined {
    if (!this.described.has(key)) this.described.set(key, describe());
    return this.described.get(key);
  }

  private typeOf(type: CType): SourceType | undefined {
    return this.once(type, () => {
      let described = this.bare(type);
      if (type.alias) described = { kind: 'alias', name: type.alias, of: described };
      // The qualifiers of an array are its element's.
      const qualifiers = type.kind === 'array' ? 0 : type.qualifiers;
      if (qualifiers & Qualifier.Const) described = { kind: 'const', of: described };
      return qualifiers & Qualifier.Volatile ? { kind: 'volatile', of: described } : described;
    });
  }

  private bare(type: CType): SourceType | undefined {
    switch (type.kind) {
      case 'integer': {
        const { name, size, enumeration } = type;
        if (!enumeration) return { kind: 'basic', name, size, encoding: encodingOf(type) };
        return this.once(enumeration, () => ({
          kind: 'enum',
          name: enumeration.tag,
          size,
          values: enumeration.values,
        }));
      }
      case 'float':
        return { kind: 'basic', name: type.name, size: sizeOf(type), encoding: 'float' };
      case 'pointer':
        return { kind: 'pointer', of: this.typeOf(type.target) };
      case 'array':
        return { kind: 'array', of: this.typeOf(type.element), length: type.length };
      case 'vector':
        return { kind: 'array', of: this.typeOf(type.element), length: type.length, isVector: true };
      case 'function': {
        const parameters = (type.parameters ?? []).map((each) => this.typeOf(each));
        return { kind: 'function', result: this.typeOf(type.result), parameters, isVariadic: type.isVariadic };
      }
      case 'record':
        return this.once(type.record, () => this.record(type.record));
      default:
        return undefined;
    }
  }

  /** The members are described lazily, since the record may not be complete yet and they may refer back to it. */
  private record(record: RecordDefinition): SourceType {
    const members = (): SourceMember[] =>
      record.fields
        .filter(({ text, bitField }) => text !== undefined || !bitField)
        .map(({ text, type, offset, bitField }) => ({
          name: text,
          type: this.typeOf(type),
          offset: bitField?.start ?? offset,
          width: bitField?.width,
        }));
    return {
      kind: record.isUnion ? 'union' : 'struct',
      name: record.tag,
      get size(): number | undefined {
        return record.state === 'complete' ? record.size : undefined;
      },
      get members(): SourceMember[] {
        return members();
      },
    };
  }
}

function encodingOf({ rank, isSigned }: IntegerType): Extract<SourceType, { kind: 'basic' }>['encoding'] {
  if (rank === Rank.Bool) return 'boolean';
  if (rank === Rank.Char) return isSigned ? 'signed-char' : 'unsigned-char';
  return isSigned ? 'signed' : 'unsigned';
}
