import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Target } from '@callframe/driver';
import type { Artifact } from '@callframe/ir';
import { writeArtifact } from '../outputs.ts';
import { UsageError } from '../report.ts';
import type { Ending } from './emulate.ts';
import type { Recorder } from './recorder.ts';

interface NativeRun {
  readonly guestArguments?: readonly string[];
  /** Variables to add to this process's own. */
  readonly environment?: Readonly<Record<string, string>>;
  /** By default the program has this process's streams. */
  readonly streams?: Pick<Recorder, 'wholeInput' | 'write'>;
}

/** Why the target's programs cannot run on this host outside the emulator, if they cannot. */
export function whyNotNative({ backend, nativeCommand, nativeHosts }: Target): string | undefined {
  if (!nativeCommand) return `${backend.name} runs only in its emulator`;
  const host = `${process.platform}-${process.arch}`;
  if (!nativeHosts || nativeHosts.includes(host)) return undefined;
  return `a program for ${backend.name} runs natively only on ${nativeHosts.join(' or ')}, and this is ${host}; leave out --native to use the emulator`;
}

/** Runs a program on the real machine. */
export async function runNatively(
  artifact: Artifact,
  target: Target,
  { guestArguments = [], environment, streams: recorder }: NativeRun,
): Promise<Ending> {
  const obstacle = whyNotNative(target);
  if (obstacle) throw new UsageError(obstacle);
  const folder = mkdtempSync(join(tmpdir(), 'callframe-'));
  try {
    const path = join(folder, `program${target.backend.outputs.exe}`);
    writeArtifact(path, artifact, target);
    const [command, ...leading] = target.nativeCommand?.(path) ?? [];
    const streams = recorder
      ? { input: await recorder.wholeInput(), maxBuffer: Number.POSITIVE_INFINITY }
      : { stdio: 'inherit' as const };
    const { error, status, signal, stdout, stderr } = spawnSync(command, [...leading, ...guestArguments], {
      ...streams,
      env: { ...process.env, ...environment },
    });
    if (error && 'code' in error && error.code === 'ENOENT' && command !== path)
      throw new UsageError(`--native needs ${command}, which is not on the PATH; leave it out to use the emulator`);
    if (error && status === null && !signal) throw error;
    recorder?.write('stdout', stdout);
    recorder?.write('stderr', stderr);
    return signal
      ? { status: 128 + constants.signals[signal], report: `fault: killed by ${signal}\n` }
      : { status: status ?? 1 };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
