// Turns a legalised function into a routine: its statements, its control flow, and the moves along its edges.

import {
  type Edge,
  findScalarSlots,
  type Block as IrBlock,
  type IrFunction,
  isScalar,
  NO_VALUE,
  Op,
  type Slot,
  Type,
  type Value,
} from '@callframe/ir';
import { type ExpressionTrees, lowerShadowStack } from '@callframe/stack-machine';
import { countDirect, descriptorOf, kindOf } from '../convention.ts';
import { layout } from '../machine-model.ts';
import type { Symbols } from '../program/symbols.ts';
import { coalesceMoves, lowerMoves } from '../routine/coalesce.ts';
import { arrange, type Case, chooseAmong, needsCutting, switchOn } from '../routine/flow.ts';
import { initializeVariables } from '../routine/liveness.ts';
import { Block, type MethodReference, Numbering, type Routine, type Step, type Variable } from '../routine/routine.ts';
import { discard, getStatic, integer, plus } from '../routine/steps.ts';
import { STACK_ALIGNMENT } from '../runtime/memory.ts';
import { isCrowded } from '../split/split.ts';
import { Expressions, type FunctionContext } from './expressions.ts';
import { narrow } from './operations.ts';
import { growTrees } from './trees.ts';

/** A longer run of statements is cut into blocks, between which a function can be split. */
const MOST_STEPS = 250;
/** A wider range of cases is tested with one comparison. */
const WIDEST_LISTED_RANGE = 64;

/** A function's part of the shadow stack. */
export interface ShadowFrame {
  /** Holds the address from which the offsets count. */
  readonly base: Variable;
  readonly offsets: ReadonlyMap<Slot, number>;
}

export interface Selection {
  readonly routine: Routine;
  readonly frame: ShadowFrame | undefined;
}

export function selectInstructions(fn: IrFunction, method: MethodReference, symbols: Symbols): Selection {
  return new Statements(fn, symbols).select(method);
}

class Statements implements FunctionContext {
  readonly numbering = new Numbering();
  readonly trees: ExpressionTrees;
  readonly localSlots = new Map<Slot, Variable>();
  readonly frame: ShadowFrame | undefined;
  private readonly expressions: Expressions;
  private readonly variables = new Map<Value, Variable>();
  private readonly blocks = new Map<IrBlock, Block>();
  /** The stores of parameters into their slots that need no code, since the slot is the parameter's local. */
  private readonly impliedStores = new Set<Value>();
  /** For each `setjump`, where a long jump to it leads. */
  private readonly landings: Block[] = [];
  private current = new Block();

  constructor(
    readonly fn: IrFunction,
    readonly symbols: Symbols,
  ) {
    fn.removeUnreachableBlocks();
    // A function with a `setjump` keeps its slots in memory. If it were split, a long jump could lose a value that is
    // in a local of another part.
    const inLocals = new Set(fn.slots.length > 0 && !fn.attributes.reentered ? findScalarSlots(fn) : []);
    const inMemory = fn.slots.filter((slot) => !inLocals.has(slot));
    const frame = lowerShadowStack(fn, inMemory, layout, STACK_ALIGNMENT);
    this.trees = growTrees(fn, frame?.base);
    this.expressions = new Expressions(this);
    for (const [index, parameter] of fn.entry.parameters.entries()) {
      this.variableOf(parameter).declared = { name: fn.signature.parameters[index]?.name, type: fn.type(parameter) };
    }
    if (inLocals.size > 0) this.placeInLocals([...inLocals]);
    this.frame = frame && { base: this.variableOf(frame.base), offsets: frame.offsets };
    if (this.frame) this.frame.base.declared = { name: '$frame', type: Type.Ptr };
  }

  variableOf(value: Value): Variable {
    const variable = this.variables.get(value) ?? this.numbering.variable(kindOf(this.fn.type(value)));
    this.variables.set(value, variable);
    return variable;
  }

