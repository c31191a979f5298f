import { General } from '../../tree/variables.ts';
import type { Call, Handler, Handlers } from '../call.ts';
import { type Process, processId } from '../process.ts';
import { leaveHandler } from '../signal-frame.ts';
import { bitOf, blockable, defaultAction, lastSignal } from '../signals.ts';

const stackDisabled = 2;

function send(process: Process, target: number, signal: number): 'EINVAL' | 'ESRCH' | undefined {
  if (signal < 0 || signal > lastSignal) return 'EINVAL';
  if (target !== 0 && Math.abs(target) !== processId) return 'ESRCH';
  if (signal !== 0) process.pendingSignals |= bitOf(signal);
  return undefined;
}

const changeAction: Handler = (call, process) => {
  const { cpu, wordSize } = call;
  const [signal, wanted, old] = [call.int(0), call.unsigned(1), call.unsigned(2)];
  if (signal < 1 || signal > lastSignal || (wanted && !(bitOf(signal) & blockable))) return 'EINVAL';
  const before = process.actions.get(signal) ?? defaultAction;
  if (wanted) {
    const [handler, , restorer] = call.readFields(wanted, 3);
    const [flags] = call.readFields(wanted + wordSize, 1, 4);
    const action = { handler, flags, restorer, mask: cpu.load(wanted + 3 * wordSize, 8) };
    process.actions = new Map(process.actions).set(signal, action);
  }
  if (old) cpu.store(old + 3 * wordSize, 8, before.mask);
  return call.writeFields(old, [before.handler, before.flags, before.restorer]);
};

/** The old call knows only the signals that fit in four bytes. */
function changeMask(size: 4 | 8): Handler {
  return (call, process) => {
    const before = process.blockedSignals;
    if (call.unsigned(1)) {
      const given = BigInt.asUintN(8 * size, call.cpu.load(call.unsigned(1), size)) & blockable;
      const beyond = before - BigInt.asUintN(8 * size, before);
      const after = [before | given, before & ~given, beyond | given][call.int(0)];
      if (after === undefined) return 'EINVAL';
      process.blockedSignals = after;
    }
    return call.writeFields(call.unsigned(2), [before], size);
  };
}

const changeStack: Handler = (call, process) => {
  const before = process.signalStack;
  if (call.unsigned(0)) {
    const [address, , size] = call.readFields(call.unsigned(0), 3);
    const [flags] = call.readFields(call.unsigned(0) + call.wordSize, 1, 4);
    process.signalStack = flags & stackDisabled ? { address: 0, size: 0 } : { address, size };
  }
  return call.writeFields(call.unsigned(1), [before.address, before.size ? 0 : stackDisabled, before.size]);
};

/** `popped` is how many words of the frame the way here has taken off the stack. */
function returnFromHandler(call: Call, process: Process, popped: number): bigint {
  const { cpu } = call;
  const { programCounter, mask } = leaveHandler(cpu, cpu.unsigned(General.Sp) - popped * cpu.wordSize);
  call.resumeAt = programCounter;
  process.blockedSignals = mask & blockable;
  return cpu.register(General.Ax);
}

export const signalCalls: Handlers = {
  rt_sigaction: changeAction,
  rt_sigprocmask: changeMask(8),
  sigprocmask: changeMask(4),
  rt_sigpending: (call, { pendingSignals }) => call.writeFields(call.unsigned(0), [pendingSignals], 8),
  sigaltstack: changeStack,
  rt_sigreturn: (call, process) => returnFromHandler(call, process, 1),
  sigreturn: (call, process) => returnFromHandler(call, process, 2),
  kill: (call, process) => send(process, call.int(0), call.int(1)),
  tkill: (call, process) => send(process, call.int(0), call.int(1)),
  tgkill: (call, process) => send(process, call.int(1), call.int(2)),
};
