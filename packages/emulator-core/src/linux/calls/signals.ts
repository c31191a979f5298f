// Calls that send, mask, handle and wait for signals.
import { Signal } from '../../memory/guest-fault.ts';
import type { Call } from '../call.ts';
import { Blocked } from '../errors.ts';
import type { Handler, Handlers, Outcome, Process } from '../process.ts';
import { bitOf, blockable, type Cause, encodeCause, Origin, processId } from '../signals.ts';

enum StackFlag {
  InUse = 1,
  Disabled = 2,
}

/** `MINSIGSTKSZ`. */
const smallestStack = 2048;

/** A target of 0 or `-processId` is the guest's process group. */
function send({ signals, threads }: Process, target: number, cause: Cause): Outcome {
  if (cause.signal < 0 || cause.signal > Signal.Last) return 'EINVAL';
  if (target !== 0 && Math.abs(target) !== processId) return 'ESRCH';
  if (cause.thread !== undefined && !threads.some(({ id }) => id === cause.thread)) return 'ESRCH';
  return cause.signal === 0 || signals.send(cause) ? 0 : 'EAGAIN';
}

/**
 * The handler for `rt_sigqueueinfo` or `rt_tgsigqueueinfo`. Argument `index` names the process or the thread, and the
 * signal and its `siginfo_t` follow it.
 */
function queue(index: number): Handler {
  return (call, process) => {
    const address = call.unsigned(index + 2);
    const [code] = call.readSignedFields(address + 8, 1, 4);
    const value = call.cpu.load(address + 16 + call.wordSize, call.wordSize);
    return send(process, call.int(0), {
      signal: call.int(index + 1),
      code,
      value,
      thread: index > 0 ? call.int(index) : undefined,
    });
  };
}

/** The kernel's `struct sigaction` is three words (handler, flags, restorer) and a mask of 64 bits. */
const changeAction: Handler = (call, { signals }) => {
  const { cpu, wordSize } = call;
  const [signal, wanted, old] = [call.int(0), call.unsigned(1), call.unsigned(2)];
  if (signal < 1 || signal > Signal.Last || (wanted && !(bitOf(signal) & blockable))) return 'EINVAL';
  const before = signals.actionFor(signal);
  if (wanted) {
    const [handler, , restorer] = call.readFields(wanted, 3);
    const [flags] = call.readFields(wanted + wordSize, 1, 4);
    signals.setAction(signal, { handler, flags, restorer, mask: cpu.load(wanted + 3 * wordSize, 8) & blockable });
  }
  if (old) cpu.store(old + 3 * wordSize, 8, before.mask);
  return call.writeFields(old, [before.handler, before.flags, before.restorer]);
};

/** The handler for `rt_sigprocmask`, whose masks have 8 bytes, or for the older `sigprocmask`, whose masks have 4. */
function changeMask(size: 4 | 8): Handler {
  return (call, { signals }) => {
    const before = signals.thread.blockedSignals;
    if (call.unsigned(1)) {
      const given = call.cpu.load(call.unsigned(1), size) & blockable;
      const beyond = before - BigInt.asUintN(8 * size, before);
      // SIG_BLOCK, SIG_UNBLOCK and SIG_SETMASK.
      const after = [before | given, before & ~given, beyond | given][call.int(0)];
      if (after === undefined) return 'EINVAL';
      signals.thread.blockedSignals = after;
    }
    return call.writeFields(call.unsigned(2), [before], size);
  };
}

const changeStack: Handler = (call, { signals }) => {
  const before = signals.thread.signalStack;
  const state = before.size === 0 ? StackFlag.Disabled : signals.isOnStack(call.cpu) ? StackFlag.InUse : 0;
  if (call.unsigned(0)) {
    const [address, , size] = call.readFields(call.unsigned(0), 3);
    const [flags] = call.readFields(call.unsigned(0) + call.wordSize, 1, 4);
    if (state === StackFlag.InUse) return 'EPERM';
    if (flags > StackFlag.Disabled) return 'EINVAL';
    if (flags !== StackFlag.Disabled && size < smallestStack) return 'ENOMEM';
    signals.thread.signalStack = flags === StackFlag.Disabled ? { address: 0, size: 0 } : { address, size };
  }
  return call.writeFields(call.unsigned(1), [before.address, state, before.size]);
};

function returnFromHandler(name: string): Handler {
  return (call, { signals }) => {
    const { programCounter, mask } = signals.frames.leave(call.cpu, name);
    call.resumeAt = programCounter;
    signals.thread.blockedSignals = mask & blockable;
    return call.cpu.register(call.convention.resultRegister);
  };
}

function waitForOneOf(size?: number): Handler {
  return (call: Call, process) => {
    const cause = process.signals.take(call.cpu.load(call.unsigned(0), 8) & blockable);
    if (cause) {
      if (call.unsigned(1)) call.memory.span(call.unsigned(1), 128, true).set(encodeCause(cause, call.wordSize));
      return cause.signal;
    }
    const deadline = call.unsigned(2)
      ? process.deadlineAfter(call.readDuration(call.unsigned(2), 1e9, size))
      : Infinity;
    if (process.elapsed() >= deadline) return 'EAGAIN';
    throw new Blocked({ deadline });
  };
}

const pause: Handler = () => {
  throw new Blocked({});
};

export const signalCalls: Handlers = {
  rt_sigaction: changeAction,
  rt_sigprocmask: changeMask(8),
  sigprocmask: changeMask(4),
  rt_sigpending: (call, { signals }) =>
    call.writeFields(
      call.unsigned(0),
      [
        signals.pending
          .filter((cause) => signals.isFor(cause, -1n))
          .reduce((set, { signal }) => set | bitOf(signal), 0n),
      ],
      8,
    ),
  sigaltstack: changeStack,
  rt_sigreturn: returnFromHandler('rt_sigreturn'),
  sigreturn: returnFromHandler('sigreturn'),
  kill: (call, process) => send(process, call.int(0), { signal: call.int(1), code: Origin.User }),
  tkill: (call, process) => send(process, 0, { signal: call.int(1), code: Origin.Thread, thread: call.int(0) }),
  tgkill: (call, process) =>
    send(process, call.int(0), { signal: call.int(2), code: Origin.Thread, thread: call.int(1) }),
  rt_sigqueueinfo: queue(0),
  rt_tgsigqueueinfo: queue(1),
  rt_sigtimedwait: waitForOneOf(),
  rt_sigtimedwait_time64: waitForOneOf(8),
  rt_sigsuspend: (call, process) => {
    process.signals.blockWhileWaiting(call.cpu.load(call.unsigned(0), 8));
    return pause(call, process);
  },
  pause,
};
