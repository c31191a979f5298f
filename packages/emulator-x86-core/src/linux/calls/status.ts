import type { FileStatus } from '@callframe/machine';
import type { Call, Handler, Handlers } from '../call.ts';
import { type Description, openStream } from '../descriptors.ts';
import { orFail } from '../errors.ts';
import { type Process, userId } from '../process.ts';
import { isTerminal } from './descriptors.ts';
import { currentDirectory, devices, filesOf, pathAt, pathIn } from './paths.ts';

type Status = Pick<FileStatus, 'size' | 'modified' | 'identity'> & { readonly mode: number };

const modes = { file: 0o100644, directory: 0o40755, device: 0o20666, pipe: 0o10600 };
const allowsEmptyPath = 0x1000;

type Field =
  'mask' | 'device' | 'inode' | 'mode' | 'links' | 'user' | 'size' | 'blockSize' | 'blocks' | 'seconds' | 'nanoseconds';

/** A structure's size, and for each field its size and the offsets at which it appears. */
interface Layout {
  readonly size: number;
  readonly fields: { readonly [Name in Field]?: readonly [size: number, ...offsets: number[]] };
}

// biome-ignore format: a table
const wideLayout: Layout = { size: 144, fields: {
  device: [8, 0], inode: [8, 8], links: [8, 16], mode: [4, 24], user: [4, 28, 32], size: [8, 48], blockSize: [8, 56],
  blocks: [8, 64], seconds: [8, 72, 88, 104], nanoseconds: [8, 80, 96, 112],
} };

// biome-ignore format: a table
const narrowLayout: Layout = { size: 96, fields: {
  device: [8, 0], mode: [4, 16], links: [4, 20], user: [4, 24, 28], size: [8, 44], blockSize: [4, 52],
  blocks: [8, 56], seconds: [4, 64, 72, 80], nanoseconds: [4, 68, 76, 84], inode: [8, 88],
} };

// biome-ignore format: a table
const extendedLayout: Layout = { size: 256, fields: {
  mask: [4, 0], blockSize: [4, 4], links: [4, 16], user: [4, 20, 24], mode: [2, 28], inode: [8, 32], size: [8, 40],
  blocks: [8, 48], seconds: [8, 64, 96, 112], nanoseconds: [4, 72, 104, 120], device: [4, 140],
} };

function statusOfPath(process: Process, path: string): Status {
  const device = devices.get(path);
  return device ? statusOf(process, openStream(device, 0)) : withMode(orFail(filesOf(process).status(path)));
}

function statusOf(process: Process, description: Description): Status {
  if (description.kind === 'file') return withMode(description.file.status());
  if (description.kind === 'directory') return statusOfPath(process, description.path);
  const isDevice = description.stream === 'null' || isTerminal(process, description);
  const identity = [...devices.values()].indexOf(description.stream) + 1;
  return { mode: isDevice ? modes.device : modes.pipe, size: 0, modified: process.startTime, identity };
}

function withMode(status: FileStatus): Status {
  return { ...status, mode: status.kind === 'directory' ? modes.directory : modes.file };
}

function statusAt(call: Call, process: Process, flags: number): Status {
  if (!(flags & allowsEmptyPath) || call.text(1) !== '') return statusOfPath(process, pathAt(call, process));
  if (call.int(0) === currentDirectory) return statusOfPath(process, process.workingDirectory);
  return statusOf(process, process.descriptors.get(call.int(0)));
}

function report(call: Call, index: number, { mode, size, modified, identity }: Status, layout?: Layout): undefined {
  const values: Record<Field, number> = {
    mask: 0x7ff,
    device: 1,
    inode: identity,
    mode,
    links: 1,
    user: userId,
    size,
    blockSize: 4096,
    blocks: Math.ceil(size / 512),
    seconds: Math.floor(modified / 1000),
    nanoseconds: Math.floor((modified % 1000) * 1e6),
  };
  const { fields, size: total } = layout ?? (call.wordSize === 8 ? wideLayout : narrowLayout);
  const address = call.unsigned(index);
  call.memory.span(address, total, true).fill(0);
  for (const [name, [width, ...offsets]] of Object.entries(fields)) {
    for (const offset of offsets) call.cpu.store(address + offset, width, BigInt(values[name as Field]));
  }
}

const byPath: Handler = (call, process) => report(call, 1, statusOfPath(process, pathIn(call, process, 0)));
const byDescriptor: Handler = (call, process) =>
  report(call, 1, statusOf(process, process.descriptors.get(call.int(0))));
const byEither: Handler = (call, process) => report(call, 2, statusAt(call, process, call.int(3)));

export const statusCalls: Handlers = {
  stat: byPath,
  lstat: byPath,
  stat64: byPath,
  lstat64: byPath,
  fstat: byDescriptor,
  fstat64: byDescriptor,
  newfstatat: byEither,
  fstatat64: byEither,
  statx: (call, process) => report(call, 4, statusAt(call, process, call.int(2)), extendedLayout),
};
