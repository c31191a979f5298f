// Where a call's values travel. The answers are the backend's own, from the code that compiles the call.
import { type Backend, type CallLocations, type Place, type Signature, Type, type ValueLocation } from '@callframe/ir';

/** A function's signature, with its types as its language writes them. */
export interface DeclaredSignature {
  readonly name: string;
  readonly signature: Signature;
  readonly parameterTypes: readonly string[];
  readonly resultType: string;
}

interface DescribedValue extends ValueLocation {
  readonly name: string;
  readonly type: string;
}

/** One function on one target under one convention. It is plain data, fit for JSON. */
export interface CallDescription extends CallLocations {
  readonly function: string;
  readonly target: string;
  /** What offsets and sizes count. */
  readonly unitBits: number;
  /** For a variadic function, the last two are an `int` and a `double` that stand for the rest, each named `...`. */
  readonly arguments: readonly DescribedValue[];
  readonly result?: DescribedValue;
}

/** Asks a backend how it would call a function. */
export function describeCall(backend: Backend, declared: DeclaredSignature, convention: string): CallDescription {
  const { signature } = declared;
  const { c, unitBits } = backend.layout;
  const isVariadic = signature.variadicFrom !== undefined;
  const samples = isVariadic ? [{ type: c?.int ?? Type.I32 }, { type: c?.double ?? Type.F64 }] : [];
  const types = [...declared.parameterTypes, 'int', 'double'];
  const located = backend.locate({ ...signature, convention, parameters: [...signature.parameters, ...samples] });
  const nameOf = (index: number): string =>
    index < signature.parameters.length ? (signature.parameters[index].name ?? `#${index + 1}`) : '...';
  return {
    function: declared.name,
    target: backend.name,
    unitBits,
    ...located,
    convention,
    arguments: located.arguments.map((location, index) => ({ name: nameOf(index), type: types[index], ...location })),
    result: located.result && { name: 'result', type: declared.resultType, ...located.result },
  };
}

export function formatPlace(place: Place): string {
  if (place.kind === 'register') return place.register;
  if (place.kind === 'indexed') return `${place.area}[${place.index}]`;
  return `[${place.base}${place.offset < 0 ? '' : '+'}${place.offset}]`;
}

/** A table of the values and their places, each with the rule that put it there. */
export function formatCall(call: CallDescription): string {
  const rows = [...call.arguments, ...(call.result ? [call.result] : [])].map(
    ({ name, type, pieces, indirect, reason }) => {
      const places = pieces.map(({ place }) => formatPlace(place)).join(', ') || 'nowhere';
      return [name, type, indirect ? `address in ${places}` : places, reason];
    },
  );
  const widths = [0, 1, 2].map((column) => Math.max(...rows.map((row) => row[column].length)));
  return [
    `${call.function} on ${call.target}, ${call.convention}`,
    ...rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`),
    `  The ${call.cleanup} removes the arguments. Preserved: ${call.preserved.join(' ') || 'nothing is shared'}.`,
    '',
  ].join('\n');
}
