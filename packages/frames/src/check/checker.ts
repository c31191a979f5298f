import { type SourcePosition, signatureOf, Type } from '@callframe/ir';
import type { Machine, StackFrame, StackShape, Stop } from '@callframe/machine';
import { Functions, type Program } from '../program.ts';
import { formatAddress, readBits } from '../stack/values.ts';
import { Stepper } from '../stepper.ts';
import { ReadChecker } from './reads.ts';

/** An instruction that broke a rule of calling. */
export interface Violation {
  readonly kind:
    | 'lost-register'
    | 'unbalanced-stack'
    | 'misaligned-stack'
    | 'overwritten-return'
    | 'unwritten-slot'
    | 'dead-frame';
  readonly instruction: string;
  readonly address: number;
  readonly function: string;
  readonly position?: SourcePosition;
  /** What the instruction does wrong, as a phrase that follows it. */
  readonly message: string;
  /** The calls that were active when it came to light, innermost first. */
  readonly backtrace: readonly StackFrame[];
}

export interface Finding extends Pick<Violation, 'kind' | 'address' | 'message'> {
  /** False while it may yet turn out harmless. */
  readonly isCertain?: boolean;
}

interface Activation {
  readonly place: StackFrame;
  readonly isOwn: boolean;
  readonly returnSlot: number;
  readonly returnAddress: bigint | undefined;
  /** The preserved registers before the call. */
  readonly kept: readonly bigint[];
  /** By register, and under `frame` for the words that the call saved: the last instruction that wrote it. */
  readonly writers: Map<string, number>;
  /** The first call, on the way here, that was made with the stack out of line. */
  readonly misalignment: Finding | undefined;
  /** On a stack that grows up, where the operands start. */
  floor: number | undefined;
}

/** Runs a program one instruction at a time, and stops at the first that breaks the default convention. */
export class ConventionChecker {
  private readonly functions: Functions;
  private readonly stepper: Stepper;
  private readonly reads: ReadChecker | undefined;
  private readonly own: ReadonlySet<string | undefined>;
  private readonly preserved: readonly string[];
  private readonly results: readonly string[];
  private readonly active: Activation[] = [];
  private readonly places = new Map<number, StackFrame>();

  /** The machine must not have run yet. */
  constructor(
    private readonly machine: Machine,
    program: Program,
  ) {
    const { preserved, result } = program.backend.locate(signatureOf([], Type.Ptr));
    this.functions = new Functions(program, machine);
    this.own = new Set(this.functions.own.map(({ name }) => name));
    this.preserved = preserved;
    this.results = result?.pieces.flatMap(({ place }) => (place.kind === 'register' ? [place.register] : [])) ?? [];
    this.reads = machine.stack && new ReadChecker(machine, machine.stack, this.functions);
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
      finding ??=
        reads.check(stepper, current?.isOwn ?? false, this.resultsOf(current)) ?? this.follow(current, shape, kept);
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
    return this.preserved.map((name) => all.find((register) => register.name === name)?.value ?? 0n);
  }

  /** Keeps the record of active calls in step with the last instruction. */
  private follow(current: Activation | undefined, shape: StackShape, kept: readonly bigint[]): Finding | undefined {
    const { stepper, active, machine } = this;
    const { address, instruction, depthChange } = stepper;
    const finding = current && this.noteEffects(current, shape);
    if (finding) return finding;
    // A call of the very next instruction only reads the program counter.
    if (depthChange > 0) return stepper.jumped || shape.growth === 'up' ? this.enter(current, shape, kept) : undefined;
    if (depthChange < 0 && current) return this.leave(current, address);
    if (shape.growth === 'up') return undefined;
    // An indirect jump to an outer frame is a `longjmp`, and a stack that moves by itself means a signal.
    if (stepper.jumped && instruction.reads.length > 0)
      while (active.length > 0 && machine.stackPointer > active[active.length - 1].returnSlot) active.pop();
    if (machine.stackPointer < stepper.pointerBefore && !instruction.writes.includes(shape.pointer))
      this.enter(undefined, shape, []);
    return undefined;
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
      const saved = shape.growth === 'up' ? 1 + this.preserved.length : shape.wordSize;
      const victim = this.active.findLast(
        ({ returnSlot }) => address < returnSlot + saved && returnSlot < address + size,
      );
      victim?.writers.set('frame', at);
    }
    if (shape.growth === 'up') current.floor ??= this.machine.stackPointer;
    return undefined;
  }

  /**
   * A compiler may leave the stack out of line for a function that it knows has no need of it. So a call is at fault only
   * once the library is reached that way.
   */
  private enter(caller: Activation | undefined, shape: StackShape, kept: readonly bigint[]): Finding | undefined {
    const { machine, stepper, functions } = this;
    const place = this.places.get(machine.programCounter) ?? functions.locate(machine.programCounter);
    this.places.set(place.address, place);
    const isKnown = functions.program.frames.length > 0;
    const isOwn = this.own.has(place.function) && (isKnown || place.function === 'main' || caller?.isOwn === true);
    const excess = caller?.isOwn ? stepper.pointerBefore % shape.alignment : 0;
    const message = `is made with ${shape.pointer} ${excess} bytes from a multiple of ${shape.alignment}`;
    const misalignment =
      excess === 0
        ? undefined
        : (caller?.misalignment ?? { kind: 'misaligned-stack', address: stepper.address, message });
    const returnSlot = shape.growth === 'down' ? machine.stackPointer : (machine.frames(1)[0].returnSlot ?? 0);
    const returnAddress = readBits(machine, returnSlot, shape.wordSize);
    // A library's helpers may have conventions of their own, and gcc's thunks exist to set a preserved register.
    const isExempt = !isOwn || place.function?.startsWith('__x86.get_pc_thunk');
    this.active.push({
      place,
      isOwn,
      returnSlot,
      returnAddress,
      kept: isExempt ? [] : kept,
      writers: new Map(),
      misalignment,
      floor: undefined,
    });
    return isOwn ? undefined : misalignment;
  }

  /** Just before a return. A tail call may have moved the return address, which is in order. */
  private checkReturn({ returnSlot, returnAddress, writers }: Activation, shape: StackShape): Finding | undefined {
    const { machine } = this;
    const slot = shape.growth === 'down' ? machine.stackPointer : returnSlot;
    if (readBits(machine, slot, shape.wordSize) === returnAddress) return undefined;
    const address = machine.programCounter;
    if (slot === returnSlot) {
      const where = formatAddress(slot, this.functions.program.backend.layout.unitBits);
      return {
        kind: 'overwritten-return',
        address: writers.get('frame') ?? address,
        message: `overwrites the return address at ${where}`,
      };
    }
    const how = slot < returnSlot ? 'still on the stack' : 'too many taken off the stack';
    return {
      kind: 'unbalanced-stack',
      address,
      message: `is reached with ${Math.abs(slot - returnSlot)} bytes ${how}`,
    };
  }

  private leave({ place, kept, writers }: Activation, returning: number): Finding | undefined {
    this.active.pop();
    const found = kept.length > 0 ? this.preservedValues() : [];
    const lost = this.preserved.find((_, index) => kept[index] !== found[index]);
    if (!lost) return undefined;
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
      backtrace: machine.backtrace(),
    };
  }
}
