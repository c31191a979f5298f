import { Condition } from '@callframe/isa-x86';

/** After a float comparison, equality takes two flags, as unordered operands also set the zero flag. */
export enum FloatTest {
  Equal = 16,
  NotEqual,
}

/** A condition that can be read from the flags. */
export type Test = Condition | FloatTest;

/** The opposite test. x86 encodes opposite conditions as numbers that differ in the lowest bit, and `FloatTest` too. */
export function negated<Kind extends Test>(test: Kind): Kind {
  return (test ^ 1) as Kind;
}

const MIRRORED: Readonly<Partial<Record<Condition, Condition>>> = {
  [Condition.Less]: Condition.Greater,
  [Condition.Greater]: Condition.Less,
  [Condition.LessOrEqual]: Condition.GreaterOrEqual,
  [Condition.GreaterOrEqual]: Condition.LessOrEqual,
  [Condition.Below]: Condition.Above,
  [Condition.Above]: Condition.Below,
  [Condition.BelowOrEqual]: Condition.AboveOrEqual,
  [Condition.AboveOrEqual]: Condition.BelowOrEqual,
};

/** The test that gives the same answer when the operands of an integer comparison change places. */
export function mirrored(condition: Condition): Condition {
  return MIRRORED[condition] ?? condition;
}

/** Whether a test reads only the zero flag or the sign flag, which arithmetic sets just as `test` would. */
export function readsOnlyZeroOrSign(test: Condition): boolean {
  return (
    test === Condition.Equal || test === Condition.NotEqual || test === Condition.Sign || test === Condition.NoSign
  );
}
