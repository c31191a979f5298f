// Calls that read and change a file's attributes.
import type { FileStatus } from '@callframe/machine';
import { type Call, type StatusField, type StatusLayout, splitTime } from '../call.ts';
import { fail, orFail } from '../errors.ts';
import type { Description } from '../files/description.ts';
import type { Handler, Handlers, Outcome, Process } from '../process.ts';
import { userId } from '../signals.ts';
import { AtFlag, descriptionNamed, pathAt, pathIn, subjectAt } from './resolve.ts';

/** A file by its path, or one that is open. */
type Subject = Description | string;

/** The values of `d_type`, which are also the top four bits of a mode. */
// biome-ignore format: a table
export const fileTypes: Readonly<Record<FileStatus['kind'], number>> = {
  pipe: 1, 'character-device': 2, directory: 4, 'block-device': 6, file: 8, link: 10, socket: 12,
};

/** `struct statx` is the same on all processors. */
// biome-ignore format: a table
const extendedLayout: StatusLayout = { size: 256, fields: {
  mask: [0, 4], blockSize: [4, 4], links: [16, 4], user: [20, 4], group: [24, 4], mode: [28, 2], inode: [32, 8],
  size: [40, 8], blocks: [48, 8], accessed: [64, 8], accessedNanoseconds: [72, 4], changed: [96, 8],
  changedNanoseconds: [104, 4], modified: [112, 8], modifiedNanoseconds: [120, 4], deviceMajor: [136, 4], deviceMinor: [140, 4],
} };

/** `STATX_BASIC_STATS`. */
const basicFields = 0x7ff;
/** `UTIME_NOW` and `UTIME_OMIT`. */
const [setToNow, leaveAsItIs] = [2 ** 30 - 1, 2 ** 30 - 2];

function statusOf(process: Process, subject: Subject, flags: number = 0): FileStatus {
  if (typeof subject !== 'string') return subject.status();
  const noFollow = (flags & AtFlag.NoFollow) !== 0;
  return descriptionNamed(subject, process)?.status() ?? orFail(process.files.status(subject, { noFollow }));
}

/** Writes a status to where argument `index` points. */
function report(call: Call, index: number, status: FileStatus, layout = call.convention.statusLayout): undefined {
  const [accessed, accessedNanoseconds] = splitTime(status.accessed, 1e9);
  const [modified, modifiedNanoseconds] = splitTime(status.modified, 1e9);
  const [changed, changedNanoseconds] = splitTime(status.changed, 1e9);
  const { device, links, size, blocks } = status;
  // biome-ignore format: a table
  const values: Record<StatusField, number> = {
    mask: basicFields, inode: status.identity, mode: (fileTypes[status.kind] << 12) | status.permissions,
    device, deviceMajor: (device >>> 8) & 0xfff, deviceMinor: (device & 0xff) | ((device >>> 12) & 0xfff00),
    links, user: userId, group: userId, size, blockSize: 4096, blocks,
    accessed, accessedNanoseconds, modified, modifiedNanoseconds, changed, changedNanoseconds,
  };
  const address = call.unsigned(index);
  call.memory.span(address, layout.size, true).fill(0);
  for (const [name, [offset, width]] of Object.entries(layout.fields))
    call.cpu.store(address + offset, width, BigInt(values[name as StatusField]));
}

function byPath(flags: number): Handler {
  return (call, process) => report(call, 1, statusOf(process, pathIn(call, process, 0), flags));
}

const byDescriptor: Handler = (call, { descriptors }) => report(call, 1, descriptors.get(call.int(0)).status());
const byEither: Handler = (call, process) =>
  report(call, 2, statusOf(process, subjectAt(call, process, call.int(3)), call.int(3)));

function access(process: Process, path: string, wanted: number, flags: number = 0): Outcome {
  if (wanted & ~7) return 'EINVAL';
  // A link itself allows everything.
  if (flags & AtFlag.NoFollow && statusOf(process, path, flags).kind === 'link') return 0;
  return process.files.access(path, wanted);
}

function setPermissions({ files }: Process, subject: Subject, mode: number): Outcome {
  const permissions = mode & 0o7777;
  return typeof subject === 'string'
    ? files.setPermissions(subject, permissions)
    : (subject.file ?? fail('EPERM')).setPermissions(permissions);
}

