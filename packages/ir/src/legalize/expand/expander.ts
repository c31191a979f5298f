import { Builder } from '../../build/builder.ts';
import { type CompileError, compileError } from '../../diagnostics/diagnostic.ts';
import { type Block, NO_VALUE, type Value } from '../../model/block.ts';
import type { Detail } from '../../model/details.ts';
import type { IrFunction } from '../../model/function.ts';
import { opInfo } from '../../model/opcode-table.ts';
import { Flag, Op, Trait } from '../../model/opcodes.ts';
import { hasTrait, isComparison, isComputation } from '../../model/traits.ts';
import { bitsOf, isFloat, isInteger, Type, typeName } from '../../model/types.ts';
import { Formulas } from '../formulas.ts';
import type { Routines } from '../routines/routines.ts';
import type { Support } from '../support.ts';
import { expandComparison } from './comparisons.ts';
import { expandFloatOperation } from './floats.ts';
import { expandIntegerOperation } from './integers.ts';
import { expandCopy, expandFill } from './memory.ts';
import { expandOverflowTest } from './overflow.ts';
import { expandSwitch } from './switches.ts';

/** The helpers with which an expansion writes its instructions. */
export type Expansion = Formulas<Expander>;

const isShift = (op: Op): boolean => hasTrait(op, Trait.Shift | Trait.Rotation);

/** Replaces the operations that the backend declines. New blocks follow the block that they came from. */
export function expandOperations(fn: IrFunction, routines: Routines): void {
  const { support } = routines;
  const blocks: Block[] = [];
  const count = fn.blocks.length;
  let expander: Expander | undefined;
  for (let index = 0; index < count; index++) {
    const firstAdded = fn.blocks.length;
    for (let at = fn.blocks[index].first, next = at; at; at = next) {
      next = fn.next(at);
      if (isAccepted(fn, at, support)) continue;
      expander ??= new Expander(fn, routines);
      expander.replace(at);
    }
    blocks.push(fn.blocks[index]);
    for (let added = firstAdded; added < fn.blocks.length; added++) blocks.push(fn.blocks[added]);
  }
  fn.blocks = blocks;
  if (blocks.length > count || expander?.hasDroppedEdges) fn.removeUnreachableBlocks();
}

function isAccepted(fn: IrFunction, instruction: Value, support: Support): boolean {
  const op = fn.op(instruction);
  const type = fn.type(instruction);
  const from = fn.operandCount(instruction) > 0 ? fn.type(fn.operand(instruction, 0)) : type;
  if ((op === Op.Copy || op === Op.Fill) && isDeclinedSize(fn, fn.operand(instruction, 2), support)) return false;
  return support.accepts(op, type, from) && (!isShift(op) || support.holds(fn.type(fn.operand(instruction, 1))));
}

/** Whether a `copy` or `fill` of this size is expanded even though the backend takes others. */
function isDeclinedSize(fn: IrFunction, size: Value, { capabilities }: Support): boolean {
  const units = fn.smallConstant(size) ?? -1;
  const { longestUnrolledCopy = -1, longestOwnCopy } = capabilities;
  return units < 0
    ? longestOwnCopy !== undefined
    : units <= longestUnrolledCopy || units > (longestOwnCopy ?? Infinity);
}

/**
 * A builder that expands whatever it is asked to write and the backend declines. So an expansion may use any
 * operation, as long as that one's own expansion does not lead back to it.
 */
export class Expander extends Builder {
  hasDroppedEdges = false;
  private readonly support: Support;
  private readonly formulas: Expansion;
  /** The instruction after the cursor, if any. */
  private following = NO_VALUE;
  private readonly scratchSlots = new Map<Type, Value>();

  constructor(fn: IrFunction, routines: Routines) {
    super(routines.module, fn);
    this.support = routines.support;
    this.formulas = new Formulas(this, routines);
  }

  /** The address of a slot with room for a scalar. All types of up to 64 bits share one, and so do the wider ones. */
  scratchFor(scalar: Type): Value {
    const type = bitsOf(scalar) > 64 ? Type.I128 : Type.I64;
    const slot = this.scratchSlots.get(type) ?? this.fn.addSlot({ type });
    this.scratchSlots.set(type, slot);
    return slot;
  }

  override moveTo(block: Block): void {
    super.moveTo(block);
    this.following = NO_VALUE;
  }

  override moveBefore(instruction: Value): void {
    super.moveBefore(instruction);
    this.following = instruction;
  }

  override emit(op: Op, type: Type, operands: readonly Value[], detail?: Detail, flags = Flag.None): Value {
    if (op === Op.Branch) return super.emit(op, type, [this.conditionFor(op, type, operands[0])]);
    return this.expand(op, type, operands, flags) ?? super.emit(op, type, operands, detail, flags);
  }

