import { isCompileError } from '@callframe/ir/diagnostics';
import { type HackSource, linkVm, parseHackFile, parseVmFile, type VmFile } from '@callframe/isa-hack';
import { LoadError, type Machine } from '@callframe/machine';
import type { HackOptions } from './computer.ts';
import { Cpu } from './cpu/cpu.ts';
import { EmbeddedComputer } from './embedding/embedded-computer.ts';
import { VirtualMachine } from './vm/virtual-machine.ts';

/** A return address must fit in a word. */
const MOST_COMMANDS = 0xffff;

/** A Hack CPU with the content of a `.hack` file in its ROM. Throws a `LoadError`. */
export function loadHack(bytes: Uint8Array, options: HackOptions = {}): Machine {
  const words = asLoadError(() => parseHackFile({ name: options.arguments?.[0] ?? 'program', content: bytes }));
  if (words.length === 0) throw new LoadError('the .hack file has no instructions');
  return new EmbeddedComputer(new Cpu(words, options.symbols ?? [], true), options);
}

/**
 * A Hack VM with a program's `.vm` files, as text or already parsed. Code addresses count the commands, labels
 * included, from 0 through the files in the order given. Throws a `LoadError`.
 */
export function loadHackVm(files: readonly (HackSource | VmFile)[], options: HackOptions = {}): Machine {
  const processor = asLoadError(() => virtualMachineFor(files));
  const computer = new EmbeddedComputer(processor, options);
  processor.boot(computer.state, true);
  return computer;
}

export function virtualMachineFor(files: readonly (HackSource | VmFile)[]): VirtualMachine {
  const processor = new VirtualMachine(linkVm(files.map((file) => ('commands' in file ? file : parseVmFile(file)))));
  if (processor.end === 0) throw new LoadError('the program has no VM commands');
  if (processor.end > MOST_COMMANDS) {
    throw new LoadError(`the program has ${processor.end} VM commands, but the limit is ${MOST_COMMANDS}`);
  }
  return processor;
}

function asLoadError<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (thrown) {
    throw isCompileError(thrown) ? new LoadError(thrown.message, { cause: thrown }) : thrown;
  }
}
