import { type FileError, type FileSystem, guestFiles, type Host } from '@callframe/machine';
import type { Processor } from '../processor/processor.ts';
import type { Call } from './call.ts';
import { shallowCopy } from './files/description.ts';
import { Descriptors } from './files/descriptors.ts';
import type { Libraries } from './libraries.ts';
import type { Signals } from './signals.ts';
import type { Thread } from './thread.ts';

/** A system call's result, or the name of its error. Undefined means 0. */
export type Outcome = number | bigint | FileError | undefined;

/** Does a system call's work. */
export type Handler<Cpu extends Processor = Processor> = (call: Call<Cpu>, process: Process) => Outcome;

/** System calls by the kernel's names for them. */
export type Handlers<Cpu extends Processor = Processor> = Readonly<Record<string, Handler<Cpu>>>;

/** An interval timer. Times are on its own clock, and an interval of 0 means that it expires once. */
export interface Timer {
  readonly expiry: number;
  readonly interval: number;
}

/** What the kernel knows of the guest. A field is replaced rather than changed, so that a shallow copy is a snapshot. */
export class Process {
  readonly files: FileSystem;
  /** In the host's milliseconds. */
  readonly startTime: number;
  heapEnd: number;
  descriptors: Descriptors;
  signals: Signals;
  workingDirectory: string;
  creationMask: number;
  /**
   * The milliseconds spent waiting, and how many of them were simulated by moving the clocks, since the host could not
   * sleep.
   */
  waited = 0;
  skipped = 0;
  /** By `setitimer`'s number: real, virtual and profiling time. */
  timers: readonly (Timer | undefined)[] = [];
  /** The step at which the timers are next looked at. */
  timersAt = Infinity;
  threads: readonly Thread[];
  lastThreadId: number;
  /** The step at which the present thread's turn ends. */
  turnEnd = Infinity;

  constructor(
    readonly host: Host,
    readonly platform: string,
    readonly heapStart: number,
    signals: Signals,
    readonly libraries: Libraries,
    /** The name by which the program was started. */
    readonly programName: string | undefined,
  ) {
    this.threads = [signals.thread];
    this.lastThreadId = signals.thread.id;
    this.files = libraries.extend(guestFiles(host));
    this.startTime = host.now();
    this.heapEnd = heapStart;
    this.descriptors = new Descriptors(host);
    this.signals = signals;
    this.workingDirectory = this.files.workingDirectory;
    this.creationMask = this.files.creationMask;
  }

  /** The thread that has the processor. */
  get thread(): Thread {
    return this.signals.thread;
  }

  /** The monotonic clock, in milliseconds since the process started. */
  elapsed(): number {
    return this.host.now() - this.startTime + this.skipped;
  }

  /** The clock of processor time, which counts all the time that the guest was not waiting. */
  busy(): number {
    return Math.max(0, this.elapsed() - this.waited);
  }

  /** The deadline of the present system call. It is fixed when first asked for, however often the handler runs. */
  deadlineAfter(duration: number): number {
    this.thread.deadline ??= this.elapsed() + duration;
    return this.thread.deadline;
  }

  copy(): Process {
    const threads = this.threads.map(shallowCopy);
    const signals = Object.assign(shallowCopy(this.signals), { thread: threads[this.threads.indexOf(this.thread)] });
    return Object.assign(shallowCopy(this), { descriptors: this.descriptors.copy(), signals, threads });
  }
}
