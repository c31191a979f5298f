import { formatBacktrace, formatFault, type Target } from '@callframe/driver';
import type { Artifact } from '@callframe/ir';
import {
  type Fault,
  type FaultKind,
  type MachineOptions,
  type Process,
  runInSlices,
  type Stop,
} from '@callframe/machine';
import { splitDefinition } from '../compile.ts';
import { withEngineForTranslating } from '../engine.ts';
import { print } from '../report.ts';
import { translationCacheFor } from './translation-cache.ts';

export interface RunFlags {
  readonly dir?: readonly string[];
  readonly maxSteps?: number;
  readonly maxMemory?: number;
  readonly env?: readonly string[];
  readonly traceSyscalls?: boolean;
}

export function machineOptions({ maxMemory, env = [], traceSyscalls }: RunFlags): Omit<MachineOptions, 'host'> {
  return {
    memoryLimit: maxMemory && maxMemory * 2 ** 20,
    environment: Object.fromEntries(env.map(splitDefinition)),
    traceSystemCall: traceSyscalls ? (line: string): void => print('stderr', `${line}\n`) : undefined,
  };
}

/** How a run ended. */
export interface Ending {
  /** As a shell would report it. */
  readonly status: number;
  /** Why, if the program did not exit by itself. */
  readonly report?: string;
  /** How many instructions an emulator ran. */
  readonly steps?: number;
  /** The final content of Hack's screen, if the program had one, and whether it was shown in the terminal. */
  readonly screen?: Uint16Array;
  readonly wasWatched?: boolean;
}

/** 128 and the number of the signal that Linux would send. */
const FAULT_STATUSES: Readonly<Record<FaultKind, number>> = {
  'bad-instruction': 132,
  unsupported: 132,
  'breakpoint-trap': 133,
  abort: 134,
  'uncaught-exception': 1,
  'division-by-zero': 136,
  'arithmetic-overflow': 136,
  'out-of-memory': 137,
  'stack-overflow': 139,
  'bad-address': 139,
};

/** The status that `timeout` gives. */
const STEP_LIMIT_STATUS = 124;

export async function emulate(
  artifact: Artifact,
  target: Target,
  options: MachineOptions,
  flags: RunFlags,
): Promise<Ending> {
  const translationCache = translationCacheFor(artifact.files[0].bytes, target.backend.name);
  const machine = await target.load(artifact, { ...options, translationCache });
  const budget = flags.maxSteps ?? Number.POSITIVE_INFINITY;
  const run = async (): Promise<Stop> => {
    const stop = machine.run(flags.maxSteps);
    return stop.kind === 'waiting-for-input' ? runInSlices(machine, { budget: budget - machine.steps }) : stop;
  };
  // The machines with system calls are those that translate a processor's code.
  const stop = await (target.tracesSystemCalls ? withEngineForTranslating(run) : run());
  return endingOf(stop, machine, artifact);
}

export function endingOf(stop: Stop, machine: Process, artifact: Artifact): Ending {
  const { steps } = machine;
  if (stop.kind === 'exit') return { status: stop.status & 0xff, steps };
  if (stop.kind === 'fault') return { ...faultEnding(stop.fault, artifact.frames), steps };
  const where = formatBacktrace(machine.backtrace(), artifact.frames);
  return {
    status: STEP_LIMIT_STATUS,
    report: `stopped: the program reached its limit of ${steps} steps\n${where}`,
    steps,
  };
}

export function faultEnding(fault: Fault, frames?: Artifact['frames']): Ending {
  return { status: FAULT_STATUSES[fault.kind], report: formatFault(fault, frames) };
}
