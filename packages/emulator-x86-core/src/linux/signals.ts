import type { FaultKind } from '@callframe/machine';
import { Halt } from '../engine.ts';
import { GuestFault, Trap } from '../processor/guest-fault.ts';
import type { Processor } from '../processor/processor.ts';
import { General } from '../tree/variables.ts';
import type { Process, SignalAction } from './process.ts';
import { type Cause, enterHandler } from './signal-frame.ts';

// Signals come only from the guest itself: from its faults, and from `kill` and its kin.

// biome-ignore format: a table
export enum Signal {
  Illegal = 4, Trap, Abort, Bus, Arithmetic, Kill, Segmentation = 11,
  Child = 17, Continue, Stop, Urgent = 23, WindowChanged = 28,
}

enum ActionFlag {
  OnStack = 0x0800_0000,
  NoDefer = 0x4000_0000,
  Reset = 0x8000_0000,
}

export const lastSignal = 64;
export const blockable = BigInt.asUintN(64, ~(bitOf(Signal.Kill) | bitOf(Signal.Stop)));
export const defaultAction: SignalAction = { handler: 0, flags: 0, restorer: 0, mask: 0n };

const ignoringHandler = 1;
const ignoredByDefault = [Signal.Child, Signal.Continue, Signal.Stop, Signal.Urgent, Signal.WindowChanged];
const redZone = 128;
const sentByThread = -6;

const signalsOfFaults: { readonly [Kind in FaultKind]?: Signal } = {
  'bad-address': Signal.Segmentation,
  'division-by-zero': Signal.Arithmetic,
  'arithmetic-overflow': Signal.Arithmetic,
  'bad-instruction': Signal.Illegal,
  // The instruction that aborts is `ud2`.
  abort: Signal.Illegal,
};

export function bitOf(signal: number): bigint {
  return 1n << BigInt(signal - 1);
}

/** Starts the guest's handler for a fault, if it has one that can run. */
export function deliverFault(cpu: Processor, process: Process, fault: GuestFault): boolean {
  const { kind, address } = fault;
  const signal = fault instanceof Trap ? Signal.Trap : signalsOfFaults[kind];
  const action = signal && process.actions.get(signal);
  if (!action || action.handler <= ignoringHandler || process.blockedSignals & bitOf(signal)) return false;
  const forbidden = signal === Signal.Segmentation && cpu.memory.isMapped(address);
  if (fault instanceof Trap) cpu.programCounter = address;
  try {
    deliver(cpu, process, action, {
      signal,
      code: forbidden ? 2 : 1,
      address: kind === 'bad-address' ? address : cpu.programCounter,
    });
    return true;
  } catch (thrown) {
    if (thrown instanceof GuestFault) return false;
    throw thrown;
  }
}

/** Acts on the signals that have been sent and are not blocked. */
export function deliverPending(cpu: Processor, process: Process): void {
  for (let signal = 1; process.pendingSignals & ~process.blockedSignals; signal++) {
    if (!(process.pendingSignals & ~process.blockedSignals & bitOf(signal))) continue;
    process.pendingSignals &= ~bitOf(signal);
    const action = process.actions.get(signal) ?? defaultAction;
    if (action.handler > ignoringHandler) deliver(cpu, process, action, { signal, code: sentByThread, address: 0 });
    else if (action.handler !== ignoringHandler && !ignoredByDefault.includes(signal)) terminate(signal);
  }
}

function terminate(signal: number): never {
  if (signal === Signal.Abort) throw new GuestFault('abort', 'the program aborted', 0, false);
  throw new Halt({ kind: 'exit', status: 128 + signal });
}

function deliver(cpu: Processor, process: Process, action: SignalAction, cause: Cause): void {
  const { address, size } = process.signalStack;
  const pointer = cpu.unsigned(General.Sp);
  const switches = action.flags & ActionFlag.OnStack && size > 0 && (pointer <= address || pointer > address + size);
  enterHandler(cpu, switches ? address + size : pointer - redZone, action, cause, process.blockedSignals);
  process.blockedSignals |= (action.mask | (action.flags & ActionFlag.NoDefer ? 0n : bitOf(cause.signal))) & blockable;
  if (action.flags & ActionFlag.Reset) process.actions = new Map(process.actions).set(cause.signal, defaultAction);
}
