import type { Operation } from '../tree/operation.ts';
import type { Wait } from './errors.ts';

/** A thread's place in the queue of a futex. */
export interface FutexWait {
  readonly address: number;
  readonly bits: number;
  /** The step at which it began, so that the longest waiter is woken first. */
  readonly since: number;
  readonly isWoken?: boolean;
}

/** What the kernel knows of one thread. A field is replaced rather than changed, so that a shallow copy is a snapshot. */
export class Thread {
  /** The processor's state, while another thread has the processor. */
  saved: { readonly registers: Uint8Array; readonly programCounter: number } | undefined;
  /** The system call that it cannot finish yet. Its program counter is still at that instruction. */
  blockedIn: { readonly operation: Operation; readonly wait: Wait } | undefined;
  /** When that call times out. */
  deadline: number | undefined;
  futex: FutexWait | undefined;
  blockedSignals = 0n;
  /** The mask to go back to after a call such as `sigsuspend`, which changes it only while it waits. */
  savedMask: bigint | undefined;
  signalStack = { address: 0, size: 0 };
  /** The word that is cleared and woken when the thread ends, and the head of its list of robust mutexes. */
  clearOnExit = 0;
  robustList = 0;
  hasExited = false;

  constructor(readonly id: number) {}
}
