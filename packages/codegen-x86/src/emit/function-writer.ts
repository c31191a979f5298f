import { type CompiledFunction, FunctionWriter, type Move, type Output } from '@callframe/codegen';
import {
  addressOf,
  type CodeStream,
  difference,
  immediate,
  type Label,
  Mnemonic,
  memory,
  Prefix,
  Register,
} from '@callframe/isa-x86';
import type { CodeBuilder } from '../code/builder.ts';
import { Field, Form } from '../code/code.ts';
import { FloatTest, negated, type Test } from '../code/conditions.ts';
import { fixupFor } from '../code/operands.ts';
import { FrameWriter } from './frame-writer.ts';
import { InstructionWriter } from './instruction-writer.ts';

/** The most that `ret` can remove from the stack. */
const MOST_POPPED = 0xffff;

/** Writes one function whose registers are allocated. */
export class X86FunctionWriter<S extends CodeBuilder> extends FunctionWriter<S, CodeStream> {
  private readonly writer: InstructionWriter;
  private readonly frameWriter: FrameWriter;

  constructor(compiled: CompiledFunction<S>, output: Output<CodeStream>) {
    super(compiled, output);
    this.writer = new InstructionWriter(this.stream, compiled, this.unwind);
    this.frameWriter = new FrameWriter(compiled, this.writer, this.unwind);
  }

  protected override writeEntry(): void {
    this.writer.markBranchTarget();
  }

  protected writePrologue(): void {
    this.frameWriter.writePrologue();
  }

  protected override enterBlock(isFramed: boolean, isJumpedTo: boolean): void {
    this.writer.isFramed = isFramed;
    if (isJumpedTo) this.writer.forgetFlags();
  }

  protected writeMove(move: Move, before: number | undefined): void {
    this.writer.approach(before);
    this.writer.writeMove(move);
  }

  protected writeInstruction(instruction: number): void {
    this.writer.approach(instruction);
    this.writer.write();
  }

  protected writeJump(target: Label): void {
    this.stream.emit(Mnemonic.Jmp, addressOf(target));
  }

  protected writeBranch(instruction: number, sense: boolean, target: Label): void {
    const test: Test = this.detailOf(instruction);
    this.writer.jumpIf(sense ? test : negated(test), target);
  }

  /** A branch on float inequality is two plain jumps, while one on equality needs an extra label. */
  protected override cheaperSense(instruction: number): boolean | undefined {
    const test: Test = this.detailOf(instruction);
    return test === FloatTest.Equal || test === FloatTest.NotEqual ? test === FloatTest.NotEqual : undefined;
  }

  protected writeEnd(instruction: number, isFramed: boolean): void {
    const { stream, writer } = this;
    const form: Form = this.selection.code.opcodes[instruction];
    writer.approach(instruction);
    const target = writer.shownIfAny(0);
    writer.clearUpperHalves();
    if (form === Form.Leave && isFramed) this.frameWriter.writeEpilogue();
    if (form === Form.DeadEnd) {
      stream.emit(this.detailOf(instruction), target);
    } else if (target === undefined) {
      this.writeReturn(this.detailOf(instruction));
    } else if (form === Form.Dispatch && this.selection.unit.marksBranchTargets) {
      // The table is read-only and its index is checked, so its targets need no marks.
      stream.instruction({ mnemonic: Mnemonic.Jmp, operands: [target], prefix: Prefix.NoTrack });
    } else {
      stream.emit(Mnemonic.Jmp, target);
    }
  }

  protected override writeTail(): void {
    const { stops, canaryFailure } = this.writer;
    if (stops.length === 0 && canaryFailure === undefined) return;
    this.unwind.enter(true);
    this.writer.isFramed = true;
    for (const { label, message } of stops) this.writeStop(label, message);
    if (canaryFailure !== undefined) this.writeCanaryFailure(canaryFailure);
  }

  private detailOf(instruction: number): number {
    return this.selection.code.field(instruction, Field.Detail);
  }

  private writeReturn(popped: number): void {
    if (popped > MOST_POPPED)
      throw this.selection.error(
        'arguments-too-large',
        `'ret' cannot remove more than ${MOST_POPPED} bytes of arguments`,
      );
    this.stream.emit(Mnemonic.Ret, popped > 0 ? immediate(popped) : undefined);
  }

  /** Ends the program with a message. */
  private writeStop(label: Label, message: string): void {
    const { stream, output } = this;
    const { unit, fn } = this.selection;
    const bytes = new TextEncoder().encode(`callframe: ${message}\n`);
    const text = stream.newLabel();
    stream.label(label);
    if (stream.mode === 64)
      stream.emit(Mnemonic.Lea, Register.Rsi, memory(0, Register.Rip, 0, Register.None, 1, fixupFor(text)));
    else if (!unit.usesGotPointer) stream.emit(Mnemonic.Mov, Register.Ecx, addressOf(text));
    else stream.emit(Mnemonic.Add, Register.Ecx, difference(text, this.writer.loadInstructionPointer(Register.Ecx)));
    stream.emit(Mnemonic.Mov, Register.Edx, immediate(bytes.length));
    stream.emit(Mnemonic.Call, addressOf('__report_stack_mismatch'));
    stream.emit(Mnemonic.Ud2);
    output.routines.add('__report_stack_mismatch');
    stream.section('.rodata.messages');
    stream.label(text);
    stream.bytes(bytes);
    output.enterSection('.text', fn);
  }

  private writeCanaryFailure(label: Label): void {
    const { stream } = this;
    const { usesGotPointer, hasShortAddresses } = this.selection.unit;
    stream.label(label);
    if (usesGotPointer) {
      // The local variant is linked into each shared library, so that calling it takes no GOT pointer.
      stream.declare('__stack_chk_fail_local', { binding: 'global', visibility: 'hidden' });
      stream.emit(Mnemonic.Call, addressOf('__stack_chk_fail_local'));
    } else {
      stream.emit(Mnemonic.Call, addressOf('__stack_chk_fail', 0, hasShortAddresses ? undefined : 'plt'));
    }
    stream.emit(Mnemonic.Ud2);
  }
}
