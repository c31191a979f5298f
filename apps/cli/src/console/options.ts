import type { Target } from '@callframe/driver';
import type { NamedFile } from '@callframe/ir';
import { hasConsole, needsConsole } from '@callframe/targets';
import { writeOutput } from '../outputs.ts';
import { print, UsageError } from '../report.ts';
import type { Ending } from '../running/emulate.ts';

export interface ConsoleFlags {
  readonly screen?: string;
  readonly keys?: string;
  readonly speed?: number;
}

export function asksForConsole({ screen, keys, speed }: ConsoleFlags): boolean {
  return (screen ?? keys ?? speed) !== undefined;
}

/**
 * Whether a run has Hack's screen and keyboard. A finished program for another target is taken to be from Jack if the
 * flags ask for them.
 */
export function usesConsole(
  inputs: readonly NamedFile[],
  target: Target,
  flags: ConsoleFlags,
  isFinished: boolean,
): boolean {
  if (hasConsole(target) || needsConsole(inputs, target)) return true;
  const isAsked = asksForConsole(flags);
  if (isAsked && !isFinished)
    throw new UsageError(`only a Jack program has a screen and keys on ${target.backend.name}`);
  return isAsked;
}

/** Saves the last screen where `--screen` says. If nobody has seen it, its text goes to standard error. */
export async function deliverScreen({ screen, wasWatched }: Ending, path: string | undefined): Promise<void> {
  if (!screen || (path === undefined && (wasWatched || screen.every((word) => word === 0)))) return;
  const { screenAsText } = await import('@callframe/targets/hack');
  if (path === '-') print('stdout', screenAsText(screen));
  else if (path !== undefined) writeOutput(path, (await import('./picture.ts')).screenAsPng(screen));
  else print('stderr', screenAsText(screen) || 'note: the program drew on the screen, which --screen OUT.png saves\n');
}
