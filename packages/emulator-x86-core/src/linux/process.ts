import type { Host } from '@callframe/machine';
import { Descriptors } from './descriptors.ts';

/** The guest is the only process that it can see, and runs as an ordinary user. */
export const processId = 100;
export const userId = 1000;

export interface SignalAction {
  readonly handler: number;
  readonly flags: number;
  readonly restorer: number;
  readonly mask: bigint;
}

/** What the kernel knows of the guest. A field is replaced rather than changed, so that a shallow copy is a snapshot. */
export class Process {
  readonly host: Host;
  readonly heapStart: number;
  /** In the host's milliseconds. */
  readonly startTime: number;
  heapEnd: number;
  descriptors = new Descriptors();
  workingDirectory: string;
  creationMask = 0o022;
  /** The milliseconds that sleeping has skipped. */
  slept = 0;
  actions: ReadonlyMap<number, SignalAction> = new Map();
  /** Signal `n` is bit `n - 1`. */
  blockedSignals = 0n;
  pendingSignals = 0n;
  signalStack = { address: 0, size: 0 };

  constructor(host: Host, heapStart: number) {
    this.host = host;
    this.heapStart = heapStart;
    this.heapEnd = heapStart;
    this.startTime = host.now();
    this.workingDirectory = host.files?.workingDirectory ?? '/';
  }

  copy(): Process {
    return Object.assign(Object.create(Process.prototype), this, { descriptors: this.descriptors.copy() });
  }
}
