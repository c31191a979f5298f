import type { Executable } from '@callframe/elf';
import { MemoryHost } from '@callframe/machine';
import { EmbeddedEmulator, type ProcessorMachine } from '../embedding/embedded-emulator.ts';
import type { EmulatorOptions } from '../emulator.ts';
import { AddressSpace } from '../memory/address-space.ts';
import type { Processor } from '../processor/processor.ts';
import type { LinuxAbi } from './abi.ts';
import { Kernel } from './kernel.ts';
import { loadProgram } from './load-program.ts';
import { Process } from './process.ts';
import { Signals } from './signals.ts';
import { buildStartStack } from './start-stack.ts';

const usualMemoryLimit = 2 ** 31;

const nothing: Executable = {
  machineNumber: 0,
  wordSize: 8,
  entry: 0,
  positionIndependent: false,
  interpreter: undefined,
  executableStack: true,
  segments: [],
  programHeaders: { address: 0, entrySize: 0, count: 0 },
  symbols: [],
  sections: [],
};

/** Starts a static program as a Linux process. It throws a `LoadError` if the program does not fit. */
export function loadLinux<Cpu extends Processor>(
  abi: LinuxAbi<Cpu>,
  executable: Executable,
  options: EmulatorOptions = {},
): ProcessorMachine {
  const memory = new AddressSpace(options.memoryLimit ?? usualMemoryLimit);
  const program = loadProgram(executable, memory);
  const cpu = abi.createProcessor(memory, executable);
  cpu.setRegister(cpu.architecture.stackPointer, BigInt(buildStartStack(cpu, abi, program, options)));
  cpu.programCounter = program.entry;
  const process = new Process(
    options.host ?? new MemoryHost(),
    abi.platform,
    program.heapStart,
    new Signals(abi.signalFrames),
  );
  return new EmbeddedEmulator(
    cpu,
    new Kernel(cpu, abi, process, options.traceSystemCall),
    {
      symbols: program.symbols.length > 0 ? program.symbols : options.symbols,
      translateAfter: options.translateAfter,
    },
    program.dataSymbols,
  );
}

/** A process with a stack and nothing else, for code that the embedder maps. */
export function startEmpty<Cpu extends Processor>(abi: LinuxAbi<Cpu>, options?: EmulatorOptions): ProcessorMachine {
  return loadLinux(abi, nothing, options);
}
