import type { Block, Loop, Register } from '@callframe/codegen';
import {
  alignmentOf,
  type CompileError,
  compileError,
  countUses,
  type DataType,
  Flag,
  type Block as IrBlock,
  type IrFunction,
  isScalar,
  Op,
  type Slot,
  sizeOf,
  Type,
  type Value,
} from '@callframe/ir';
import { addressOf, type Immediate, immediate, type Label, Mnemonic } from '@callframe/isa-x86';
import { CodeBuilder } from '../code/builder.ts';
import type { Address, Source } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import type { CallPlan } from '../conventions/plan.ts';
import type { Unit } from '../program/unit.ts';
import { matchAddress } from './address.ts';
import { vectorMove } from './floats.ts';
import { gotEntry, nearAddress } from './position-independent.ts';
import { hasZeroUpperHalf } from './upper-half.ts';
import { loadExtended } from './x87.ts';

/** What the stack pointer is a multiple of at every call. */
export const STACK_ALIGNMENT = 16;
/** A constant is hoisted out of an outer loop too, if that has no more blocks than this. */
const SMALL_LOOP = 12;

/** By type; a pointer's is the machine's word. */
const SIZES = [0, 1, 2, 4, 8, 4, 8, 16];

const CANARY_TIER = 3;

/** Under the stack protector, byte arrays lie next to the canary, other arrays below them, and all else below those. */
function tierOf(type: DataType): number {
  if (isScalar(type) || type.kind === 'va-list') return 0;
  if (type.kind === 'array') return type.element === Type.I8 ? 2 : Math.max(1, tierOf(type.element));
  return type.fields.reduce((highest: number, field) => Math.max(highest, tierOf(field)), 0);
}

/** A table of code addresses: for each entry, which exit of `block` it leads to. */
export interface JumpTable {
  readonly label: Label;
  readonly block: Block;
  readonly exits: readonly number[];
}

/**
 * The state of instruction selection for one function.
 *
 * Selection runs backwards, users before what they use. A rule asks for each operand in the form that suits it, and
 * only a request for a register marks the value as needed. So an instruction that all its users have absorbed, into an
 * address, a memory operand or a branch, is never translated at all.
 */
export class Selector extends CodeBuilder {
  readonly unit: Unit;
  readonly fn: IrFunction;
  readonly plan: CallPlan;
  readonly useCounts: Int32Array;
  /** By the id of the IR's block. */
  readonly blocks: Block[] = [];
  /** The block being translated. */
  block: Block;
  /** By value: a number that two instructions share only if nothing between them can change memory. */
  readonly epochs: Int32Array;
  readonly slotAddresses = new Map<Slot, Address>();
  /** The aggregate parameters that lie at a known place in the frame. */
  readonly parameterAddresses = new Map<Value, Address>();
  /** The slots that parameters go to straight from their registers, as in a textbook's prologue. */
  readonly arrivalSlots = new Map<Value, Slot>();
  /** The stores and copies that would put a parameter where it already is. */
  readonly needless = new Set<Value>();
  readonly jumpTables: JumpTable[] = [];
  /** By machine block: whether it calls, or in another way needs the frame to be there. */
  readonly framedBlocks = new Set<Block>();
  /** Whether the stack pointer moves as the body runs, so that the frame needs a pointer of its own. */
  hasFramePointer = false;
  /** The most that any call puts on the stack, if that room is part of the frame. */
  outgoingSize = 0;
  /** Whether it moves by amounts that are not known beforehand. */
  hasDynamicStack = false;
  /** Whether a tail call overwrites the function's own arguments. */
  overwritesArguments = false;
  /** A mask of the registers that the callees of its tail calls change. */
  changedAfterLeaving = 0;
  /** Where the caller wants a result that does not fit in registers. */
  resultAddress: Register = 0;
  startsArgumentList = false;
  hasAssembly = false;
  /** Where a variadic function keeps its argument registers. */
  registerSaveArea: Address | undefined;
  /** The stack protector's copy of the canary, if the function has one. */
  readonly canary: Address | undefined;
  /** In 32-bit position-independent code: the address of the global offset table, once an instruction needs it. */
  gotPointer: Register | undefined;
  /** By value: its register and, on x86-32, that of an `i64`'s upper half; 0 until it is needed. */
  private readonly registers: Int32Array;
  private readonly upperRegisters: Int32Array;
  private readonly hoisted = new Map<Loop, Map<Register, Register>>();

