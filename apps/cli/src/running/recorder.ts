// Lets several runs of a program, one after another, have the same standard input.
import { setTimeout } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { type FileSystem, type Host, MemoryHost } from '@callframe/machine';
import { LimitError } from '../report.ts';

/** The most bytes of input, and of one run's output, that are kept. */
const LONGEST_RECORD = 256 * 2 ** 20;

function checkLength(what: string, length: number): void {
  if (length > LONGEST_RECORD)
    throw new LimitError(`the program's ${what} is too long to keep: over ${LONGEST_RECORD >> 20} MB`);
}

/** Standard input, read only as far as some run asks, and kept for the others. */
export class SharedInput {
  length = 0;
  hasEnded = false;
  private buffer = Buffer.alloc(1 << 16);

  constructor(readonly host: Host) {}

  get bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  readMore(): void {
    checkLength('input', this.length + 1);
    if (this.length === this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * this.length);
    const count = this.host.read(this.buffer.subarray(this.length));
    this.hasEnded = count === 0;
    this.length += count ?? 0;
  }
}

/** A host that replays the shared input and keeps the output. Its files, clock and sleep are those of the real host. */
export class Recorder implements Host {
  readonly output = new MemoryHost();
  readonly files: FileSystem | undefined;
  readonly sleep: Host['sleep'];
  readonly readLibrary: Host['readLibrary'];
  private position = 0;
  private written = 0;

  constructor(private readonly input: SharedInput) {
    this.files = input.host.files;
    this.sleep = input.host.sleep;
    this.readLibrary = input.host.readLibrary;
  }

  read(buffer: Uint8Array): number | undefined {
    const { input } = this;
    if (this.position === input.length && !input.hasEnded) input.readMore();
    const count = input.bytes.copy(buffer, 0, this.position);
    this.position += count;
    return count > 0 || input.hasEnded || buffer.length === 0 ? count : undefined;
  }

  pollInput(): 'ready' | 'ended' | 'waiting' {
    const { input } = this;
    if (this.position < input.length) return 'ready';
    return input.hasEnded ? 'ended' : (input.host.pollInput?.() ?? 'ready');
  }

  /** A native process must be given all its input at once. Input from a terminal is not waited for. */
  async wholeInput(): Promise<Uint8Array> {
    for (; !this.input.hasEnded && !isatty(0); await setTimeout(0)) this.input.readMore();
    return this.input.bytes;
  }

  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): void {
    this.written += bytes.length;
    checkLength('output', this.written);
    this.output.write(stream, bytes);
  }

  now(): number {
    return this.input.host.now();
  }
}
