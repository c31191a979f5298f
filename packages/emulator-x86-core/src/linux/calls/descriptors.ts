import type { FileError } from '@callframe/machine';
import { Halt } from '../../engine.ts';
import type { Call, Handler, Handlers } from '../call.ts';
import { type Description, descriptorLimit, OpenFlag } from '../descriptors.ts';
import { fail, orFail } from '../errors.ts';
import type { Process } from '../process.ts';
import { filesOf } from './paths.ts';

enum Control {
  Duplicate = 0,
  GetDescriptorFlags,
  SetDescriptorFlags,
  GetFlags,
  SetFlags,
  GetLock,
  SetLock,
  WaitForLock,
  GetLock64 = 12,
  SetLock64,
  WaitForLock64,
  DuplicateClosingOnExecute = 1030,
}

const terminalAttributes = 0x5401;
const unlocked = 2;
const mostPieces = 1024;

/** Moves bytes at `position`, or without one at the description's own, which it advances. */
type Transfer = (process: Process, description: Description, bytes: Uint8Array, position?: number) => number;

export const readFrom: Transfer = ({ host }, description, buffer, position) => {
  if ((description.flags & OpenFlag.AccessMode) === OpenFlag.WriteOnly) fail('EBADF');
  if (description.kind === 'directory') fail('EISDIR');
  if (description.kind === 'file') {
    const count = orFail(description.file.read(buffer, position ?? description.position));
    if (position === undefined) description.position += count;
    return count;
  }
  if (position !== undefined) fail('ESPIPE');
  const count = description.stream === 'stdin' && buffer.length > 0 ? host.read(buffer) : 0;
  if (count !== undefined) return count;
  if (description.flags & OpenFlag.NonBlocking) fail('EAGAIN');
  throw new Halt({ kind: 'waiting-for-input' });
};

const writeTo: Transfer = ({ host }, description, bytes, position) => {
  if (!(description.flags & OpenFlag.AccessMode) || description.kind === 'directory') fail('EBADF');
  if (description.kind === 'file') {
    const start =
      description.flags & OpenFlag.Append ? description.file.status().size : (position ?? description.position);
    const count = orFail(description.file.write(bytes, start));
    if (position === undefined) description.position = start + count;
    return count;
  }
  if (position !== undefined) fail('ESPIPE');
  const { stream } = description;
  if ((stream === 'stdout' || stream === 'stderr') && bytes.length > 0) host.write(stream, bytes);
  return bytes.length;
};

function single(transfer: Transfer, positioned: boolean): Handler {
  return (call, process) => {
    const description = process.descriptors.get(call.int(0));
    const position = positioned ? call.offset(3) : undefined;
    if ((position ?? 0) < 0) return 'EINVAL';
    return transfer(
      process,
      description,
      call.memory.span(call.unsigned(1), call.unsigned(2), transfer === readFrom),
      position,
    );
  };
}

function scattered(transfer: Transfer): Handler {
  return (call, process) => {
    const description = process.descriptors.get(call.int(0));
    if (call.unsigned(2) > mostPieces) return 'EINVAL';
    const fields = call.readFields(call.unsigned(1), call.unsigned(2) * 2);
    let total = 0;
    for (let index = 0; index < fields.length; index += 2) {
      const bytes = call.memory.span(fields[index], fields[index + 1], transfer === readFrom);
      const count = transfer(process, description, bytes);
      total += count;
      // Reading a stream again could wait, and what has been read would then be lost.
      if (count < bytes.length || (count > 0 && transfer === readFrom && description.kind === 'stream')) break;
    }
    return total;
  };
}

function seek(description: Description, offset: number, origin: number): number {
  if (description.kind === 'stream') return description.stream === 'null' ? 0 : fail('ESPIPE');
  const end = origin === 2 && description.kind === 'file' ? description.file.status().size : 0;
  const position = offset + [0, description.position, end][origin];
  if (!(position >= 0 && position <= Number.MAX_SAFE_INTEGER)) fail('EINVAL');
  if (description.kind === 'directory' && position === 0) description.entries = undefined;
  description.position = position;
  return position;
}

function resize(description: Description, size: number): FileError | undefined {
  if (description.kind !== 'file' || !(description.flags & OpenFlag.AccessMode) || size < 0) return 'EINVAL';
  return description.file.truncate(size);
}

function duplicate(call: Call, { descriptors }: Process, flags: number): number {
  return descriptors.set(call.int(1), descriptors.get(call.int(0)), (flags & OpenFlag.CloseOnExecute) !== 0);
}

