import type { Executable } from '@callframe/elf';
import { type Host, LoadError, MemoryHost } from '@callframe/machine';
import { EmbeddedEmulator, type ProcessorMachine } from '../embedding/embedded-emulator.ts';
import type { EmulatorOptions } from '../emulator.ts';
import { AddressSpace } from '../memory/address-space.ts';
import { mappingsStart } from '../memory/layout.ts';
import type { Processor } from '../processor/processor.ts';
import { Symbols } from '../processor/symbols.ts';
import type { LinuxAbi } from './abi.ts';
import { Kernel } from './kernel.ts';
import { Libraries } from './libraries.ts';
import { functionsOf, loadProgram, readProgram, variablesOf } from './load-program.ts';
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

/** The dynamic loader that a program names, from the host. */
function readLoader(program: Executable, path: string, host: Host): Executable {
  const bytes = host.readLibrary?.(path);
  if (!bytes)
    throw new LoadError(
      `the program needs shared libraries, and this host cannot give it ${path}: link it with -static`,
    );
  return readProgram(bytes, { ...program, name: "the program's processor" });
}

/** Starts a program as a Linux process. It throws a `LoadError` if the program does not fit, or its loader is missing. */
export function loadLinux<Cpu extends Processor>(
  abi: LinuxAbi<Cpu>,
  executable: Executable,
  options: EmulatorOptions = {},
): ProcessorMachine {
  const { host = new MemoryHost(), memoryLimit = usualMemoryLimit } = options;
  const memory = new AddressSpace(memoryLimit);
  const program = loadProgram(executable, memory);
  const symbols = new Symbols();
  const functions = functionsOf(executable, program.bias);
  symbols.add(functions.length > 0 ? functions : (options.symbols ?? []), variablesOf(executable, program.bias));
  const libraries = new Libraries(host, symbols, executable);
  const loaderFile =
    executable.interpreter === undefined ? undefined : readLoader(executable, executable.interpreter, host);
  const loader = loaderFile && loadProgram(loaderFile, memory, mappingsStart);
  if (loaderFile && loader) libraries.add(loaderFile, loader.bias);
  const cpu = abi.createProcessor(memory, executable, loader && { start: loader.bias, end: loader.heapStart });
  cpu.setRegister(cpu.architecture.stackPointer, BigInt(buildStartStack(cpu, abi, program, loader, options)));
  cpu.programCounter = (loader ?? program).entry;
  const process = new Process(
    host,
    abi.platform,
    program.heapStart,
    new Signals(abi.signalFrames),
    libraries,
    options.arguments?.[0],
  );
  const kernel = new Kernel(cpu, abi, process, options.traceSystemCall);
  cpu.syntax = options.syntax;
  return new EmbeddedEmulator(cpu, kernel, symbols, program.bias, options);
}

/** A process with a stack and nothing else, for code that the embedder maps. */
export function startEmpty<Cpu extends Processor>(abi: LinuxAbi<Cpu>, options?: EmulatorOptions): ProcessorMachine {
  return loadLinux(abi, nothing, options);
}
