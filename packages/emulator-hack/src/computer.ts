import { Address, Port, WATCHED_FUNCTIONS } from '@callframe/isa-hack';
import type {
  ActiveFrame,
  CallModel,
  CallObserver,
  CodeSymbol,
  DataSymbol,
  Fault,
  Address as GuestAddress,
  Instruction,
  MachineOptions,
  MemoryRegion,
  Register,
  Snapshot,
  StackFrame,
  StackShape,
  Stop,
} from '@callframe/machine';
import { MemoryHost } from '@callframe/machine';
import { CpuBlocks } from './cpu/blocks.ts';
import { Cpu } from './cpu/cpu.ts';
import { Devices, type Interruption } from './devices.ts';
import { CALL_RING_SIZE, Cell, State } from './state.ts';
import { systemError } from './system-errors.ts';
import { Accelerator } from './translation/accelerator.ts';
import { VmBlocks } from './vm/blocks.ts';
import type { VirtualMachine } from './vm/virtual-machine.ts';

/**
 * The keyboard and clock that a Hack computer is connected to. The screen is the 8192 words of memory from address
 * 16384.
 */
export interface Peripherals {
  /** Asked at each read of the keyboard. Gives the code of the key that is down, 0 for none, or undefined to pause. */
  readonly keyboard?: () => number | undefined;
  /** Told of each call of `Sys.wait`. Hack has no clock, so it is for the caller to let the time pass. */
  readonly waiting?: (milliseconds: number) => void;
}

/** What both Hack emulators take beside the program. */
export interface HackOptions extends Partial<MachineOptions>, Peripherals {
  /** Set it to false to use only the interpreter. The results are the same, to the cycle. */
  readonly translate?: boolean;
  /** The variables of a compiled program, whose names its code does not keep. */
  readonly dataSymbols?: readonly DataSymbol[];
}

/** The reasons for which execution pauses on arrival at a code address, as bits. */
export enum Mark {
  Breakpoint = 1,
  Halt = 2,
  SystemError = 4,
  Wait = 8,
  Hook = 16,
}

/** A `CallObserver` that already knows its machine. */
interface BoundObserver extends Pick<CallObserver, 'accessed'> {
  called(): void;
  returned(): void;
}

interface SavedComputer extends Snapshot {
  readonly state: State;
  readonly unread: Uint8Array;
  readonly ending: Stop | undefined;
  readonly systemFault: Fault | undefined;
}

const VM_STACK: StackShape = { growth: 'up', pointer: 'SP', framePointer: 'LCL', wordSize: 1, alignment: 1 };
const VM_CALLS: CallModel = { kind: 'operand-stack', argumentPointer: 'ARG' };
const REGIONS = [
  ['pointers and temp', 0],
  ['static', Address.statics],
  ['stack', Address.stack],
  ['heap', Address.heap],
  ['screen', Address.screen],
  ['keyboard', Address.keyboard],
] as const;

const FIRST_IDLE_CHECK = 1 << 12;
const LONGEST_SLICE = 1 << 22;
const LONGEST_IDLE_LOOP = 256;

/**
 * The ports of a stock computer: none, so a write to one is a fault. Machine code that we translated (the only kind
 * with symbols) reports a stack overflow through the fault port, so it keeps that one, for a clearer message.
 */
function stockPorts(processor: Cpu | VirtualMachine): ReadonlySet<number> {
  return new Set(processor instanceof Cpu && processor.symbols.length > 0 ? [Port.fault] : []);
}

/**
 * A Hack computer around either processor.
 *
 * The hardware cannot stop, so programs end by looping for ever. Such a loop counts as an exit, unless the program
 * uses the exit port. With `isStock`, as test scripts need, the computer is exactly the book's: it has no ports, and
 * runs for as many ticks as it is asked to.
 */
export class Computer {
  steps = 0;
  /** Only the VM has a stack and calls. The CPU knows nothing of how its programs use RAM. */
  readonly stack: StackShape | undefined;
  readonly calls: CallModel | undefined;
  private readonly accelerator: Accelerator;
  private readonly translates: boolean;
  private readonly devices: Devices;
  protected readonly marks: Uint8Array;
  private readonly haltsByLooping: boolean;
  private readonly functionStarts: ReadonlySet<number>;
  /** Return addresses of calls that have not reached a function: they may be calls of shared routines. */
  private readonly unconfirmedCalls = new Set<number>();
  protected observer: BoundObserver | undefined;
  protected ending: Stop | undefined;
  /** `Sys.error` prints its code before it halts, so its fault waits until then. */
  protected systemFault: Fault | undefined;
  private nextIdleCheck = FIRST_IDLE_CHECK;

