import {
  Access,
  type Allocation,
  Anchor,
  type CompiledFunction,
  FIRST_SPILL_SLOT,
  FIRST_VIRTUAL,
  type Frame,
  isRegister,
  type Location,
  type MachineCode,
  Mark,
  type Move,
  NOWHERE,
  type UnwindWriter,
} from '@callframe/codegen';
import {
  addressOf,
  type CodeStream,
  type Condition,
  conditionOf,
  type Immediate,
  immediate,
  jumpIf,
  type Label,
  type Memory,
  Mnemonic,
  memory,
  moveIf,
  Register as Named,
  type Operand,
  Prefix,
} from '@callframe/isa-x86';
import type { CodeBuilder } from '../code/builder.ts';
import { type ExpansionWriter, Field, Form, type OperandTables, Shown } from '../code/code.ts';
import { FloatTest, negated, readsOnlyZeroOrSign, type Test } from '../code/conditions.ts';
import { testsResult, vectorMove } from '../code/mnemonics.ts';
import { type Address, NO_REGISTER } from '../code/operands.ts';
import { FIRST_VECTOR, General, named, scratchVector } from '../code/registers.ts';
import { findDirtyExits } from './upper-halves.ts';

/** Turns machine instructions, whose operands now have places, into real ones. */
export class InstructionWriter implements ExpansionWriter {
  /** Whether the code being written runs inside the frame, or else before it is built or after it is gone. */
  isFramed = true;
  /** The out-of-line code that checks have asked for: where to stop with each message, and where to report the canary. */
  readonly stops: { readonly label: Label; readonly message: string }[] = [];
  canaryFailure: Label | undefined;
  private readonly selector: CodeBuilder;
  private readonly code: MachineCode;
  private readonly tables: OperandTables;
  private readonly allocation: Allocation;
  private readonly locations: Int32Array;
  private readonly frame: Frame;
  private readonly word: number;
  private readonly dirtyExits: ReadonlySet<number>;
  private instruction = 0;
  private keepsFlags = false;
  /** The register, at its width, whose value the zero and sign flags describe. */
  private tested: Operand = Named.None;

  constructor(
    readonly stream: CodeStream,
    compiled: CompiledFunction<CodeBuilder>,
    private readonly unwind: UnwindWriter,
  ) {
    const { selection, allocation, frame } = compiled;
    this.dirtyExits = findDirtyExits(compiled);
    this.selector = selection;
    this.code = selection.code;
    this.tables = selection.tables;
    this.allocation = allocation;
    this.locations = allocation.locations;
    this.frame = frame;
    this.word = selection.word;
  }

  /** Makes an instruction the current one. Undefined means that the moves of an edge follow. */
  approach(instruction: number | undefined): void {
    this.instruction = instruction ?? 0;
    this.keepsFlags = instruction !== undefined && (this.code.marks[instruction] & Mark.KeepsFlags) !== 0;
  }

  /** Forgets what the flags hold. It is called wherever control may arrive from elsewhere. */
  forgetFlags(): void {
    this.tested = Named.None;
  }

  /** Writes the current instruction, which does not end a block. */
  write(): void {
    const { code, stream, instruction, tested } = this;
    const detail = code.field(instruction, Field.Detail);
    const form: Form = code.opcodes[instruction];
    if (form === Form.Copy) {
      this.writeCopy();
      return;
    }
    this.tested = Named.None;
    switch (form) {
      case Form.Plain:
        stream.emit(
          this.selector.encoded(detail),
          this.shownIfAny(0),
          this.shownIfAny(1),
          this.shownIfAny(2),
          this.shownIfAny(3),
        );
        break;
      case Form.InPlace:
        this.writeInPlace(detail, 1, 2);
        break;
      case Form.Commutative:
        this.writeCommutative(detail);
        break;
      case Form.Sum:
        this.writeSum();
        break;
      case Form.Choice:
        if (this.location(2) === this.location(0))
          this.writeInPlace(moveIf(negated(conditionOf(detail) as Condition)), 2, 1);
        else this.writeInPlace(detail, 1, 2);
        break;
      case Form.TestZero: {
        const subject = this.shown(0);
        if (typeof subject !== 'number') stream.emit(Mnemonic.Cmp, subject, immediate(0));
        else if (subject !== tested || !readsOnlyZeroOrSign(detail)) stream.emit(Mnemonic.Test, subject, subject);
        break;
      }
      case Form.Call:
        this.clearUpperHalves();
        stream.emit(Mnemonic.Call, this.shown(0));
        // The C library's `longjmp` comes back to a call of `setjmp` by an indirect jump.
        if (this.selector.fn.attributes.reentered) this.markBranchTarget();
        if (detail > 0) this.restoreOutgoingArea(detail);
        break;
      default:
        this.tables.expansions[detail](this);
        this.tested = Named.None;
    }
  }

