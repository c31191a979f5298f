import { instructions } from '@callframe/isa-wasm';
import { constant, Expression, I32, I64, Kind } from './expression.ts';
import { Slot, variable } from './variables.ts';

/*
 * Lazy flags. An instruction does not compute the condition flags. It records two values, such as its operands, and a
 * number that says what kind of operation it was. A flag is worked out from those only when it is read, and where the
 * translator knows the kind, a comparison and its branch become a single WebAssembly comparison.
 */

/** How a processor's flags follow from what was recorded. */
export interface FlagModel {
  /** Kinds are numbered from 0, which must be `explicitKind`. */
  readonly kindCount: number;
  /** An `i32` in terms of `flagLeft` and `flagRight`. A query is a condition, from 0 to 15, or `allFlags`. */
  answer(kind: number, query: number): Expression;
}

/** The kind for which `flagRight` holds the flags themselves. */
export const explicitKind = 0;

/** The query for all the flags, as the bits that `explicitKind` takes. */
export const allFlags = 16;

export const flagKind = variable(Slot.FlagKind, I32);
/** The first of the two recorded values. */
export const flagLeft = variable(Slot.FlagLeft, I64);
/** The second of the two recorded values. */
export const flagRight = variable(Slot.FlagRight, I64);

/** The bits of the three variables above in `VariableSet.others`. */
export const flagBits = 0b111;

/** Record this in place of a value that the kind never reads, and the translator stores nothing. */
export const unusedValue = constant(I64, 0);

/** Asks whether a condition holds, or for `allFlags`. */
export function queryFlags(query: number): Expression {
  const node = new Expression(Kind.FlagQuery, I32, instructions.nop, query);
  node.others = flagBits;
  return node;
}

/** A model that builds each answer once. Without `derive` it suits a processor that has no flags. */
export function flagModel(kindCount = 1, derive: FlagModel['answer'] = () => constant(I32, 0)): FlagModel {
  const answers: (Expression | undefined)[] = new Array(kindCount * 32);
  return {
    kindCount,
    answer: (kind, query) => {
      const index = kind * 32 + query;
      answers[index] ??= derive(kind, query);
      return answers[index];
    },
  };
}
