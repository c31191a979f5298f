// Prologues and epilogues, and the unwind rules that follow them instruction by instruction.
import type { Register } from '@callframe/codegen';
import { type CodeStream, Condition, immediate, Mnemonic, Register as Named } from '@callframe/isa-x86';
import { dwarfNumber, General, named } from '../code/registers.ts';
import type { Selector } from '../select/selector.ts';
import type { Frame, SavedRegister } from './frame.ts';
import type { InstructionWriter } from './instruction-writer.ts';
import { LONGEST_UNPROBED, MOST_UNROLLED_PAGES, PAGE_SIZE, writeProbe, writeProbeLoop } from './stack-probes.ts';

const UNWRITTEN = 0xcccc_cccc | 0;

export class FrameWriter {
  private readonly selector: Selector;
  private readonly frame: Frame;
  private readonly writer: InstructionWriter;
  private readonly stream: CodeStream;
  private readonly sp: Named;
  private readonly bp: Named;
  /** What the unwind rules now say: the top of the frame is `topOffset` above `topBase`. */
  private topBase: Register = General.Sp;
  private topOffset: number;
  private describesSaved = false;

  constructor(selector: Selector, frame: Frame, writer: InstructionWriter) {
    this.selector = selector;
    this.frame = frame;
    this.writer = writer;
    this.stream = writer.stream;
    this.sp = named(General.Sp, frame.word);
    this.bp = named(General.Bp, frame.word);
    this.topOffset = frame.word;
    writer.onStackRaised = (bytes) => this.describeTop(General.Sp, frame.depth - bytes);
  }

  /** Sets the unwind rules for the code that follows, whatever came before it in the listing. */
  enter(isFramed: boolean): void {
    const { frame } = this;
    this.writer.isFramed = isFramed;
    this.describeTop(isFramed ? frame.base : General.Sp, isFramed ? frame.baseDepth : frame.word);
    if (this.describesSaved === isFramed) return;
    this.describesSaved = isFramed;
    const pointer = frame.hasPointer ? [{ register: General.Bp, depth: frame.baseDepth }] : [];
    for (const saved of [...pointer, ...frame.pushed, ...frame.savedVectors]) {
      if (isFramed) this.describeSaved(saved);
      else this.stream.unwind({ kind: 'restore', register: dwarfNumber(saved.register, frame.word) });
    }
  }

  writePrologue(): void {
    const { frame, stream, writer, sp } = this;
    const { word } = frame;
    if (frame.hasPointer) {
      stream.emit(Mnemonic.Push, this.bp);
      this.describeTop(General.Sp, frame.baseDepth);
      this.describeSaved({ register: General.Bp, depth: frame.baseDepth });
      stream.emit(Mnemonic.Mov, this.bp, sp);
      this.describeTop(General.Bp, frame.baseDepth);
      this.reserve();
    }
    for (const saved of frame.pushed) {
      stream.emit(Mnemonic.Push, named(saved.register, word));
      if (!frame.hasPointer) this.describeTop(General.Sp, saved.depth);
      this.describeSaved(saved);
    }
    if (!frame.hasPointer) this.reserve();
    if (this.selector.unit.checksFrames && frame.reserved > 0) this.fill();
    for (const saved of frame.savedVectors) {
      stream.emit(Mnemonic.Movups, writer.inFrame(saved.depth, 16), named(saved.register, 16));
      this.describeSaved(saved);
    }
    this.describesSaved = true;
    writer.isFramed = true;
    writer.forgetFlags();
  }

  writeEpilogue(): void {
    const { frame, stream, writer, selector, sp } = this;
    const { word } = frame;
    for (const { register, depth } of frame.savedVectors)
      stream.emit(Mnemonic.Movups, named(register, 16), writer.inFrame(depth, 16));
    if (!frame.hasPointer && frame.reserved > 0) {
      stream.emit(Mnemonic.Add, sp, immediate(frame.reserved));
      this.describeTop(General.Sp, frame.depth - frame.reserved);
    }
    for (const { register, depth } of frame.pushed.toReversed()) {
      if (selector.hasDynamicStack) stream.emit(Mnemonic.Mov, named(register, word), writer.inFrame(depth, word));
      else stream.emit(Mnemonic.Pop, named(register, word));
      if (!frame.hasPointer) this.describeTop(General.Sp, depth - word);
    }
    if (frame.hasPointer) {
      if (selector.unit.checksFrames && !selector.hasDynamicStack) {
        stream.emit(Mnemonic.Add, sp, immediate(frame.reserved));
        stream.emit(Mnemonic.Cmp, this.bp, sp);
        writer.stopIf(
          Condition.NotEqual,
          `'${selector.fn.name}' is about to return, but something in it left the stack pointer moved`,
        );
      }
      stream.emit(Mnemonic.Leave);
      this.describeTop(General.Sp, word);
    }
    writer.isFramed = false;
  }

  /** Lowers the stack pointer past the frame's locals. */
  private reserve(): void {
    const { frame, stream } = this;
    const probes = this.selector.unit.probesStack;
    let left = frame.reserved;
    if (probes && frame.hasPointer && left > MOST_UNROLLED_PAGES * PAGE_SIZE) {
      writeProbeLoop(stream, Math.floor((left - frame.word) / PAGE_SIZE));
      left = (left - frame.word) % PAGE_SIZE;
    }
    while (left > 0) {
      const step = probes ? Math.min(left, PAGE_SIZE) : left;
      left -= step;
      stream.emit(Mnemonic.Sub, this.sp, immediate(step));
      if (!frame.hasPointer) this.describeTop(General.Sp, frame.depth - left);
      if (probes && step > LONGEST_UNPROBED) writeProbe(stream);
    }
  }

  /** Marks the new frame, so that a variable which is read before it is written stands out. */
  private fill(): void {
    const { frame, stream, selector } = this;
    const { word } = frame;
    const { integerRegisters, preserved, convention } = selector.plan.rules;
    const holdsArgument = (register: Register): boolean =>
      integerRegisters.includes(register) || (register === General.Ax && convention.variadics === 'count-vectors');
    const kept = [General.Ax, General.Cx, General.Di].filter(
      (register) => !(preserved & (1 << register)) && holdsArgument(register),
    );
    for (const register of kept) stream.emit(Mnemonic.Push, named(register, word));
    stream.emit(Mnemonic.Lea, named(General.Di, word), this.writer.inFrame(frame.baseDepth + frame.reserved, 0));
    stream.emit(Mnemonic.Mov, Named.Ecx, immediate(frame.reserved / 4));
    stream.emit(Mnemonic.Mov, Named.Eax, immediate(UNWRITTEN));
    this.writer.repeat(Mnemonic.Stosl);
    for (const register of kept.toReversed()) stream.emit(Mnemonic.Pop, named(register, word));
  }

  private describeSaved({ register, depth }: SavedRegister): void {
    this.stream.unwind({ kind: 'offset', register: dwarfNumber(register, this.frame.word), offset: -depth });
  }

  private describeTop(base: Register, offset: number): void {
    if (base === this.topBase && offset === this.topOffset) return;
    const register = dwarfNumber(base, this.frame.word);
    if (base === this.topBase) this.stream.unwind({ kind: 'def_cfa_offset', offset });
    else if (offset === this.topOffset) this.stream.unwind({ kind: 'def_cfa_register', register });
    else this.stream.unwind({ kind: 'def_cfa', register, offset });
    this.topBase = base;
    this.topOffset = offset;
  }
}