  constructor(unit: Unit, fn: IrFunction) {
    super(unit.code, unit.architecture.word);
    const { valueLimit } = fn;
    const table = new Int32Array(3 * valueLimit);
    this.unit = unit;
    this.fn = fn;
    this.plan = unit.callees.plan(fn.name, fn.signature, fn.origin);
    this.useCounts = countUses(fn);
    this.epochs = table.subarray(0, valueLimit);
    this.registers = table.subarray(valueLimit, 2 * valueLimit);
    this.upperRegisters = table.subarray(2 * valueLimit);
    this.code.reset();
    for (const block of fn.blocks) this.blocks[block.id] = this.code.addBlock();
    this.block = this.code.blocks[0];
    if (fn.attributes.stackProtector && !fn.attributes.naked) {
      const { word } = this;
      this.canary = this.addLocal({ size: word, alignment: word, tier: CANARY_TIER, role: 'local', name: 'canary' });
    }
  }

  error(code: string, message: string): CompileError {
    return compileError(code, message, this.fn.position(this.origin as Value) ?? this.fn.origin);
  }

  sizeOfType(type: Type): number {
    return type === Type.Ptr ? this.word : SIZES[type];
  }

  size(value: Value): number {
    return this.sizeOfType(this.fn.type(value));
  }

  /** The size at which an integer is worked on. The bits above a narrow one's own mean nothing. */
  width(value: Value): number {
    return Math.max(4, Math.min(this.size(value), this.word));
  }

  /** Whether a value takes two registers. Those that ask for just one get its lower half. */
  isPair(value: Value): boolean {
    return this.word === 4 && this.fn.type(value) === Type.I64;
  }

  bank(value: Value): Bank {
    return this.bankOfType(this.fn.type(value));
  }

  bankOfType(type: Type): Bank {
    if (type < Type.F32 || type === Type.Ptr) return Bank.General;
    return type === Type.F80 ? Bank.Extended : Bank.Vector;
  }

  /** Whether any user that has been translated so far, which means any later one, reads it from a register. */
  isNeeded(value: Value): boolean {
    return (this.registers[value] | this.upperRegisters[value]) !== 0;
  }

  isUpperNeeded(value: Value): boolean {
    return this.upperRegisters[value] !== 0;
  }

  isLowerNeeded(value: Value): boolean {
    return this.registers[value] !== 0;
  }

  blockOf(value: Value): Block {
    return this.blockFor(this.fn.blockOf(value));
  }

  blockFor(block: IrBlock): Block {
    return this.blocks[block.id];
  }

  /** Whether the instruction being translated may compute `value` itself, as nothing else will or it is no dearer. */
  absorbs(value: Value, op: Op): boolean {
    return this.fn.op(value) === op && this.useCounts[value] === 1 && this.blockOf(value).loop === this.block.loop;
  }

  /** The register that an instruction or parameter puts its value in. */
  result(value: Value): Register {
    if (this.registers[value] === 0) this.registers[value] = this.temporaryLike(value);
    return this.registers[value];
  }

  upperResult(value: Value): Register {
    if (this.upperRegisters[value] === 0) this.upperRegisters[value] = this.temporary(4);
    return this.upperRegisters[value];
  }

  temporaryLike(value: Value): Register {
    const bank = this.bank(value);
    return this.temporary(bank === Bank.General ? this.width(value) : this.size(value), bank);
  }

  register(value: Value): Register {
    const register = this.copySource(value);
    return register >= 0
      ? register
      : this.fromRecipe(register, this.bank(value), this.bank(value) ? this.size(value) : this.width(value));
  }

  /** A register or a recipe. */
  copySource(value: Value): Register {
    const { fn } = this;
    const op = fn.op(value);
    if (op <= Op.Slot) {
      if (op === Op.Slot && !this.isPlainSlot(value)) return this.alignedSlot(value);
      const source = this.registers[value] || this.recipeFor(value);
      if (source < 0) this.registers[value] = source;
      return source;
    }
    if (op === Op.Parameter && this.registers[value] === 0) {
      const address = this.parameterAddresses.get(value);
      if (address) this.registers[value] = this.code.addRecipe({ kind: 'address', address });
    }
    if (op < Op.SExt || op > Op.IntToPtr || !this.isSameBits(value)) return this.result(value);
    const register = this.copySource(fn.operand(value, 0));
    if (register >= 0) this.code.sizes[register] = Math.max(this.code.sizes[register], this.width(value));
    return register;
  }

