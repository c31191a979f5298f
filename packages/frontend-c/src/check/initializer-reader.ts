/** Reads an initialiser (C11 6.7.9). The nested lists, elided braces and designators become one flat list of parts. */

import type * as syntax from '../parse/syntax.ts';
import { LIMITS } from '../source/limits.ts';
import type { Position } from '../source/source-map.ts';
import { NO_NAME } from '../source/spellings.ts';
import { areCompatibleUnqualified } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import { arrayOf } from '../types/target-types.ts';
import {
  type ArrayType,
  type BitField,
  type CType,
  complexPartOf,
  isConst,
  mixesComplex,
  Rank,
  type RecordType,
  sizeOf,
  type VectorType,
} from '../types/types.ts';
import type { Checker } from './checker.ts';
import { integerConstant, linkConstant } from './constants.ts';
import { convertImplicitly, decay } from './conversions.ts';
import { expression } from './expressions.ts';
import { convert, shared } from './nodes.ts';
import { suggestSpelling } from './suggestions.ts';
import { Entity, type Expression, type Initializer, type InitializerPart } from './tree.ts';
import { convertsImplicitly } from './vector-operators.ts';

/** A subobject. */
interface Target {
  readonly type: CType;
  readonly offset: number;
  readonly bitField: BitField | undefined;
}

/** An aggregate that is being filled, and which of its elements or fields comes next. */
interface Level {
  readonly type: ArrayType | RecordType;
  readonly offset: number;
  index: number;
}

/** A GNU range such as `[1 ... 9]`: the initialiser is to be repeated `count` more times. */
interface Repetition {
  readonly count: number;
  readonly stride: number;
}

export class InitializerReader {
  readonly parts: InitializerPart[] = [];
  isOutOfOrder = false;
  /** How many elements the outermost array has been given. */
  length = 0;
  private readonly checker: Checker;
  private readonly entity: Entity;
  /** The end of the furthest part so far, in bits. */
  private reach = 0;
  /** The field that each union holds, by the union's offset and depth. */
  private readonly unionFields = new Map<string, number>();

  constructor(checker: Checker, entity: Entity) {
    this.checker = checker;
    this.entity = entity;
  }

  read(written: syntax.Initializer): void {
    const { type } = this.entity;
    const target = { type, offset: 0, bitField: undefined };
    if (written.kind === 'list') {
      this.list(target, written);
      return;
    }
    const value = this.checker.checkedAhead.get(written) ?? expression(this.checker, written);
    if (type.kind !== 'array' || this.fitsWhole(type, value)) this.store(target, value);
    else if (value.type.kind === 'invalid') this.length = 1;
    else
      this.checker.error(
        value.position,
        'invalid-initializer',
        `${describe(type)} needs a list in braces as its initializer`,
      );
  }

  private list(target: Target, { items, position }: syntax.InitializerList): void {
    const { type, offset } = target;
    const [first] = items;
    if (!target.bitField) this.clear(target);
    if (
      !hasParts(type) ||
      complexPartOf(type) ||
      (type.kind === 'array' && type.element.kind === 'integer' && first?.kind === 'string')
    ) {
      this.single(target, items, position);
      return;
    }
    const levels = [levelOf(type, offset)];
    let hasExcess = false;
    for (const item of items) {
      let repetitions: readonly Repetition[] | undefined;
      if (item.kind === 'designated') {
        levels.length = 1;
        repetitions = this.designate(levels, item.path);
        if (!repetitions) return;
      }
      const start = this.parts.length;
      const isPlaced = this.place(levels, item.kind === 'designated' ? item.value : item);
      if (!isPlaced && !hasExcess)
        this.checker.warning(item.position, 'excess-initializers', `too many initializers for ${describe(type)}`);
      hasExcess ||= !isPlaced;
      if (repetitions) for (const repetition of repetitions) this.repeat(start, repetition, item.position);
    }
  }

