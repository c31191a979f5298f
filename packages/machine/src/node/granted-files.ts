import * as fs from 'node:fs';
import {
  blankStatus,
  type DirectoryEntry,
  type FileError,
  type FileStatus,
  type FileSystem,
  type FileTimes,
  type LinkOptions,
  type OpenFile,
  type OpenMode,
} from '../files.ts';
import { decodePath } from '../paths.ts';
import { HostFile } from './host-file.ts';
import { pinned, pinnedParent, Sandbox } from './sandbox.ts';
import { attempt, describe, fail, hostPath, inSeconds, kindOf, PERMISSIONS } from './system.ts';

/** The host's files, confined to some folders by a `Sandbox`. */
export class GrantedFiles implements FileSystem {
  readonly workingDirectory: string;
  readonly creationMask: number = process.umask();
  private readonly sandbox: Sandbox;

  constructor(directories: readonly string[]) {
    this.sandbox = new Sandbox(directories);
    this.workingDirectory = this.sandbox.workingDirectory;
  }

  open(path: string, mode: OpenMode): OpenFile | FileError {
    return attempt(() => {
      const mustBeNew = mode.create && mode.exclusive;
      const { path: real, stats } = this.sandbox.find(path, !mode.noFollow && !mustBeNew);
      if (mode.create && path.endsWith('/')) return 'EISDIR';
      if (stats) {
        if (mustBeNew) return 'EEXIST';
        if (mode.directory && !stats.isDirectory()) return 'ENOTDIR';
        if (stats.isSymbolicLink()) return 'ELOOP';
        // Devices, pipes and sockets lead out of the folder.
        if (!stats.isFile() && !stats.isDirectory()) return 'EACCES';
      }
      const permissions = (mode.permissions ?? 0o666) & PERMISSIONS;
      return new HostFile(
        pinnedParent(real, (name) => fs.openSync(name, openFlags(mode), permissions)),
        real,
      );
    });
  }

  status(path: string, { noFollow }: LinkOptions = {}): FileStatus | FileError {
    return attempt(() => {
      const { path: real, stats } = this.sandbox.reach(path, !noFollow);
      if (!stats) return 'ENOENT';
      // Programs that make a path canonical look at each directory on the way in, so those show their kind.
      return this.sandbox.grants(real) ? describe(stats) : blankStatus(kindOf(stats), 0o111, stats.ino);
    });
  }

  access(path: string, wanted: number): FileError | undefined {
    return attempt(() => {
      const { path: real } = this.sandbox.reach(path, true);
      if (this.sandbox.grants(real)) return void pinned(real, (held) => fs.accessSync(hostPath(held), wanted));
      return wanted & ~fs.constants.X_OK ? 'EACCES' : undefined;
    });
  }

  list(path: string): DirectoryEntry[] | FileError {
    return this.withFile(path, (directory) =>
      fs.readdirSync(hostPath(directory), 'buffer').flatMap((bytes): DirectoryEntry[] => {
        const name = decodePath(bytes);
        const stats = fs.lstatSync(hostPath(`${directory}/${name}`), { throwIfNoEntry: false });
        return stats ? [{ name, kind: kindOf(stats), identity: stats.ino }] : [];
      }),
    );
  }

  realPath(path: string): { readonly path: string } | FileError {
    return attempt(() => {
      const place = this.sandbox.reach(path, true);
      return place.stats ? { path: place.path } : 'ENOENT';
    });
  }

  readLink(path: string): { readonly target: string } | FileError {
    return attempt(() => {
      const bytes = pinnedParent(this.sandbox.reach(path, false).path, (name) => fs.readlinkSync(name, 'buffer'));
      return { target: decodePath(bytes) };
    });
  }

  makeDirectory(path: string, permissions = 0o777): FileError | undefined {
    return this.create(path, (name) => fs.mkdirSync(name, permissions & PERMISSIONS));
  }

  /** The target may be any text: a guest that follows the link is confined like any other. */
  makeSymbolicLink(target: string, path: string): FileError | undefined {
    return this.create(path, (name) => fs.symlinkSync(hostPath(target), name));
  }

  makeHardLink(existing: string, path: string): FileError | undefined {
    return attempt(() => {
      const { path: real, stats } = this.sandbox.find(existing, false);
      // Other systems' `link` follows a symbolic link, which may lead outside.
      if (stats?.isSymbolicLink() && process.platform !== 'linux') return 'EPERM';
      return pinnedParent(real, (source) => this.create(path, (name) => fs.linkSync(source, name)));
    });
  }

  removeDirectory(path: string): FileError | undefined {
    return attempt(() => void this.sandbox.withName(path, (name) => fs.rmdirSync(name)));
  }

  remove(path: string): FileError | undefined {
    return attempt(() => void this.sandbox.withName(path, (name) => fs.unlinkSync(name)));
  }

  rename(from: string, to: string): FileError | undefined {
    const { sandbox } = this;
    return attempt(
      () => void sandbox.withName(from, (source) => sandbox.withName(to, (name) => fs.renameSync(source, name))),
    );
  }

  setPermissions(path: string, permissions: number): FileError | undefined {
    if (permissions & ~PERMISSIONS) return 'EPERM';
    return this.withFile(path, (file) => void fs.chmodSync(hostPath(file), permissions));
  }

  setTimes(path: string, times: FileTimes, { noFollow }: LinkOptions = {}): FileError | undefined {
    return attempt(
      () =>
        void pinnedParent(this.sandbox.find(path, !noFollow).path, (name) => fs.lutimesSync(name, ...inSeconds(times))),
    );
  }

  private withFile<Result>(path: string, action: (file: string) => Result): Result | FileError {
    return attempt(() => pinned(this.sandbox.find(path, true).path, action));
  }

  /** The directories above a granted folder are reported as existing, which `mkdir -p` needs. */
  private create(path: string, make: (name: string | Buffer) => void): FileError | undefined {
    return attempt(() => {
      if (typeof this.status(path, { noFollow: true }) === 'object') fail('EEXIST');
      return void this.sandbox.withName(path, make);
    });
  }
}

function openFlags(mode: OpenMode): number {
  const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_DIRECTORY, O_NOFOLLOW } = fs.constants;
  let flags = O_NOFOLLOW | (mode.write ? (mode.read ? O_RDWR : O_WRONLY) : O_RDONLY);
  if (mode.create) flags |= O_CREAT | (mode.exclusive ? O_EXCL : 0);
  if (mode.truncate) flags |= O_TRUNC;
  if (mode.append) flags |= O_APPEND;
  if (mode.directory) flags |= O_DIRECTORY;
  return flags;
}
