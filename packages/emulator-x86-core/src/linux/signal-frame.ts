import { State } from '../processor/layout.ts';
import type { Processor } from '../processor/processor.ts';
import { arithmeticFlags, Flag } from '../semantics/flags.ts';
import { restoreWithVectors, saveWithVectors } from '../semantics/x87/environment.ts';
import { General } from '../tree/variables.ts';
import type { SignalAction } from './process.ts';

/*
 * A handler's stack, laid out as Linux does for `SA_SIGINFO`, so that the handler may read and change its context:
 *
 *   return address, on x86-32 three arguments, `siginfo_t`, `ucontext_t`, the image that `fxsave` makes
 */

/** What `siginfo_t` tells. */
export interface Cause {
  readonly signal: number;
  readonly code: number;
  readonly address: number;
}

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

const directionFlag = 1 << Flag.Direction;

/** Offsets from the start of the frame, which lies one word past a multiple of 16 like any callee's. */
function offsetsFor({ wordSize }: Processor): Record<'information' | 'context' | 'floats' | 'end', number> {
  return { information: wordSize + 16, context: wordSize + 144, floats: wordSize + 464, end: wordSize + 976 };
}

function setDirection({ state }: Processor, flags: number): void {
  state.setInt32(
    State.ControlFlags,
    (state.getInt32(State.ControlFlags, true) & ~directionFlag) | (flags & directionFlag),
    true,
  );
}

/** Builds a frame below `top` and starts the handler. If that faults, no register has changed. */
export function enterHandler(cpu: Processor, top: number, action: SignalAction, cause: Cause, mask: bigint): void {
  const { wordSize } = cpu;
  const layout = layouts[cpu.mode];
  const offsets = offsetsFor(cpu);
  const frame = Math.floor(top / 16) * 16 - offsets.end;
  const [information, context] = [frame + offsets.information, frame + offsets.context];
  const put = (base: number, word: number, value: number | bigint): void =>
    cpu.store(base + word * wordSize, wordSize, BigInt(value));
  cpu.memory.span(frame, offsets.end, true).fill(0);

  put(information, 0, cause.signal);
  cpu.store(information + 8, 4, BigInt(cause.code));
  put(information + 8, 1, cause.address);
  for (const [index, number] of layout.registers.entries())
    put(context, layout.firstRegister + index, cpu.register(number));
  put(context, layout.programCounter, cpu.programCounter);
  put(context, layout.flags, cpu.flags() | cpu.state.getInt32(State.ControlFlags, true));
  put(context, layout.floats, frame + offsets.floats);
  cpu.store(context + layout.mask * wordSize, 8, mask);
  saveWithVectors(cpu, frame + offsets.floats);

  put(frame, 0, action.restorer);
  for (const [index, argument] of [cause.signal, information, context].entries()) {
    if (cpu.mode === 64) cpu.setRegister([Di, Si, Dx][index], BigInt(argument));
    else put(frame, index + 1, argument);
  }
  cpu.setRegister(Sp, BigInt(frame));
  cpu.programCounter = action.handler;
  cpu.resetFloats();
  setDirection(cpu, 0);
}

/** Restores the registers from a frame, and gives the rest of what it saved. */
export function leaveHandler(cpu: Processor, frame: number): { programCounter: number; mask: bigint } {
  const { wordSize } = cpu;
  const layout = layouts[cpu.mode];
  const offsets = offsetsFor(cpu);
  const get = (word: number, size: number = wordSize): bigint =>
    cpu.load(frame + offsets.context + word * wordSize, size);
  restoreWithVectors(cpu, frame + offsets.floats);
  for (const [index, number] of layout.registers.entries()) cpu.setRegister(number, get(layout.firstRegister + index));
  const flags = Number(get(layout.flags, 4));
  cpu.setFlags(flags & arithmeticFlags);
  setDirection(cpu, flags);
  return { programCounter: Number(get(layout.programCounter)), mask: get(layout.mask, 8) };
}
