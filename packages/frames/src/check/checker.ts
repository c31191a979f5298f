import { signatureOf, Type } from '@callframe/ir';
import type { Machine, ProcessorCalls, StackFrame, StackShape, Stop } from '@callframe/machine';
import { FunctionTable, type ProgramInfo } from '../program.ts';
import { Stepper } from '../stepper.ts';
import { formatAddress, readBits, unitNoun } from '../values/scalars.ts';
import { ClobberChecker } from './clobbers.ts';
import { checkConvention, checkPopping } from './conventions.ts';
import { ReadChecker } from './reads.ts';
import type { Finding, Violation } from './violation.ts';

interface Activation {
  readonly place: StackFrame;
  readonly isOwn: boolean;
  /** The address of the instruction that made the call, and the step after it. */
  readonly site: number;
  readonly entered: number;
  /** The stack pointer at the function's first instruction. */
  readonly entryPointer: number;
  /** Where the return address lies in memory. With a link register, that is known once the function has stored it. */
  returnSlot: number | undefined;
  readonly returnAddress: bigint | undefined;
  /** The preserved registers before the call. */
  readonly kept: readonly bigint[];
  /** By register, and under `frame` for the words that the call saved: the last instruction that wrote it. */
  readonly writers: Map<string, number>;
  /** The first call, on the way here, that was made with the stack misaligned. */
  readonly misalignment: Finding | undefined;
  /** On an operand stack, where the function's operands start. */
  floor: number | undefined;
}

/** Runs a program one instruction at a time, and stops at the first that breaks the default convention. */
export class ConventionChecker {
  private readonly functions: FunctionTable;
  private readonly stepper: Stepper;
  private readonly reads: ReadChecker | undefined;
  private readonly clobbers: ClobberChecker | undefined;
  /** The calls whose convention has been found right, by their address and their callee's. */
  private readonly agreed = new Set<string>();
  private readonly own: ReadonlySet<string | undefined>;
  private readonly preserved: readonly string[];
  private readonly preservedMask: bigint;
  private readonly results: readonly string[];
  private readonly active: Activation[] = [];
  /** How calls work: by a processor's instructions, with or without a link register, or on an operand stack. */
  private readonly processor: ProcessorCalls | undefined;
  private readonly places = new Map<number, StackFrame>();

  /** The machine must not have run yet. */
  constructor(
    private readonly machine: Machine,
    program: ProgramInfo,
  ) {
    const { preserved, preservedBits, result } = program.backend.locate(signatureOf([], Type.Ptr));
    this.functions = new FunctionTable(program, machine);
    this.own = new Set(this.functions.own.map(({ name }) => name));
    this.preserved = preserved;
    this.preservedMask = preservedBits ? (1n << BigInt(preservedBits)) - 1n : -1n;
    this.results = result?.pieces.flatMap(({ place }) => (place.kind === 'register' ? [place.register] : [])) ?? [];
    this.processor = machine.calls?.kind === 'processor' ? machine.calls : undefined;
    this.reads = machine.calls && machine.stack && new ReadChecker(machine, machine.stack, this.functions);
    this.clobbers = this.processor && new ClobberChecker(this.functions);
    this.stepper = new Stepper(machine);
  }

  /** A machine without a stack in memory gives a program no way to break its convention, and is simply run. */
  run(budget: number = Number.POSITIVE_INFINITY): Stop | { readonly kind: 'violation'; readonly violation: Violation } {
    const { machine, stepper, reads } = this;
    const shape = machine.stack;
    if (!shape || !reads) {
      stepper.finish();
      return machine.run(budget);
    }
    for (const end = machine.steps + budget; machine.steps < end; ) {
      const { effect } = stepper.next;
      const current = this.active.at(-1);
      const kept = effect === 'call' ? this.preservedValues() : [];
      let finding = effect === 'return' && current ? this.checkReturn(current, shape) : undefined;
      const stop = finding ? undefined : stepper.step();
      if (stop) return stop;
      finding ??= [
        reads.check(stepper, current?.isOwn ?? false, this.resultsOf(current), this.clobbers?.follow(stepper)),
        current && this.noteEffects(current, shape),
        this.follow(current, shape, kept),
      ].find(Boolean);
      if (finding) return { kind: 'violation', violation: this.describe(finding) };
      if (stepper.depthChange !== 0) reads.memory.release(machine.stackPointer);
    }
    return { kind: 'budget' };
  }

