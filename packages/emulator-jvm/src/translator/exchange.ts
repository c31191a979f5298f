import type { Entry, Method } from '../classes/method.ts';
import type { Value } from '../heap/objects.ts';

/** A call that translated code has had to leave. */
export interface SavedCall {
  readonly method: Method;
  readonly index: number;
  readonly values: readonly Value[];
}

/** What translated code shares with the translator. */
export interface Exchange {
  /** How many more steps may run. */
  fuel: number;
  /** The values of the variables of a call that is resumed in the middle of its method. */
  resumed: readonly Value[];
  /** Innermost first. */
  readonly saved: SavedCall[];
}

/** What translated code, and the classes that write it, need of the translator. */
export interface TranslatorAccess {
  readonly exchange: Exchange;
  entryOf(method: Method): Entry;
  hasBreakpoint(method: Method): boolean;
}
