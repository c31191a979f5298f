import type { Code, SlotType } from '../class-file/model.ts';
import { slotsOf } from '../instructions/descriptors.ts';
import { type ClassHierarchy, describeSlotType, isAssignable, slotTypeOf } from './slot-types.ts';

/** Thrown inside the verifier, which adds the method and the offset. */
export class Rejection extends Error {}

export function mismatch(expected: string, found: SlotType | undefined, where: string): Rejection {
  return new Rejection(`expected ${expected} ${where}, found ${found ? describeSlotType(found) : 'nothing'}`);
}

/** The types in the local variable array and on the operand stack at one point of a method. */
export class TypeState {
  locals: SlotType[] = [];
  stack: SlotType[] = [];
  /** Whether a constructor has yet to call another one on `this`. */
  isConstructing = false;
  deepestStack = 0;
  mostLocals = 0;

  constructor(
    private readonly limits: Pick<Code, 'maxLocals' | 'maxStack'>,
    readonly hierarchy: ClassHierarchy,
  ) {}

  pushSlot(type: SlotType): void {
    if (this.stack.push(type) <= this.deepestStack) return;
    this.deepestStack = this.stack.length;
    if (this.deepestStack > this.limits.maxStack)
      throw new Rejection(`the operand stack outgrows its limit of ${this.limits.maxStack}`);
  }

  push(descriptor: string): void {
    if (descriptor === 'V') return;
    this.pushSlot(slotTypeOf(descriptor));
    if (slotsOf(descriptor) === 2) this.pushSlot('half');
  }

  /** Pops a whole value, of one slot or two. */
  popAny(): SlotType | undefined {
    const top = this.stack.pop();
    return top === 'half' ? this.stack.pop() : top;
  }

  pop(descriptor: string): SlotType {
    const expected = slotTypeOf(descriptor);
    const found = this.popAny();
    if (found !== undefined && isAssignable(found, expected, this.hierarchy)) return found;
    throw mismatch(describeSlotType(expected), found, 'on the operand stack');
  }

  /** Pops `count` slots, which must not split a long or double. */
  popSlots(count: number): SlotType[] {
    const slots = this.stack.splice(Math.max(0, this.stack.length - count));
    const found = slots.length < count ? undefined : slots[0];
    if (count === 0 || (found !== undefined && found !== 'half' && !slots.includes('top'))) return slots;
    throw mismatch(
      count === 1 ? 'a value of one slot' : 'whole values filling two slots',
      found,
      'on the operand stack',
    );
  }

  private checkSlot(slot: number): void {
    if (slot >= this.limits.maxLocals)
      throw new Rejection(`local ${slot} is beyond the limit of ${this.limits.maxLocals} locals`);
  }

  load(slot: number, expected: SlotType): SlotType {
    this.checkSlot(slot);
    const found = this.locals[slot] ?? 'top';
    if (isAssignable(found, expected, this.hierarchy)) return found;
    throw mismatch(describeSlotType(expected), found, `in local ${slot}`);
  }

  store(slot: number, type: SlotType): void {
    const { locals } = this;
    const end = slot + slotsOf(type);
    this.checkSlot(end - 1);
    this.mostLocals = Math.max(this.mostLocals, end);
    while (locals.length < end) locals.push('top');
    if (locals[slot] === 'half') locals[slot - 1] = 'top';
    if (end < locals.length && locals[end] === 'half') locals[end] = 'top';
    locals[end - 1] = 'half';
    locals[slot] = type;
  }

  /** Replaces a type wherever it is held. */
  replace(before: SlotType, after: SlotType): void {
    const replaced = (type: SlotType): SlotType => (type === before ? after : type);
    this.locals = this.locals.map(replaced);
    this.stack = this.stack.map(replaced);
  }
}
