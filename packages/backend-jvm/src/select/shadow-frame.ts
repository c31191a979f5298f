// A JVM local has no address, so what needs one lives on a second stack, inside the memory array:
//
//   higher addresses   | the caller's shadow frame |
//                      +---------------------------+ <- pointer + size: `$stack` before and after the call
//                      | slots                     |
//                      +---------------------------+ <- pointer, kept in a local
//                      | what `alloca` reserves    |
//   lower addresses    +---------------------------+ <- `$stack`
import { alignUp, compileError, type IrFunction, placeObjects, type Slot, Type } from '@callframe/ir';
import { layout } from '../machine-model.ts';
import type { Numbering, Step, Variable } from '../routine/routine.ts';
import { integer, plain, plus, putStatic } from '../routine/steps.ts';
import { STACK_ALIGNMENT } from '../runtime/memory.ts';
import type { Runtime } from '../runtime/runtime.ts';

const LARGEST_FRAME = 2 ** 30;

export class ShadowFrame {
  /** Holds the address from which the slots' offsets count. */
  readonly base: Variable;
  readonly offsets: ReadonlyMap<Slot, number>;
  /** Differs from `base` only if a slot needs more alignment than the stack has. */
  private readonly pointer: Variable;
  private readonly size: number;
  private readonly alignment: number;

  constructor(
    private readonly runtime: Runtime,
    numbering: Numbering,
    fn: IrFunction,
    slots: readonly Slot[],
  ) {
    const { offsets, end, alignment } = placeObjects(layout, slots);
    this.offsets = offsets;
    this.alignment = Math.max(alignment, STACK_ALIGNMENT);
    // No frame is empty, so its address tells one active call from any other.
    this.size = alignUp(Math.max(end, 1), STACK_ALIGNMENT) + this.alignment - STACK_ALIGNMENT;
    if (this.size > LARGEST_FRAME) {
      throw compileError('frame-too-large', `the variables of '${fn.name}' take more than 1 GiB`, fn.origin);
    }
    this.base = numbering.variable('I');
    this.base.declared = { name: '$frame', type: Type.Ptr };
    this.pointer = this.alignment > STACK_ALIGNMENT ? numbering.variable('I') : this.base;
  }

  enter(): Step[] {
    const { pointer, base, alignment } = this;
    const reserve = [integer(this.size), this.runtime.call('$reserve'), pointer.store];
    if (pointer === base) return reserve;
    return [...reserve, pointer.load, ...plus(alignment - 1), integer(-alignment), ...plain('iand'), base.store];
  }

  leave(): Step[] {
    return [this.pointer.load, ...plus(this.size), putStatic(this.runtime.field('$stack'))];
  }

  address(slot: Slot, offset: number): Step[] {
    return [this.base.load, ...plus((this.offsets.get(slot) ?? 0) + offset)];
  }
}
