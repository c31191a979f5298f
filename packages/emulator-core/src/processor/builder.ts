import { type InstructionName, instructions, type ValueType } from '@callframe/isa-wasm';
import { GuestFault, hexadecimal } from '../memory/guest-fault.ts';
import { guestBias, State } from '../memory/layout.ts';
import {
  constant,
  type Expression,
  I32,
  I64,
  Kind,
  loadRaw,
  select,
  type Term,
  typed,
  V128,
} from '../tree/expression.ts';
import { allFlags, explicitKind, flagKind, flagLeft, flagRight, queryFlags, unusedValue } from '../tree/flags.ts';
import { above, add, and, convert, hasOffset, or, typeOfSize } from '../tree/integers.ts';
import { isPastLimit } from '../tree/limits.ts';
import { Effect, Flow, type Helper, type Operation } from '../tree/operation.ts';
import { Slot, variable } from '../tree/variables.ts';
import { markStatement } from './backtrace.ts';
import type { Processor } from './processor.ts';

const loads: Record<number, InstructionName> = {
  1: 'i32.load8_u',
  2: 'i32.load16_u',
  4: 'i32.load',
  8: 'i64.load',
  16: 'v128.load',
};
const stores: Record<number, InstructionName> = {
  1: 'i32.store8',
  2: 'i32.store16',
  4: 'i32.store',
  8: 'i64.store',
  16: 'v128.store',
};

/**
 * Writes the meaning of one instruction into an `Operation`. A guest extends it with its own kinds of operand.
 *
 * Whatever can fault or take the slow path (`access`, `load`, `guard`, `slowPathIf`, `jump`) must come before the first
 * change to a register or to memory, since the interpreter may have to run the instruction again from its start.
 */
export class Builder<Cpu extends Processor<Decoded>, Decoded = unknown> {
  /** The size of a pointer in bytes, and its type. */
  readonly wordSize: number;
  readonly word: ValueType;
  private nextTemporary = Slot.FirstTemporary;

  constructor(
    readonly cpu: Cpu,
    readonly operation: Operation<Decoded>,
  ) {
    this.wordSize = cpu.wordSize;
    this.word = typeOfSize(this.wordSize);
  }

  /** A whole general register. */
  general(number: number): Expression {
    return variable(number, this.word);
  }

  assign(target: Expression, value: Term): void {
    this.operation.statements.push({ effect: Effect.Assign, value: typed(target.type, value), target });
  }

  /** Computes a value now, so that it can be used twice, or after what it reads has changed. */
  keep(value: Expression): Expression {
    if (value.kind === Kind.Constant) return value;
    if (value.kind === Kind.Variable && (value.value as number) >= Slot.FirstTemporary) return value;
    if (this.nextTemporary === Slot.End) throw new Error('an instruction needs too many temporaries');
    const temporary = variable(this.nextTemporary++, value.type);
    this.assign(temporary, value);
    return temporary;
  }

  /**
   * Checks an access, and gives its offset in the WebAssembly memory. The offset is valid until a register changes. If
   * `when` is zero nothing is checked, and the offset is that of a place where a load or store does no harm.
   */
  access(address: Expression, size: number, write: boolean, when?: Expression): Expression {
    const root = hasOffset(address) ? address.first : address;
    const value = root.kind === Kind.Variable ? address : this.keep(address);
    this.operation.statements.push({ effect: Effect.Check, value, size, write, when });
    const place = add(convert(value, I32), guestBias);
    return when ? select(when, place, State.Exchange) : place;
  }

  /** An unsigned integer of 1 to 8 bytes, or a vector of 16, from guest memory. */
  load(address: Expression, size: number): Expression {
    return this.loadAt(this.access(address, size, false), size);
  }

  store(address: Expression, size: number, value: Expression): void {
    this.storeAt(this.access(address, size, true), size, value);
  }

  /** Like `load`, from an offset that `access` gave or from the processor's `State`. */
  loadAt(place: Expression | number, size: number): Expression {
    return typeof place === 'number' ? loadRaw(loads[size], place) : loadRaw(loads[size], 0, place);
  }

  storeAt(place: Expression | number, size: number, value: Expression): void {
    if (typeof place === 'number') this.storeRaw(stores[size], place, value);
    else this.storeRaw(stores[size], 0, value, place);
  }

  /** Writes the WebAssembly memory itself at `index + offset`, with no check. */
  storeRaw(name: InstructionName, offset: number, value: Expression, index: Term = 0): void {
    const instruction = instructions[name];
    this.operation.statements.push({
      effect: Effect.Store,
      value,
      index: typed(I32, index),
      offset,
      instruction,
      count: undefined,
    });
  }

