import type { Address, MachineControls } from './controls.ts';
import type { Fault, StackFrame } from './fault.ts';
import type { Host } from './host.ts';
import type { ActiveFrame, CallModel, Instruction, MemoryRegion, StackShape } from './inspection.ts';

/** What every emulator's load function takes beside the artifact. */
export interface MachineOptions {
  readonly host: Host;
  /** The guest's command line, starting with its own name. */
  readonly arguments?: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
  /** The most memory that the guest may use, in bytes. */
  readonly memoryLimit?: number;
  /** How `instructionAt` is to write instructions, on a machine with more than one syntax: `intel` or `att`. */
  readonly syntax?: string;
  /** Function names for an artifact whose format has none. */
  readonly symbols?: readonly CodeSymbol[];
  /** Given a line for each system call, on machines that have them. */
  readonly traceSystemCall?: (line: string) => void;
  readonly translationCache?: TranslationCache;
}

/**
 * Where an emulator keeps its translations of one program between runs. It checks that they fit the program's code. The
 * cache must give back only what the same build of the same emulator wrote, undamaged.
 */
export interface TranslationCache {
  read(): Uint8Array | undefined;
  write(bytes: Uint8Array): void;
}

/** Where a function's code lies. */
export interface CodeSymbol {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  /** Set if the program does not say that it is a function, so that it may only name a place inside one. */
  readonly isLabel?: boolean;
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
  /** Set if a list of changed registers should leave it out: the program counter, flags, or a view of a frame's cell. */
  readonly isIncidental?: boolean;
}

/** Told of each call and return, just after control has moved. */
export interface CallObserver {
  called(machine: Machine): void;
  returned(machine: Machine): void;
  /** Told of each access to data memory, as it is about to be made. A `pop` takes an operand from a stack machine. */
  accessed?(address: number, size: number, kind: 'read' | 'write' | 'pop'): void;
}

/** A machine's whole state but its host's. Only the machine that made it can restore it. */
export interface Snapshot {
  readonly steps: number;
}

/** A loaded program, and the least that a target must offer. Whatever the guest does, no method throws. */
export interface Process {
  /** How many instructions have run. */
  readonly steps: number;
  /**
   * Runs at most `budget` instructions, without limit by default. `run(1)` is a single step. If `mayBlock` is false, a
   * machine may stop with `waiting-for-input` where its guest sleeps or waits for a lock.
   */
  run(budget?: number, mayBlock?: boolean): Stop;
  /** The active calls, innermost first. */
  backtrace(): StackFrame[];
}

/** A process that can also be inspected, stopped and rewound, as showing its frames requires, and written to, called and hooked. */
export interface Machine extends Process, MachineControls {
  /** The code address of the next instruction. A machine without flat code memory numbers its code itself. */
  readonly programCounter: number;
  /** The functions that the machine knows by name. It is replaced by a longer list when the program loads a library. */
  readonly symbols: readonly CodeSymbol[];
  /** What has been added to the addresses in the program's file, such as those of its debug information. */
  readonly loadBias?: number;
  /** On a machine with threads, the ID of the one that registers, frames and observers now describe. */
  readonly thread?: number;
  registers(): Register[];
  /** A copy of `count` addressable units of data memory, or undefined if any is unmapped. */
  readMemory(address: Address, count: number): Uint8Array | Uint16Array | undefined;
  /** The parts of data memory, in order of address. */
  memoryMap(): MemoryRegion[];
  instructionAt(address: number): Instruction | undefined;
  /** Absent if the machine does not know how its programs make calls. */
  readonly calls?: CallModel;
  /** Absent if calls keep no stack in memory that the machine knows of. */
  readonly stack?: StackShape;
  /** 0 where there is no `stack`. */
  readonly stackPointer: number;
  /** Like `backtrace`, but with where each frame lies, and no more than `most` of them. */
  frames(most: number): ActiveFrame[];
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
