// What watching a run shows of a function that has no frame description. Offsets count from the stack pointer at its
// entry.

export class ObservedFunction {
  /** The size of each variable that it reaches through the stack or frame pointer, by offset. */
  readonly locals = new Map<number, number>();
  /** The offsets of the units of its frame that any code has used, and of the words that a callee has read as arguments. */
  readonly used = new Set<number>();
  readonly outgoing = new Set<number>();
  /** The registers that it has left values in which a caller then read. */
  readonly results = new Set<string>();
  isLeaf = true;

  constructor(
    readonly name: string | undefined,
    readonly entry: number,
  ) {}
}

/** A word that a function has pushed, or a register that it has saved. */
export interface Push {
  readonly offset: number;
  readonly size: number;
  readonly register: string | undefined;
  /** Whether this saved a register that the function must preserve for its caller. */
  readonly isSave: boolean;
  /** Whether it came before the frame was built, while the register still had its value from the entry. */
  readonly isEarly?: boolean;
  /** The address of the instruction. */
  readonly by: number;
  readonly earlier: Push | undefined;
}

/** How far a frame has been built when some instruction is about to run. */
export interface Shape {
  readonly owner: ObservedFunction;
  readonly lastPush?: Push;
  /** Where the frame pointer points, once the function has set it. */
  readonly framePointer?: number;
  /** Whether only the frame has been built so far, so that the arguments are still where they arrived. */
  readonly isEntering: boolean;
}

/** The arguments of the calls that one instruction has made of one function. */
export class ObservedCall {
  readonly registers = new Set<string>();
  /** How much was read of each word on the stack, by offset. */
  readonly stack = new Map<number, number>();
}

export class Observations {
  /**
   * The frame's shape before each instruction, by that instruction's address. A call's is also under the address of its
   * last unit, which is where a backtrace places the caller.
   */
  readonly shapes = new Map<number, Shape>();
  /** The addresses of the instructions that build frames. */
  readonly builders = new Set<number>();
  /** The stack pointer at the program's first instruction, where the frame that no call has made begins. */
  firstPointer: number | undefined;
  private readonly calls = new Map<string, ObservedCall>();

  /** `site` is the address of the last unit of the call instruction. */
  callFrom(site: number | undefined, { name }: ObservedFunction): ObservedCall {
    const key = `${site} ${name}`;
    const call = this.calls.get(key) ?? new ObservedCall();
    this.calls.set(key, call);
    return call;
  }
}

export function* pushesOf({ lastPush }: Shape): Generator<Push> {
  for (let push = lastPush; push; push = push.earlier) yield push;
}