  /** Expands an instruction of the function. */
  replace(instruction: Value): void {
    const { fn } = this;
    const op = fn.op(instruction);
    const type = fn.type(instruction);
    const operands = fn.operands(instruction);
    this.moveBefore(instruction);
    if (op === Op.Branch) {
      fn.setOperand(instruction, 0, this.conditionFor(op, type, operands[0]));
    } else if (op === Op.Switch || op === Op.JumpTable) {
      this.hasDroppedEdges = true;
      expandSwitch(this.formulas, instruction);
    } else if (op === Op.VaArg) {
      const room = this.scratchFor(type);
      this.vaArg(operands[0], type, room);
      fn.replace(instruction, this.load(type, room));
    } else {
      const result = this.expand(op, type, operands, fn.flags(instruction));
      if (result) fn.replace(instruction, result);
      else if (result === NO_VALUE) fn.remove(instruction);
    }
  }

  /** One of two values. Only the code for the chosen one runs. */
  choose(condition: Value, ifTrue: () => Value, ifFalse: () => Value): Value {
    const { fn, following, position } = this;
    if (fn.op(condition) === Op.Constant) return fn.bits(condition) ? ifTrue() : ifFalse();
    const arms = [this.addBlock(), this.addBlock()];
    const join = following ? fn.splitBlock(following) : this.addBlock();
    this.moveTo(this.block);
    this.branch(condition, arms[0], arms[1]);
    const values = [ifTrue, ifFalse].map((write, index) => {
      this.moveTo(arms[index]);
      const value = write();
      this.jump(join, value);
      return value;
    });
    if (following) this.moveBefore(following);
    else this.moveTo(join);
    this.position = position;
    return fn.addParameter(join, fn.type(values[0]));
  }

  /** The error for an operation that has no expansion. */
  unsupported(op: Op, type: Type = Type.Void): CompileError {
    const what = op === Op.Assembly ? 'inline assembly' : `'${opInfo(op).name}'`;
    const message = `this target does not support ${what}${type === Type.Void ? '' : ` on ${typeName(type)}`}`;
    return compileError('unsupported-operation', message, this.position ?? this.fn.origin);
  }

  /** The result of the expansion, `NO_VALUE` if it has none, or undefined if the instruction can stay. */
  private expand(op: Op, type: Type, operands: readonly Value[], flags: Flag): Value | undefined {
    const { fn, support, formulas } = this;
    const [first, second, third] = operands;
    const from = first ? fn.type(first) : type;
    if (isShift(op) && !support.holds(fn.type(second))) {
      return this.binary(op, first, this.resize(second, support.natural, 'zero'));
    }
    const isDeclined = (op === Op.Copy || op === Op.Fill) && isDeclinedSize(fn, third, support);
    if (!isDeclined && (support.accepts(op, type, from) || this.worksOnWords(op, type, from, second))) return undefined;
    if (op === Op.Select) return this.expandSelect(type, first, second, third);
    if (op === Op.Copy) return expandCopy(formulas, first, second, third, flags);
    if (op === Op.Fill) return expandFill(formulas, first, second, third, flags);
    if (op === Op.Prefetch) return NO_VALUE;
    if (!isComputation(op)) throw this.unsupported(op, support.holds(type) ? Type.Void : type);
    if (hasTrait(op, Trait.OverflowTest)) return expandOverflowTest(formulas, op, type, first, second);
    if (isFloat(type) || isFloat(from)) return expandFloatOperation(formulas, op, type, first, second);
    if (isComparison(op)) return expandComparison(formulas, op, type, first, second);
    return expandIntegerOperation(formulas, op, type, first, second);
  }

  /** Whether the instruction is on a type that is split, and is one that `words.ts` deals with. */
  private worksOnWords(op: Op, type: Type, from: Type, second: Value): boolean {
    const { fn, support } = this;
    switch (op) {
      case Op.Load:
      case Op.Call:
      case Op.Result:
      case Op.Return:
      case Op.ZExt:
      case Op.Trunc:
        return true;
      case Op.And:
      case Op.Or:
      case Op.Xor:
      case Op.Not:
        return !support.holds(type);
      case Op.Bitcast:
        return !support.holds(isInteger(type) ? from : type);
      case Op.Shl:
      case Op.LShr:
        return (
          !support.holds(type) &&
          fn.op(second) === Op.Constant &&
          Number(fn.bits(second) & 127n) % bitsOf(support.word) === 0
        );
      default:
        return false;
    }
  }

  private expandSelect(type: Type, condition: Value, ifTrue: Value, ifFalse: Value): Value {
    const { support } = this;
    if (support.widerThan(Type.Void).some((from) => support.accepts(Op.Select, type, from))) {
      return this.select(this.conditionFor(Op.Select, type, condition), ifTrue, ifFalse);
    }
    return this.choose(
      condition,
      () => ifTrue,
      () => ifFalse,
    );
  }

  /** The condition of a branch or select, in a type that the backend takes there. */
  private conditionFor(op: Op, type: Type, condition: Value): Value {
    const { fn, support, formulas } = this;
    const from = fn.type(condition);
    if (support.accepts(op, type, from)) return condition;
    const accepted = support.widerThan(Type.Void).filter((other) => support.accepts(op, type, other));
    const wider = accepted.find((other) => bitsOf(other) > bitsOf(from));
    if (wider) return this.resize(condition, wider, 'zero');
    if (support.holds(from)) return this.compare(Op.Ne, condition, 0n, accepted[accepted.length - 1]);
    return this.conditionFor(op, type, formulas.or(formulas.low(condition), formulas.high(condition)));
  }
}
