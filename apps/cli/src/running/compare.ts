import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { isDeepStrictEqual } from 'node:util';
import type { Target } from '@callframe/driver';
import { type FileSystem, type Host, MemoryHost } from '@callframe/machine';
import { print, Rejection } from '../report.ts';
import type { Ending } from './emulate.ts';

/** Standard input, read only as far as some program asks, and kept so that each gets the same. */
class SharedInput {
  bytes: Buffer = Buffer.alloc(0);
  ended = false;

  constructor(private readonly host: Host) {}

  readMore(): void {
    const buffer = Buffer.alloc(Math.max(65536, this.bytes.length));
    const count = this.host.read(buffer);
    this.ended = count === 0;
    if (count) this.bytes = Buffer.concat([this.bytes, buffer.subarray(0, count)]);
  }
}

/** A host that replays the shared input and keeps the output. */
export class Recorder implements Host {
  readonly output = new MemoryHost();
  private position = 0;

  constructor(
    private readonly input: SharedInput,
    readonly files: FileSystem | undefined,
  ) {}

  read(buffer: Uint8Array): number | undefined {
    const { input } = this;
    if (this.position === input.bytes.length && !input.ended) input.readMore();
    const count = input.bytes.copy(buffer, 0, this.position);
    this.position += count;
    return count > 0 || input.ended || buffer.length === 0 ? count : undefined;
  }

  /** For a process, which cannot be given its input as it asks. A terminal is not waited for. */
  async wholeInput(): Promise<Uint8Array> {
    for (; !this.input.ended && !isatty(0); await setTimeout(0)) this.input.readMore();
    return this.input.bytes;
  }

  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): void {
    this.output.write(stream, bytes);
  }

  now(): number {
    return this.output.now();
  }
}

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
    const recorder = new Recorder(input, host.files);
    try {
      const ending = await run(target, recorder);
      results.push({
        ...ending,
        name,
        stdout: Buffer.from(recorder.output.bytes()),
        stderr: recorder.output.bytes('stderr'),
      });
    } catch (thrown) {
      // What the first target rejects is most likely wrong for all, and need not be said again.
      if (!(thrown instanceof Rejection) || target === targets[0]) throw thrown;
      print('stderr', `The program cannot be built for ${name}.\n`);
    }
  }
  const [first] = results;
  const isAlike = ({ status, stdout, screen }: Result): boolean =>
    status === first.status && stdout.equals(first.stdout) && isDeepStrictEqual(inked(screen), inked(first.screen));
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

/** A blank screen is as good as none. */
function inked(screen: Uint16Array | undefined): Uint16Array | undefined {
  return screen?.some((word) => word !== 0) ? screen : undefined;
}

function summary({ name, status, stdout, screen, steps, report = '' }: Result): string {
  const facts = [
    `exit ${status}`,
    screen && inked(screen) ? `screen ${fingerprint(screen)}` : `${stdout.length} bytes of output`,
    steps === undefined ? 'native' : `${steps} instructions`,
  ];
  return `${name.padEnd(8)}${facts.join(', ')}\n${report.replace(/^(?=.)/gm, ' '.repeat(8))}`;
}

function fingerprint(screen: Uint16Array): string {
  return createHash('sha256').update(screen).digest('hex').slice(0, 8);
}
