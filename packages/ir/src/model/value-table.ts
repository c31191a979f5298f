import { intTable } from '../graph/storage.ts';
import { type Block, NO_VALUE, type Value } from './block.ts';
import type { Detail, Details, Slot, SourcePosition } from './details.ts';
import { closeRange, openRange, takeHandle } from './handle-ranges.ts';
import { normalize, OP_COUNT } from './opcode-table.ts';
import { type Flag, Op } from './opcodes.ts';
import { isFloat, isVector, TYPE_COUNT, Type, VECTOR_TYPES } from './types.ts';

/**
 * The words of a value's record.
 * @internal
 */
export enum Word {
  /** The operation, the type and the flags, a byte each. */
  Header,
  Block,
  Previous,
  Next,
  /** Where the operands start in the pool. A small constant keeps its value here, and an alias its target. */
  Operands,
  OperandCount,
  /** Indexes into `objects`; 0 for none. */
  Detail,
  Position,
}

/** A record has 2³ words. Bundlers inline a member of an enum, but not a constant, and every access needs this one. */
enum Size {
  Shift = 3,
}

function setBit(words: Int32Array, bit: number): void {
  words[bit >> 5] |= 1 << bit;
}

function hasBit(words: Int32Array, bit: number): boolean {
  return (words[bit >> 5] & (1 << bit)) !== 0;
}

function grown(array: Int32Array, needed: number): Int32Array {
  const larger = intTable(Math.max(needed, array.length * 2));
  larger.set(array);
  return larger;
}

/**
 * A function's values, as fixed records in one typed array. There are no use lists: `IrFunction.replace` leaves a
 * forwarding address in the record, which reading an operand follows.
 */
export class ValueTable {
  private records: Int32Array = intTable(64 << Size.Shift);
  private pool: Int32Array = intTable(128);
  private poolSize = 0;
  private count = 1;
  /** The first handle, while handles come from the sequence that builders share. Otherwise 0. */
  private sharedFrom = 0;
  private objects: (Detail | SourcePosition | bigint | undefined)[] = [undefined];
  private lastPositionIndex = 0;
  /** Leaves are interned, so two are equal just when their handles are. */
  private leaves = new Map<number | bigint | string | Slot, Value>();

  /** A bit for each operation, and for each type, that some value has ever had. */
  private seenOps = new Int32Array((OP_COUNT + 31) >> 5);
  private seenTypes = new Int32Array((TYPE_COUNT + 31) >> 5);

  private changes = 0;

  /** Grows whenever a value is made, replaced or given another operation, type or operand. */
  get revision(): number {
    return this.changes;
  }

  /** Every handle is below this. */
  get valueLimit(): number {
    return this.count;
  }

  /** Whether a handle names a value of this function that has not been deleted. */
  has(value: Value): boolean {
    return Number.isInteger(value) && value < this.count && this.op(value) !== Op.Removed;
  }

  /** Whether any value of the function has ever had the type. The answer may stay true after that value is deleted. */
  mentions(type: Type): boolean {
    return hasBit(this.seenTypes, type);
  }

  /** The same for all the vector types. */
  mentionsVectors(): boolean {
    return VECTOR_TYPES.some((type) => this.mentions(type));
  }

  /**
   * Whether any value has ever had the operation. It takes constant time, so a search for a rare one starts here. A call
   * that may throw counts as a `throw` too.
   */
  mayContain(op: Op): boolean {
    return hasBit(this.seenOps, op);
  }

  /** Whether an instruction gives a vector, or has one as its first operand. */
  worksOnVectors(value: Value): boolean {
    return isVector(this.type(value)) || (this.operandCount(value) > 0 && isVector(this.type(this.operand(value, 0))));
  }

  op(value: Value): Op {
    return this.records[value << Size.Shift] & 0xff;
  }

  type(value: Value): Type {
    return (this.records[value << Size.Shift] >> 8) & 0xff;
  }

  flags(value: Value): Flag {
    return this.records[value << Size.Shift] >> 16;
  }

  setFlags(value: Value, flags: Flag): void {
    this.setHeader(value, this.op(value), this.type(value), flags);
  }

  operandCount(value: Value): number {
    return this.records[(value << Size.Shift) + Word.OperandCount];
  }

  operand(value: Value, index: number): Value {
    const place = this.records[(value << Size.Shift) + Word.Operands] + index;
    const operand = this.pool[place] as Value;
    return this.op(operand) === Op.Alias ? this.updateOperand(place) : operand;
  }

  /** A fresh array of the operands. */
  operands(value: Value): Value[] {
    const operands: Value[] = new Array(this.operandCount(value));
    for (let index = 0; index < operands.length; index++) operands[index] = this.operand(value, index);
    return operands;
  }