  shown(index: number): Operand {
    const { code, instruction } = this;
    const shown = code.field(instruction, Field.Shown + index);
    const size = (shown >> 2) & 0x3f;
    const operand = code.firstOperands[instruction] + (shown >> 8);
    if ((shown & 3) === Shown.Register) return this.operand(operand, size);
    if ((shown & 3) === Shown.Immediate) return this.tables.immediates[code.field(instruction, Field.Immediate)];
    return this.memory(this.tables.addresses[code.field(instruction, Field.Address)], operand, size);
  }

  shownIfAny(index: number): Operand | undefined {
    return this.code.field(this.instruction, Field.Shown + index) === Shown.Nothing ? undefined : this.shown(index);
  }

  operand(operand: number, size: number): Operand {
    const location = this.locations[operand];
    return isRegister(location) ? named(location, size) : this.home(location, size);
  }

  memory(address: Address, operand: number, size: number): Memory {
    const { frame, word, locations } = this;
    const { base, index, scale, anchor, symbol } = address;
    let baseName = Named.None;
    let offset = address.displacement;
    if (base !== NO_REGISTER) {
      baseName = named(locations[operand], word);
    } else if (anchor === Anchor.Stack) {
      baseName = named(General.Sp, word);
    } else if (anchor !== Anchor.None) {
      baseName = named(this.isFramed ? frame.base : General.Sp, word);
      offset = (this.isFramed ? frame.baseDepth : frame.entryDepth) - frame.depthOf(address);
    } else if (symbol && word === 8 && index === NO_REGISTER) {
      baseName = Named.Rip;
    }
    if (index === NO_REGISTER) return memory(size, baseName, offset, Named.None, 1, symbol);
    const indexOperand = base === NO_REGISTER ? operand : operand + 1;
    return memory(size, baseName, offset, named(locations[indexOperand], word), scale, symbol);
  }

  /** The memory at a depth in the frame. */
  inFrame(depth: number, size: number): Memory {
    return memory(size, named(this.frame.base, this.word), this.frame.baseDepth - depth);
  }

  jumpIf(test: Test, label: Label): void {
    const { stream } = this;
    const target = addressOf(label);
    if (test === FloatTest.NotEqual) {
      stream.emit(Mnemonic.Jne, target);
      stream.emit(Mnemonic.Jp, target);
    } else if (test === FloatTest.Equal) {
      const unordered = stream.newLabel();
      stream.emit(Mnemonic.Jp, addressOf(unordered));
      stream.emit(Mnemonic.Je, target);
      stream.label(unordered);
    } else {
      stream.emit(jumpIf(test), target);
    }
  }

  stopIf(condition: Condition, message: string): void {
    const label = this.stream.newLabel();
    this.stops.push({ label, message });
    this.jumpIf(condition, label);
  }

  failCanaryIf(condition: Condition): void {
    this.canaryFailure ??= this.stream.newLabel();
    this.jumpIf(condition, this.canaryFailure);
  }

  /** Writes `vzeroupper`, if the current call or return needs that. */
  clearUpperHalves(): void {
    if (this.dirtyExits.has(this.instruction)) this.stream.emit(Mnemonic.Vzeroupper);
  }

  /** Writes an SSE instruction that has as many operands in its AVX form. */
  emitVector(mnemonic: Mnemonic, to: Operand, from: Operand): void {
    this.stream.emit(this.selector.encoded(mnemonic), to, from);
  }

  updateVector(mnemonic: Mnemonic, to: Operand, from: Operand): void {
    if (this.selector.hasAvx) this.stream.emit(this.selector.encoded(mnemonic), to, to, from);
    else this.stream.emit(mnemonic, to, from);
  }

  markBranchTarget(): void {
    if (this.selector.unit.marksBranchTargets) this.stream.emit(this.word === 8 ? Mnemonic.Endbr64 : Mnemonic.Endbr32);
  }

