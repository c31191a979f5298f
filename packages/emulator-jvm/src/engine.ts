import type { Stop } from '@callframe/machine';
import { wide } from './arithmetic/longs.ts';
import { actionFor } from './interpreter/actions.ts';
import { dispatch, materialize, stackFrameOf, uncaught } from './interpreter/exceptions.ts';
import type { Frame } from './interpreter/frame.ts';
import { INITIALIZING, Question, Returned, Throw } from './interpreter/requests.ts';
import { Failure, Halt, Raise } from './interruptions.ts';
import { LONGEST_BACKTRACE, type Throwable } from './library/throwables.ts';
import type { Runtime } from './runtime.ts';
import { Translator } from './translator/translator.ts';

/** The interpreter runs the last steps of a budget. */
const INTERPRETED_TAIL = 200;

/** Carries a hook's exception past the code that would take it for the guest's. */
class ThrownByHook {
  constructor(readonly error: unknown) {}
}

/** Runs a guest, switching between the interpreter and translated code. A library method takes no steps of its own. */
export class Engine {
  steps = 0;
  readonly translator: Translator;
  /** Called before each interpreted instruction, while the machine has hooks. It may change the call stack. */
  beforeInstruction: ((frame: Frame) => void) | undefined;
  /** Set by a hook to stop the run before the next instruction. */
  isPaused = false;
  /** The step at which hooks were last called, so that continuing after a pause does not call them again. */
  private hookedStep = -1;
  private observer: ((event: 'called' | 'returned') => void) | undefined;
  /** How many calls the observer knows to be active. */
  private observedCalls = 0;

  constructor(private readonly runtime: Runtime) {
    this.translator = new Translator(runtime);
  }

  /** While there is an observer, nothing is translated. */
  observe(observer: Engine['observer']): void {
    this.observer = observer;
  }

  /** Throws only what the host, the observer or a hook does, and `Returned`. */
  run(budget: number): Stop {
    const firstStep = this.steps;
    this.observedCalls = this.runtime.stack.state.calls;
    let interrupted: { by: unknown } | undefined;
    for (;;) {
      try {
        const stop = interrupted && this.recover(interrupted.by);
        interrupted = undefined;
        return stop ?? this.proceed(firstStep, firstStep + budget);
      } catch (thrown) {
        if (thrown instanceof ThrownByHook) throw thrown.error;
        if (interrupted?.by === thrown) throw thrown;
        interrupted = { by: thrown };
      }
    }
  }

  private proceed(firstStep: number, lastStep: number): Stop {
    const { runtime, translator } = this;
    const { stack } = runtime;
    const { breakpoints } = translator;
    // When translated code gives up, the instruction that it stopped at is for the interpreter.
    let gaveUp = false;
    for (;;) {
      if (this.observer) this.notify();
      const frame = stack.top;
      const { method, index } = frame;
      if (method.native) {
        const result = stack.runNative();
        stack.leave(result, method.type.result === 'J' ? wide.high : 0);
        continue;
      }
      const fuel = lastStep - this.steps;
      if (fuel < 1) return { kind: 'budget' };
      if (breakpoints.size > 0 && this.steps !== firstStep && breakpoints.has(frame.address))
        return { kind: 'breakpoint' };
      if (this.beforeInstruction && this.hookedStep !== this.steps) this.callHooks(frame);
      if (this.isPaused) {
        this.isPaused = false;
        return { kind: 'breakpoint' };
      }
      if (stack.top !== frame) continue;
      if (!gaveUp && fuel > INTERPRETED_TAIL && !this.observer && translator.canEnter(frame)) {
        const { steps, result } = translator.enter(frame, fuel);
        this.steps += steps;
        gaveUp = !result;
        if (result) stack.leave(...result);
        continue;
      }
      gaveUp = false;
      this.steps++;
      method.actions[index] ??= actionFor(runtime, method, index);
      frame.index = method.actions[index](frame);
    }
  }

  private callHooks(frame: Frame): void {
    try {
      this.beforeInstruction?.(frame);
    } catch (thrown) {
      throw thrown instanceof Halt || thrown instanceof Returned ? thrown : new ThrownByHook(thrown);
    }
    this.hookedStep = this.runtime.stack.top === frame ? this.steps : -1;
  }

  private notify(): void {
    const { state } = this.runtime.stack;
    while (this.observedCalls !== state.calls) {
      const hasGrown = this.observedCalls < state.calls;
      this.observedCalls += hasGrown ? 1 : -1;
      this.observer?.(hasGrown ? 'called' : 'returned');
    }
  }

  /** Deals with what an instruction threw, and gives a stop if the run cannot go on. */
  private recover(thrown: unknown): Stop | undefined {
    const { runtime } = this;
    if (thrown instanceof Halt) return thrown.stop;
    if (thrown === INITIALIZING) return undefined;
    if (thrown instanceof Failure) {
      const backtrace = runtime.stack.guestFrames(LONGEST_BACKTRACE).map((frame) => stackFrameOf(runtime, frame));
      return { kind: 'fault', fault: { kind: thrown.kind, message: thrown.message, backtrace } };
    }
    if (thrown instanceof Question) return void runtime.stack.call(thrown.method, [...thrown.slots], 'answer');
    // JavaScript has limits of its own on strings, buffers and nesting.
    if (thrown instanceof RangeError) throw new Raise('OutOfMemoryError', thrown.message);
    if (!(thrown instanceof Raise || thrown instanceof Throw)) throw thrown;
    const exception = thrown instanceof Raise ? materialize(runtime, thrown) : (thrown.exception as Throwable);
    const escaped = dispatch(runtime, exception, () => this.translator.flush());
    return escaped && { kind: 'fault', fault: uncaught(runtime, escaped) };
  }
}
