// This process's standard streams. Their state is the process's, so all hosts share it.
import { fstatSync, readFileSync, readSync, writeSync } from 'node:fs';
import type { FileError } from '../files.ts';
import { errorName, type StreamFile, type StreamName } from '../host.ts';
import { HostFile } from './host-file.ts';
import { attempt, HAS_PROC, sleep } from './system.ts';

export const DESCRIPTORS: Readonly<Record<StreamName, number>> = { stdin: 0, stdout: 1, stderr: 2 };

/**
 * A stream that is redirected to a file. Node has no `lseek`, so after a seek the stream uses positioned transfers.
 * When those get back to the kernel's own offset it returns to plain ones, which move the offset that the shell and
 * later commands share.
 */
class RedirectedStream extends HostFile implements StreamFile {
  /** The guest's position, while that differs from the kernel's offset. */
  private sought: number | undefined;
  private offset = 0;

  constructor(private readonly number: number) {
    super(number, '');
  }

  get position(): number {
    return this.sought ?? this.kernelOffset();
  }

  set position(position: number) {
    this.offset = this.kernelOffset();
    this.sought = position === this.offset ? undefined : position;
  }

  /** Reads or writes up to `length` bytes. `move` gets null as the position for a plain transfer. */
  transfer(length: number, move: (length: number, position: number | null) => number): number {
    const { sought, offset } = this;
    if (sought === undefined) return move(length, null);
    const count = move(sought < offset ? Math.min(length, offset - sought) : length, sought);
    this.sought = sought + count === offset ? undefined : sought + count;
    return count;
  }

  // The guest was given the stream, and neither the file's name nor its attributes.
  override realPath(): FileError {
    return 'EACCES';
  }

  override setPermissions(): FileError {
    return 'EPERM';
  }

  override setTimes(): FileError {
    return 'EPERM';
  }

  override close(): void {}

  private kernelOffset(): number {
    return Number(/^pos:\s*(\d+)/.exec(readFileSync(`/proc/self/fdinfo/${this.number}`, 'latin1'))?.[1]);
  }
}

const redirected = new Map<StreamName, RedirectedStream | undefined>();
/** A byte that polling has taken from standard input. */
let readAhead: number | undefined;
/** Whether polling has made standard input non-blocking. */
let hasPolled = false;

function isFile(stream: StreamName): boolean {
  return attempt(() => fstatSync(DESCRIPTORS[stream]).isFile()) === true;
}

/** Only Linux tells a stream's offset, so elsewhere no stream can be sought. */
export function streamFile(stream: StreamName): RedirectedStream | undefined {
  if (!redirected.has(stream))
    redirected.set(stream, HAS_PROC && isFile(stream) ? new RedirectedStream(DESCRIPTORS[stream]) : undefined);
  return redirected.get(stream);
}

/** Moves bytes from `start` on. It gives undefined if a non-blocking stream is not ready. */
function transfer(stream: StreamName, bytes: Uint8Array, start: number): number | undefined {
  const move = (length: number, position: number | null): number =>
    stream === 'stdin'
      ? readSync(0, bytes, start, length, position)
      : writeSync(DESCRIPTORS[stream], bytes, start, length, position);
  try {
    return redirected.get(stream)?.transfer(bytes.length - start, move) ?? move(bytes.length - start, null);
  } catch (thrown) {
    if (errorName(thrown) === 'EAGAIN') return undefined;
    // Windows reports the end of a pipe as an error.
    if (stream === 'stdin' && errorName(thrown) === 'EOF') return 0;
    throw Object.assign(thrown as Error, { bytesWritten: start });
  }
}

export function readInput(buffer: Uint8Array): number | undefined {
  if (readAhead !== undefined && buffer.length > 0) {
    buffer[0] = readAhead;
    readAhead = undefined;
    return 1 + (buffer.length > 1 ? (transfer('stdin', buffer, 1) ?? 0) : 0);
  }
  let count = transfer('stdin', buffer, 0);
  for (; count === undefined && hasPolled; count = transfer('stdin', buffer, 0)) sleep(1);
  // A positioned transfer stops at the kernel's offset, but a read from a file must be short only at the file's end. So
  // read the rest too.
  if (count && count < buffer.length && redirected.get('stdin')) count += transfer('stdin', buffer, count) ?? 0;
  return count;
}

export function pollInput(): 'ready' | 'ended' | 'waiting' {
  if (readAhead !== undefined || isFile('stdin')) return 'ready';
  // Node makes a pipe or terminal non-blocking when `process.stdin` is first used, and restores it on exit.
  hasPolled ||= process.stdin !== undefined;
  const byte = new Uint8Array(1);
  const count = attempt(() => transfer('stdin', byte, 0));
  if (count === 1) readAhead = byte[0];
  return count === undefined ? 'waiting' : count === 1 ? 'ready' : 'ended';
}

/** Writes all the bytes to one of this process's streams before it returns. */
export function writeOutput(stream: 'stdout' | 'stderr', bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    const count = transfer(stream, bytes, written);
    // A non-blocking pipe is full: give its reader a millisecond.
    if (count === undefined) sleep(1);
    else written += count;
  }
}