  setOperand(value: Value, index: number, operand: Value): void {
    this.pool[this.records[(value << Size.Shift) + Word.Operands] + index] = operand;
    this.changes++;
  }

  /** What stands for a value now: itself, unless it was replaced. */
  resolve(value: Value): Value {
    return this.op(value) === Op.Alias ? this.followAliases(value) : value;
  }

  /** Puts what an alias stands for in its place in the pool, so that the alias is followed only once. */
  private updateOperand(place: number): Value {
    this.pool[place] = this.followAliases(this.pool[place] as Value);
    return this.pool[place] as Value;
  }

  /** A method of its own, so that `resolve` stays small enough to be inlined everywhere. */
  private followAliases(value: Value): Value {
    let current = value;
    while (this.op(current) === Op.Alias) current = this.word(current, Word.Operands) as Value;
    for (let alias = value; alias !== current; ) {
      const next = this.word(alias, Word.Operands) as Value;
      this.setWord(alias, Word.Operands, current);
      alias = next;
    }
    return current;
  }

  /** The detail of a value whose operation is `Of`, as in `fn.detail<Op.Call>(call)`. */
  detail<Of extends keyof Details>(value: Value): Details[Of] {
    return this.objects[this.word(value, Word.Detail)] as Details[Of];
  }

  position(value: Value): SourcePosition | undefined {
    return this.objects[this.word(value, Word.Position)] as SourcePosition | undefined;
  }

  setPosition(value: Value, position: SourcePosition | undefined): void {
    if (this.objects[this.lastPositionIndex] !== position) this.lastPositionIndex = this.keep(position);
    this.setWord(value, Word.Position, this.lastPositionIndex);
  }

  /** A constant from its bits, which are wrapped to the type. A `number` must be an integer. */
  constant(type: Type, bits: bigint | number): Value {
    const isNumber = !isFloat(type) && !isVector(type);
    if (typeof bits === 'number' && (bits | 0) === bits && isNumber) return this.smallLeaf(type, bits);
    const normal = normalize(type, BigInt(bits));
    if (isNumber && BigInt.asIntN(32, normal) === normal) return this.smallLeaf(type, Number(normal));
    return this.leaf(normal * BigInt(TYPE_COUNT) + BigInt(type), Op.Constant, type, normal);
  }

  /** A constant's bits: signed for an integer or pointer, and the unsigned pattern for a float or vector. */
  bits(constant: Value): bigint {
    const index = this.word(constant, Word.Detail);
    return index === 0 ? BigInt(this.word(constant, Word.Operands)) : (this.objects[index] as bigint);
  }

  /** The signed value, if this is an integer or pointer constant that fits in 32 bits. */
  smallConstant(value: Value): number | undefined {
    const isSmall = this.op(value) === Op.Constant && this.word(value, Word.Detail) === 0;
    return isSmall ? this.word(value, Word.Operands) : undefined;
  }

  /** The address of a function or global of the module. */
  symbol(name: string): Value {
    return this.leaf(name, Op.Symbol, Type.Ptr, name);
  }

  /** The address of one of the function's slots. */
  slotAddress(slot: Slot): Value {
    return this.leaf(slot, Op.Slot, Type.Ptr, slot);
  }

  /** An instruction that stands in no block yet. */
  create(op: Op, type: Type, operands: readonly Value[], detail?: Detail): Value {
    const value = this.allocate(op, type);
    this.rewrite(value, op, operands, detail);
    return value;
  }

  /** Turns an instruction into another of the same type, in place. Its flags are cleared. */
  rewrite(value: Value, op: Op, operands: readonly Value[], detail?: Detail): void {
    setBit(this.seenOps, op);
    // A call that may throw needs what a `throw` needs.
    if (op === Op.Call && (detail as Details[Op.Call] | undefined)?.throws) setBit(this.seenOps, Op.Throw);
    this.setHeader(value, op, this.type(value), 0);
    this.setWord(value, Word.Detail, this.keep(detail));
    if (operands.length > this.operandCount(value)) {
      this.setWord(value, Word.Operands, this.poolSize);
      this.poolSize += operands.length;
      if (this.poolSize > this.pool.length) this.pool = grown(this.pool, this.poolSize);
    }
    this.setWord(value, Word.OperandCount, operands.length);
    const start = this.word(value, Word.Operands);
    for (let index = 0; index < operands.length; index++) this.pool[start + index] = operands[index];
  }

  next(instruction: Value): Value {
    return this.word(instruction, Word.Next) as Value;
  }

  previous(instruction: Value): Value {
    return this.word(instruction, Word.Previous) as Value;
  }

  /** Puts an instruction that stands in no block before another, or at the block's end. */
  insert(instruction: Value, block: Block, before: Value = NO_VALUE): void {
    this.setWord(instruction, Word.Block, block.id);
    this.join(block, before ? this.previous(before) : block.last, instruction);
    this.join(block, instruction, before);
  }