  private resultsOf(call: Activation | undefined): readonly string[] {
    if (this.stepper.instruction.effect !== 'return') return this.results;
    const pieces = this.functions.describe(call?.place.function)?.result;
    // A struct in registers may well have a word of padding.
    return pieces
      ? pieces.flatMap(({ place, type }) => (place.kind === 'register' && type !== undefined ? [place.register] : []))
      : this.results;
  }

  private preservedValues(): bigint[] {
    const all = this.machine.registers();
    return this.preserved.map(
      (name) => (all.find((register) => register.name === name)?.value ?? 0n) & this.preservedMask,
    );
  }

  /** Keeps the record of active calls in step with the last instruction. */
  private follow(current: Activation | undefined, shape: StackShape, kept: readonly bigint[]): Finding | undefined {
    const { stepper, machine } = this;
    const { address, instruction, depthChange } = stepper;
    // A call of the very next instruction only reads the program counter.
    if (depthChange > 0) return stepper.jumped || !this.processor ? this.enter(current, shape, kept) : undefined;
    if (depthChange < 0 && current) return this.leave(current, address);
    if (!this.processor) return undefined;
    // An indirect jump to an outer frame is a `longjmp`, and a stack that moves by itself means a signal.
    if (stepper.jumped && instruction.reads.length > 0) this.dropAbandoned();
    if (machine.stackPointer < stepper.pointerBefore && !instruction.writes.includes(shape.pointer))
      this.enter(undefined, shape, []);
    return undefined;
  }

  /** Forgets the calls that a jump has left. */
  private dropAbandoned(): void {
    const { active, machine, functions } = this;
    const depth = active.length;
    while (active.length > 0 && machine.stackPointer > active[active.length - 1].entryPointer) active.pop();
    // With a link register, the outermost of them began at this very stack pointer. So does a call that only jumps
    // within its function, or to the start of another.
    const last = active.at(-1);
    if (!this.processor?.linkRegister || machine.stackPointer !== last?.entryPointer) return;
    const landing = functions.locate(machine.programCounter);
    const isInCaller = landing.offset !== 0 && landing.function === functions.locate(last.site).function;
    if (active.length < depth || (isInCaller && landing.function !== last.place.function)) active.pop();
  }

  private noteEffects(current: Activation, shape: StackShape): Finding | undefined {
    const { address: at, instruction, accesses, depthChange } = this.stepper;
    for (const name of instruction.writes) current.writers.set(name, at);
    for (const { address, size, kind } of accesses) {
      if (kind === 'pop' && address < (current.floor ?? 0))
        return {
          kind: 'unbalanced-stack',
          address: at,
          message: 'takes more from the stack than its function has pushed',
        };
      if (kind !== 'write' || depthChange !== 0 || this.reads?.memory.depthOf(address, 1) === -1) continue;
      const saved = shape.wordSize * (this.processor ? 1 : 1 + this.preserved.length);
      const victim = this.active.findLast(
        ({ returnSlot }) => returnSlot !== undefined && address < returnSlot + saved && returnSlot < address + size,
      );
      victim?.writers.set('frame', at);
    }
    if (!this.processor) current.floor ??= this.machine.stackPointer;
    const link = this.processor?.linkRegister;
    if (link && instruction.reads.includes(link) && accesses.some(({ kind }) => kind === 'write'))
      current.returnSlot ??= this.machine.frames(1)[0].returnSlot;
    return undefined;
  }

  /**
   * A compiler may misalign the stack for a function that it knows does not need the alignment. So a misaligned call is
   * reported only when it leads to a call of the library.
   */
  private enter(caller: Activation | undefined, shape: StackShape, kept: readonly bigint[]): Finding | undefined {
    const { machine, stepper, functions } = this;
    const place = this.places.get(machine.programCounter) ?? functions.locate(machine.programCounter);
    this.places.set(place.address, place);
    const isOwn =
      this.own.has(place.function) && (functions.knowsOwn || place.function === 'main' || caller?.isOwn === true);
    const excess = caller?.isOwn ? stepper.pointerBefore % shape.alignment : 0;
    const message = `is made with ${shape.pointer} ${excess} ${this.unit}s from a multiple of ${shape.alignment}`;
    const misalignment =
      excess === 0
        ? undefined
        : (caller?.misalignment ?? { kind: 'misaligned-stack', address: stepper.address, message });
    const pushedAt = this.processor?.linkRegister ? undefined : machine.stackPointer;
    const returnSlot = this.processor ? pushedAt : machine.frames(1)[0].returnSlot;
    const returnAddress = this.returnAddressIn(returnSlot, shape);
    // A library's helpers may have conventions of their own.
    const isExempt = !isOwn || this.processor?.unconventionalRoutines?.test(place.function ?? '');
    this.active.push({
      place,
      isOwn,
      site: stepper.address,
      entered: machine.steps,
      entryPointer: machine.stackPointer,
      returnSlot,
      returnAddress,
      kept: isExempt ? [] : kept,
      writers: new Map(),
      misalignment,
      floor: undefined,
    });
    if (!isOwn) return misalignment;
    const key = `${stepper.address} ${place.address}`;
    return this.processor && !this.agreed.has(key) ? checkConvention(functions, stepper.address, place) : undefined;
  }

