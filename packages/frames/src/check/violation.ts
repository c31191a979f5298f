import type { SourcePosition } from '@callframe/ir';
import type { StackFrame } from '@callframe/machine';

/** An instruction that broke a rule of calling. */
export interface Violation {
  readonly kind:
    | 'lost-register'
    | 'unbalanced-stack'
    | 'misaligned-stack'
    | 'overwritten-return'
    | 'unwritten-slot'
    | 'dead-frame'
    | 'wrong-convention'
    | 'clobbered-register';
  readonly instruction: string;
  readonly address: number;
  readonly function: string;
  readonly position?: SourcePosition;
  /** What the instruction does wrong, as a phrase that follows it. */
  readonly message: string;
  /** The calls that were active when it came to light, innermost first. */
  readonly backtrace: readonly StackFrame[];
}

/** A violation before its instruction and function have been looked up. */
export interface Finding extends Pick<Violation, 'kind' | 'address' | 'message'> {
  /** Set if it is wrong however the value is used later. */
  readonly isCertain?: boolean;
}
