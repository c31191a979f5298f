import type { Stop } from '@callframe/machine';
import { interpret } from './interpreter/evaluate.ts';
import type { Access, MemoryListener } from './memory/address-space.ts';
import { GuestFault, Halt } from './memory/guest-fault.ts';
import { pageSize, State } from './memory/layout.ts';
import { CodeCache } from './processor/code-cache.ts';
import type { Processor } from './processor/processor.ts';
import type { Symbols } from './processor/symbols.ts';
import { fuelOverdraft } from './translator/fuel.ts';
import { Translator } from './translator/translator.ts';
import { Flow, type Operation } from './tree/operation.ts';

/*
 * Runs a guest by turns in the interpreter and in translated code. The processor's whole state is in memory whenever
 * control passes between them, and a guest's return addresses are on its own stack. The JavaScript stack may hold
 * translated callers that wait for a return, with the interpreter running on top of them, but only as a shortcut: it can
 * be unwound at any time without changing what the guest does.
 */

/**
 * How many translated calls may nest on the host's stack, and how many of those one entry into the interpreter counts
 * as.
 */
const deepestNesting = 1000;
const interpreterNesting = 4;

/** The interpreter runs the end of a budget, which makes it exact and brings flags that were left stale up to date. */
const interpretedTail = fuelOverdraft + 500;

/**
 * WebAssembly engines optimise a hot function for its next call, never while it runs. So the running function returns to
 * the engine after a number of instructions (the stride), which starts small and grows. Its callers stay on the stack.
 */
const shortestStride = 1 << 18;
const longestStride = 1 << 23;

const never = -1;

/** Takes part in the running of some instructions, all of which are interpreted. */
export interface Interceptor {
  /** Whether `before` wants to hear of an operation. */
  covers(operation: Operation): boolean;
  /** Gives false if it has moved the program counter, so that the operation must not run. */
  before(operation: Operation, previous: Operation | undefined): boolean;
  /** Interprets any operation in the engine's place, and gives the address of the next. */
  interpret(operation: Operation): number;
  /** Told of each access to a hooked page. */
  accessing(address: number, size: number, write: boolean): void;
}

export class Engine implements MemoryListener {
  /** Told of each call and return. While there is one, nothing is translated. */
  observer: ((flow: Flow) => void) | undefined;
  /** Set to stop the run before the next instruction. */
  isPaused = false;
  private interceptor: Interceptor | undefined;
  private readonly cpu: Processor;
  readonly code: CodeCache;
  readonly translator: Translator;
  private readonly systemCall: (operation: Operation) => void;
  private firstStep = 0;
  private lastStep = 0;
  /** The step at which translated code runs out of fuel, its budget of instructions. */
  private horizon = 0;
  private generation = 0;
  /** Set while every caller on the host's stack returns at once, which is far quicker than throwing through them. */
  private isUnwinding = false;

  /** `systemCall` moves the program counter itself, or throws. */
  constructor(cpu: Processor, symbols: Symbols, threshold: number, systemCall: (operation: Operation) => void) {
    this.cpu = cpu;
    this.systemCall = systemCall;
    this.code = new CodeCache(cpu);
    this.translator = new Translator(cpu, this.code, symbols, threshold, (address, expected, depth) =>
      this.resume(address, expected >>> 0, depth),
    );
    cpu.memory.listener = this;
  }

  get breakpoints(): ReadonlySet<number> {
    return this.translator.breakpoints;
  }

  /** Sets the interceptor. Call it again whenever what that covers has changed. */
  intercept(interceptor: Interceptor | undefined): void {
    this.interceptor = interceptor;
    this.translator.excludes = interceptor && ((operation) => interceptor.covers(operation));
    this.translator.flush();
  }

  hookedAccess(address: number, size: number, write: boolean): void {
    this.leaveTranslatedCode();
    this.interceptor?.accessing(address, size, write);
  }

  setBreakpoints(addresses: ReadonlySet<number>): void {
    const { translator } = this;
    const added = [...addresses].filter((address) => !translator.breakpoints.has(address));
    if (added.some((address) => translator.covers(address, 1))) translator.flush();
    translator.breakpoints = addresses;
  }

  codeChanging(address: number, size: number): void {
    const operations = this.code.overlapping(address, size);
    const isTranslated = this.translator.covers(address, size, operations);
    if (isTranslated || operations.length > 0) this.leaveTranslatedCode();
    if (isTranslated) this.translator.flush();
    for (const operation of operations) this.code.remove(operation);
  }

  meaningsChanging(): void {
    this.leaveTranslatedCode();
    this.translator.useCache(undefined);
    this.translator.flush();
    this.code.clear();
  }

  /** Makes the run end no later than at a step. */
  stopBy(step: number): void {
    this.lastStep = Math.min(this.lastStep, step);
  }

  accessRevoked(page: number, access: Access): void {
    this.translator.accessRevoked(page, access);
  }

