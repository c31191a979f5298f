// Constants, symbols and slots as x86 operands.
//
// In position-independent code, x86-64 reaches its module's own symbols from the instruction pointer. x86-32 has no such
// addressing, so a function that needs a symbol first puts the address of the global offset table (GOT) in a register,
// and counts from that. On both, the address of a symbol that another module may define is loaded from the table.
import { Access, type Allocation, type CallPlan, hasZeroUpperHalf, type Register } from '@callframe/codegen';
import { bitsOf, isComparison, isLeaf, isVector, Op, Type, type Value, VECTOR_TYPES } from '@callframe/ir';
import {
  addressOf,
  difference,
  type Immediate,
  immediate,
  type Label,
  Mnemonic,
  memory,
  Register as Named,
} from '@callframe/isa-x86';
import { CodeBuilder } from '../code/builder.ts';
import { Form } from '../code/code.ts';
import { vectorMove } from '../code/mnemonics.ts';
import { Address, fixupFor, isImmediate, NO_REGISTER } from '../code/operands.ts';
import { allRegisters, Bank, bankOf, scratchVector } from '../code/registers.ts';

/** How many of an `f80`'s bytes mean something. */
export const EXTENDED_SIZE = 10;

/** The part of the selector that puts values in registers. */
export class ValueSelector extends CodeBuilder {
  /** In 32-bit position-independent code: the address of the GOT, once an instruction needs it. */
  private gotPointer: Register | undefined;
  readonly hasVectors: boolean = this.fn.mentionsVectors();
  private readonly hasWideVectors =
    this.hasVectors && VECTOR_TYPES.some((type) => bitsOf(type) > 128 && this.fn.mentions(type));
  /** The remats of vectors by their size and bits, so that a loop keeps each in one register. */
  private readonly vectorRemats = new Map<string, Register>();

  /** A constant that fits in an instruction. For a pair, that is its lower half. */
  immediate(value: Value): Immediate | undefined {
    const { fn } = this;
    const op = fn.op(value);
    if (this.isAbsolute(value)) return addressOf(fn.detail<Op.Symbol>(value));
    if (op !== Op.Constant) return undefined;
    const small = fn.smallConstant(value);
    if (small !== undefined) return immediate(small);
    const fits = this.word === 4 && this.classOf(value) === Bank.General;
    return fits ? immediate(Number(BigInt.asIntN(32, fn.bits(value)))) : undefined;
  }

  /** Whether a value is a symbol whose address is a constant that fits in an instruction. */
  isAbsolute(value: Value): boolean {
    const { fn, unit } = this;
    return fn.op(value) === Op.Symbol && unit.hasShortAddresses && !unit.threadLocals.has(fn.detail<Op.Symbol>(value));
  }

  registerOrImmediate(value: Value): Register | Immediate {
    return this.immediate(value) ?? this.register(value);
  }

  /** The upper half of a pair, if it is known. */
  upperConstant(value: Value): number | undefined {
    const { fn } = this;
    const op = fn.op(value);
    if (op === Op.Constant) return Number(BigInt.asIntN(32, fn.bits(value) >> 32n));
    if (op === Op.ZExt || op === Op.PtrToInt || isComparison(op)) return 0;
    if ((op !== Op.LShr && op !== Op.And) || fn.op(fn.operand(value, 1)) !== Op.Constant) return undefined;
    const constant = fn.bits(fn.operand(value, 1));
    const clearsUpperHalf = op === Op.LShr ? (constant & 32n) !== 0n : constant >> 32n === 0n;
    return clearsUpperHalf ? 0 : undefined;
  }

  upperOrImmediate(value: Value): Register | Immediate {
    const constant = this.upperConstant(value);
    return constant === undefined ? this.upperResult(value) : immediate(constant);
  }

  upperRegister(value: Value): Register {
    return this.inRegister(this.upperOrImmediate(value), 4);
  }

  upperSource(value: Value): Register {
    const upper = this.upperOrImmediate(value);
    return isImmediate(upper) ? this.constant(upper) : upper;
  }