  /**
   * Changes the type of an instruction or block parameter.
   * @internal
   */
  retype(value: Value, type: Type): void {
    setBit(this.seenTypes, type);
    this.setHeader(value, this.op(value), type, this.flags(value));
  }

  /**
   * Takes further handles from the sequence in `handle-ranges.ts`, until `renumber`.
   * @internal
   */
  shareHandles(): void {
    this.sharedFrom = openRange();
    this.count = this.sharedFrom;
  }

  /**
   * Closes the gaps that `shareHandles` left. Gives the new handle for each old one, or undefined if there are none.
   * @internal
   */
  protected renumber(): ((value: Value) => Value) | undefined {
    const first = this.sharedFrom;
    if (!first) return undefined;
    closeRange();
    const kept: Value[] = [];
    const handles = new Int32Array(this.count - first);
    for (let value = first as Value; value < this.count; value++)
      if (this.has(value)) handles[value - first] = kept.push(value);
    const renamed = (value: number): Value => (handles[value - first] ?? NO_VALUE) as Value;
    const old = this.records;
    this.records = new Int32Array((kept.length + 32) << Size.Shift);
    [this.count, this.sharedFrom] = [kept.length + 1, 0];
    for (const before of kept) {
      const value = renamed(before);
      this.records.set(old.subarray(before << Size.Shift, (before + 1) << Size.Shift), value << Size.Shift);
      const links = this.op(value) === Op.Alias ? [Word.Operands] : [Word.Previous, Word.Next];
      for (const word of links) this.setWord(value, word, renamed(this.word(value, word)));
      const start = this.word(value, Word.Operands);
      for (let at = start; at < start + this.operandCount(value); at++) this.pool[at] = renamed(this.pool[at]);
    }
    for (const [key, value] of this.leaves) this.leaves.set(key, renamed(value));
    return renamed;
  }

  /**
   * Makes this table a copy of another, with the same handles.
   * @internal
   */
  protected copyValues(other: ValueTable): void {
    [this.records, this.pool] = [other.records.slice(), other.pool.slice()];
    [this.seenOps, this.seenTypes] = [other.seenOps.slice(), other.seenTypes.slice()];
    [this.count, this.poolSize] = [other.count, other.poolSize];
    [this.objects, this.leaves] = [other.objects.slice(), new Map(other.leaves)];
  }

  /**
   * Makes `second` follow `first`, where `NO_VALUE` stands for an end of the block.
   * @internal
   */
  protected join(block: Block, first: Value, second: Value): void {
    if (first) this.setWord(first, Word.Next, second);
    else block.first = second;
    if (second) this.setWord(second, Word.Previous, first);
    else block.last = first;
  }

  /** @internal */
  protected forward(value: Value, replacement: Value): void {
    this.setHeader(value, Op.Alias, this.type(value), 0);
    this.setWord(value, Word.Operands, replacement);
    this.setWord(value, Word.OperandCount, 0);
  }

  /** @internal */
  protected word(value: Value, word: Word): number {
    return this.records[(value << Size.Shift) + word];
  }

  /** @internal */
  protected setWord(value: Value, word: Word, content: number): void {
    this.records[(value << Size.Shift) + word] = content;
  }

  /** @internal */
  protected setHeader(value: Value, op: Op, type: Type, flags: number): void {
    this.records[value << Size.Shift] = op | (type << 8) | (flags << 16);
    this.changes++;
  }

  /** @internal */
  protected allocate(op: Op, type: Type): Value {
    const value = (this.sharedFrom ? takeHandle(this.count) : this.count) as Value;
    this.count = value + 1;
    if (this.count << Size.Shift > this.records.length) this.records = grown(this.records, this.count << Size.Shift);
    setBit(this.seenOps, op);
    setBit(this.seenTypes, type);
    this.setHeader(value, op, type, 0);
    return value;
  }

  private keep(object: Detail | SourcePosition | bigint | undefined): number {
    return object === undefined ? 0 : this.objects.push(object) - 1;
  }

  private smallLeaf(type: Type, bits: number): Value {
    const wrapped = type === Type.I8 ? (bits << 24) >> 24 : type === Type.I16 ? (bits << 16) >> 16 : bits | 0;
    const value = this.leaf(wrapped * TYPE_COUNT + type, Op.Constant, type, undefined);
    this.setWord(value, Word.Operands, wrapped);
    return value;
  }

  private leaf(key: number | bigint | string | Slot, op: Op, type: Type, detail: Detail | bigint | undefined): Value {
    const known = this.leaves.get(key);
    if (known && this.op(known) === op) return known;
    const value = this.allocate(op, type);
    this.setWord(value, Word.Detail, this.keep(detail));
    this.leaves.set(key, value);
    return value;
  }
}
