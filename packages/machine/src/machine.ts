import type { Fault, StackFrame } from './fault.ts';
import type { Host } from './host.ts';

/** What every emulator's load function takes beside the artifact. */
export interface MachineOptions {
  readonly host: Host;
  /** The guest's command line, starting with its own name. */
  readonly arguments?: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
  /** The most memory that the guest may use, in bytes. */
  readonly memoryLimit?: number;
  /** Function names for an artifact whose format has none. */
  readonly symbols?: readonly CodeSymbol[];
  /** Given a line for each system call, on machines that have them. */
  readonly traceSystemCall?: (line: string) => void;
}

/** Where a function's code lies. */
export interface CodeSymbol {
  readonly name: string;
  readonly address: number;
  readonly size: number;
}

/** Why `run` returned. After `exit` or `fault` it gives the same answer for ever; after the others it carries on. */
export type Stop =
  | { readonly kind: 'exit'; readonly status: number }
  | { readonly kind: 'fault'; readonly fault: Fault }
  | { readonly kind: 'budget' }
  | { readonly kind: 'breakpoint' }
  | { readonly kind: 'waiting-for-input' };

/** A register's content, as an unsigned bit pattern. */
export interface Register {
  readonly name: string;
  readonly bits: number;
  readonly value: bigint;
}

/** One numbered slot of a frame. A value that takes two is whole in the first. */
export interface Cell {
  /** As the machine's own language names it. It is absent if the slot holds nothing of its own. */
  readonly type?: string;
  readonly bits: number;
  /** An unsigned bit pattern. A reference to an object has none, and counts as 1. */
  readonly value: bigint;
  /** The value for people. */
  readonly text: string;
}

/** Told of each call and return, just after control has moved. */
export interface CallObserver {
  called(machine: Machine): void;
  returned(machine: Machine): void;
}

/** A machine's whole state but its host's. Only the machine that made it can restore it. */
export interface Snapshot {
  readonly steps: number;
}

/** A loaded program, and the least that a target must offer. Whatever the guest does, no method throws. */
export interface Process {
  /** How many instructions have run. */
  readonly steps: number;
  /** Runs at most `budget` instructions, without limit by default. `run(1)` is a single step. */
  run(budget?: number): Stop;
  /** The active calls, innermost first. */
  backtrace(): StackFrame[];
}

/** A process that can also be inspected, stopped and rewound, as showing its frames requires. */
export interface Machine extends Process {
  /** The code address of the next instruction. A machine without flat code memory numbers its code itself. */
  readonly programCounter: number;
  /** The functions that the machine knows by name. */
  readonly symbols: readonly CodeSymbol[];
  registers(): Register[];
  /** A copy of `count` addressable units of data memory, or undefined if any is unmapped. */
  readMemory(address: number, count: number): Uint8Array | Uint16Array | undefined;
  /**
   * On a machine whose frames have no addresses: the slots of the frame at this place in the backtrace, by area. The
   * JVM's areas are `locals` and `operands`.
   */
  frameCells?(depth: number): Readonly<Record<string, readonly Cell[]>> | undefined;
  /** Replaces the code addresses before which `run` stops. The first instruction of a run never stops it. */
  setBreakpoints(addresses: Iterable<number>): void;
  /** Replaces the observer. An observed machine may run more slowly. */
  observe(observer: CallObserver | undefined): void;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
}

/** Whether a target's process can be inspected. Those of the built-in targets can. */
export function isMachine(guest: Process): guest is Machine {
  return 'snapshot' in guest;
}
