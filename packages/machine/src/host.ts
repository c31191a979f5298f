import type { FileError, FileSystem, OpenFile } from './files.ts';

/** One of the three standard streams. */
export type StreamName = 'stdin' | 'stdout' | 'stderr';

/**
 * All that a guest program can see of the world. Only `read`, `write` and `now` are required.
 *
 * `read` and `write` report a failure by throwing an error whose `code` is a POSIX name, as `node:fs` does. An emulator
 * hands that failure to the guest; any other exception passes through the machine's `run`.
 */
export interface Host {
  /** Fills the start of `buffer` from standard input. Gives the count: 0 at the end, undefined if none is ready yet. */
  read(buffer: Uint8Array): number | undefined;
  /** Writes all of `bytes`, which may be a view of guest memory and so is valid only during the call. */
  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): void;
  /** Milliseconds since 1970, with a fraction if the host has one. */
  now(): number;
  /** Whether a person is at a stream, so that the guest should not hold output back. By default nobody is. */
  isTerminal?(stream: StreamName): boolean;
  /** Says, without waiting, what `read` would find. A host needs this method only if its `read` can block. */
  pollInput?(): 'ready' | 'ended' | 'waiting';
  /** The file that a stream is redirected to, if any. Other streams look like pipes or terminals to the guest. */
  streamFile?(stream: StreamName): StreamFile | undefined;
  /** Blocks for some time. If a host cannot, a sleeping guest wakes at once with its own clock moved forward. */
  sleep?(milliseconds: number): void;
  /** Fills `buffer` for the guest's random devices. The default is `crypto.getRandomValues`. */
  random?(buffer: Uint8Array): void;
  /**
   * The content of a dynamic loader or shared library, or undefined. An emulator asks only for the names that a program
   * needs. By default only static programs run.
   */
  readLibrary?(path: string): Uint8Array | undefined;
  /** The files that the guest may use. By default it has none. */
  readonly files?: FileSystem;
}

/** The file behind a standard stream. Closing it does nothing. */
export interface StreamFile extends OpenFile {
  /** The offset at which the host's next `read` or `write` on the stream happens. Assign to it to seek. */
  position: number;
}

/** The POSIX name in an error's `code`, such as `ENOSPC`, or undefined if the error has none. */
export function errorName(thrown: unknown): FileError | undefined {
  const code = (thrown as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' && /^E[A-Z0-9]+$/.test(code) ? (code as FileError) : undefined;
}

/** Calls `host.read`, and gives a failure as its POSIX name. */
export function readStream(host: Host, buffer: Uint8Array): number | undefined | FileError {
  try {
    return buffer.length > 0 ? host.read(buffer) : 0;
  } catch (thrown) {
    return nameOrRethrow(thrown);
  }
}

/**
 * Calls `host.write`, and gives the count or the POSIX name of the failure. The count is short if the error says, in
 * `bytesWritten`, that some bytes went out first.
 */
export function writeStream(host: Host, stream: 'stdout' | 'stderr', bytes: Uint8Array): number | FileError {
  try {
    if (bytes.length > 0) host.write(stream, bytes);
    return bytes.length;
  } catch (thrown) {
    const name = nameOrRethrow(thrown);
    return (thrown as { bytesWritten?: number }).bytesWritten || name;
  }
}

function nameOrRethrow(thrown: unknown): FileError {
  const name = errorName(thrown);
  if (!name) throw thrown;
  return name;
}

/** Fills `buffer` from the host's source of random bytes. */
export function fillRandom(host: Pick<Host, 'random'>, buffer: Uint8Array): void {
  const mostAtOnce = 65_536;
  if (host.random) host.random(buffer);
  else {
    for (let start = 0; start < buffer.length; start += mostAtOnce)
      buffer.set(crypto.getRandomValues(new Uint8Array(Math.min(mostAtOnce, buffer.length - start))), start);
  }
}