  /** The address of a label that will be in the same program or shared library as the code. */
  nearAddress(label: Label): Address {
    return this.unit.usesGotPointer ? this.fromGotPointer(label, 'gotoff') : Address.of(fixupFor(label));
  }

  /** The address of a symbol, unless that must be loaded from the GOT. */
  symbolAddress(name: string): Address | undefined {
    const { module, threadLocals } = this.unit;
    if (!threadLocals.has(name)) return this.unit.isPreemptible(name) ? undefined : this.nearAddress(name);
    if (module.symbols.get(name)?.kind === 'import') return undefined;
    // The local exec model: the program's own variables lie at a fixed distance from the thread pointer.
    const address = Address.in(this.threadPointer());
    address.symbol = fixupFor(name, this.word === 8 ? 'tpoff' : 'ntpoff');
    return address;
  }

  /** In 32-bit position-independent code: the register that holds the address of the GOT. */
  gotRegister(): Register {
    this.gotPointer ??= this.temporary();
    return this.gotPointer;
  }

  /** Read-only memory that holds these bits. */
  pooled(bits: bigint, size: number): Address {
    return this.nearAddress(this.poolConstant(bits, size));
  }

  /** The address of a plain slot, or of the room in which an over-aligned one lies. */
  slotAddress(slot: Value): Address {
    return Address.at(this.frame.placeOf(this.fn.detail<Op.Slot>(slot)));
  }

  /** A remat or a register for a float or a vector. */
  floatConstant(bits: bigint, size: number, bank: Bank): Register {
    const key = `${size} ${bank} ${bits}`;
    const known = this.vectorRemats.get(key);
    if (known !== undefined) return known;
    const isComputed = bank === Bank.Vector && this.isComputed(bits, size);
    const source = isComputed
      ? this.constant(bits === 0n ? 0 : -1, size)
      : this.loadConstant(this.pooled(bits, size), bank, size);
    if (source < 0) this.vectorRemats.set(key, source);
    return source;
  }

  /** A constant vector as a source operand: in memory, unless it is cheap to make or a loop can keep it in a register. */
  vectorConstant(bits: bigint, size: number): Register | Address {
    if (!this.isComputed(bits, size) && (!this.hoistingLoop() || this.unit.usesGotPointer))
      return this.pooled(bits, size);
    return this.fromRemat(this.floatConstant(bits, size, Bank.Vector), Bank.Vector, size);
  }

  /** No convention preserves the upper half of a ymm register, and `vzeroupper` clears them all. */
  override clobbersOf(name: string | undefined, plan: CallPlan): readonly Register[] {
    const usual = super.clobbersOf(name, plan);
    if (!this.hasWideVectors) return usual;
    return allRegisters(this.word).filter((each) => bankOf(each) === Bank.Vector || usual.includes(each));
  }

  /** At the function's entry: sets the GOT pointer, if any instruction has asked for it. */
  selectGotPointer(): void {
    if (this.gotPointer === undefined) return;
    this.expand((writer) => {
      const pointer = writer.shown(0);
      const here = writer.loadInstructionPointer(pointer);
      writer.stream.emit(Mnemonic.Add, pointer, difference('_GLOBAL_OFFSET_TABLE_', here));
    });
    this.writes(this.gotPointer, this.word);
  }

  /** Moves between spill slots pass through a vector register, and a checked frame saves every general register. */
  override hiddenClobbers({ spillSlots }: Allocation): Register[] {
    const checked = this.unit.checksFrames
      ? allRegisters(this.word).filter((each) => bankOf(each) === Bank.General)
      : [];
    return spillSlots.length > 0 ? [...checked, scratchVector(this.word)] : checked;
  }

  /** Few of x86-32's registers have a low byte. */
  override canStoreOnArrival(parameter: Value): boolean {
    return this.size(parameter) > 1 || this.word === 8;
  }