  /** Reads a scalar or a string that stands in braces. */
  private single(target: Target, [first, second]: syntax.InitializerList['items'], position: Position): void {
    const { checker } = this;
    if (target.type.kind === 'invalid') return;
    if (second)
      checker.warning(second.position, 'excess-initializers', `too many initializers for ${describe(target.type)}`);
    if (!first) this.store(target, { kind: 'constant', position, type: checker.types.int, value: 0n });
    else if (first.kind === 'list') this.list(target, first);
    else if (first.kind === 'designated')
      checker.error(first.position, 'invalid-designator', `${describe(target.type)} has no parts to designate`);
    else this.store(target, expression(checker, first));
  }

  /** Gives an initialiser to the next subobject that can take it. Returns false if none is left. */
  private place(levels: Level[], written: syntax.Initializer): boolean {
    const value = written.kind === 'list' ? undefined : expression(this.checker, written);
    for (;;) {
      const level = levels[levels.length - 1];
      const target = this.current(level, written.position);
      if (!target) {
        if (levels.length === 1) return false;
        levels.pop();
        advance(levels[levels.length - 1]);
        continue;
      }
      const { type, offset } = target;
      if (written.kind === 'list') this.list(target, written);
      else if (value && (!hasParts(type) || this.fitsWhole(type, value))) this.store(target, value);
      else if (sizeOf(type) > 0 || (type.kind === 'array' && type.length === undefined && sizeOf(type.element) > 0)) {
        if (hasParts(type)) levels.push(levelOf(type, offset));
        continue;
      } else
        this.checker.warning(written.position, 'excess-initializers', `too many initializers for ${describe(type)}`);
      advance(level);
      return true;
    }
  }

  private current(level: Level, position: Position): Target | undefined {
    const { type, offset } = level;
    if (type.kind === 'array') {
      if (type.length !== undefined && level.index >= type.length) return undefined;
      this.lengthen(type, level.index + 1, position);
      return { type: type.element, offset: offset + level.index * sizeOf(type.element), bitField: undefined };
    }
    const { fields, isUnion } = type.record;
    while (level.index < fields.length && fields[level.index].bitField && fields[level.index].name === NO_NAME)
      level.index++;
    const field = fields[level.index];
    if (!field) return undefined;
    if (isUnion) {
      const key = `${offset} ${type.record.depth}`;
      if ((this.unionFields.get(key) ?? field.index) !== field.index) this.clear({ type, offset, bitField: undefined });
      this.unionFields.set(key, field.index);
    }
    return { type: field.type, offset: offset + field.offset, bitField: field.bitField };
  }

  /** GNU C lets a static object's flexible array member be initialised, which makes the object larger. */
  private lengthen(type: ArrayType, length: number, position: Position): void {
    if (type.length !== undefined) return;
    if (type === this.entity.type) this.length = Math.max(this.length, length);
    else if (!this.entity.isStatic || this.entity.type.kind !== 'record') {
      this.checker.error(
        position,
        'invalid-initializer',
        'a flexible array member can be initialized only in one static struct',
      );
    } else this.checker.extension(position, 'ISO C does not initialize a flexible array member');
  }

  private designate(levels: Level[], path: readonly syntax.Designator[]): Repetition[] | undefined {
    const repetitions: Repetition[] = [];
    for (const [depth, step] of path.entries()) {
      if (depth > 0 && !this.descend(levels, step.position)) return undefined;
      const repetition =
        step.kind === 'field'
          ? this.designateField(levels, step)
          : this.designateElement(levels[levels.length - 1], step);
      if (!repetition) return undefined;
      if (repetition.count > 0) repetitions.push(repetition);
    }
    return repetitions;
  }

  private descend(levels: Level[], position: Position): boolean {
    const { type, offset } = this.current(levels[levels.length - 1], position) ?? {
      type: this.checker.types.invalid,
      offset: 0,
    };
    if (type.kind === 'array' || type.kind === 'record') levels.push({ type, offset, index: 0 });
    else if (type.kind !== 'invalid')
      this.checker.error(position, 'invalid-designator', `${describe(type)} has no parts to designate`);
    return type.kind === 'array' || type.kind === 'record';
  }

