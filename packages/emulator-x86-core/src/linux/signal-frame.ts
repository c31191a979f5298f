import type { SignalFrames } from '@callframe/emulator-core';
import { Flag } from '../processor/flags.ts';
import type { X86Processor } from '../processor/processor.ts';
import { General } from '../processor/registers.ts';
import { Component, Image, restoreExtended, saveExtended } from '../semantics/saved-state.ts';

/*
 * A handler's stack, laid out as Linux does for `SA_SIGINFO`, so that the handler may read and change its context:
 *
 *   return address, on x86-32 three arguments, `siginfo_t`, `ucontext_t`, the image that `xsave` makes
 */

/** Places in a `ucontext_t`, counted in words. */
interface ContextLayout {
  readonly firstRegister: number;
  readonly registers: readonly number[];
  readonly programCounter: number;
  readonly flags: number;
  readonly floats: number;
  readonly mask: number;
}

const { Ax, Bx, Cx, Dx, Si, Di, Bp, Sp } = General;
const layouts: Readonly<Record<number, ContextLayout>> = {
  64: {
    firstRegister: 5,
    registers: [8, 9, 10, 11, 12, 13, 14, 15, Di, Si, Bp, Bx, Dx, Ax, Cx, Sp],
    programCounter: 21,
    flags: 22,
    floats: 28,
    mask: 37,
  },
  32: {
    firstRegister: 9,
    registers: [Di, Si, Bp, Sp, Bx, Dx, Cx, Ax],
    programCounter: 19,
    flags: 21,
    floats: 24,
    mask: 27,
  },
};

/** The bytes below the stack pointer that the interrupted function may be using. */
const redZone = 128;

/** Offsets from the start of the frame, which lies one word past a multiple of 16 like any callee's. */
function offsetsFor({ wordSize }: X86Processor): Record<'information' | 'context' | 'floats' | 'end', number> {
  return {
    information: wordSize + 16,
    context: wordSize + 144,
    floats: wordSize + 464,
    end: wordSize + 464 + Image.End + 64,
  };
}

/** Linux marks the image as an extended one, with `struct _fpx_sw_bytes` before its header and a word after its end. */
function saveFloats(cpu: X86Processor, address: number): void {
  saveExtended(cpu, address, Component.All);
  const image = cpu.memory.record(address, Image.End + 4, true);
  for (const [index, word] of [0x4650_5853, Image.End + 4, Component.All, 0, Image.End].entries())
    image.setUint32(Image.Header - 48 + 4 * index, word, true);
  image.setUint32(Image.End, 0x4650_5845, true);
}

const enter: SignalFrames<X86Processor>['enter'] = (
  cpu,
  { top, signal, handler, restorer, information: bytes, mask },
) => {
  const { wordSize } = cpu;
  const layout = layouts[cpu.mode];
  const offsets = offsetsFor(cpu);
  const frame = Math.floor((top - redZone) / 64) * 64 - offsets.end;
  const [information, context] = [frame + offsets.information, frame + offsets.context];
  const put = (base: number, word: number, value: number | bigint): void =>
    cpu.store(base + word * wordSize, wordSize, BigInt(value));
  cpu.memory.span(frame, offsets.end, true).fill(0);

  cpu.memory.span(information, bytes.length, true).set(bytes);
  for (const [index, number] of layout.registers.entries())
    put(context, layout.firstRegister + index, cpu.register(number));
  put(context, layout.programCounter, cpu.programCounter);
  put(context, layout.flags, cpu.eflags);
  put(context, layout.floats, frame + offsets.floats);
  cpu.store(context + layout.mask * wordSize, 8, mask);
  saveFloats(cpu, frame + offsets.floats);

  put(frame, 0, restorer);
  for (const [index, argument] of [signal, information, context].entries()) {
    if (cpu.mode === 64) cpu.setRegister([Di, Si, Dx][index], BigInt(argument));
    else put(frame, index + 1, argument);
  }
  cpu.setRegister(Sp, BigInt(frame));
  cpu.programCounter = handler;
  cpu.resetFloats();
  cpu.controlFlags &= ~(1 << Flag.Direction);
};

const leave: SignalFrames<X86Processor>['leave'] = (cpu, callName) => {
  const { wordSize } = cpu;
  // The handler's `ret` has popped the return address, and the way to the old `sigreturn` pops the signal too.
  const frame = cpu.stackPointer - (callName === 'sigreturn' ? 2 : 1) * wordSize;
  const layout = layouts[cpu.mode];
  const offsets = offsetsFor(cpu);
  const get = (word: number, size: number = wordSize): bigint =>
    cpu.load(frame + offsets.context + word * wordSize, size);
  restoreExtended(cpu, frame + offsets.floats, Component.All);
  for (const [index, number] of layout.registers.entries()) cpu.setRegister(number, get(layout.firstRegister + index));
  cpu.eflags = Number(get(layout.flags, 4));
  return { programCounter: Number(get(layout.programCounter)), mask: get(layout.mask, 8) };
};

export const signalFrames: SignalFrames<X86Processor> = { enter, leave };
