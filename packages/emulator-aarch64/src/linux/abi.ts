import type { CallConvention, LinuxAbi } from '@callframe/emulator-core';
import { AArch64Guest } from '../guest.ts';
import { type AArch64Processor, OwnState } from '../processor/processor.ts';
import { callName } from './call-table.ts';
import { signalFrames } from './signal-frame.ts';

/** The bits of `AT_HWCAP`. */
enum Capability {
  FloatingPoint = 1 << 0,
  AdvancedSimd = 1 << 1,
  Crc32 = 1 << 7,
  Atomics = 1 << 8,
}

const convention: CallConvention = {
  wordSize: 8,
  numberRegister: 8,
  argumentRegisters: [0, 1, 2, 3, 4, 5],
  resultRegister: 0,
  nameOf: callName,
  threadPointerArgument: 3,
  setThreadPointer: ({ state }, base) => state.setBigUint64(OwnState.ThreadPointer, BigInt(base), true),
  openFlags: { directory: 0o40000, noFollow: 0o100000 },
  // biome-ignore format: a table
  statusLayout: { size: 128, fields: {
    device: [0, 8], inode: [8, 8], mode: [16, 4], links: [20, 4], user: [24, 4], group: [28, 4], size: [48, 8],
    blockSize: [56, 4], blocks: [64, 8], accessed: [72, 8], accessedNanoseconds: [80, 8], modified: [88, 8],
    modifiedNanoseconds: [96, 8], changed: [104, 8], changedNanoseconds: [112, 8],
  } },
};

export const linuxAbi: LinuxAbi<AArch64Processor> = {
  platform: 'aarch64',
  hardwareCapabilities: Capability.FloatingPoint | Capability.AdvancedSimd | Capability.Crc32 | Capability.Atomics,
  createProcessor: (memory) => new AArch64Guest(memory),
  conventionOf: () => convention,
  signalFrames,
};