  /** Runs until step `lastStep`. No breakpoint stops step `firstStep`. A fault is thrown. */
  run(firstStep: number, lastStep: number): Stop {
    // A hook that calls a guest function starts a run inside another, which must find its limits as it left them.
    const outer = [this.firstStep, this.lastStep, this.horizon, this.generation];
    try {
      [this.firstStep, this.lastStep] = [firstStep, lastStep];
      return this.runToEnd();
    } finally {
      [this.firstStep, this.lastStep, this.horizon, this.generation] = outer;
    }
  }

  private runToEnd(): Stop {
    for (;;) {
      this.generation = this.translator.generation;
      try {
        this.proceed(never, deepestNesting);
        if (!this.isUnwinding) return { kind: 'budget' };
        this.isUnwinding = false;
      } catch (thrown) {
        if (thrown instanceof Halt) return thrown.stop;
        throw thrown;
      }
    }
  }

  /**
   * Makes translated code return to the engine, since it cannot be dropped while a helper that it called is running.
   * This throws a fault, after which the interpreter repeats the instruction.
   */
  private leaveTranslatedCode(): void {
    if (this.translator.inHelper) throw new GuestFault('unsupported', 'left to the interpreter');
  }

  /** Runs the guest until it reaches `expected`, the return address at which a translated caller waits, if one does. */
  private proceed(expected: number, depth: number): void {
    const { cpu, code, translator } = this;
    const nested = expected !== never;
    let arrived = true;
    let operation: Operation | undefined;
    let previous: Operation | undefined;
    while (cpu.steps < this.lastStep) {
      if (this.isPaused) throw new Halt({ kind: 'breakpoint' });
      const address = cpu.programCounter;
      const mayTranslate = arrived && cpu.steps < this.lastStep - interpretedTail && !this.observer;
      this.isUnwinding = nested && this.generation !== translator.generation;
      if (this.isUnwinding) return;
      if (mayTranslate && address === expected) return;
      if (cpu.steps !== this.firstStep && translator.breakpoints.size > 0 && translator.breakpoints.has(address)) {
        throw new Halt({ kind: 'breakpoint' });
      }
      operation = operation ? code.after(operation, address) : code.at(address);
      if (!operation) throw code.faultAt(address);
      const isIntercepted = this.interceptor?.covers(operation) === true;
      if (isIntercepted) {
        const proceeds = this.interceptor?.before(operation, previous);
        arrived = true;
        if (proceeds === false) previous = undefined;
        if (proceeds === false || this.isPaused || operation.isStale) continue;
      }
      const entry = mayTranslate && !isIntercepted ? translator.arriveAt(operation) : undefined;
      if (entry) {
        const before = cpu.steps;
        this.refuel();
        const reached = entry.run(address, entry.route, depth);
        if (this.isUnwinding) return;
        this.readBack(reached);
        // If it could not run even one instruction, that one is for the interpreter.
        previous = undefined;
        if (cpu.steps > before) continue;
      }
      arrived = this.step(operation) || isIntercepted;
      previous = operation;
    }
    this.isUnwinding = nested;
  }

  /** Interprets one operation, and says whether translated code could start after it. */
  private step(operation: Operation): boolean {
    const { cpu } = this;
    const { flow } = operation;
    const next = this.interceptor ? this.interceptor.interpret(operation) : interpret(operation, cpu);
    if (flow === Flow.SystemCall) this.systemCall(operation);
    else cpu.programCounter = next;
    cpu.steps++;
    if (flow === Flow.Call || flow === Flow.Return) this.observer?.(flow);
    return next !== operation.next || operation.interpreted;
  }

  /** Gives 1 if the translated caller must return. The fuel is then negative, which brings its own callers here too. */
  private resume(address: number, expected: number, depth: number): number {
    if (this.isUnwinding) return 1;
    this.readBack(address);
    this.isUnwinding = depth < interpreterNesting;
    if (!this.isUnwinding) this.proceed(expected, depth - interpreterNesting);
    if (this.isUnwinding) this.cpu.state.setInt32(State.Fuel, -1, true);
    else this.refuel();
    return Number(this.isUnwinding);
  }

  private refuel(): void {
    const { steps, state } = this.cpu;
    const stride = Math.min(shortestStride + Math.floor(steps / 64), longestStride);
    this.horizon = Math.min(this.lastStep - interpretedTail, steps + stride);
    state.setInt32(State.Fuel, this.horizon - steps, true);
  }

  private readBack(address: number): void {
    // A check may have failed only for a part of the frame that the stack has yet to grow into.
    this.cpu.memory.reveal(this.cpu.stackPointer - pageSize, 2 * pageSize);
    this.cpu.programCounter = address >>> 0;
    this.cpu.steps = this.horizon - this.cpu.state.getInt32(State.Fuel, true);
  }
}
