// For backends that cannot reuse a frame: a function's demanded tail calls of itself become a loop.
import { Builder } from '../build/builder.ts';
import type { Capabilities } from '../contracts/backend.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import { NO_VALUE, type Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op } from '../model/opcodes.ts';
import { callMatches, isScalar, returnsAggregate, type Signature, Type } from '../model/types.ts';

/** Leaves only the `musttail` calls that the backend takes. Any other that cannot be a jump is refused. */
export function loopTailCalls(module: Module, fn: IrFunction, capabilities: Capabilities): void {
  const calls = fn.blocks
    .map((block) => fn.previous(block.last))
    .filter((at) => at && fn.op(at) === Op.Call && fn.flags(at) & Flag.MustTail)
    .filter((call) => !takes(capabilities, fn.detail<Op.Call>(call)));
  if (calls.length === 0) return;
  for (const call of calls) checkRecursion(fn, call);

  const builder = new Builder(module, fn);
  const header = fn.entry;
  const entry = builder.addBlock(...header.parameters.map((parameter) => fn.type(parameter)));
  fn.blocks.unshift(...fn.blocks.splice(-1));
  builder.moveTo(entry);
  const mark = fn.contains(Op.Alloca) ? builder.emit(Op.StackSave, Type.Ptr, []) : NO_VALUE;
  builder.jump(header, ...entry.parameters);
  detachSlotsFromParameters(fn);

  // An aggregate argument is copied twice, since it may be read from where another one goes.
  const aggregates = fn.signature.parameters.flatMap(({ type }, index) =>
    isScalar(type) ? [] : [{ type, index, staged: fn.addSlot({ type }), held: fn.addSlot({ type }) }],
  );
  for (const call of calls) {
    const block = fn.blockOf(call);
    const values = fn.operands(call).slice(returnsAggregate(fn.signature) ? 2 : 1);
    builder.position = fn.position(call);
    fn.remove(block.last);
    fn.remove(call);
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

/** What legalisation passes by address lies in the caller's frame, which a tail call gives up. */
function takes({ tailCalls, aggregates, variadics }: Capabilities, signature: Signature): boolean {
  const hasAggregate = returnsAggregate(signature) || signature.parameters.some(({ type }) => !isScalar(type));
  return tailCalls === true && (aggregates || !hasAggregate) && (variadics || signature.variadicFrom === undefined);
}

function checkRecursion(fn: IrFunction, call: Value): void {
  const isFixed = fn.signature.variadicFrom === undefined;
  if (isFixed && fn.operand(call, 0) === fn.symbol(fn.name) && callMatches(fn.detail<Op.Call>(call), fn.signature)) {
    return;
  }
  const message = `this target guarantees a tail call only of the calling function itself${isFixed ? '' : ', and not of a variadic one'}`;
  throw compileError('unsupported-tail-call', message, fn.position(call) ?? fn.origin);
}

/** The stores of the parameters into their slots are now in the loop, not in the entry block. */
function detachSlotsFromParameters(fn: IrFunction): void {
  fn.slots = fn.slots.map((slot) => {
    if (slot.parameter === undefined) return slot;
    const detached = { ...slot, parameter: undefined };
    fn.replace(fn.slotAddress(slot), fn.slotAddress(detached));
    return detached;
  });
}
