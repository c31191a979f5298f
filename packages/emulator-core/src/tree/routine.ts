import { instructions, type ValueType } from '@callframe/isa-wasm';
import { Expression, Kind } from './expression.ts';
import { Slot } from './variables.ts';

/** A computation too large to repeat in each instruction that needs it. It becomes a WebAssembly function. */
export interface Routine {
  readonly parameters: readonly Expression[];
  readonly assignments: readonly { readonly target: Expression; readonly value: Expression }[];
  readonly result: Expression;
}

/** Computes a value once, and gives a variable that holds it. */
export type Keep = (value: Expression) => Expression;

/** By the number that a `Kind.Call` node holds. */
export const routines: Routine[] = [];

/** The variables of routines are numbered after all others. No two routines share one, so one may call another. */
let nextSlot: number = Slot.End;

function newVariable(type: ValueType): Expression {
  return new Expression(Kind.Variable, type, instructions['local.get'], nextSlot++);
}

/**
 * Defines a function of one to three values, whose types are those of the first call. Its body may read memory, but no
 * register.
 */
export function routine(
  write: (keep: Keep, ...parameters: Expression[]) => Expression,
): (...operands: Expression[]) => Expression {
  let number: number | undefined;
  return (...operands) => {
    if (number === undefined) {
      const parameters = operands.map(({ type }) => newVariable(type));
      const assignments: Routine['assignments'][number][] = [];
      const keep: Keep = (value) => {
        const target = newVariable(value.type);
        assignments.push({ target, value });
        return target;
      };
      number = routines.push({ parameters, assignments, result: write(keep, ...parameters) }) - 1;
    }
    const [first, second, third] = operands;
    return new Expression(Kind.Call, routines[number].result.type, instructions.call, number, first, second, third);
  };
}
