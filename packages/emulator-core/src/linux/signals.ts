import type { FaultKind } from '@callframe/machine';
import { Access, type AddressSpace } from '../memory/address-space.ts';
import { GuestFault, Halt, Signal } from '../memory/guest-fault.ts';
import { kernelCode, offsetOf, pageSize } from '../memory/layout.ts';
import type { Processor } from '../processor/processor.ts';
import { Thread } from './thread.ts';

// Signals come only from the guest itself: from its faults, its timers, its writes to closed pipes, and `kill`.

/** The guest is the only process that it can see, and runs as an ordinary user. */
export const processId = 100;
export const userId = 1000;

/** The values of `si_code` that do not depend on the signal. */
export enum Origin {
  User = 0,
  Queue = -1,
  Thread = -6,
  Kernel = 0x80,
}

/** What `siginfo_t` tells. */
export interface Cause {
  readonly signal: number;
  readonly code: number;
  /** The thread that it is for. Without one, the first that does not block it takes it. */
  readonly thread?: number;
  /** The address of a fault. */
  readonly address?: number;
  /** What `sigqueue` sent. */
  readonly value?: bigint;
}

export interface SignalAction {
  readonly handler: number;
  readonly flags: number;
  readonly restorer: number;
  readonly mask: bigint;
}

/** What goes into the frame of a signal handler. */
export interface SignalFrame {
  /** The stack pointer to build the frame below. */
  readonly top: number;
  readonly signal: number;
  readonly handler: number;
  /** Where the handler returns to, or 0 if the program named no place. */
  readonly restorer: number;
  /** The 128 bytes of `siginfo_t`. */
  readonly information: Uint8Array;
  /** The blocked signals to go back to. */
  readonly mask: bigint;
  /** The address at fault, if the signal is for a fault. */
  readonly faultAddress: number | undefined;
}

/** How a processor's registers are saved around a signal handler. */
export interface SignalFrames<Cpu extends Processor = Processor> {
  /** Code that calls `rt_sigreturn`, where Linux supplies that to a program that names no restorer. */
  readonly returnCode?: readonly number[];
  /** Builds a frame and starts the handler. If that faults, no register may have changed. */
  enter(cpu: Cpu, frame: SignalFrame): void;
  /** Undoes `enter` for the system call that has this name. It sets every register but the program counter. */
  leave(cpu: Cpu, callName: string): { readonly programCounter: number; readonly mask: bigint };
}

enum ActionFlag {
  Restorer = 0x0400_0000,
  OnStack = 0x0800_0000,
  Restart = 0x1000_0000,
  NoDefer = 0x4000_0000,
  Reset = 0x8000_0000,
}

export const blockable = BigInt.asUintN(64, ~(bitOf(Signal.Kill) | bitOf(Signal.Stop)));

const defaultAction: SignalAction = { handler: 0, flags: 0, restorer: 0, mask: 0n };
const ignoringHandler = 1;
const mostQueued = 4096;

/**
 * The signals that are ignored by default. Those that stop a process are among them, since no other process could
 * continue the guest.
 */
// biome-ignore format: a table
const harmlessByDefault = [
  Signal.Child, Signal.Continue, Signal.Urgent, Signal.WindowChanged,
  Signal.Stop, Signal.TerminalStop, Signal.TerminalInput, Signal.TerminalOutput,
];

const signalsOfFaults: { readonly [Kind in FaultKind]?: Signal } = {
  'bad-address': Signal.Segmentation,
  'division-by-zero': Signal.Arithmetic,
  'arithmetic-overflow': Signal.Arithmetic,
  'bad-instruction': Signal.Illegal,
  'breakpoint-trap': Signal.Trap,
};

/** Signal `n` is bit `n - 1` of a mask. */
export function bitOf(signal: number): bigint {
  return 1n << BigInt(signal - 1);
}

export function encodeCause({ signal, code, address, value = 0n }: Cause, wordSize: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(128));
  const union = 8 + wordSize;
  view.setInt32(0, signal, true);
  view.setInt32(8, code, true);
  if (address !== undefined) view.setBigUint64(union, BigInt(address), true);
  else if (code <= Origin.User) {
    view.setInt32(union, processId, true);
    view.setInt32(union + 4, userId, true);
    view.setBigUint64(union + 8, value, true);
  }
  return new Uint8Array(view.buffer);
}

/** A process's signal actions, mask and queue. A field is replaced rather than changed, as in `Process`. */
export class Signals {
  /** The thread that has the processor. Masks and alternate stacks are its own. */
  thread = new Thread(processId);
  pending: readonly Cause[] = [];
  private actions: ReadonlyMap<number, SignalAction> = new Map();

  constructor(readonly frames: SignalFrames) {}

  actionFor(signal: number): SignalAction {
    return this.actions.get(signal) ?? defaultAction;
  }

  setAction(signal: number, action: SignalAction): void {
    this.actions = new Map(this.actions).set(signal, action);
    if (this.ignores(signal)) this.pending = this.pending.filter((cause) => cause.signal !== signal);
  }

  /** Makes a signal pending. Only real-time signals queue up, and false means that their queue is full. */
  send(cause: Cause): boolean {
    if (cause.signal >= Signal.FirstRealTime && this.pending.length >= mostQueued) return false;
    if (
      cause.signal >= Signal.FirstRealTime ||
      !this.pending.some(({ signal, thread }) => signal === cause.signal && thread === cause.thread)
    )
      this.pending = [...this.pending, cause].sort((first, second) => first.signal - second.signal);
    return true;
  }

