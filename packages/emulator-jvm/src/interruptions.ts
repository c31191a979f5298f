/*
 * What an instruction or library method throws when it cannot finish. It must throw before it changes anything, because
 * it may be run again: by the interpreter if it was in translated code, or once the input that it waits for is ready.
 */
import type { FaultKind, Stop } from '@callframe/machine';

/** An access beyond the ends of an array of primitives. */
export interface MissedElement {
  /** The descriptor of the array's elements. */
  readonly element: string;
  readonly index: number;
}

/** Makes and throws an exception of the class library. A name without a package is in `java.lang`. */
export class Raise {
  constructor(
    readonly className: string,
    readonly message: string | null = null,
    readonly missed?: MissedElement,
  ) {}
}

/** Ends the program with a fault that it cannot catch. */
export class Failure {
  constructor(
    readonly kind: FaultKind,
    readonly message: string,
  ) {}
}

/** Ends a run. */
export class Halt {
  constructor(readonly stop: Stop) {}
}

/** Leaves translated code for work that needs every frame to be on the call stack. */
export const UNWIND = Symbol('unwind');

export function unsupported(what: string): Failure {
  return new Failure('unsupported', `${what} is not in the emulator's class library`);
}

export function nonNull<Kind>(reference: Kind | null): Kind {
  if (reference === null) throw new Raise('NullPointerException');
  return reference;
}
