// Prologues and epilogues, and the unwind rules that follow them instruction by instruction.
import type { CompiledFunction, Frame, Register, UnwindWriter } from '@callframe/codegen';
import { type CodeStream, Condition, immediate, Mnemonic, Register as Named } from '@callframe/isa-x86';
import type { CodeBuilder } from '../code/builder.ts';
import { General, named } from '../code/registers.ts';
import { LONGEST_UNPROBED, MOST_UNROLLED_PAGES, PAGE_SIZE, writeProbe, writeProbeLoop } from '../code/stack-probes.ts';
import type { InstructionWriter } from './instruction-writer.ts';

/** What a checked frame is filled with. */
const UNWRITTEN = 0xcccc_cccc | 0;

export class FrameWriter {
  private readonly selector: CodeBuilder;
  private readonly frame: Frame;
  private readonly stream: CodeStream;
  private readonly word: number;
  private readonly sp: Named;
  private readonly bp: Named;

  constructor(
    { selection, frame }: CompiledFunction<CodeBuilder>,
    private readonly writer: InstructionWriter,
    private readonly unwind: UnwindWriter,
  ) {
    this.selector = selection;
    this.frame = frame;
    this.stream = writer.stream;
    this.word = selection.word;
    this.sp = named(General.Sp, this.word);
    this.bp = named(General.Bp, this.word);
  }

  writePrologue(): void {
    const { frame, stream, writer, sp } = this;
    const { word } = this;
    if (frame.hasPointer) {
      stream.emit(Mnemonic.Push, this.bp);
      this.unwind.describeBase(General.Sp, frame.baseDepth);
      this.unwind.describeSaved({ register: General.Bp, depth: frame.baseDepth });
      stream.emit(Mnemonic.Mov, this.bp, sp);
      this.unwind.describeBase(General.Bp, frame.baseDepth);
      this.reserve();
    }
    for (const saved of frame.savedWords) {
      stream.emit(Mnemonic.Push, named(saved.register, word));
      if (!frame.hasPointer) this.unwind.describeBase(General.Sp, saved.depth);
      this.unwind.describeSaved(saved);
    }
    if (!frame.hasPointer) this.reserve();
    if (this.selector.unit.checksFrames && frame.reserved > 0) this.fill();
    for (const saved of frame.savedWide) {
      writer.emitVector(Mnemonic.Movups, writer.inFrame(saved.depth, 16), named(saved.register, 16));
      this.unwind.describeSaved(saved);
    }
    writer.isFramed = true;
    writer.forgetFlags();
  }

  writeEpilogue(): void {
    const { frame, stream, writer, selector, sp } = this;
    const { word } = this;
    for (const { register, depth } of frame.savedWide)
      writer.emitVector(Mnemonic.Movups, named(register, 16), writer.inFrame(depth, 16));
    if (!frame.hasPointer && frame.reserved > 0) {
      stream.emit(Mnemonic.Add, sp, immediate(frame.reserved));
      this.unwind.describeBase(General.Sp, frame.depth - frame.reserved);
    }
    for (const { register, depth } of frame.savedWords.toReversed()) {
      if (selector.frame.hasDynamicSize) stream.emit(Mnemonic.Mov, named(register, word), writer.inFrame(depth, word));
      else stream.emit(Mnemonic.Pop, named(register, word));
      if (!frame.hasPointer) this.unwind.describeBase(General.Sp, depth - word);
    }
    if (frame.hasPointer) {
      if (selector.unit.checksFrames && !selector.frame.hasDynamicSize) {
        stream.emit(Mnemonic.Add, sp, immediate(frame.reserved));
        stream.emit(Mnemonic.Cmp, this.bp, sp);
        writer.stopIf(
          Condition.NotEqual,
          `'${selector.fn.name}' is about to return, but something in it left the stack pointer moved`,
        );
      }
      stream.emit(Mnemonic.Leave);
      this.unwind.describeBase(General.Sp, word);
    }
    writer.isFramed = false;
  }

  /** Lowers the stack pointer past the frame's locals. */
  private reserve(): void {
    const { frame, stream } = this;
    const probes = this.selector.unit.probesStack;
    let left = frame.reserved;
    if (probes && frame.hasPointer && left > MOST_UNROLLED_PAGES * PAGE_SIZE) {
      writeProbeLoop(stream, Math.floor((left - this.word) / PAGE_SIZE));
      left = (left - this.word) % PAGE_SIZE;
    }
    while (left > 0) {
      const step = probes ? Math.min(left, PAGE_SIZE) : left;
      left -= step;
      stream.emit(Mnemonic.Sub, this.sp, immediate(step));
      if (!frame.hasPointer) this.unwind.describeBase(General.Sp, frame.depth - left);
      if (probes && step > LONGEST_UNPROBED) writeProbe(stream);
    }
  }

  /** Marks the new frame, so that a variable which is read before it is written stands out. */
  private fill(): void {
    const { frame, stream, selector } = this;
    const { word } = this;
    const { integerRegisters, preserved, convention } = selector.plan.rules;
    const holdsArgument = (register: Register): boolean =>
      integerRegisters.includes(register) || (register === General.Ax && convention.variadics === 'count-vectors');
    const kept = [General.Ax, General.Cx, General.Di].filter(
      (register) => !preserved.includes(register) && holdsArgument(register),
    );
    for (const register of kept) stream.emit(Mnemonic.Push, named(register, word));
    stream.emit(Mnemonic.Lea, named(General.Di, word), this.writer.inFrame(frame.baseDepth + frame.reserved, 0));
    stream.emit(Mnemonic.Mov, Named.Ecx, immediate(frame.reserved / 4));
    stream.emit(Mnemonic.Mov, Named.Eax, immediate(UNWRITTEN));
    this.writer.repeat(Mnemonic.Stosl);
    for (const register of kept.toReversed()) stream.emit(Mnemonic.Pop, named(register, word));
  }
}
