import { LoadError, type MachineOptions } from '@callframe/machine';
import { pageSize, roundDownToPage, stackBottom, stackTop } from '../memory/layout.ts';
import type { Processor } from '../processor/processor.ts';
import type { LinuxAbi } from './abi.ts';
import type { Program } from './load-program.ts';
import { userId } from './signals.ts';

// biome-ignore format: a table
enum Auxiliary {
  End = 0, Headers = 3, HeaderSize, HeaderCount, PageSize, LoaderBase, Entry = 9, User = 11, EffectiveUser, Group, EffectiveGroup,
  Platform, Capabilities, TicksPerSecond, Secure = 23, RandomBytes = 25, FileName = 31,
}

const roomForStrings = (stackTop - stackBottom) / 4;

/**
 * Builds the stack that a process starts with, and gives its pointer. From there up lie the count of arguments, their
 * pointers, those of the environment, the auxiliary vector, and the strings (System V ABI, "Process Initialization").
 */
export function buildStartStack(
  cpu: Processor,
  abi: Pick<LinuxAbi, 'platform' | 'hardwareCapabilities'>,
  program: Program,
  loader: Program | undefined,
  options: Partial<MachineOptions>,
): number {
  const { memory, wordSize } = cpu;
  const commandLine = options.arguments?.length ? options.arguments : ['program'];
  const environment = Object.entries(options.environment ?? {}).map(([name, value]) => `${name}=${value}`);
  // The bytes that seed the stack guard are fixed, so that a run can be repeated.
  const texts = [...commandLine, ...environment, abi.platform, 'n7Qe2xLk9Vb4sTw1'];
  const strings = texts.map((text) => new TextEncoder().encode(`${text}\0`));
  let end = strings.reduce((start, { length }) => start - length, stackTop - 16);
  const stringsStart = end;
  const pointers = strings.map(({ length }) => {
    end += length;
    return end - length;
  });
  const [platform, randomBytes] = pointers.slice(-2);
  const words = [
    [commandLine.length, ...pointers.slice(0, commandLine.length), 0],
    [...pointers.slice(commandLine.length, -2), 0],
    [Auxiliary.Headers, program.headers.address],
    [Auxiliary.HeaderSize, program.headers.entrySize],
    [Auxiliary.HeaderCount, program.headers.count],
    [Auxiliary.PageSize, pageSize],
    [Auxiliary.LoaderBase, loader?.bias ?? 0],
    [Auxiliary.Entry, program.entry],
    [
      Auxiliary.User,
      userId,
      Auxiliary.EffectiveUser,
      userId,
      Auxiliary.Group,
      userId,
      Auxiliary.EffectiveGroup,
      userId,
    ],
    [Auxiliary.Platform, platform],
    [Auxiliary.Capabilities, abi.hardwareCapabilities],
    [Auxiliary.TicksPerSecond, 100],
    [Auxiliary.Secure, 0],
    [Auxiliary.RandomBytes, randomBytes],
    [Auxiliary.FileName, pointers[0]],
    [Auxiliary.End, 0],
  ].flat();
  const pointer = Math.floor((stringsStart - words.length * wordSize) / 16) * 16;
  const lowest = roundDownToPage(pointer);
  if (stackTop - pointer > roomForStrings) throw new LoadError('the arguments and environment take more than 2 MiB');
  if (!memory.protect(lowest, stackTop - lowest, memory.stackAccess))
    throw new LoadError('the program is larger than the memory limit');
  for (const [index, bytes] of strings.entries()) memory.span(pointers[index], bytes.length, true).set(bytes);
  for (const [index, word] of words.entries()) cpu.store(pointer + index * wordSize, wordSize, BigInt(word));
  return pointer;
}