  protected override keepsRegister(conversion: Value): boolean {
    const { fn } = this;
    if (fn.op(conversion) === Op.Bitcast)
      return isVector(fn.type(conversion)) && isVector(fn.type(fn.operand(conversion, 0)));
    if (fn.op(conversion) !== Op.ZExt || this.word === 4) return super.keepsRegister(conversion);
    const operand = fn.operand(conversion, 0);
    return fn.type(operand) === Type.I32 && !isLeaf(fn.op(operand)) && hasZeroUpperHalf(fn, operand);
  }

  protected materialize(leaf: Value): Register {
    const { fn } = this;
    const op = fn.op(leaf);
    if (op === Op.Slot) return this.materializeSlot(leaf);
    const small = this.immediate(leaf);
    if (small) return this.constant(small, this.width(leaf));
    if (op === Op.Symbol) return this.materializeSymbol(fn.detail<Op.Symbol>(leaf));
    const bank = this.classOf(leaf);
    if (bank === Bank.General) return this.constant(immediate(fn.bits(leaf)), this.size(leaf));
    return this.floatConstant(fn.bits(leaf), this.size(leaf), bank);
  }

  /** Whether one instruction makes a constant in a vector register from nothing: zero, or a vector of all ones. */
  private isComputed(bits: bigint, size: number): boolean {
    return bits === 0n || ((size === 16 || (size === 32 && this.has('avx2'))) && BigInt.asIntN(8 * size, bits) === -1n);
  }

  private materializeSlot(value: Value): Register {
    const slot = this.fn.detail<Op.Slot>(value);
    const padding = this.frame.paddingOf(slot);
    if (padding === 0) return this.addressRemat(this.frame.placeOf(slot));
    const [inside, aligned] = [this.temporary(), this.temporary()];
    this.loadAddress(inside, this.slotAddress(value).plus(padding));
    this.inPlace(Mnemonic.And, aligned, inside, immediate(-this.frame.alignmentOf(slot)), this.word);
    return aligned;
  }

  private materializeSymbol(name: string): Register {
    const { usesGotPointer, threadLocals } = this.unit;
    const address = this.symbolAddress(name) ?? (threadLocals.has(name) ? this.importedThreadLocal(name) : undefined);
    if (!address) {
      const entry = usesGotPointer ? this.fromGotPointer(name, 'got') : Address.of(fixupFor(name, 'gotpcrel'));
      return this.loadConstant(entry, Bank.General, this.word);
    }
    if (address.base === NO_REGISTER) return this.addRemat({ kind: 'address', address });
    const register = this.temporary();
    this.loadAddress(register, address);
    return register;
  }

  /** The first word of a thread's control block points at itself. */
  private threadPointer(): Register {
    const { word } = this;
    const self = memory(word, Named.None, 0, Named.None, 1, undefined, word === 8 ? Named.Fs : Named.Gs);
    const register = this.temporary();
    this.expand((writer) => writer.stream.emit(Mnemonic.Mov, writer.shown(0), self)).writes(register, word);
    return register;
  }

  /** The initial exec model: the GOT holds the variable's distance from the thread pointer. */
  private importedThreadLocal(name: string): Address {
    const address = Address.in(this.threadPointer());
    address.index = this.inRegister(Address.of(fixupFor(name, this.word === 8 ? 'gottpoff' : 'indntpoff')), this.word);
    return address;
  }

  /** A remat that loads from read-only memory. A remat cannot use the GOT pointer, so such a load is done here. */
  private loadConstant(address: Address, bank: Bank, size: number): Register {
    if (!this.unit.usesGotPointer) return this.addRemat({ kind: 'load', address, size });
    const register = this.temporary(size, bank);
    if (bank === Bank.Extended) {
      this.update(Mnemonic.Fld, address, undefined, EXTENDED_SIZE);
      this.begin(Form.Plain, Mnemonic.Fstp).writes(register, EXTENDED_SIZE, Access.Anywhere);
    } else {
      this.unary(bank === Bank.Vector ? vectorMove(size) : Mnemonic.Mov, register, size, address, size);
    }
    return register;
  }

  private fromGotPointer(label: Label, modifier: 'got' | 'gotoff'): Address {
    const address = Address.in(this.gotRegister());
    address.symbol = fixupFor(label, modifier);
    return address;
  }
}
