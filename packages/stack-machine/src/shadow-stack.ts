// The locals of a stack machine have no addresses, so what needs one lives on a second stack, in memory:
//
//   higher addresses   | the caller's shadow frame |
//                      +---------------------------+ <- the stack pointer before and after the call
//                      | slots                     |
//                      +---------------------------+ <- the frame's base, kept in a local
//                      | what `alloca` reserves    |
//   lower addresses    +---------------------------+ <- the stack pointer
import {
  alignUp,
  Builder,
  compileError,
  type DataLayout,
  Flag,
  type IrFunction,
  Module,
  Op,
  placeObjects,
  type Slot,
  Type,
  type Value,
} from '@callframe/ir';

const LARGEST_FRAME = 2 ** 30;

/** A function's part of the shadow stack. */
export interface ShadowFrame {
  /** The address from which `offsets` count. No frame is empty, so it also tells one active call from any other. */
  readonly base: Value;
  readonly offsets: ReadonlyMap<Slot, number>;
}

/**
 * Rewrites a legal function so that some of its slots are one `alloca` at its entry, which every return frees. Each
 * slot's address becomes an `offset` from the frame's base. Gives undefined if the function needs no frame.
 *
 * The backend's stack must grow down, and its `alloca` must take exactly the size asked for when that is a multiple of
 * `stackAlignment`.
 */
export function lowerShadowStack(
  fn: IrFunction,
  slots: readonly Slot[],
  layout: DataLayout,
  stackAlignment: number,
): ShadowFrame | undefined {
  if (slots.length === 0 && !fn.attributes.reentered && !fn.contains(Op.Alloca)) return undefined;
  const { offsets, end, alignment } = placeObjects(layout, slots);
  const slack = Math.max(alignment - stackAlignment, 0);
  const size = BigInt(alignUp(Math.max(end, 1), stackAlignment) + slack);
  if (size > LARGEST_FRAME) {
    throw compileError('frame-too-large', `the variables of '${fn.name}' take more than 1 GiB`, fn.origin);
  }

  const builder = new Builder(new Module(fn.name, layout), fn);
  builder.moveBefore(fn.entry.first);
  builder.position = fn.origin;
  const bottom = builder.alloca(size);
  let base = bottom;
  if (slack > 0) {
    const negated = builder.unary(Op.Neg, builder.convert(Op.PtrToInt, layout.pointer, bottom));
    base = builder.offset(bottom, builder.binary(Op.And, negated, BigInt(alignment - 1)));
  }
  for (const [slot, offset] of offsets) fn.replace(fn.slotAddress(slot), builder.offset(base, BigInt(offset)));
  fn.slots = fn.slots.filter((slot) => !offsets.has(slot));
  mergeOffsets(fn, base, layout.pointer);

  for (const { last } of fn.blocks) {
    if (fn.op(last) !== Op.Return) continue;
    const call = fn.sourceOfResult(fn.previous(last));
    builder.moveBefore(fn.op(call) === Op.Call && fn.flags(call) & Flag.MustTail ? call : last);
    builder.emit(Op.StackRestore, Type.Void, [builder.offset(bottom, size)]);
  }
  return { base, offsets };
}

/** `offset (offset base, a), b` = `offset base, a + b`, so that the address of a slot's field takes one addition. */
function mergeOffsets(fn: IrFunction, base: Value, pointer: Type): void {
  const distanceOf = (value: Value): number | undefined =>
    fn.op(value) === Op.Offset ? fn.smallConstant(fn.operand(value, 1)) : undefined;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const outer = distanceOf(at);
      const inner = outer === undefined ? undefined : distanceOf(fn.operand(at, 0));
      if (outer === undefined || inner === undefined || fn.operand(fn.operand(at, 0), 0) !== base) continue;
      fn.rewrite(at, Op.Offset, [base, fn.constant(pointer, inner + outer)]);
    }
  }
}