  private designateField(
    levels: Level[],
    { name, position }: syntax.Designator & { kind: 'field' },
  ): Repetition | undefined {
    const { checker } = this;
    for (;;) {
      const level = levels[levels.length - 1];
      const named = level.type.kind === 'record' ? level.type.record.named : undefined;
      const field = named?.get(name);
      if (!field) {
        const remark = suggestSpelling(
          checker.text(name),
          [...(named?.keys() ?? [])].map((known) => checker.text(known)),
        );
        checker.error(
          position,
          'invalid-designator',
          `${describe(level.type)} has no member '${checker.text(name)}'`,
          remark,
        );
        return undefined;
      }
      level.index = field.index;
      if (field.name === name) return { count: 0, stride: 0 };
      this.descend(levels, position);
    }
  }

  private designateElement(level: Level, written: syntax.Designator & { kind: 'element' }): Repetition | undefined {
    const { checker } = this;
    const { type } = level;
    const first = integerConstant(checker, written.first, 'an index in a designator');
    const last = written.last ? integerConstant(checker, written.last, 'an index in a designator') : first;
    if (!first || !last) return undefined;
    if (type.kind !== 'array')
      checker.error(written.position, 'invalid-designator', `${describe(type)} is not an array`);
    else if (first.value > last.value) checker.error(written.position, 'invalid-designator', 'this range is empty');
    else if (first.value < 0n || last.value >= (type.length ?? checker.types.largestSize)) {
      checker.error(
        written.position,
        'invalid-designator',
        `the index ${first.value < 0n ? first.value : last.value} is outside ${describe(type)}`,
      );
    } else {
      level.index = Number(last.value);
      return { count: Number(last.value - first.value), stride: sizeOf(type.element) };
    }
    return undefined;
  }

  /** The parts from `start` on initialise the last element of a range; this copies them to the earlier ones. */
  private repeat(start: number, { count, stride }: Repetition, position: Position): void {
    const model = this.parts.splice(start).map((part) => ({
      ...part,
      value: part.value && part.value.kind !== 'string' ? shared(part.value) : part.value,
    }));
    if (start + model.length * count > LIMITS.initializerElements) {
      this.checker.unit.reporter.fatal(
        position,
        'limit',
        `an initializer can have at most ${LIMITS.initializerElements} elements`,
      );
    }
    this.isOutOfOrder = true;
    for (let back = model.length > 0 ? count : -1; back >= 0; back--) {
      for (const part of model) this.parts.push({ ...part, offset: part.offset - back * stride });
    }
  }

  private fitsWhole(type: ArrayType | RecordType | VectorType, value: Expression): boolean {
    if (type.kind === 'vector') return value.type.kind === 'vector';
    if (type.kind === 'record') return complexPartOf(type) !== undefined || areCompatibleUnqualified(type, value.type);
    if (value.kind === 'string') return type.element.kind === 'integer';
    return (
      value.type.kind === 'array' && literalContent(value) !== undefined && areCompatibleUnqualified(type, value.type)
    );
  }

  private store(target: Target, written: Expression): void {
    const { checker } = this;
    const { type, offset, bitField } = target;
    // A complex constant is a compound literal, which a static object copies once it has the right type.
    const given =
      complexPartOf(type) && mixesComplex(type, written.type) ? convert(decay(checker, written), type) : written;
    if (type.kind === 'array' && given.kind === 'string') {
      this.string(type, offset, given);
      return;
    }
    const content = type.kind === 'array' || this.entity.isStatic ? staticContent(given) : undefined;
    const isSameVector = type.kind === 'vector' && given.type.kind === 'vector' && convertsImplicitly(given.type, type);
    if (content && (isSameVector || areCompatibleUnqualified(type, given.type))) {
      if (type.kind === 'array' && given.type.kind === 'array')
        this.lengthen(type, given.type.length ?? 0, given.position);
      this.clear(target);
      this.isOutOfOrder ||= content.isOutOfOrder;
      for (const part of content.parts) this.add({ ...part, offset: offset + part.offset }, given.position);
      return;
    }
    const value = convertImplicitly(checker, decay(checker, given), type, 'initialization');
    this.add({ offset, type, bitField, value }, given.position);
  }

