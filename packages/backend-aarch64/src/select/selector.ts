import { Access, Anchor, type FramePlace, hasZeroUpperHalf, Mark, type Register, Selection } from '@callframe/codegen';
import { bitsOf, floatToNumber, isComparison, isLeaf, isVector, Op, Type, type Value } from '@callframe/ir';
import { floatImmediate, immediate, isFloatImmediate, register, View, ZERO_NUMBER } from '@callframe/isa-aarch64';
import {
  type Address,
  type Argument,
  type Detail,
  def,
  type ExpansionWriter,
  Opcode,
  type Remat,
  type Use,
  use,
} from '../code.ts';
import { Bank, viewOf } from '../registers.ts';

/** Sixteen bytes of 1. Times a byte, it gives sixteen of that byte. */
export const EVERY_BYTE = (1n << 128n) / 255n;

/** How many instructions an expansion may write, unless it says otherwise. */
const USUAL_EXPANSION = 16;

/** What the rules of selection work with: the kit's `Selection`, with this processor's instructions and constants. */
export class Selector extends Selection {
  /** By machine instruction. */
  readonly details: Detail[] = [];
  readonly remats: Remat[] = [];
  /** Set by `vastart`: where the function's entry must put the argument registers that no named parameter has. */
  saveArea: Address | undefined;
  private readonly knownRemats = new Map<string, Register>();

  /** Adds an instruction. Whatever computes its operands has been added by the time that they are passed. */
  emit(mnemonic: string, ...operands: Argument[]): void {
    this.begin(Opcode.Plain).describe({ mnemonic, operands });
  }

  /** Adds an instruction whose code `expand` writes, once the operands have their registers. */
  expand(operands: readonly Argument[], expand: (writer: ExpansionWriter) => void, length = USUAL_EXPANSION): this {
    return this.begin(Opcode.Expansion).describe({ mnemonic: '', operands, expand, length });
  }

  begin(opcode: Opcode): this {
    this.addInstruction(opcode);
    return this;
  }

  /** Says what the latest instruction is. The kit wants the operands that are written before the others. */
  describe(detail: Detail): this {
    this.details[this.instruction] = detail;
    for (const operand of detail.operands)
      if (typeof operand === 'object' && operand.kind === 'use' && operand.access & Access.Write) this.declare(operand);
    for (const operand of detail.operands) {
      if (typeof operand !== 'object') continue;
      if (operand.kind === 'use' && !(operand.access & Access.Write)) this.declare(operand);
      if (operand.kind !== 'place') continue;
      if ('kind' in operand.base) this.declare(operand.base);
      else if (operand.base.anchor === Anchor.Local) this.marks(Mark.UsesFrame);
      if (operand.index) this.declare(operand.index);
    }
    return this;
  }

  /** The view in which a value is worked on. For a vector, that is all 128 bits as one. */
  view(value: Value): View {
    return viewOf(this.classOf(value) === Bank.General, this.size(value));
  }

  /** A value as a source operand. */
  read(value: Value, view: View = this.view(value)): Use {
    return use(this.register(value), view);
  }

  /** The same, where the instruction can name the zero register. */
  readOrZero(value: Value, view: View = this.view(value)): Argument {
    return this.fn.smallConstant(value) === 0 ? register(view, ZERO_NUMBER) : this.read(value, view);
  }

  /** A value as the operand that receives it. */
  write(value: Value, view: View = this.view(value)): Use {
    return def(this.result(value), view);
  }

  /** Adds an instruction whose result is a new register, and gives that as a source operand. */
  compute(mnemonic: string, view: View, ...sources: Argument[]): Use {
    const result = view <= View.X ? this.temporary(view === View.X ? 8 : 4) : this.temporary(16, Bank.Vector);
    this.emit(mnemonic, def(result, view), ...sources);
    return use(result, view);
  }

  /** An integer constant as a source operand. */
  readConstant(value: number, size: number): Use {
    return use(this.fromRemat(this.constant(value, size), Bank.General, size), viewOf(true, size));
  }

  /**
   * Whether `value` is an `op` that the current instruction should repeat as part of an operand, where it is free. That
   * keeps the operation's source alive instead, so it is pointless once something needs the result itself.
   */
  repeats(value: Value, op: Op): boolean {
    return this.fn.op(value) === op && !this.isNeeded(value) && this.blockOf(value).loop === this.block.loop;
  }

