/*
 * Hot methods become JavaScript functions that call each other. Such code handles only the usual case. On anything else
 * (an exception, an empty budget, a full host stack) each function saves its variables and returns, the saved calls
 * become the interpreter's frames, and the interpreter runs the instruction again.
 */
import { wide } from '../arithmetic/longs.ts';
import type { Entry, Method } from '../classes/method.ts';
import type { Value } from '../heap/objects.ts';
import type { Frame } from '../interpreter/frame.ts';
import { UNWIND } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import type { Exchange, SavedCall, TranslatorAccess } from './exchange.ts';
import { writeFunction } from './function-writer.ts';
import { kindsOfSlots, type Translation } from './translation.ts';

const USUAL_RUNS_BEFORE_TRANSLATING = 30;
/** How many slots of frames the host's stack is trusted to hold. */
const HOST_STACK_SLOTS = 16_000;
/** The fuel stays a small integer. */
const MOST_FUEL = 2 ** 30 - 1;

export class Translator implements TranslatorAccess {
  breakpoints: ReadonlySet<number> = new Set();
  readonly exchange: Exchange = { fuel: 0, resumed: [], saved: [] };
  private hookedRanges: readonly (readonly [start: number, end: number])[] = [];
  private readonly known = new Set<Method>();
  private readonly threshold: number;

  constructor(private readonly runtime: Runtime) {
    this.threshold = runtime.options.translateAfter ?? USUAL_RUNS_BEFORE_TRANSLATING;
  }

  setBreakpoints(addresses: readonly number[]): void {
    if (addresses.length > 0 || this.breakpoints.size > 0) this.flush();
    this.breakpoints = new Set(addresses);
  }

  /** Keeps the methods that overlap these ranges of addresses in the interpreter, which calls the hooks. */
  setHookedRanges(ranges: readonly (readonly [start: number, end: number])[]): void {
    this.flush();
    this.hookedRanges = ranges;
  }

  /** A method with a breakpoint or a hook is always interpreted. */
  hasBreakpoint(method: Method): boolean {
    const end = method.address + method.offsetOf(method.code?.instructions.length ?? 0);
    if (this.hookedRanges.some(([first, limit]) => first < end && limit > method.address)) return true;
    return [...this.breakpoints].some((address) => address >= method.address && address < end);
  }

  /** Discards all translations. They assume that an initialised class stays so, which a failure or a snapshot can undo. */
  flush(): void {
    for (const method of this.known) Object.assign(method, { heat: 0, translation: undefined, entry: undefined });
    this.known.clear();
  }

  /** Counts the frame's next instruction towards its method's heat. */
  canEnter({ method, index }: Frame): boolean {
    if (!method.translation && ++method.heat > this.threshold * (method.code?.instructions.length ?? 0))
      this.translate(method);
    return method.translation?.routes[index] !== undefined;
  }

  /** The function through which translated code calls a method. The callee is translated at its first call, which
   * costs less than returning to the interpreter. */
  entryOf(method: Method): Entry {
    this.known.add(method);
    method.entry ??= (room, route, ...slots) => {
      if (method.native) return method.native(slots);
      if (!method.translation) this.translate(method);
      if (method.translation?.routes[0] === undefined) throw UNWIND;
      return (method.entry as Entry)(room, route, ...slots);
    };
    return method.entry;
  }

  /** Continues the top frame in translated code. If that gives up, there is no result and its calls are now frames. */
  enter(frame: Frame, allowed: number): { steps: number; result?: [Value, Value] } {
    const { runtime, exchange } = this;
    const { method } = frame;
    const { routes, variables } = method.translation as Translation;
    const fuel = Math.min(allowed, MOST_FUEL);
    const live = new Set(liveVariables(method, frame.index));
    exchange.fuel = fuel;
    exchange.resumed = variables.map((name) =>
      live.has(name) ? frame.slots[Number(name.slice(1))] : emptyValue(name),
    );
    const room = Math.min(HOST_STACK_SLOTS, runtime.stack.state.limit - frame.depth) + method.frameSize;
    runtime.isInTranslatedCode = true;
    try {
      const first = (method.entry as Entry)(room, ~(routes[frame.index] as number));
      return { steps: fuel - exchange.fuel, result: [first, method.type.result === 'J' ? wide.high : 0] };
    } catch {
      // Whatever was thrown, the interpreter will meet it again, and knows what to do.
      this.restoreFrames(frame);
      return { steps: fuel - exchange.fuel };
    } finally {
      runtime.isInTranslatedCode = false;
    }
  }

  private translate(method: Method): void {
    this.known.add(method);
    const written = this.hasBreakpoint(method) ? undefined : writeFunction(this.runtime, this, method);
    method.translation = written?.translation ?? { routes: [], prepaid: [], types: [], variables: [] };
    method.entry = written?.entry ?? method.entry;
  }

  private restoreFrames(outermost: Frame): void {
    const calls = this.exchange.saved.splice(0).reverse();
    let caller: Frame | undefined;
    for (const call of calls) {
      if (caller) caller.top -= call.method.argumentSlots;
      caller = caller ? this.runtime.stack.push(call.method, [], 'call') : outermost;
      restore(caller, call);
    }
    const innermost = calls.at(-1);
    if (innermost) this.exchange.fuel += (innermost.method.translation as Translation).prepaid[innermost.index];
  }
}

function emptyValue(variable: string | undefined): Value {
  return variable?.[0] === 'a' ? null : 0;
}

/** By slot, the variable that holds it before an instruction. */
function liveVariables({ translation, code }: Method, index: number): (string | undefined)[] {
  const { locals = [], stack = [] } = translation?.types[index] ?? {};
  const kinds = kindsOfSlots(locals);
  kinds.length = code?.maxLocals ?? 0;
  return [...kinds, ...kindsOfSlots(stack)].map((kind, slot) => kind && kind + slot);
}

function restore(frame: Frame, { method, index, values }: SavedCall): void {
  const positions = new Map(method.translation?.variables.map((name, position) => [name, position]));
  const live = liveVariables(method, index);
  for (const [slot, name] of live.entries())
    frame.slots[slot] = values[positions.get(name ?? '') ?? -1] ?? emptyValue(name);
  frame.index = index;
  frame.top = live.length;
}
