import * as fs from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { DirectoryEntry, FileError, FileStatus, FileSystem, OpenFile, OpenMode } from '../host.ts';

/** A guest cannot ask for the bits above these, such as set-user-ID. */
const PERMISSIONS = 0o777;

/**
 * The host's files, confined to some folders. `..` is resolved in the text of a path, and links by the host; both
 * results must lie in a granted folder. Everything else gives `EACCES`, whether or not it exists.
 */
export class GrantedFiles implements FileSystem {
  readonly workingDirectory = process.cwd();
  /** Each folder as it was named, and with its links resolved. */
  private readonly roots: readonly string[];

  constructor(directories: readonly string[]) {
    this.roots = directories.flatMap((directory) => {
      if (!fs.statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
        throw new Error(`cannot grant ${directory}: no such folder`);
      }
      return [resolve(directory), fs.realpathSync(directory)];
    });
  }

  open(path: string, mode: OpenMode): OpenFile | FileError {
    return attempt(() => {
      const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_NOFOLLOW } = fs.constants;
      const target = mode.exclusive ? this.entry(path) : this.target(path);
      const existing = fs.lstatSync(target, { throwIfNoEntry: false });
      // Devices, pipes and sockets lead out of the folder too.
      if (existing && !mode.exclusive && !existing.isFile() && !existing.isDirectory()) return 'EACCES';
      const access = mode.write ? (mode.read ? O_RDWR : O_WRONLY) : O_RDONLY;
      const creation = mode.create ? O_CREAT | (mode.exclusive ? O_EXCL : 0) : 0;
      const flags = access | creation | (mode.truncate ? O_TRUNC : 0) | O_NOFOLLOW;
      return new HostFile(fs.openSync(target, flags, (mode.permissions ?? 0o666) & PERMISSIONS));
    });
  }

  status(path: string): FileStatus | FileError {
    // Programs that make a path canonical look at each folder on the way down.
    const absolute = resolve(this.workingDirectory, path);
    if (!this.grants(absolute) && this.roots.some((root) => contains(absolute, root))) {
      return { kind: 'directory', size: 0, modified: 0, identity: 0 };
    }
    return attempt(() => describe(fs.lstatSync(this.target(path))));
  }

  list(path: string): DirectoryEntry[] | FileError {
    return attempt(() => {
      const directory = this.target(path);
      if (!fs.lstatSync(directory).isDirectory()) return 'ENOTDIR';
      return fs.readdirSync(directory).map((name): DirectoryEntry => {
        const status = this.status(join(directory, name));
        return { name, kind: typeof status === 'string' ? 'file' : status.kind };
      });
    });
  }

  makeDirectory(path: string, permissions: number = PERMISSIONS): FileError | undefined {
    return attempt(() => void fs.mkdirSync(this.entry(path), permissions & PERMISSIONS));
  }

  removeDirectory(path: string): FileError | undefined {
    return attempt(() => void fs.rmdirSync(this.entry(path)));
  }

  remove(path: string): FileError | undefined {
    return attempt(() => void fs.unlinkSync(this.entry(path)));
  }

  rename(from: string, to: string): FileError | undefined {
    return attempt(() => void fs.renameSync(this.entry(from), this.entry(to)));
  }

  private grants(absolute: string): boolean {
    return this.roots.some((root) => contains(root, absolute));
  }

  private confine(absolute: string): string {
    if (!this.grants(absolute)) throw failure('EACCES');
    return absolute;
  }

  /** What a path leads to, through every link. If nothing is there, where it would be made. */
  private target(path: string): string {
    if (path === '') throw failure('ENOENT');
    const absolute = this.confine(resolve(this.workingDirectory, path));
    return fs.existsSync(absolute) ? this.confine(fs.realpathSync(absolute)) : this.vacancy(absolute);
  }

  /** A link that leads nowhere is refused like one that leads outside, or the guest could tell the two apart. */
  private vacancy(absolute: string): string {
    const entry = this.entry(absolute);
    if (fs.lstatSync(entry, { throwIfNoEntry: false })) throw failure('EACCES');
    return entry;
  }

  /** The name itself, inside a granted folder: a link in the last place is not followed. */
  private entry(path: string): string {
    if (path === '') throw failure('ENOENT');
    const absolute = resolve(this.workingDirectory, path);
    if (dirname(absolute) === absolute) throw failure('EACCES');
    return join(this.target(dirname(absolute)), basename(absolute));
  }
}

class HostFile implements OpenFile {
  /** Undefined once closed, since the host may give the number to another file. */
  private descriptor: number | undefined;

  constructor(descriptor: number) {
    this.descriptor = descriptor;
  }

  read(buffer: Uint8Array, position: number): number | FileError {
    return this.use((descriptor) => fs.readSync(descriptor, buffer, 0, buffer.length, position));
  }

  write(bytes: Uint8Array, position: number): number | FileError {
    return this.use((descriptor) => fs.writeSync(descriptor, bytes, 0, bytes.length, position));
  }

  truncate(size: number): FileError | undefined {
    return this.use((descriptor) => void fs.ftruncateSync(descriptor, size));
  }

  status(): FileStatus {
    const status = this.use((descriptor) => describe(fs.fstatSync(descriptor)));
    return typeof status === 'string' ? { kind: 'file', size: 0, modified: 0, identity: 0 } : status;
  }

  close(): void {
    this.use(fs.closeSync);
    this.descriptor = undefined;
  }

  private use<Result>(action: (descriptor: number) => Result): Result | FileError {
    const { descriptor } = this;
    return descriptor === undefined ? 'EBADF' : attempt(() => action(descriptor));
  }
}

function contains(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

function describe(stats: fs.Stats): FileStatus {
  const kind = stats.isDirectory() ? 'directory' : 'file';
  return { kind, size: stats.size, modified: stats.mtimeMs, identity: stats.ino };
}

function failure(code: FileError): Error {
  return Object.assign(new Error(code), { code });
}

/** The POSIX name of an error from `node:fs`. Node's own complaints about arguments count as `EINVAL`. */
export function errorName(thrown: unknown): FileError {
  const { code = '' } = thrown as NodeJS.ErrnoException;
  return /^E[A-Z0-9]+$/.test(code) ? (code as FileError) : 'EINVAL';
}

function attempt<Result>(action: () => Result | FileError): Result | FileError {
  try {
    return action();
  } catch (thrown) {
    return errorName(thrown);
  }
}
