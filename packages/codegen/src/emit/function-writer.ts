import { type IrFunction, Op, type SourcePosition, type Value } from '@callframe/ir';
import { addressOf, type Label, type Stream } from '@callframe/object';
import type { Landmarks } from '@callframe/object/dwarf';
import { type Move, NOWHERE } from '../allocate/allocation.ts';
import { moveOf } from '../allocate/parallel-moves.ts';
import { Ending } from '../flow/graph.ts';
import type { Frame } from '../frame/frame.ts';
import { UnwindWriter } from '../frame/unwind.ts';
import { FIRST_VIRTUAL } from '../machine-code.ts';
import type { CompiledFunction } from '../module/compile-function.ts';
import type { Output } from '../module/output.ts';
import type { Selection } from '../select/selection.ts';
import type { PlacedBlock } from './block-order.ts';

/** The top of a loop is aligned if it is jumped back to this often for each call. */
const HOT_LOOP = 2;
/** A loop of one block with at most so many instructions is tight. */
const TIGHT_LOOP = 12;

/** Whether an instruction only puts a parameter in the slot that is its variable. */
function fillsParameterSlot(fn: IrFunction, value: Value): boolean {
  const op = fn.op(value);
  if (op !== Op.Store && op !== Op.Copy) return false;
  const [to, from] = fn.operands(value);
  return fn.op(to) === Op.Slot && fn.detail<Op.Slot>(to).parameter !== undefined && fn.op(from) === Op.Parameter;
}

/**
 * Writes one compiled function: its symbol, blocks, labels, source lines and jump tables. A target extends this class
 * with the methods that write instructions.
 */
export abstract class FunctionWriter<S extends Selection = Selection, Out extends Stream = Stream> {
  protected readonly stream: Out;
  protected readonly selection: S;
  protected readonly frame: Frame;
  protected readonly unwind: UnwindWriter;
  /** By position in the order of blocks. */
  private readonly labels: Label[];
  /** The block being written, and what `distanceTo` has measured. */
  private position = 0;
  private starts: number[] | undefined;
  private readonly positions = new Map<Label, number>();
  private readonly lineLabels: Label[] = [];
  private readonly linePositions: SourcePosition[] = [];
  private body: Label | undefined;
  private endsPrologue = false;

  constructor(
    protected readonly compiled: CompiledFunction<S>,
    protected readonly output: Output<Out>,
  ) {
    this.stream = output.stream;
    this.selection = compiled.selection;
    this.frame = compiled.frame;
    this.unwind = new UnwindWriter(this.stream, this.frame);
    this.labels = compiled.order.map(({ isJumpedTo }) => (isJumpedTo ? this.stream.newLabel() : -1));
  }

  /** Builds the frame, and tells `unwind` of each step. */
  protected abstract writePrologue(): void;
  /** Writes a move that the allocator has added: before an instruction, or else on an edge. */
  protected abstract writeMove(move: Move, before: number | undefined): void;
  /** Writes an instruction that does not end its block. */
  protected abstract writeInstruction(instruction: number): void;
  protected abstract writeJump(target: Label): void;
  /** Writes the conditional jump that ends a block, to be taken if its condition is `sense`. */
  protected abstract writeBranch(instruction: number, sense: boolean, target: Label): void;
  /** Writes any other end of a block. A return that `isFramed` must first remove the frame. */
  protected abstract writeEnd(instruction: number, isFramed: boolean): void;

  /** Writes whatever must be the function's very first instruction. */
  protected writeEntry(): void {}
  /** Writes out-of-line code after the last block. */
  protected writeTail(): void {}
  /** Called at the start of each block. Under shrink-wrapping, a block may run outside the frame. */
  protected enterBlock(_isFramed: boolean, _isJumpedTo: boolean): void {}

  /** Called before the instruction or jump that ends a block. A target that holds instructions back writes them now. */
  protected leaveBlock(): void {}
  /** Marks where the code of a source position starts. A target that holds instructions back may put this off too. */
  protected writeLine(write: () => void): void {
    write();
  }
  /** For `distanceTo`: the longest code for an instruction, or without one for a move or a jump, in any unit. */
  protected lengthOf(_instruction: number | undefined): number {
    return 1;
  }
  /** The sense in which a branch is cheaper to write, if that matters more than which way it is likely to go. */
  protected cheaperSense(_instruction: number): boolean | undefined {
    return undefined;
  }

  /** The move that a `COPY` instruction stands for, unless it needs no code. */
  protected moveOfCopy(instruction: number): Move | undefined {
    const { code, unit } = this.selection;
    const first = code.firstOperands[instruction];
    const to = this.compiled.allocation.locations[first];
    const from = this.compiled.allocation.locations[first + 1];
    if (to === from || to < 0 || to === NOWHERE) return undefined;
    const virtual = Math.max(code.registers[first], code.registers[first + 1]);
    if (virtual >= FIRST_VIRTUAL) return moveOf(code, virtual, to, from);
    return { to, from, registerClass: unit.machine.classOf(to), size: unit.machine.word, exchanges: false };
  }

  /**
   * A bound on the distance from the current block to a label, for a target whose branches do not reach far. A label that
   * is no block's counts as following the last one. Prologues are left out.
   */
  protected distanceTo(label: Label): number {
    this.starts ??= this.measureBlocks();
    const { starts, position } = this;
    const target = this.positions.get(label) ?? this.compiled.order.length;
    return Math.max(starts[target] - starts[position], starts[position + 1] - starts[target]);
  }

