/* More interruptions (see `interruptions.ts`), which carry the guest's own objects. */
import type { Method } from '../classes/method.ts';
import type { Instance, Value } from '../heap/objects.ts';

/** Throws an exception that the guest has made. */
export class Throw {
  constructor(readonly exception: Instance) {}
}

/** Calls a method of the guest's for a library method, which then starts again with the result. */
export class Question {
  constructor(
    readonly method: Method,
    readonly slots: readonly Value[],
  ) {}
}

/** Ends the run that the machine's `call` started, with the slots of the result. */
export class Returned {
  constructor(readonly slots: readonly Value[]) {}
}

/** Abandons a library method while the initialisers that it has pushed run. It then starts again. */
export const INITIALIZING = Symbol('initializing');
