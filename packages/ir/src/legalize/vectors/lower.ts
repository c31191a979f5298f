// Vectors are lowered in two steps. split.ts replaces those that the backend cannot hold by their halves or lanes.
// Then each operation that the backend lacks on a vector that it does hold becomes a formula, or is done lane by lane.

import { Builder } from '../../build/builder.ts';
import { changeImports } from '../../build/edits.ts';
import type { Capabilities, VectorCapabilities } from '../../contracts/backend.ts';
import { capabilitiesFor } from '../../contracts/function-target.ts';
import { compileError } from '../../diagnostics/diagnostic.ts';
import type { Value } from '../../model/block.ts';
import type { Detail } from '../../model/details.ts';
import type { IrFunction } from '../../model/function.ts';
import type { Module } from '../../model/module.ts';
import { Op, Trait } from '../../model/opcodes.ts';
import { hasTrait, isComparison, isPure } from '../../model/traits.ts';
import {
  bitsOf,
  flattenSignature,
  isVector,
  laneCountOf,
  laneTypeOf,
  maskTypeOf,
  resultsOf,
  Type,
  VECTOR_TYPES,
} from '../../model/types.ts';
import { vectorFormula, type Write } from './formulas.ts';
import { computeLanes } from './lanes.ts';
import { expandMaskedAccesses } from './masked.ts';
import { partTypesOf, splitVectors } from './split.ts';
import { wrappedSignature, wrapVectors } from './wrap.ts';

/** Leaves a module with only the vector types and operations that a backend takes. */
export function lowerVectors(module: Module, capabilities: Capabilities): void {
  const bitsIn = (fn: IrFunction): number => capabilitiesFor(capabilities, fn).vectors?.bits ?? 0;
  const bits = capabilities.vectors?.bits ?? 0;
  const wraps = capabilities.aggregates && bits > 0;
  if (wraps) changeImports(module, (signature) => wrappedSignature(signature, bits));
  changeImports(module, (signature) => flattenSignature(signature, (type) => partTypesOf(type, bits)));
  const { functions } = module;
  const areAlike = functions.every((fn) => bitsIn(fn) === bits);
  for (const fn of functions) {
    const widest = widestVectorIn(fn);
    if (widest === 0) continue;
    const { vectors } = capabilitiesFor(capabilities, fn);
    if (!areAlike) refuseUnlikeCalls(module, fn, bitsIn);
    expandMaskedAccesses(module, fn, vectors);
    if (wraps && widest > bitsIn(fn)) wrapVectors(module, fn, bitsIn(fn));
    if (widest > bitsIn(fn)) splitVectors(module, fn, bitsIn(fn));
    if (vectors) new VectorExpander(module, fn, vectors).run();
  }
}

/** In bits, or 0 if the function has never had a vector. */
function widestVectorIn(fn: IrFunction): number {
  const results = resultsOf(fn.signature);
  const isUsed = (type: Type): boolean => fn.mentions(type) || results.some((result) => result.type === type);
  return VECTOR_TYPES.reduce((widest, type) => (isUsed(type) ? Math.max(widest, bitsOf(type)) : widest), 0);
}

/** Two functions with different extensions would not agree on how a vector travels that only one of them holds. */
function refuseUnlikeCalls(module: Module, fn: IrFunction, bitsIn: (fn: IrFunction) => number): void {
  fn.forEachUse((used, user) => {
    if (fn.op(user) !== Op.Call || fn.op(used) !== Op.Symbol || used !== fn.operand(user, 0)) return;
    const callee = module.symbols.get(fn.detail<Op.Symbol>(used));
    if (callee?.kind !== 'function' || bitsIn(callee) === bitsIn(fn)) return;
    const bits = Math.min(bitsIn(callee), bitsIn(fn));
    if (![user, ...fn.operands(user)].some((value) => partTypesOf(fn.type(value), bits))) return;
    const message = `'${fn.name}' and '${callee.name}' cannot pass this vector, as only one has the extension that holds it`;
    throw compileError('unsupported-type', message, fn.position(user) ?? fn.origin);
  });
}

/** What an operation costs a backend that has it. Every backend with vectors has those that only move or combine bits. */
function nativeCost(vectors: VectorCapabilities, op: Op, type: Type, from: Type, detail?: Detail): number | undefined {
  if (op === Op.Bitcast) return 0;
  const isRequired = hasTrait(op, Trait.Logic) || (hasTrait(op, Trait.Vector) && hasTrait(op, Trait.Required));
  const lanes = op === Op.Shuffle ? (detail as readonly number[]) : undefined;
  return vectors.cost(op, type, from, lanes) ?? (isRequired ? 1 : undefined);
}

/** The type that a formula computes on: a comparison's operands', and else integer lanes. */
function formulaTypeOf(op: Op, type: Type, from: Type): Type {
  return isComparison(op) ? from : maskTypeOf(type);
}

