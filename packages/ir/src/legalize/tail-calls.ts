// The `musttail` calls that a backend declines: a function's calls of itself become a loop, and others go through
// trampolines.

import { Builder } from '../build/builder.ts';
import { changeSlots } from '../build/edits.ts';
import type { Capabilities } from '../contracts/backend.ts';
import { NO_VALUE, type Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op } from '../model/opcodes.ts';
import { callMatches, isScalar, returnsAggregate, type Signature, Type } from '../model/types.ts';
import { bounceTailCalls } from './trampolines.ts';

/** Leaves only `musttail` calls that the backend takes. */
export function lowerTailCalls(module: Module, capabilities: Capabilities): void {
  const callers = module.functions.filter((fn) => demandedCalls(fn).length > 0);
  const isDeclined = (fn: IrFunction, call: Value): boolean =>
    !takes(capabilities, fn.signature, fn.detail<Op.Call>(call));
  for (const fn of callers)
    loop(
      module,
      fn,
      demandedCalls(fn).filter((call) => isDeclined(fn, call) && isRecursive(fn, call)),
    );
  if (!callers.some((fn) => demandedCalls(fn).some((call) => isDeclined(fn, call)))) return;

  // A real tail call to a wrapper would start a second trampoline, so if one call needs a trampoline, all use one.
  const remaining = new Map<IrFunction, Value[]>();
  for (const fn of callers) {
    loop(
      module,
      fn,
      demandedCalls(fn).filter((call) => isRecursive(fn, call)),
    );
    const calls = demandedCalls(fn);
    if (calls.length > 0) remaining.set(fn, calls);
  }
  bounceTailCalls(module, remaining);
}

function demandedCalls(fn: IrFunction): Value[] {
  const calls: Value[] = [];
  for (const { last } of fn.blocks) {
    const at = fn.sourceOfResult(fn.previous(last));
    if (fn.op(at) === Op.Call && fn.flags(at) & Flag.MustTail) calls.push(at);
  }
  return calls;
}

/**
 * Whether the backend makes this tail call itself. It cannot if legalisation passes something by address, since that
 * lies in the frame which the call gives up.
 */
function takes({ tailCalls, aggregates, variadics }: Capabilities, caller: Signature, call: Signature): boolean {
  const hasAggregate = returnsAggregate(call) || call.parameters.some(({ type }) => !isScalar(type));
  if ((hasAggregate && !aggregates) || (call.variadicFrom !== undefined && !variadics)) return false;
  return typeof tailCalls === 'function' ? tailCalls(caller, call) : tailCalls === true;
}

function isRecursive(fn: IrFunction, call: Value): boolean {
  const isFixed = fn.signature.variadicFrom === undefined;
  return isFixed && fn.operand(call, 0) === fn.symbol(fn.name) && callMatches(fn.detail<Op.Call>(call), fn.signature);
}

/** Turns a function's tail calls of itself into jumps to its start. */
function loop(module: Module, fn: IrFunction, calls: readonly Value[]): void {
  if (calls.length === 0) return;
  const builder = new Builder(module, fn);
  const header = fn.entry;
  const entry = builder.addBlock(...header.parameters.map((parameter) => fn.type(parameter)));
  fn.blocks.unshift(...fn.blocks.splice(-1));
  builder.moveTo(entry);
  const mark = fn.contains(Op.Alloca) ? builder.emit(Op.StackSave, Type.Ptr, []) : NO_VALUE;
  builder.jump(header, ...entry.parameters);
  // The stores of the parameters into their slots are now in the loop, not in the entry block.
  changeSlots(fn, (slot) => (slot.parameter === undefined ? slot : { ...slot, parameter: undefined }));

  // An aggregate argument is copied twice, since it may be read from where another one goes.
  const aggregates = fn.signature.parameters.flatMap(({ type }, index) =>
    isScalar(type) ? [] : [{ type, index, staged: fn.addSlot({ type }), held: fn.addSlot({ type }) }],
  );
  for (const call of calls) {
    const block = fn.blockOf(call);
    const values = fn.operands(call).slice(returnsAggregate(fn.signature) ? 2 : 1);
    builder.position = fn.position(call);
    while (fn.op(call) === Op.Call) fn.remove(block.last);
    builder.moveTo(block);
    for (const { type, index, staged } of aggregates) builder.copy(staged, values[index], builder.sizeOf(type));
    for (const { type, index, staged, held } of aggregates) {
      builder.copy(held, staged, builder.sizeOf(type));
      values[index] = held;
    }
    if (mark) builder.emit(Op.StackRestore, Type.Void, [mark]);
    builder.jump(header, ...values);
  }
}
