import {
  Builder,
  Flag,
  type IrFunction,
  isScalar,
  Op,
  returnsAggregate,
  type SourcePosition,
  sizeOf,
  Type,
  type Value,
} from '@callframe/ir';
import { Copier } from '../edit/copier.ts';
import { appendJump, jumpInstead } from '../edit/edges.ts';
import type { Body } from '../program.ts';

/** A position names at most so many inlined calls; the innermost are kept. */
const NESTING_LIMIT = 24;

/** Puts a copy of the callee's blocks in place of a call. `flowChanged` must be called afterwards. */
export function inlineCall({ program, fn }: Body, call: Value, callee: Body): void {
  const { signature } = callee.fn;
  const builder = new Builder(program.module, fn);
  const [, ...values] = fn.operands(call);
  const destination = returnsAggregate(signature) ? values.shift() : undefined;
  builder.moveBefore(call);
  for (const [index, { type }] of signature.parameters.entries()) {
    if (isScalar(type)) continue;
    const own = fn.addSlot({ type });
    builder.copy(own, values[index], BigInt(sizeOf(program.layout, type)));
    values[index] = own;
  }

  const head = fn.blockOf(call);
  const rest = fn.splitBlock(fn.afterResults(call));
  const copier = new Copier(callee.fn, fn);
  copier.reposition = repositioning(callee.fn, fn.position(call));
  const copies = copier.copyBlocks(callee.dominators.order);
  appendJump(fn, head, copies[0], values, call);
  if (fn.type(call) === Type.Void) fn.remove(call);
  else for (const result of fn.resultsOf(call)) fn.replace(result, fn.addParameter(rest, fn.type(result)));

  for (const block of copies) {
    if (fn.op(block.last) !== Op.Return) continue;
    const results = fn.operands(block.last);
    const last = fn.sourceOfResult(fn.previous(block.last));
    if (last && fn.op(last) === Op.Call) fn.setFlags(last, Flag.None);
    if (destination && signature.result) {
      builder.moveBefore(block.last);
      builder.copy(destination, results.pop() as Value, BigInt(sizeOf(program.layout, signature.result.type)));
    }
    jumpInstead(fn, block, rest, results);
  }
}

/** Marks the callee's positions as inlined at a call. */
function repositioning(callee: IrFunction, call: SourcePosition | undefined): Copier['reposition'] {
  const known = new Map<SourcePosition, SourcePosition>();
  return (innermost) => {
    if (!innermost) return call;
    const chain: SourcePosition[] = [];
    let at: SourcePosition | undefined = innermost;
    for (; at && !known.has(at) && chain.length < NESTING_LIMIT; at = at.inlined?.at) chain.push(at);
    let outer = (at && known.get(at)) ?? call;
    for (let link = chain.pop(); link; link = chain.pop()) {
      const { file, line, column, length } = link;
      outer = { file, line, column, length, inlined: { function: link.inlined?.function ?? callee.name, at: outer } };
      known.set(link, outer);
    }
    return outer;
  };
}
