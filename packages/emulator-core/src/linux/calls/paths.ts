// Calls that open, make, remove and list names.
import { type DirectoryEntry, encodePath, type FileError, type OpenFile, type OpenMode } from '@callframe/machine';
import type { Call } from '../call.ts';
import { fail, orFail } from '../errors.ts';
import { OpenFlag } from '../files/description.ts';
import { FileDescription } from '../files/file.ts';
import type { Handler, Handlers, Outcome, Process } from '../process.ts';
import { AtFlag, descriptionNamed, directoryPath, pathAt, pathIn } from './resolve.ts';
import { fileTypes } from './status.ts';

/** The permissions for a new file, and whether the host's own mask would take some of them away. */
function masked({ files, creationMask }: Process, wanted: number): { permissions: number; needsSetting: boolean } {
  const permissions = wanted & 0o1777 & ~creationMask;
  return { permissions, needsSetting: (permissions & files.creationMask) !== 0 };
}

function openFile(process: Process, path: string, mode: OpenMode): OpenFile {
  const { files } = process;
  const { permissions, needsSetting } = masked(process, mode.permissions ?? 0);
  const isNew = mode.create && needsSetting && files.status(path) === 'ENOENT';
  const file = orFail(files.open(path, { ...mode, permissions }));
  if (isNew) file.setPermissions(permissions);
  return file;
}

function open(call: Call, process: Process, path: string, flags: number, permissions: number): number {
  const { descriptors } = process;
  const has = (flag: number): boolean => (flags & flag) !== 0;
  const descriptor = descriptors.firstFree();
  if (has(OpenFlag.Nameless)) fail('EOPNOTSUPP');
  // `O_PATH` is served by a file that is open for reading, and makes Linux ignore the flags that would change one.
  const kept = has(OpenFlag.PathOnly) ? 0 : flags;
  const access = kept & OpenFlag.AccessMode;
  const mode = {
    read: access !== OpenFlag.WriteOnly,
    write: access !== 0,
    create: (kept & OpenFlag.Create) !== 0,
    exclusive: (kept & OpenFlag.Exclusive) !== 0,
    truncate: (kept & OpenFlag.Truncate) !== 0,
    append: (kept & OpenFlag.Append) !== 0,
    directory: has(call.convention.openFlags.directory),
    noFollow: has(call.convention.openFlags.noFollow),
    permissions,
  };
  const description = descriptionNamed(path, process) ?? new FileDescription(openFile(process, path, mode), kept);
  return descriptors.set(descriptor, description, has(OpenFlag.CloseOnExecute));
}

function makeDirectory(process: Process, path: string, wanted: number): FileError | undefined {
  const { permissions, needsSetting } = masked(process, wanted);
  return (
    process.files.makeDirectory(path, permissions) ??
    (needsSetting ? process.files.setPermissions(path, permissions) : undefined)
  );
}

function resize({ files }: Process, path: string, size: number): FileError | undefined {
  if (size < 0) return 'EINVAL';
  const file = orFail(files.open(path, { write: true }));
  const error = file.truncate(size);
  file.close();
  return error;
}

function changeDirectory(process: Process, path: string): undefined {
  const searching = 1;
  orFail(process.files.access(`${path}/.`, searching));
  process.workingDirectory = orFail(process.files.realPath(path)).path;
}

/** `index` is that of the buffer, which its size follows. */
function readLink(call: Call, { files, programName }: Process, path: string, index: number): Outcome {
  if (call.int(index + 1) <= 0) return 'EINVAL';
  // The loader reads this link to expand `$ORIGIN`.
  const target =
    path === '/proc/self/exe' && programName
      ? orFail(files.realPath(programName)).path
      : orFail(files.readLink(path)).target;
  const bytes = encodePath(target).subarray(0, call.int(index + 1));
  call.memory.span(call.unsigned(index), bytes.length, true).set(bytes);
  return bytes.length;
}

const linkAt: Handler = (call, process) => {
  if (call.int(4) & ~AtFlag.Follow) return 'EINVAL';
  const existing = pathAt(call, process);
  const source = call.int(4) ? orFail(process.files.realPath(existing)).path : existing;
  return process.files.makeHardLink(source, pathAt(call, process, 2));
};

