// Exceptions become one more result. A function that `throws` returns null beside its results, or the exception beside
// zeros, and each call of it tests which:
//
//   %r: i32 = call @f()              %r: i32 = call @f()
//   try done, failed          =>     %e: ptr = result %r, 1
//   failed:                          %threw: i32 = ne %e, null
//     %e: ptr = catch                branch %threw, failed(%e), done
//
// That needs nothing of a backend, and the optimiser sees ordinary branches, so a throw that is inlined into its
// handler's function becomes a jump.

import type { Destination } from '../build/builder.ts';
import { Builder } from '../build/builder.ts';
import { addResultParameter, changeCall, changeImports, withResultParameter } from '../build/edits.ts';
import type { Value } from '../model/block.ts';
import { type Block, NO_VALUE } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op } from '../model/opcodes.ts';
import type { Signature } from '../model/types.ts';
import { resultsOf, returnsAggregate, Type, withResults } from '../model/types.ts';

/** Rewrites the signatures that throw, their calls, and `try`, `catch` and `throw`. */
export function lowerExceptions(module: Module): void {
  changeImports(module, lowered);
  for (const fn of module.functions) if (meetsExceptions(fn)) new ExceptionLowering(module, fn).run();
}

function lowered(signature: Signature): Signature {
  if (!signature.throws) return signature;
  const plain = returnsAggregate(signature) ? withResultParameter(signature) : signature;
  return withResults({ ...plain, throws: undefined }, [...resultsOf(plain), { type: Type.Ptr, isException: true }]);
}

function meetsExceptions(fn: IrFunction): boolean {
  for (let value = 1 as Value; value < fn.valueLimit; value++) {
    const op = fn.op(value);
    if (op === Op.Try || op === Op.Catch || (op === Op.Call && fn.detail<Op.Call>(value).throws)) return true;
  }
  return fn.signature.throws === true;
}

class ExceptionLowering extends Builder {
  private readonly original = this.fn.signature;
  private readonly resultAddress =
    this.original.throws && returnsAggregate(this.original) ? addResultParameter(this.fn) : NO_VALUE;
  /** The type of the exception that each handler block now takes as its last parameter. */
  private readonly handlers = new Map<Block, Type>();

  run(): void {
    const { fn } = this;
    fn.signature = lowered(this.original);
    const instructions: Value[] = [];
    for (const block of fn.blocks) for (let at = block.first; at; at = fn.next(at)) instructions.push(at);
    const having = (op: Op): Value[] => instructions.filter((at) => fn.op(at) === op);
    for (const at of having(Op.Catch)) {
      this.handlers.set(fn.blockOf(at), fn.type(at));
      fn.replace(at, fn.addParameter(fn.blockOf(at), fn.type(at)));
    }
    if (this.original.throws) for (const at of having(Op.Return)) this.lowerReturn(at);
    for (const at of having(Op.Throw)) this.lowerThrow(at);
    for (const at of having(Op.Call)) if (fn.detail<Op.Call>(at).throws) this.lowerCall(at);
    // Any `try` that remains follows a call that cannot throw.
    for (const at of having(Op.Try)) {
      const [returned] = fn.blockOf(at).successors;
      this.reopen(at);
      this.jump(returned.to, ...returned.arguments);
    }
    fn.removeUnreachableBlocks();
  }

  private lowerReturn(instruction: Value): void {
    const { fn, resultAddress } = this;
    const values = fn.operands(instruction);
    const call = fn.sourceOfResult(fn.previous(instruction));
    const isTailCall = fn.op(call) === Op.Call && (fn.flags(call) & Flag.MustTail) !== 0;
    if (fn.op(call) === Op.Call && !isTailCall) fn.setFlags(call, Flag.None);
    this.moveBefore(instruction);
    if (resultAddress && isTailCall) fn.setOperand(call, 1, resultAddress);
    else if (resultAddress) this.copy(resultAddress, values[0], this.sizeOf(resultsOf(this.original)[0].type));
    fn.rewrite(instruction, Op.Return, [...(resultAddress ? [] : values), fn.constant(Type.Ptr, 0)]);
  }

  private lowerThrow(instruction: Value): void {
    const exception = this.fn.operand(instruction, 0);
    const [valid, invalid] = [this.addBlock(), this.addBlock()];
    this.reopen(instruction);
    this.branch(this.compare(Op.Ne, exception, 0n), valid, invalid);
    this.moveTo(invalid);
    this.trap();
    this.moveTo(valid);
    this.propagate(this.cast(exception, Type.Ptr));
  }

  private lowerCall(call: Value): void {
    const { fn } = this;
    const next = fn.afterResults(call);
    const count = fn.resultsOf(call).length;
    changeCall(fn, call, lowered(fn.detail<Op.Call>(call)));
    this.moveBefore(next);
    this.position = fn.position(call);
    if (count === 0) fn.retype(call, Type.Ptr);
    const exception = count === 0 ? call : this.emit(Op.Result, Type.Ptr, [call], count);
    if (fn.flags(call) & Flag.MustTail) {
      fn.setOperand(next, count, exception);
      return;
    }
    fn.setFlags(call, Flag.None);
    const threw = this.addBlock();
    const [returned, caught] = fn.op(next) === Op.Try ? fn.blockOf(next).successors : [];
    const onward: Destination = returned ? [returned.to, ...returned.arguments] : fn.splitBlock(next);
    if (returned) fn.remove(next);
    this.moveTo(fn.blockOf(call));
    this.branch(this.compare(Op.Ne, exception, 0n), threw, onward);
    this.moveTo(threw);
    const type = caught && this.handlers.get(caught.to);
    if (caught) this.jump(caught.to, ...caught.arguments, ...(type ? [this.cast(exception, type)] : []));
    else this.propagate(exception);
  }

  /** Passes an exception to the caller. A function that is not marked `throws` faults instead. */
  private propagate(exception: Value): void {
    const { fn } = this;
    const unused = resultsOf(fn.signature).slice(0, -1);
    if (this.original.throws) this.return(...unused.map(({ type }) => fn.constant(type as Type, 0)), exception);
    else this.trap();
  }

  private cast(pointer: Value, type: Type): Value {
    return this.fn.type(pointer) === type ? pointer : this.convert(Op.Bitcast, type, pointer);
  }

  /** Removes a terminator, and leaves the cursor in its place. */
  private reopen(terminator: Value): void {
    this.position = this.fn.position(terminator);
    this.fn.remove(terminator);
    this.moveTo(this.fn.blockOf(terminator));
  }
}
