// WASI's calls on descriptors (`fd_`) and on paths (`path_`).
import { decodePath, encodePath, type FileStatus, type FileTimes, type LinkOptions } from '@callframe/machine';
import { type Calls, checked, type Guest, type Outcome, ROOT } from './guest.ts';
import { FileHandle } from './handles.ts';

const FILE_TYPES: Readonly<Record<FileStatus['kind'], number>> = {
  pipe: 0,
  'block-device': 1,
  'character-device': 2,
  directory: 3,
  file: 4,
  socket: 6,
  link: 7,
};
const OPEN = { create: 1, directory: 2, exclusive: 4, truncate: 8 };
const MODES = { append: 1, synchronize: 2 | 16 };
const RIGHTS = { read: 2n, seekAndTell: 4n | 32n, write: 64n, all: (1n << 30n) - 1n };
const TIMES = { accessed: 1, accessedNow: 2, modified: 4, modifiedNow: 8 };

const linkOptions = (lookup: number): LinkOptions => ({ noFollow: !(lookup & 1) });

/** A host's times are exact to about a microsecond. */
const nanoseconds = (milliseconds: number): bigint => BigInt(Math.round(milliseconds * 1000)) * 1000n;

function putStatus(guest: Guest, address: number, status: FileStatus): undefined {
  const { device, identity, kind, links, size, accessed, modified, changed } = status;
  const fields = [device, identity, FILE_TYPES[kind], links, size, ...[accessed, modified, changed].map(nanoseconds)];
  for (const [index, field] of fields.entries()) guest.put(address + 8 * index, BigInt(field));
}

function newTimes(guest: Guest, old: FileTimes, accessed: bigint, modified: bigint, which: number): FileTimes {
  const pick = (name: keyof FileTimes, given: bigint): number => {
    if (which & TIMES[`${name}Now`]) return guest.now();
    return which & TIMES[name] ? Number(given / 1000n) / 1000 : old[name];
  };
  return { accessed: pick('accessed', accessed), modified: pick('modified', modified) };
}

/** WASI lets a transfer be short, so only the first buffer that is not empty is used. */
function firstBuffer(guest: Guest, list: number, count: number): Uint8Array {
  const view = guest.record(list, 8 * count);
  for (let offset = 0; offset < view.byteLength; offset += 8) {
    const length = view.getUint32(offset + 4, true);
    if (length > 0) return guest.bytes(view.getUint32(offset, true), length);
  }
  return new Uint8Array();
}

/** Fills `room` with the entries from index `first` on, cutting the last if need be. Gives the size that it used. */
function listDirectory(guest: Guest, folder: number, room: Uint8Array, first: number): number {
  const entries = checked(guest.files.list(guest.path(folder, 0, 0)));
  let used = 0;
  for (let index = first; index < entries.length && used < room.length; index++) {
    const { name, kind, identity } = entries[index];
    const text = encodePath(name);
    const head = BigUint64Array.of(
      BigInt(index + 1),
      BigInt(identity),
      BigInt(FILE_TYPES[kind] * 2 ** 32 + text.length),
    );
    const entry = Uint8Array.of(...new Uint8Array(head.buffer), ...text).subarray(0, room.length - used);
    room.set(entry, used);
    used += entry.length;
  }
  return used;
}

export function descriptorCalls(guest: Guest): Calls {
  const fileOf = (number: number) => guest.handle(number).file;
  return {
    fd_prestat_get: (number: number, result: number) =>
      number === ROOT ? (guest.put(result, 0) ?? guest.put(result + 4, '/'.length)) : 'EBADF',
    fd_prestat_dir_name: (_number: number, result: number) => void guest.bytes(result, 1).set(encodePath('/')),
    fd_read: (number: number, list: number, count: number, result: number) =>
      guest.put(result, checked(guest.handle(number).read(firstBuffer(guest, list, count)))),
    fd_write: (number: number, list: number, count: number, result: number) =>
      guest.put(result, checked(guest.handle(number).write(firstBuffer(guest, list, count)))),
    fd_seek(number: number, offset: bigint, origin: number, result: number): Outcome {
      const handle = guest.handle(number);
      if (handle.position === undefined) return 'ESPIPE';
      const position = (origin === 2 ? handle.file.status().size : [0, handle.position][origin]) + Number(offset);
      if (!(position >= 0 && Number.isSafeInteger(position))) return 'EINVAL';
      handle.position = position;
      return guest.put(result, BigInt(position));
    },
    fd_close(number: number): undefined {
      guest.handle(number).close();
      guest.handles.delete(number);
    },
    fd_sync: (number: number) => fileOf(number).sync(),
    fd_datasync: (number: number) => fileOf(number).sync(),
    fd_fdstat_get(number: number, result: number): undefined {
      const handle = number === ROOT ? undefined : guest.handle(number);
      const type = FILE_TYPES[handle?.file.status().kind ?? 'directory'];
      guest.put(result, BigInt(type | (handle?.appends ? MODES.append << 16 : 0)));
      guest.put(result + 8, handle?.isTerminal ? RIGHTS.all & ~RIGHTS.seekAndTell : RIGHTS.all);
      guest.put(result + 16, RIGHTS.all);
    },
    fd_fdstat_set_flags: (number: number, modes: number) =>
      modes & ~MODES.append ? 'ENOTSUP' : guest.handle(number).setAppending(modes !== 0),
    fd_filestat_get: (number: number, result: number) =>
      putStatus(guest, result, number === ROOT ? checked(guest.files.status('/')) : fileOf(number).status()),
    fd_filestat_set_size: (number: number, size: bigint) => fileOf(number).truncate(Number(size)),
    fd_filestat_set_times: (number: number, accessed: bigint, modified: bigint, which: number) =>
      fileOf(number).setTimes(newTimes(guest, fileOf(number).status(), accessed, modified, which)),
    fd_readdir: (number: number, address: number, room: number, first: bigint, result: number) =>
      guest.put(result, listDirectory(guest, number, guest.bytes(address, room), Number(first))),
  };
}

