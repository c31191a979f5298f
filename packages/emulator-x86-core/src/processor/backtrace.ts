import type { ActiveFrame } from '@callframe/machine';
import { General } from '../tree/variables.ts';
import { Access } from './address-space.ts';
import { callMark, callMarkMask, mappingsEnd, offsetOf, stackBottom, stackTop, Table } from './layout.ts';
import type { Processor } from './processor.ts';
import type { Symbols } from './symbols.ts';

/**
 * The active calls. Each `call` marks the slot that it pushes and each `ret` clears the mark, so this needs neither
 * frame pointers nor unwind tables.
 */
export function activeFrames(cpu: Processor, symbols: Symbols, most: number): ActiveFrame[] {
  const { memory } = cpu;
  const frames: ActiveFrame[] = [];
  let frame = symbols.frameAt(cpu.programCounter);
  const pointer = Math.ceil(cpu.unsigned(General.Sp) / 4) * 4;
  let slot = pointer;
  // After an overflow the pointer lies below the stack.
  if (pointer >= mappingsEnd)
    for (slot = Math.max(slot, stackBottom); slot < stackTop && !memory.isMapped(slot); ) slot += 4;
  for (const end = slot + stackTop - stackBottom; slot < end && memory.accessAt(slot) & Access.Read; slot += 4) {
    const mark = memory.bytes[Table.CallMarks + ((slot >>> 2) & callMarkMask)];
    if (mark === 0) continue;
    const address = memory.view.getUint32(offsetOf(slot), true);
    if (mark !== callMark(address) || !(memory.accessAt(address - 1) & Access.Execute)) continue;
    if (
      frames.push({ function: frame.function, address: frame.address, offset: frame.offset, returnSlot: slot }) === most
    )
      return frames;
    if (frame.address !== address - 1) frame = symbols.frameAt(address - 1);
  }
  return [...frames, frame];
}
