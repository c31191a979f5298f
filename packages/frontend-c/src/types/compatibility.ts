/** Compatible and composite types (C11 6.2.7). */

import { type CType, derived, type FunctionType, Rank } from './types.ts';

export function areCompatible(left: CType, right: CType): boolean {
  return left === right || (left.qualifiers === right.qualifiers && areCompatibleUnqualified(left, right));
}

/** Leaves the outermost qualifiers out of account. */
export function areCompatibleUnqualified(left: CType, right: CType): boolean {
  if (left === right || right.kind === 'invalid') return true;
  switch (left.kind) {
    case 'invalid':
      return true;
    case 'void':
      return right.kind === 'void';
    case 'integer':
      if (right.kind !== 'integer') return false;
      return left.enumeration && right.enumeration ? left.enumeration === right.enumeration : left.name === right.name;
    case 'float':
      return right.kind === 'float' && left.name === right.name;
    case 'pointer':
      return right.kind === 'pointer' && areCompatible(left.target, right.target);
    case 'vector':
      return right.kind === 'vector' && left.length === right.length && left.element.name === right.element.name;
    case 'record':
      return right.kind === 'record' && left.record === right.record;
    case 'array':
      return (
        right.kind === 'array' &&
        (left.length === undefined || right.length === undefined || left.length === right.length) &&
        areCompatibleUnqualified(left.element, right.element)
      );
    case 'function':
      return right.kind === 'function' && areCompatibleFunctions(left, right);
  }
}

function areCompatibleFunctions(left: FunctionType, right: FunctionType): boolean {
  if (left.convention !== right.convention || !areCompatibleUnqualified(left.result, right.result)) return false;
  const [first, second] = [left.parameters, right.parameters];
  if (!first || !second)
    return !left.isVariadic && !right.isVariadic && (first ?? second ?? []).every(survivesPromotion);
  return (
    left.isVariadic === right.isVariadic &&
    first.length === second.length &&
    first.every((parameter, index) => areCompatibleParameters(parameter, second[index]))
  );
}

function areCompatibleParameters(left: CType, right: CType): boolean {
  const admits = (union: CType, other: CType): boolean =>
    union.kind === 'record' &&
    union.record.isTransparent &&
    union.record.fields.some(({ type }) => areCompatibleUnqualified(type, other));
  return areCompatibleUnqualified(left, right) || admits(left, right) || admits(right, left);
}

function survivesPromotion(type: CType): boolean {
  return type.kind === 'integer' ? type.rank >= Rank.Int : type.kind !== 'float' || type.name !== 'float';
}

/** The composite type, which has all the information of two compatible types. Where they agree, it is `later`. */
export function composite(earlier: CType, later: CType): CType {
  if (earlier === later) return later;
  if (earlier.kind === 'pointer' && later.kind === 'pointer') {
    const target = composite(earlier.target, later.target);
    return target === later.target ? later : derived(later, { target, alias: undefined });
  }
  if (earlier.kind === 'array' && later.kind === 'array') {
    const element = composite(earlier.element, later.element);
    const length = later.length ?? earlier.length;
    const variableLength = length === undefined ? (later.variableLength ?? earlier.variableLength) : undefined;
    const isSame = element === later.element && length === later.length && variableLength === later.variableLength;
    return isSame ? later : derived(later, { element, length, variableLength, alias: undefined });
  }
  if (earlier.kind === 'function' && later.kind === 'function') {
    const result = composite(earlier.result, later.result);
    const known = earlier.parameters;
    const parameters = later.parameters?.map((type, index) => composite(known?.[index] ?? type, type)) ?? known;
    const isSame = result === later.result && (parameters ?? []).every((type, at) => type === later.parameters?.[at]);
    return isSame && (later.parameters || !known) ? later : derived(later, { result, parameters, alias: undefined });
  }
  return later;
}
