// Replaces each vector that the backend cannot hold by its parts: its halves, or without vectors its lanes. Signatures
// list the parts too.
import { reversePostorder } from '../../analysis/control-flow.ts';
import { widenedPart } from '../../arithmetic/vectors.ts';
import { Builder } from '../../build/builder.ts';
import { changeSlots } from '../../build/edits.ts';
import { compileError } from '../../diagnostics/diagnostic.ts';
import type { Block, Value } from '../../model/block.ts';
import type { IrFunction } from '../../model/function.ts';
import type { Module } from '../../model/module.ts';
import { Op, Trait } from '../../model/opcodes.ts';
import { hasTrait } from '../../model/traits.ts';
import {
  bitsOf,
  type DataType,
  flattenSignature,
  integerType,
  isScalar,
  isVector,
  laneTypeOf,
  type Signature,
  type Type,
  typeName,
  vectorType,
} from '../../model/types.ts';
import { computeLanes, regroup } from './lanes.ts';

/** The types of a vector's parts, unless it is whole on a backend whose vectors have up to `widest` bits. */
export function partTypesOf(type: DataType, widest: number): Type[] | undefined {
  if (!isScalar(type) || !isVector(type) || bitsOf(type) <= widest) return undefined;
  const part = widest > 0 ? vectorType(laneTypeOf(type), widest) : laneTypeOf(type);
  return new Array(bitsOf(type) / bitsOf(part)).fill(part);
}

/** Leaves a function with no vector of more than `widest` bits. */
export function splitVectors(module: Module, fn: IrFunction, widest: number): void {
  fn.removeUnreachableBlocks();
  new VectorSplitter(module, fn, widest).run();
}

class VectorSplitter extends Builder {
  private readonly widest: number;
  private readonly parts = new Map<Value, Value[]>();

  constructor(module: Module, fn: IrFunction, widest: number) {
    super(module, fn);
    this.widest = widest;
  }

  run(): void {
    const { fn } = this;
    if (fn.entry.parameters.some(this.isSplit)) changeSlots(fn, (slot) => ({ ...slot, parameter: undefined }));
    fn.signature = this.flattened(fn.signature);
    const changed = fn.blocks.filter((block) => this.splitParameters(block));
    for (const block of reversePostorder(fn)) {
      for (let at = block.first, next = at; at; at = next) {
        next = fn.afterResults(at);
        if ([...fn.resultsOf(at), ...fn.operands(at)].some(this.isSplit)) this.split(at);
      }
    }
    for (const { arguments: values } of changed.flatMap((block) => block.predecessors)) {
      values.push(...values.splice(0).flatMap(this.partsOf));
    }
  }

  private readonly isSplit = (value: Value): boolean => partTypesOf(this.fn.type(value), this.widest) !== undefined;

  private typesOf(value: Value): Type[] {
    return partTypesOf(this.fn.type(value), this.widest) ?? [this.fn.type(value)];
  }

  private readonly partsOf = (value: Value): Value[] => {
    const { fn } = this;
    if (!this.isSplit(value)) return [value];
    return (
      this.parts.get(value)?.map((part) => fn.resolve(part)) ??
      this.typesOf(value).map((type, index) => fn.constant(type, fn.bits(value) >> BigInt(index * bitsOf(type))))
    );
  };

  private flattened(signature: Signature): Signature {
    return flattenSignature(signature, (type) => partTypesOf(type, this.widest));
  }

  private splitParameters(block: Block): boolean {
    if (!block.parameters.some(this.isSplit)) return false;
    for (const parameter of block.parameters.splice(0)) {
      const add = (type: Type): Value => this.fn.addParameter(block, type);
      if (this.isSplit(parameter)) this.parts.set(parameter, this.typesOf(parameter).map(add));
      else block.parameters.push(parameter);
    }
    return true;
  }

