import type { SystemCall } from '@callframe/machine';
import type { System } from '../emulator.ts';
import { GuestFault, Halt } from '../memory/guest-fault.ts';
import type { Processor } from '../processor/processor.ts';
import type { Operation } from '../tree/operation.ts';
import type { LinuxAbi } from './abi.ts';
import { Call, type CallConvention } from './call.ts';
import { descriptorCalls } from './calls/descriptors.ts';
import { memoryCalls } from './calls/memory.ts';
import { pathCalls } from './calls/paths.ts';
import { pollCalls } from './calls/poll.ts';
import { processCalls } from './calls/process.ts';
import { signalCalls } from './calls/signals.ts';
import { statusCalls } from './calls/status.ts';
import { threadCalls, turnLength } from './calls/threads.ts';
import { expireTimers, timeCalls } from './calls/time.ts';
import { transferCalls } from './calls/transfer.ts';
import { Blocked, errorNumber, Failure } from './errors.ts';
import type { Handlers, Outcome, Process } from './process.ts';
import { processId } from './signals.ts';
import type { Thread } from './thread.ts';
import { describeCall, describeOutcome } from './trace.ts';
import { idle } from './waiting.ts';

const commonCalls: Handlers = {
  ...transferCalls,
  ...descriptorCalls,
  ...pollCalls,
  ...pathCalls,
  ...statusCalls,
  ...memoryCalls,
  ...signalCalls,
  ...timeCalls,
  ...processCalls,
  ...threadCalls,
};

/**
 * Linux, as one process sees it. Threads take turns on the one processor, in a fixed order. A turn ends when the thread
 * blocks, yields or has run `turnLength` instructions, so a program that does not depend on the clock repeats exactly.
 */
export class Kernel<Cpu extends Processor> implements System<Process> {
  private readonly handlers: Handlers<Cpu>;

  constructor(
    private readonly cpu: Cpu,
    private readonly abi: LinuxAbi<Cpu>,
    private process: Process,
    private readonly trace: ((line: string) => void) | undefined,
  ) {
    this.handlers = { ...commonCalls, ...abi.calls };
  }

  get heapStart(): number {
    return this.process.heapStart;
  }

  get interruptAt(): number {
    return Math.min(this.process.timersAt, this.process.turnEnd);
  }

  get thread(): number {
    return this.process.thread.id;
  }

  set thread(id: number) {
    this.switchTo(this.process.threads.find((thread) => thread.id === id) ?? this.process.thread);
  }

  interrupt(): void {
    const { cpu, process } = this;
    expireTimers(process, cpu.steps);
    // A thread that a run left blocked comes back here by way of its system call.
    if (process.thread.blockedIn) process.turnEnd = process.threads.length > 1 ? cpu.steps + turnLength : Infinity;
    else if (cpu.steps >= process.turnEnd) this.schedule(true);
    else process.signals.deliverPending(cpu);
  }

  systemCall(operation: Operation, mayBlock: boolean): void {
    const { process } = this;
    if (!this.attemptCall(operation) || process.thread.hasExited || this.cpu.steps >= process.turnEnd)
      this.schedule(mayBlock);
  }

  describeCall(operation: Operation): SystemCall {
    const convention = this.abi.conventionOf(operation);
    const values = convention.argumentRegisters.map((number) =>
      BigInt.asUintN(convention.wordSize * 8, this.cpu.register(number)),
    );
    return { ...this.identify(convention), arguments: values };
  }

  answerCall(operation: Operation, result: bigint): void {
    this.cpu.setRegister(this.abi.conventionOf(operation).resultRegister, result);
  }

  deliverFault(fault: GuestFault): boolean {
    return this.process.signals.deliverFault(this.cpu, fault);
  }

  end(): void {
    this.process.descriptors.closeFiles();
  }

  save(): Process {
    return this.process.copy();
  }

  restore(saved: Process): void {
    this.process = saved.copy();
  }

