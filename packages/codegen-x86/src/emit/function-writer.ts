import type { Allocation } from '@callframe/codegen';
import { Op, type SourcePosition, type Value } from '@callframe/ir';
import { addressOf, type CodeStream, immediate, type Label, Mnemonic, Prefix } from '@callframe/isa-x86';
import { Field, FloatTest, Form, type Test } from '../code/code.ts';
import { writeStop } from '../program/routines.ts';
import type { Selector } from '../select/selector.ts';
import type { Frame } from './frame.ts';
import { FrameWriter } from './frame-writer.ts';
import { InstructionWriter } from './instruction-writer.ts';
import { Layout, type Segment } from './segments.ts';
import { shrinkWrap } from './shrink-wrap.ts';

const CODE_ALIGNMENT = 16;
/** The top of a loop is aligned if it is jumped back to this often for each call. */
const HOT_LOOP = 4;

/** Places in a function's code, for descriptions of it. */
export interface Landmarks {
  readonly start: Label;
  body: Label;
  readonly end: Label;
  readonly lines: { readonly label: Label; readonly position: SourcePosition }[];
}

/** Writes one function whose registers are allocated. */
export class FunctionWriter {
  readonly landmarks: Landmarks;
  private readonly selector: Selector;
  private readonly stream: CodeStream;
  private readonly writer: InstructionWriter;
  private readonly frameWriter: FrameWriter;
  private readonly layout: Layout;
  private readonly isWrapped: boolean;
  /** By position in the layout. */
  private readonly labels: Label[];
  private position: SourcePosition | undefined;
  private endsPrologue = false;

  constructor(selector: Selector, allocation: Allocation, frame: Frame) {
    const { unit, code, fn } = selector;
    const { stream } = unit;
    const wrapping = frame.isEmpty ? undefined : shrinkWrap(selector, allocation);
    this.selector = selector;
    this.stream = stream;
    this.writer = new InstructionWriter(stream, code, allocation, frame);
    this.frameWriter = new FrameWriter(selector, frame, this.writer);
    this.layout = new Layout(code, allocation, wrapping, unit.optimizes, frame.pushed.length);
    this.isWrapped = wrapping !== undefined;
    this.labels = this.layout.order.map(({ isJumpedTo }) => (isJumpedTo ? stream.newLabel() : -1));
    this.landmarks = { start: stream.newLabel(), body: fn.name, end: stream.newLabel(), lines: [] };
  }

  write(): void {
    const { stream, selector, writer } = this;
    const { fn, unit } = selector;
    unit.enterSectionOf(fn, '.text');
    if (unit.optimizes) stream.align(CODE_ALIGNMENT);
    unit.define(fn, 'function');
    if (unit.options.debug) stream.label(this.landmarks.start);
    stream.unwind({ kind: 'startproc' });
    if (unit.tracksLines) this.notePosition(fn.origin);
    if (unit.marksBranchTargets) writer.markBranchTarget();
    writer.marksReturnSites = unit.marksBranchTargets && fn.attributes.reentered === true;
    if (!this.isWrapped) this.writePrologue();
    for (const segment of this.layout.order) this.writeSegment(segment);
    if (writer.stops.length > 0 || writer.smashedStack !== undefined) this.frameWriter.enter(true);
    for (const { label, message } of writer.stops) writeStop(unit, writer, label, message);
    if (writer.smashedStack !== undefined) {
      // The local variant is linked into each shared library, so that 32-bit code needs no GOT pointer to call it.
      const name = unit.usesGotPointer ? '__stack_chk_fail_local' : '__stack_chk_fail';
      stream.label(writer.smashedStack);
      if (unit.usesGotPointer) stream.declare(name, { binding: 'global', visibility: 'hidden' });
      stream.emit(Mnemonic.Call, addressOf(name, 0, unit.hasShortAddresses || unit.usesGotPointer ? undefined : 'plt'));
      stream.emit(Mnemonic.Ud2);
    }
    stream.unwind({ kind: 'endproc' });
    if (unit.options.debug) stream.label(this.landmarks.end);
    stream.endSymbol(fn.name);
  }

  writeJumpTables(): void {
    const { stream, selector, layout } = this;
    const { unit, word, fn, jumpTables } = selector;
    if (jumpTables.length === 0) return;
    const dispatches = new Map(
      layout.order.filter((each) => layout.formOfEnd(each) === Form.Dispatch).map((each) => [each.block, each]),
    );
    unit.enterSection('.data.rel.ro', fn.name);
    stream.align(word);
    for (const { label, block, exits } of jumpTables) {
      const targets = dispatches.get(block)?.next ?? [];
      stream.label(label);
      for (const exit of exits) stream.data(word, addressOf(this.labels[targets[exit].position]));
    }
  }

