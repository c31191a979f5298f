// What differs in Linux from one processor to another.
import type { Executable } from '@callframe/elf';
import type { AddressSpace } from '../memory/address-space.ts';
import type { Extent, Processor } from '../processor/processor.ts';
import type { Operation } from '../tree/operation.ts';
import type { CallConvention } from './call.ts';
import type { Handlers } from './process.ts';
import type { SignalFrames } from './signals.ts';

/** All that the core must be told to run a processor's Linux programs. */
export interface LinuxAbi<Cpu extends Processor = Processor> {
  /** The processor as `uname` and `AT_PLATFORM` name it. */
  readonly platform: string;
  /** The value of `AT_HWCAP`. */
  readonly hardwareCapabilities: number;
  /**
   * A processor in the state in which a process starts. The core sets its stack pointer and program counter. `loader`
   * is where the dynamic loader lies, if the program has one.
   */
  createProcessor(memory: AddressSpace, executable: Executable, loader?: Extent): Cpu;
  /** How the instruction that enters the kernel passes a call. A processor may have several ways. */
  conventionOf(operation: Operation): CallConvention;
  /** System calls that only this processor has, by name. */
  readonly calls?: Handlers<Cpu>;
  readonly signalFrames: SignalFrames<Cpu>;
}
