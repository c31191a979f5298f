import { floatFromNumber } from '../arithmetic/floats.ts';
import { bitsOfLanes, splatBits } from '../arithmetic/vectors.ts';
import { type Block, NO_VALUE, type Value } from '../model/block.ts';
import type { Detail, InlineAssembly, SourcePosition, SwitchCase, TrapReason } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import { placementOf, sizeOf } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op, Trait } from '../model/opcodes.ts';
import { hasTrait, isTerminator } from '../model/traits.ts';
import {
  bitsOf,
  type DataType,
  isFloat,
  isPortable,
  isScalar,
  isVector,
  laneTypeOf,
  maskTypeOf,
  type Signature,
  type StructType,
  Type,
} from '../model/types.ts';
import { foldedVector, simplified } from './simplified.ts';

/** The operations whose two operands may differ in type. */
const MIXES_TYPES = Trait.Shift | Trait.Rotation | Trait.CountsUnits;

const OVERFLOW_TESTS = {
  [Op.Add]: { signed: Op.SAddOverflow, unsigned: Op.UAddOverflow },
  [Op.Sub]: { signed: Op.SSubOverflow, unsigned: Op.USubOverflow },
  [Op.Mul]: { signed: Op.SMulOverflow, unsigned: Op.UMulOverflow },
};

/** A block, with the arguments for its parameters if it has any. */
export type Destination = Block | readonly [Block, ...Value[]];

/**
 * Writes instructions at a cursor. Operations on constants, and identities such as `x + 0`, are folded and write no
 * instruction. Code written after a terminator goes to a new block, which nothing reaches.
 */
export class Builder {
  readonly module: Module;
  readonly fn: IrFunction;
  /** Given to each instruction that is written. */
  position: SourcePosition | undefined;
  private current: Block;
  private before: Value = NO_VALUE;

  /** The cursor starts at the end of the function's entry block. */
  constructor(module: Module, fn: IrFunction) {
    this.module = module;
    this.fn = fn;
    this.current = fn.entry;
  }

  /** The block of the cursor. */
  get block(): Block {
    return this.current;
  }

  /** Whether the cursor stands after a terminator. */
  get terminated(): boolean {
    return !this.before && isTerminator(this.fn.op(this.current.last));
  }

  /** Moves the cursor to the end of a block. */
  moveTo(block: Block): void {
    this.current = block;
    this.before = NO_VALUE;
  }

  /** Moves the cursor to just before an instruction, and adopts its source position. */
  moveBefore(instruction: Value): void {
    this.current = this.fn.blockOf(instruction);
    this.before = instruction;
    this.position = this.fn.position(instruction);
  }

  /** A new block with parameters of these types. The cursor stays. */
  addBlock(...parameters: Type[]): Block {
    const block = this.fn.addBlock();
    for (const type of parameters) this.fn.addParameter(block, type);
    return block;
  }

  /** Writes any instruction, just as given. */
  emit(op: Op, type: Type, operands: readonly Value[], detail?: Detail, flags: Flag = Flag.None): Value {
    if (this.terminated) this.moveTo(this.fn.addBlock());
    const instruction = this.fn.create(op, type, operands, detail);
    this.fn.setPosition(instruction, this.position);
    if (flags) this.fn.setFlags(instruction, flags);
    this.fn.insert(instruction, this.current, this.before);
    return instruction;
  }

  /** An integer or pointer constant, or the float nearest to the number. A vector has it in every lane. */
  constant(type: Type, value: number | bigint): Value {
    const lane = laneTypeOf(type);
    const bits = isFloat(lane) ? floatFromNumber(lane, Number(value)) : value;
    return this.fn.constant(type, lane === type ? bits : splatBits(type, BigInt(bits)));
  }

  /** An operation whose result has its operand's type. */
  unary(op: Op, operand: Value): Value {
    return this.pure(op, this.fn.type(operand), [operand]);
  }

  /** An operation whose result has its first operand's type. A `bigint` stands for a constant of that type. */
  binary(op: Op, left: Value, right: Value | bigint, flags: Flag = Flag.None): Value {
    const type = this.fn.type(left);
    const isCommonCount = typeof right === 'bigint' && isVector(type) && hasTrait(op, MIXES_TYPES);
    return this.pure(op, type, [left, isCommonCount ? this.constant(Type.I32, right) : this.like(left, right)], flags);
  }

