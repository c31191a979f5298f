import { setTimeout } from 'node:timers/promises';
import { formatBacktrace, type Target } from '@callframe/driver';
import { ConventionChecker } from '@callframe/frames';
import type { Artifact } from '@callframe/ir';
import { isMachine, type MachineOptions } from '@callframe/machine';
import { UsageError } from '../report.ts';
import { type Ending, endingOf } from '../running/emulate.ts';
import { programInfo } from './program-info.ts';

/** Runs a program as `emulate` does, but stops at the first instruction that breaks the calling convention. */
export async function emulateChecking(
  artifact: Artifact,
  target: Target,
  options: MachineOptions,
  sources: readonly string[],
  maxSteps: number = Number.POSITIVE_INFINITY,
): Promise<Ending> {
  const machine = await target.load(artifact, options);
  if (!isMachine(machine)) throw new UsageError(`the machine of ${target.backend.name} cannot be inspected`);
  const { frames } = artifact;
  const checker = new ConventionChecker(machine, programInfo(artifact, target, machine, sources));
  let stop = checker.run(maxSteps);
  for (; stop.kind === 'waiting-for-input'; stop = checker.run(maxSteps - machine.steps)) await setTimeout(5);
  if (stop.kind !== 'violation') return endingOf(stop, machine, artifact);
  const { kind, instruction, address, function: name, position, message, backtrace } = stop.violation;
  const where = position ? `${position.file}:${position.line}` : `0x${address.toString(16)}`;
  const report = `${where}: ${kind.replaceAll('-', ' ')}: \`${instruction}\` in ${name} ${message}\n`;
  return { status: 1, report: report + formatBacktrace(backtrace, frames), steps: machine.steps };
}
