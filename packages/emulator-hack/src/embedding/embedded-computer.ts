import { Address as Landmark } from '@callframe/isa-hack';
import {
  type Address,
  type AddressRange,
  type Argument,
  CallError,
  type CallObserver,
  type CallOptions,
  type DataSymbol,
  type GuestValue,
  type Machine,
  type MemoryAccess,
  type Signature,
  type Stop,
  typeOfArgument,
  type Unhook,
  type ValueType,
} from '@callframe/machine';
import { Computer, Mark } from '../computer.ts';
import { COMPILED_START, Cpu } from '../cpu/cpu.ts';
import { POINTER_NAMES } from '../processor.ts';
import { Cell } from '../state.ts';
import { argumentsOf, enter, leave, push, resultOf, unitsOf, wordsOf } from './vm-calls.ts';

interface Hook<Event> {
  readonly start: number;
  readonly end: number;
  readonly hook: (event: Event) => void;
}

/** The VM function at which both Jack and compiled C have their libraries ready. */
const MAIN = 'Main.main';

/** A Hack computer that a JavaScript program can write to, call and hook. */
export class EmbeddedComputer extends Computer implements Machine {
  private readonly onInstruction = new Set<Hook<number>>();
  private readonly onMemory = new Set<Hook<MemoryAccess>>();
  /** Where hooks last ran. An instruction that was paused, or waited for input, starts again without them. */
  private lastHooked = '';
  private isPaused = false;
  private isInHook = false;

  get dataSymbols(): readonly DataSymbol[] {
    return [...(this.options.dataSymbols ?? []), ...this.processor.dataSymbols];
  }

  /** A name may leave out its class, as `sum` does for `Main.sum`, if only one function has it. */
  addressOf(name: string): number {
    const all = [...this.symbols, ...this.dataSymbols];
    const members = all.filter((each) => each.name.endsWith(`.${name}`));
    const symbol = all.find((each) => each.name === name) ?? (members.length === 1 ? members[0] : undefined);
    if (!symbol) throw new RangeError(`the program has no single function or variable named '${name}'`);
    return symbol.address;
  }

  writeMemory(address: Address, units: ArrayLike<number>): void {
    if (!this.readMemory(address, units.length))
      throw new RangeError(`cannot write ${units.length} words at address ${address}`);
    this.state.ram.set(units, Number(address));
  }

  register(name: string): bigint {
    const register = this.registers().find((each) => each.name === name);
    if (!register) throw new RangeError(`the machine has no register named '${name}'`);
    return register.value;
  }

  setRegister(name: string, value: number | bigint): void {
    this.register(name);
    const { ram, registers } = this.state;
    const word = Number(BigInt.asIntN(16, BigInt(value)));
    if (name === 'PC') registers[Cell.ProgramCounter] = this.codeAddress(word & 0xffff);
    else if (name === 'A' || name === 'D') registers[Cell[name]] = word;
    else ram[POINTER_NAMES.indexOf(name)] = word;
  }

  observe(observer: CallObserver | undefined): void {
    this.observer = observer && {
      called: (): void => observer.called(this),
      returned: (): void => observer.returned(this),
      accessed: observer.accessed?.bind(observer),
    };
  }

  call(target: string | Address, values: readonly Argument[] = [], options: CallOptions = {}): GuestValue | undefined {
    const { result = 'i16', budget } = options;
    const entry = this.entryOf(target, options);
    this.prepareForCall(budget);
    const saved = { registers: this.state.registers.slice(), pointers: this.state.ram.slice(0, POINTER_NAMES.length) };
    const { ending, systemFault, isPaused, lastHooked } = this;
    const wasHooked = lastHooked === this.here;
    try {
      const copies = values.map(unitsOf).map((units) => units && { units, address: push(this.state, units) });
      const words = values.flatMap((value, index) =>
        wordsOf(copies[index]?.address ?? value, options.parameters?.[index] ?? typeOf(value)),
      );
      enter(this.state, entry, words, this.processor.end);
      this.ending = this.systemFault = undefined;
      this.runTo(this.processor.end, String(target), budget);
      for (const copy of copies)
        copy?.units.set(this.state.ram.subarray(copy.address, copy.address + copy.units.length));
      return result === 'void' ? undefined : resultOf(this.state, result);
    } finally {
      this.state.registers.set(saved.registers);
      this.state.ram.set(saved.pointers);
      Object.assign(this, { ending, systemFault, isPaused, lastHooked: wasHooked ? this.here : '' });
    }
  }

  hookInstructions(hook: (address: number) => void, range: AddressRange = { start: 0, end: Infinity }): Unhook {
    return this.install(this.onInstruction, hook, range);
  }

  /** Nearly every instruction may reach any address, so the machine only interprets while it has such a hook. */
  hookMemory(hook: (access: MemoryAccess) => void, range: AddressRange): Unhook {
    return this.install(this.onMemory, hook, range);
  }

  hookCall(target: string | Address, hook: (...values: never[]) => unknown, signature: Signature = {}): Unhook {
    const { parameters = [], result = 'i16' } = signature;
    const start = this.entryOf(target, signature);
    const atEntry = (): void => {
      const answer = hook(...(argumentsOf(this.state, parameters) as never[]));
      if (answer === undefined) return;
      const returnAddress = leave(this.state, result === 'void' ? [0] : wordsOf(answer, result));
      this.state.registers[Cell.ProgramCounter] = this.processor.pastLabels(returnAddress);
      this.observer?.returned();
    };
    return this.hookInstructions(atEntry, { start, end: start + 1 });
  }

