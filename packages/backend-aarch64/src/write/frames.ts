// Prologues and epilogues, and the unwind rules that follow them instruction by instruction.
//
//   stp  x20, x19, [sp, -32]!     the lowest pair makes the room for all saved registers
//   stp  x29, x30, [sp, 16]       the frame record: the caller's frame pointer, and the return address
//   add  x29, sp, 16              if the function keeps a frame pointer
//   sub  sp, sp, 48               the locals, and the arguments of calls
import type { Frame, SavedRegister, UnwindWriter } from '@callframe/codegen';
import { type Memory, memory, type Register as Named, SP, View, XZR } from '@callframe/isa-aarch64';
import { FRAME_POINTER, named, STACK_POINTER, V0, V31 } from '../registers.ts';
import type { InstructionWriter } from './instructions.ts';

/** One instruction's registers, from the lowest address up, and the depth of the first. */
interface Group {
  readonly names: readonly Named[];
  readonly depth: number;
  readonly saved: readonly SavedRegister[];
}

const isGeneral = ({ register }: SavedRegister): boolean => register < V0;
const nameOf = (saved: SavedRegister): Named => named(saved.register, isGeneral(saved) ? View.X : View.D);

/**
 * The saved registers two by two, from the deepest. The stack pointer moves by whole pairs, so an odd one is stored
 * with a register that holds nothing. A general register cannot pair with a float.
 */
function groupsOf({ saved }: Frame): Group[] {
  const groups: Group[] = [];
  for (let index = 0; index < saved.length; index += 2) {
    const [upper, lower] = saved.slice(index, index + 2);
    const depth = upper.depth + 8;
    if (!lower)
      groups.push({ names: [isGeneral(upper) ? XZR : named(V31, View.D), nameOf(upper)], depth, saved: [upper] });
    else if (isGeneral(upper) === isGeneral(lower))
      groups.push({ names: [nameOf(lower), nameOf(upper)], depth, saved: [lower, upper] });
    else for (const each of [upper, lower]) groups.push({ names: [nameOf(each)], depth: each.depth, saved: [each] });
  }
  return groups.reverse();
}

export class FrameWriter {
  private readonly groups: readonly Group[];
  /** The depth of the stack pointer while the registers are saved and restored. */
  private readonly savedDepth: number;

  constructor(
    private readonly frame: Frame,
    private readonly writer: InstructionWriter,
    private readonly unwind: UnwindWriter,
  ) {
    this.groups = groupsOf(frame);
    this.savedDepth = this.groups[0]?.depth ?? 0;
  }

  writePrologue(): void {
    const { frame, writer, unwind, savedDepth } = this;
    for (const group of this.groups) {
      this.access('st', group, memory(SP, -savedDepth, 'pre'));
      unwind.describeBase(STACK_POINTER, savedDepth);
      for (const saved of group.saved) unwind.describeSaved(saved);
    }
    if (frame.hasPointer) {
      writer.addConstant(named(FRAME_POINTER), SP, savedDepth - frame.baseDepth);
      unwind.describeBase(FRAME_POINTER, frame.baseDepth);
    }
    writer.addConstant(SP, SP, savedDepth - frame.depth);
    unwind.describeBase(frame.base, frame.baseDepth);
  }

  writeEpilogue(hasDynamicSize: boolean): void {
    const { frame, writer, unwind, savedDepth } = this;
    if (hasDynamicSize) writer.addConstant(SP, named(FRAME_POINTER), frame.baseDepth - savedDepth);
    else writer.addConstant(SP, SP, frame.depth - savedDepth);
    unwind.describeBase(STACK_POINTER, savedDepth);
    for (const group of this.groups.toReversed()) this.access('ld', group, memory(SP, savedDepth, 'post'));
    unwind.enter(false);
  }

  /** The deepest group also moves the stack pointer, with the operand `moving`. */
  private access(verb: 'ld' | 'st', { names, depth }: Group, moving: Memory): void {
    const place = depth === this.savedDepth ? moving : memory(SP, this.savedDepth - depth);
    this.writer.emit(verb + (names.length === 2 ? 'p' : 'r'), ...names, place);
  }
}
