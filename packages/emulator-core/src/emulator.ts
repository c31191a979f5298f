import type {
  ActiveFrame,
  Address,
  CallModel,
  CallObserver,
  CodeSymbol,
  DataSymbol,
  Fault,
  Instruction,
  Machine,
  MachineControls,
  MachineOptions,
  MemoryRegion,
  Register,
  Snapshot,
  StackFrame,
  StackShape,
  Stop,
  SystemCall,
} from '@callframe/machine';
import { Engine } from './engine.ts';
import { describeOperation, mapMemory } from './inspection.ts';
import { Access, type MemoryImage } from './memory/address-space.ts';
import { GuestFault, Halt } from './memory/guest-fault.ts';
import { callMarkMask, offsetOf, pageSize, stackBottom, stackTop, Table } from './memory/layout.ts';
import { activeFrames, backtraceOf } from './processor/backtrace.ts';
import type { Processor } from './processor/processor.ts';
import type { Symbols } from './processor/symbols.ts';
import { Flow, type Operation } from './tree/operation.ts';

/** What an emulator on this core takes beside the program. The default host is a `MemoryHost` with no input. */
export interface EmulatorOptions extends Partial<MachineOptions> {
  /** How often code is reached before it is translated to WebAssembly: 0 for at once, `Infinity` for never. */
  readonly translateAfter?: number;
}

/** What stands around the processor, such as Linux. Its methods end a run by throwing a `Halt` or a `GuestFault`. */
export interface System<Saved = unknown> {
  /** The address at which the program's own segments end. */
  readonly heapStart: number;
  /** The step at which to call `interrupt`, or `Infinity`. Registers and flags are exact then. */
  readonly interruptAt: number;
  interrupt(): void;
  /** The ID of the thread whose registers the processor holds. Assigning to it switches threads. */
  thread: number;
  /** Does the call and moves the program counter on. Unless `mayBlock`, it halts with `waiting-for-input` instead of waiting. */
  systemCall(operation: Operation, mayBlock: boolean): void;
  /** The system call that an operation is about to make. */
  describeCall(operation: Operation): SystemCall;
  /** Gives that call a result without making it. */
  answerCall(operation: Operation, result: bigint): void;
  /** Gives a fault to the guest's handler, and says whether there was one. */
  deliverFault(fault: GuestFault): boolean;
  /** Releases what the guest holds on the host. */
  end(): void;
  save(): Saved;
  restore(saved: Saved): void;
}

const usualThreshold = 100;

interface EmulatorSnapshot extends Snapshot {
  readonly programCounter: number;
  readonly registers: Uint8Array;
  readonly callMarks: Uint8Array;
  readonly memory: MemoryImage;
  readonly system: unknown;
  readonly ending: Stop | undefined;
}

/** Runs and inspects a processor whose memory and registers are ready, in a system. `EmbeddedEmulator` adds the controls. */
export abstract class Emulator implements Omit<Machine, keyof MachineControls> {
  readonly calls: CallModel;
  readonly stack: StackShape;
  protected readonly engine: Engine;
  /** How many calls from the host are under way. If one of those ends the program, the program keeps its files. */
  protected callDepth = 0;
  protected isRunning = false;
  protected ending: Stop | undefined;
  private lastImage: MemoryImage | undefined;
  private mayBlock = true;

  constructor(
    protected readonly cpu: Processor,
    protected readonly system: System,
    protected readonly names: Symbols,
    readonly loadBias: number,
    { translateAfter = usualThreshold, translationCache }: EmulatorOptions = {},
  ) {
    const { calls, stack, linkRegister, registerNames } = cpu.architecture;
    this.calls = {
      ...calls,
      kind: 'processor',
      linkRegister: linkRegister === undefined ? undefined : registerNames[linkRegister],
    };
    this.stack = stack;
    this.engine = new Engine(cpu, this.names, translateAfter, (operation) => this.systemCall(operation));
    this.engine.translator.useCache(translationCache);
  }

  /** This object as the whole `Machine` that observers are given. */
  protected abstract get machine(): Machine;

  get steps(): number {
    return this.cpu.steps;
  }

  get programCounter(): number {
    return this.cpu.programCounter;
  }

  get stackPointer(): number {
    return this.cpu.stackPointer;
  }

  get thread(): number {
    return this.system.thread;
  }

  get dataSymbols(): readonly DataSymbol[] {
    return this.names.data;
  }

  get symbols(): readonly CodeSymbol[] {
    return this.names.all;
  }

  run(budget: number = Number.POSITIVE_INFINITY, mayBlock = true): Stop {
    const outer = [this.isRunning, this.mayBlock];
    try {
      [this.isRunning, this.mayBlock] = [true, mayBlock];
      const stop = this.runSteps(this.cpu.steps, this.cpu.steps + budget);
      return stop.kind === 'budget' && this.engine.isPaused ? { kind: 'breakpoint' } : stop;
    } finally {
      [this.isRunning, this.mayBlock] = outer;
      this.engine.isPaused = false;
    }
  }