  /** `add`, `sub` or `mul`: the wrapped result, and 1 if the true one does not fit, else 0. */
  checked(
    op: Op.Add | Op.Sub | Op.Mul,
    reading: 'signed' | 'unsigned',
    left: Value,
    right: Value | bigint,
  ): [result: Value, overflow: Value] {
    return [this.binary(op, left, right), this.compare(OVERFLOW_TESTS[op][reading], left, right)];
  }

  /** A quotient and its remainder. Optimised code gets both from one division. */
  divide(reading: 'signed' | 'unsigned', left: Value, right: Value | bigint): [quotient: Value, remainder: Value] {
    const [quotient, remainder] = reading === 'signed' ? [Op.SDiv, Op.SRem] : [Op.UDiv, Op.URem];
    return [this.binary(quotient, left, right), this.binary(remainder, left, right)];
  }

  /** 1 or 0, in an integer type of the caller's choice. Vectors give a mask instead. */
  compare(op: Op, left: Value, right: Value | bigint, type: Type = Type.I32): Value {
    const from = this.fn.type(left);
    return this.pure(op, isVector(from) ? maskTypeOf(from) : type, [left, this.like(left, right)]);
  }

  /** One of the conversions, from `sext` to `inttoptr`, or a vector's widening. */
  convert(op: Op, type: Type, operand: Value): Value {
    const pointer = this.module.layout?.pointer;
    if (pointer && op === Op.IntToPtr) return this.pure(op, type, [this.resize(operand, pointer, 'zero')]);
    if (pointer && op === Op.PtrToInt) return this.resize(this.pure(op, pointer, [operand]), type, 'zero');
    return this.pure(op, type, [operand]);
  }

  /** An integer extended or truncated to a type, or itself if it has that type. */
  resize(operand: Value, type: Type, extension: 'sign' | 'zero'): Value {
    const from = this.fn.type(operand);
    if (from !== type && (isPortable(type) || isPortable(from))) {
      return this.emit(extension === 'sign' ? Op.SExt : Op.ZExt, type, [operand]);
    }
    const growth = bitsOf(type) - bitsOf(this.fn.type(operand));
    if (growth === 0) return operand;
    return this.pure(growth < 0 ? Op.Trunc : extension === 'sign' ? Op.SExt : Op.ZExt, type, [operand]);
  }

  select(condition: Value, ifTrue: Value, ifFalse: Value): Value {
    if (ifTrue === ifFalse) return ifTrue;
    const isKnown = this.fn.op(condition) === Op.Constant && !isVector(this.fn.type(condition));
    if (isKnown) return this.fn.bits(condition) ? ifTrue : ifFalse;
    return this.emit(Op.Select, this.fn.type(ifTrue), [condition, ifTrue, ifFalse]);
  }

  /** Any pure operation that gives or takes vectors, such as `narrow`. */
  vectorOperation(op: Op, type: Type, operands: readonly Value[], detail?: Detail): Value {
    return foldedVector(this.fn, op, type, operands, detail) || this.emit(op, type, operands, detail);
  }

  /** A vector of a type, with a scalar in every lane. */
  splat(type: Type, lane: Value): Value {
    return this.vectorOperation(Op.Splat, type, [lane]);
  }

  /** A vector of a type, from a scalar for each lane. */
  vector(type: Type, lanes: readonly Value[]): Value {
    const { fn } = this;
    const isConstant = (lane: Value): boolean => fn.op(lane) === Op.Constant;
    const constants = lanes.map((lane) => (isConstant(lane) ? fn.bits(lane) : 0n));
    const hasConstants = lanes.some(isConstant);
    let vector = hasConstants ? fn.constant(type, bitsOfLanes(type, constants)) : this.splat(type, lanes[0]);
    for (const [index, lane] of lanes.entries()) {
      if (hasConstants ? !isConstant(lane) : lane !== lanes[0]) vector = this.insertLane(vector, lane, index);
    }
    return vector;
  }

  extractLane(vector: Value, index: number): Value {
    return this.vectorOperation(Op.ExtractLane, laneTypeOf(this.fn.type(vector)), [vector], index);
  }

  insertLane(vector: Value, lane: Value, index: number): Value {
    return this.vectorOperation(Op.InsertLane, this.fn.type(vector), [vector, lane], index);
  }

  /** The listed lanes of two vectors of one type. The second vector's lanes count on from the first's. */
  shuffle(first: Value, second: Value, lanes: readonly number[]): Value {
    if (lanes.every((lane, index) => lane === index)) return first;
    if (lanes.every((lane, index) => lane === index + lanes.length)) return second;
    return this.vectorOperation(Op.Shuffle, this.fn.type(first), [first, second], lanes);
  }