  private split(instruction: Value): void {
    const { fn } = this;
    const operands = fn.operands(instruction).map(this.partsOf);
    if (fn.op(instruction) === Op.Return) {
      fn.rewrite(instruction, Op.Return, operands.flat());
      return;
    }
    this.moveBefore(instruction);
    const results = fn.resultsOf(instruction);
    const parts = this.compute(instruction, operands);
    if (results.length === 0) fn.remove(instruction);
    for (const result of results) {
      const own = parts.splice(0, this.typesOf(result).length);
      if (this.isSplit(result)) this.parts.set(result, own);
      if (this.isSplit(result)) fn.remove(result);
      else fn.replace(result, own[0]);
    }
  }

  /** Writes the instructions for each part, and gives the parts of all the results. */
  private compute(instruction: Value, operands: Value[][]): Value[] {
    const { fn } = this;
    const [op, flags, types] = [fn.op(instruction), fn.flags(instruction), this.typesOf(instruction)];
    const [[first] = [], ...rest] = operands;
    switch (op) {
      case Op.Call: {
        const signature = this.flattened(fn.detail<Op.Call>(instruction));
        return this.results(this.callAddress(first, signature, rest.flat(), flags));
      }
      case Op.VaArg:
        return types.map((type) => this.vaArg(first, type));
      case Op.Load: {
        const stored = this.storedTypeOf(types[0]);
        const length = bitsOf(fn.type(instruction)) / bitsOf(stored);
        const loaded = Array.from({ length }, (_, at) => this.load(stored, this.addressOf(first, stored, at), flags));
        return regroup(this, loaded, types[0]);
      }
      case Op.Store: {
        const stored = this.storedTypeOf(fn.type(rest[0][0]));
        for (const [at, part] of regroup(this, rest[0], stored).entries())
          this.store(this.addressOf(first, stored, at), part, flags);
        return [];
      }
      case Op.Assembly: {
        const vector = [...fn.resultsOf(instruction), ...fn.operands(instruction)].find(this.isSplit) as Value;
        const message = `this target has no register for ${typeName(fn.type(vector))}`;
        throw compileError('unsupported-type', message, this.position ?? fn.origin);
      }
      default:
        if (this.widest > 0) return this.computeHalves(instruction, operands);
        return computeLanes(this, op, fn.type(instruction), operands, fn.detail(instruction));
    }
  }

  /** Lanes that are narrower than a unit share one. */
  private storedTypeOf(part: Type): Type {
    const unitBits = this.module.layout?.unitBits ?? 8;
    return bitsOf(part) < unitBits ? integerType(unitBits) : part;
  }

  private addressOf(start: Value, part: Type, index: number): Value {
    return this.element(part, start, BigInt(index));
  }

  private computeHalves(instruction: Value, operands: Value[][]): Value[] {
    const { fn } = this;
    const [op, [type], [first, second]] = [fn.op(instruction), this.typesOf(instruction), operands];
    const laneCount = this.widest / bitsOf(laneTypeOf(fn.type(first[0])));
    if (hasTrait(op, Trait.Widening)) {
      const ops = hasTrait(op, Trait.Signed) ? [Op.SWidenLow, Op.SWidenHigh] : [Op.UWidenLow, Op.UWidenHigh];
      return ops.map((widening) => this.convert(widening, type, widenedPart(op, first)[0]));
    }
    switch (op) {
      case Op.ExtractLane:
      case Op.InsertLane: {
        const lane = fn.detail<Op.InsertLane>(instruction);
        const half = Math.floor(lane / laneCount);
        if (op === Op.ExtractLane) return [this.extractLane(first[half], lane % laneCount)];
        return first.with(half, this.insertLane(first[half], second[0], lane % laneCount));
      }
      case Op.Narrow:
        return operands.map((halves) => this.vectorOperation(op, type, halves));
      case Op.Shuffle: {
        const lanes = fn.detail<Op.Shuffle>(instruction);
        return [0, laneCount].map((start) => this.gather(operands.flat(), lanes.slice(start, start + laneCount)));
      }
      default:
        return [0, 1].map((half) =>
          this.vectorOperation(
            op,
            type,
            operands.map((operand) => operand[half] ?? operand[0]),
          ),
        );
    }
  }
}