/**
 * About how many instructions a pure vector operation takes once it is legalised, or undefined if it would be done lane
 * by lane. The arguments are those of `VectorCapabilities.cost`.
 */
export function vectorCost(
  vectors: VectorCapabilities,
  op: Op,
  type: Type,
  from: Type,
  lanes?: readonly number[],
): number | undefined {
  const native = nativeCost(vectors, op, type, from, lanes);
  if (native !== undefined) return native;
  if (op === Op.Select && !isVector(from)) return 3 + (vectorCost(vectors, op, type, maskTypeOf(type)) ?? 0);
  const working = formulaTypeOf(op, type, from);
  const formula = formulaFor(vectors, op, working);
  let total = 0;
  const count: Write<number> = (step) => {
    const stepFrom = hasTrait(step, Trait.Shift) && !isVector(from) ? Type.I32 : working;
    total += vectorCost(vectors, step, working, stepFrom) ?? Number.NaN;
    return total;
  };
  formula?.(count, [0, 0, 0]);
  return formula && !Number.isNaN(total) ? total : undefined;
}

function formulaFor(vectors: VectorCapabilities, op: Op, type: Type): ReturnType<typeof vectorFormula> {
  return vectorFormula(op, laneTypeOf(type), (other) => vectors.cost(other, type, type) !== undefined);
}

/** A builder that expands the vector operations that it is asked to write and the backend lacks. */
class VectorExpander extends Builder {
  private readonly vectors: VectorCapabilities;

  constructor(module: Module, fn: IrFunction, vectors: VectorCapabilities) {
    super(module, fn);
    this.vectors = vectors;
  }

  run(): void {
    const { fn } = this;
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        const op = fn.op(at);
        if (!fn.worksOnVectors(at) || !(isPure(op) || hasTrait(op, Trait.Division))) continue;
        this.moveBefore(at);
        this.narrowScalarOperand(at);
        const expanded = this.expand(op, fn.type(at), fn.operands(at), fn.detail(at));
        if (expanded) fn.replace(at, expanded);
      }
    }
  }

  /** Makes a scalar count or condition an `i32`. */
  private narrowScalarOperand(instruction: Value): void {
    const { fn } = this;
    const op = fn.op(instruction);
    if (op !== Op.Select && !hasTrait(op, Trait.Shift | Trait.Rotation)) return;
    const index = op === Op.Select ? 0 : 1;
    const operand = fn.operand(instruction, index);
    if (isVector(fn.type(operand)) || fn.type(operand) === Type.I32) return;
    const narrowed = op === Op.Select ? this.compare(Op.Ne, operand, 0n) : this.resize(operand, Type.I32, 'zero');
    fn.setOperand(instruction, index, narrowed);
  }

  private expand(op: Op, type: Type, operands: Value[], detail?: Detail): Value | undefined {
    const { fn, vectors } = this;
    const from = fn.type(operands[hasTrait(op, Trait.Shift | Trait.Rotation) ? 1 : 0]);
    if (nativeCost(vectors, op, type, from, detail) !== undefined) return undefined;
    if (op === Op.Select && !isVector(from)) {
      const mask = maskTypeOf(type);
      const lane = this.unary(Op.Neg, this.compare(Op.Ne, operands[0], 0n, laneTypeOf(mask)));
      return this.write(op, type, [this.splat(mask, lane), operands[1], operands[2]]);
    }
    const working = formulaTypeOf(op, type, from);
    const formula = formulaFor(vectors, op, working);
    if (formula && vectorCost(vectors, op, type, from) !== undefined) {
      const inputs = operands.map((operand) => this.cast(operand, working));
      return this.cast(formula(this.step, inputs), type);
    }
    const lanes = operands.map((operand) =>
      Array.from({ length: laneCountOf(fn.type(operand)) }, (_, index) =>
        isVector(fn.type(operand)) ? this.extractLane(operand, index) : operand,
      ),
    );
    return this.vector(type, computeLanes(this, op, type, lanes, detail));
  }

  private write(op: Op, type: Type, operands: Value[]): Value {
    return this.expand(op, type, operands) ?? this.emit(op, type, operands);
  }

  private readonly step: Write<Value> = (op, ...operands) => {
    const { fn } = this;
    const type = fn.type(operands.find((operand) => typeof operand !== 'bigint') as Value);
    const constantType = hasTrait(op, Trait.Shift) ? Type.I32 : type;
    const values = operands.map((each) => (typeof each === 'bigint' ? this.constant(constantType, each) : each));
    // A rotation's formula negates its count, which may be a scalar.
    return isVector(type) ? this.write(op, type, values) : this.unary(op, values[0]);
  };

  private cast(value: Value, type: Type): Value {
    const from = this.fn.type(value);
    return from === type || !isVector(from) ? value : this.convert(Op.Bitcast, type, value);
  }
}
