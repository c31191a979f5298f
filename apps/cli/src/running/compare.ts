import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Target } from '@callframe/driver';
import type { Host } from '@callframe/machine';
import { print, Rejection } from '../report.ts';
import type { Ending } from './emulate.ts';
import { Recorder, SharedInput } from './recorder.ts';

interface Result extends Ending {
  readonly name: string;
  readonly stdout: Buffer;
  readonly stderr: Uint8Array;
}

/**
 * Runs a program on each target and gives the exit status. If all agree, the output is passed on once; the table of
 * results goes to standard error.
 */
export async function compareTargets(
  targets: readonly Target[],
  host: Host,
  run: (target: Target, recorder: Recorder) => Promise<Ending>,
): Promise<number> {
  const input = new SharedInput(host);
  const results: Result[] = [];
  for (const target of targets) {
    const { name } = target.backend;
    const recorder = new Recorder(input);
    try {
      const ending = await run(target, recorder);
      results.push({
        ...ending,
        name,
        stdout: Buffer.from(recorder.output.bytes()),
        stderr: recorder.output.bytes('stderr'),
      });
    } catch (thrown) {
      // If the first target rejects the program, the others most likely would too, so the error is reported once.
      if (!(thrown instanceof Rejection) || target === targets[0]) throw thrown;
      print('stderr', `The program cannot be built for ${name}.\n`);
    }
  }
  const [first] = results;
  const isAlike = ({ status, stdout, screen }: Result): boolean =>
    status === first.status &&
    stdout.equals(first.stdout) &&
    isDeepStrictEqual(unlessBlank(screen), unlessBlank(first.screen));
  const allAlike = results.every(isAlike);
  for (const result of allAlike ? [first] : results) {
    if (!allAlike) print('stderr', `── ${result.name}\n`);
    print(allAlike ? 'stdout' : 'stderr', result.stdout);
    print('stderr', result.stderr);
    if (result.stdout.length > 0 && result.stdout.at(-1) !== 10) print('stderr', '\n');
  }
  for (const result of results) print('stderr', summary(result));
  const agree = allAlike && results.length === targets.length;
  const others = targets
    .map(({ backend }) => backend.name)
    .filter((name) => !results.some((result) => result.name === name && isAlike(result)));
  print(
    'stderr',
    agree ? `All ${targets.length} targets agree.\n` : `Not the same as on ${first.name}: ${others.join(', ')}.\n`,
  );
  return agree ? first.status : 1;
}

/** A blank screen counts as no screen. */
function unlessBlank(screen: Uint16Array | undefined): Uint16Array | undefined {
  return screen?.some((word) => word !== 0) ? screen : undefined;
}

function summary({ name, status, stdout, screen, steps, report = '' }: Result): string {
  const facts = [
    `exit ${status}`,
    screen && unlessBlank(screen) ? `screen ${fingerprint(screen)}` : `${stdout.length} bytes of output`,
    steps === undefined ? 'native' : `${steps} instructions`,
  ];
  return `${name.padEnd(7)} ${facts.join(', ')}\n${report.replace(/^(?=.)/gm, ' '.repeat(8))}`;
}

function fingerprint(screen: Uint16Array): string {
  return createHash('sha256').update(screen).digest('hex').slice(0, 8);
}
