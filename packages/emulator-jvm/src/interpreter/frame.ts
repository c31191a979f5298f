import type { Method } from '../classes/method.ts';
import type { Value } from '../heap/objects.ts';

/**
 * What a frame's caller does when it returns: it takes the result and goes on; it tries its instruction again, now that
 * a class is initialised; or, being a library method, it starts again with one more answer. An `embedder` frame was
 * made by the machine's `call`, and its return ends that call's run.
 */
export type Role = 'call' | 'initializer' | 'answer' | 'embedder';

/** Carries out an instruction, and gives the index of the one that its frame runs next. */
export type Action = (frame: Frame) => number;

/** One active call. While it waits for another, its `index` is the call's and the arguments have left its stack. */
export class Frame {
  /** The local variables, and then the operand stack. */
  readonly slots: Value[];
  /** The first slot above the operand stack. */
  top: number;
  /** The instruction to run. */
  index = 0;
  /** In a library method, the results of the guest's methods that it has called so far (see `CallStack.ask`). */
  answers: Value[] | undefined;

  /** The frame takes over `slots`, which start with the arguments. `depth` counts the slots of this frame and all below. */
  constructor(
    readonly method: Method,
    slots: Value[],
    readonly role: Role,
    readonly depth: number,
  ) {
    const { maxLocals = slots.length, maxStack = 0 } = method.code ?? {};
    while (slots.length < maxLocals + maxStack) slots.push(0);
    this.slots = slots;
    this.top = maxLocals;
  }

  get address(): number {
    return this.method.address + this.method.offsetOf(this.index);
  }

  push(value: Value): void {
    this.slots[this.top++] = value;
  }

  pushAll(values: readonly Value[]): void {
    for (const value of values) this.push(value);
  }

  /** The slot with `above` others over it. The verifier has made sure of its kind. */
  peek<Kind extends Value>(above = 0): Kind {
    return this.slots[this.top - 1 - above] as Kind;
  }

  pop<Kind extends Value>(): Kind {
    return this.slots[--this.top] as Kind;
  }

  popAll(count: number): Value[] {
    this.top -= count;
    return this.slots.slice(this.top, this.top + count);
  }

  /** Pops `count` slots and pushes others. */
  replace(count: number, values: readonly Value[]): void {
    this.top -= count;
    this.pushAll(values);
  }
}
