/** Keeps vectors whole, so that the optimiser can hold them in registers even if the program names their lanes. */

import type { Value } from '@callframe/ir';
import { isLvalue } from '../check/nodes.ts';
import type { Expression, Initializer, Member } from '../check/tree.ts';
import { initialLanes } from '../check/vector-values.ts';
import type { Position } from '../source/source-map.ts';
import { type CType, hasVectorLanes, isAtomic, isVolatile, type VectorType } from '../types/types.ts';
import { addressOf, evaluate } from './expressions.ts';
import type { FunctionWriter } from './function-writer.ts';

type Lane = Member & { readonly base: { readonly type: VectorType } };

/**
 * Whether an expression is a lane that is reached through its whole vector. A lane of a vector that other code can see
 * is loaded and stored alone, as another thread may use its neighbours.
 */
export function isPrivateLane(node: Expression): node is Lane {
  if (node.kind !== 'member') return false;
  const { base, type } = node;
  if (base.type.kind !== 'vector' || !hasVectorLanes(base.type) || type.ir !== base.type.element.ir) return false;
  if (base.kind !== 'entity') return !isLvalue(base);
  return !base.entity.isStatic && !base.entity.isAddressTaken && !isVolatile(base.type);
}

export function readLane(writer: FunctionWriter, { base, field }: Lane): Value {
  return writer.extractLane(evaluate(writer, base), field.index);
}

export function writeLane(writer: FunctionWriter, { base, field }: Lane, lane: Value): Value {
  writer.store(addressOf(writer, base), writer.insertLane(evaluate(writer, base), lane, field.index));
  return lane;
}

function isSameVariable(left: Expression, right: Expression): boolean {
  return (
    left.kind === 'entity' &&
    right.kind === 'entity' &&
    left.entity === right.entity &&
    !isVolatile(left.type) &&
    !isAtomic(left.type)
  );
}

/** The vector that an initialiser makes, if it is one value of the IR and is given lane by lane. */
export function builtVector(
  writer: FunctionWriter,
  position: Position,
  type: CType,
  initializer: Initializer,
): Value | undefined {
  const lanes = type.kind === 'vector' && hasVectorLanes(type) ? initialLanes(position, type, initializer) : undefined;
  if (lanes?.every((lane) => isSameVariable(lane, lanes[0]))) return writer.splat(type.ir, evaluate(writer, lanes[0]));
  return (
    lanes &&
    writer.vector(
      type.ir,
      lanes.map((lane) => evaluate(writer, lane)),
    )
  );
}
