// Alias analysis. It trusts one rule: an address made from another by `offset` stays in the same object. It does not
// use types, so code that reads memory through the wrong type keeps working.

import {
  type IrFunction,
  isComparison,
  isScalar,
  NO_VALUE,
  Op,
  returnsAggregate,
  Type,
  type Value,
} from '@callframe/ir';
import { byteTable, intTable } from '@callframe/ir/graph';
import type { Body, Program } from '../program.ts';
import { summaryOf } from './calls.ts';

/** An address without its constant offset. */
export function baseOf(fn: IrFunction, address: Value): Value {
  const isMoved = fn.op(address) === Op.Offset && fn.smallConstant(fn.operand(address, 1)) !== undefined;
  return isMoved ? fn.operand(address, 0) : address;
}

/** How far an address is from its base. */
export function displacementOf(fn: IrFunction, address: Value): number {
  return fn.op(address) === Op.Offset ? (fn.smallConstant(fn.operand(address, 1)) ?? 0) : 0;
}

/** The origin of an address that may be in any object whose address has escaped. */
export const ANYWHERE = -1 as Value;

/**
 * Which object each address of a function is in, and which objects' addresses escape. An origin is a slot, a symbol,
 * one of the function's parameters, or `ANYWHERE`.
 */
export class Pointers {
  private readonly program: Program;
  private readonly fn: IrFunction;
  /**
   * For an `offset`, the address at the start of its chain of offsets; for a block parameter or `select`, its origin.
   */
  private readonly links: Int32Array;
  private readonly escapes: Uint8Array;
  private hasNotedEscapes = false;
  private readonly restricted: readonly Value[];

  constructor({ program, fn, dominators }: Body) {
    this.program = program;
    this.fn = fn;
    this.links = intTable(fn.valueLimit);
    this.escapes = byteTable(fn.valueLimit);
    // Once values are split into words, the entry block's parameters no longer line up with the signature's.
    this.restricted = fn.entry.parameters.filter(
      (_, index) => !program.isLegalized && fn.signature.parameters[index].isRestrict,
    );
    const merges: Value[] = [];
    const inputs: Value[] = [];
    for (const block of dominators.order) {
      for (let index = 0; index < block.parameters.length && block !== fn.entry; index++) {
        if (fn.type(block.parameters[index]) !== Type.Ptr) continue;
        for (const edge of block.predecessors) {
          merges.push(block.parameters[index]);
          inputs.push(edge.argument(index));
        }
      }
      for (let at = block.first; at; at = fn.next(at)) {
        if (fn.op(at) === Op.Offset) this.links[at] = this.rootOf(fn.operand(at, 0));
        if (fn.op(at) !== Op.Select || fn.type(at) !== Type.Ptr) continue;
        merges.push(at, at);
        inputs.push(fn.operand(at, 1), fn.operand(at, 2));
      }
    }
    this.solveMerges(merges, inputs);
    // A pass that edits the function asks only about slots and `restrict` parameters. Most functions have neither.
    if (fn.slots.length > 0 || this.restricted.length > 0) this.noteAllEscapes();
  }

  originOf(address: Value): Value {
    const { fn } = this;
    const root = this.rootOf(address);
    const op = fn.op(root);
    if (op === Op.Slot || op === Op.Symbol || (op === Op.Parameter && fn.blockOf(root) === fn.entry)) return root;
    if (op !== Op.Parameter && op !== Op.Select) return ANYWHERE;
    return (this.links[root] as Value) || ANYWHERE;
  }

  /** Whether an origin's address is stored, made an integer, kept by a callee or merged with another origin's. */
  hasEscaped(origin: Value): boolean {
    if (!this.hasNotedEscapes) this.noteAllEscapes();
    return this.escapes[origin] !== 0;
  }

  /** Whether an origin is a slot that only addresses with that origin can reach. */
  isPrivateSlot(origin: Value): boolean {
    return origin > 0 && this.fn.op(origin) === Op.Slot && !this.hasEscaped(origin) && !this.fn.attributes.reentered;
  }

  /** The `MemoryRegion` of an origin that is a private global, else 0. */
  privateRegionOf(origin: Value): number {
    if (origin < 0 || this.fn.op(origin) !== Op.Symbol) return 0;
    return this.program.privateGlobals.get(this.fn.detail<Op.Symbol>(origin)) ?? 0;
  }

