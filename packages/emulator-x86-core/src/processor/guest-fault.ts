import type { FaultKind } from '@callframe/machine';

/** Thrown by an instruction that cannot complete. It is no `Error`, as a host stack trace would be slow and useless. */
export class GuestFault {
  readonly kind: FaultKind;
  readonly message: string;
  /** The data address at fault, if there is one. */
  readonly address: number;
  /** Whether a signal handler may still take it. */
  readonly catchable: boolean;

  constructor(kind: FaultKind, message: string, address: number = 0, catchable: boolean = true) {
    this.kind = kind;
    this.message = message;
    this.address = address;
    this.catchable = catchable;
  }
}

/** From `int3`. Its `address` is the next instruction's, where a handler returns to. */
export class Trap extends GuestFault {}

export function hexadecimal(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}
