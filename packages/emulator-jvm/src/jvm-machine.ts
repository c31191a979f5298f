import {
  type CallObserver,
  type Cell,
  type CodeSymbol,
  LoadError,
  type Machine,
  type Register,
  type Snapshot,
  type StackFrame,
  type Stop,
} from '@callframe/machine';
import { cellsOf } from './cells.ts';
import type { Method } from './classes/method.ts';
import { readProgram } from './classes/program.ts';
import type { RuntimeClass } from './classes/runtime-class.ts';
import { Engine } from './engine.ts';
import { HeapImage } from './heap/image.ts';
import type { PrimitiveArray } from './heap/objects.ts';
import { stackFrameOf } from './interpreter/exceptions.ts';
import { Failure } from './interruptions.ts';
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
    return new JvmMachine(new Runtime(readProgram(bytes), options));
  } catch (thrown) {
    throw thrown instanceof Failure ? new LoadError(thrown.message) : thrown;
  }
}

class JvmMachine implements Machine {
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
    for (const close of this.runtime.library.openFiles) close();
    this.ending = stop;
    return stop;
  }

  /** `pc`, and the innermost frame's slots that hold something: `local0`, `operand0` and so on. */
  registers(): Register[] {
    const { locals, operands } = this.frameCells(0) ?? { locals: [], operands: [] };
    const named = (prefix: string, cells: readonly Cell[]): Register[] =>
      cells.flatMap(({ type, bits, value }, index) => (type ? [{ name: `${prefix}${index}`, bits, value }] : []));
    return [
      { name: 'pc', bits: 32, value: BigInt(this.programCounter) },
      ...named('local', locals),
      ...named('operand', operands),
    ];
  }

  frameCells(depth: number): Record<string, Cell[]> | undefined {
    const frame = this.runtime.stack.guestFrames(depth + 1)[depth];
    return frame && cellsOf(this.runtime, frame);
  }

  readMemory(address: number, count: number): Uint8Array | undefined {
    const { field: name = '', firstAddress = 0 } = this.runtime.options.dataMemory ?? {};
    const field = this.mainClass.findField(name, '[B');
    const memory = field && (field.owner.state.statics[field.slot] as PrimitiveArray | null);
    const start = address - firstAddress;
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