  private identify(convention: CallConvention): { number: number; name: string } {
    const number = this.cpu.unsigned(convention.numberRegister, 4);
    return { number, name: convention.nameOf(number) ?? `syscall_${number}` };
  }

  /** Gives the processor to the next thread that can run, which may be the same one, and waits if none can. */
  private schedule(mayBlock: boolean): void {
    const { cpu, process } = this;
    for (;;) {
      const next = process.threads.indexOf(process.thread) + 1;
      const order = [...process.threads.slice(next), ...process.threads.slice(0, next)].filter(
        ({ hasExited }) => !hasExited,
      );
      if (order.length < process.threads.length)
        process.threads = process.threads.filter(({ hasExited }) => !hasExited);
      process.turnEnd = order.length > 1 ? cpu.steps + turnLength : Infinity;
      if (process.timers[0]) expireTimers(process, cpu.steps);
      for (const thread of order) {
        // Most blocked threads wait on a futex, and need no second look until something has changed.
        const isAsleep = thread.futex && !thread.futex.isWoken && thread.deadline === undefined;
        if (isAsleep && process.signals.pending.length === 0) continue;
        this.switchTo(thread);
        if (!thread.blockedIn) process.signals.deliverPending(cpu);
        if (!thread.blockedIn || this.attemptCall(thread.blockedIn.operation)) return;
      }
      this.switchTo(order[order.length - 1]);
      idle(process, mayBlock);
    }
  }

  private switchTo(thread: Thread): void {
    const { cpu, process } = this;
    if (!thread.saved) return;
    cpu.preempted?.();
    process.thread.saved = { registers: cpu.saveRegisters(), programCounter: cpu.programCounter };
    cpu.restoreRegisters(thread.saved.registers);
    cpu.programCounter = thread.saved.programCounter;
    thread.saved = undefined;
    process.signals.thread = thread;
  }

  /** Runs the handler of the present thread's system call. It gives false if the call is blocked. */
  private attemptCall(operation: Operation): boolean {
    const { cpu, process, trace } = this;
    const { thread, signals } = process;
    const convention = this.abi.conventionOf(operation);
    const call = new Call(cpu, convention, operation.next);
    const { name } = this.identify(convention);
    const shown = trace && `${process.lastThreadId > processId ? `[${thread.id}] ` : ''}${describeCall(name, call)}`;
    let outcome: Outcome | Blocked;
    try {
      outcome = attempt(() => (this.handlers[name] ? this.handlers[name](call, process) : 'ENOSYS'));
    } catch (thrown) {
      if (thrown instanceof Halt) trace?.(`${shown} = ?`);
      throw thrown;
    }
    if (outcome instanceof Blocked) {
      const { wait } = outcome;
      const interruption = signals.interruption();
      thread.blockedIn = { operation, wait };
      if (!interruption) return false;
      if (!wait.restarts || !interruption.restarts)
        outcome = attempt(() => wait.onInterrupt?.()) === 'EFAULT' ? 'EFAULT' : 'EINTR';
    }
    thread.blockedIn = thread.deadline = thread.futex = undefined;
    if (outcome instanceof Blocked) {
      // The program counter stays where it is, so the call is made again when the signal's handler returns.
      trace?.(`${shown} = ? (to be restarted)`);
    } else {
      trace?.(`${shown} = ${describeOutcome(name, outcome)}`);
      cpu.setRegister(
        convention.resultRegister,
        BigInt(typeof outcome === 'string' ? -errorNumber(outcome) : (outcome ?? 0)),
      );
      cpu.programCounter = call.resumeAt;
    }
    if (outcome !== 'EINTR') signals.restoreMask();
    if (!thread.hasExited) signals.deliverPending(cpu);
    return true;
  }
}

function attempt<Result>(action: () => Result): Result | Outcome | Blocked {
  try {
    return action();
  } catch (thrown) {
    if (thrown instanceof Blocked) return thrown;
    if (thrown instanceof Failure) return thrown.error;
    if (thrown instanceof GuestFault) return 'EFAULT';
    throw thrown;
  }
}
