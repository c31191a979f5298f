/*
 * What an instruction or library method throws when it cannot finish. It does so before it changes anything, and so it
 * can be tried again: by the interpreter if translated code met the trouble, or once input or an answer is ready.
 */
import type { FaultKind, Stop } from '@callframe/machine';
import type { Method } from './classes/method.ts';
import type { Instance, PrimitiveArray, Value } from './heap/objects.ts';

/** An element beyond an array's ends. */
export interface MissedElement {
  readonly array: PrimitiveArray;
  readonly index: number;
}

/** Has an exception of the class library made and thrown. A name without a package is in `java.lang`. */
export class Raise {
  constructor(
    readonly className: string,
    readonly message: string | null = null,
    readonly missed?: MissedElement,
  ) {}
}

/** Throws an exception that exists. */
export class Throw {
  constructor(readonly exception: Instance) {}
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

/** A library method needs the result of one of the guest's. */
export class Question {
  constructor(
    readonly method: Method,
    readonly slots: readonly Value[],
  ) {}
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
