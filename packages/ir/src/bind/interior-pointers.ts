import { findScalarSlots } from '../analysis/promote-slots.ts';
import type { Builder } from '../build/builder.ts';
import { replaceUses } from '../build/edits.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Op } from '../model/opcodes.ts';
import { isPure } from '../model/traits.ts';
import { returnsAggregate, Type } from '../model/types.ts';

function isComputedFromRef(fn: IrFunction, value: Value): boolean {
  if (fn.type(value) !== Type.Ptr || ![Op.Offset, Op.Field, Op.Element, Op.Bitcast].includes(fn.op(value)))
    return false;
  return fn.type(fn.operand(value, 0)) === Type.Ref || isComputedFromRef(fn, fn.operand(value, 0));
}

/** A callee writes an aggregate result as it returns, by when the object around the given address may have moved. */
export function checkResultAddresses(fn: IrFunction): void {
  if (!fn.mentions(Type.Ref)) return;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      if (
        fn.op(at) !== Op.Call ||
        !returnsAggregate(fn.detail<Op.Call>(at)) ||
        !isComputedFromRef(fn, fn.operand(at, 1))
      )
        continue;
      const message = `in '${fn.name}': a call's result cannot go straight into a managed object; copy it there from a slot`;
      throw compileError('unsafe-ref', message, fn.position(at) ?? fn.origin);
    }
  }
}

/**
 * An address computed from a `ref` goes stale when the object moves, so each use computes it again from the `ref`.
 * Gives the values and variables that may hold such an address and cannot be computed again.
 */
export function recomputeInteriorPointers(builder: Builder): Set<Value> {
  const { fn } = builder;
  const isDerived = (value: Value): boolean => isComputedFromRef(fn, value);
  const recompute = (value: Value): Value => {
    const [base, ...rest] = fn.operands(value);
    return builder.emit(fn.op(value), Type.Ptr, [isDerived(base) ? recompute(base) : base, ...rest], fn.detail(value));
  };
  const originals: Value[] = [];
  for (const block of fn.blocks) for (let at = block.first; at; at = fn.next(at)) if (isDerived(at)) originals.push(at);
  replaceUses(builder, isDerived, recompute);
  for (const original of originals) fn.remove(original);

  const interior = new Set<Value>();
  const flow = (from: Value, to: Value): void => {
    if (fn.type(to) === Type.Ptr && (interior.has(from) || isDerived(from))) interior.add(to);
  };
  const variables = new Set(findScalarSlots(fn).map((slot) => fn.slotAddress(slot)));
  for (let known = -1; known < interior.size; ) {
    known = interior.size;
    fn.forEachUse((used, user) => {
      const op = fn.op(user);
      if (isPure(op) || (op === Op.Load && variables.has(used))) flow(used, user);
      else if (op === Op.Store && variables.has(fn.operand(user, 0))) flow(used, fn.operand(user, 0));
    });
    for (const edge of fn.blocks.flatMap(({ successors }) => successors)) {
      for (const [index, argument] of edge.arguments.entries()) flow(argument, edge.to.parameters[index]);
    }
  }
  return interior;
}