  /** The listed lanes of any number of vectors. Each shuffle brings in the lanes of one more of them. */
  gather(vectors: readonly Value[], lanes: readonly number[]): Value {
    const count = lanes.length;
    const sourceOf = (lane: number): Value => vectors[Math.floor(lane / count)];
    const [first, second = first, ...others] = new Set(lanes.map(sourceOf));
    const firstLanes = lanes.map((lane) => (lane % count) + (sourceOf(lane) === first ? 0 : count));
    return others.reduce(
      (gathered, source) =>
        this.shuffle(
          gathered,
          source,
          lanes.map((lane, index) => (sourceOf(lane) === source ? count + (lane % count) : index)),
        ),
      this.shuffle(first, second, firstLanes),
    );
  }

  /** An address moved by a signed number of units. */
  offset(address: Value, units: Value | bigint): Value {
    return this.pure(Op.Offset, Type.Ptr, [address, this.pointerWide(units, 'sign')]);
  }

  /** The size of a type in units, as an integer of type `as`. */
  sizeOf(type: DataType, as: Type = this.module.layout?.pointer ?? Type.I32): Value {
    const { layout } = this.module;
    return layout ? this.fn.constant(as, sizeOf(layout, type)) : this.emit(Op.SizeOf, as, [], type);
  }

  /** The address of a field of the struct at an address. */
  field(struct: StructType, address: Value, index: number): Value {
    const { layout } = this.module;
    if (layout) return this.offset(address, BigInt(placementOf(layout, struct).offsets[index]));
    return this.emit(Op.Field, Type.Ptr, [address], { struct, index });
  }

  /** An address moved by a signed number of objects of a type. */
  element(type: DataType, address: Value, index: Value | bigint): Value {
    const count = this.pointerWide(index, 'sign');
    if (!this.module.layout) return this.emit(Op.Element, Type.Ptr, [address, count], type);
    return this.offset(address, this.binary(Op.Mul, count, this.sizeOf(type)));
  }

  load(type: Type, address: Value, flags: Flag = Flag.None): Value {
    return this.emit(Op.Load, type, [address], undefined, flags);
  }

  store(address: Value, value: Value, flags: Flag = Flag.None): void {
    this.emit(Op.Store, Type.Void, [address, value], undefined, flags);
  }

  /** Copies units between two ranges that are equal or do not overlap. */
  copy(to: Value, from: Value, units: Value | bigint, flags: Flag = Flag.None): void {
    this.emit(Op.Copy, Type.Void, [to, from, this.pointerWide(units, 'zero')], undefined, flags);
  }

  /** Sets each of some units to the low bits of an integer. */
  fill(to: Value, unit: Value, units: Value | bigint, flags: Flag = Flag.None): void {
    this.emit(Op.Fill, Type.Void, [to, unit, this.pointerWide(units, 'zero')], undefined, flags);
  }

  alloca(units: Value | bigint): Value {
    return this.emit(Op.Alloca, Type.Ptr, [this.pointerWide(units, 'zero')]);
  }

  /** Calls a function that the module defines or imports. Extra arguments of a variadic one must be scalars. */
  call(name: string, values: readonly Value[], flags: Flag = Flag.None): Value {
    const declared = this.module.signatureOf(name);
    if (!declared) throw new TypeError(`'${name}' must be defined or imported as a function before it is called`);
    return this.callAddress(this.fn.symbol(name), signatureOfCall(this.fn, declared, values), values, flags);
  }

  /**
   * Calls any address. `signature` lists every argument of this call. If its result is an aggregate, `values` starts
   * with the address that receives it, and the call has no value.
   */
  callAddress(callee: Value, signature: Signature, values: readonly Value[], flags: Flag = Flag.None): Value {
    const result = signature.result?.type;
    const type = result !== undefined && isScalar(result) ? result : Type.Void;
    const call = this.emit(Op.Call, type, [callee, ...values], signature, flags);
    if (signature.furtherResults) {
      const further = this.module.resultTypes(signature).slice(1);
      for (const [index, each] of further.entries()) this.emit(Op.Result, each, [call], index + 1);
    }
    return call;
  }

  /** All the results of a call, as in `const [a, b] = builder.results(builder.call('pair', []))`. */
  results(call: Value): Value[] {
    return this.fn.resultsOf(call);
  }

