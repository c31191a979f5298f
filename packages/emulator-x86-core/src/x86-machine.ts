import { generalRegister, type Mode, registerName } from '@callframe/isa-x86';
import type {
  ActiveFrame,
  CallModel,
  CallObserver,
  CodeSymbol,
  Fault,
  Instruction,
  Machine,
  MachineOptions,
  MemoryRegion,
  Register,
  Snapshot,
  StackFrame,
  StackShape,
  Stop,
} from '@callframe/machine';
import { Engine } from './engine.ts';
import { describeOperation, mapMemory, updatesMemory } from './inspection.ts';
import { systemCall } from './linux/kernel.ts';
import { loadProgram, readProgram } from './linux/load-program.ts';
import { Process } from './linux/process.ts';
import { deliverFault } from './linux/signals.ts';
import { buildStartStack } from './linux/start-stack.ts';
import { Access, AddressSpace, type MemoryImage } from './processor/address-space.ts';
import { activeFrames } from './processor/backtrace.ts';
import { GuestFault } from './processor/guest-fault.ts';
import { callMarkMask, offsetOf, pageSize, State, stackBottom, stackTop, Table } from './processor/layout.ts';
import { Processor } from './processor/processor.ts';
import { Symbols } from './processor/symbols.ts';
import { Flow } from './tree/operation.ts';
import { General } from './tree/variables.ts';

/** What the x86 emulators take beside the program. */
export interface X86Options extends MachineOptions {
  /** How often code is reached before it is translated to WebAssembly: 0 for at once, `Infinity` for never. */
  readonly translateAfter?: number;
}

const INCIDENTAL_REGISTERS = new Set(['rip', 'eip', 'eflags', 'fstat', 'mxcsr']);
const usualMemoryLimit = 2 ** 31;
const usualThreshold = 100;

interface X86Snapshot extends Snapshot {
  readonly programCounter: number;
  readonly registers: Uint8Array;
  readonly callMarks: Uint8Array;
  readonly memory: MemoryImage;
  readonly process: Process;
  readonly ending: Stop | undefined;
}

/** Loads a static Linux program of this width. It throws a `LoadError` if the bytes are not one. */
export function loadX86(mode: Mode, bytes: Uint8Array, options: X86Options): Machine {
  return new X86Machine(mode, bytes, options);
}

class X86Machine implements Machine {
  readonly calls: CallModel = { kind: 'processor', redZone: 128, unconventionalRoutines: /^__x86\.get_pc_thunk/ };
  readonly stack: StackShape;
  private readonly cpu: Processor;
  private readonly heapStart: number;
  private readonly functions: Symbols;
  private readonly engine: Engine;
  private process: Process;
  private ending: Stop | undefined;
  private lastImage: MemoryImage | undefined;

  constructor(mode: Mode, bytes: Uint8Array, options: X86Options) {
    const executable = readProgram(bytes, mode);
    const cpu = new Processor(mode, new AddressSpace(options.memoryLimit ?? usualMemoryLimit));
    const program = loadProgram(executable, cpu.memory);
    cpu.setRegister(General.Sp, BigInt(buildStartStack(cpu, program, options)));
    cpu.programCounter = program.entry;
    this.cpu = cpu;
    this.heapStart = program.heapStart;
    const [pointer, framePointer] = [General.Sp, General.Bp].map((number) =>
      registerName(generalRegister(number, cpu.wordSize)),
    );
    // The 32-bit ABI asks for 16 too, but the code in textbooks does not give it, and little needs it.
    this.stack = { growth: 'down', pointer, framePointer, wordSize: cpu.wordSize, alignment: mode === 64 ? 16 : 4 };
    this.functions = new Symbols(program.symbols.length > 0 ? program.symbols : (options.symbols ?? []));
    this.process = new Process(options.host, program.heapStart);
    this.engine = new Engine(cpu, this.functions, options.translateAfter ?? usualThreshold, (operation) =>
      systemCall(cpu, this.process, operation, options.traceSystemCall),
    );
  }

  get steps(): number {
    return this.cpu.steps;
  }

  get programCounter(): number {
    return this.cpu.programCounter;
  }

  get stackPointer(): number {
    return this.cpu.unsigned(General.Sp);
  }

  get symbols(): readonly CodeSymbol[] {
    return this.functions.all;
  }

