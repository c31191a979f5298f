import type { FunctionType, Import } from '@callframe/isa-wasm';
import { I32, I64 } from '../tree/expression.ts';

/**
 * Translated code takes the guest address at which to start, the route to that block, and how many more calls may
 * nest. It gives the address at which the guest must go on. Everything else travels in the processor's state.
 */
export const regionType: FunctionType = { parameters: [I32, I32, I32], results: [I32] };

/** The functions that every translated module imports, by index. */
export enum Service {
  /** (address, expected return address, depth): runs the guest until it comes to the expected address, or gives 1. */
  Resume,
  /** (address, statement): runs an instruction's correction, or else its `Helper`. Gives 1 if the interpreter must repeat it. */
  Helper,
  /** Like a region, for any address and with no route. If nothing is translated there, it returns at once. */
  Dispatch,
  /** (kind, left, right): the arithmetic flags. */
  Flags,
  /** (kind, left, right, condition): whether it holds. */
  Condition,
  /** (code, root): ends a region that has left in the middle. See `Exit`. */
  Exit,
  Count,
}

export const serviceTypes: readonly FunctionType[] = [
  regionType,
  { parameters: [I32, I32], results: [I32] },
  regionType,
  { parameters: [I32, I64, I64], results: [I32] },
  { parameters: [I32, I64, I64, I32], results: [I32] },
  { parameters: [I32, I32], results: [I32] },
];

/** The minimum covers the processor's state, so engines know that reading or writing a register cannot trap. */
export const memoryImport: Import = { module: 'imports', name: 'memory', kind: 'memory', limits: { minimum: 1 } };

/** Imported functions are named by their index. */
export function functionImport(type: FunctionType, index: number): Import {
  return { module: 'imports', name: String(index), kind: 'function', type };
}
