/*
 * The file system as the guest sees it: the host's, and the few files in which Linux describes a process. Java has no
 * `fstat`, `umask` or F_GETLK, so compiled C reads those files instead.
 */
import {
  blankStatus,
  type FileError,
  type FileStatus,
  type FileSystem,
  guestFiles,
  type LinkOptions,
  type OpenFile,
  type OpenMode,
} from '@callframe/machine';
import { type FileContext, fileUnder, type Opened, STREAMS, standardStream, statusOf } from './open-files.ts';

/** The guest's numbers, which tell nothing of the host. */
export const GUEST = { process: 2, parent: 1, user: 1000, group: 1000 };

const MOST_OPEN_FILES = 2048;
const DESCRIPTOR_PATH = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/;

export class ProcessFiles {
  /** The files that the host grants. */
  readonly granted: FileSystem;

  constructor(private readonly runtime: FileContext) {
    this.granted = guestFiles(runtime.options.host);
  }

  open(path: string, mode: OpenMode): Opened | FileError {
    const { openFiles } = this.runtime.library;
    const stream = this.openedAt(path)?.stream;
    if (stream) return standardStream(stream, mode.append);
    const index = openFiles.includes(undefined) ? openFiles.indexOf(undefined) : openFiles.length;
    if (index >= MOST_OPEN_FILES) return 'EMFILE';
    const file = this.openFile(path, mode);
    if (typeof file === 'string') return file;
    openFiles[index] = { file, mode, position: 0 };
    return openFiles[index];
  }

  status(path: string, options?: LinkOptions): FileStatus | FileError {
    const opened = this.openedAt(path);
    return opened ? statusOf(this.runtime, opened) : this.granted.status(path, options);
  }

  realPath(path: string): { readonly path: string } | FileError {
    const opened = this.openedAt(path);
    if (!opened) return this.granted.realPath(path);
    if (opened.stream && this.runtime.options.host.isTerminal?.(opened.stream)) return { path: '/dev/tty' };
    return opened.file?.realPath() ?? { path };
  }

  list(path: string): string[] | FileError {
    if (path === '/dev/fd') return this.descriptors.flatMap((opened, number) => (opened ? `${number}` : []));
    const entries = this.granted.list(path);
    return typeof entries === 'string' ? entries : entries.map(({ name }) => name);
  }

  /** The open file that a path such as `/dev/fd/3` names. */
  fileAt(path: string): OpenFile | undefined {
    const opened = this.openedAt(path);
    return opened && fileUnder(this.runtime, opened);
  }

  private get descriptors(): (Opened | undefined)[] {
    return [...STREAMS.map((name) => standardStream(name)), ...this.runtime.library.openFiles];
  }

  private openedAt(path: string): Opened | undefined {
    const number = DESCRIPTOR_PATH.exec(path)?.[1];
    return number === undefined ? undefined : this.descriptors[Number(number)];
  }

  private openFile(path: string, mode: OpenMode): OpenFile | FileError {
    if (path === '/proc/self/status') return textFile(this.describeProcess());
    if (path === '/proc/locks') return textFile(this.describeLocks());
    const file = this.fileAt(path);
    if (!file) return path.startsWith('/proc/self/') ? 'ENOENT' : this.granted.open(path, mode);
    const found = file.realPath();
    return typeof found === 'string' ? sharing(file, mode) : this.granted.open(found.path, mode);
  }

  private describeProcess(): string {
    const { process, parent, user, group } = GUEST;
    const mask = this.granted.creationMask.toString(8).padStart(4, '0');
    return `Name:\tjava\nUmask:\t${mask}\nPid:\t${process}\nPPid:\t${parent}\nUid:\t${user}\nGid:\t${group}\n`;
  }

  /** The locks that other processes hold on the guest's open files. */
  private describeLocks(): string {
    const lines: string[] = [];
    const list = (file: OpenFile, start: number, end: number): void => {
      const lock = start < end ? file.findConflict({ kind: 'exclusive', start, end }, this.runtime) : undefined;
      if (typeof lock !== 'object') return;
      const { device, identity } = file.status();
      const major = Math.floor(device / 256) % 4096;
      const minor = (device % 256) + Math.floor(device / 2 ** 20) * 256;
      const holder = `${lock.kind === 'shared' ? 'READ' : 'WRITE'} ${lock.processId === GUEST.process ? -1 : lock.processId}`;
      const range = `${lock.start} ${Number.isFinite(lock.end) ? lock.end - 1 : 'EOF'}`;
      lines.push(
        `${lines.length + 1}: POSIX  ADVISORY  ${holder} ${major.toString(16)}:${minor.toString(16)}:${identity} ${range}\n`,
      );
      list(file, start, lock.start);
      list(file, lock.end, end);
    };
    for (const opened of this.runtime.library.openFiles)
      if (opened?.file) list(opened.file, 0, Number.POSITIVE_INFINITY);
    return lines.join('');
  }
}

/**
 * Opens a file again after its name has been removed. No other process can reach it, so appending need not be atomic.
 */
function sharing(file: OpenFile, { append }: OpenMode): OpenFile {
  return {
    read: (buffer, position) => file.read(buffer, position),
    write: (bytes, position) => file.write(bytes, append ? file.status().size : position),
    truncate: (size) => file.truncate(size),
    sync: () => file.sync(),
    status: () => file.status(),
    realPath: () => file.realPath(),
    setPermissions: (permissions) => file.setPermissions(permissions),
    setTimes: (times) => file.setTimes(times),
    lock: (lock, owner) => file.lock(lock, owner),
    findConflict: (lock, owner) => file.findConflict(lock, owner),
    close: () => {},
  };
}

function textFile(text: string): OpenFile {
  const bytes = new TextEncoder().encode(text);
  const refuse = (): FileError => 'EPERM';
  return {
    read(buffer, position) {
      const part = bytes.subarray(position, position + buffer.length);
      buffer.set(part);
      return part.length;
    },
    write: refuse,
    truncate: refuse,
    sync: refuse,
    status: () => blankStatus('file', 0o444, 0),
    realPath: refuse,
    setPermissions: refuse,
    setTimes: refuse,
    lock: refuse,
    findConflict: refuse,
    close: () => {},
  };
}
