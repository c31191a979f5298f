import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { build } from '@callframe/driver';
import { loadHack } from '@callframe/emulator-hack';
import { jack } from '@callframe/frontend-jack';
import { MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { type Course, callframe, report, runOurs, workingCopy } from './workspace.ts';

export async function measurePong(course: Course): Promise<void> {
  const folder = join(course.projects, '11/Pong');
  await measureOurs(folder);
  const compiled = workingCopy(folder, course.official.operatingSystem);
  course.official.compile(compiled);
  const rom = join(compiled, 'Pong.hack');
  const vmFiles = readdirSync(compiled).filter((name) => name.endsWith('.vm'));
  callframe('build', ...vmFiles.map((name) => join(compiled, name)), '-o', rom);
  const words = wordsIn(readFileSync(rom));
  report(words <= 20_000, `the official compiler's Pong with the official OS translates to ${words} words`);
  report(isDeepStrictEqual(runOurs(rom).screen, runOurs(compiled).screen), 'and ends with the screen of its VM code');
}

function wordsIn(hackFile: Uint8Array): number {
  return hackFile.filter((byte) => byte === 10).length;
}

/**
 * The start ends at the first instruction from one of the game's files. A frame runs from the first read of the keyboard
 * to the first `Sys.wait`, which takes in `Bat.move` and `moveBall` even where they are inlined.
 */
async function measureOurs(folder: string): Promise<void> {
  const sources = readdirSync(folder).map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
  const [target] = await Promise.all(builtInTargets.filter(({ name }) => name === 'hack').map(({ load }) => load()));
  const {
    artifact: { files, symbols = [], frames },
  } = await build(sources, { target, frontends: [jack] });
  const times: { read?: number; waited?: number } = {};
  const machine = loadHack(files[0].bytes, {
    host: new MemoryHost(),
    symbols,
    translate: false,
    keyboard: () => {
      times.read ??= machine.steps;
      return 0;
    },
    waiting: () => {
      times.waited ??= machine.steps;
    },
  });
  machine.setBreakpoints(
    frames.flatMap(({ symbol, lines }) => {
      const start = symbols.find(({ name }) => name === symbol)?.address ?? 0;
      const own = lines.filter(({ position }) => sources.some(({ name }) => name === position.file));
      return own.map(({ offset }) => start + offset);
    }),
  );
  machine.run();
  const start = machine.steps;
  machine.setBreakpoints([]);
  machine.run();
  const [words, frame] = [wordsIn(files[0].bytes), Number(times.waited) - Number(times.read)];
  report(words <= 15_000, `Pong takes ${words} words`);
  report(start <= 40_000, `Pong starts in ${start} cycles, and first reads the keyboard after ${times.read}`);
  report(frame <= 4000, `Pong's first frame takes ${frame} cycles`);
}