  private string(type: ArrayType, offset: number, value: Expression & { kind: 'string' }): void {
    const { checker } = this;
    const { text, position } = value;
    const { element } = type;
    const isNarrow = (unit: CType): boolean => unit.kind === 'integer' && unit.rank === Rank.Char;
    if (isNarrow(text.type.element) ? !isNarrow(element) : !areCompatibleUnqualified(element, text.type.element)) {
      checker.error(
        position,
        'invalid-initializer',
        `a string of ${describe(text.type.element)} cannot initialize ${describe(type)}`,
      );
      return;
    }
    if (type.length !== undefined && text.units.length > type.length) {
      checker.warning(position, 'excess-initializers', `this string is too long for ${describe(type)}`);
    }
    this.lengthen(type, text.units.length + 1, position);
    const sized = type.length === undefined ? text.type : type;
    this.clear({ type: sized, offset, bitField: undefined });
    this.add({ offset, type: sized, bitField: undefined, value }, position);
  }

  /** Undoes what earlier designators gave a subobject. */
  private clear({ type, offset }: Target): void {
    if (offset * this.checker.types.char.bits >= this.reach) return;
    this.isOutOfOrder = true;
    this.parts.push({ offset, type, bitField: undefined, value: undefined });
  }

  private add(part: InitializerPart, position: Position): void {
    const { checker } = this;
    const { offset, type, bitField, value } = part;
    const unitBits = checker.types.char.bits;
    const start = offset * unitBits + (bitField?.start ?? 0);
    if (start < this.reach) this.isOutOfOrder = true;
    this.reach = Math.max(this.reach, start + (bitField?.width ?? sizeOf(type) * unitBits));
    this.parts.push(part);
    if (!this.entity.isStatic || !value || value.kind === 'constant') return;
    const known = linkConstant(value);
    if (known?.base instanceof Entity && known.base.isThreadLocal)
      checker.error(position, 'not-constant', 'the address of a thread-local object is not a constant');
    if (
      value.kind === 'string' ||
      value.type.kind === 'invalid' ||
      type.kind === 'invalid' ||
      (known && !(known.base && bitField))
    )
      return;
    checker.error(position, 'not-constant', 'the initializer of a static object must be a constant');
  }
}

function hasParts(type: CType): type is ArrayType | RecordType | VectorType {
  return type.kind === 'array' || type.kind === 'record' || type.kind === 'vector';
}

/** A vector is filled as an array of its lanes is. */
function levelOf(type: ArrayType | RecordType | VectorType, offset: number): Level {
  return { type: type.kind === 'vector' ? arrayOf(type.element, type.length) : type, offset, index: 0 };
}

function advance(level: Level): void {
  level.index =
    level.type.kind === 'record' && level.type.record.isUnion ? level.type.record.fields.length : level.index + 1;
}

/** GNU C: a compound literal, or a `const` object, stands for its initialiser. */
function staticContent(value: Expression): Initializer | undefined {
  if (value.kind === 'convert' && hasParts(value.type)) return staticContent(value.operand);
  const isNamedConstant =
    value.kind === 'entity' && value.type.kind !== 'array' && hasParts(value.type) && isConst(value.type);
  return isNamedConstant ? value.entity.initializer : literalContent(value);
}

function literalContent(value: Expression): Initializer | undefined {
  if (value.kind === 'compound-literal') return value.initializer;
  return value.kind === 'entity' && value.entity.name === undefined ? value.entity.initializer : undefined;
}
