import {
  type ActiveFrame,
  type CallObserver,
  type Cell,
  type CodeSymbol,
  type Instruction,
  LoadError,
  type Machine,
  type MemoryRegion,
  type Register,
  type Snapshot,
  type StackFrame,
  type Stop,
} from '@callframe/machine';
import type { Method } from './classes/method.ts';
import { readProgram } from './classes/program.ts';
import type { RuntimeClass } from './classes/runtime-class.ts';
import { Engine } from './engine.ts';
import { HeapImage } from './heap/image.ts';
import type { PrimitiveArray } from './heap/objects.ts';
import { cellsOf, describeInstruction } from './inspection.ts';
import { stackFrameOf } from './interpreter/exceptions.ts';
import { Failure } from './interruptions.ts';
import { classLibrary } from './library/class-library.ts';
import type { JvmOptions } from './options.ts';
import { Runtime } from './runtime.ts';

interface JvmSnapshot extends Snapshot {
  readonly image: HeapImage;
  readonly loadedClasses: number;
  readonly ending: Stop | undefined;
}

/**
 * Loads a JAR or a single class file. It throws a `LoadError` if the bytes are malformed, or the main class does not
 * pass the verifier. Other classes are verified when they are first used.
 */
export function loadJvm(bytes: Uint8Array, options: JvmOptions): Machine {
  try {
    return new JvmMachine(new Runtime(readProgram(bytes), classLibrary, options));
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
  private ending: Stop | undefined;
  private lastImage: HeapImage | undefined;

  constructor(private readonly runtime: Runtime) {
    const { classes, heap, stack, options } = runtime;
    this.engine = new Engine(runtime);
    this.mainClass = classes.load(classes.program.mainClass);
    const main = this.mainClass.methods.get('main([Ljava/lang/String;)V') as Method | undefined;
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
    const memory = this.dataMemory;
    return memory ? [{ name: `byte[] ${name}`, address, size: memory.length }] : [];
  }

  private get dataMemory(): PrimitiveArray | null | undefined {
    const field = this.mainClass.findField(this.runtime.options.dataMemory?.field ?? '', '[B');
    return field && (field.owner.state.statics[field.slot] as PrimitiveArray | null);
  }

  readMemory(address: number, count: number): Uint8Array | undefined {
    const memory = this.dataMemory;
    const start = address - (this.runtime.options.dataMemory?.firstAddress ?? 0);
    return memory && start >= 0 && start + count <= memory.length
      ? memory.bytes.slice(start, start + count)
      : undefined;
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
