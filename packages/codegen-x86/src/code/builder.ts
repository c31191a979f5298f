import { Access, type Register } from '@callframe/codegen';
import { type Immediate, immediate, Mnemonic } from '@callframe/isa-x86';
import { type Expansion, Field, Form, type Local, Shown, type X86Code } from './code.ts';
import { Address, Anchor, isImmediate, isMemory, NO_REGISTER, type Source } from './operands.ts';
import { Bank } from './registers.ts';

/**
 * Writes machine instructions. `begin` starts one, and the calls after it add its operands in Intel order, so whatever
 * computes those operands must be written first.
 */
export class CodeBuilder {
  readonly code: X86Code;
  /** The size of a pointer: 4 or 8. */
  readonly word: number;
  /** The IR value being translated. */
  origin = 0;
  /** Set from an instruction that sets the flags until the last one that reads them. */
  keepsFlags = false;
  private instruction = 0;
  private shownCount = 0;
  private scratchLocal: Address | undefined;

  constructor(code: X86Code, word: number) {
    this.code = code;
    this.word = word;
  }

  temporary(size: number = this.word, bank: Bank = Bank.General): Register {
    return this.code.addRegister(bank, Math.max(size, 4));
  }

  addLocal(local: Local): Address {
    return Address.anchored(Anchor.Local, 0, this.code.locals.push(local) - 1);
  }

  /** Sixteen bytes that hold nothing from one IR instruction to the next. */
  scratch(): Address {
    this.scratchLocal ??= this.addLocal({ size: 16, alignment: 8, role: 'spill' });
    return this.scratchLocal;
  }

  begin(form: Form, detail: number, width = 0): this {
    this.instruction = this.code.addInstruction(form, width);
    this.shownCount = 0;
    this.code.setField(this.instruction, Field.Detail, detail);
    this.code.setField(this.instruction, Field.Origin, 2 * this.origin + (this.keepsFlags ? 1 : 0));
    return this;
  }

  expand(expansion: Expansion, form: Form = Form.Expansion): this {
    return this.begin(form, this.code.expansions.push(expansion) - 1);
  }

  writes(register: Register, size: number, access: Access | 0 = 0): this {
    return this.showRegister(register, size, Access.Write | access);
  }

  /** `access` says more about a register. Of it, only `Throughout` also applies to the registers of an address. */
  reads(source: Source, size: number, access: Access | 0 = 0): this {
    const { code, instruction } = this;
    if (typeof source === 'number') return this.showRegister(source, size, Access.Read | access);
    if (source.kind === 'immediate') {
      code.setField(instruction, Field.Immediate, code.immediates.push(source) - 1);
      return this.show(Shown.Immediate, size);
    }
    code.setField(instruction, Field.Address, code.addresses.push(source) - 1);
    this.show(Shown.Memory, size);
    if (source.base !== NO_REGISTER) code.addOperand(source.base, Access.Read | (access & Access.Throughout));
    if (source.index !== NO_REGISTER) code.addOperand(source.index, Access.Read | (access & Access.Throughout));
    return this;
  }

  /** An operand that the instruction does not show. */
  implies(register: Register, access: Access): this {
    this.code.addOperand(register, access);
    return this;
  }

  destroys(mask: number): this {
    this.code.clobbers[this.instruction] = mask;
    return this;
  }

  /** `from` may be a recipe. */
  copy(to: Register, from: Register): void {
    this.begin(Form.Copy, 0);
    this.code.addOperand(to, Access.Write | Access.Anywhere);
    this.code.addOperand(from, Access.Read | Access.Anywhere);
  }

  /** The recipe for a constant. */
  constant(value: number | Immediate, size = 4): Register {
    return this.code.addRecipe({ kind: 'constant', value: typeof value === 'number' ? immediate(value) : value, size });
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
    const mayBeMemory = mnemonic < Mnemonic.Mov && (right === undefined || !isMemory(right));
    this.begin(Form.InPlace, mnemonic, size).writes(to, size, mayBeMemory ? Access.Foldable : 0);
    this.reads(left, size, Access.Tied | Access.Anywhere);
    if (right !== undefined) this.reads(right, size, Access.Foldable | Access.Throughout);
  }

  commutative(mnemonic: Mnemonic, to: Register, left: Register, right: Source, size: number): void {
    const mayBeMemory = mnemonic < Mnemonic.Imul && !isMemory(right);
    this.begin(Form.Commutative, mnemonic, size).writes(to, size, mayBeMemory ? Access.Foldable : 0);
    this.reads(left, size, Access.Tied | Access.Anywhere).reads(right, size, Access.Foldable | Access.Hinted);
  }

  /** `count` is a constant, or `cl` once the count has been copied there. */
  shift(mnemonic: Mnemonic, to: Register, from: Register, count: Register | Immediate, size: number): void {
    this.begin(Form.InPlace, mnemonic, size).writes(to, size, Access.Foldable);
    this.reads(from, size, Access.Tied | Access.Anywhere).reads(count, 1, Access.Throughout);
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

  loadAddress(to: Register, address: Address, size: number = this.word): void {
    this.begin(Form.Plain, Mnemonic.Lea).writes(to, size).reads(address, 0);
  }

  private showRegister(register: Register, size: number, access: Access): this {
    this.show(Shown.Register, size);
    this.code.addOperand(register, size === 1 && this.word === 4 ? access | Access.Restricted : access);
    return this;
  }

  private show(kind: Shown, size: number): this {
    const operand = this.code.operandCount - this.code.firstOperands[this.instruction];
    this.code.setField(this.instruction, Field.Shown + this.shownCount++, kind | (size << 2) | (operand << 8));
    return this;
  }
}
