/** The builtins that move and convert the lanes of vectors. */

import { Op } from '@callframe/ir';
import type * as syntax from '../../parse/syntax.ts';
import { Token } from '../../source/tokens.ts';
import { describe } from '../../types/describe.ts';
import { hasVectorLanes, unqualified, type VectorType } from '../../types/types.ts';
import type { Checker } from '../checker.ts';
import { typeOfName } from '../declarators.ts';
import { rvalue } from '../expressions.ts';
import { addressOf, asValue, dereference, sequence, shared } from '../nodes.ts';
import type { Expression } from '../tree.ts';
import { selectLane } from '../vector-operators.ts';
import { constantLanes, joinLanes, joinPieces, splitVector } from '../vector-values.ts';
import { type Builtin, BuiltinUse } from './builtin.ts';

/** The listed lanes of one or two vectors. Those of the second count on from those of the first. */
function permuted(
  { position }: BuiltinUse,
  type: VectorType,
  sources: readonly Expression[],
  lanes: readonly number[],
): Expression {
  const isWhole = hasVectorLanes(type) && sources.every((source) => source.type.ir === type.ir);
  if (isWhole && !sources.every(constantLanes)) {
    const [first, second = first] = sources.map(shared);
    return { kind: 'operation', position, type, op: Op.Shuffle, args: [first, second], lanes };
  }
  const splits = sources.map((source) => splitVector(source, type.element));
  const pieces = splits.flatMap((split) => split.pieces);
  const effects = splits.flatMap((split) => split.effects);
  return sequence(
    effects,
    joinLanes(
      position,
      type,
      lanes.map((lane) => pieces[lane]),
    ),
  );
}

/** gcc's takes the lanes' numbers from a vector, modulo the count of lanes. */
const shuffle: Builtin = {
  least: 2,
  most: 3,
  expand(use, args) {
    const { checker, position } = use;
    const [sources, mask] = [args.slice(0, -1), args[args.length - 1]];
    const type = unqualified(sources[0].type);
    if (type.kind !== 'vector') return use.reject(`needs a vector, not ${describe(type)}`);
    if (
      mask.type.kind !== 'vector' ||
      mask.type.element.kind !== 'integer' ||
      mask.type.length !== type.length ||
      mask.type.size !== type.size
    )
      return use.reject(`needs a vector of integers with the shape of ${describe(type)} as its last argument`);
    const vectors = sources.map((source, index) => use.argument(source, type, index + 1));
    if (vectors.some((vector) => vector.type.kind === 'invalid')) return checker.invalid(position);
    const count = type.length * vectors.length;
    const known = constantLanes(mask)?.map((lane) =>
      lane.kind === 'constant' ? Number(lane.value & BigInt(count - 1)) : 0,
    );
    if (known) return permuted(use, type, vectors, known);

    // The table is an object, so that a lane with a computed number can be loaded from it.
    const tableType = checker.types.vectorOf(type.element, count);
    const address = shared(
      addressOf(position, checker.types.pointerTo(tableType), joinPieces(position, tableType, vectors)),
    );
    const table = dereference(position, tableType, address);
    const { effects, pieces } = splitVector(mask, mask.type.element);
    const lanes = pieces.map((lane) =>
      selectLane(checker, position, table, tableType, use.apply(lane, Token.Ampersand, count - 1)),
    );
    return sequence([address, ...effects], joinLanes(position, type, lanes));
  },
};

/** clang's takes them as constants, of which -1 asks for any value, and may change the count of lanes. */
const shufflevector: Builtin = {
  least: 3,
  most: Number.POSITIVE_INFINITY,
  expand(use, [first, second, ...numbers]) {
    const [left, right] = [first.type, second.type];
    if (left.kind !== 'vector' || right.kind !== 'vector' || left.element.name !== right.element.name)
      return use.reject('needs two vectors with lanes of one type');
    const count = left.length + right.length;
    const lanes = numbers.map((each) =>
      each.kind === 'constant' && each.type.kind === 'integer' ? Number(each.value) : count,
    );
    if (lanes.some((lane) => lane < -1 || lane >= count))
      return use.reject(`needs constants from -1 to ${count - 1} to number the lanes`);
    if (lanes.length & (lanes.length - 1)) return use.reject('must be given as many numbers as some power of two');
    const type = use.checker.types.vectorOf(left.element, lanes.length);
    return permuted(
      use,
      type,
      [first, second],
      lanes.map((lane, index) => (lane < 0 ? index % count : lane)),
    );
  },
};

export const VECTOR_BUILTINS: Readonly<Record<string, Builtin>> = { shuffle, shufflevector };

/** `__builtin_convertvector` converts each lane as a cast would. */
export function convertVector(checker: Checker, { position, operand, type: name }: syntax.ConvertVector): Expression {
  const use = new BuiltinUse(checker, '__builtin_convertvector', position);
  const value = rvalue(checker, operand);
  const [from, type] = [value.type, unqualified(typeOfName(checker, name))];
  if (from.kind === 'invalid' || type.kind === 'invalid') return checker.invalid(position);
  if (from.kind !== 'vector' || type.kind !== 'vector' || from.length !== type.length)
    return use.reject(`needs two vector types with as many lanes, not ${describe(from)} and ${describe(type)}`);
  if (from.element.ir === type.element.ir) return asValue(value, type);
  if (hasVectorLanes(from) && from.size === type.size && !constantLanes(value)) {
    const isSigned = [from, type].some(({ element }) => element.kind === 'integer' && element.isSigned);
    const op = type.element.kind === 'float' ? (isSigned ? Op.SToF : Op.UToF) : isSigned ? Op.FToS : Op.FToU;
    return { kind: 'operation', position, type, op, args: [value] };
  }
  const { effects, pieces } = splitVector(value, from.element);
  return sequence(effects, joinLanes(position, type, pieces));
}
