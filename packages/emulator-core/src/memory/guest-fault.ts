import type { FaultKind, Stop } from '@callframe/machine';

/** Linux's signals, as far as the emulator treats them specially. */
// biome-ignore format: a table
export enum Signal {
  Illegal = 4, Trap, Abort, Bus, Arithmetic, Kill, Segmentation = 11, Pipe = 13, Alarm,
  Child = 17, Continue, Stop, TerminalStop, TerminalInput, TerminalOutput, Urgent,
  VirtualAlarm = 26, Profile, WindowChanged, FirstRealTime = 32, Last = 64,
}

/** What a signal handler is told of a fault, where that does not follow from the fault's kind. */
export interface FaultDetails {
  /** The data address at fault. */
  readonly address?: number;
  readonly signal?: Signal;
  /** The `si_code`. */
  readonly code?: number;
  /** Where a handler returns to. By default the instruction runs again. */
  readonly resumeAt?: number;
  /** Whether it ends the program even if there is a handler. */
  readonly isFatal?: boolean;
}

/** Thrown by an instruction that cannot complete. It is not an `Error`, as a host stack trace would be slow and useless. */
export class GuestFault {
  constructor(
    readonly kind: FaultKind,
    readonly message: string,
    readonly details: FaultDetails = {},
  ) {}
}

/** Thrown to end a run. */
export class Halt {
  constructor(readonly stop: Stop) {}
}

/** An address as messages show it. */
export function hexadecimal(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}
