// Calls that make, copy, close and control descriptors.
import type { FileError } from '@callframe/machine';
import type { Call } from '../call.ts';
import { fail, orFail } from '../errors.ts';
import { type Description, OpenFlag } from '../files/description.ts';
import { descriptorLimit } from '../files/descriptors.ts';
import { FileDescription } from '../files/file.ts';
import { makePipe } from '../files/pipe.ts';
import type { Handler, Handlers, Process } from '../process.ts';
import { type LockCommand, lockRange, lockWhole } from './locks.ts';

/** The commands of `fcntl`. Each of the last three starts a run of three: test, try and wait. */
enum Control {
  Duplicate = 0,
  GetDescriptorFlags,
  SetDescriptorFlags,
  GetFlags,
  SetFlags,
  DuplicateClosingOnExecute = 1030,
  Locks = 5,
  LargeLocks = 12,
  DescriptionLocks = 36,
}

/** The requests of `ioctl`. */
enum Request {
  TerminalAttributes = 0x5401,
  SetNonBlocking = 0x5421,
  KeepOnExecute = 0x5450,
  CloseOnExecute = 0x5451,
}

const changeableFlags = OpenFlag.Append | OpenFlag.NonBlocking;

function lockCommand(command: number): LockCommand | undefined {
  const first = [Control.Locks, Control.LargeLocks, Control.DescriptionLocks].find(
    (run) => command >= run && command < run + 3,
  );
  if (first === undefined) return undefined;
  const action = (['test', 'try', 'wait'] as const)[command - first];
  return {
    action,
    owner: first === Control.DescriptionLocks ? 'description' : 'process',
    isLarge: first !== Control.Locks,
  };
}

/** `O_APPEND` cannot be changed on the host's open file, so changing it opens the file a second time. */
function setFlags({ files }: Process, description: Description, flags: number): undefined {
  const append = (flags & OpenFlag.Append) !== 0;
  if (description instanceof FileDescription && description.canWrite && append !== description.wasOpenedToAppend)
    description.reopened ??= orFail(files.open(orFail(description.file.realPath()).path, { write: true, append }));
  description.flags = (description.flags & ~changeableFlags) | (flags & changeableFlags);
}

const control: Handler = (call, process) => {
  const { descriptors } = process;
  const [descriptor, command, argument] = [call.int(0), call.int(1), call.int(2)];
  const description = descriptors.get(descriptor);
  switch (command) {
    case Control.Duplicate:
    case Control.DuplicateClosingOnExecute:
      if (argument < 0 || argument >= descriptorLimit) return 'EINVAL';
      return descriptors.set(descriptors.firstFree(argument), description, command !== Control.Duplicate);
    case Control.GetDescriptorFlags:
      return Number(descriptors.closeOnExecute.has(descriptor));
    case Control.SetDescriptorFlags:
      return descriptors.setCloseOnExecute(descriptor, (argument & 1) !== 0);
    case Control.GetFlags:
      return description.flags & (OpenFlag.AccessMode | OpenFlag.Synchronous | changeableFlags);
    case Control.SetFlags:
      return setFlags(process, description, argument);
    default:
      return lockRange(call, process, lockCommand(command) ?? fail('EINVAL'));
  }
};

const controlDevice: Handler = (call, process) => {
  const description = process.descriptors.get(call.int(0));
  switch (call.int(1)) {
    case Request.TerminalAttributes:
      // The input, output, control and local modes of a terminal that edits lines.
      return description.isTerminal
        ? call.writeFields(call.unsigned(2), [0x500, 0x5, 0xbf, 0x8a3b, 0, 0, 0, 0, 0], 4)
        : 'ENOTTY';
    case Request.SetNonBlocking: {
      const flag = call.readFields(call.unsigned(2), 1, 4)[0] ? OpenFlag.NonBlocking : 0;
      return setFlags(process, description, (description.flags & ~OpenFlag.NonBlocking) | flag);
    }
    case Request.KeepOnExecute:
    case Request.CloseOnExecute:
      return process.descriptors.setCloseOnExecute(call.int(0), call.int(1) === Request.CloseOnExecute);
    default:
      return 'ENOTTY';
  }
};

function duplicate(call: Call, { descriptors }: Process, flags: number): number {
  const description = descriptors.get(call.int(0));
  if (call.int(0) === call.int(1)) return call.int(1);
  return descriptors.set(call.int(1), description, (flags & OpenFlag.CloseOnExecute) !== 0);
}

function pipe(call: Call, { descriptors }: Process, flags: number): FileError | undefined {
  if (flags & ~(OpenFlag.CloseOnExecute | OpenFlag.NonBlocking)) return 'EINVAL';
  const numbers = [descriptors.firstFree(), descriptors.firstFree(descriptors.firstFree() + 1)];
  call.writeFields(call.unsigned(0) || fail('EFAULT'), numbers, 4);
  for (const [index, end] of makePipe(flags & OpenFlag.NonBlocking).entries())
    descriptors.set(numbers[index], end, (flags & OpenFlag.CloseOnExecute) !== 0);
  return undefined;
}

function resize({ file, canWrite }: Description, size: number): FileError | undefined {
  return file && canWrite && size >= 0 ? file.truncate(size) : 'EINVAL';
}

const sync: Handler = (call, { descriptors }) => (descriptors.get(call.int(0)).file ?? fail('EINVAL')).sync();

export const descriptorCalls: Handlers = {
  close: (call, { descriptors }) =>
    descriptors.find(call.int(0)) ? void descriptors.set(call.int(0), undefined) : 'EBADF',
  dup: (call, { descriptors }) => descriptors.set(descriptors.firstFree(), descriptors.get(call.int(0))),
  dup2: (call, process) => duplicate(call, process, 0),
  dup3: (call, process) =>
    call.int(0) === call.int(1) || call.int(2) & ~OpenFlag.CloseOnExecute
      ? 'EINVAL'
      : duplicate(call, process, call.int(2)),
  pipe: (call, process) => pipe(call, process, 0),
  pipe2: (call, process) => pipe(call, process, call.int(1)),
  fcntl: control,
  fcntl64: control,
  ioctl: controlDevice,
  flock: lockWhole,
  fsync: sync,
  fdatasync: sync,
  ftruncate: (call, { descriptors }) => resize(descriptors.get(call.int(0)), call.long(1)),
  ftruncate64: (call, { descriptors }) => resize(descriptors.get(call.int(0)), call.offset(1)),
};
