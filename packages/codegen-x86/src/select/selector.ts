import { hasZeroUpperHalf, type Register } from '@callframe/codegen';
import { Op, type Value } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import { type Address, isMemory, type Source } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { matchAddress } from './address.ts';
import { ValueSelector } from './values.ts';

/** How well a value suits being the second operand, which is not overwritten and may be a constant or memory. */
enum SecondOperandFit {
  Parameter,
  LastUse,
  StillNeeded,
  Memory,
  Constant,
}

/** What the rules of selection work with. It adds memory operands to the kit's `Selection` and the x86 builder. */
export class Selector extends ValueSelector {
  /** Set by `vastart`. `saveArea` is where the function's entry must then put the remaining argument registers. */
  argumentList: { saveArea?: Address } | undefined;

  address(pointer: Value): Address {
    return matchAddress(this, pointer);
  }

  /** For an operand that is read at `size` bytes. */
  registerOrMemory(value: Value, size: number): Register | Address {
    const { fn } = this;
    if (this.foldsLoad(value) && this.size(value) >= size) return this.address(fn.operand(value, 0));
    const isFloatConstant = fn.op(value) === Op.Constant && this.classOf(value) !== Bank.General;
    if (isFloatConstant && !this.hoistingLoop()) return this.pooled(fn.bits(value), this.size(value));
    return this.register(value);
  }

  source(value: Value, size: number): Source {
    return this.immediate(value) ?? this.registerOrMemory(value, size);
  }

  /** The lower half of a pair, then the upper. */
  halves(value: Value): [Source, Source] {
    const lower = this.source(value, 4);
    return [lower, isMemory(lower) ? lower.plus(4) : this.upperOrImmediate(value)];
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
    // A narrow load is a `movzx`, so its result is already extended with zeros.
    const isExtended =
      !isSigned && (from === 4 ? hasZeroUpperHalf(this.fn, value) : from < 4 && this.fn.op(value) === Op.Load);
    if (small !== undefined && isSigned) {
      this.copy(to, this.constant(small, size));
    } else if (small !== undefined) {
      this.copy(to, this.constant(from < 4 ? small & ((1 << (8 * from)) - 1) : small));
    } else if (isSigned) {
      this.unary(from === 4 ? Mnemonic.Movsxd : Mnemonic.Movsx, to, size, this.registerOrMemory(value, from), from);
    } else if (isExtended && !this.foldsLoad(value)) {
      const register = this.register(value);
      this.code.sizes[register] = this.word;
      this.copy(to, register);
    } else {
      this.unary(from === 4 ? Mnemonic.Mov : Mnemonic.Movzx, to, 4, this.registerOrMemory(value, from), from);
    }
  }

  /** The operands of a commutative operation, in the better order. */
  orderOperands(value: Value): [Value, Value] {
    const left = this.fn.operand(value, 0);
    const right = this.fn.operand(value, 1);
    const swaps = this.unit.optimizes ? this.fitOf(left) > this.fitOf(right) : this.fn.op(left) === Op.Constant;
    return swaps ? [right, left] : [left, right];
  }

  private fitOf(value: Value): SecondOperandFit {
    const op = this.fn.op(value);
    if (op === Op.Constant || op === Op.Symbol) return SecondOperandFit.Constant;
    if (this.foldsLoad(value)) return SecondOperandFit.Memory;
    if (op === Op.Slot || this.isNeeded(value) || this.blockOf(value).loop !== this.block.loop)
      return SecondOperandFit.StillNeeded;
    return op === Op.Parameter ? SecondOperandFit.Parameter : SecondOperandFit.LastUse;
  }
}
