import type { CompileOptions, Frontend, FrontendOptions, Module } from '@callframe/ir';
import type { Cache, Target } from './target.ts';

/**
 * How to build. `emit` may also be `ir` or `obj`, whatever the backend. With `isLibrary`, a backend that has objects of
 * its own makes one by default.
 */
export interface BuildOptions extends CompileOptions, Omit<FrontendOptions, 'layout' | 'conventions'> {
  readonly target: Target;
  /** Each takes the inputs that have its endings. The target's library needs the one for its own language too. */
  readonly frontends: readonly Frontend[];
  /** Leaves the target's library out, and all but its freestanding headers. */
  readonly freestanding?: boolean;
  /** Adds the source's types to the frame descriptions, for `@callframe/frames` to show values by. */
  readonly sourceTypes?: boolean;
  /** One of the backend's conventions, for each function that names none and whose callers are all in the sources. */
  readonly convention?: string;
  readonly cache?: Cache;
  /** Told of each stage as it starts, in a phrase for people. */
  readonly onProgress?: (stage: string) => void;
  /** Called after each of the optimiser's passes, and after the stages `translate`, `legalize` and `generate`. */
  readonly afterPass?: (pass: string, module: Module, milliseconds: number) => void;
}
