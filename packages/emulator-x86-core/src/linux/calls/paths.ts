import type { FileError, FileSystem } from '@callframe/machine';
import type { Call, Handlers } from '../call.ts';
import { type Description, OpenFlag, openStream, type Stream } from '../descriptors.ts';
import { fail, orFail } from '../errors.ts';
import type { Process } from '../process.ts';

export const currentDirectory = -100;
const removesDirectory = 0x200;

/** Names for what the guest has anyway. */
export const devices: ReadonlyMap<string, Stream> = new Map([
  ['/dev/null', 'null'],
  ['/dev/stdin', 'stdin'],
  ['/dev/stdout', 'stdout'],
  ['/dev/stderr', 'stderr'],
]);

export function filesOf({ host }: Process): FileSystem {
  return host.files ?? fail('EACCES');
}

/** The path in an argument, made absolute. It is for the host to confine it. */
export function pathIn(call: Call, process: Process, index: number, directory: number = currentDirectory): string {
  const path = call.text(index);
  if (path === '') fail('ENOENT');
  if (path.startsWith('/')) return path;
  const base = directory === currentDirectory ? process.workingDirectory : pathOf(process.descriptors.get(directory));
  return `${base.replace(/\/$/, '')}/${path}`;
}

/** For the calls that take a directory's descriptor before a path. */
export function pathAt(call: Call, process: Process, index: number = 0): string {
  return pathIn(call, process, index + 1, call.int(index));
}

function pathOf(description: Description): string {
  return description.kind === 'directory' ? description.path : fail('ENOTDIR');
}

function describe(process: Process, path: string, flags: number, permissions: number): Description {
  const device = devices.get(path);
  if (device) return openStream(device, flags);
  const files = filesOf(process);
  const access = flags & OpenFlag.AccessMode;
  const has = (flag: OpenFlag): boolean => (flags & flag) !== 0;
  if (has(OpenFlag.Nameless)) fail('EOPNOTSUPP');
  const status = files.status(path);
  if (typeof status === 'object' && status.kind === 'directory') {
    if (has(OpenFlag.Create) || access !== 0) fail(has(OpenFlag.Exclusive) ? 'EEXIST' : 'EISDIR');
    return { kind: 'directory', path, flags, position: 0 };
  }
  if (has(OpenFlag.Directory) || path.endsWith('/')) fail(typeof status === 'string' ? status : 'ENOTDIR');
  const mode = {
    read: access !== OpenFlag.WriteOnly,
    write: access !== 0,
    create: has(OpenFlag.Create),
    exclusive: has(OpenFlag.Create) && has(OpenFlag.Exclusive),
    truncate: has(OpenFlag.Truncate),
    permissions: permissions & ~process.creationMask,
  };
  return { kind: 'file', file: orFail(files.open(path, mode)), flags, position: 0 };
}

function open(process: Process, path: string, flags: number, permissions: number): number {
  const { descriptors } = process;
  return descriptors.set(
    descriptors.firstFree(),
    describe(process, path, flags, permissions),
    (flags & OpenFlag.CloseOnExecute) !== 0,
  );
}

function exists(process: Process, path: string): undefined {
  if (!devices.has(path)) orFail(filesOf(process).status(path));
}

function resize(process: Process, path: string, size: number): FileError | undefined {
  if (size < 0) return 'EINVAL';
  const file = orFail(filesOf(process).open(path, { write: true }));
  const error = file.truncate(size);
  file.close();
  return error;
}

function changeDirectory(process: Process, path: string): undefined {
  if (orFail(filesOf(process).status(path)).kind !== 'directory') fail('ENOTDIR');
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  process.workingDirectory = (path.startsWith('/') ? '/' : '') + parts.join('/');
}

export const pathCalls: Handlers = {
  open: (call, process) => open(process, pathIn(call, process, 0), call.int(1), call.int(2)),
  openat: (call, process) => open(process, pathAt(call, process), call.int(2), call.int(3)),
  creat: (call, process) =>
    open(process, pathIn(call, process, 0), OpenFlag.Create | OpenFlag.WriteOnly | OpenFlag.Truncate, call.int(1)),
  access: (call, process) => exists(process, pathIn(call, process, 0)),
  faccessat: (call, process) => exists(process, pathAt(call, process)),
  faccessat2: (call, process) => exists(process, pathAt(call, process)),
  // The host follows links itself, so the guest never meets one.
  readlink: (call, process) => exists(process, pathIn(call, process, 0)) ?? 'EINVAL',
  readlinkat: (call, process) => exists(process, pathAt(call, process)) ?? 'EINVAL',
  truncate: (call, process) => resize(process, pathIn(call, process, 0), call.long(1)),
  truncate64: (call, process) => resize(process, pathIn(call, process, 0), call.offset(1)),
  mkdir: (call, process) =>
    filesOf(process).makeDirectory(pathIn(call, process, 0), call.int(1) & ~process.creationMask),
  mkdirat: (call, process) =>
    filesOf(process).makeDirectory(pathAt(call, process), call.int(2) & ~process.creationMask),
  rmdir: (call, process) => filesOf(process).removeDirectory(pathIn(call, process, 0)),
  unlink: (call, process) => filesOf(process).remove(pathIn(call, process, 0)),
  unlinkat: (call, process) =>
    filesOf(process)[call.int(2) & removesDirectory ? 'removeDirectory' : 'remove'](pathAt(call, process)),
  rename: (call, process) => filesOf(process).rename(pathIn(call, process, 0), pathIn(call, process, 1)),
  renameat: (call, process) => filesOf(process).rename(pathAt(call, process), pathAt(call, process, 2)),
  chdir: (call, process) => changeDirectory(process, pathIn(call, process, 0)),
  fchdir: (call, process) => changeDirectory(process, pathOf(process.descriptors.get(call.int(0)))),
  getcwd: (call, { workingDirectory }) => {
    const bytes = new TextEncoder().encode(`${workingDirectory}\0`);
    if (bytes.length > call.unsigned(1)) return 'ERANGE';
    call.memory.span(call.unsigned(0), bytes.length, true).set(bytes);
    return bytes.length;
  },
  umask: (call, process) => {
    const before = process.creationMask;
    process.creationMask = call.int(0) & 0o777;
    return before;
  },
};
