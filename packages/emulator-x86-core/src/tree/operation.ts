import type { Instruction } from '@callframe/isa-wasm';
import type { DecodedInstruction } from '@callframe/isa-x86';
import type { GuestFault } from '../processor/guest-fault.ts';
import type { Processor } from '../processor/processor.ts';
import type { Expression } from './expression.ts';

export enum Effect {
  Assign,
  /** Writes the WebAssembly memory itself. */
  Store,
  /** Faults unless guest memory may be read, or written, at an address. */
  Check,
  /** Faults if a condition holds. */
  Guard,
  /** If a condition holds, the operation's `routine` runs in place of the remaining statements. */
  Divert,
}

/** One effect. Those that can fault or divert come before any that changes the processor or memory. */
export type Statement =
  | { readonly effect: Effect.Assign; readonly value: Expression; readonly target: Expression }
  | {
      readonly effect: Effect.Store;
      readonly value: Expression;
      readonly index: Expression;
      readonly offset: number;
      readonly instruction: Instruction;
    }
  | { readonly effect: Effect.Check; readonly value: Expression; readonly size: number; readonly write: boolean }
  | { readonly effect: Effect.Guard; readonly value: Expression; readonly fault: (cpu: Processor) => GuestFault }
  | { readonly effect: Effect.Divert; readonly value: Expression };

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

/** Work that is written in TypeScript, for being too rare or too intricate to be a tree. */
export interface Routine {
  /** If it throws a fault, the instruction must be able to run again. */
  readonly run: (cpu: Processor) => void;
  /** The registers that it may change. */
  readonly changes: readonly Expression[];
  /** Whether it reads the flags. A routine that changes them leaves them explicit. */
  readonly readsFlags: boolean;
  readonly changesFlags: boolean;
}

/** The meaning of the instruction at an address, which the interpreter evaluates and the translator compiles. */
export class Operation {
  readonly address: number;
  /** The address of the following instruction. */
  readonly next: number;
  readonly instruction: DecodedInstruction;
  readonly statements: Statement[] = [];
  flow = Flow.Next;
  /** An `i32`, evaluated after the statements like `condition`. */
  target: Expression | undefined;
  condition: Expression | undefined;
  routine: Routine | undefined;
  /** Whether translated code must leave it to the interpreter. */
  interpreted = false;
  /** How often the interpreter has been sent here by a jump, call or return. */
  heat = 0;
  /** Where the interpreter last went from here, which saves looking that up. */
  successor: Operation | undefined;
  /** Whether its bytes have been overwritten. */
  isStale = false;
  /** Whether any translated code depends on it. */
  translated = false;

  constructor(address: number, instruction: DecodedInstruction) {
    this.address = address;
    this.next = address + instruction.length;
    this.instruction = instruction;
  }
}
