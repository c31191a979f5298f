// A local has no address, so what needs one lives on a second stack, in linear memory:
//
//   higher addresses   | the caller's frame        |
//                      +---------------------------+ <- `saved`: the stack pointer before and after the call
//                      | slots                     |
//                      +---------------------------+ <- `base`
//                      | what `alloca` reserves    |
//   lower addresses    +---------------------------+ <- the stack pointer
import { compileError, type IrFunction, type Placed, placeObjects, type Slot } from '@callframe/ir';
import { ValueType } from '@callframe/isa-wasm';
import { layout } from '../machine-model.ts';
import { Register, STACK_ALIGNMENT } from '../program/memory-map.ts';
import type { Code } from './code.ts';

const LARGEST_FRAME = 2 ** 30;

export class Frame {
  readonly placed: Placed<Slot>;
  readonly base: number;
  private readonly saved: number;

  /** A function that has no slots and does not move the stack gets no frame at all. */
  constructor(
    private readonly code: Code,
    fn: IrFunction,
    private readonly isNeeded: boolean,
  ) {
    this.placed = placeObjects(layout, fn.slots);
    if (this.placed.end > LARGEST_FRAME)
      throw compileError('frame-too-large', `the variables of '${fn.name}' take more than 1 GiB`, fn.origin);
    [this.base, this.saved] = isNeeded ? [code.addLocal(ValueType.I32), code.addLocal(ValueType.I32)] : [-1, -1];
  }

  /** No frame is empty, so its address tells one active call from any other. */
  enter(): void {
    if (!this.isNeeded) return;
    const { end, alignment } = this.placed;
    this.code.add('global.get', Register.StackPointer).add('local.tee', this.saved);
    this.code.integer(Math.max(end, 1)).add('i32.sub');
    this.code.integer(-Math.max(alignment, STACK_ALIGNMENT)).add('i32.and');
    this.code.add('local.tee', this.base).add('global.set', Register.StackPointer);
  }

  leave(): void {
    if (this.isNeeded) this.code.get(this.saved).add('global.set', Register.StackPointer);
  }

  offsetOf(slot: Slot): number {
    return this.placed.offsets.get(slot) ?? 0;
  }
}
