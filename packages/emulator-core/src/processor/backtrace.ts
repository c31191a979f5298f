import { instructions } from '@callframe/isa-wasm';
import type { ActiveFrame, StackFrame } from '@callframe/machine';
import { Access } from '../memory/address-space.ts';
import { callMarkMask, mappingsEnd, offsetOf, pageSize, stackBottom, stackTop, Table } from '../memory/layout.ts';
import { constant, type Expression, I32 } from '../tree/expression.ts';
import { and, convert, shiftRight } from '../tree/integers.ts';
import { Effect, type Statement } from '../tree/operation.ts';
import type { Architecture, Processor } from './processor.ts';
import type { Symbols } from './symbols.ts';

/*
 * Backtraces need neither frame pointers nor unwind tables. `Table.CallMarks` has a byte for every four of the stack.
 * A call marks the place of the stack pointer there, and the return clears the mark.
 *
 * Where a call pushes its return address, the mark is a one-byte hash of that address. Where it leaves the address in a
 * link register, the stack pointer is a multiple of 16, so the mark has four bytes and is the address itself.
 *
 * `longjmp` leaves marks behind, so a mark counts only if its return address is still where a return would find it.
 */

/**
 * Told of each call, innermost first, until it answers false. `returnSlot` is where the return address lies, unless that
 * is only in the link register. A return address of 0 stands for one that is no longer there.
 */
type CallVisitor = (returnAddress: number, returnSlot: number | undefined, entryPointer: number) => boolean;

function hashOf(returnAddress: number): number {
  return (returnAddress % 255) + 1;
}

/** Sets the mark for a return address, or with 0 clears it. */
export function markStatement(
  { linkRegister }: Architecture,
  stackPointer: Expression,
  returnAddress: number,
): Statement {
  const isPushed = linkRegister === undefined;
  return {
    effect: Effect.Store,
    value: constant(I32, isPushed && returnAddress ? hashOf(returnAddress) : returnAddress),
    index: and(shiftRight(convert(stackPointer, I32), 2), isPushed ? callMarkMask : callMarkMask & ~3),
    offset: Table.CallMarks,
    instruction: instructions[isPushed ? 'i32.store8' : 'i32.store'],
    count: undefined,
  };
}

/** Clears the mark at the stack pointer, for a call or return that no instruction makes. */
export function clearMark({ memory, stackPointer, architecture }: Processor): void {
  const place = markPlace(stackPointer);
  memory.bytes.fill(0, place, place + (architecture.linkRegister === undefined ? 1 : 4));
}

/** The active calls, innermost first. */
export function activeFrames(cpu: Processor, symbols: Symbols, most: number): ActiveFrame[] {
  return listFrames(
    cpu,
    symbols,
    most,
    ({ function: name, address, offset }, returnSlot, entryPointer, isDoubtful) => ({
      function: name,
      address,
      offset,
      returnSlot,
      entryPointer,
      isDoubtful,
    }),
  );
}

/** The same without their places on the stack, so that the many calls of a deep recursion can share one object. */
export function backtraceOf(cpu: Processor, symbols: Symbols): StackFrame[] {
  return listFrames(cpu, symbols, Number.POSITIVE_INFINITY, (frame) => frame);
}

function listFrames(
  cpu: Processor,
  symbols: Symbols,
  most: number,
  describe: (frame: StackFrame, returnSlot?: number, entryPointer?: number, isDoubtful?: true) => ActiveFrame,
): ActiveFrame[] {
  const { linkRegister } = cpu.architecture;
  const frames: ActiveFrame[] = [];
  let frame = symbols.frameAt(cpu.programCounter);
  let isDoubtful: true | undefined;
  const visit: CallVisitor = (returnAddress, returnSlot, entryPointer) => {
    if (!(cpu.memory.accessAt(returnAddress - 1) & Access.Execute)) {
      isDoubtful = true;
      return true;
    }
    frames.push(describe(frame, returnSlot, entryPointer, isDoubtful));
    isDoubtful = undefined;
    if (frame.address !== returnAddress - 1) frame = symbols.frameAt(returnAddress - 1);
    return frames.length < most;
  };
  if (linkRegister === undefined) visitPushedCalls(cpu, visit);
  else visitLinkedCalls(cpu, linkRegister, visit);
  if (frames.length < most) frames.push(isDoubtful ? describe(frame, undefined, undefined, true) : frame);
  return frames;
}

/** The lowest readable place at or above the stack pointer, which after an overflow lies below the stack. */
function lowestSlot({ memory, stackPointer }: Processor, stride: number): number {
  let slot = Math.ceil(stackPointer / stride) * stride;
  if (slot >= mappingsEnd)
    for (slot = Math.max(slot, stackBottom); slot < stackTop && !memory.isMapped(slot); ) slot += stride;
  return slot;
}

function markPlace(slot: number): number {
  return Table.CallMarks + ((slot >>> 2) & callMarkMask);
}

function visitPushedCalls(cpu: Processor, visit: CallVisitor): void {
  const { memory } = cpu;
  const { bytes, view } = memory;
  let slot = lowestSlot(cpu, 4);
  for (const end = slot + stackTop - stackBottom; slot < end && memory.accessAt(slot) & Access.Read; ) {
    const pageEnd = slot - (slot % pageSize) + pageSize;
    for (let place = markPlace(slot); slot < pageEnd; slot += 4, place++) {
      if (bytes[place] === 0) continue;
      const returnAddress = view.getUint32(offsetOf(slot), true);
      if (!visit(bytes[place] === hashOf(returnAddress) ? returnAddress : 0, slot, slot)) return;
    }
  }
}

/** A callee has saved the link register in its frame, below the mark, unless it is the innermost. */
function visitLinkedCalls(cpu: Processor, linkRegister: number, visit: CallVisitor): void {
  const { memory, wordSize } = cpu;
  const start = lowestSlot(cpu, 16);
  let frameBottom = start;
  let isInnermost = true;
  for (let slot = start; slot < start + stackTop - stackBottom && memory.accessAt(slot) & Access.Read; slot += 16) {
    const returnAddress = memory.view.getUint32(markPlace(slot), true);
    if (returnAddress === 0) continue;
    let saved = slot - wordSize;
    while (saved >= frameBottom && memory.view.getUint32(offsetOf(saved), true) !== returnAddress) saved -= wordSize;
    if (saved < frameBottom && !(isInnermost && cpu.unsigned(linkRegister) === returnAddress)) continue;
    if (!visit(returnAddress, saved >= frameBottom ? saved : undefined, slot)) return;
    frameBottom = slot;
    isInnermost = false;
  }
}
