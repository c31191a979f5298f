import type { CallConvention, LinuxAbi } from '@callframe/emulator-core';
import { type DecodedInstruction, Mnemonic, type Mode } from '@callframe/isa-x86';
import { X86Guest } from '../guest.ts';
import type { X86Processor } from '../processor/processor.ts';
import { General, X86State } from '../processor/registers.ts';
import { hardwareCapabilities } from '../semantics/identity.ts';
import { callName } from './call-table.ts';
import { signalFrames } from './signal-frame.ts';
import { setThreadArea, threadLocalCalls } from './thread-locals.ts';

const { Ax, Bx, Cx, Dx, Si, Di, Bp } = General;
const common = { numberRegister: Ax, resultRegister: Ax, openFlags: { directory: 0o200000, noFollow: 0o400000 } };

/** `syscall`. */
const wideConvention: CallConvention = {
  ...common,
  wordSize: 8,
  argumentRegisters: [Di, Si, Dx, 10, 8, 9],
  nameOf: (number) => callName(number, 8),
  threadPointerArgument: 4,
  setThreadPointer: ({ state }, base) => state.setBigUint64(X86State.FsBase, BigInt(base), true),
  // biome-ignore format: a table
  statusLayout: { size: 144, fields: {
    device: [0, 8], inode: [8, 8], links: [16, 8], mode: [24, 4], user: [28, 4], group: [32, 4], size: [48, 8],
    blockSize: [56, 8], blocks: [64, 8], accessed: [72, 8], accessedNanoseconds: [80, 8], modified: [88, 8],
    modifiedNanoseconds: [96, 8], changed: [104, 8], changedNanoseconds: [112, 8],
  } },
};

/** `int 0x80`, which means the same in a 64-bit program. The layout is that of `struct stat64`. */
const narrowConvention: CallConvention = {
  ...common,
  wordSize: 4,
  argumentRegisters: [Bx, Cx, Dx, Si, Di, Bp],
  nameOf: (number) => callName(number, 4),
  threadPointerArgument: 3,
  setThreadPointer: (cpu, descriptor) => void setThreadArea(cpu, descriptor),
  // biome-ignore format: a table
  statusLayout: { size: 96, fields: {
    device: [0, 8], mode: [16, 4], links: [20, 4], user: [24, 4], group: [28, 4], size: [44, 8], blockSize: [52, 4],
    blocks: [56, 8], accessed: [64, 4], accessedNanoseconds: [68, 4], modified: [72, 4], modifiedNanoseconds: [76, 4],
    changed: [80, 4], changedNanoseconds: [84, 4], inode: [88, 8],
  } },
};

export function linuxAbi(mode: Mode): LinuxAbi<X86Processor> {
  return {
    platform: mode === 64 ? 'x86_64' : 'i686',
    hardwareCapabilities,
    createProcessor: (memory, _, loader) => new X86Guest(mode, memory, loader),
    conventionOf: ({ instruction }) =>
      (instruction as DecodedInstruction).mnemonic === Mnemonic.Syscall ? wideConvention : narrowConvention,
    calls: threadLocalCalls,
    signalFrames,
  };
}