  select(method: MethodReference): Selection {
    const { fn, frame, landings } = this;
    const { runtime } = this.symbols;
    const parameters = fn.entry.parameters.map((parameter) => this.variableOf(parameter));
    const direct = countDirect(fn.entry.parameters.map((parameter) => descriptorOf(fn.type(parameter))));
    const entry = new Block(fn.origin ? [{ form: 'position', position: fn.origin }] : []);
    for (const [index, { kind, store }] of parameters.entries()) {
      if (index >= direct) entry.steps.push(getStatic(runtime.carrier(kind, index)), store);
    }
    for (const block of fn.blocks) this.selectBlock(block);
    entry.goTo(this.blockOf(fn.entry));
    if (frame && landings.length > 0) {
      const site = this.numbering.variable('I');
      const handler = new Block([frame.base.load, runtime.call('$catchJump'), site.store]);
      entry.end({ kind: 'try' }, entry.successors[0], handler.goTo(chooseAmong(new Block(), [site.load], landings)));
    }
    const routine: Routine = {
      method,
      numbering: this.numbering,
      parameters: parameters.slice(0, direct),
      result: fn.signature.result && kindOf(fn.signature.result.type),
      blocks: [entry],
    };
    arrange(routine);
    routine.isCrowded = isCrowded(routine);
    if (routine.isCrowded) {
      lowerMoves(routine);
    } else {
      if (this.localSlots.size > 0 || landings.length > 0) initializeVariables(routine);
      coalesceMoves(routine);
    }
    return { routine, frame };
  }

  private placeInLocals(slots: readonly Slot[]): void {
    const { fn } = this;
    const arrivals = new Map<Slot, Value>();
    for (let at = fn.entry.first; at; at = fn.next(at)) {
      if (fn.op(at) !== Op.Store) continue;
      const [address, value] = fn.operands(at);
      if (fn.op(address) !== Op.Slot || fn.op(value) !== Op.Parameter || this.trees.useCount(value) !== 1) continue;
      const slot = fn.detail<Op.Slot>(address);
      if (slot.parameter !== undefined && !arrivals.has(slot)) arrivals.set(slot, at);
    }
    for (const slot of slots) {
      const arrival = arrivals.get(slot) ?? NO_VALUE;
      const variable = arrival ? this.variableOf(fn.operand(arrival, 1)) : this.numbering.variable(kindOf(slot.type));
      if (isScalar(slot.type)) variable.declared = { name: slot.name, type: slot.type };
      this.impliedStores.add(arrival);
      this.localSlots.set(slot, variable);
    }
  }

  private blockOf(block: IrBlock): Block {
    const known = this.blocks.get(block) ?? new Block();
    known.isUnlikely = block.predecessors.length === 1 && block.predecessors[0].isUnlikely;
    this.blocks.set(block, known);
    return known;
  }

  private moveTo(block: Block): void {
    this.current = block;
    this.expressions.writeTo(block.steps);
  }

  private selectBlock(block: IrBlock): void {
    const { fn, expressions } = this;
    this.moveTo(this.blockOf(block));
    for (let at = block.first; at !== block.last; at = fn.next(at)) {
      if (!this.trees.isStatement(at) || this.impliedStores.has(at)) continue;
      expressions.mark(at);
      if (fn.op(at) === Op.SetJump) {
        this.setJump(at);
        continue;
      }
      expressions.compute(at);
      if (fn.type(at) !== Type.Void) {
        expressions.add(this.trees.useCount(at) > 0 ? this.variableOf(at).store : discard(kindOf(fn.type(at))));
      }
      if (this.current.steps.length > MOST_STEPS) this.moveTo(this.current.goTo(new Block()).successors[0]);
    }
    expressions.mark(block.last);
    this.selectTerminator(block.last, block.successors);
  }

