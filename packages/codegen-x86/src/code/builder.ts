import {
  Access,
  Anchor,
  type FramePlace,
  Mark,
  ON_STACK,
  type Part,
  type Passing,
  type Register,
  Selection,
} from '@callframe/codegen';
import { Condition, type Immediate, immediate, Mnemonic, moveIf } from '@callframe/isa-x86';
import type { Rules } from '../conventions/convention.ts';
import type { Extension } from '../extensions.ts';
import type { X86Unit } from '../program/unit.ts';
import { type Expansion, Field, Form, OperandTables, Shown } from './code.ts';
import { FloatTest, type Test } from './conditions.ts';
import { canUpdateMemory, commutes, vexFormOf } from './mnemonics.ts';
import { Address, isImmediate, isMemory, NO_REGISTER, type Remat, type Source } from './operands.ts';
import { Bank, General } from './registers.ts';

/**
 * Writes machine instructions. `begin` starts one, and the calls after it add its operands in Intel order, so whatever
 * computes those operands must be written first.
 */
export abstract class CodeBuilder extends Selection<Rules> {
  declare readonly unit: X86Unit;
  readonly tables = new OperandTables();
  /** With AVX, every SSE instruction is written in its VEX form, since mixing the two is slow. */
  readonly hasAvx: boolean = this.has('avx');
  /** The calls and returns with which a vector of 256 bits travels in a register. */
  readonly passesWideVectors = new Set<number>();
  private shownCount = 0;
  private scratchLocal: Address | undefined;

  /** Sixteen bytes of the frame for temporary use within one IR instruction. */
  scratch(): Address {
    this.scratchLocal ??= Address.at(this.frame.add({ size: 16, alignment: 8, role: 'spill' }));
    return this.scratchLocal;
  }

  has(extension: Extension): boolean {
    return this.unit.machine.extensions.has(extension);
  }

  /** An instruction as this processor has it. */
  encoded(mnemonic: Mnemonic): Mnemonic {
    return this.hasAvx ? vexFormOf(mnemonic) : mnemonic;
  }

  /** Says where the values travel that the latest instruction, a call or a return, passes on. */
  passes(passings: readonly (Passing | undefined)[]): void {
    const isWide = ({ register, size }: Part): boolean => register !== ON_STACK && size === 32;
    if (this.hasAvx && passings.some((passing) => passing?.parts.some(isWide)))
      this.passesWideVectors.add(this.instruction);
  }

  begin(form: Form, detail: number, width = 0): this {
    this.code.setField(this.addInstruction(form, width), Field.Detail, detail);
    this.shownCount = 0;
    return this;
  }

  expand(expansion: Expansion): this {
    return this.begin(Form.Expansion, this.tables.expansions.push(expansion) - 1);
  }

  writes(register: Register, size: number, access: Access | 0 = 0): this {
    return this.showRegister(register, size, Access.Write | access);
  }

  /**
   * Adds a source operand. `access` applies to a register operand; of its bits, only `Throughout` also applies to the
   * registers of an address.
   */
  reads(source: Source, size: number, access: Access | 0 = 0): this {
    const { code, instruction } = this;
    if (typeof source === 'number') return this.showRegister(source, size, Access.Read | access);
    if (source.kind === 'immediate') {
      code.setField(instruction, Field.Immediate, this.tables.immediates.push(source) - 1);
      return this.show(Shown.Immediate, size);
    }
    code.setField(instruction, Field.Address, this.tables.addresses.push(source) - 1);
    this.show(Shown.Memory, size);
    if (source.anchor === Anchor.Local) this.marks(Mark.UsesFrame);
    if (source.base !== NO_REGISTER) code.addOperand(source.base, Access.Read | (access & Access.Throughout));
    if (source.index !== NO_REGISTER) code.addOperand(source.index, Access.Read | (access & Access.Throughout));
    return this;
  }

  addRemat(remat: Remat): Register {
    const register = ~(this.tables.remats.push(remat) - 1);
    if (remat.kind === 'load') this.code.memoryRemats.add(register);
    if (remat.kind !== 'constant' && remat.address.anchor === Anchor.Local) this.code.frameRemats.add(register);
    return register;
  }

  constant(value: number | Immediate, size = 4): Register {
    return this.addRemat({ kind: 'constant', value: typeof value === 'number' ? immediate(value) : value, size });
  }

  addressRemat(place: FramePlace): Register {
    return this.addRemat({ kind: 'address', address: Address.at(place) });
  }

  /** Puts an integer in a register. */
  move(to: Register, from: Source, size: number): void {
    if (isMemory(from)) this.unary(size < 4 ? Mnemonic.Movzx : Mnemonic.Mov, to, Math.max(size, 4), from, size);
    else this.copy(to, isImmediate(from) ? this.constant(from, size) : from);
  }

  inRegister(source: Source, size: number): Register {
    if (typeof source === 'number') return source;
    const register = this.temporary(size);
    this.move(register, source, size);
    return register;
  }

  /** `to = op from`, where `from` may be in memory. */
  unary(mnemonic: Mnemonic, to: Register, size: number, from: Source, fromSize: number): void {
    this.begin(Form.Plain, mnemonic).writes(to, size);
    this.reads(from, fromSize, Access.Foldable | Access.Hinted);
  }