  private get unit(): string {
    return unitNoun(this.functions.program.backend.layout.unitBits);
  }

  /** The address that a return would go to: the link register's if the machine has one, and otherwise the slot's. */
  private returnAddressIn(slot: number | undefined, { wordSize }: StackShape): bigint | undefined {
    const link = this.processor?.linkRegister;
    if (link) return this.machine.registers().find(({ name }) => name === link)?.value;
    return slot === undefined ? undefined : readBits(this.machine, slot, wordSize);
  }

  /** Runs just before a return. A tail call may have moved a pushed return address, which is allowed. */
  private checkReturn(call: Activation, shape: StackShape): Finding | undefined {
    const { machine, processor } = this;
    const { entryPointer, returnSlot, writers } = call;
    const link = processor?.linkRegister;
    const address = machine.programCounter;
    const isIntact = this.returnAddressIn(processor ? machine.stackPointer : returnSlot, shape) === call.returnAddress;
    const excess = processor ? entryPointer - machine.stackPointer : 0;
    if (isIntact && (!link || excess === 0)) return undefined;
    if (excess !== 0) {
      const how = excess > 0 ? 'still on the stack' : 'too many taken off the stack';
      return { kind: 'unbalanced-stack', address, message: `is reached with ${Math.abs(excess)} ${this.unit}s ${how}` };
    }
    const { unitBits } = this.functions.program.backend.layout;
    const isInLink = link !== undefined && !writers.has('frame');
    const where = isInLink ? `in ${link}` : `at ${formatAddress(returnSlot ?? 0, unitBits)}`;
    const writer = writers.get(isInLink ? link : 'frame') ?? address;
    return { kind: 'overwritten-return', address: writer, message: `overwrites the return address ${where}` };
  }

  /** Judges what a call that has returned on a processor leaves to a caller of the user's. */
  private resume(caller: Activation, { place, isOwn, site, entered, entryPointer }: Activation): Finding | undefined {
    const { functions, machine, processor } = this;
    if (!processor || !caller.isOwn || processor.unconventionalRoutines?.test(place.function ?? '')) return undefined;
    // Only code that no compiler of ours has described can lose track of its registers.
    if (!functions.isDescribed(caller.place)) {
      this.clobbers?.noteReturn({ place, entered, isLibrary: !isOwn && functions.knowsOwn }, caller.writers.keys());
      return undefined;
    }
    const key = `${site} ${place.address}`;
    if (this.agreed.has(key)) return undefined;
    this.agreed.add(key);
    const pushed = processor.linkRegister ? 0 : (machine.stack?.wordSize ?? 0);
    return checkPopping(functions, site, place, machine.stackPointer > entryPointer + pushed);
  }

  private leave(call: Activation, returning: number): Finding | undefined {
    const { place, kept, writers } = call;
    this.active.pop();
    const caller = this.active.at(-1);
    const found = kept.length > 0 ? this.preservedValues() : [];
    const lost = this.preserved.find((_, index) => kept[index] !== found[index]);
    if (!lost) return caller && this.resume(caller, call);
    const message = `changes ${lost}, which ${this.functions.nameOf(place)} must preserve for its caller`;
    return { kind: 'lost-register', address: writers.get(lost) ?? writers.get('frame') ?? returning, message };
  }

  private describe({ kind, address, message }: Finding): Violation {
    const { functions, machine } = this;
    const place = functions.locate(address);
    const instruction = machine.instructionAt(address)?.text ?? '';
    return {
      kind,
      instruction,
      address,
      function: functions.nameOf(place),
      position: functions.positionOf(place),
      message,
      // The machine finds its calls by their return addresses, which may be just what has been damaged.
      backtrace: [machine.programCounter, ...this.active.map(({ site }) => site).reverse()].map((at) =>
        functions.locate(at),
      ),
    };
  }
}