  constructor(
    readonly processor: Cpu | VirtualMachine,
    protected readonly options: HackOptions,
    isStock = false,
  ) {
    this.devices = new Devices(
      options.host ?? new MemoryHost(),
      options.keyboard,
      isStock ? stockPorts(processor) : processor.ports,
    );
    if (!(processor instanceof Cpu)) [this.stack, this.calls] = [VM_STACK, VM_CALLS];
    this.marks = new Uint8Array(processor.addressLimit);
    const writer = processor instanceof Cpu ? new CpuBlocks(processor, !options.keyboard) : new VmBlocks(processor);
    this.accelerator = new Accelerator(writer, this.marks);
    this.translates = options.translate ?? true;
    this.haltsByLooping = !isStock && !processor.ports.has(Port.exit);
    this.functionStarts = new Set(this.symbols.map(({ address }) => address));
    if (isStock) return;
    this.marks[processor.end] |= Mark.Halt;
    if (this.haltsByLooping) for (const address of processor.haltLoops) this.marks[address] |= Mark.Halt;
    for (const { name, address } of this.symbols) {
      if (name === WATCHED_FUNCTIONS.halt) this.marks[address] |= Mark.Halt;
      if (name === WATCHED_FUNCTIONS.error) this.marks[address] |= Mark.SystemError;
      if (name === WATCHED_FUNCTIONS.wait && options.waiting) this.marks[address] |= Mark.Wait;
    }
  }

  get state(): State {
    return this.accelerator.state;
  }

  get programCounter(): number {
    return this.state.registers[Cell.ProgramCounter];
  }

  get stackPointer(): number {
    return this.stack ? this.state.ram[Address.sp] : 0;
  }

  get symbols(): readonly CodeSymbol[] {
    return this.processor.symbols;
  }

  run(budget: number = Number.POSITIVE_INFINITY): Stop {
    const limit = this.steps + Math.floor(budget);
    let stop = this.ending;
    while (!stop && this.steps < limit) {
      if (this.steps < this.nextIdleCheck) stop = this.runUntil(Math.min(limit, this.nextIdleCheck));
      else stop = this.checkIdle(limit);
    }
    if (stop?.kind === 'exit' || stop?.kind === 'fault') this.ending = stop;
    this.devices.flush();
    return stop ?? { kind: 'budget' };
  }

  protected get interpretsAll(): boolean {
    return !this.translates || this.observer !== undefined;
  }

  /** A hook may end a loop that would otherwise never end. */
  protected get isHooked(): boolean {
    return false;
  }

  private runUntil(limit: number): Stop | undefined {
    while (this.steps < limit) {
      const taken = this.interpretsAll ? 0 : this.accelerator.run(limit - this.steps);
      this.steps += taken;
      const stop = taken > 0 ? this.resume() : this.step();
      if (stop) return stop;
    }
    return undefined;
  }

  /** Goes on after translated code, which may have stopped at a label. */
  private resume(): Stop | undefined {
    this.state.registers[Cell.ProgramCounter] = this.processor.pastLabels(this.programCounter);
    return this.arrive();
  }

  protected step(): Stop | undefined {
    const { state } = this;
    const depth = state.registers[Cell.Depth];
    if (this.observer?.accessed && !(this.processor instanceof Cpu))
      this.processor.announceAccesses(state, this.observer);
    const interruption = this.processor.step(state, this.devices);
    if (interruption) {
      if (interruption.kind === 'exit') this.steps++;
      return this.stopFor(interruption);
    }
    this.steps++;
    if (this.observer) this.notify(this.observer, depth);
    return this.arrive();
  }

  protected arrive(): Stop | undefined {
    const mark = this.marks[this.programCounter];
    if (!(mark & ~Mark.Hook)) return undefined;
    const argument = this.state.ram[this.state.ram[Address.arg] & 0x7fff];
    if (mark & Mark.Wait && argument > 0) this.options.waiting?.(argument);
    if (mark & Mark.SystemError) {
      const stop = this.stopFor(systemError(argument));
      if (stop.kind === 'fault') this.systemFault ??= stop.fault;
    }
    if (mark & Mark.Halt) return this.halt();
    return mark & Mark.Breakpoint ? { kind: 'breakpoint' } : undefined;
  }

  private halt(): Stop {
    return this.systemFault ? { kind: 'fault', fault: this.systemFault } : { kind: 'exit', status: 0 };
  }

