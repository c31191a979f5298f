import type { SignalFrames } from '@callframe/emulator-core';
import { type AArch64Processor, framePointer, linkRegister, stackPointer } from '../processor/processor.ts';

/** Offsets in a handler's frame, which is laid out as Linux does, so that the handler may read and change its context. */
enum Frame {
  Information = 0,
  /** The `ucontext_t`. */
  Context = 128,
  Mask = Context + 40,
  FaultAddress = Context + 176,
  /** x0 to x30, and then sp. */
  Registers = Context + 184,
  ProgramCounter = Registers + 256,
  Flags = Registers + 264,
  /** A `fpsimd_context`: a tag and a size, `fpsr`, `fpcr` and the vectors. */
  Floats = Context + 464,
  Vectors = Floats + 16,
  /** The interrupted x29 and x30, which keep the chain of frames whole. */
  Record = Floats + 4096,
  End = Record + 16,
}

const floatsTag = 0x4650_8001n;
const floatsSize = 528n;

export const signalFrames: SignalFrames<AArch64Processor> = {
  // mov x8, #139 (rt_sigreturn); svc #0
  returnCode: [0x68, 0x11, 0x80, 0xd2, 0x01, 0x00, 0x00, 0xd4],

  enter(cpu, { top, signal, handler, restorer, information, mask, faultAddress = 0 }) {
    const frame = Math.floor(top / 16) * 16 - Frame.End;
    const put = (offset: number, value: number | bigint, size = 8): void =>
      cpu.store(frame + offset, size, BigInt(value));
    cpu.memory.span(frame, Frame.End, true).fill(0).set(information, Frame.Information);
    put(Frame.Mask, mask);
    put(Frame.FaultAddress, faultAddress);
    for (let number = 0; number < 32; number++) {
      put(Frame.Registers + 8 * number, cpu.register(number));
      put(Frame.Vectors + 16 * number, cpu.vector(number), 16);
    }
    put(Frame.ProgramCounter, cpu.programCounter);
    put(Frame.Flags, cpu.nzcv);
    put(Frame.Floats, floatsTag | (floatsSize << 32n));
    put(Frame.Floats + 8, cpu.fpsr, 4);
    put(Frame.Floats + 12, cpu.fpcr, 4);
    put(Frame.Record, cpu.register(framePointer));
    put(Frame.Record + 8, cpu.register(linkRegister));

    for (const [number, value] of [signal, frame + Frame.Information, frame + Frame.Context].entries())
      cpu.setRegister(number, BigInt(value));
    cpu.setRegister(framePointer, BigInt(frame + Frame.Record));
    cpu.setRegister(linkRegister, BigInt(restorer));
    cpu.setRegister(stackPointer, BigInt(frame));
    cpu.programCounter = handler;
    cpu.preempted();
  },

  leave(cpu) {
    const frame = cpu.stackPointer;
    const get = (offset: number, size = 8): bigint => cpu.load(frame + offset, size);
    cpu.memory.require(frame, Frame.Record, false);
    for (let number = 0; number < 32; number++) {
      cpu.setRegister(number, get(Frame.Registers + 8 * number));
      cpu.setVector(number, get(Frame.Vectors + 16 * number, 16));
    }
    cpu.nzcv = Number(get(Frame.Flags, 4));
    cpu.fpsr = Number(get(Frame.Floats + 8, 4));
    cpu.fpcr = Number(get(Frame.Floats + 12, 4));
    cpu.preempted();
    return { programCounter: Number(get(Frame.ProgramCounter)), mask: get(Frame.Mask) };
  },
};
