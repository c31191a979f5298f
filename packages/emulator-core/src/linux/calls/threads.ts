// Calls that start and end threads, and futexes, by which threads wait for each other.
import { GuestFault, Halt } from '../../memory/guest-fault.ts';
import type { Call } from '../call.ts';
import { Blocked } from '../errors.ts';
import type { Handler, Handlers, Outcome, Process } from '../process.ts';
import { Thread } from '../thread.ts';
import { Clock, readClock } from './time.ts';

enum CloneFlag {
  /** Memory, working directory, descriptors and signal actions are shared, in one thread group. */
  Thread = 0x1_0f00,
  /** `CLONE_SYSVSEM` and `CLONE_DETACHED`, which change nothing here. */
  Harmless = 0x44_0000,
  SetThreadPointer = 0x8_0000,
  StoreIdForParent = 0x10_0000,
  ClearIdOnExit = 0x20_0000,
  StoreIdForChild = 0x100_0000,
}

// biome-ignore format: a table
enum FutexRequest { Wait, Wake, Requeue = 3, CompareAndRequeue, WaitForBits = 9, WakeBits, RealClock = 0x100 }

const mostThreads = 1024;
const allBits = -1;

/** Only threads can be made. Anything else would be a new process. */
const clone: Handler = (call, process) => {
  const { cpu, convention } = call;
  const flags = call.int(0);
  const optional =
    CloneFlag.Harmless |
    CloneFlag.SetThreadPointer |
    CloneFlag.StoreIdForParent |
    CloneFlag.ClearIdOnExit |
    CloneFlag.StoreIdForChild;
  if ((flags & ~optional) !== CloneFlag.Thread) return 'ENOSYS';
  if (process.threads.length >= mostThreads) return 'EAGAIN';
  const [stack, threadPointer, idAt] = [1, convention.threadPointerArgument, 7 - convention.threadPointerArgument].map(
    (index) => call.unsigned(index),
  );
  const child = new Thread(++process.lastThreadId);
  child.blockedSignals = process.thread.blockedSignals;
  if (flags & CloneFlag.StoreIdForParent) call.writeFields(call.unsigned(2), [child.id], 4);
  if (flags & CloneFlag.StoreIdForChild) call.writeFields(idAt, [child.id], 4);
  if (flags & CloneFlag.ClearIdOnExit) child.clearOnExit = idAt;
  const parentRegisters = cpu.saveRegisters();
  try {
    if (flags & CloneFlag.SetThreadPointer) convention.setThreadPointer(cpu, threadPointer);
    if (stack) cpu.setRegister(cpu.architecture.stackPointer, BigInt(stack));
    cpu.setRegister(convention.resultRegister, 0n);
    child.saved = { registers: cpu.saveRegisters(), programCounter: call.resumeAt };
  } finally {
    cpu.restoreRegisters(parentRegisters);
  }
  process.threads = [...process.threads, child];
  process.turnEnd = Math.min(process.turnEnd, cpu.steps + turnLength);
  return child.id;
};

/** How many instructions a thread may run before the next has its turn: a few milliseconds of translated code. */
export const turnLength = 4_000_000;

/** Wakes up to `count` waiters, and moves up to `moved` more to another futex. It gives how many it touched. */
function wake({ threads }: Process, address: number, count: number, bits = allBits, moved = 0, target = 0): number {
  const waiters = threads
    .flatMap((thread) =>
      thread.futex?.address === address && !thread.futex.isWoken && thread.futex.bits & bits
        ? [{ thread, futex: thread.futex }]
        : [],
    )
    .sort((first, second) => first.futex.since - second.futex.since)
    .slice(0, count + moved);
  for (const [index, { thread, futex }] of waiters.entries())
    thread.futex = index < count ? { ...futex, isWoken: true } : { ...futex, address: target };
  return waiters.length;
}

