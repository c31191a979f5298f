// From a system call's arguments to the file that they name.
import type { Call } from '../call.ts';
import { fail, orFail } from '../errors.ts';
import type { Description } from '../files/description.ts';
import type { Process } from '../process.ts';

/** `AT_FDCWD`. */
const currentDirectory = -100;

/** The flags of the calls whose names end in `at`. */
export enum AtFlag {
  NoFollow = 0x100,
  RemoveDirectory = 0x200,
  Follow = 0x400,
  EmptyPath = 0x1000,
}

export function directoryPath({ file }: Description): string {
  return file?.status().kind === 'directory' ? orFail(file.realPath()).path : fail('ENOTDIR');
}

/** The path in an argument, made absolute. The host resolves and confines it. */
export function pathIn(call: Call, process: Process, index: number, directory: number = currentDirectory): string {
  const path = call.text(index);
  if (path === '') fail('ENOENT');
  if (path.startsWith('/')) return path;
  const base =
    directory === currentDirectory ? process.workingDirectory : directoryPath(process.descriptors.get(directory));
  return `${base.replace(/\/$/, '')}/${path}`;
}

/** For the calls that take a directory's descriptor before a path. */
export function pathAt(call: Call, process: Process, index: number = 0): string {
  return pathIn(call, process, index + 1, call.int(index));
}

/** Like `pathAt`, but with `AT_EMPTY_PATH` an empty or null path means the descriptor itself. */
export function subjectAt(call: Call, process: Process, flags: number): Description | string {
  if (!(flags & AtFlag.EmptyPath) || (call.unsigned(1) && call.text(1) !== '')) return pathAt(call, process);
  return call.int(0) === currentDirectory ? process.workingDirectory : process.descriptors.get(call.int(0));
}

/** The open file that a name such as `/dev/stdout` or `/dev/fd/3` stands for, if the path is one of those. */
export function descriptionNamed(path: string, { descriptors }: Process): Description | undefined {
  const standard = ['/dev/stdin', '/dev/stdout', '/dev/stderr'].indexOf(path);
  const number = standard >= 0 ? standard : /^\/dev\/fd\/(\d+)$/.exec(path)?.[1];
  return number === undefined ? undefined : (descriptors.find(Number(number)) ?? fail('ENOENT'));
}
