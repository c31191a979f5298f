import {
  type CompileError,
  compileError,
  countUses,
  Flag,
  hasTrait,
  type Block as IrBlock,
  type IrFunction,
  isComparison,
  isLeaf,
  NO_VALUE,
  Op,
  type Signature,
  Trait,
  type Value,
} from '@callframe/ir';
import { intTable } from '@callframe/ir/graph';
import type { Allocation } from '../allocate/allocation.ts';
import type { CallingRules, CallPlan } from '../calls/plan.ts';
import { splitSignature } from '../calls/wide-integers.ts';
import type { Block, Loop } from '../flow/graph.ts';
import { FrameContents, type FramePlace } from '../frame/contents.ts';
import { Access, COPY, INTEGER_CLASS, type MachineCode, Mark, type Register } from '../machine-code.ts';
import type { PooledConstant } from '../module/data.ts';
import type { Unit } from '../module/unit.ts';
import { ParameterHomes } from './parameter-homes.ts';
import { type Survey, survey } from './survey.ts';

/** Narrower integers are worked on at this size, and the bits above their own mean nothing. */
const NARROWEST_OPERATION = 4;
/** A constant is hoisted out of a loop if it is needed this many times for each entry into the loop. */
const WORTH_HOISTING = 1.5;
/** It is hoisted out of an outer loop too, if that has no more blocks than this. */
const SMALL_LOOP = 12;

/** All that the code of one function depends on, beside its `Unit`. */
export interface FunctionInputs {
  readonly fn: IrFunction;
  /** The function's index in its module, which keeps its labels apart from those of the others. */
  readonly ordinal: number;
  /** The registers that some internal functions are known to change. Any other changes what its convention allows. */
  readonly calleeClobbers: ReadonlyMap<string, readonly Register[]>;
  /** Where the instructions go. Whatever it holds is dropped. */
  readonly code: MachineCode;
}

/** A table of code addresses: for each entry, which exit of `block` it leads to. */
export interface JumpTable {
  readonly label: string;
  readonly block: Block;
  readonly exits: readonly number[];
}

/**
 * The state of instruction selection for one function. A target extends it with its instructions and operands.
 *
 * Selection runs backwards, users before what they use. A rule asks for each operand in the form that suits it, and
 * only a request for a register marks the value as needed. So an instruction that all its users have absorbed, into an
 * address, a memory operand or a branch, is never translated at all.
 */
export abstract class Selection<Rules extends CallingRules = CallingRules> {
  readonly fn: IrFunction;
  readonly code: MachineCode;
  /** The size of a pointer. */
  readonly word: number;
  /** How the function itself is called. Both have one parameter or result for each value, so two for an `i128`. */
  readonly signature: Signature;
  readonly plan: CallPlan<Rules>;
  readonly frame: FrameContents;
  readonly homes: ParameterHomes;
  readonly useCounts: Int32Array;
  /** The instructions whose work is done elsewhere, such as the store of a parameter that is already in its slot. */
  readonly redundant = new Set<Value>();
  /** By instruction: a redundant one whose value its rule must compute as well. See siblings.ts. */
  readonly siblings = new Map<Value, Value>();

  /** What the function needs beside its code: tables, constants, and the names of the target's helper routines. */
  readonly jumpTables: JumpTable[] = [];
  readonly constants: PooledConstant[] = [];
  readonly routines = new Set<string>();
  /** The registers that the callees of its tail calls change. */
  readonly tailClobbers = new Set<Register>();

  /** Set by a rule from an instruction that sets the condition flags to the last one that reads them. */
  keepsFlags = false;
  /** The latest machine instruction. */
  protected instruction = 0;
  private readonly inputs: FunctionInputs;
  private readonly facts: Survey;
  private currentBlock: Block;
  private assemblyCount = 0;
  private currentValue = NO_VALUE;
  /** By the id of the IR's block. */
  private readonly blocks: Block[];
  /** By value: its register or remat, and the register of a pair's upper half. Each is 0 until it is needed. */
  private readonly registers: Int32Array;
  private readonly upperRegisters: Int32Array;
  private readonly hoisted = new Map<Loop, Map<Register, Register>>();

  constructor(
    readonly unit: Unit<Rules>,
    inputs: FunctionInputs,
  ) {
    const { fn, code } = inputs;
    const { valueLimit, attributes } = fn;
    const table = intTable(3 * valueLimit);
    this.inputs = inputs;
    this.fn = fn;
    this.code = code;
    this.word = unit.machine.word;
    this.signature = splitSignature(fn.signature);
    this.plan = unit.plan(fn.name, fn.signature, fn.origin);
    this.frame = new FrameContents(unit.machine, attributes.stackProtector === true && !attributes.naked);
    this.homes = new ParameterHomes();
    this.useCounts = countUses(fn);
    this.facts = survey(unit, fn, this.frame, table.subarray(0, valueLimit));
    this.registers = table.subarray(valueLimit, 2 * valueLimit);
    this.upperRegisters = table.subarray(2 * valueLimit);
    code.reset();
    this.blocks = new Array(fn.blockLimit);
    for (const block of fn.blocks) this.blocks[block.id] = code.addBlock();
    this.currentBlock = code.blocks[0];
  }