  /** Whether all the bits of a value's register above its own are zero. */
  isZeroExtended(value: Value): boolean {
    const op = this.fn.op(value);
    if (this.size(value) === 4) return !isLeaf(op) && hasZeroUpperHalf(this.fn, value);
    return op === Op.Load || isComparison(op);
  }

  /** Equal remats get one number, so that a loop hoists each value once. */
  addRemat(remat: Remat): Register {
    const key = keyOf(remat);
    let number = this.knownRemats.get(key);
    if (number === undefined) {
      number = ~(this.remats.push(remat) - 1);
      this.knownRemats.set(key, number);
      if ('place' in remat && remat.place.anchor === Anchor.Local) this.code.frameRemats.add(number);
    }
    return number;
  }

  constant(value: number | bigint, size = 4): Register {
    return this.addRemat({ kind: 'integer', value, size });
  }

  addressRemat(place: FramePlace): Register {
    return this.addRemat({ kind: 'address', place, size: 8 });
  }

  /** A remat for the bits of a float or a vector. */
  floatConstant(bits: bigint, type: Type): Register {
    const size = bitsOf(type) / 8;
    const byte = bits & 255n;
    if (bits === BigInt.asUintN(8 * size, byte * EVERY_BYTE))
      return this.addRemat({ kind: 'move', mnemonic: 'movi', view: View.V16B, source: immediate(Number(byte)) });
    const value = size <= 8 ? floatToNumber(type, bits) : 0;
    if (isFloatImmediate(value))
      return this.addRemat({
        kind: 'move',
        mnemonic: 'fmov',
        view: viewOf(false, size),
        source: floatImmediate(value),
      });
    return this.addRemat({ kind: 'pooled', label: this.poolConstant(bits, size), size });
  }

  /** Sixteen constant bytes as a source operand. */
  readVector(bits: bigint, view: View = View.V16B): Use {
    return use(this.fromRemat(this.floatConstant(bits, Type.I8x16), Bank.Vector, 16), view);
  }

  /** The place in the frame that a pointer is known to be, if any. */
  framePlace(pointer: Value): FramePlace | undefined {
    const { fn, frame } = this;
    if (fn.op(pointer) === Op.Parameter) return frame.parameterPlaces.get(pointer);
    return fn.op(pointer) === Op.Slot && this.isPlainSlot(pointer)
      ? frame.placeOf(fn.detail<Op.Slot>(pointer))
      : undefined;
  }

  /** Whether constants that are needed here are made before a loop. */
  get hoistsConstants(): boolean {
    return this.hoistingLoop() !== undefined;
  }

  upperSource(): never {
    throw new RangeError('no value takes two registers');
  }

  protected materialize(leaf: Value): Register {
    const { fn, frame } = this;
    if (fn.op(leaf) === Op.Symbol)
      return this.addRemat({ kind: 'symbol', name: fn.detail<Op.Symbol>(leaf), offset: 0 });
    if (fn.op(leaf) === Op.Constant) {
      if (this.classOf(leaf) !== Bank.General) return this.floatConstant(fn.bits(leaf), fn.type(leaf));
      return this.constant(fn.smallConstant(leaf) ?? fn.bits(leaf), this.width(leaf));
    }
    // An over-aligned slot is found by rounding down an address inside its room.
    const slot = fn.detail<Op.Slot>(leaf);
    const place = frame.placeOf(slot);
    const inside = this.addressRemat({ ...place, displacement: place.displacement + frame.paddingOf(slot) });
    if (this.isPlainSlot(leaf)) return inside;
    const source = use(this.fromRemat(inside, Bank.General, 8), View.X);
    return this.compute('and', View.X, source, immediate(-frame.alignmentOf(slot))).register;
  }

  protected override keepsRegister(conversion: Value): boolean {
    const { fn } = this;
    const op = fn.op(conversion);
    if (op === Op.Bitcast) return isVector(fn.type(conversion));
    return op === Op.ZExt ? this.isZeroExtended(fn.operand(conversion, 0)) : super.keepsRegister(conversion);
  }

  private declare(operand: Use): void {
    operand.operand = this.code.operandCount;
    this.implies(operand.register, operand.access);
  }
}

function keyOf(remat: Remat): string {
  return remat.kind === 'integer' ? `${remat.value} ${remat.size}` : JSON.stringify(remat);
}