  loadInstructionPointer(register: Operand): Label {
    const { stream } = this;
    const here = stream.newLabel();
    const movesFrameBase = !this.isFramed || !this.frame.hasPointer;
    stream.emit(Mnemonic.Call, addressOf(here));
    stream.label(here);
    if (movesFrameBase) stream.unwind({ kind: 'adjust_cfa_offset', offset: 4 });
    stream.emit(Mnemonic.Pop, register);
    if (movesFrameBase) stream.unwind({ kind: 'adjust_cfa_offset', offset: -4 });
    return here;
  }

  repeat(mnemonic: Mnemonic): void {
    this.stream.instruction({ mnemonic, operands: [], prefix: Prefix.Repeat });
  }

  copyShown(to: number, from: number): void {
    this.move(this.location(to), this.location(from), this.sizeShown(to));
  }

  /** Reserves again the bytes of a fixed frame that a callee has popped. */
  private restoreOutgoingArea(popped: number): void {
    this.unwind.describeBase(General.Sp, this.frame.depth - popped);
    this.stream.emit(Mnemonic.Sub, named(General.Sp, this.word), immediate(popped));
    this.unwind.describeBase(General.Sp, this.frame.depth);
  }

  private location(index: number): Location {
    const { code, instruction } = this;
    const shown = code.field(instruction, Field.Shown + index);
    return (shown & 3) === Shown.Register ? this.locations[code.firstOperands[instruction] + (shown >> 8)] : NOWHERE;
  }

  private sizeShown(index: number): number {
    return (this.code.field(this.instruction, Field.Shown + index) >> 2) & 0x3f;
  }

  /** A spill slot, or the memory that a remat loads from. */
  private home(location: Location, size: number): Memory {
    if (location >= 0) return this.inFrame(this.frame.depthOfSpill(location), size);
    const remat = this.tables.remats[~location];
    if (remat.kind !== 'load') throw new Error('an operand was left without a register');
    return this.memory(remat.address, 0, size);
  }

  private sizeOfHome(location: Location): number {
    if (location >= 0) return this.allocation.spillSlots[location - FIRST_SPILL_SLOT].size;
    const remat = this.tables.remats[~location];
    return remat.kind === 'address' ? this.word : remat.size;
  }

  private writeCopy(): void {
    const { firstOperands, registers, sizes } = this.code;
    const first = firstOperands[this.instruction];
    const known = registers[first] >= FIRST_VIRTUAL ? registers[first] : registers[first + 1];
    const size = known >= FIRST_VIRTUAL ? sizes[known] : known < 0 ? this.sizeOfHome(known) : this.word;
    this.move(this.locations[first], this.locations[first + 1], size);
  }

  private writeInPlace(mnemonic: Mnemonic, tied: number, other: number): void {
    const to = this.shown(0);
    this.copyShown(0, tied);
    this.stream.emit(mnemonic, to, this.shownIfAny(other), this.shownIfAny(3));
    this.tested = testsResult(mnemonic) ? to : Named.None;
  }

  /** If the second source needs the result's register, the sources change places so that the copy cannot destroy it. */
  private writeCommutative(mnemonic: Mnemonic): void {
    const { code, locations, instruction } = this;
    const to = this.location(0);
    let needsResultRegister = false;
    for (let operand = code.firstOperands[instruction] + 2; operand < code.operandEnds[instruction]; operand++) {
      needsResultRegister ||= locations[operand] === to && (code.accesses[operand] & Access.Read) !== 0;
    }
    if (!needsResultRegister || this.location(1) === to) {
      this.writeInPlace(mnemonic, 1, 2);
      return;
    }
    if (this.location(2) !== to) this.stream.emit(Mnemonic.Mov, this.shown(0), this.shown(2));
    this.stream.emit(mnemonic, this.shown(0), this.shown(1));
    this.tested = testsResult(mnemonic) ? this.shown(0) : Named.None;
  }

  private writeSum(): void {
    const { word } = this;
    const [to, left, right] = [this.location(0), this.location(1), this.location(2)];
    if (to === left || to === right || !isRegister(left) || (right !== NOWHERE && !isRegister(right))) {
      this.writeCommutative(Mnemonic.Add);
    } else if (right === NOWHERE) {
      const { value, fixup } = this.shown(2) as Immediate;
      this.stream.emit(Mnemonic.Lea, this.shown(0), memory(0, named(left, word), Number(value), Named.None, 1, fixup));
    } else {
      this.stream.emit(Mnemonic.Lea, this.shown(0), memory(0, named(left, word), 0, named(right, word)));
    }
  }

