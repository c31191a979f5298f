import type { SlotRole, SourcePosition } from '@callframe/ir';
import type { ValueView } from '../values/value.ts';

/** What a slot is for. No code was seen to touch an `unused` one, and of an `unknown` one nothing can be said. */
export type ViewRole = SlotRole | 'unused' | 'unknown';

/** One slot and what it holds. */
export interface SlotView {
  readonly role: ViewRole;
  /** The variable or the saved register. */
  readonly name?: string;
  /** As code would name it: `[rbp-4]`, `rdi` or `locals[2]`. The frame's `bases` say what an offset counts from. */
  readonly place?: string;
  readonly address?: number;
  /** In addressable units, or in cells. */
  readonly size: number;
  readonly value: string;
  /** The variable that it holds, or holds a piece of, if the source's type is known. */
  readonly variable?: ValueView;
  /** The address of the shown slot that the value points into. */
  readonly pointsTo?: number;
  /** The object that the value points at, if that is in no shown slot. */
  readonly pointee?: string;
  /** The registers that point at it. */
  readonly pointers?: readonly string[];
  /** Set if its role is known only from watching the program run. */
  readonly isInferred?: boolean;
  /** Set if it belongs to the call but lies outside the machine's stack. */
  readonly isApart?: boolean;
  /** Set if it is a variable that is known not to have been given a value. `value` is then whatever was left there. */
  readonly isUnset?: boolean;
  /** What is wrong with it. */
  readonly warning?: string;
}

/** One call's slots: those with no address, those on the stack in the order in which it grows, and those apart. */
export interface FrameView {
  readonly function: string;
  readonly position?: SourcePosition;
  /** The registers that the slots' places count from, with the values that they have in this call. */
  readonly bases?: Readonly<Record<string, number>>;
  readonly slots: readonly SlotView[];
  /** Set if it stands for so many recursive calls, which are left out. `function` then lists their functions. */
  readonly folded?: number;
}