  /** `to = left op right`, or without `right` an operation such as `neg`. */
  inPlace(mnemonic: Mnemonic, to: Register, left: Register, right: Source | undefined, size: number): void {
    const mayBeMemory = canUpdateMemory(mnemonic) && (right === undefined || !isMemory(right));
    this.begin(Form.InPlace, mnemonic, size).writes(to, size, mayBeMemory ? Access.Foldable : 0);
    this.reads(left, size, Access.Tied | Access.Anywhere);
    if (right !== undefined) this.reads(right, size, Access.Foldable | Access.Throughout);
  }

  commutative(mnemonic: Mnemonic, to: Register, left: Register, right: Source, size: number): void {
    const mayBeMemory = canUpdateMemory(mnemonic) && !isMemory(right);
    this.begin(Form.Commutative, mnemonic, size).writes(to, size, mayBeMemory ? Access.Foldable : 0);
    this.reads(left, size, Access.Tied | Access.Anywhere).reads(right, size, Access.Foldable | Access.Hinted);
  }

  /** `to = left op right` in vector registers. Further operands may follow, such as the constant of a shift without `right`. */
  vectorOperation(
    mnemonic: Mnemonic,
    to: Register,
    left: Register,
    right: Register | Address | undefined,
    size: number,
    rightSize: number = size,
    mayFold = true,
  ): void {
    const folding = mayFold && right !== undefined ? this.foldingOf(right, rightSize) : 0;
    // Once the sources have changed places, `left` may be read from its spill slot.
    const swaps = !this.hasAvx && commutes(mnemonic) && this.foldingOf(left, size) !== 0;
    this.begin(this.hasAvx ? Form.Plain : swaps ? Form.Commutative : Form.InPlace, mnemonic, size).writes(to, size);
    this.reads(left, size, this.hasAvx ? 0 : Access.Tied | Access.Anywhere);
    const sharing = this.hasAvx ? 0 : swaps ? Access.Hinted : Access.Throughout;
    if (right !== undefined) this.reads(right, rightSize, folding | sharing);
  }

  /** A register may be read from its spill slot only if that holds all the bytes read. */
  foldingOf(source: Register | Address, size: number): Access | 0 {
    return typeof source === 'number' && this.code.sizes[source] >= size ? Access.Foldable : 0;
  }

  /** `count` is a constant, or `cl` once the count has been copied there. */
  shift(mnemonic: Mnemonic, to: Register, from: Register, count: Register | Immediate, size: number): void {
    this.begin(Form.InPlace, mnemonic, size).writes(to, size, Access.Foldable);
    this.reads(from, size, Access.Tied | Access.Anywhere).reads(count, 1, Access.Throughout);
  }

  /** `edx:eax = left * right`. */
  wideningMultiply(isSigned: boolean, left: Register, right: Source, size: number): void {
    this.copy(General.Ax, left);
    this.begin(Form.Plain, isSigned ? Mnemonic.Imul : Mnemonic.Mul);
    this.implies(General.Ax, Access.Read | Access.Write).implies(General.Dx, Access.Write);
    this.reads(right, size, Access.Foldable);
  }

  /** An operation on memory, such as a store. */
  update(mnemonic: Mnemonic, address: Address, source: Source | undefined, size: number): void {
    this.begin(Form.Plain, mnemonic).reads(address, size);
    if (source !== undefined) this.reads(source, size);
  }

  /** Sets the flags, which are then kept to the end of the IR instruction. */
  compare(mnemonic: Mnemonic, left: Source, right: Source, size: number): void {
    const access = isMemory(left) || isMemory(right) ? 0 : Access.Foldable;
    this.begin(Form.Plain, mnemonic).reads(left, size, access).reads(right, size, access);
    this.keepsFlags = true;
  }

  /** `to = test ? whenTrue : whenFalse`, for integers. */
  choose(test: Test, to: Register, whenTrue: Register, whenFalse: Register, size: number): void {
    if (test === FloatTest.Equal) {
      this.choose(FloatTest.NotEqual, to, whenFalse, whenTrue, size);
    } else if (test === FloatTest.NotEqual) {
      const ordered = this.temporary(size);
      this.choose(Condition.NotEqual, ordered, whenTrue, whenFalse, size);
      this.choose(Condition.Parity, to, whenTrue, ordered, size);
    } else {
      this.begin(Form.Choice, moveIf(test)).writes(to, size);
      this.reads(whenFalse, size, Access.Tied | Access.Anywhere).reads(whenTrue, size, Access.Hinted | Access.Foldable);
    }
  }

  /** Moves bits between a general register and a vector one, in either direction. */
  transfer(to: Register, from: Register, size: number): void {
    this.begin(Form.Plain, size === 8 ? Mnemonic.Movq : Mnemonic.Movd);
    this.writes(to, size).reads(from, size);
  }

  loadAddress(to: Register, address: Address, size: number = this.word): void {
    this.begin(Form.Plain, Mnemonic.Lea).writes(to, size).reads(address, 0);
  }

  private showRegister(register: Register, size: number, access: Access): this {
    this.show(Shown.Register, size);
    const needsLowByte = size === 1 && this.word === 4 && this.code.classes[register] === Bank.General;
    this.code.addOperand(register, needsLowByte ? access | Access.Restricted : access);
    return this;
  }

  private show(kind: Shown, size: number): this {
    const operand = this.code.operandCount - this.code.firstOperands[this.instruction];
    this.code.setField(this.instruction, Field.Shown + this.shownCount++, kind | (size << 2) | (operand << 8));
    return this;
  }
}
