// How a generated loop counts. The start, step, test and bound are chosen freely, and the loop is then simulated. If
// its test would not end it soon, or its variable would overflow, the generator must add an exit that comes first.
import type { Relation } from '@callframe/ir';
import type { Choices } from './choices.ts';

/** The integers from `min` to `max`. */
export interface Interval {
  readonly min: bigint;
  readonly max: bigint;
}

export function intervalOf(bits: number, isSigned: boolean): Interval {
  const min = isSigned ? -(1n << BigInt(bits - 1)) : 0n;
  return { min, max: min + (1n << BigInt(bits)) - 1n };
}

export function spanning(values: readonly bigint[]): Interval {
  let [min, max] = [values[0], values[0]];
  for (const value of values) {
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { min, max };
}

export function includes(outer: Interval, inner: Interval): boolean {
  return outer.min <= inner.min && inner.max <= outer.max;
}

/** The value in an interval that a number wraps round to. */
export function wrapped({ min, max }: Interval, value: bigint): bigint {
  const size = max - min + 1n;
  return value >= min && value <= max ? value : ((((value - min) % size) + size) % size) + min;
}

/** The order of a loop's parts. In the last two, as in `i++ < n`, the step is taken even when the test fails. */
const FORMS = {
  for: ['test', 'body', 'step'],
  do: ['body', 'step', 'test'],
  'do-postfix': ['body', 'test', 'step'],
  'while-postfix': ['test', 'step', 'body'],
} as const;

export interface CountingRules {
  /** The values of the induction variable, and those of the type that it is converted to for the test. */
  readonly variable: Interval;
  readonly compared: Interval;
  /** Whether the variable wraps round. If not, leaving its interval is undefined. */
  readonly wraps: boolean;
  readonly mostTrips: number;
  /** Asks for the kind of loop that most programs have: a `for` by steps of 1 that ends by its test. */
  readonly isPlain?: boolean;
}

interface Header {
  readonly form: keyof typeof FORMS;
  readonly start: bigint;
  readonly step: bigint;
  /** The loop goes on while `variable relation bound` holds. */
  readonly relation: Relation;
  readonly bound: bigint;
  /** The iteration before which an exit must come, if the test has not ended the loop. */
  readonly tripLimit: number;
}

export interface Counting extends Header {
  /** The variable in each iteration that may run. */
  readonly values: readonly bigint[];
  /** If set, an exit must be taken in the last of those iterations, or sooner. */
  readonly needsExit: boolean;
}

export function chooseCounting(choices: Choices, rules: CountingRules): Counting {
  const header = choices.part(() => chooseHeader(choices, rules));
  const counting = simulate(header, rules);
  // An overflow before the first iteration is too early for any exit.
  const isUsable = !counting.needsExit || counting.values.length > 0;
  return isUsable ? counting : simulate({ ...header, form: 'for' }, rules);
}

function chooseHeader(choices: Choices, { variable, compared, mostTrips, isPlain }: CountingRules): Header {
  const form = isPlain ? 'for' : choices.pick(['for', 'for', 'for', 'do', 'do-postfix', 'while-postfix'] as const);
  const isUp = !choices.oneIn(3);
  const isUnit = isPlain || form.endsWith('postfix');
  const size = isUnit ? 1n : choices.pick([1n, 1n, 2n, 2n, 3n, 4n, 5n, 8n, 13n, variable.max / 4n + 1n]);
  const step = isUp ? size : -size;
  const trips = choices.below(choices.oneIn(isPlain ? 2 : 4) ? mostTrips : Math.min(mostTrips, 6));
  const distance = step * BigInt(trips);
  const near = (value: bigint): bigint => value + choices.pick([0n, 0n, 1n, -1n, 2n, -3n]);
  const [first, last] = isUp ? [variable.min, variable.max] : [variable.max, variable.min];
  const low = BigInt(choices.pick([0, 0, 0, 1, 2, 5])) + (isUp ? 0n : -distance);
  const start = wrapped(variable, isPlain ? low : choices.pick([low, low, near(low), near(last - distance), first]));
  // A bound between two steps is one that `!=` never meets.
  const missed = size > 1n && choices.oneIn(2) ? size / 2n : 0n;
  const end = isPlain ? start + distance : choices.oneIn(7) ? last : near(start + distance) + missed;
  const towards: Relation[] = isUp ? ['lt', 'le', 'ne', 'ne'] : ['gt', 'ge', 'ne', 'ne'];
  const relation = choices.pick(isPlain || !choices.oneIn(8) ? towards : (['eq', 'lt', 'le', 'gt', 'ge'] as const));
  // A loop that overruns its bound mostly ends soon after, so that its indexes stay within the arrays.
  const tripLimit = choices.oneIn(6) ? mostTrips : Math.min(mostTrips, trips + 4);
  return { form, start, step, relation, bound: wrapped(compared, end), tripLimit };
}

function simulate(header: Header, { variable, compared, wraps }: CountingRules): Counting {
  const { form, step, relation, bound } = header;
  const values: bigint[] = [];
  let [current, goesOn] = [header.start, true];
  for (;;) {
    for (const phase of FORMS[form]) {
      if (phase === 'test') {
        goesOn = holds(relation, wrapped(compared, current), bound);
      } else if (phase === 'body') {
        if (values.length === header.tripLimit) return { ...header, values, needsExit: true };
        values.push(current);
      } else {
        const next = wrapped(variable, current + step);
        if (!wraps && next !== current + step) return { ...header, values, needsExit: true };
        current = next;
      }
      if (!goesOn && (phase === 'step' || !form.endsWith('postfix'))) return { ...header, values, needsExit: false };
    }
  }
}

function holds(relation: Relation, left: bigint, right: bigint): boolean {
  if (left === right) return relation === 'eq' || relation === 'le' || relation === 'ge';
  return relation === 'ne' || (left < right === (relation === 'lt' || relation === 'le') && relation !== 'eq');
}