/** The working directory is kept as a path, which must follow when the guest renames a directory on that path. */
function rename(process: Process, from: string, to: string): FileError | undefined {
  const { files } = process;
  const held = files.open(process.workingDirectory, { read: true, directory: true });
  const error = files.rename(from, to);
  if (typeof held === 'string') return error;
  const moved = held.realPath();
  if (typeof moved === 'object') process.workingDirectory = moved.path;
  held.close();
  return error;
}

const renameAt: Handler = (call, process) => rename(process, pathAt(call, process), pathAt(call, process, 2));

function entriesOf({ files }: Process, path: string): DirectoryEntry[] {
  const dots = ['.', '..'].map((name): DirectoryEntry => {
    const status = files.status(`${path}/${name}`);
    return { name, kind: 'directory', identity: typeof status === 'string' ? 0 : status.identity };
  });
  return [...dots, ...orFail(files.list(path))];
}

/** Each `linux_dirent64` is the inode, the next position, the record's size, the type and the name, padded to 8 bytes. */
const listDirectory: Handler = (call, process) => {
  const directory = process.descriptors.get(call.int(0));
  if (!(directory instanceof FileDescription)) return 'ENOTDIR';
  directory.entries ??= entriesOf(process, directoryPath(directory));
  let used = 0;
  for (; directory.position < directory.entries.length; directory.position++) {
    const { name, kind, identity } = directory.entries[directory.position];
    const spelling = encodePath(name);
    const size = (19 + spelling.length + 8) & ~7;
    if (used + size > call.int(2)) return used || 'EINVAL';
    const address = call.unsigned(1) + used;
    call.memory
      .span(address, size, true)
      .fill(0)
      .set([size, size >> 8, fileTypes[kind], ...spelling], 16);
    // C libraries pass over an entry whose inode is zero.
    call.writeFields(address, [identity || 1, directory.position + 1], 8);
    used += size;
  }
  return used;
};

export const pathCalls: Handlers = {
  open: (call, process) => open(call, process, pathIn(call, process, 0), call.int(1), call.int(2)),
  openat: (call, process) => open(call, process, pathAt(call, process), call.int(2), call.int(3)),
  creat: (call, process) =>
    open(
      call,
      process,
      pathIn(call, process, 0),
      OpenFlag.Create | OpenFlag.WriteOnly | OpenFlag.Truncate,
      call.int(1),
    ),
  truncate: (call, process) => resize(process, pathIn(call, process, 0), call.long(1)),
  truncate64: (call, process) => resize(process, pathIn(call, process, 0), call.offset(1)),
  mkdir: (call, process) => makeDirectory(process, pathIn(call, process, 0), call.int(1)),
  mkdirat: (call, process) => makeDirectory(process, pathAt(call, process), call.int(2)),
  rmdir: (call, process) => process.files.removeDirectory(pathIn(call, process, 0)),
  unlink: (call, process) => process.files.remove(pathIn(call, process, 0)),
  unlinkat: (call, process) =>
    call.int(2) & ~AtFlag.RemoveDirectory
      ? 'EINVAL'
      : process.files[call.int(2) ? 'removeDirectory' : 'remove'](pathAt(call, process)),
  rename: (call, process) => rename(process, pathIn(call, process, 0), pathIn(call, process, 1)),
  renameat: renameAt,
  renameat2: (call, process) => (call.int(4) ? 'EINVAL' : renameAt(call, process)),
  link: (call, process) => process.files.makeHardLink(pathIn(call, process, 0), pathIn(call, process, 1)),
  linkat: linkAt,
  symlink: (call, process) => process.files.makeSymbolicLink(call.text(0), pathIn(call, process, 1)),
  symlinkat: (call, process) => process.files.makeSymbolicLink(call.text(0), pathAt(call, process, 1)),
  readlink: (call, process) => readLink(call, process, pathIn(call, process, 0), 1),
  readlinkat: (call, process) => readLink(call, process, pathAt(call, process), 2),
  getdents64: listDirectory,
  chdir: (call, process) => changeDirectory(process, pathIn(call, process, 0)),
  fchdir: (call, process) => changeDirectory(process, directoryPath(process.descriptors.get(call.int(0)))),
  getcwd: (call, { workingDirectory }) => {
    const bytes = encodePath(`${workingDirectory}\0`);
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
