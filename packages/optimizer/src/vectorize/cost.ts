// The cost model counts instructions. It leaves out what addresses and counters cost, which is alike either way.
import {
  hasTrait,
  isPure,
  isVector,
  laneCountOf,
  Op,
  Trait,
  Type,
  type Value,
  type VectorCapabilities,
  vectorCost,
} from '@callframe/ir';
import type { Body } from '../program.ts';

/** Vector code must be this much cheaper, to pay for its set-up, its size and the model's errors. */
export const REQUIRED_GAIN = 1.25;

/** What a lane costs if an operation is done lane by lane: taking its operands out, the operation, and putting it back. */
const LANE_COST = 4;

/** What the vector instructions and the accesses among some instructions cost. */
export function vectorCostOf(body: Body, instructions: readonly Value[]): number {
  return instructions.reduce((sum, instruction) => sum + costOf(body, instruction), 0);
}

function costOf({ fn, program }: Body, instruction: Value): number {
  const vectors = program.capabilities.vectors as VectorCapabilities;
  const [op, type] = [fn.op(instruction), fn.type(instruction)];
  if (op === Op.MaskedLoad || op === Op.MaskedStore) {
    const data = op === Op.MaskedLoad ? type : fn.type(fn.operand(instruction, 2));
    return vectors.cost(op, data, Type.Ptr) ?? Number.POSITIVE_INFINITY;
  }
  if (hasTrait(op, Trait.ScalarAccess)) return 1;
  if (!fn.worksOnVectors(instruction)) return 0;
  if (!isPure(op)) {
    // Division by a constant becomes the upper half of a product, and a few shifts.
    const product = vectorCost(vectors, hasTrait(op, Trait.Signed) ? Op.SMulHigh : Op.UMulHigh, type, type);
    return product !== undefined ? product + 4 : Number.POSITIVE_INFINITY;
  }
  const operand = fn.type(fn.operand(instruction, hasTrait(op, Trait.Shift | Trait.Rotation) ? 1 : 0));
  const from = isVector(operand) || op === Op.Splat ? operand : Type.I32;
  const lanes = op === Op.Shuffle ? fn.detail<Op.Shuffle>(instruction) : undefined;
  return vectorCost(vectors, op, type, from, lanes) ?? LANE_COST * laneCountOf(type);
}

/** What a scalar instruction costs. A load extends its value for nothing. */
export function scalarCostOf({ fn }: Body, instruction: Value): number {
  const op = fn.op(instruction);
  if (hasTrait(op, Trait.Resize) || op === Op.Offset || op === Op.Jump) return 0;
  return hasTrait(op, Trait.Division) ? 4 : op === Op.Branch ? 2 : 1;
}