/** Every file seems to belong to the guest's user, who cannot give it away. Argument `index` is the new owner's ID. */
function setOwner(call: Call, process: Process, subject: Subject, index: number, flags?: number): Outcome {
  statusOf(process, subject, flags);
  return [call.int(index), call.int(index + 1)].every((id) => id === -1 || id === userId) ? 0 : 'EPERM';
}

/** Undefined leaves a time as it is. */
function setTimes(process: Process, subject: Subject, flags: number, wanted: readonly (number | undefined)[]): Outcome {
  const status = statusOf(process, subject, flags);
  const times = { accessed: wanted[0] ?? status.accessed, modified: wanted[1] ?? status.modified };
  if (typeof subject !== 'string') return (subject.file ?? fail('EPERM')).setTimes(times);
  return process.files.setTimes(subject, times, { noFollow: (flags & AtFlag.NoFollow) !== 0 });
}

/** Two times, each in seconds and `parts` of a second. A null pointer means the present. */
function readTimes(
  call: Call,
  { host }: Process,
  address: number,
  parts: number,
  size = call.wordSize,
): (number | undefined)[] {
  const stride = parts === 1 ? size : 2 * size;
  return [address, address + stride].map((at) => {
    const [part] = address === 0 ? [setToNow] : parts === 1 ? [0] : call.readSignedFields(at + size, 1);
    if (part === setToNow || part === leaveAsItIs) return part === setToNow ? host.now() : undefined;
    return part < 0 || part >= parts
      ? fail('EINVAL')
      : call.readSignedFields(at, 1, size)[0] * 1000 + (part * 1000) / parts;
  });
}

function setTimesByPath(parts: number): Handler {
  return (call, process) =>
    setTimes(process, pathIn(call, process, 0), 0, readTimes(call, process, call.unsigned(1), parts));
}

function setTimesAt(size?: number): Handler {
  return (call, process) => {
    const subject = call.unsigned(1) ? subjectAt(call, process, call.int(3)) : process.descriptors.get(call.int(0));
    return setTimes(process, subject, call.int(3), readTimes(call, process, call.unsigned(2), 1e9, size));
  };
}

/** As on a file system without extended attributes. Programs such as `ls` and `cp` expect this error, and not `ENOSYS`. */
const extendedAttributeCalls: Handlers = Object.fromEntries(
  ['get', 'list', 'set', 'remove'].flatMap((verb) =>
    ['', 'l', 'f'].map((form) => [`${form}${verb}xattr`, () => 'EOPNOTSUPP']),
  ),
);

export const statusCalls: Handlers = {
  ...extendedAttributeCalls,
  stat: byPath(0),
  stat64: byPath(0),
  lstat: byPath(AtFlag.NoFollow),
  lstat64: byPath(AtFlag.NoFollow),
  fstat: byDescriptor,
  fstat64: byDescriptor,
  newfstatat: byEither,
  fstatat64: byEither,
  statx: (call, process) =>
    report(call, 4, statusOf(process, subjectAt(call, process, call.int(2)), call.int(2)), extendedLayout),
  access: (call, process) => access(process, pathIn(call, process, 0), call.int(1)),
  faccessat: (call, process) => access(process, pathAt(call, process), call.int(2)),
  faccessat2: (call, process) => access(process, pathAt(call, process), call.int(2), call.int(3)),
  chmod: (call, process) => setPermissions(process, pathIn(call, process, 0), call.int(1)),
  fchmod: (call, process) => setPermissions(process, process.descriptors.get(call.int(0)), call.int(1)),
  fchmodat: (call, process) => setPermissions(process, pathAt(call, process), call.int(2)),
  chown: (call, process) => setOwner(call, process, pathIn(call, process, 0), 1),
  lchown: (call, process) => setOwner(call, process, pathIn(call, process, 0), 1, AtFlag.NoFollow),
  fchown: (call, process) => setOwner(call, process, process.descriptors.get(call.int(0)), 1),
  fchownat: (call, process) => setOwner(call, process, subjectAt(call, process, call.int(4)), 2, call.int(4)),
  utime: setTimesByPath(1),
  utimes: setTimesByPath(1e6),
  utimensat: setTimesAt(),
  utimensat_time64: setTimesAt(8),
};
