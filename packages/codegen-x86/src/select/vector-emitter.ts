// Joins the sequences of `vectors/` to the selector.
import type { Register } from '@callframe/codegen';
import { Flag, isVector, Op, type Type, type Value } from '@callframe/ir';
import { immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { commutes, vectorMove } from '../code/mnemonics.ts';
import type { Address } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { type Emitter, type Vector, VectorWriter } from '../vectors/writer.ts';
import type { Selector } from './selector.ts';

/** With memory for their source, these mean something else or do not exist. */
const READS_ONLY_REGISTERS: ReadonlySet<Mnemonic> = new Set([
  Mnemonic.Movss,
  Mnemonic.Vextractf128,
  Mnemonic.Vextracti128,
]);

/** Only the second operand can be memory, or be left as it is. A loop keeps its constants in registers anyway. */
function secondOperandFit(vector: Vector): number {
  return ['number', 'bigint', 'object'].indexOf(typeof vector);
}

/** Selects the instructions for one IR instruction on vectors. */
export class VectorEmitter implements Emitter {
  /** The registers that already hold operands which came as memory. */
  private readonly loaded = new Map<Address, Register>();

  constructor(readonly s: Selector) {}

  writerFor(type: Type): VectorWriter {
    return VectorWriter.of(this, this.s.unit.machine.extensions, type);
  }

  /** The value that a vector is a `bitcast` of, if nothing else uses the cast. */
  uncast(value: Value): Value {
    const { s } = this;
    const isCast = s.absorbs(value, Op.Bitcast) && isVector(s.fn.type(s.fn.operand(value, 0)));
    return isCast ? this.uncast(s.fn.operand(value, 0)) : value;
  }

  /** An IR vector that the instruction `uses` so often. Without AVX, an instruction faults on memory that is not aligned. */
  operand(given: Value, uses = 1): Vector {
    const { s } = this;
    const value = this.uncast(given);
    if (s.fn.op(value) === Op.Constant) return s.fn.bits(value);
    const folds =
      s.useCounts[value] <= uses && s.repeatsLoad(value) && (s.hasAvx || (s.fn.flags(value) & Flag.Aligned) !== 0);
    return folds ? s.address(s.fn.operand(value, 0)) : s.register(value);
  }

  /** Makes a vector, or its first lane, the result of an IR instruction. */
  define(value: Value, vector: Vector): void {
    const { s } = this;
    if (typeof vector === 'object')
      s.unary(vectorMove(s.size(value)), s.result(value), s.size(value), vector, s.size(value));
    else s.copy(s.result(value), this.inRegister(vector, Math.max(s.size(value), 16)));
  }

  inRegister(vector: Vector, size: number): Register {
    const { s, loaded } = this;
    if (typeof vector === 'number') return vector;
    if (typeof vector === 'bigint') return s.fromRemat(s.floatConstant(vector, size, Bank.Vector), Bank.Vector, size);
    let register = loaded.get(vector);
    if (register === undefined) {
      register = s.temporary(size, Bank.Vector);
      s.unary(vectorMove(size), register, size, vector, size);
      loaded.set(vector, register);
    }
    return register;
  }

  unary(mnemonic: Mnemonic, size: number, from: Vector, fromSize: number, control?: number): Register {
    const { s } = this;
    const [to, source] = [s.temporary(size, Bank.Vector), this.source(from, fromSize)];
    s.begin(Form.Plain, mnemonic).writes(to, size);
    s.reads(source, fromSize, READS_ONLY_REGISTERS.has(mnemonic) ? 0 : s.foldingOf(source, fromSize));
    if (control !== undefined) s.reads(immediate(control), 1);
    return to;
  }

  binary(
    mnemonic: Mnemonic,
    size: number,
    left: Vector,
    right: Vector | undefined,
    rightSize: number,
    control?: number,
  ): Register {
    const { s } = this;
    if (right !== undefined && commutes(mnemonic) && secondOperandFit(left) > secondOperandFit(right))
      return this.binary(mnemonic, size, right, left, size, control);
    const to = s.temporary(size, Bank.Vector);
    const first = this.inRegister(left, size);
    const second = right === undefined ? undefined : this.source(right, rightSize);
    s.vectorOperation(mnemonic, to, first, second, size, rightSize, !READS_ONLY_REGISTERS.has(mnemonic));
    if (control !== undefined) s.reads(immediate(control), 1);
    return to;
  }

  blend(mnemonic: Mnemonic, size: number, whenClear: Vector, whenSet: Vector, mask: Vector): Register {
    const register = this.inRegister(mask, size);
    const to = this.binary(mnemonic, size, whenClear, whenSet, size);
    this.s.reads(register, size);
    return to;
  }

  private source(vector: Vector, size: number): Register | Address {
    if (typeof vector === 'object') return this.loaded.get(vector) ?? vector;
    if (typeof vector === 'number') return vector;
    return this.s.vectorConstant(BigInt.asUintN(8 * size, vector), Math.max(size, 16));
  }
}