  /** Takes the next variadic argument: a scalar as the result, an aggregate into `destination`. */
  vaArg(list: Value, type: DataType, destination?: Value): Value {
    if (isScalar(type) && !destination) return this.emit(Op.VaArg, type, [list], type);
    if (!destination) throw new TypeError('an aggregate argument needs a destination');
    return this.emit(Op.VaArg, Type.Void, [list, destination], type);
  }

  /** Marks a place for `longjump`, and the function as reentered. */
  setJump(buffer: Value, type: Type): Value {
    this.fn.attributes.reentered = true;
    return this.emit(Op.SetJump, type, [buffer]);
  }

  /** Writes inline assembly and gives its outputs. */
  assembly(assembly: InlineAssembly, inputs: readonly Value[]): Value[] {
    const first = this.emit(Op.Assembly, assembly.outputs[0]?.type ?? Type.Void, inputs, assembly);
    return assembly.outputs.map(({ type }, index) => (index ? this.emit(Op.Result, type, [first], index) : first));
  }

  jump(to: Block, ...values: Value[]): void {
    this.emit(Op.Jump, Type.Void, []);
    this.addEdge(to, values);
  }

  /** Goes to `ifTrue` unless the integer is 0. */
  branch(condition: Value, ifTrue: Destination, ifFalse: Destination): void {
    const known = this.fn.op(condition) === Op.Constant;
    this.emit(known ? Op.Jump : Op.Branch, Type.Void, known ? [] : [condition]);
    if (!known || this.fn.bits(condition)) this.leadTo(ifTrue);
    if (!known || !this.fn.bits(condition)) this.leadTo(ifFalse);
  }

  /** The cases are signed ranges that do not overlap, in any order. */
  switch(value: Value, cases: readonly (SwitchCase & { readonly to: Destination })[], otherwise: Destination): void {
    const sorted = cases.toSorted((left, right) => (left.low < right.low ? -1 : 1));
    const ranges = sorted.map(({ low, high }) => ({ low, high }));
    this.emit(Op.Switch, Type.Void, [value], ranges);
    this.leadTo(otherwise);
    for (const { to } of sorted) this.leadTo(to);
  }

  /** Returns nothing, scalars, or a copy of the aggregate at an address. */
  return(...values: (Value | undefined)[]): void {
    this.emit(
      Op.Return,
      Type.Void,
      values.filter((value): value is Value => Boolean(value)),
    );
  }

  trap(reason: TrapReason = 'abort'): void {
    this.emit(Op.Trap, Type.Void, [], reason);
  }

  unreachable(): void {
    this.emit(Op.Unreachable, Type.Void, []);
  }

  /** Gives the terminator just written its next successor. */
  protected addEdge(to: Block, values: Value[]): void {
    this.fn.addEdge(this.current, to, values);
  }

  private leadTo(destination: Destination): void {
    const [block, ...values] = 'id' in destination ? [destination] : destination;
    this.addEdge(block, values);
  }

  private pure(op: Op, type: Type, operands: Value[], flags: Flag = Flag.None): Value {
    const { fn } = this;
    // Operands whose types disagree are not folded, so that the verifier reports them.
    const mayFold = operands.length !== 2 || fn.type(operands[0]) === fn.type(operands[1]) || hasTrait(op, MIXES_TYPES);
    return (
      (mayFold && simplified(this.module, fn, op, type, operands)) || this.emit(op, type, operands, undefined, flags)
    );
  }

  private like(model: Value, operand: Value | bigint): Value {
    return typeof operand === 'bigint' ? this.constant(this.fn.type(model), operand) : operand;
  }

  /** In a bound module, offsets and sizes are as wide as a pointer. */
  private pointerWide(operand: Value | bigint, extension: 'sign' | 'zero'): Value {
    const pointer = this.module.layout?.pointer;
    if (typeof operand === 'bigint') return this.fn.constant(pointer ?? Type.I64, operand);
    return pointer ? this.resize(operand, pointer, extension) : operand;
  }
}

/** The signature of a call to a declared function: its own, with the types of any variadic arguments added. */
export function signatureOfCall(fn: IrFunction, declared: Signature, values: readonly Value[]): Signature {
  if (declared.variadicFrom === undefined) return declared;
  const fixed = declared.variadicFrom + (declared.result && !isScalar(declared.result.type) ? 1 : 0);
  const extra = values.slice(fixed).map((value) => ({ type: fn.type(value) }));
  return { ...declared, parameters: [...declared.parameters, ...extra] };
}
