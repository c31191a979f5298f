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
import { expireTimers, timeCalls } from './calls/time.ts';
import { transferCalls } from './calls/transfer.ts';
import { Blocked, errorNumber, Failure, type Wait } from './errors.ts';
import type { Handler, Handlers, Outcome, Process } from './process.ts';
import { describeCall, describeOutcome } from './trace.ts';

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
};

/** How many milliseconds pass between looks at what a call is waiting for on the host. */
const pollingInterval = 2;

/** Stands for the outcome of a call that runs again once a signal handler has returned. */
const restart = Symbol('restart');

/** Linux, as one process sees it. */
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
    return this.process.interruptAt;
  }

  interrupt(): void {
    expireTimers(this.process, this.cpu.steps);
    this.process.signals.deliverPending(this.cpu);
  }

  systemCall(operation: Operation, mayBlock: boolean): void {
    const { cpu, process, trace } = this;
    const convention = this.abi.conventionOf(operation);
    const call = new Call(cpu, convention, operation.next);
    const { name } = this.identify(convention);
    const shown = trace && describeCall(name, call);
    let outcome: Outcome | typeof restart;
    try {
      outcome = this.complete(this.handlers[name] ?? (() => 'ENOSYS'), call, mayBlock);
    } catch (thrown) {
      if (thrown instanceof Halt && thrown.stop.kind === 'exit') trace?.(`${shown} = ?`);
      throw thrown;
    }
    process.deadline = undefined;
    trace?.(`${shown} = ${outcome === restart ? '? (to be restarted)' : describeOutcome(name, outcome)}`);
    if (outcome !== restart) {
      cpu.setRegister(
        convention.resultRegister,
        BigInt(typeof outcome === 'string' ? -errorNumber(outcome) : (outcome ?? 0)),
      );
      cpu.programCounter = call.resumeAt;
    }
    if (outcome !== 'EINTR') process.signals.restoreMask();
    process.signals.deliverPending(cpu);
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

  /** Runs a handler again and again until it no longer blocks, or a signal interrupts it. */
  private complete(handler: Handler<Cpu>, call: Call<Cpu>, mayBlock: boolean): Outcome | typeof restart {
    const { process } = this;
    for (;;) {
      if (process.timers[0]) expireTimers(process, this.cpu.steps);
      const outcome = attempt(() => handler(call, process));
      if (!(outcome instanceof Blocked)) return outcome;
      const { restarts, onInterrupt } = outcome.wait;
      const interruption = process.signals.interruption();
      if (interruption && restarts && interruption.restarts) return restart;
      if (interruption) return attempt(() => onInterrupt?.()) === 'EFAULT' ? 'EFAULT' : 'EINTR';
      this.wait(outcome.wait, mayBlock);
    }
  }

  /** Lets time pass: until the deadline or the alarm, or just a moment if the host may have news by then. */
  private wait({ source, deadline = Infinity }: Wait, mayBlock: boolean): void {
    const { process } = this;
    const { host } = process;
    const wakeAt = Math.min(deadline, process.timers[0]?.expiry ?? Infinity);
    if (wakeAt === Infinity && !source)
      throw new GuestFault('unsupported', 'the program waits for something that can never happen', { isFatal: true });
    const isOpenEnded = wakeAt === Infinity && (source === 'input' || !host.sleep);
    if (isOpenEnded || (host.sleep && !mayBlock)) throw new Halt({ kind: 'waiting-for-input' });
    const start = process.elapsed();
    const duration = Math.max(0, wakeAt - start);
    if (host.sleep) host.sleep(source ? Math.min(duration, pollingInterval) : duration);
    // The extra microsecond keeps rounding from leaving the clock just short.
    else process.skipped += duration + 0.001;
    process.waited += process.elapsed() - start;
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