  writeMove({ to, from, size, exchanges }: Move): void {
    const { stream, word } = this;
    if (!exchanges) {
      this.move(to, from, Math.max(size, word));
    } else if (to < FIRST_VECTOR) {
      stream.emit(Mnemonic.Xchg, named(to, word), named(from, word));
      this.tested = Named.None;
    } else {
      const [one, other] = [named(to, size), named(from, size)];
      this.updateVector(Mnemonic.Xorps, one, other);
      this.updateVector(Mnemonic.Xorps, other, one);
      this.updateVector(Mnemonic.Xorps, one, other);
    }
  }

  /** `size` matters only between registers. Memory is moved whole, and the flags are left alone if needed. */
  private move(to: Location, from: Location, size: number): void {
    if (to === from || to < 0 || to === NOWHERE) return;
    const { stream, word } = this;
    const remat = from < 0 ? this.tables.remats[~from] : undefined;
    if (to < FIRST_VECTOR && (this.tested === named(to, 4) || this.tested === named(to, 8))) this.tested = Named.None;
    if (remat?.kind === 'constant') {
      this.writeConstant(to, remat.value, remat.size);
    } else if (remat?.kind === 'address') {
      this.writeAddress(to, remat.address);
    } else if (isRegister(to) && isRegister(from)) {
      const width = size > 4 ? word : 4;
      if (to < FIRST_VECTOR) stream.emit(Mnemonic.Mov, named(to, width), named(from, width));
      else this.emitVector(Mnemonic.Movaps, named(to, size), named(from, size));
    } else if (isRegister(to) || isRegister(from)) {
      const [register, home] = isRegister(to) ? [to, from] : [from, to];
      const width = Math.min(this.sizeOfHome(home), register < FIRST_VECTOR ? word : Math.max(size, 16));
      const mnemonic = register < FIRST_VECTOR ? Mnemonic.Mov : this.selector.encoded(vectorMove(width));
      if (register === to) stream.emit(mnemonic, named(to, width), this.home(from, width));
      else stream.emit(mnemonic, this.home(to, width), named(from, width));
    } else {
      this.move(scratchVector(word), from, size);
      this.move(to, scratchVector(word), size);
    }
  }

  /** A 32-bit constant has zeros above it. */
  private writeConstant(to: Location, constant: Immediate, size: number): void {
    const { stream } = this;
    const { value, fixup } = constant;
    if (!isRegister(to)) {
      const room = this.sizeOfHome(to);
      const bits = size >= 8 ? BigInt(value) : BigInt.asUintN(32, BigInt(value));
      if (room === 4 || (room === this.word && BigInt.asIntN(32, bits) === bits)) {
        stream.emit(
          Mnemonic.Mov,
          this.home(to, room),
          room === 4 && !fixup ? immediate(BigInt.asIntN(32, bits)) : constant,
        );
        return;
      }
      for (let offset = 0; offset < room; offset += 4) {
        const place = this.home(to, 4);
        const part = immediate(BigInt.asIntN(32, bits >> BigInt(8 * offset)));
        stream.emit(Mnemonic.Mov, { ...place, displacement: place.displacement + offset }, part);
      }
    } else if (to >= FIRST_VECTOR) {
      const whole = named(to, value === 0 ? 16 : size);
      this.updateVector(value === 0 ? Mnemonic.Xorps : Mnemonic.Pcmpeqd, whole, whole);
    } else if (value === 0 && !fixup && !this.keepsFlags) {
      stream.emit(Mnemonic.Xor, named(to, 4), named(to, 4));
      this.tested = Named.None;
    } else {
      stream.emit(Mnemonic.Mov, named(to, size === 8 && (value < 0 || value > 0xffff_ffff) ? 8 : 4), constant);
    }
  }

  /** With no register free for a spilled address, `ax` is borrowed and waits in the scratch vector register. */
  private writeAddress(to: Location, address: Address): void {
    const { stream, word } = this;
    if (isRegister(to)) {
      stream.emit(Mnemonic.Lea, named(to, word), this.memory(address, 0, 0));
      return;
    }
    const [ax, scratch] = [named(General.Ax, word), named(scratchVector(word), 16)];
    const transfer = word === 8 ? Mnemonic.Movq : Mnemonic.Movd;
    this.emitVector(transfer, scratch, ax);
    stream.emit(Mnemonic.Lea, ax, this.memory(address, 0, 0));
    const size = Math.min(word, this.sizeOfHome(to));
    stream.emit(Mnemonic.Mov, this.home(to, size), named(General.Ax, size));
    this.emitVector(transfer, ax, scratch);
  }
}