/** `WaitForBits` takes a time on a clock, and `Wait` a duration. */
function wait(call: Call, process: Process, hasBits: boolean, size: number | undefined): Outcome {
  const { thread } = process;
  if (thread.futex?.isWoken) return 0;
  if (!thread.futex && call.readSignedFields(call.unsigned(0), 1, 4)[0] !== call.int(2)) return 'EAGAIN';
  thread.futex ??= { address: call.unsigned(0), bits: hasBits ? call.int(5) : allBits, since: call.cpu.steps };
  if (!call.unsigned(3)) throw new Blocked({ restarts: true });
  const from = hasBits ? readClock(process, call.int(1) & FutexRequest.RealClock ? Clock.Real : Clock.Monotonic) : 0;
  const deadline = process.deadlineAfter(call.readDuration(call.unsigned(3), 1e9, size) - from);
  if (process.elapsed() >= deadline) return 'ETIMEDOUT';
  throw new Blocked({ deadline });
}

function futex(size?: number): Handler {
  return (call, process) => {
    const [address, request, count] = [call.unsigned(0), call.int(1) & 0x7f, call.int(2)];
    if (address % 4 !== 0) return 'EINVAL';
    switch (request) {
      case FutexRequest.Wait:
      case FutexRequest.WaitForBits:
        return wait(call, process, request === FutexRequest.WaitForBits, size);
      case FutexRequest.Wake:
      case FutexRequest.WakeBits:
        return wake(process, address, Math.max(count, 1), request === FutexRequest.Wake ? allBits : call.int(5));
      case FutexRequest.Requeue:
      case FutexRequest.CompareAndRequeue:
        if (count < 0 || call.int(3) < 0) return 'EINVAL';
        if (request === FutexRequest.CompareAndRequeue && call.readSignedFields(address, 1, 4)[0] !== call.int(5))
          return 'EAGAIN';
        return wake(process, address, count, allBits, call.int(3), call.unsigned(4));
      default:
        return 'ENOSYS';
    }
  };
}

/**
 * Marks each robust mutex that an ending thread holds as having a dead owner. The list's head is three words: the first
 * entry, the offset from an entry to its futex, and an entry that is being added or removed.
 */
function abandonMutexes(call: Call, process: Process): void {
  const [hasWaiters, ownerDied, ownerBits, longestList] = [0x8000_0000, 0x4000_0000, 0x3fff_ffff, 2048];
  const { robustList: head, id } = process.thread;
  const pointerAt = (address: number): number => (call.readFields(address, 1)[0] & ~1) >>> 0;
  const [offset] = call.readSignedFields(head + call.wordSize, 1);
  const entries = new Set([pointerAt(head + 2 * call.wordSize)]);
  for (let entry = pointerAt(head), count = 0; entry !== head && count < longestList; entry = pointerAt(entry), count++)
    entries.add(entry);
  entries.delete(0);
  for (const entry of entries) {
    const [word] = call.readFields(entry + offset, 1, 4);
    if ((word & ownerBits) !== id) continue;
    call.writeFields(entry + offset, [(word & hasWaiters) | ownerDied], 4);
    wake(process, entry + offset, 1);
  }
}

const exitThread: Handler = (call, process) => {
  const { thread } = process;
  if (process.threads.length === 1) throw new Halt({ kind: 'exit', status: call.int(0) & 0xff });
  thread.hasExited = true;
  for (const cleanUp of [
    () => thread.robustList && abandonMutexes(call, process),
    () => call.writeFields(thread.clearOnExit, [0], 4),
  ]) {
    try {
      cleanUp();
    } catch (thrown) {
      // A detached thread may have unmapped its own memory already.
      if (!(thrown instanceof GuestFault)) throw thrown;
    }
  }
  if (thread.clearOnExit) wake(process, thread.clearOnExit, 1);
  return 0;
};

export const threadCalls: Handlers = {
  clone,
  exit: exitThread,
  futex: futex(),
  futex_time64: futex(8),
  gettid: (_, { thread }) => thread.id,
  set_tid_address: (call, { thread }) => {
    thread.clearOnExit = call.unsigned(0);
    return thread.id;
  },
  set_robust_list: (call, { thread }) => {
    thread.robustList = call.unsigned(0);
    return 0;
  },
  sched_yield: (call, process) => {
    if (process.threads.length > 1) process.turnEnd = call.cpu.steps;
    return 0;
  },
};
