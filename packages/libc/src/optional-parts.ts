/** A function that only some format strings reach. A program with no such string can link the substitute instead. */
export interface OptionalPart {
  readonly symbol: string;
  /** Matches a string that may need the function. */
  readonly neededBy: RegExp;
  /** A function with the same signature, which stops the program with an explanation. */
  readonly substitute: string;
}

const conversion = (ending: string): RegExp => new RegExp(`%[-+ #'*.0-9]*${ending}`);

const LONG = conversion('l[diouxXb]');
const LONG_LONG = conversion('(ll|j|L|q)[diouxXb]');
const FLOAT = conversion('[lL]?[aefgAEFG]');

/** Wide and floating arithmetic is done in software on a 16-bit machine, and would fill much of its ROM. */
export const smallMachineParts: readonly OptionalPart[] = [
  { symbol: '__format_long', neededBy: LONG, substitute: '__format_missing' },
  { symbol: '__format_long_long', neededBy: LONG_LONG, substitute: '__format_missing' },
  { symbol: '__format_float', neededBy: FLOAT, substitute: '__format_missing' },
  { symbol: '__scan_long', neededBy: LONG, substitute: '__scan_integer_missing' },
  { symbol: '__scan_long_long', neededBy: LONG_LONG, substitute: '__scan_integer_missing' },
  { symbol: '__scan_float', neededBy: FLOAT, substitute: '__scan_float_missing' },
];