  /** Writes the function and gives its landmarks. Unless the output tracks lines, only `start` is placed. */
  write(): Landmarks {
    const { stream, output, compiled } = this;
    const { fn, unit, routines } = this.selection;
    const usual = unit.optimizes ? unit.machine.codeAlignment : unit.machine.instructionAlignment;
    const alignment = Math.max(usual, fn.attributes.alignment ?? 1);
    output.enterSection('.text', fn);
    if (alignment > 1) stream.align(alignment);
    output.define(fn, 'function');
    const start = output.tracksLines ? this.mark() : fn.name;
    stream.unwind({ kind: 'startproc' });
    if (output.tracksLines) this.notePosition(fn.origin);
    this.writeEntry();
    if (!compiled.isShrinkWrapped) this.buildFrame();
    for (const placed of compiled.order) this.writeBlock(placed);
    this.writeTail();
    stream.unwind({ kind: 'endproc' });
    const end = output.tracksLines ? this.mark() : start;
    stream.endSymbol(fn.name);
    this.writeJumpTables();
    for (const routine of routines) output.routines.add(routine);
    return { start, body: this.body ?? start, end, lineLabels: this.lineLabels, linePositions: this.linePositions };
  }

  private measureBlocks(): number[] {
    const { order, allocation } = this.compiled;
    const move = this.lengthOf(undefined);
    const starts = [0];
    for (const { block, moves, position } of order) {
      let length = (moves.length + 1) * move;
      for (const instruction of block?.instructions ?? [])
        length += this.lengthOf(instruction) + (allocation.movesBefore.get(instruction)?.length ?? 0) * move;
      starts.push(starts[position] + length);
      this.positions.set(this.labels[position], position);
    }
    return starts;
  }

  private buildFrame(): void {
    this.writePrologue();
    this.endsPrologue = !this.compiled.isShrinkWrapped;
    if (this.output.tracksLines) this.body ??= this.mark();
  }

  private writeBlock(placed: PlacedBlock): void {
    const { code, unit } = this.selection;
    const { block, next, position, isFramed, isJumpedTo } = placed;
    if (isJumpedTo) {
      const startsHotLoop = placed.loopFrequency >= Math.max(HOT_LOOP, placed.frequency / 2);
      // A tight loop that straddles two cache lines can take half as long again, so it is aligned further.
      const isTight = next.includes(placed) && (block?.instructions.length ?? 0) <= TIGHT_LOOP;
      if (unit.optimizes && startsHotLoop) this.stream.align(unit.machine.codeAlignment * (isTight ? 2 : 1));
      this.stream.label(this.labels[position]);
    }
    this.position = position;
    this.unwind.enter(isFramed);
    this.enterBlock(isFramed, isJumpedTo);
    if (!block) {
      if (placed.buildsFrame) this.buildFrame();
      for (const move of placed.moves) this.writeMove(move, undefined);
      this.leaveBlock();
      this.goTo(next[0], position);
      return;
    }
    const { instructions, ending } = block;
    const { movesBefore } = this.compiled.allocation;
    for (let step = 0; step < instructions.length; step++) {
      const instruction = instructions[step];
      if (this.output.tracksLines) this.noteOrigin(code.origins[instruction] as Value);
      const moves = movesBefore.get(instruction);
      if (moves) for (const move of moves) this.writeMove(move, instruction);
      if (step === instructions.length - 1) this.leaveBlock();
      if (step < instructions.length - 1) this.writeInstruction(instruction);
      else if (ending === Ending.Jump) this.goTo(next[0], position);
      else if (ending === Ending.Branch) this.writeBothWays(instruction, placed);
      else this.writeEnd(instruction, isFramed);
    }
  }

  /** Falls through to whichever side comes next. If neither does, the likelier side gets the conditional jump. */
  private writeBothWays(instruction: number, { next: [whenTrue, whenFalse], position }: PlacedBlock): void {
    let sense = whenTrue.position !== position + 1;
    if (sense && whenFalse.position !== position + 1)
      sense = this.cheaperSense(instruction) ?? whenTrue.frequency >= whenFalse.frequency;
    this.writeBranch(instruction, sense, this.labels[(sense ? whenTrue : whenFalse).position]);
    this.goTo(sense ? whenFalse : whenTrue, position);
  }

  private goTo({ position }: PlacedBlock, from: number): void {
    if (position !== from + 1) this.writeJump(this.labels[position]);
  }

  private writeJumpTables(): void {
    const { stream } = this;
    const { fn, word, jumpTables } = this.selection;
    if (jumpTables.length === 0) return;
    const exitsOf = new Map(this.compiled.order.map(({ block, next }) => [block, next]));
    this.output.enterSection('.data.rel.ro', { name: fn.name });
    stream.align(word);
    for (const { label, block, exits } of jumpTables) {
      const targets = exitsOf.get(block) ?? [];
      stream.label(label);
      for (const exit of exits) stream.data(word, addressOf(this.labels[targets[exit].position]));
    }
  }

  /** Defines a new label here. */
  protected mark(): Label {
    const label = this.stream.newLabel();
    this.stream.label(label);
    return label;
  }

  /** The code that puts parameters in their slots counts as prologue, so that a debugger stops after it. */
  private noteOrigin(origin: Value): void {
    const { fn } = this.selection;
    if (!this.endsPrologue || !fillsParameterSlot(fn, origin)) this.notePosition(fn.position(origin));
  }

  private notePosition(position: SourcePosition | undefined): void {
    const { output, endsPrologue, linePositions } = this;
    const last = linePositions.at(-1);
    if (!position || (position === last && !endsPrologue)) return;
    linePositions.push(position);
    this.endsPrologue = false;
    const { file, line, column } = position;
    const isNewLine = output.unit.options.debug && (endsPrologue || last?.line !== line || last.file !== file);
    this.writeLine(() => {
      this.lineLabels.push(this.mark());
      if (isNewLine) this.stream.sourceLine({ file: output.fileNumber(file), line, column, endsPrologue });
    });
  }
}