  /** A constant that fits in an instruction. */
  immediate(value: Value): Immediate | undefined {
    const { fn } = this;
    const op = fn.op(value);
    if (op === Op.Symbol && this.unit.hasShortAddresses) return addressOf(fn.detail<Op.Symbol>(value));
    if (op !== Op.Constant) return undefined;
    const small = fn.smallConstant(value);
    if (small !== undefined) return immediate(small);
    return this.word === 4 && this.bank(value) === Bank.General
      ? immediate(Number(BigInt.asIntN(32, fn.bits(value))))
      : undefined;
  }

  /** Whether the instruction being translated may read a load's memory in its stead. */
  foldsLoad(value: Value): boolean {
    const { fn, epochs } = this;
    return (
      fn.op(value) === Op.Load &&
      this.useCounts[value] === 1 &&
      epochs[value] === epochs[this.origin] &&
      !(fn.flags(value) & Flag.Volatile)
    );
  }

  /** For an operand that is read at `size` bytes. */
  registerOrMemory(value: Value, size: number): Register | Address {
    const { fn } = this;
    if (this.foldsLoad(value) && this.size(value) >= size) return this.address(fn.operand(value, 0));
    if (fn.op(value) === Op.Constant && this.bank(value) !== Bank.General && !this.hoistingLoop()) {
      return this.pooled(fn.bits(value), this.size(value));
    }
    return this.register(value);
  }

  registerOrImmediate(value: Value): Register | Immediate {
    return this.immediate(value) ?? this.register(value);
  }

  source(value: Value, size: number): Source {
    return this.immediate(value) ?? this.registerOrMemory(value, size);
  }

  address(pointer: Value): Address {
    return matchAddress(this, pointer);
  }

  /** An integer in a register, widened to at least `size` bytes. */
  extended(value: Value, isSigned: boolean, size: number): Register {
    const from = this.size(value);
    if (from >= size) return this.register(value);
    const register = this.temporary(size);
    this.extend(register, size, value, isSigned);
    return register;
  }

  extend(to: Register, size: number, value: Value, isSigned: boolean): void {
    const from = this.size(value);
    const small = this.fn.smallConstant(value);
    if (small !== undefined) {
      this.copy(
        to,
        isSigned ? this.constant(small, size) : this.constant(from < 4 ? small & ((1 << (8 * from)) - 1) : small),
      );
    } else if (from === 4 && !isSigned && hasZeroUpperHalf(this.fn, value) && !this.foldsLoad(value)) {
      const register = this.register(value);
      this.code.sizes[register] = 8;
      this.copy(to, register);
    } else {
      const mnemonics = from === 4 ? [Mnemonic.Mov, Mnemonic.Movsxd] : [Mnemonic.Movzx, Mnemonic.Movsx];
      this.unary(mnemonics[Number(isSigned)], to, isSigned ? size : 4, this.registerOrMemory(value, from), from);
    }
  }

  /** A register with a recipe's value: made here, or before the loop if this runs more often than that is entered. */
  fromRecipe(recipe: Register, bank: Bank, size: number): Register {
    if (recipe >= 0) return recipe;
    const { code } = this;
    const loop = this.hoistingLoop();
    if (!loop) {
      const register = code.addRegister(bank, size, recipe);
      this.copy(register, recipe);
      return register;
    }
    const known = this.hoisted.get(loop) ?? new Map<Register, Register>();
    let register = known.get(recipe);
    if (register === undefined) {
      register = code.addRegister(bank, size, recipe);
      for (const edge of loop.header.entries) code.addEdgeCopy(edge, register, edge.isBackward ? register : recipe);
      this.hoisted.set(loop, known.set(recipe, register));
    }
    return register;
  }

  vectorRecipe(bits: bigint, size: number): Register {
    return bits === 0n ? this.constant(0, size) : this.loadOf(this.pooled(bits, size), Bank.Vector, size);
  }

  /** Read-only memory that holds these bits. */
  pooled(bits: bigint, size: number): Address {
    return nearAddress(this, this.unit.constant(bits, size).symbol);
  }

