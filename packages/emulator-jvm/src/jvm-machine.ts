import {
  type ActiveFrame,
  type Address,
  type AddressRange,
  type Argument,
  CallError,
  type CallObserver,
  type CallOptions,
  type Cell,
  type CodeSymbol,
  type DataSymbol,
  type GuestValue,
  type Instruction,
  LoadError,
  type Machine,
  type MemoryAccess,
  MemoryHost,
  type MemoryRegion,
  type Register,
  type Signature,
  type Snapshot,
  type StackFrame,
  type Stop,
  type Unhook,
} from '@callframe/machine';
import type { Method } from './classes/method.ts';
import { readProgram } from './classes/program.ts';
import type { RuntimeClass } from './classes/runtime-class.ts';
import { callMethod, hookMethod } from './embedding/calls.ts';
import { FlatMemory } from './embedding/flat-memory.ts';
import { Hooks } from './embedding/hooks.ts';
import { setSlot } from './embedding/registers.ts';
import { Engine } from './engine.ts';
import { HeapImage } from './heap/image.ts';
import { cellsOf, describeInstruction } from './inspection.ts';
import { stackFrameOf } from './interpreter/exceptions.ts';
import { Failure } from './interruptions.ts';
import { classLibrary } from './library/class-library.ts';
import type { JvmOptions } from './options.ts';
import { Runtime } from './runtime.ts';

const JAVA_MAIN = 'main([Ljava/lang/String;)V';

interface JvmSnapshot extends Snapshot {
  readonly image: HeapImage;
  readonly loadedClasses: number;
  readonly ending: Stop | undefined;
}

/**
 * Loads a JAR or a single class file. It throws a `LoadError` if the bytes are malformed, or the main class does not
 * pass the verifier. Other classes are verified when they are first used.
 */
export function loadJvm(bytes: Uint8Array, options: Partial<JvmOptions> = {}): Machine {
  try {
    return new JvmMachine(
      new Runtime(readProgram(bytes, options.libraryClass), classLibrary, {
        ...options,
        host: options.host ?? new MemoryHost(),
      }),
    );
  } catch (thrown) {
    throw thrown instanceof Failure ? new LoadError(thrown.message) : thrown;
  }
}

class JvmMachine implements Machine {
  readonly calls = {
    kind: 'managed',
    name: 'The JVM',
    localArea: 'locals',
    operandArea: 'operands',
    cellBits: 32,
  } as const;
  readonly stackPointer = 0;
  private readonly engine: Engine;
  private readonly mainClass: RuntimeClass;
  private readonly memory: FlatMemory;
  private readonly hooks: Hooks;
  private ending: Stop | undefined;
  private lastImage: HeapImage | undefined;

  constructor(private readonly runtime: Runtime) {
    const { classes, heap, stack, options } = runtime;
    this.engine = new Engine(runtime);
    this.mainClass = classes.load(classes.program.mainClass);
    this.memory = new FlatMemory(this.mainClass, options.dataMemory);
    this.hooks = new Hooks(this.engine, this.memory);
    const main = this.mainClass.methods.get(JAVA_MAIN) as Method | undefined;
    if (!main?.code) throw new LoadError(`the main method of ${this.mainClass.javaName} has no code`);
    const words = (options.arguments ?? []).slice(1).map((word) => heap.string(word));
    stack.push(main, [heap.arrayOf('java/lang/String', words)], 'call');
    stack.initialize(this.mainClass);
  }

  get steps(): number {
    return this.engine.steps;
  }

  get programCounter(): number {
    return this.runtime.stack.guestFrames(1)[0].address;
  }

  get symbols(): readonly CodeSymbol[] {
    return this.runtime.classes.symbols;
  }

  run(budget: number = Number.POSITIVE_INFINITY): Stop {
    if (this.ending) return this.ending;
    const stop = this.engine.run(budget);
    if (stop.kind !== 'exit' && stop.kind !== 'fault') return stop;
    for (const opened of this.runtime.library.openFiles) opened?.file?.close();
    this.ending = stop;
    return stop;
  }

  /** `pc`, and the innermost frame's slots that hold something: `local0`, `operand0` and so on. */
  registers(): Register[] {
    const { locals, operands } = this.frames(1)[0].cells ?? {};
    const named = (prefix: string, cells: readonly Cell[]): Register[] =>
      cells.flatMap(({ type, bits, value }, index) =>
        type ? [{ name: `${prefix}${index}`, bits, value, isIncidental: true }] : [],
      );
    return [
      { name: 'pc', bits: 32, value: BigInt(this.programCounter), isIncidental: true },
      ...named('local', locals),
      ...named('operand', operands),
    ];
  }

