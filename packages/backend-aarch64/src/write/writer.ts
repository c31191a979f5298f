import { type CompiledFunction, FunctionWriter, type Move, type Output, type Register } from '@callframe/codegen';
import {
  addressOf,
  assemble,
  type CodeStream,
  type Condition,
  type Label,
  type Operand,
  opposite,
} from '@callframe/isa-aarch64';
import { type Argument, type Detail, type ExpansionWriter, type Failure, Opcode, type Remat } from '../code.ts';
import type { Selector } from '../select/selector.ts';
import { FrameWriter } from './frames.ts';
import { InstructionWriter } from './instructions.ts';
import { Peephole } from './peephole.ts';

/** How many instructions a test of one bit can branch over, and any other conditional branch. */
const BIT_TEST_REACH = 2 ** 13;
const BRANCH_REACH = 2 ** 18;
/** The most real instructions for a move or a plain instruction, and for a return. */
const LONGEST_MOVE = 4;
const LONGEST_EPILOGUE = 16;
/** Room for what the kit does not count: prologues, and the code for failures. */
const MARGIN = 128;

const FAILURES: Readonly<Record<Failure, string>> = {
  // The processor has no such fault, so the thread sends itself the signal: tkill(gettid(), SIGFPE).
  'division-by-zero': 'mov x8, 178; svc 0; mov x1, 8; mov x8, 130; svc 0; udf 0',
  canary: 'bl __stack_chk_fail; udf 0',
};

/** The conditional branch that is taken when this one is not. */
function inverted(mnemonic: string): string {
  if (mnemonic.startsWith('b.')) return `b.${opposite(mnemonic.slice(2) as Condition)}`;
  return mnemonic.endsWith('nz') ? mnemonic.replace('nz', 'z') : mnemonic.replace('z', 'nz');
}

/** Writes one function whose registers are allocated. */
export class Writer extends FunctionWriter<Selector, CodeStream> implements ExpansionWriter {
  declare readonly stream: CodeStream;
  private readonly instructions: InstructionWriter;
  private readonly frameWriter: FrameWriter;
  private readonly peephole: Peephole;
  /** Whether instructions now go through the peephole optimiser. */
  private holdsBack = false;
  /** The out-of-line code that checks have asked for: for each failure, one copy inside the frame and one outside. */
  private readonly failures: { failure: Failure; isFramed: boolean; label: Label }[] = [];

  constructor(compiled: CompiledFunction<Selector>, output: Output<CodeStream>) {
    super(compiled, output);
    this.peephole = new Peephole(this.stream);
    this.instructions = new InstructionWriter(compiled, (mnemonic, operands) => {
      if (this.holdsBack) this.peephole.add({ mnemonic, operands });
      else this.stream.instruction({ mnemonic, operands });
    });
    this.frameWriter = new FrameWriter(this.frame, this.instructions, this.unwind);
  }

  get outgoingSize(): number {
    return this.frame.outgoingSize;
  }

  emit(mnemonic: string, ...operands: Argument[]): void {
    this.instructions.emit(mnemonic, ...operands);
  }

  resolve(argument: Argument): Operand {
    return this.instructions.resolve(argument);
  }

  materialize(to: Register, remat: Remat): void {
    this.instructions.materialize(to, remat);
  }

  here(): Label {
    return this.mark();
  }

  failIf(failure: Failure, mnemonic: string, ...operands: Argument[]): void {
    const { isFramed } = this.instructions;
    const known = this.failures.find((each) => each.failure === failure && each.isFramed === isFramed);
    const label = known?.label ?? this.stream.newLabel();
    if (!known) this.failures.push({ failure, isFramed, label });
    this.branch(mnemonic, operands, label);
  }

  protected writePrologue(): void {
    this.instructions.isFramed = true;
    this.frameWriter.writePrologue();
  }

  protected override enterBlock(isFramed: boolean): void {
    this.instructions.isFramed = isFramed;
  }

  protected override leaveBlock(): void {
    this.peephole.flush();
    this.holdsBack = false;
  }

  protected override writeLine(write: () => void): void {
    if (this.holdsBack) this.peephole.defer(write);
    else write();
  }

  protected writeMove(move: Move): void {
    this.holdsBack = this.selection.unit.optimizes;
    this.instructions.move(move);
  }

  protected writeInstruction(instruction: number): void {
    const { code, details, unit } = this.selection;
    const opcode: Opcode = code.opcodes[instruction];
    if (opcode === Opcode.Copy) {
      const move = this.moveOfCopy(instruction);
      if (move) this.writeMove(move);
      return;
    }
    if (opcode === Opcode.Plain) this.holdsBack = unit.optimizes;
    else this.leaveBlock();
    this.writeDetail(details[instruction]);
  }

  protected writeJump(target: Label): void {
    this.emit('b', addressOf(target));
  }

  protected writeBranch(instruction: number, sense: boolean, target: Label): void {
    const { mnemonic, operands } = this.selection.details[instruction];
    this.branch(sense ? mnemonic : inverted(mnemonic), operands, target);
  }

  protected writeEnd(instruction: number, isFramed: boolean): void {
    const { code, details, frame } = this.selection;
    if (code.opcodes[instruction] === Opcode.Leave && isFramed) this.frameWriter.writeEpilogue(frame.hasDynamicSize);
    this.writeDetail(details[instruction]);
  }

  protected override writeTail(): void {
    for (const { failure, isFramed, label } of this.failures) {
      this.stream.label(label);
      this.unwind.enter(isFramed);
      assemble(FAILURES[failure], this.stream);
    }
  }

  protected override lengthOf(instruction: number | undefined): number {
    const { code, details } = this.selection;
    const opcode: Opcode = instruction === undefined ? Opcode.Copy : code.opcodes[instruction];
    if (opcode === Opcode.Expansion) return details[instruction ?? 0].length ?? 0;
    return opcode === Opcode.Leave ? LONGEST_EPILOGUE : LONGEST_MOVE;
  }

  private writeDetail({ mnemonic, operands, expand }: Detail): void {
    if (expand) expand(this);
    else this.emit(mnemonic, ...operands);
  }

  /** A branch that might not reach its target skips a jump instead, which reaches 128 MiB. */
  private branch(mnemonic: string, operands: readonly Argument[], target: Label): void {
    const reach = mnemonic.startsWith('tb') ? BIT_TEST_REACH : BRANCH_REACH;
    if (this.distanceTo(target) + MARGIN < reach) {
      this.emit(mnemonic, ...operands, addressOf(target));
      return;
    }
    const beyond = this.stream.newLabel();
    this.emit(inverted(mnemonic), ...operands, addressOf(beyond));
    this.writeJump(target);
    this.stream.label(beyond);
  }
}