  /** A remat for a constant, a symbol or a slot. If there can be none, a register that new instructions fill here. */
  protected abstract materialize(leaf: Value): Register;
  /** A remat for the address of a place on the stack. */
  abstract addressRemat(place: FramePlace): Register;
  /** A remat for an integer of at most a word. */
  abstract constant(value: number, size?: number): Register;
  /** A register or a remat for the upper half of a pair. */
  abstract upperSource(value: Value): Register;

  /** The registers that the target changes in writing the function, although no instruction lists them. */
  hiddenClobbers(_allocation: Allocation): readonly Register[] {
    return [];
  }

  /** Whether a parameter can be stored straight from the register in which it arrives. */
  canStoreOnArrival(_parameter: Value): boolean {
    return true;
  }

  /** The block and the IR instruction being translated. */
  get block(): Block {
    return this.currentBlock;
  }

  get origin(): Value {
    return this.currentValue;
  }

  get hasAssembly(): boolean {
    return this.facts.hasAssembly;
  }

  /** Whether a tail call may overwrite the function's own arguments on the stack. */
  get overwritesArguments(): boolean {
    return this.facts.overwritesArguments;
  }

  /** Makes the instructions that follow belong to an IR instruction of a block. */
  moveTo(block: Block, origin: Value): void {
    this.currentBlock = block;
    this.currentValue = origin;
    this.keepsFlags = false;
  }

  error(code: string, message: string, at: Value = this.origin): CompileError {
    return compileError(code, message, this.fn.position(at) ?? this.fn.origin);
  }

  size(value: Value): number {
    return this.unit.types[this.fn.type(value)].size;
  }

  /** The size at which an integer is worked on. */
  width(value: Value): number {
    return Math.max(NARROWEST_OPERATION, Math.min(this.size(value), this.word));
  }

  /** Whether a value takes two registers. A rule that asks for just one gets its lower half. */
  isPair(value: Value): boolean {
    return this.unit.types[this.fn.type(value)].isPair;
  }

  classOf(value: Value): number {
    return this.unit.types[this.fn.type(value)].registerClass;
  }

  /** The size of the virtual register that holds a value, or the lower half of a pair. */
  registerSize(value: Value): number {
    return this.classOf(value) === INTEGER_CLASS ? this.width(value) : this.size(value);
  }

  /**
   * Whether a later instruction reads the value from a register. Selection runs backwards, so all of those are known.
   */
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

  /** Whether `value` is an `op` that the current instruction may compute itself: its only user, in the same loop. */
  absorbs(value: Value, op: Op): boolean {
    return this.fn.op(value) === op && this.useCounts[value] === 1 && this.blockOf(value).loop === this.block.loop;
  }

  /** Whether `value` is a load that the current instruction may do itself, as memory cannot have changed since. */
  foldsLoad(value: Value): boolean {
    return this.useCounts[value] === 1 && this.repeatsLoad(value);
  }

  /** The same for a load that may have other users, as when each reads only a part of it. */
  repeatsLoad(value: Value): boolean {
    const { fn } = this;
    const { memoryVersions } = this.facts;
    return (
      fn.op(value) === Op.Load &&
      memoryVersions[value] === memoryVersions[this.origin] &&
      !(fn.flags(value) & Flag.Volatile)
    );
  }

  /** Whether `value` is a comparison that the current instruction should do again rather than keep in a register. */
  repeatsComparison(value: Value): boolean {
    const { fn } = this;
    const op = fn.op(value);
    if (!isComparison(op)) return false;
    if (this.blockOf(value) === this.block || this.absorbs(value, op)) return true;
    // When the other operand is a constant, keeping this one alive takes no more registers than keeping the result
    // would.
    const left = fn.operand(value, 0);
    const isAgainstConstant =
      hasTrait(op, Trait.IntegerComparison) && fn.smallConstant(fn.operand(value, 1)) !== undefined;
    return isAgainstConstant && !this.isPair(left) && fn.op(left) !== Op.Load;
  }

  /** Keeps loads from being folded into the current instruction, which writes memory before it reads all operands. */
  forbidFolding(): void {
    this.facts.memoryVersions[this.origin] = -1;
  }

  /** Whether a slot's address is a fixed place in the frame, which that of an over-aligned slot is not. */
  isPlainSlot(value: Value): boolean {
    return this.frame.paddingOf(this.fn.detail<Op.Slot>(value)) === 0;
  }

  temporary(size: number = this.word, registerClass: number = INTEGER_CLASS): Register {
    return this.code.addRegister(registerClass, Math.max(size, NARROWEST_OPERATION));
  }

  /** The register that an instruction or parameter puts its value in. */
  result(value: Value): Register {
    this.registers[value] ||= this.temporary(this.registerSize(value), this.classOf(value));
    return this.registers[value];
  }

