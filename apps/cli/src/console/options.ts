import type { Target } from '@callframe/driver';
import { writeWhole } from '@callframe/driver/node';
import type { NamedFile } from '@callframe/ir';
import { hasJack } from '../inputs.ts';
import { print, UsageError } from '../report.ts';
import type { Ending } from '../running/emulate.ts';

export interface ConsoleFlags {
  readonly screen?: string;
  readonly keys?: string;
  readonly speed?: number;
}

/**
 * Whether a run has Hack's screen and keyboard. A finished program for another target is taken to be from Jack if the
 * flags ask for them.
 */
export function hasConsole(
  inputs: readonly NamedFile[],
  target: Target,
  flags: ConsoleFlags,
  isFinished: boolean,
): boolean {
  if (target.backend.name === 'hack' || hasJack(inputs)) return true;
  const isAsked = (flags.screen ?? flags.keys ?? flags.speed) !== undefined;
  if (isAsked && !isFinished)
    throw new UsageError(`only a Jack program has a screen and keys on ${target.backend.name}`);
  return isAsked;
}

/** Saves the last screen where `--screen` says. If nobody has seen it, its text goes to standard error. */
export async function deliverScreen({ screen, wasWatched }: Ending, path: string | undefined): Promise<void> {
  if (!screen || (path === undefined && (wasWatched || screen.every((word) => word === 0)))) return;
  const { screenAsPng, screenAsText } = await import('./picture.ts');
  if (path === '-') print('stdout', screenAsText(screen));
  else if (path !== undefined) writeWhole(path, screenAsPng(screen), 0o666);
  else print('stderr', screenAsText(screen) || 'note: the program drew on the screen, which --screen OUT.png saves\n');
}