  private setJump(instruction: Value): void {
    const { fn, expressions, landings, frame } = this;
    const { runtime } = this.symbols;
    const { kind, store } = this.variableOf(instruction);
    const after = new Block();
    expressions.push(fn.operand(instruction, 0));
    expressions.add(...(frame ? [frame.base.load] : []), integer(landings.length), runtime.call('$setJump'));
    expressions.pushAs(kind, fn.constant(Type.I32, 0));
    expressions.add(store);
    const widen: Step[] = kind === 'J' ? [{ form: 'plain', mnemonic: 'i2l' }] : narrow(fn.type(instruction));
    landings.push(new Block([getStatic(runtime.field('$jumpValue')), ...widen, store]).goTo(after));
    this.current.goTo(after);
    this.moveTo(after);
  }

  /** The block that passes an edge's arguments. */
  private follow(edge: Edge): Block {
    const { trees, expressions } = this;
    const target = this.blockOf(edge.to);
    if (edge.to.parameters.length === 0) return target;
    const block = new Block().goTo(target);
    expressions.writeTo(block.steps);
    for (const [index, parameter] of edge.to.parameters.entries()) {
      const argument = expressions.unconverted(edge.argument(index));
      if (trees.isInLocal(argument)) {
        block.moves.push({ to: this.variableOf(parameter), from: this.variableOf(argument) });
      } else {
        expressions.push(argument);
        expressions.add(this.variableOf(parameter).store);
      }
    }
    return block;
  }

  private selectTerminator(terminator: Value, edges: readonly Edge[]): void {
    const { fn, expressions, current } = this;
    const { runtime } = this.symbols;
    const op = fn.op(terminator);
    const operands = fn.operands(terminator);
    const targets = (): Block[] => edges.map((edge) => this.follow(edge));
    switch (op) {
      case Op.Jump:
        current.goTo(targets()[0]);
        return;
      case Op.Branch:
        current.end({ kind: 'if', mnemonic: expressions.pushTest(operands[0]) }, ...targets());
        return;
      case Op.Switch:
      case Op.JumpTable:
        expressions.pushAs('I', operands[0]);
        if (op === Op.Switch) this.selectSwitch(terminator, targets());
        else this.selectTable(terminator, targets());
        return;
      case Op.Return:
        for (const operand of operands) expressions.push(operand);
        current.end({ kind: 'return' });
        return;
      case Op.LongJump:
        for (const operand of operands) expressions.pushAs('I', operand);
        expressions.add(runtime.call('$longJump'));
        break;
      default: {
        const divides = op === Op.Trap && fn.detail<Op.Trap>(terminator) === 'division-by-zero';
        expressions.add(runtime.call(divides ? '$divisionByZero' : '$abort'));
      }
    }
    current.end({ kind: 'throw' });
  }

  /** Moves the int on the stack to a variable, and gives the step that loads it. */
  private holdKey(): Step[] {
    const key = this.numbering.variable('I');
    this.current.steps.push(key.store);
    return [key.load];
  }

  private selectSwitch(terminator: Value, targets: readonly Block[]): void {
    const ranges = this.fn
      .detail<Op.Switch>(terminator)
      .map(({ low, high }, index) => ({ low: Number(low), count: Number(high - low) + 1, to: targets[index + 1] }));
    const wide = ranges.filter(({ count }) => count > WIDEST_LISTED_RANGE);
    const cases = ranges.flatMap(({ low, count, to }) =>
      Array.from({ length: count > WIDEST_LISTED_RANGE ? 0 : count }, (_, index): Case => [low + index, to]),
    );
    const key = wide.length > 0 || needsCutting(cases.length) ? this.holdKey() : [];
    const otherwise = wide.reduce((next, { low, count, to }) => {
      const test = new Block([...key, ...plus((2 ** 31 - low) | 0), integer(2 ** 31 + count - 1)]);
      return test.end({ kind: 'if', mnemonic: 'if_icmple' }, to, next);
    }, targets[0]);
    switchOn(this.current, key, cases, otherwise);
  }

  private selectTable(terminator: Value, targets: readonly Block[]): void {
    const table = this.fn.detail<Op.JumpTable>(terminator).map((successor) => targets[successor]);
    chooseAmong(this.current, needsCutting(table.length - 1) ? this.holdKey() : [], table);
  }
}