  slotAlignment(slot: Slot): number {
    const { layout } = this.unit.architecture;
    const isLargeArray = !isScalar(slot.type) && slot.type.kind === 'array' && sizeOf(layout, slot.type) >= 16;
    return Math.max(slot.alignment ?? alignmentOf(layout, slot.type), isLargeArray && this.word === 8 ? 16 : 1);
  }

  /** Whether a slot lies at a fixed place in the frame. */
  isPlainSlot(value: Value): boolean {
    return this.slotAlignment(this.fn.detail<Op.Slot>(value)) <= STACK_ALIGNMENT;
  }

  /** The frame is aligned only as far as the stack is, so a slot that wants more gets room to align itself in. */
  slotAddress(slot: Slot): Address {
    let address = this.slotAddresses.get(slot);
    if (!address) {
      const alignment = this.slotAlignment(slot);
      address = this.addLocal({
        size: sizeOf(this.unit.architecture.layout, slot.type) + Math.max(alignment - STACK_ALIGNMENT, 0),
        alignment: Math.min(alignment, STACK_ALIGNMENT),
        tier: this.canary ? tierOf(slot.type) : 0,
        role: 'local',
        name: slot.name,
        type: isScalar(slot.type) && alignment <= STACK_ALIGNMENT ? slot.type : undefined,
      });
      this.slotAddresses.set(slot, address);
    }
    return address;
  }

  private alignedSlot(value: Value): Register {
    const slot = this.fn.detail<Op.Slot>(value);
    const alignment = this.slotAlignment(slot);
    const [inside, aligned] = [this.temporary(), this.temporary()];
    this.loadAddress(inside, this.slotAddress(slot).plus(alignment - STACK_ALIGNMENT));
    this.inPlace(Mnemonic.And, aligned, inside, immediate(-alignment), this.word);
    return aligned;
  }

  private hoistingLoop(): Loop | undefined {
    let { loop } = this.block;
    if (!this.unit.optimizes || !loop?.isNatural || this.block.frequency * loop.trips < 1.5 * loop.header.frequency) {
      return undefined;
    }
    while (loop.parent?.isNatural && loop.parent.blocks.length <= SMALL_LOOP) loop = loop.parent;
    return loop;
  }

  /** Whether a conversion's result is already in its operand's register. */
  private isSameBits(value: Value): boolean {
    const { fn } = this;
    const op = fn.op(value);
    const operand = fn.operand(value, 0);
    if (op === Op.Trunc) return true;
    if (op === Op.ZExt && this.word === 8) {
      return fn.type(operand) === Type.I32 && fn.op(operand) > Op.Slot && hasZeroUpperHalf(fn, operand);
    }
    const keepsLowBits = op === Op.PtrToInt || op === Op.IntToPtr || op === Op.ZExt || op === Op.SExt;
    return keepsLowBits && this.size(operand) >= Math.min(this.size(value), this.word);
  }

  private recipeFor(leaf: Value): Register {
    const { fn, code, unit } = this;
    const op = fn.op(leaf);
    if (op === Op.Slot) return code.addRecipe({ kind: 'address', address: this.slotAddress(fn.detail<Op.Slot>(leaf)) });
    const small = this.immediate(leaf);
    if (small) return this.constant(small, this.width(leaf));
    if (op === Op.Symbol) {
      const name = fn.detail<Op.Symbol>(leaf);
      if (unit.isOutOfReach(name)) return this.loadOf(gotEntry(this, name), Bank.General, this.word);
      const address = nearAddress(this, name);
      if (!unit.usesGotPointer) return code.addRecipe({ kind: 'address', address });
      const register = this.temporary();
      this.loadAddress(register, address);
      return register;
    }
    const bits = fn.bits(leaf);
    const bank = this.bank(leaf);
    const size = this.size(leaf);
    if (bank === Bank.General) return this.constant(immediate(bits), size);
    return bank === Bank.Vector ? this.vectorRecipe(bits, size) : this.loadOf(this.pooled(bits, size), bank, size);
  }

  /** A recipe that loads from read-only memory. A recipe cannot use the GOT pointer, so such a load is done here. */
  private loadOf(address: Address, bank: Bank, size: number): Register {
    if (!this.unit.usesGotPointer) return this.code.addRecipe({ kind: 'load', address, size });
    const register = this.temporary(size, bank);
    if (bank === Bank.Extended) loadExtended(this, register, address);
    else this.unary(bank === Bank.Vector ? vectorMove(size) : Mnemonic.Mov, register, size, address, size);
    return register;
  }
}