  run(budget: number = Number.POSITIVE_INFINITY): Stop {
    const { cpu } = this;
    const firstStep = cpu.steps;
    while (!this.ending) {
      try {
        const stop = this.engine.run(firstStep, firstStep + budget);
        if (stop.kind !== 'exit') return stop;
        cpu.steps++;
        this.end(stop);
      } catch (thrown) {
        if (!(thrown instanceof GuestFault)) throw thrown;
        // Entering a handler counts as a step, so that faulting for ever uses up a budget.
        if (thrown.catchable && deliverFault(cpu, this.process, thrown)) cpu.steps++;
        else this.end({ kind: 'fault', fault: this.explain(thrown) });
      }
    }
    return this.ending;
  }

  registers(): Register[] {
    const { cpu } = this;
    const { mode, state, x87 } = cpu;
    const numbers = [...new Array(mode / 4).keys()];
    const vector = (at: number): bigint => state.getBigUint64(at, true) | (state.getBigUint64(at + 8, true) << 64n);
    const named = (name: string, bits: number, value: number | bigint): Register => ({
      name,
      bits,
      value: BigInt(value),
      isIncidental: INCIDENTAL_REGISTERS.has(name),
    });
    return [
      ...numbers.map((number) =>
        named(registerName(generalRegister(number, cpu.wordSize)), mode, cpu.register(number)),
      ),
      named(mode === 64 ? 'rip' : 'eip', mode, cpu.programCounter),
      named('eflags', 32, cpu.flags() | state.getInt32(State.ControlFlags, true)),
      ...numbers.map((number) => named(`xmm${number}`, 128, vector(State.Vectors + number * 16))),
      ...numbers.slice(0, 8).map((index) => named(`st${index}`, 80, x87.isEmpty(index) ? 0 : x87.peek(index))),
      named('fctrl', 16, x87.control),
      named('fstat', 16, x87.status),
      named('mxcsr', 32, state.getUint32(State.Mxcsr, true)),
    ];
  }

  readMemory(address: number, count: number): Uint8Array | undefined {
    const { memory } = this.cpu;
    if (!memory.allows(address, count, Access.Read)) return undefined;
    return memory.bytes.slice(offsetOf(address), offsetOf(address) + count);
  }

  backtrace(): StackFrame[] {
    return this.frames(Number.POSITIVE_INFINITY).map(({ returnSlot: _, ...frame }) => frame);
  }

  frames(most: number): ActiveFrame[] {
    return activeFrames(this.cpu, this.functions, most);
  }

  memoryMap(): MemoryRegion[] {
    return mapMemory(this.cpu.memory, this.heapStart);
  }

  instructionAt(address: number): Instruction | undefined {
    const operation = this.engine.code.at(address);
    return operation && describeOperation(operation, this.cpu.mode, this.functions);
  }

  setBreakpoints(addresses: Iterable<number>): void {
    this.engine.setBreakpoints(new Set(addresses));
  }

  observe(observer: CallObserver | undefined): void {
    this.engine.observer =
      observer && ((flow): void => (flow === Flow.Call ? observer.called(this) : observer.returned(this)));
    this.cpu.memory.onAccess =
      observer?.accessed &&
      ((address, size, write): void => {
        const operation = this.engine.code.at(this.programCounter);
        if (!write || (operation && updatesMemory(operation))) observer.accessed?.(address, size, 'read');
        if (write) observer.accessed?.(address, size, 'write');
      });
  }

  snapshot(): X86Snapshot {
    const { memory, steps, programCounter } = this.cpu;
    const marks = this.callMarks();
    const firstMark = new Int32Array(marks.buffer, marks.byteOffset, marks.length / 4).findIndex(Boolean);
    this.lastImage = memory.save(this.lastImage);
    return {
      steps,
      programCounter,
      registers: memory.bytes.slice(0, State.End),
      callMarks: marks.slice(firstMark < 0 ? marks.length : firstMark * 4),
      memory: this.lastImage,
      process: this.process.copy(),
      ending: this.ending,
    };
  }

  restore(snapshot: Snapshot): void {
    const { steps, programCounter, registers, callMarks, memory, process, ending } = snapshot as X86Snapshot;
    const { cpu } = this;
    cpu.memory.restore(memory);
    cpu.memory.bytes.set(registers);
    this.callMarks()
      .fill(0)
      .set(callMarks, callMarkMask + 1 - callMarks.length);
    cpu.steps = steps;
    cpu.programCounter = programCounter;
    this.process = process.copy();
    this.ending = ending;
  }

  private callMarks(): Uint8Array {
    return this.cpu.memory.bytes.subarray(Table.CallMarks, Table.CallMarks + callMarkMask + 1);
  }

  private end(stop: Stop): void {
    this.ending = stop;
    this.process.descriptors.closeAll();
  }

  private explain({ kind, message, address }: GuestFault): Fault {
    const pointer = this.cpu.unsigned(General.Sp);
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
