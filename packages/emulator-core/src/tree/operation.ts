import type { Instruction } from '@callframe/isa-wasm';
import type { GuestFault } from '../memory/guest-fault.ts';
import { type Expression, Kind } from './expression.ts';

export enum Effect {
  Assign,
  /** Writes the WebAssembly memory itself. */
  Store,
  /** Faults unless guest memory may be read, or written, at an address. */
  Check,
  /** Faults if a condition holds. */
  Guard,
  /** If a condition holds, the operation's `helper` runs in place of the remaining statements. */
  SlowPath,
  /** If a condition holds, a function in TypeScript replaces the values of some temporaries. */
  Correction,
}

/** One effect. Those that can fault or take the slow path come before any that changes the processor or memory. */
export type Statement =
  | { readonly effect: Effect.Assign; readonly value: Expression; readonly target: Expression }
  | {
      readonly effect: Effect.Store;
      readonly value: Expression;
      readonly index: Expression;
      readonly offset: number;
      readonly instruction: Instruction;
      /** How many bytes `memory.copy` or `memory.fill` writes. The interpreter runs the helper instead of those. */
      readonly count: Expression | undefined;
    }
  | {
      readonly effect: Effect.Check;
      readonly value: Expression;
      readonly size: number;
      readonly write: boolean;
      /** If this is given and zero, no access is made. */
      readonly when: Expression | undefined;
    }
  | { readonly effect: Effect.Guard; readonly value: Expression; readonly fault: () => GuestFault }
  // With the fields of a guard, since JavaScript engines slow down where objects have more than four shapes.
  | { readonly effect: Effect.SlowPath; readonly value: Expression; readonly fault: undefined }
  | {
      readonly effect: Effect.Correction;
      readonly value: Expression;
      /** `run` finds these in `State.Exchange`, and leaves the outputs there. */
      readonly inputs: readonly Expression[];
      readonly outputs: readonly Expression[];
      readonly run: () => void;
    };

/** Where control goes after an operation. */
export enum Flow {
  Next,
  Jump,
  /** A jump if `condition` holds. */
  Branch,
  Call,
  Return,
  /** Into the kernel, and then on to the next instruction. */
  SystemCall,
}

/** Part of an instruction's meaning that is written in TypeScript, because it is too rare or intricate for a tree. */
export interface Helper {
  /** If this throws a fault, it must leave the state so that the instruction can run again. */
  readonly run: () => void;
  /** The registers that it may change. */
  readonly changes: readonly Expression[];
  /** Whether it reads or changes the flags. If the statements record flags too, it must record the same kind. */
  readonly readsFlags: boolean;
  readonly changesFlags: boolean;
}

/** The meaning of the instruction at an address, which the interpreter evaluates and the translator compiles. */
export class Operation<Decoded = unknown> {
  readonly address: number;
  /** The address of the following instruction. */
  readonly next: number;
  /** What the guest's decoder made of the bytes. The core never looks inside. */
  readonly instruction: Decoded;
  readonly statements: Statement[] = [];
  flow = Flow.Next;
  /** An `i32`, evaluated after the statements like `condition`. */
  target: Expression | undefined;
  condition: Expression | undefined;
  helper: Helper | undefined;
  /**
   * One of the statements: a store of bookkeeping, such as the address of the last floating-point instruction, which
   * every operation that has one replaces whole. Translated code makes only the last of these stores in a block, and the
   * last before an operation that `readsBookkeeping`. Like the flags, it may be stale after a fault.
   */
  bookkeeping: Statement | undefined;
  readsBookkeeping = false;
  /** Set for an instruction that is never translated, such as a system call. */
  interpreted = false;
  /** How often the interpreter has been sent here by a jump, call or return. */
  heat = 0;
  /** Where the interpreter last went from here, which saves looking that up. */
  successor: Operation | undefined;
  /** Whether its bytes have been overwritten. */
  isStale = false;
  /** Whether any translated code depends on it. */
  translated = false;

  constructor(address: number, length: number, instruction: Decoded) {
    this.address = address;
    this.next = address + length;
    this.instruction = instruction;
  }

  /** Where it jumps or calls, if that is a constant. */
  get directTarget(): number | undefined {
    return this.target?.kind === Kind.Constant ? (this.target.value as number) >>> 0 : undefined;
  }
}