  /**
   * Copies guest memory from an address, or fills it with a byte. `count` is a word, and at most a page. This must be
   * the instruction's first change, and its helper takes over if the memory is not simply there.
   */
  storeMany(action: 'copy' | 'fill', to: Expression, source: Expression, count: Expression): void {
    const placeOf = (address: Expression, write: boolean): Expression => {
      this.slowPathIf(isPastLimit(address, add(add(address, count), -1), write));
      return add(convert(address, I32), guestBias);
    };
    const [value, index] = [action === 'copy' ? placeOf(source, false) : source, placeOf(to, true)];
    const instruction = instructions[`memory.${action}`];
    this.operation.statements.push({
      effect: Effect.Store,
      value,
      index,
      offset: 0,
      instruction,
      count: convert(count, I32),
    });
  }

  /** Faults if the condition holds. */
  guard(condition: Expression, fault: (cpu: Cpu) => GuestFault): void {
    const { cpu } = this;
    this.operation.statements.push({ effect: Effect.Guard, value: condition, fault: () => fault(cpu) });
  }

  /** Always faults. */
  raise(fault: GuestFault): void {
    this.operation.interpreted = true;
    this.guard(constant(I32, 1), () => fault);
  }

  /** Gives the instruction a helper. It runs where `slowPathIf` says, or always if that has not been called. */
  helper(
    run: (cpu: Cpu) => void,
    { changes = [], readsFlags = false, changesFlags = false }: Partial<Omit<Helper, 'run'>> = {},
  ): void {
    const { cpu, operation } = this;
    operation.helper = { run: () => run(cpu), changes, readsFlags, changesFlags };
    if (!operation.statements.some(({ effect }) => effect === Effect.SlowPath)) this.slowPathIf(constant(I32, 1));
  }

  /** If the condition holds, the helper does the instruction's work in place of the statements that follow. */
  slowPathIf(condition: Expression): void {
    this.operation.statements.push({ effect: Effect.SlowPath, value: condition, fault: undefined });
  }

  /**
   * If the condition holds, `compute` gets the bits of the inputs and gives new values for the outputs, which are
   * temporaries. The statements then go on. It may throw a fault, so it too must come before the first change.
   */
  correctIf(
    condition: Expression,
    inputs: readonly Expression[],
    outputs: readonly Expression[],
    compute: (inputs: bigint[], cpu: Cpu) => readonly bigint[],
  ): void {
    const { cpu } = this;
    const run = (): void => {
      const values = inputs.map(({ type }, index) => {
        const bits = cpu.vectorAt(State.Exchange + 16 * index);
        return type === V128 ? bits : BigInt.asUintN(type === I64 ? 64 : 32, bits);
      });
      for (const [index, bits] of compute(values, cpu).entries()) cpu.setVectorAt(State.Exchange + 16 * index, bits);
    };
    this.operation.statements.push({ effect: Effect.Correction, value: condition, inputs, outputs, run });
  }

  /** Records the flags lazily. Only `right` may read the old flags. If `when` is zero they stay unchanged. */
  recordFlags(kind: number, left: Expression, right: Expression, when?: Expression): void {
    const put = (part: Expression, value: Expression): void =>
      this.assign(part, when ? select(when, value, part) : value);
    put(flagRight, convert(right, I64));
    put(flagLeft, convert(left, I64));
    put(flagKind, constant(I32, kind));
  }

  setExplicitFlags(bits: Expression): void {
    this.recordFlags(explicitKind, unusedValue, bits);
  }

  /** Replaces the flags in `mask` with `bits`, and keeps the others. */
  updateFlags(mask: number, bits: Expression, when?: Expression): void {
    const updated = or(and(queryFlags(allFlags), ~mask), bits);
    this.setExplicitFlags(when ? select(when, updated, queryFlags(allFlags)) : updated);
  }

  /** Jumps, calls or returns after the statements. No code lies above 2³², so a transfer to there faults at once. */
  jump(flow: Flow.Jump | Flow.Call | Flow.Return, target: Expression): void {
    const kept = this.keep(target);
    const isNear = kept.kind === Kind.Constant && kept.value === BigInt.asUintN(32, BigInt(kept.value as bigint));
    if (kept.type === I64 && !isNear) {
      this.guard(above(kept, 0xffff_ffff), (cpu) => {
        const address = hexadecimal(BigInt.asUintN(64, cpu.evaluate(kept) as bigint));
        return new GuestFault('bad-address', `${Flow[flow].toLowerCase()} to unmapped address ${address}`);
      });
    }
    this.operation.flow = flow;
    this.operation.target = convert(kept, I32);
  }

  /** Jumps if the condition holds after the statements. */
  branch(condition: Expression, target: number): void {
    this.operation.flow = Flow.Branch;
    this.operation.target = constant(I32, target);
    this.operation.condition = condition;
  }

  /**
   * Updates the marks from which backtraces are made. A call does this once the stack pointer is as the callee will
   * find it, and a return while the stack pointer has that value again.
   */
  markFrame(): void {
    const { flow, next, statements } = this.operation;
    const { architecture } = this.cpu;
    statements.push(
      markStatement(architecture, this.general(architecture.stackPointer), flow === Flow.Call ? next : 0),
    );
  }

  /** Enters the kernel after the statements. */
  systemCall(): void {
    this.operation.flow = Flow.SystemCall;
    this.operation.interpreted = true;
  }
}
