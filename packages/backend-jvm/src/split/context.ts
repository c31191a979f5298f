import type { MethodReference } from '../routine/routine.ts';
import type { Runtime } from '../runtime/runtime.ts';

export interface SplitContext {
  readonly runtime: Runtime;
  /** Names a new part of the routine. */
  newMethod(descriptor: string): MethodReference;
}