  frames(most: number): ActiveFrame[] {
    const { runtime } = this;
    return runtime.stack.guestFrames(most).map((frame) => {
      const cells = cellsOf(runtime, frame);
      const pointers = Object.fromEntries(cells.locals.map(({ value }, slot) => [`local${slot}`, Number(value)]));
      return { ...stackFrameOf(runtime, frame), cells, pointers };
    });
  }

  instructionAt(address: number): Instruction | undefined {
    return describeInstruction(this.runtime.classes.methodAt(address));
  }

  memoryMap(): MemoryRegion[] {
    const { field: name = '', firstAddress: address = 0 } = this.runtime.options.dataMemory ?? {};
    const memory = this.memory.array;
    return memory ? [{ name: `byte[] ${name}`, address, size: memory.length }] : [];
  }

  readMemory(address: Address, count: number): Uint8Array | undefined {
    return this.memory.view(address, count)?.slice();
  }

  writeMemory(address: Address, units: ArrayLike<number>): void {
    this.memory.require(address, units.length).set(units);
  }

  get dataSymbols(): readonly DataSymbol[] {
    return this.runtime.options.dataSymbols ?? [];
  }

  addressOf(name: string): number {
    const symbol = [...this.symbols, ...this.dataSymbols].find((each) => each.name === name);
    if (!symbol) throw new RangeError(`the program has no function or variable '${name}'`);
    return symbol.address;
  }

  register(name: string): bigint {
    const register = this.registers().find((each) => each.name === name);
    if (!register) throw new RangeError(`the innermost frame has no register '${name}'`);
    return register.value;
  }

  setRegister(name: string, value: number | bigint): void {
    this.register(name);
    setSlot(this.runtime, name, BigInt(value));
  }

  call(target: string | Address, values: readonly Argument[] = [], options: CallOptions = {}): GuestValue | undefined {
    const method = this.methodAt(target);
    if (this.steps === 0 && !this.hooks.isInHook) this.runToMain();
    return callMethod(this.engine, this.runtime, this.memory, method, values, options);
  }

  /** Compiled C's `main` is another method of that name beside Java's. */
  private runToMain(): void {
    const start = [...this.mainClass.methods.values()].filter(({ declaration }) => declaration.name === 'main');
    const main = start.find(({ key }) => key !== JAVA_MAIN) ?? start[0];
    if (this.programCounter === main.address) return;
    const earlier = [...this.engine.translator.breakpoints];
    this.setBreakpoints([main.address]);
    const stop = this.run();
    this.setBreakpoints(earlier);
    if (stop.kind === 'breakpoint') return;
    throw new CallError(`the program did not reach main: ${stop.kind}`, stop.kind === 'fault' ? stop.fault : undefined);
  }

  private methodAt(target: string | Address): Method {
    const method = this.runtime.classes.methodStartingAt(
      typeof target === 'string' ? this.addressOf(target) : Number(target),
    );
    if (!method?.isStatic) throw new RangeError(`${target} is not a static method`);
    return method;
  }

  hookInstructions(hook: (address: number) => void, range?: AddressRange): Unhook {
    return this.hooks.onInstructions((frame) => hook(frame.address), range);
  }

  hookMemory(hook: (access: MemoryAccess) => void, range: AddressRange): Unhook {
    return this.hooks.onMemory(hook, range);
  }

  hookCall(target: string | Address, hook: (...values: never[]) => unknown, signature: Signature = {}): Unhook {
    return hookMethod(this.hooks, this.runtime, this.memory, this.methodAt(target), hook, signature);
  }

  hookSystemCalls(): Unhook {
    throw new RangeError('the JVM has no system calls; use hookCall, or give the machine a host of your own');
  }

  pause(): void {
    this.engine.isPaused = true;
  }

  backtrace(): StackFrame[] {
    return this.runtime.stack.guestFrames().map((frame) => stackFrameOf(this.runtime, frame));
  }

  setBreakpoints(addresses: Iterable<number>): void {
    this.engine.translator.setBreakpoints([...addresses]);
  }

  observe(observer: CallObserver | undefined): void {
    this.engine.observe(observer && ((event): void => observer[event](this)));
  }

  snapshot(): JvmSnapshot {
    const { roots, classes } = this.runtime;
    this.lastImage = new HeapImage(roots, this.lastImage);
    return { steps: this.steps, image: this.lastImage, loadedClasses: classes.loaded.length, ending: this.ending };
  }

  restore(snapshot: Snapshot): void {
    const { steps, image, loadedClasses, ending } = snapshot as JvmSnapshot;
    image.restore();
    for (const later of this.runtime.classes.loaded.slice(loadedClasses)) later.reset();
    this.engine.translator.flush();
    this.engine.steps = steps;
    this.ending = ending;
  }
}
