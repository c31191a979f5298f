// Sparse conditional constant propagation, after Wegman and Zadeck. It assumes that a value is constant and an edge
// never taken until shown otherwise, and so finds what `simplify` cannot: constants that go round loops.
//
// Legal because nothing is changed until the assumptions reach a fixed point, where they hold on every path that can
// run. Only computations are folded, and one with no defined result, such as a division by zero, is left to fault.
import {
  type Block,
  type Edge,
  fold,
  hasTrait,
  type IrFunction,
  isComputation,
  isLeaf,
  NO_VALUE,
  Op,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { edgeTaken } from '../analysis/conditions.ts';
import { keepOnly } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';

/**
 * The lattice: a value's state is `NO_VALUE` until it is reached, then the constant or address that it equals, and this
 * once it may differ.
 */
const VARIES = -1 as Value;

export const propagateConstants: FunctionPass = (body) =>
  body.loops.innerFirst.length > 0 && new Propagation(body).run();

class Propagation {
  private readonly body: Body;
  private readonly fn: IrFunction;
  private readonly states: Int32Array;
  private readonly isReached: Uint8Array;
  private readonly taken = new Set<Edge>();
  /** By value, the instructions and arguments that depend on it. Only values that may yet vary have any. */
  private readonly dependents = new Map<Value, (Value | { parameter: Value })[]>();
  private readonly pendingBlocks: Block[] = [];
  private readonly pendingValues: Value[] = [];

  constructor(body: Body) {
    this.body = body;
    this.fn = body.fn;
    this.states = new Int32Array(body.fn.valueLimit);
    this.isReached = new Uint8Array(body.fn.blockLimit);
  }

  run(): boolean {
    const { fn } = this;
    for (const parameter of fn.entry.parameters) this.states[parameter] = VARIES;
    this.reach(fn.entry);
    for (let block = this.pendingBlocks.pop(); block; block = this.pendingBlocks.pop()) {
      for (let at = block.first; at; at = fn.next(at)) this.evaluate(at, true);
      for (let value = this.pendingValues.pop(); value; value = this.pendingValues.pop()) {
        for (const dependent of this.dependents.get(value) ?? []) {
          if (typeof dependent === 'number') this.evaluate(dependent, false);
          else this.lower(dependent.parameter, VARIES);
        }
      }
    }
    return this.apply();
  }

  private stateOf(value: Value): Value {
    return isLeaf(this.fn.op(value)) ? value : (this.states[value] as Value);
  }

  private lower(value: Value, state: Value): void {
    const old = this.states[value];
    if (old === state || old === VARIES) return;
    this.states[value] = old === NO_VALUE ? state : VARIES;
    if (old !== NO_VALUE) this.pendingValues.push(value);
  }

  private depend(on: Value, dependent: Value | { parameter: Value }): void {
    if (isLeaf(this.fn.op(on)) || this.states[on] === VARIES) return;
    const known = this.dependents.get(on);
    if (known) known.push(dependent);
    else this.dependents.set(on, [dependent]);
  }

  private reach(block: Block): void {
    if (!this.isReached[block.id]) this.pendingBlocks.push(block);
    this.isReached[block.id] = 1;
  }

  private take(edge: Edge): void {
    this.reach(edge.to);
    if (edge.to.parameters.length === 0 || this.taken.has(edge)) return;
    this.taken.add(edge);
    for (const [index, parameter] of edge.to.parameters.entries()) {
      this.lower(parameter, this.stateOf(edge.argument(index)));
      this.depend(edge.argument(index), { parameter });
    }
  }

  private evaluate(instruction: Value, isFirstTime: boolean): void {
    const { fn } = this;
    const op = fn.op(instruction);
    const block = fn.blockOf(instruction);
    const isFoldable = isComputation(op) && fn.type(instruction) !== Type.Ptr;
    if (isFirstTime && (isFoldable || block.last === instruction)) {
      for (let index = 0; index < fn.operandCount(instruction); index++)
        this.depend(fn.operand(instruction, index), instruction);
    }
    this.lower(instruction, isFoldable ? this.folded(instruction) : VARIES);
    if (block.last !== instruction) return;
    const only = this.onlyEdge(block);
    if (only) this.take(only);
    else for (const edge of block.successors) this.take(edge);
  }

  private folded(instruction: Value): Value {
    const { fn } = this;
    const left = this.stateOf(fn.operand(instruction, 0));
    const right = this.stateOf(fn.operand(instruction, fn.operandCount(instruction) - 1));
    if (!this.isConstant(left) || !this.isConstant(right)) return VARIES;
    const bits = fold(fn.op(instruction), fn.type(instruction), fn.type(left), fn.bits(left), fn.bits(right));
    return bits === undefined ? VARIES : fn.constant(fn.type(instruction), bits);
  }

  private isConstant(state: Value): boolean {
    return state > 0 && this.fn.op(state) === Op.Constant;
  }

  private onlyEdge(block: Block): Edge | undefined {
    const { fn } = this;
    const state = hasTrait(fn.op(block.last), Trait.Conditional) ? this.stateOf(fn.operand(block.last, 0)) : VARIES;
    return this.isConstant(state) ? edgeTaken(fn, block, fn.bits(state)) : undefined;
  }

  private apply(): boolean {
    const { fn, states } = this;
    let changed = false;
    const stays = (value: Value): boolean => {
      if (states[value] <= 0) return true;
      fn.replace(value, states[value] as Value);
      changed = true;
      return false;
    };
    for (const block of fn.blocks) {
      if (!this.isReached[block.id]) continue;
      if (block.parameters.length > 0) fn.filterParameters(block, stays);
      for (let at = block.first; at !== block.last; at = fn.next(at)) stays(at);
      const only = this.onlyEdge(block);
      if (only) keepOnly(fn, only);
      changed ||= only !== undefined;
    }
    if (changed) this.body.flowChanged();
    return changed;
  }
}