/** A folder's handle, and the address and length of a path from there. */
type Place = [folder: number, address: number, length: number];
/** The same, with the flag that says whether to follow a final link. */
type Lookup = [folder: number, lookup: number, address: number, length: number];

export function pathCalls(guest: Guest): Calls {
  const { files } = guest;
  const path = (...place: Place): string => guest.path(...place);
  /** The permissions that a module names have passed its own mask, so those that the host's takes away are put back. */
  const isMaskedByHost = (permissions?: number): permissions is number =>
    ((permissions ?? 0) & files.creationMask) !== 0;
  return {
    path_open(...values: [...Lookup, number, bigint, bigint, number, number]): Outcome {
      const [folder, lookup, address, length, flags, rights, , modes, result] = values;
      const create = (flags & OPEN.create) !== 0;
      const mode = {
        ...linkOptions(lookup),
        read: (rights & RIGHTS.read) !== 0n,
        write: (rights & RIGHTS.write) !== 0n,
        create,
        permissions: create ? guest.takePermissions() : undefined,
        directory: (flags & OPEN.directory) !== 0,
        exclusive: (flags & OPEN.exclusive) !== 0,
        truncate: (flags & OPEN.truncate) !== 0,
        append: (modes & MODES.append) !== 0,
        synchronizes: (modes & MODES.synchronize) !== 0,
      };
      const [whole, { permissions }] = [path(folder, address, length), mode];
      const needsSetting = isMaskedByHost(permissions) && files.status(whole) === 'ENOENT';
      const file = checked(files.open(whole, mode));
      if (needsSetting) file.setPermissions(permissions);
      return guest.put(result, guest.add(new FileHandle(file, files, mode)));
    },
    path_filestat_get: (...[folder, lookup, address, length, result]: [...Lookup, number]) =>
      putStatus(guest, result, checked(files.status(path(folder, address, length), linkOptions(lookup)))),
    path_filestat_set_times(
      ...[folder, lookup, address, length, ...times]: [...Lookup, bigint, bigint, number]
    ): Outcome {
      const [whole, options] = [path(folder, address, length), linkOptions(lookup)];
      return files.setTimes(whole, newTimes(guest, checked(files.status(whole, options)), ...times), options);
    },
    path_create_directory(...place: Place): Outcome {
      const [whole, permissions] = [path(...place), guest.takePermissions()];
      const error = files.makeDirectory(whole, permissions);
      return error ?? (isMaskedByHost(permissions) ? files.setPermissions(whole, permissions) : undefined);
    },
    path_remove_directory: (...place: Place) => files.removeDirectory(path(...place)),
    path_unlink_file: (...place: Place) => files.remove(path(...place)),
    path_rename: (...[folder, address, length, ...to]: [...Place, ...Place]) =>
      files.rename(path(folder, address, length), path(...to)),
    path_link(...[folder, lookup, address, length, ...to]: [...Lookup, ...Place]): Outcome {
      const from = path(folder, address, length);
      return files.makeHardLink(linkOptions(lookup).noFollow ? from : checked(files.realPath(from)).path, path(...to));
    },
    path_symlink: (target: number, length: number, ...place: Place) =>
      files.makeSymbolicLink(decodePath(guest.bytes(target, length)), path(...place)),
    path_readlink(...[folder, address, length, text, room, result]: [...Place, number, number, number]): Outcome {
      const target = encodePath(checked(files.readLink(path(folder, address, length))).target).subarray(0, room);
      guest.bytes(text, room).set(target);
      return guest.put(result, target.length);
    },
  };
}