  /** Whether a write through an address of one origin can change what an address of another reaches. */
  mayShareObject(left: Value, right: Value): boolean {
    const { fn } = this;
    if (left === right) return true;
    if (this.excludes(left, right) || this.excludes(right, left)) return false;
    if (left === ANYWHERE || right === ANYWHERE) {
      const known = left === ANYWHERE ? right : left;
      return !this.isPrivateSlot(known) && !this.privateRegionOf(known);
    }
    if (fn.op(left) === Op.Slot || fn.op(right) === Op.Slot) return false;
    if (this.privateRegionOf(left) || this.privateRegionOf(right)) return false;
    if (fn.op(left) !== Op.Symbol || fn.op(right) !== Op.Symbol) return true;
    return this.isAlias(left) || this.isAlias(right);
  }

  /** Whether an origin is a `restrict` parameter that addresses of another origin cannot have been made from. */
  private excludes(origin: Value, other: Value): boolean {
    return this.restricted.includes(origin) && (other !== ANYWHERE || !this.hasEscaped(origin));
  }

  private isAlias(symbol: Value): boolean {
    return this.program.module.symbols.get(this.fn.detail<Op.Symbol>(symbol))?.kind === 'alias';
  }

  /** The address at the start of a chain of offsets. This also works for offsets that were made after the analysis. */
  private rootOf(address: Value): Value {
    let root = address;
    while (this.fn.op(root) === Op.Offset) {
      root = this.links[root] ? this.fn.resolve(this.links[root] as Value) : this.fn.operand(root, 0);
    }
    return root;
  }

  /** Gives each parameter and `select` the origin that all its inputs share, if they share one. */
  private solveMerges(merges: readonly Value[], inputs: readonly Value[]): void {
    const { fn, links } = this;
    const dependents = new Map<Value, Value[]>();
    const pending: Value[] = [];
    const flow = (merge: Value, origin: Value): void => {
      if (links[merge] === origin || links[merge] === ANYWHERE) return;
      links[merge] = links[merge] === NO_VALUE ? origin : ANYWHERE;
      pending.push(merge);
    };
    for (let index = 0; index < merges.length; index++) {
      const merge = merges[index];
      const root = this.rootOf(inputs[index]);
      const isMerge = fn.op(root) === Op.Select || (fn.op(root) === Op.Parameter && fn.blockOf(root) !== fn.entry);
      if (!isMerge) flow(merge, this.originOf(root));
      else if (!dependents.get(root)?.push(merge)) dependents.set(root, [merge]);
    }
    for (let merge = pending.pop(); merge; merge = pending.pop()) {
      for (const dependent of dependents.get(merge) ?? []) flow(dependent, links[merge] as Value);
    }
    for (let index = 0; index < merges.length; index++)
      if (links[merges[index]] === ANYWHERE) this.escape(inputs[index]);
  }

  private escape(address: Value): void {
    const origin = this.fn.type(address) === Type.Ptr ? this.originOf(address) : ANYWHERE;
    if (origin !== ANYWHERE) this.escapes[origin] = 1;
  }

  private noteAllEscapes(): void {
    const { fn } = this;
    this.hasNotedEscapes = true;
    for (const block of fn.blocks) for (let at = block.first; at; at = fn.next(at)) this.noteEscapes(at);
  }

  private noteEscapes(user: Value): void {
    const { fn } = this;
    const op = fn.op(user);
    if (op === Op.Load || op === Op.Offset || op === Op.Select || op === Op.Copy || op === Op.Fill) return;
    if (isComparison(op) || op === Op.Prefetch || (op === Op.Return && returnsAggregate(fn.signature))) return;
    const kept = op === Op.Call ? this.keptArguments(user) : -1;
    for (let index = op === Op.Store ? 1 : 0; index < fn.operandCount(user); index++) {
      const operand = fn.operand(user, index);
      if (fn.type(operand) !== Type.Ptr) continue;
      // A callee assumes that its parameters do not point at private globals, so passing a global always lets it
      // escape.
      const origin = this.originOf(operand);
      const isGlobal = origin > 0 && fn.op(origin) === Op.Symbol;
      if (isGlobal || index > 30 || kept & (1 << index)) this.escape(operand);
    }
  }

  /** One bit for each operand of a call whose address the callee may keep. */
  private keptArguments(call: Value): number {
    const signature = this.fn.detail<Op.Call>(call);
    const first = returnsAggregate(signature) ? 2 : 1;
    let kept = (summaryOf(this.program, this.fn, call).captures << first) | 1;
    // An aggregate argument is copied, so its address is not kept. Once values are split into words, operands no
    // longer line up with parameters, and this refinement is skipped.
    if (first + signature.parameters.length !== this.fn.operandCount(call)) return kept;
    for (let index = 0; index < signature.parameters.length; index++) {
      if (!isScalar(signature.parameters[index].type) && index + first <= 30) kept &= ~(1 << (index + first));
    }
    return kept;
  }
}