  upperResult(value: Value): Register {
    this.upperRegisters[value] ||= this.temporary();
    return this.upperRegisters[value];
  }

  /** A register that holds a value. */
  register(value: Value): Register {
    const source = this.copySource(value);
    return source >= 0 ? source : this.fromRemat(source, this.classOf(value), this.registerSize(value));
  }

  /** A register or a remat for a value, as a copy can read either. */
  copySource(value: Value): Register {
    const { fn, code, registers } = this;
    const op = fn.op(value);
    if (isLeaf(op)) {
      const source = registers[value] || this.materialize(value);
      if (source < 0) registers[value] = source;
      return source;
    }
    if (op === Op.Parameter && registers[value] === 0) {
      const place = this.frame.parameterPlaces.get(value);
      if (place) registers[value] = this.addressRemat(place);
    }
    if (!hasTrait(op, Trait.Conversion) || !this.keepsRegister(value)) return this.result(value);
    const source = this.copySource(fn.operand(value, 0));
    if (source >= 0) code.sizes[source] = Math.max(code.sizes[source], this.width(value));
    return source;
  }

  /** A register that holds a remat's value. The value is computed here, or before the loop if that runs less often. */
  fromRemat(remat: Register, registerClass: number, size: number): Register {
    if (remat >= 0) return remat;
    const { code } = this;
    const loop = this.hoistingLoop();
    if (!loop) {
      const register = code.addRegister(registerClass, size, remat);
      this.copy(register, remat);
      return register;
    }
    const known = this.hoisted.get(loop) ?? new Map<Register, Register>();
    let register = known.get(remat);
    if (register === undefined) {
      register = code.addRegister(registerClass, size, remat);
      for (const edge of loop.header.entries) code.addEdgeCopy(edge, register, edge.isBackward ? register : remat);
      this.hoisted.set(loop, known.set(remat, register));
    }
    return register;
  }

  /** Starts an instruction. The calls after it add its operands, so whatever computes those must be written first. */
  addInstruction(opcode: number, width = 0): number {
    const { code } = this;
    this.instruction = code.addInstruction(opcode, width);
    code.origins[this.instruction] = this.currentValue;
    if (this.keepsFlags) code.marks[this.instruction] = Mark.KeepsFlags;
    return this.instruction;
  }

  /** Gives the latest instruction an operand, such as a register that a call reads. */
  implies(register: Register, access: Access): this {
    this.code.addOperand(register, access);
    return this;
  }

  /** Says which machine registers the latest instruction destroys. */
  destroys(registers: readonly Register[]): this {
    this.code.clobbers[this.instruction] = registers;
    return this;
  }

  marks(mark: Mark): this {
    this.code.marks[this.instruction] |= mark;
    return this;
  }

  /** `from` may be a remat. */
  copy(to: Register, from: Register): void {
    this.addInstruction(COPY);
    this.implies(to, Access.Write | Access.Anywhere).implies(from, Access.Read | Access.Anywhere);
  }

  /** The registers that a call changes. `name` is absent for a call through a pointer. */
  clobbersOf(name: string | undefined, { rules }: CallPlan): readonly Register[] {
    const known = name === undefined ? undefined : this.inputs.calleeClobbers.get(name);
    return known ?? rules.clobbered;
  }

  /** The label of read-only memory that holds these bits, aligned to its size. */
  poolConstant(bits: bigint, size: number): string {
    const label = `.LC${size}_${BigInt.asUintN(8 * size, bits).toString(16)}`;
    this.constants.push({ label, bits, size });
    return label;
  }

  /** Gives the label of a table of addresses for the current `jumptable` instruction. */
  addJumpTable(): string {
    const label = `.LT${this.inputs.ordinal}_${this.jumpTables.length}`;
    this.jumpTables.push({ label, block: this.block, exits: this.fn.detail<Op.JumpTable>(this.origin) });
    return label;
  }

  /** A number that no other inline assembly in the module has, as `%=` gives it. */
  nextAssemblyNumber(): number {
    return this.inputs.ordinal + this.unit.module.symbols.size * this.assemblyCount++;
  }

  /** Whether a conversion's result is already in its operand's register. A target may know of more such cases. */
  protected keepsRegister(conversion: Value): boolean {
    const { fn } = this;
    const op = fn.op(conversion);
    const keepsLowBits = hasTrait(op, Trait.Resize) || op === Op.PtrToInt || op === Op.IntToPtr;
    return keepsLowBits && this.size(fn.operand(conversion, 0)) >= Math.min(this.size(conversion), this.word);
  }

  /** The loop before which the current block's constants are best made, if any. */
  protected hoistingLoop(): Loop | undefined {
    let { loop } = this.block;
    if (!this.unit.optimizes || !loop?.isNatural) return undefined;
    if (this.block.frequency * loop.trips < WORTH_HOISTING * loop.header.frequency) return undefined;
    while (loop.parent?.isNatural && loop.parent.blocks.length <= SMALL_LOOP) loop = loop.parent;
    return loop;
  }
}
