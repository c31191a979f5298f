import type { Executable } from '@callframe/elf';
import type { Machine } from '@callframe/machine';
import { Emulator, type EmulatorOptions } from '../emulator.ts';
import { AddressSpace } from '../memory/address-space.ts';
import type { Processor } from '../processor/processor.ts';
import type { LinuxAbi } from './abi.ts';
import { Kernel } from './kernel.ts';
import { loadProgram } from './load-program.ts';
import { Process } from './process.ts';
import { Signals } from './signals.ts';
import { buildStartStack } from './start-stack.ts';

const usualMemoryLimit = 2 ** 31;

/** Starts a static program as a Linux process. It throws a `LoadError` if the program does not fit. */
export function loadLinux<Cpu extends Processor>(
  abi: LinuxAbi<Cpu>,
  executable: Executable,
  options: EmulatorOptions,
): Machine {
  const memory = new AddressSpace(options.memoryLimit ?? usualMemoryLimit);
  const program = loadProgram(executable, memory);
  const cpu = abi.createProcessor(memory, executable);
  cpu.setRegister(cpu.architecture.stackPointer, BigInt(buildStartStack(cpu, abi, program, options)));
  cpu.programCounter = program.entry;
  const process = new Process(options.host, abi.platform, program.heapStart, new Signals(abi.signalFrames));
  return new Emulator(cpu, new Kernel(cpu, abi, process, options.traceSystemCall), {
    symbols: program.symbols.length > 0 ? program.symbols : options.symbols,
    translateAfter: options.translateAfter,
  });
}