  private writePrologue(): void {
    this.frameWriter.writePrologue();
    this.endsPrologue = !this.isWrapped;
    if (this.selector.unit.tracksLines && typeof this.landmarks.body === 'string') this.landmarks.body = this.mark();
  }

  private writeSegment(segment: Segment): void {
    const { stream, writer, selector } = this;
    const { code, unit } = selector;
    const { block, next, position } = segment;
    if (segment.isJumpedTo) {
      if (unit.optimizes && segment.loopFrequency >= Math.max(HOT_LOOP, segment.frequency / 2))
        stream.align(CODE_ALIGNMENT);
      stream.label(this.labels[position]);
      writer.forgetFlags();
    }
    this.frameWriter.enter(segment.isFramed);
    if (!block) {
      if (segment.buildsFrame) this.writePrologue();
      writer.writeMovesOnEdge(segment.moves);
      this.goTo(next[0], position);
      return;
    }
    const { instructions } = block;
    for (let step = 0; step < instructions.length; step++) {
      const instruction = instructions[step];
      if (unit.tracksLines) this.noteOrigin((code.field(instruction, Field.Origin) >> 1) as Value);
      writer.approach(instruction);
      if (step < instructions.length - 1) writer.write();
      else this.writeEnd(segment, code.opcodes[instruction], code.field(instruction, Field.Detail));
    }
  }

  private writeEnd({ next, position, isFramed }: Segment, form: Form, detail: number): void {
    const { stream, writer } = this;
    if (form === Form.Jump) {
      this.goTo(next[0], position);
    } else if (form === Form.Branch) {
      const [whenTrue, whenFalse] = next;
      const isNeitherNext = whenTrue.position !== position + 1 && whenFalse.position !== position + 1;
      const prefersFalse =
        detail === FloatTest.Equal || (detail !== FloatTest.NotEqual && whenFalse.frequency > whenTrue.frequency);
      const inverts = isNeitherNext ? prefersFalse : whenTrue.position === position + 1;
      writer.jumpIf((inverts ? detail ^ 1 : detail) as Test, this.labels[(inverts ? whenFalse : whenTrue).position]);
      this.goTo(inverts ? whenTrue : whenFalse, position);
    } else if (form === Form.Leave) {
      const callee = writer.shownIfAny(0);
      if (isFramed) this.frameWriter.writeEpilogue();
      if (callee !== undefined) stream.emit(Mnemonic.Jmp, callee);
      else this.writeReturn(detail);
    } else if (form === Form.Dispatch && this.selector.unit.marksBranchTargets) {
      // The table is read-only and its index is checked, so its targets need no marks.
      stream.instruction({ mnemonic: Mnemonic.Jmp, operands: [writer.shown(0)], prefix: Prefix.NoTrack });
    } else {
      stream.emit(form === Form.Dispatch ? Mnemonic.Jmp : detail, writer.shownIfAny(0));
    }
  }

  private writeReturn(popped: number): void {
    if (popped > 0xffff)
      throw this.selector.error('arguments-too-large', "'ret' cannot remove more than 65535 bytes of arguments");
    this.stream.emit(Mnemonic.Ret, popped > 0 ? immediate(popped) : undefined);
  }

  private goTo({ position }: Segment, from: number): void {
    if (position !== from + 1) this.stream.emit(Mnemonic.Jmp, addressOf(this.labels[position]));
  }

  private mark(): Label {
    const label = this.stream.newLabel();
    this.stream.label(label);
    return label;
  }

  /** The code that puts parameters in their slots counts as the function's head, so that a debugger stops after it. */
  private noteOrigin(origin: Value): void {
    const { fn } = this.selector;
    const op = fn.op(origin);
    const slot = (op === Op.Store || op === Op.Copy) && fn.op(fn.operand(origin, 0)) === Op.Slot;
    const fillsParameter = slot && fn.detail<Op.Slot>(fn.operand(origin, 0)).parameter !== undefined;
    if (!this.endsPrologue || !fillsParameter || fn.op(fn.operand(origin, 1)) !== Op.Parameter)
      this.notePosition(fn.position(origin));
  }

  private notePosition(position: SourcePosition | undefined): void {
    const { unit } = this.selector;
    const last = this.position;
    if (!position || (position === last && !this.endsPrologue)) return;
    this.position = position;
    this.landmarks.lines.push({ label: this.mark(), position });
    const isSameLine = last?.line === position.line && last.file === position.file;
    if (unit.options.debug && (!isSameLine || this.endsPrologue)) {
      const { file, line, column } = position;
      this.stream.sourceLine({ file: unit.fileNumber(file), line, column, endsPrologue: this.endsPrologue });
    }
    this.endsPrologue = false;
  }
}