  protected systemCall(operation: Operation): void {
    this.system.systemCall(operation, this.mayBlock);
    this.engine.stopBy(this.system.interruptAt);
  }

  private runSteps(firstStep: number, lastStep: number): Stop {
    const { cpu, system } = this;
    while (!this.ending) {
      try {
        if (cpu.steps >= system.interruptAt && cpu.steps < lastStep) system.interrupt();
        const stop = this.engine.run(firstStep, Math.min(lastStep, system.interruptAt));
        if (stop.kind === 'budget' && cpu.steps < lastStep) continue;
        if (stop.kind !== 'exit') return stop;
        cpu.steps++;
        this.end(stop);
      } catch (thrown) {
        if (thrown instanceof Halt) this.end(thrown.stop);
        else if (!(thrown instanceof GuestFault)) throw thrown;
        // Entering a handler counts as a step, so that faulting for ever uses up a budget.
        else if (system.deliverFault(thrown)) cpu.steps++;
        else this.end({ kind: 'fault', fault: this.explain(thrown) });
      }
    }
    return this.ending;
  }

  registers(): Register[] {
    return this.cpu.registers();
  }

  readMemory(start: Address, count: number): Uint8Array | undefined {
    const address = Number(start);
    const { memory } = this.cpu;
    if (!memory.allows(address, count, Access.Read)) return undefined;
    return memory.bytes.slice(offsetOf(address), offsetOf(address) + count);
  }

  backtrace(): StackFrame[] {
    return backtraceOf(this.cpu, this.names);
  }

  frames(most: number): ActiveFrame[] {
    return activeFrames(this.cpu, this.names, most);
  }

  memoryMap(): MemoryRegion[] {
    return mapMemory(this.cpu.memory, this.system.heapStart);
  }

  instructionAt(address: Address): Instruction | undefined {
    const operation = this.engine.code.at(Number(address));
    return operation && describeOperation(operation, this.cpu, this.names);
  }

  setBreakpoints(addresses: Iterable<Address>): void {
    this.engine.setBreakpoints(new Set(Array.from(addresses, Number)));
  }

  observe(observer: CallObserver | undefined): void {
    this.engine.observer =
      observer &&
      ((flow): void => (flow === Flow.Call ? observer.called(this.machine) : observer.returned(this.machine)));
    this.cpu.memory.onAccess =
      observer?.accessed &&
      ((address, size, write): void => {
        const operation = this.engine.code.at(this.programCounter);
        if (!write || (operation && this.cpu.describe(operation).updatesMemory))
          observer.accessed?.(address, size, 'read');
        if (write) observer.accessed?.(address, size, 'write');
      });
  }

  snapshot(): EmulatorSnapshot {
    const { memory, steps, programCounter } = this.cpu;
    const marks = this.callMarks();
    const words = new Int32Array(marks.buffer, marks.byteOffset, marks.length / 4);
    let unmarked = 0;
    while (unmarked < words.length && words[unmarked] === 0) unmarked++;
    this.lastImage = memory.save(this.lastImage);
    return {
      steps,
      programCounter,
      registers: this.cpu.saveRegisters(),
      callMarks: marks.slice(unmarked * 4),
      memory: this.lastImage,
      system: this.system.save(),
      ending: this.ending,
    };
  }

  restore(snapshot: Snapshot): void {
    const { steps, programCounter, registers, callMarks, memory, system, ending } = snapshot as EmulatorSnapshot;
    const { cpu } = this;
    cpu.memory.restore(memory);
    cpu.restoreRegisters(registers);
    this.callMarks()
      .fill(0)
      .set(callMarks, callMarkMask + 1 - callMarks.length);
    cpu.steps = steps;
    cpu.programCounter = programCounter;
    this.system.restore(system);
    this.ending = ending;
  }

  private callMarks(): Uint8Array {
    return this.cpu.memory.bytes.subarray(Table.CallMarks, Table.CallMarks + callMarkMask + 1);
  }

  private end(stop: Stop): void {
    this.ending = stop;
    if (this.callDepth > 0) return;
    this.system.end();
    this.engine.translator.save();
  }

  private explain({ kind, message, details: { address = 0 } }: GuestFault): Fault {
    const pointer = this.cpu.stackPointer;
    const { memory } = this.cpu;
    const overflowed =
      kind === 'bad-address' &&
      address < stackBottom &&
      address >= pointer - pageSize &&
      (pointer >= stackBottom || !memory.isMapped(pointer)) &&
      pointer > stackTop / 2;
    const limit = `the stack has outgrown its ${(stackTop - stackBottom) / 2 ** 20} MiB`;
    return {
      kind: overflowed ? 'stack-overflow' : kind,
      message: overflowed ? limit : message,
      backtrace: this.backtrace(),
    };
  }
}
