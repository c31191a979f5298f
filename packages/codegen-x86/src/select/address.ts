// Folds the arithmetic that computes a pointer into one x86 address.

import { Anchor } from '@callframe/codegen';
import { isInstruction, isLeaf, NO_VALUE, Op, type Value } from '@callframe/ir';
import { Address, fixupFor } from '../code/operands.ts';
import type { ValueSelector } from './values.ts';

/** How many operations deep the search goes. At this depth a value is taken as it is. */
const DEEPEST = 5;
/** A displacement stays well inside 32 bits, so that a frame offset or a symbol's address can still be added. */
const FARTHEST = 1 << 30;
/** An address further than this from its symbol might be out of reach of the instruction pointer. */
const FARTHEST_FROM_SYMBOL = 1 << 24;

/** An address whose parts are still IR values. */
export class Terms {
  base = NO_VALUE;
  index = NO_VALUE;
  scale = 1;
  displacement = 0;
  /** A symbol that is added to the displacement, which only code with short addresses allows. */
  symbol = NO_VALUE;
  /** How many IR operations the address stands for. */
  operations = 0;
  private readonly selector: ValueSelector;
  /** The size of the arithmetic: an address's, or that of a `lea` which stands for a sum. */
  private readonly size: number;

  constructor(selector: ValueSelector, size: number) {
    this.selector = selector;
    this.size = size;
  }

  /** Adds `value * scale`, or leaves the terms as they were and says that it does not fit. */
  add(value: Value, scale: number, depth: number): boolean {
    const { fn } = this.selector;
    const op = fn.op(value);
    const constant = fn.smallConstant(value);
    if (constant !== undefined && this.displace(constant * scale)) return true;
    if (this.selector.isAbsolute(value) && scale === 1 && !this.symbol && this.isNearSymbol(0)) {
      this.symbol = value;
      return true;
    }
    if (isInstruction(op) && depth < DEEPEST && this.expand(value, scale, depth)) return true;
    if (scale === 1 && !this.base) {
      this.base = value;
    } else if (!this.index) {
      this.index = value;
      this.scale = scale;
    } else {
      return false;
    }
    return true;
  }

  /**
   * Adds the operands of an instruction to the terms, in place of its result. At depth 0 this is done whatever it
   * costs.
   */
  expand(value: Value, scale: number, depth: number): boolean {
    const { base, index, scale: oldScale, displacement, symbol, operations } = this;
    if (this.selector.size(value) === this.size && this.addOperands(value, scale, depth)) return true;
    this.base = base;
    this.index = index;
    this.scale = oldScale;
    this.displacement = displacement;
    this.symbol = symbol;
    this.operations = operations;
    return false;
  }

  /** The address, for which the base and the index are now needed in registers. */
  toAddress(): Address {
    const { selector } = this;
    const { fn } = selector;
    let { base, index } = this;
    if (index && this.scale === 1 && fn.op(index) === Op.Slot) [base, index] = [index, base];
    else if (!base && this.scale === 2) [base, this.scale] = [index, 1];
    const address = this.addressOfBase(base, index !== NO_VALUE);
    address.displacement += this.displacement;
    if (this.symbol) address.symbol = fixupFor(fn.detail<Op.Symbol>(this.symbol));
    if (index) {
      address.index = index === base && address.anchor === Anchor.None ? address.base : selector.register(index);
      address.scale = this.scale;
    }
    return address;
  }

  private addressOfBase(base: Value, isIndexed: boolean): Address {
    const { selector } = this;
    const { fn } = selector;
    if (!base) return new Address();
    const op = fn.op(base);
    if (op === Op.Slot && selector.isPlainSlot(base)) return selector.slotAddress(base);
    const parameter = op === Op.Parameter ? selector.frame.parameterPlaces.get(base) : undefined;
    if (parameter) return Address.at(parameter);
    if (op === Op.Symbol && !isIndexed && !this.symbol && this.isNearSymbol(0)) {
      const address = selector.symbolAddress(fn.detail<Op.Symbol>(base));
      if (address) return address;
    }
    return Address.in(selector.register(base));
  }

