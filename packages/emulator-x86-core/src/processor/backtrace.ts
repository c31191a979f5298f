import type { StackFrame } from '@callframe/machine';
import { General } from '../tree/variables.ts';
import { Access } from './address-space.ts';
import { callMark, callMarkMask, mappingsEnd, offsetOf, stackBottom, stackTop, Table } from './layout.ts';
import type { Processor } from './processor.ts';
import type { Symbols } from './symbols.ts';

/**
 * The active calls. Each `call` marks the slot that it pushes and each `ret` clears the mark, so this needs neither
 * frame pointers nor unwind tables.
 */
export function backtrace(cpu: Processor, symbols: Symbols): StackFrame[] {
  const { memory } = cpu;
  const frames = [symbols.frameAt(cpu.programCounter)];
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
    const last = frames[frames.length - 1];
    frames.push(last.address === address - 1 ? last : symbols.frameAt(address - 1));
  }
  return frames;
}
