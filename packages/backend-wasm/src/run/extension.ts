/*
 * What a C program needs and WASI lacks: permissions, locks, and the names of open directories.
 *
 * WebAssembly has no optional imports, and a module with an import of our own would load on no other engine. So a
 * request travels as `fd_advise(EXTENSION_HANDLE, address of a record, request, 0)`. Other engines refuse that handle,
 * from which the C library (system/wasi) learns that it has only WASI. The record is six 32-bit words:
 *
 *     answered | answer | handle | subject | size | detail
 *
 * Where a request is about a file, `subject` and `size` are a path from the folder `handle`, or zero for the open file.
 */
import { encodePath, type FileLock, type FileStatus } from '@callframe/machine';
import { type Calls, checked, type Guest, type Outcome } from './guest.ts';

export const EXTENSION_HANDLE = 0x7fffca11;

/** In the order of `enum request` in wasi.h. */
export enum Request {
  /** Answers with the host's `umask`. */
  AskCreationMask,
  /** `detail` is the permissions of the next file or directory that is made. */
  SetNextPermissions,
  /** Answers with `st_mode`, as `lstat` gives it. */
  AskMode,
  SetPermissions,
  /** `access`, with `detail` as its second argument. */
  AskAccess,
  /** `subject` is a `struct __system_lock`. If `detail` is set, it is only tested. This never waits. */
  Lock,
  /** `flock`, with `detail` as the kind of lock. This never waits. */
  LockFile,
  /** Stores the present path of the open directory `handle`, and a zero, at `subject`. */
  AskPath,
}

const MODE_TYPES: Readonly<Record<FileStatus['kind'], number>> = {
  pipe: 0o010000,
  'character-device': 0o020000,
  directory: 0o040000,
  'block-device': 0o060000,
  file: 0o100000,
  link: 0o120000,
  socket: 0o140000,
};

/** By the values of F_RDLCK, F_WRLCK and F_UNLCK. */
const LOCK_KINDS: readonly FileLock['kind'][] = ['shared', 'exclusive', 'none'];

/** POSIX's locks belong to the process, so the guest is their owner. */
function lock(guest: Guest, handle: number, address: number, isTest: boolean): Outcome {
  const { file } = guest.handle(handle);
  const [kind, start, length] = [0, 8, 16].map((offset) => Number(guest.record(address, 24).getBigInt64(offset, true)));
  const wanted = { kind: LOCK_KINDS[kind], start, end: length === 0 ? Infinity : start + length };
  if (!wanted.kind) return 'EINVAL';
  if (!isTest) return file.lock(wanted, guest);
  const found = checked(file.findConflict(wanted, guest)) ?? { ...wanted, kind: 'none' };
  const fields = [LOCK_KINDS.indexOf(found.kind), found.start, found.end === Infinity ? 0 : found.end - found.start];
  for (const [index, field] of fields.entries()) guest.put(address + 8 * index, BigInt(field));
  return undefined;
}

function answer(guest: Guest, request: Request, address: number): Outcome {
  const { files } = guest;
  const [handle, subject, size, detail] = [8, 12, 16, 20].map((offset) =>
    guest.record(address, 24).getInt32(offset, true),
  );
  const path = (): string => guest.path(handle, subject, size);
  guest.put(address, 1);
  switch (request) {
    case Request.AskCreationMask:
      return guest.put(address + 4, files.creationMask);
    case Request.SetNextPermissions:
      guest.nextPermissions = detail & 0o1777;
      return undefined;
    case Request.AskMode: {
      const status = subject ? checked(files.status(path(), { noFollow: true })) : guest.handle(handle).file.status();
      return guest.put(address + 4, MODE_TYPES[status.kind] | status.permissions);
    }
    case Request.SetPermissions:
      return subject ? files.setPermissions(path(), detail) : guest.handle(handle).file.setPermissions(detail);
    case Request.AskAccess:
      return files.access(path(), detail);
    case Request.Lock:
      return lock(guest, handle, subject, detail !== 0);
    case Request.LockFile: {
      // As in the x86 emulators, this takes the byte before the start of the file, and gives up an older lock first.
      const { file } = guest.handle(handle);
      const range = { start: -1, end: 0 };
      return file.lock({ ...range, kind: 'none' }) ?? file.lock({ ...range, kind: LOCK_KINDS[detail] });
    }
    case Request.AskPath: {
      const text = encodePath(`${checked(guest.handle(handle).file.realPath()).path}\0`);
      return text.length > size ? 'ENAMETOOLONG' : void guest.bytes(subject, size).set(text);
    }
    default:
      return 'ENOSYS';
  }
}

export function extensionCalls(guest: Guest): Calls {
  return {
    // Real advice changes no result, so only its handle is checked.
    fd_advise: (handle: number, address: bigint, request: bigint) =>
      handle === EXTENSION_HANDLE ? answer(guest, Number(request), Number(address)) : void guest.handle(handle),
  };
}
