/** What a guest program did wrong. */
export type FaultKind =
  | 'stack-overflow'
  | 'division-by-zero'
  | 'arithmetic-overflow'
  | 'bad-address'
  | 'bad-instruction'
  | 'out-of-memory'
  | 'abort'
  | 'breakpoint-trap'
  | 'uncaught-exception'
  | 'unsupported';

/** One active call. */
export interface StackFrame {
  /** The function's name in the artifact, if it has one. */
  readonly function?: string;
  /** The code address of the faulting instruction, or in an outer frame an address inside the call instruction. */
  readonly address: number;
  /** The same place, counted from the start of the function. */
  readonly offset?: number;
}

/** Why a guest program cannot go on. */
export interface Fault {
  readonly kind: FaultKind;
  /** A phrase for people, such as `write to unmapped address 0x10`. */
  readonly message: string;
  /** Innermost first. */
  readonly backtrace: readonly StackFrame[];
}

/** Thrown when an artifact is malformed, or meant for another machine. */
export class LoadError extends Error {
  override readonly name = 'LoadError';
}

/** Unlike `instanceof`, this also knows errors from a plug-in that brings its own copy of this package. */
export function isLoadError(thrown: unknown): thrown is LoadError {
  return thrown instanceof Error && thrown.name === 'LoadError';
}