/** No other process can hold a lock, so every one is granted. */
const control: Handler = (call, { descriptors }) => {
  const [descriptor, command, argument] = [call.int(0), call.int(1), call.unsigned(2)];
  const description = descriptors.get(descriptor);
  const changeable = OpenFlag.Append | OpenFlag.NonBlocking;
  switch (command) {
    case Control.Duplicate:
    case Control.DuplicateClosingOnExecute:
      if (argument >= descriptorLimit) return 'EINVAL';
      return descriptors.set(descriptors.firstFree(argument), description, command !== Control.Duplicate);
    case Control.GetDescriptorFlags:
      return Number(descriptors.closeOnExecute.has(descriptor));
    case Control.SetDescriptorFlags:
      descriptors.set(descriptor, description, (argument & 1) !== 0);
      return 0;
    case Control.GetFlags:
      return description.flags & (OpenFlag.AccessMode | changeable);
    case Control.SetFlags:
      description.flags = (description.flags & ~changeable) | (argument & changeable);
      return 0;
    case Control.GetLock:
    case Control.GetLock64:
      return call.writeFields(argument, [unlocked], 2);
    case Control.SetLock:
    case Control.WaitForLock:
    case Control.SetLock64:
    case Control.WaitForLock64:
      return 0;
    default:
      return 'EINVAL';
  }
};

const listDirectory: Handler = (call, process) => {
  const directory = process.descriptors.get(call.int(0));
  if (directory.kind !== 'directory') return 'ENOTDIR';
  const files = filesOf(process);
  directory.entries ??= [
    { name: '.', kind: 'directory', identity: 1 },
    { name: '..', kind: 'directory', identity: 1 },
    ...orFail(files.list(directory.path)),
  ];
  let used = 0;
  for (; directory.position < directory.entries.length; directory.position++) {
    const { name, kind } = directory.entries[directory.position];
    const spelling = new TextEncoder().encode(name);
    const size = (19 + spelling.length + 8) & ~7;
    if (used + size > call.int(2)) return used || 'EINVAL';
    const address = call.unsigned(1) + used;
    const status = files.status(`${directory.path}/${name}`);
    call.memory
      .span(address, size, true)
      .fill(0)
      .set([size, size >> 8, kind === 'directory' ? 4 : 8, ...spelling], 16);
    // C libraries pass over an entry whose inode is zero.
    call.writeFields(address, [(typeof status === 'object' && status.identity) || 1, directory.position + 1], 8);
    used += size;
  }
  return used;
};

export function isTerminal({ host }: Process, description: Description): boolean {
  return (
    description.kind === 'stream' && description.stream !== 'null' && host.isTerminal?.(description.stream) === true
  );
}

/** A `Host` cannot say whether input is ready without taking it, so every open descriptor counts as ready. */
const poll: Handler = (call, process) => {
  const [readableOrWritable, notOpen] = [5, 0x20];
  if (call.unsigned(1) > descriptorLimit) return 'EINVAL';
  let ready = 0;
  for (let index = 0; index < call.unsigned(1); index++) {
    const entry = call.memory.record(call.unsigned(0) + index * 8, 8, true);
    const descriptor = entry.getInt32(0, true);
    const events = process.descriptors.find(descriptor) ? entry.getUint16(4, true) & readableOrWritable : notOpen;
    entry.setUint16(6, descriptor < 0 ? 0 : events, true);
    if (descriptor >= 0 && events) ready++;
  }
  if (ready === 0) process.slept += Math.max(0, call.int(2));
  return ready;
};

const succeedIfOpen: Handler = (call, { descriptors }) => void descriptors.get(call.int(0));

export const descriptorCalls: Handlers = {
  read: single(readFrom, false),
  write: single(writeTo, false),
  pread64: single(readFrom, true),
  pwrite64: single(writeTo, true),
  readv: scattered(readFrom),
  writev: scattered(writeTo),
  lseek: (call, { descriptors }) => seek(descriptors.get(call.int(0)), call.long(1), call.int(2)),
  _llseek: (call, { descriptors }) => {
    const position = seek(descriptors.get(call.int(0)), call.int(1) * 2 ** 32 + call.unsigned(2), call.int(4));
    return call.writeFields(call.unsigned(3), [position], 8);
  },
  close: (call, { descriptors }) =>
    descriptors.find(call.int(0)) ? void descriptors.set(call.int(0), undefined) : 'EBADF',
  dup: (call, { descriptors }) => descriptors.set(descriptors.firstFree(), descriptors.get(call.int(0))),
  dup2: (call, process) => duplicate(call, process, 0),
  dup3: (call, process) => (call.int(0) === call.int(1) ? 'EINVAL' : duplicate(call, process, call.int(2))),
  fcntl: control,
  fcntl64: control,
  ioctl: (call, process) => {
    if (!isTerminal(process, process.descriptors.get(call.int(0))) || call.int(1) !== terminalAttributes)
      return 'ENOTTY';
    // The input, output, control and local modes of a terminal that edits lines.
    return call.writeFields(call.unsigned(2), [0x500, 0x5, 0xbf, 0x8a3b, 0, 0, 0, 0, 0], 4);
  },
  flock: succeedIfOpen,
  fsync: succeedIfOpen,
  fdatasync: succeedIfOpen,
  ftruncate: (call, { descriptors }) => resize(descriptors.get(call.int(0)), call.long(1)),
  ftruncate64: (call, { descriptors }) => resize(descriptors.get(call.int(0)), call.offset(1)),
  getdents64: listDirectory,
  poll,
};