  private isNearSymbol(further: number): boolean {
    return this.selector.word === 4 || Math.abs(this.displacement + further) < FARTHEST_FROM_SYMBOL;
  }

  private displace(amount: number): boolean {
    if (Math.abs(this.displacement + amount) >= FARTHEST || (this.symbol && !this.isNearSymbol(amount))) return false;
    this.displacement += amount;
    return true;
  }

  private addOperands(value: Value, scale: number, depth: number): boolean {
    const { selector } = this;
    const { fn } = selector;
    const op = fn.op(value);
    if (op === Op.IntToPtr || op === Op.PtrToInt) {
      return selector.size(fn.operand(value, 0)) === this.size && this.add(fn.operand(value, 0), scale, depth + 1);
    }
    if (op !== Op.Offset && op !== Op.Add && op !== Op.Sub && op !== Op.Shl && op !== Op.Mul) return false;
    const left = fn.operand(value, 0);
    const right = fn.operand(value, 1);
    const constant = fn.smallConstant(right);
    if (depth > 0 && !this.isWorthAbsorbing(value, constant !== undefined)) return false;
    this.operations++;
    if (op === Op.Offset || op === Op.Add) {
      if (constant !== undefined) return this.displace(constant * scale) && this.add(left, scale, depth + 1);
      if (scale !== 1 || selector.size(right) !== this.size) return false;
      return this.addBoth(left, right, depth + 1) || this.addBoth(left, right, DEEPEST);
    }
    if (constant === undefined) return false;
    if (op === Op.Sub) return this.displace(-constant * scale) && this.add(left, scale, depth + 1);
    if (op === Op.Shl && (constant < 0 || constant > 3)) return false;
    const factor = scale * (op === Op.Mul ? constant : 1 << constant);
    if (factor === 1 || factor === 2 || factor === 4 || factor === 8) return this.add(left, factor, depth + 1);
    // x * 9 is x + x * 8, which takes both the base and the index.
    const isOneMore = factor === 3 || factor === 5 || factor === 9;
    return isOneMore && !this.base && this.add(left, 1, DEEPEST) && this.add(left, factor - 1, DEEPEST);
  }

  /** The offset is added first, since it is the more likely to need the scaled index. */
  private addBoth(left: Value, right: Value, depth: number): boolean {
    const { base, index, scale, displacement, symbol, operations } = this;
    if (this.add(right, 1, depth) && this.add(left, 1, depth)) {
      if (this.base === right && this.index === left && this.scale === 1) [this.base, this.index] = [left, right];
      return true;
    }
    this.base = base;
    this.index = index;
    this.scale = scale;
    this.displacement = displacement;
    this.symbol = symbol;
    this.operations = operations;
    return false;
  }

  /** Absorbing an operation keeps its operands alive in place of its result, which must not take more registers. */
  private isWorthAbsorbing(value: Value, hasConstant: boolean): boolean {
    const { selector } = this;
    const { fn } = selector;
    const left = fn.operand(value, 0);
    if (hasConstant && isLeaf(fn.op(left))) return true;
    if (selector.isNeeded(value)) return false;
    if (hasConstant) return true;
    const block = selector.blockOf(value);
    if (block === selector.block) return true;
    return block.loop === selector.block.loop && (selector.useCounts[value] === 1 || fn.op(left) === Op.Slot);
  }
}

export function matchAddress(selector: ValueSelector, pointer: Value): Address {
  const { fn } = selector;
  if (fn.op(pointer) === Op.Slot && selector.isPlainSlot(pointer)) return selector.slotAddress(pointer);
  const terms = new Terms(selector, selector.word);
  terms.add(pointer, 1, 1);
  return terms.toAddress();
}
