// Writes the steps that leave a value on the operand stack.
import {
  floatToNumber,
  hasTrait,
  type IrFunction,
  isComparison,
  isComputation,
  isFloat,
  Op,
  relationOf,
  type Slot,
  type SourcePosition,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import type { Mnemonic } from '@callframe/isa-jvm';
import type { ExpressionTrees } from '@callframe/stack-machine';
import { countDirect, descriptorOf, kindOf, methodDescriptorOf } from '../convention.ts';
import type { Symbols } from '../program/symbols.ts';
import { opposite } from '../routine/emit.ts';
import type { Kind, Numbering, Step, Variable } from '../routine/routine.ts';
import { cast, constant, getStatic, integer, invoke, plain, plus, putStatic, typed } from '../routine/steps.ts';
import { STACK_ALIGNMENT } from '../runtime/memory.ts';
import { accessorName, operation, reinterpret, zeroExtend } from './operations.ts';
import { keepsRepresentation } from './trees.ts';

/** The operations on ints that are computed on longs, as the JVM has no unsigned ints and no upper halves. */
const DONE_ON_LONGS: ReadonlySet<Op> = new Set([Op.SMulHigh, Op.UMulHigh, Op.UDiv, Op.URem]);

/** What the statements and the expressions of one function share. */
export interface FunctionContext {
  readonly fn: IrFunction;
  readonly symbols: Symbols;
  readonly numbering: Numbering;
  readonly trees: ExpressionTrees;
  /** The slots that are JVM locals. The others are in the shadow frame. */
  readonly localSlots: ReadonlyMap<Slot, Variable>;
  variableOf(value: Value): Variable;
}

export class Expressions {
  private steps: Step[] = [];
  private position: SourcePosition | undefined;
  private readonly fn: IrFunction;

  constructor(private readonly context: FunctionContext) {
    this.fn = context.fn;
  }

  /** Sends what follows to the end of a list of steps. */
  writeTo(steps: Step[]): void {
    this.steps = steps;
    this.position = undefined;
  }

  add(...steps: Step[]): void {
    this.steps.push(...steps);
  }

  /** Notes where the next steps come from, if that is another place in the source. */
  mark(instruction: Value): void {
    const position = this.fn.position(instruction);
    if (!position || position === this.position) return;
    this.position = position;
    this.add({ form: 'position', position });
  }

  /** Looks through conversions that need no instruction, to the value that they convert. */
  unconverted(value: Value): Value {
    return keepsRepresentation(this.fn, value) ? this.unconverted(this.fn.operand(value, 0)) : value;
  }

  push(operand: Value): void {
    const { fn, context } = this;
    const value = this.unconverted(operand);
    const isMoved = context.trees.isFolded(value);
    const base = isMoved ? fn.operand(value, 0) : value;
    const distance = isMoved ? (fn.smallConstant(fn.operand(value, 1)) ?? 0) : 0;
    if (fn.op(base) === Op.Symbol) {
      this.add(integer(context.symbols.addressOf(fn.detail<Op.Symbol>(base)) + distance));
    } else if (isMoved) {
      this.add(context.variableOf(base).load, ...plus(distance));
    } else if (fn.op(value) === Op.Constant) {
      this.pushConstant(fn.type(value), fn.bits(value));
    } else if (context.trees.isInLocal(value)) {
      this.add(context.variableOf(value).load);
    } else {
      this.compute(value);
    }
  }

  /** Pushes an integer as an int or a long, whichever is asked for. */
  pushAs(kind: Kind, operand: Value): void {
    const small = this.fn.smallConstant(operand);
    if (small !== undefined) {
      this.add(constant(kind, small));
    } else {
      this.pushLowBits(operand, false);
      this.add(...cast(kindOf(this.fn.type(operand)), kind));
    }
  }

  /** Pushes what a branch needs to test an integer, and gives the branch that is taken unless it is 0. */
  pushTest(operand: Value): Mnemonic {
    const value = this.unconverted(operand);
    if (isComparison(this.fn.op(value)) && !this.context.trees.isInLocal(value)) return this.pushComparison(value);
    this.push(value);
    if (this.fn.type(value) === Type.I64) this.add(...plain('lconst_0', 'lcmp'));
    return 'ifne';
  }

  /** Writes an instruction's operands and then the instruction. */
  compute(value: Value): void {
    const { fn } = this;
    const { runtime } = this.context.symbols;
    const op = fn.op(value);
    const type = fn.type(value);
    const operands = fn.operands(value);
    const [first, second] = operands;
    if (isComparison(op)) {
      this.choose(this.pushComparison(value), (holds) => this.add(constant(kindOf(type), Number(holds))));
    } else if (op === Op.Select) {
      this.choose(this.pushTest(first), (holds) => this.push(operands[holds ? 1 : 2]));
    } else if (op === Op.Call) {
      this.call(value, first, operands.slice(1));
    } else if (op === Op.Store) {
      this.store(value, first, second);
    } else if (op === Op.Load && this.localAt(first)) {
      this.add((this.localAt(first) as Variable).load);
    } else if (op === Op.StackSave) {
      this.add(getStatic(runtime.field('$stack')));
    } else if (op === Op.StackRestore) {
      this.push(first);
      this.add(putStatic(runtime.field('$stack')));
    } else if (op === Op.Alloca && this.isAlignedSize(first)) {
      this.push(first);
      this.add(runtime.call('$reserve'));
    } else if (type === Type.I32 && DONE_ON_LONGS.has(op)) {
      this.computeAsLongs(value, op, operands);
    } else {
      for (const [index, operand] of operands.entries()) {
        const takesInt = !isComputation(op) || (index === 1 && hasTrait(op, Trait.Shift | Trait.Rotation));
        if (takesInt) this.pushAs('I', operand);
        else this.pushLowBits(operand, op === Op.ZExt);
      }
      this.mark(value);
      this.add(...operation(runtime, op, type, fn.type(first)));
    }
  }

  private isAlignedSize(size: Value): boolean {
    const known = this.fn.smallConstant(size) ?? -1;
    return known >= 0 && known % STACK_ALIGNMENT === 0;
  }

  private localAt(address: Value): Variable | undefined {
    const { fn } = this;
    return fn.op(address) === Op.Slot ? this.context.localSlots.get(fn.detail<Op.Slot>(address)) : undefined;
  }

  private pushConstant(type: Type, bits: bigint): void {
    const kind = kindOf(type);
    const value = isFloat(type) ? floatToNumber(type, bits) : bits;
    if (!Number.isNaN(value)) {
      this.add(constant(kind, value));
    } else {
      // A NaN is made from its bits, since a constant would lose its payload.
      const pattern = kind === 'F' ? integer(Number(bits)) : constant('J', BigInt.asIntN(64, bits));
      this.add(pattern, reinterpret(this.context.symbols.runtime, kind));
    }
  }

  /**
   * Pushes an integer. If `suffice` says that the user reads only the type's own bits, a truncation need not extend the
   * sign.
   */
  private pushLowBits(operand: Value, suffice: boolean): void {
    const { fn } = this;
    if (suffice && fn.op(operand) === Op.Trunc && !this.context.trees.isInLocal(operand)) {
      this.pushAs('I', fn.operand(operand, 0));
    } else {
      this.push(operand);
    }
  }

  private computeAsLongs(value: Value, op: Op, operands: readonly Value[]): void {
    for (const operand of operands) {
      const small = this.fn.smallConstant(operand);
      if (op === Op.SMulHigh) {
        this.pushAs('J', operand);
      } else if (small !== undefined) {
        this.add(constant('J', small >>> 0));
      } else {
        this.push(operand);
        this.add(...zeroExtend(Type.I32, 'J'));
      }
    }
    this.mark(value);
    if (op === Op.UDiv || op === Op.URem) this.add(...plain(op === Op.UDiv ? 'ldiv' : 'lrem', 'l2i'));
    else this.add(...plain('lmul'), integer(32), ...plain('lushr', 'l2i'));
  }

  private pushComparison(comparison: Value): Mnemonic {
    const { fn } = this;
    const op = fn.op(comparison);
    const operands = fn.operands(comparison);
    const kind = kindOf(fn.type(operands[0]));
    const relation = relationOf(op);
    const isUnsigned = hasTrait(op, Trait.Unsigned);
    const isWithZero = kind === 'I' && !isUnsigned && fn.smallConstant(operands[1]) === 0;
    for (const operand of isWithZero ? [operands[0]] : operands) {
      if (isUnsigned) this.pushWithSignFlipped(kind, operand);
      else this.push(operand);
    }
    // A NaN must fail `<` and `<=` as well as `>` and `>=`.
    if (kind === 'F' || kind === 'D') this.add(...plain(typed(kind, relation[0] === 'l' ? 'cmpg' : 'cmpl')));
    if (kind === 'J') this.add(...plain('lcmp'));
    return `${kind === 'I' && !isWithZero ? 'if_icmp' : 'if'}${relation}` as Mnemonic;
  }

  /** Flipping the sign bit maps the unsigned order onto the signed one. */
  private pushWithSignFlipped(kind: Kind, operand: Value): void {
    const width = kind === 'J' ? 64 : 32;
    const lowest = -(1n << BigInt(width - 1));
    if (this.fn.op(operand) === Op.Constant) {
      this.add(constant(kind, BigInt.asIntN(width, this.fn.bits(operand) + lowest)));
    } else {
      this.push(operand);
      this.add(constant(kind, lowest), ...plain(typed(kind, 'add')));
    }
  }

  private choose(test: Mnemonic, pushArm: (holds: boolean) => void): void {
    const [otherwise, end] = [this.context.numbering.label(), this.context.numbering.label()];
    this.add({ form: 'branch', mnemonic: opposite(test), target: otherwise });
    pushArm(true);
    this.add({ form: 'branch', mnemonic: 'goto', target: end }, { form: 'label', label: otherwise });
    pushArm(false);
    this.add({ form: 'label', label: end });
  }

  private store(instruction: Value, address: Value, value: Value): void {
    const local = this.localAt(address);
    const type = this.fn.type(value);
    if (!local) this.push(address);
    this.pushLowBits(value, !local);
    this.mark(instruction);
    this.add(local?.store ?? this.context.symbols.runtime.call(accessorName('put', kindOf(type), type)));
  }

  private call(call: Value, target: Value, values: readonly Value[]): void {
    const { fn } = this;
    const { symbols } = this.context;
    const descriptor = methodDescriptorOf(fn.detail<Op.Call>(call));
    const method = fn.op(target) === Op.Symbol ? symbols.methodOf(fn.detail<Op.Symbol>(target)) : undefined;
    const isDirect = method?.descriptor === descriptor;
    for (const value of values) this.push(value);
    if (!isDirect) this.push(target);
    const direct = countDirect(values.map((value) => descriptorOf(fn.type(value))));
    if (direct < values.length) {
      const pointer = isDirect ? undefined : this.context.numbering.variable('I');
      if (pointer) this.add(pointer.store);
      for (let index = values.length - 1; index >= direct; index--) {
        this.add(putStatic(symbols.runtime.carrier(kindOf(fn.type(values[index])), index)));
      }
      if (pointer) this.add(pointer.load);
    }
    this.mark(call);
    this.add(invoke(isDirect ? method : symbols.dispatcherFor(descriptor)));
  }
}
