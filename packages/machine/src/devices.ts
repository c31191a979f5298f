import { blankStatus, type FileError, type FileSystem, type OpenFile } from './files.ts';
import { fillRandom, type Host, readStream, writeStream } from './host.ts';

type Transfer = (host: Host, bytes: Uint8Array) => number | FileError;

const discard: Transfer = (_, bytes) => bytes.length;
const zeros: Transfer = (_, buffer) => buffer.fill(0).length;
const refuse: Transfer = () => 'EBADF';
const random: Transfer = (host, buffer) => {
  fillRandom(host, buffer);
  return buffer.length;
};

const DEVICES: ReadonlyMap<string, readonly [read: Transfer, write: Transfer]> = new Map([
  ['/dev/null', [() => 0, discard]],
  ['/dev/zero', [zeros, discard]],
  ['/dev/full', [zeros, () => 'ENOSPC']],
  ['/dev/random', [random, discard]],
  ['/dev/urandom', [random, discard]],
  ['/dev/stdin', [(host, buffer) => readStream(host, buffer) ?? 'EAGAIN', refuse]],
  ['/dev/stdout', [refuse, (host, bytes) => writeStream(host, 'stdout', bytes)]],
  ['/dev/stderr', [refuse, (host, bytes) => writeStream(host, 'stderr', bytes)]],
] satisfies [string, [Transfer, Transfer]][]);

function openDevice(host: Host, path: string): OpenFile | undefined {
  const device = DEVICES.get(path);
  if (!device) return undefined;
  const [read, write] = device;
  return {
    read: (buffer) => read(host, buffer),
    write: (bytes) => write(host, bytes),
    truncate: () => 'EINVAL',
    sync: () => 'EINVAL',
    status: () => blankStatus('character-device', 0o666, [...DEVICES.keys()].indexOf(path) + 1),
    realPath: () => ({ path }),
    setPermissions: () => 'EPERM',
    setTimes: () => 'EPERM',
    lock: () => 'ENOLCK',
    findConflict: () => 'ENOLCK',
    close: () => {},
  };
}

/**
 * The file system that an emulator gives its guest: the host's files, and the devices that reveal nothing of the host
 * (`/dev/null`, `zero`, `full`, `random`, `urandom`, `stdin`, `stdout` and `stderr`). If the host has no files, every
 * other path gives `EACCES`.
 */
export function guestFiles(host: Host): FileSystem {
  const { files } = host;
  const denied = 'EACCES';
  return {
    workingDirectory: files?.workingDirectory ?? '/',
    creationMask: files?.creationMask ?? 0o022,
    open: (path, mode) => {
      const device = openDevice(host, path);
      if (!device) return files ? files.open(path, mode) : denied;
      if (mode.create && mode.exclusive) return 'EEXIST';
      return mode.directory ? 'ENOTDIR' : device;
    },
    status: (path, options) => openDevice(host, path)?.status() ?? (files ? files.status(path, options) : denied),
    access: (path, wanted) => {
      if (DEVICES.has(path)) return wanted & 1 ? denied : undefined;
      return files ? files.access(path, wanted) : denied;
    },
    list: (path) => (files ? files.list(path) : denied),
    realPath: (path) => openDevice(host, path)?.realPath() ?? (files ? files.realPath(path) : denied),
    readLink: (path) => (DEVICES.has(path) ? 'EINVAL' : files ? files.readLink(path) : denied),
    makeDirectory: (path, permissions) => (files ? files.makeDirectory(path, permissions) : denied),
    makeSymbolicLink: (target, path) => (files ? files.makeSymbolicLink(target, path) : denied),
    makeHardLink: (existing, path) => (files ? files.makeHardLink(existing, path) : denied),
    removeDirectory: (path) => (files ? files.removeDirectory(path) : denied),
    remove: (path) => (files ? files.remove(path) : denied),
    rename: (from, to) => (files ? files.rename(from, to) : denied),
    setPermissions: (path, permissions) => (files ? files.setPermissions(path, permissions) : denied),
    setTimes: (path, times, options) => (files ? files.setTimes(path, times, options) : denied),
  };
}