  private stopFor(interruption: Interruption): Stop {
    if (interruption.kind !== 'fault') return interruption;
    const { fault: kind, message } = interruption;
    return { kind: 'fault', fault: { kind, message, backtrace: this.backtrace() } };
  }

  /** Recognises the halt loops of other compilers: the whole state repeats, and no device was accessed meanwhile. */
  private checkIdle(limit: number): Stop | undefined {
    this.nextIdleCheck = this.steps + Math.min(this.steps, LONGEST_SLICE);
    if (!this.haltsByLooping || this.isHooked) return undefined;
    const registers = this.state.registers.slice();
    const ram = this.state.ram.slice(0, Address.keyboard);
    const { accesses } = this.devices;
    for (let count = 0; count < LONGEST_IDLE_LOOP && this.steps < limit; count++) {
      const stop = this.step();
      if (stop || this.devices.accesses !== accesses) return stop;
      if (registers.every((value, index) => value === this.state.registers[index])) {
        return ram.every((value, address) => value === this.state.ram[address]) ? this.halt() : undefined;
      }
    }
    return undefined;
  }

  /** A call is reported once it reaches a function, which in translated VM code is after the frame is built. */
  private notify(observer: BoundObserver, depthBefore: number): void {
    const { state, unconfirmedCalls } = this;
    const change = state.registers[Cell.Depth] - depthBefore;
    if (change < 0) {
      if (!unconfirmedCalls.delete(state.returnAddress(-1))) observer.returned();
      return;
    }
    if (change > 0) unconfirmedCalls.add(state.returnAddress(0));
    const entered = this.functionStarts.size === 0 || this.functionStarts.has(this.programCounter);
    if (entered && unconfirmedCalls.delete(state.returnAddress(0))) observer.called();
  }

  /** Changes the program, and drops its translation. */
  patch(change: () => void): void {
    change();
    this.accelerator.discard();
  }

  registers(): Register[] {
    return this.processor.registers(this.state);
  }

  readMemory(start: GuestAddress, count: number): Uint16Array | undefined {
    const address = Number(start);
    if (!(address >= 0 && count >= 0 && address + count <= Address.keyboard + 1)) return undefined;
    return new Uint16Array(this.state.ram.subarray(address, address + count));
  }

  /** Code in no function is start-up code or a shared routine, and is left out where functions are known. */
  backtrace(): StackFrame[] {
    const depth = Math.min(this.state.registers[Cell.Depth], CALL_RING_SIZE - 1);
    const calls = Array.from({ length: depth }, (_, outward) => this.state.returnAddress(outward) - 1);
    const frames = [this.programCounter, ...calls].map((address): StackFrame => {
      const symbol = this.symbols.find((known) => address >= known.address && address < known.address + known.size);
      return symbol ? { function: symbol.name, address, offset: address - symbol.address } : { address };
    });
    const named = frames.filter((frame) => frame.function !== undefined);
    return named.length > 0 ? named : frames;
  }

  frames(most: number): ActiveFrame[] {
    const calls = this.backtrace().slice(0, most);
    return this.processor instanceof Cpu ? calls : this.processor.locateFrames(this.state, calls);
  }

  instructionAt(address: number): Instruction | undefined {
    return this.processor.describe(address);
  }

  memoryMap(): MemoryRegion[] {
    return REGIONS.map(([name, address], index) => ({
      name,
      address,
      size: (REGIONS[index + 1]?.[1] ?? address + 1) - address,
    }));
  }

  setBreakpoints(addresses: Iterable<number>): void {
    this.mark(
      Mark.Breakpoint,
      [...addresses].filter((address) => address in this.marks).map((address) => this.processor.pastLabels(address)),
    );
  }

  /** Puts a mark on just these addresses. Marked code is never translated. */
  protected mark(mark: Mark, addresses: readonly number[]): void {
    for (let address = 0; address < this.marks.length; address++) this.marks[address] &= ~mark;
    for (const address of addresses) this.marks[address] |= mark;
    this.accelerator.discard();
  }

  snapshot(): SavedComputer {
    const { steps, ending, systemFault } = this;
    return { steps, ending, systemFault, state: new State().copyFrom(this.state), unread: this.devices.unread };
  }

  restore(snapshot: Snapshot): void {
    const saved = snapshot as SavedComputer;
    this.steps = saved.steps;
    this.ending = saved.ending;
    this.systemFault = saved.systemFault;
    this.devices.unread = saved.unread;
    this.nextIdleCheck = saved.steps + FIRST_IDLE_CHECK;
    this.state.copyFrom(saved.state);
  }
}
