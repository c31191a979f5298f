import { ACCESS } from '@callframe/isa-jvm';
import type { ClassTable } from '../classes/class-table.ts';
import { type Linker, lackOfBody } from '../classes/linker.ts';
import type { Method } from '../classes/method.ts';
import type { RuntimeClass } from '../classes/runtime-class.ts';
import { SLOT_BYTES } from '../heap/graph.ts';
import type { Value } from '../heap/objects.ts';
import { Halt, Raise, UNWIND } from '../interruptions.ts';
import { Frame, type Role } from './frame.ts';
import { INITIALIZING, Question, Returned } from './requests.ts';

const USUAL_STACK_BYTES = 8 << 20;
const LARGEST_STACK_BYTES = 128 << 20;

/** What the call stack needs of the runtime. */
interface StackContext {
  readonly memoryLimit: number;
  readonly options: { readonly stackLimit?: number };
  readonly isInTranslatedCode: boolean;
  readonly classes: ClassTable;
  readonly linker: Linker;
}

/** The frames of the guest's methods and of the library methods between them. */
export class CallStack {
  readonly frames: Frame[] = [];
  /** `limit` is in slots, and `calls` counts the guest's frames. */
  readonly state = { frames: this.frames, limit: 0, calls: 0 };
  /** How many results of its earlier calls (see `ask`) the running library method has taken. */
  private answersTaken = 0;

  constructor(private readonly runtime: StackContext) {
    this.widen(USUAL_STACK_BYTES);
  }

  get top(): Frame {
    return this.frames[this.frames.length - 1];
  }

  /** Lets the stack grow to at least this size, as far as the emulator's limits allow. */
  widen(bytes: number): void {
    const allowed = Math.min(bytes, this.runtime.options.stackLimit ?? LARGEST_STACK_BYTES, this.runtime.memoryLimit);
    this.state.limit = Math.max(this.state.limit, Math.floor(allowed / SLOT_BYTES));
  }

  /** The guest's frames, innermost first. */
  guestFrames(most: number = Number.POSITIVE_INFINITY): Frame[] {
    if (this.runtime.isInTranslatedCode) throw UNWIND;
    const found: Frame[] = [];
    for (let index = this.frames.length - 1; index >= 0 && found.length < most; index--)
      if (this.frames[index].method.code) found.push(this.frames[index]);
    return found;
  }

  call(method: Method, slots: Value[], role: Role): void {
    if (!method.code && !method.native) throw lackOfBody(method);
    if (this.frames.length > 0 && this.top.depth + method.frameSize > this.state.limit)
      throw new Raise('StackOverflowError');
    this.push(method, slots, role);
  }

  /** Pushes a frame whatever the limit. */
  push(method: Method, slots: Value[], role: Role): Frame {
    const frame = new Frame(method, slots, role, (this.frames.at(-1)?.depth ?? 0) + method.frameSize);
    this.frames.push(frame);
    if (method.code) this.state.calls++;
    return frame;
  }

  pop(): Frame {
    const frame = this.frames.pop() as Frame;
    if (frame.method.code) this.state.calls--;
    return frame;
  }

  /** Returns from the top frame, with as many of these slots as its method gives. */
  leave(first: Value, second: Value): void {
    if (this.frames.length === 1) throw new Halt({ kind: 'exit', status: 0 });
    const { method, role } = this.pop();
    if (role === 'embedder') throw new Returned([first, second]);
    const caller = this.top;
    if (role === 'answer') caller.answers = [...(caller.answers ?? []), first];
    if (role !== 'call') return;
    if (method.resultSlots > 0) caller.push(first);
    if (method.resultSlots > 1) caller.push(second);
    caller.index++;
  }

  /** Runs the library method on top, from its start. */
  runNative(): Value {
    const { method, slots } = this.top;
    this.answersTaken = 0;
    return method.native?.(slots) ?? null;
  }

  /**
   * Lets a library method call another method, and gives the first slot of the result. To call guest code, the library
   * method is abandoned, and is run again from its start with the results so far. So it must make such calls before it
   * has any effect.
   */
  ask(method: Method, ...slots: Value[]): Value {
    if (method.native) return method.native(slots);
    if (this.runtime.isInTranslatedCode) throw UNWIND;
    const { answers = [] } = this.top;
    if (this.answersTaken < answers.length) return answers[this.answersTaken++];
    throw new Question(method, slots);
  }

  /** Says whether a class is ready for use. If not, it has pushed the initialisers that must run first (section 5.5). */
  initialize(type: RuntimeClass): boolean {
    if (type.state.status === 'initialized') return true;
    this.runtime.classes.verify(type);
    const height = this.frames.length;
    const isNeeded = (each: RuntimeClass): boolean =>
      each === type ||
      (!type.isInterface &&
        (!each.isInterface || [...each.methods.values()].some((method) => method.code && !method.isStatic)));
    const needed = superFirst(type).filter(isNeeded);
    const failed = needed.find(({ state }) => state.status === 'failed');
    if (failed) throw new Raise('NoClassDefFoundError', `Could not initialize class ${failed.javaName}`);
    for (const each of needed.filter(({ state }) => state.status === 'loaded').reverse()) {
      this.setConstants(each);
      each.state.status = 'initialized';
      const initializer = each.methods.get('<clinit>()V');
      if (initializer?.code && initializer.has(ACCESS.static)) this.push(initializer, [], 'initializer');
    }
    return this.frames.length === height;
  }

  /** For a library method: initialises a class. Like `ask`, this may make the method start again. */
  requireInitialized(type: RuntimeClass): void {
    if (type.state.status === 'initialized') return;
    if (this.runtime.isInTranslatedCode) throw UNWIND;
    if (!this.initialize(type)) throw INITIALIZING;
  }

  private setConstants({ fields, state }: RuntimeClass): void {
    for (const { slot, constant, initial } of fields) {
      const values = constant ? this.runtime.linker.constant(constant) : initial ? [initial()] : [];
      state.statics.splice(slot, values.length, ...values);
    }
  }
}

function superFirst(type: RuntimeClass, found = new Set<RuntimeClass>()): RuntimeClass[] {
  for (const above of [type.superclass, ...type.interfaces]) if (above && !found.has(above)) superFirst(above, found);
  return [...found.add(type)];
}
