/* The guest's open files and standard streams, which Java's streams and channels share. */
import {
  blankStatus,
  type FileError,
  type FileStatus,
  type Host,
  type OpenFile,
  type OpenMode,
  readStream,
  type StreamName,
  writeStream,
} from '@callframe/machine';
import { Halt, Raise } from '../../interruptions.ts';
import { orThrow } from './errors.ts';

/** An open file description. It is a plain object, so a snapshot has its position. */
export interface Opened {
  readonly mode: OpenMode;
  /** Absent for a standard stream, which the host holds. */
  readonly file?: OpenFile;
  readonly stream?: StreamName;
  position: number;
  isClosed?: boolean;
}

export interface FileState {
  /** The files that the guest has open, with gaps for those that it has closed. */
  readonly openFiles: (Opened | undefined)[];
  /** See `writeAllTo`. */
  failedWrite?: Raise;
}

/** What files need of the runtime. It also stands for the guest process, as the owner of locks. */
export interface FileContext {
  readonly options: { readonly host: Host };
  readonly library: FileState;
  readonly isInTranslatedCode: boolean;
}

export const STREAMS: readonly StreamName[] = ['stdin', 'stdout', 'stderr'];

export function standardStream(stream: StreamName, append = false): Opened {
  return { stream, mode: { read: stream === 'stdin', write: stream !== 'stdin', append }, position: 0 };
}

function checkOpen({ isClosed }: Opened): void {
  if (isClosed) throw new Raise('java/io/IOException', 'Stream Closed');
}

/** The file under a description. A stream that is a pipe or a terminal has none. */
export function fileUnder({ options }: FileContext, opened: Opened): OpenFile | undefined {
  checkOpen(opened);
  return opened.stream ? options.host.streamFile?.(opened.stream) : opened.file;
}

/** The same, where having no file is the given error. */
export function requireFile(runtime: FileContext, opened: Opened, error: FileError): OpenFile {
  return orThrow<OpenFile>(fileUnder(runtime, opened) ?? error);
}

export function statusOf(runtime: FileContext, opened: Opened): FileStatus {
  const { stream = 'stdin' } = opened;
  const kind = runtime.options.host.isTerminal?.(stream) ? 'character-device' : 'pipe';
  return fileUnder(runtime, opened)?.status() ?? blankStatus(kind, 0o600, STREAMS.indexOf(stream) + 1);
}

/** What holds a description's position. */
export function cursorOf(runtime: FileContext, opened: Opened): { position: number } {
  const file = fileUnder(runtime, opened);
  const canSeek = file && !['pipe', 'socket'].includes(file.status().kind);
  if (!canSeek) return orThrow<never>('ESPIPE');
  return opened.stream ? (runtime.options.host.streamFile?.(opened.stream) ?? opened) : opened;
}

/** Fills the start of a buffer, and gives 0 at the end. */
export function readFrom(runtime: FileContext, opened: Opened, buffer: Uint8Array): number {
  checkOpen(opened);
  const { file, mode, position } = opened;
  const result = !mode.read ? 'EBADF' : file ? file.read(buffer, position) : readStream(runtime.options.host, buffer);
  if (result === undefined || (file && result === 'EAGAIN')) throw new Halt({ kind: 'waiting-for-input' });
  const count = orThrow<number>(result);
  opened.position += count;
  return count;
}

/** Writes the start of some bytes, and gives how many. */
export function writeTo(runtime: FileContext, opened: Opened, bytes: Uint8Array): number {
  const { file, stream, mode } = opened;
  checkOpen(opened);
  if (!mode.write || stream === 'stdin') return orThrow<never>('EBADF');
  if (stream && mode.append) cursorOf(runtime, opened).position = statusOf(runtime, opened).size;
  const result = stream ? writeStream(runtime.options.host, stream, bytes) : file?.write(bytes, opened.position);
  const count = orThrow<number>(result ?? 0);
  opened.position += count;
  return count;
}

/**
 * Writes all of some bytes. That can fail after some have been written, and the interpreter repeats a call that failed
 * in translated code. So the failure is saved in `failedWrite`, and the repeated call only reports it.
 */
export function writeAllTo(runtime: FileContext, opened: Opened, bytes: Uint8Array): void {
  const { library } = runtime;
  const { failedWrite } = library;
  library.failedWrite = undefined;
  if (failedWrite) throw failedWrite;
  try {
    for (let done = 0; done < bytes.length; ) done += writeTo(runtime, opened, bytes.subarray(done));
  } catch (thrown) {
    if (runtime.isInTranslatedCode && thrown instanceof Raise) library.failedWrite = thrown;
    throw thrown;
  }
}

export function close({ library }: FileContext, opened: Opened): void {
  if (opened.isClosed) return;
  opened.isClosed = true;
  const index = library.openFiles.indexOf(opened);
  if (index >= 0) library.openFiles[index] = undefined;
  opened.file?.close();
}
