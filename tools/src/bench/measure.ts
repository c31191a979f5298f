import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execute, scratchFolder, succeed } from '../corpora/processes.ts';

/** A command to time, and what it must print. */
export interface Trial {
  readonly command: readonly string[];
  readonly input?: Uint8Array;
  readonly check?: (output: Buffer) => boolean;
}

/** Of a whole process and its children. */
export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

export const scratch: string = scratchFolder();

function measureOnce({ command, input, check }: Trial): Cost {
  const report = join(scratch, 'peak');
  const started = performance.now();
  const output = succeed(['time', '-f', '%M', '-o', report, ...command], { input, cwd: scratch, timeout: 3_600_000 });
  const seconds = (performance.now() - started) / 1000;
  if (check && !check(output)) throw new Error(`wrong output from ${command.join(' ')}`);
  return { seconds, megabytes: Number(readFileSync(report, 'utf8')) / 1024 };
}

/** The seconds that a trial takes at least: it is stopped once `patience` seconds have passed. */
export function measureAtLeast({ command, input, check }: Trial, patience: number): number {
  const started = performance.now();
  const { flaw, stdout } = execute(command, { input, cwd: scratch, timeout: patience * 1000 });
  const seconds = (performance.now() - started) / 1000;
  if (seconds >= patience) return patience;
  if (flaw || check?.(stdout) === false) throw new Error(`${command.join(' ')}: ${flaw ?? 'wrong output'}`);
  return seconds;
}

/** Runs the trials by turns, so that a slow spell of the machine touches all, and gives each one's quickest round. */
export function measure(trials: readonly Trial[], rounds: number): Cost[] {
  const best = trials.map(measureOnce);
  for (let round = 1; round < rounds; round++) {
    for (const [index, cost] of trials.map(measureOnce).entries())
      if (cost.seconds < best[index].seconds) best[index] = cost;
  }
  return best;
}
