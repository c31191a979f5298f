// The rules about vectors' shapes that the opcode table cannot state.
import type { Detail } from '../model/details.ts';
import { Op, Trait } from '../model/opcodes.ts';
import { hasTrait } from '../model/traits.ts';
import { bitsOf, isFloat, isVector, laneCountOf, laneTypeOf, maskTypeOf, Type, typeName } from '../model/types.ts';

function cannotMake(type: Type, types: readonly Type[]): string {
  return `cannot make ${typeName(type)} from ${types.map(typeName).join(' and ')}`;
}

/** Checks an operation that works lane by lane. Only a shift's count and a condition may be scalars. */
export function laneFlaw(op: Op, type: Type, types: readonly Type[]): string | undefined {
  const scalarAt = op === Op.Select ? 0 : hasTrait(op, Trait.Shift | Trait.Rotation) ? 1 : -1;
  const fits = (operand: Type, index: number): boolean =>
    isVector(operand) ? maskTypeOf(operand) === maskTypeOf(type) : index === scalarAt;
  return isVector(type) && types.every(fits) ? undefined : cannotMake(type, types);
}

/** Checks an operation that moves lanes or changes their width. */
export function shapeFlaw(op: Op, type: Type, types: readonly Type[], detail: Detail | undefined): string | undefined {
  const [from] = types;
  const [toLane, fromLane] = [laneTypeOf(type), laneTypeOf(from ?? type)];
  const makes = (fits: boolean): string | undefined =>
    fits && bitsOf(type) === bitsOf(from) ? undefined : cannotMake(type, [from]);
  const names = (lanes: readonly number[], count: number): string | undefined =>
    lanes.every((lane) => lane >= 0 && lane < count) ? undefined : `names a lane that is not from 0 to ${count - 1}`;
  if (hasTrait(op, Trait.Widening)) {
    const isAllowed = hasTrait(op, Trait.Unsigned) ? !isFloat(toLane) : toLane === Type.F64;
    return makes(bitsOf(toLane) === 2 * bitsOf(fromLane) && (isFloat(toLane) ? isAllowed : !isFloat(fromLane)));
  }
  switch (op) {
    case Op.ExtractLane:
      return type === fromLane ? names([detail as number], laneCountOf(from)) : cannotMake(type, [from]);
    case Op.InsertLane:
      return names([detail as number], laneCountOf(type));
    case Op.Shuffle: {
      const [lanes, count] = [detail as readonly number[], laneCountOf(type)];
      return lanes.length === count ? names(lanes, 2 * count) : `must list ${count} lanes`;
    }
    case Op.Narrow:
      return makes(
        2 * bitsOf(toLane) === bitsOf(fromLane) && (isFloat(fromLane) ? fromLane === Type.F64 : !isFloat(toLane)),
      );
    case Op.MaskedLoad:
    case Op.MaskedStore:
      return types[1] === maskTypeOf(types[2] ?? type) ? undefined : 'needs a mask with one lane for each of its own';
    case Op.DotPairs:
      return makes(toLane === Type.I32 && fromLane === Type.I16);
    case Op.SumDiffs:
      return makes(toLane === Type.I64 && fromLane === Type.I8);
    default:
      return undefined;
  }
}