  hookSystemCalls(): Unhook {
    throw new RangeError('Hack has no system calls; hook the functions of its OS, or the addresses of its devices');
  }

  pause(): void {
    if (this.isInHook) this.isPaused = true;
  }

  override restore(...snapshot: Parameters<Machine['restore']>): void {
    super.restore(...snapshot);
    this.lastHooked = '';
  }

  protected override get interpretsAll(): boolean {
    return super.interpretsAll || this.onMemory.size > 0;
  }

  protected override get isHooked(): boolean {
    return this.onInstruction.size + this.onMemory.size > 0;
  }

  protected override step(): Stop | undefined {
    const address = this.programCounter;
    if (!(this.marks[address] & Mark.Hook) && this.onMemory.size === 0) return super.step();
    const isFirstTry = this.lastHooked !== this.here;
    if (isFirstTry) this.runHooks(this.onInstruction, address, 1, address);
    if (this.programCounter !== address) return this.takePause() ?? this.arrive();
    this.lastHooked = this.here;
    const paused = this.takePause();
    if (paused) return paused;

    const accesses = this.onMemory.size > 0 ? this.processor.accesses(this.state) : [];
    const report = (kind: MemoryAccess['kind']): void => {
      for (const access of accesses)
        if (access.kind === kind) this.runHooks(this.onMemory, access.address, access.size, access);
    };
    report('read');
    const { steps } = this;
    const stop = super.step();
    if (this.steps > steps) report('write');
    const pause = this.takePause();
    return stop ?? pause;
  }

  private get here(): string {
    return `${this.steps} ${this.programCounter}`;
  }

  private takePause(): Stop | undefined {
    const stop: Stop | undefined = this.isPaused ? { kind: 'breakpoint' } : undefined;
    this.isPaused = false;
    return stop;
  }

  private runHooks<Event>(hooks: ReadonlySet<Hook<Event>>, address: number, size: number, event: Event): void {
    const { isInHook, programCounter } = this;
    this.isInHook = true;
    try {
      // Once a hook has moved the program counter, the instruction is not going to run.
      for (const { start, end, hook } of [...hooks])
        if (address < end && start < address + size && this.programCounter === programCounter) hook(event);
    } finally {
      this.isInHook = isInHook;
    }
  }

  private install<Event>(hooks: Set<Hook<Event>>, hook: (event: Event) => void, range: AddressRange): Unhook {
    const entry = { start: Number(range.start), end: Number(range.end), hook };
    if (!(entry.start >= 0 && entry.end >= entry.start))
      throw new RangeError('a range needs a start and an end, in that order');
    const markCode = (): void => {
      const all = [...this.onInstruction];
      this.mark(
        Mark.Hook,
        [...this.marks.keys()].filter((at) => all.some(({ start, end }) => at >= start && at < end)),
      );
    };
    hooks.add(entry);
    markCode();
    return () => {
      hooks.delete(entry);
      markCode();
    };
  }

  private codeAddress(address: number): number {
    if (address >= this.processor.addressLimit) throw new RangeError(`there is no code at address ${address}`);
    return this.processor.pastLabels(address);
  }

  private entryOf(target: string | Address, { convention = 'vm' }: Signature): number {
    if (this.processor instanceof Cpu)
      throw new RangeError("Hack's machine code has no calling convention; load the program as VM code");
    if (convention !== 'vm') throw new RangeError(`no convention is named '${convention}': there is only vm`);
    const address = typeof target === 'string' ? this.addressOf(target) : Number(target);
    if (!this.symbols.some((symbol) => symbol.address === address))
      throw new RangeError(`'${target}' is not a function`);
    return address;
  }

  /**
   * If the program has not started, runs it up to its `main`. Code that was compiled from IR keeps temporaries in
   * statics, assuming that it knows every call, so it cannot take a call from outside in the middle of its run.
   */
  private prepareForCall(budget: number | undefined): void {
    const main = this.symbols.find(({ name }) => name === MAIN)?.address;
    if (this.steps === 0 && main !== undefined && !this.isInHook) this.runTo(main, 'the start of the program', budget);
    const isFromIr = this.symbols.some(({ name }) => name.endsWith(`.${COMPILED_START}`));
    if (isFromIr && main !== undefined && this.programCounter !== main && !this.ending)
      throw new RangeError(
        'VM code that was compiled from IR can be called only before its main has begun, or after it has ended',
      );
    if (this.state.ram[Landmark.sp] < Landmark.stack) throw new RangeError('SP does not point into the stack');
  }

  private runTo(address: number, what: string, budget = Infinity): void {
    const lastStep = this.steps + budget;
    const isMarked = (this.marks[address] & Mark.Breakpoint) !== 0;
    if (!isMarked && address !== this.processor.end) this.patch(() => (this.marks[address] |= Mark.Breakpoint));
    let stop: Stop = { kind: 'breakpoint' };
    try {
      while (stop.kind === 'breakpoint' && this.programCounter !== address) stop = this.run(lastStep - this.steps);
    } finally {
      if (!isMarked) this.marks[address] &= ~Mark.Breakpoint;
    }
    if (stop.kind === 'fault') throw new CallError(`${what} faulted: ${stop.fault.message}`, stop.fault);
    if (this.programCounter === address) return;
    if (stop.kind === 'exit') throw new CallError(`${what} ended the program with status ${stop.status}`);
    throw new CallError(`${what} ${stop.kind === 'budget' ? 'ran out of budget' : 'waits for input'}`);
  }
}

/** C's `double` has 32 bits on Hack. */
function typeOf(value: Argument): ValueType {
  const type = typeOfArgument(value, 'i16');
  return type === 'f64' ? 'f32' : type;
}