  /** Removes the first pending signal of a set. */
  take(set: bigint): Cause | undefined {
    const index = this.pending.findIndex((cause) => this.isFor(cause, set));
    const cause = this.pending[index];
    if (cause) this.pending = this.pending.toSpliced(index, 1);
    return cause;
  }

  blockWhileWaiting(mask: bigint): void {
    this.thread.savedMask ??= this.thread.blockedSignals;
    this.thread.blockedSignals = mask & blockable;
  }

  /** Whether a pending signal ends a wait, and if so whether its action asks for the system call to restart. */
  interruption(): { readonly restarts: boolean } | undefined {
    const cause = this.pending.find(
      (each) => this.isFor(each, ~this.thread.blockedSignals) && !this.ignores(each.signal),
    );
    return cause && { restarts: (this.actionFor(cause.signal).flags & ActionFlag.Restart) !== 0 };
  }

  isOnStack({ stackPointer }: Processor): boolean {
    return (
      stackPointer > this.thread.signalStack.address &&
      stackPointer <= this.thread.signalStack.address + this.thread.signalStack.size
    );
  }

  /** Acts on the signals that are pending and not blocked. */
  deliverPending(cpu: Processor): void {
    for (let cause = this.take(~this.thread.blockedSignals); cause; cause = this.take(~this.thread.blockedSignals)) {
      if (this.actionFor(cause.signal).handler > ignoringHandler) this.enterHandler(cpu, cause);
      else if (!this.ignores(cause.signal)) terminate(cause.signal, cpu);
    }
    this.restoreMask();
  }

  restoreMask(): void {
    this.thread.blockedSignals = this.thread.savedMask ?? this.thread.blockedSignals;
    this.thread.savedMask = undefined;
  }

  /** Starts the guest's handler for a fault, if it has one that can run. */
  deliverFault(cpu: Processor, { kind, details }: GuestFault): boolean {
    const { signal = signalsOfFaults[kind], address = kind === 'bad-address' ? 0 : cpu.programCounter } = details;
    if (!signal || details.isFatal || this.thread.blockedSignals & bitOf(signal)) return false;
    if (this.actionFor(signal).handler <= ignoringHandler) return false;
    // The first code of each signal is the usual one. The second of SIGSEGV is for a page that is mapped.
    const { code = signal === Signal.Segmentation && cpu.memory.isMapped(address) ? 2 : 1 } = details;
    const faultAt = cpu.programCounter;
    try {
      cpu.programCounter = details.resumeAt ?? faultAt;
      this.enterHandler(cpu, { signal, code, address: code === Origin.Kernel ? 0 : address });
      return true;
    } catch (thrown) {
      if (!(thrown instanceof GuestFault)) throw thrown;
      cpu.programCounter = faultAt;
      return false;
    }
  }

  /** Whether a signal is in a set, and the present thread may take it. */
  isFor({ signal, thread = this.thread.id }: Cause, set: bigint): boolean {
    return thread === this.thread.id && (set & bitOf(signal)) !== 0n;
  }

  private ignores(signal: number): boolean {
    const { handler } = this.actionFor(signal);
    return handler === ignoringHandler || (handler === 0 && harmlessByDefault.includes(signal));
  }

  private enterHandler(cpu: Processor, cause: Cause): void {
    const { signal } = cause;
    const { handler, restorer, flags, mask } = this.actionFor(signal);
    const switches = flags & ActionFlag.OnStack && this.thread.signalStack.size > 0 && !this.isOnStack(cpu);
    const top = switches ? this.thread.signalStack.address + this.thread.signalStack.size : cpu.stackPointer;
    const information = encodeCause(cause, cpu.wordSize);
    const { returnCode } = this.frames;
    this.frames.enter(cpu, {
      top,
      signal,
      handler,
      restorer: returnCode && !(flags & ActionFlag.Restorer) ? mapKernelCode(cpu.memory, returnCode) : restorer,
      information,
      faultAddress: cause.address,
      mask: this.thread.savedMask ?? this.thread.blockedSignals,
    });
    this.thread.savedMask = undefined;
    this.thread.blockedSignals |= (mask | (flags & ActionFlag.NoDefer ? 0n : bitOf(signal))) & blockable;
    if (flags & ActionFlag.Reset)
      this.actions = new Map(this.actions).set(signal, { handler: 0, restorer, flags, mask });
  }
}

/** Maps the page that stands for Linux's vDSO when it is first needed, and gives its address. */
function mapKernelCode(memory: AddressSpace, code: readonly number[]): number {
  if (!memory.isMapped(kernelCode) && memory.protect(kernelCode, pageSize, Access.Execute))
    memory.bytes.set(code, offsetOf(kernelCode));
  return kernelCode;
}

function terminate(signal: number, { architecture }: Processor): never {
  if (signal === Signal.Arithmetic && architecture.dividesByZero)
    throw new GuestFault('division-by-zero', 'division by zero, which the program reported with SIGFPE', {
      isFatal: true,
    });
  if (signal === Signal.Abort) throw new GuestFault('abort', 'the program aborted', { isFatal: true });
  throw new Halt({ kind: 'exit', status: 128 + signal });
}
