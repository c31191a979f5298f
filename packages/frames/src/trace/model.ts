import type { FrameView } from '../stack/model.ts';
import type { ValueView } from '../values/value.ts';

/** An instruction that ran. */
export interface TracedInstruction {
  readonly address: number;
  readonly text: string;
  readonly function: string;
  readonly line?: number;
}

/** One part of a call, and the state at its end. */
export interface Phase {
  readonly name:
    | 'arguments placed'
    | 'control transferred'
    | 'frame built'
    | 'result placed'
    | 'frame removed'
    | "caller's clean-up"
    | 'no return'
    | 'inlined';
  readonly sentence: string;
  /** How many instructions the program has run at its end. */
  readonly step: number;
  /** How many instructions of this phase are not listed. They ran before the others, or in a transfer, after the call. */
  readonly skipped: number;
  readonly instructions: readonly TracedInstruction[];
  /** Those that changed, but for the program counter, the flags, and those that only skipped instructions wrote. */
  readonly registers: readonly { readonly name: string; readonly before: string; readonly after: string }[];
  /** Every active call of the program, outermost first. */
  readonly stack: readonly FrameView[];
}

/** One call on one target. It is plain data, fit for JSON. */
export interface CallTrace {
  readonly target: string;
  readonly function: string;
  readonly caller?: string;
  /** What the call was given and what it gave, as far as their types are known. */
  readonly arguments?: readonly ValueView[];
  readonly result?: ValueView;
  /** What addresses and sizes count, and which way the stack grows, if it is in memory. */
  readonly unitBits: number;
  readonly growth?: 'down' | 'up';
  /** What became of the frame. `removed` means that no code of the function is left. */
  readonly fate: 'framed' | 'in-registers' | 'tail-call' | 'inlined' | 'removed';
  /** A sentence on that, or on why phases are missing. */
  readonly note?: string;
  readonly phases: readonly Phase[];
}
