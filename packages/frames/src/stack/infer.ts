// Finds the frames of code that came without descriptions, by watching a processor run it.
import { type FrameSlot, signatureOf, Type } from '@callframe/ir';
import type { Machine, ProcessorCalls, StackShape } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import { type Access, Stepper } from '../stepper.ts';

/** What has been seen of one function. Offsets count from the stack pointer at its entry. */
class InferredFrame {
  readonly slots = new Map<number, Omit<FrameSlot, 'place'>>();
  readonly argumentRegisters = new Set<string>();
  /** The function's symbols. In assembly language, each of its labels may be one. */
  readonly symbols = new Set<string>();
  bodyOffset = 0;
  /** Where the frame pointer points, if it has one, and how far the prologue moves the stack pointer. */
  framePointer: number | undefined;
  depth = 0;
  result: string | undefined;
}

interface Activation {
  readonly inferred: InferredFrame;
  readonly entry: number;
  readonly entryPointer: number;
  readonly written: Set<string>;
  isInPrologue: boolean;
  hasCalled: boolean;
}

/** Runs a machine up to a step, and adds to `functions` the frames of the undescribed functions that were called. */
export function inferFrames(machine: Machine, functions: FunctionTable, until: number): void {
  const { calls, stack } = machine;
  if (calls?.kind === 'processor' && stack) new Inference(machine, calls, stack, functions).run(until);
}

class Inference {
  private readonly found = new Map<string, InferredFrame>();
  private readonly active: Activation[] = [];
  private readonly stepper: Stepper;
  private readonly preserved: readonly string[];
  /** The registers that may carry arguments, in order, and results. */
  private readonly argumentRegisters: readonly string[];
  private readonly results: readonly string[];
  private readonly floatRegisters: ReadonlySet<string>;

  constructor(
    private readonly machine: Machine,
    private readonly calls: ProcessorCalls,
    private readonly shape: StackShape,
    private readonly functions: FunctionTable,
  ) {
    const samples = [Type.Ptr, Type.F64].map((type) =>
      functions.program.backend.locate(signatureOf(new Array(8).fill(type), type)),
    );
    const registersOf = (pieces: readonly Pick<FrameSlot, 'place'>[] = []): string[] =>
      pieces.flatMap(({ place }) => (place.kind === 'register' ? [place.register] : []));
    const [integers, floats] = samples.map((call) => registersOf(call.arguments.flatMap(({ pieces }) => pieces)));
    const [integerResult, floatResult] = samples.map(({ result }) => registersOf(result?.pieces));
    this.preserved = samples[0].preserved;
    this.argumentRegisters = [...new Set([...integers, ...floats])];
    this.results = [...integerResult, ...floatResult];
    const general = [...integers, ...integerResult];
    this.floatRegisters = new Set([...floats, ...floatResult].filter((name) => !general.includes(name)));
    this.stepper = new Stepper(machine);
  }

  private get pushedByCall(): number {
    return this.calls.linkRegister ? 0 : this.shape.wordSize;
  }

  run(until: number): void {
    const { stepper, machine, active } = this;
    while (machine.steps < until && !stepper.step()) {
      const current = active.at(-1);
      if (current) this.watch(current);
      if (stepper.depthChange > 0) this.enter();
      // A return through a link register leaves the stack pointer as it was at the entry.
      if (stepper.depthChange < 0 && this.calls.linkRegister) active.pop();
      while (active.length > 0 && machine.stackPointer > active[active.length - 1].entryPointer) active.pop();
    }
    stepper.finish();
    for (const [name, inferred] of this.found)
      if (!this.functions.describe(name)?.slots.length) this.publish(name, inferred);
  }

  private enter(): void {
    const entry = this.machine.programCounter;
    const name = this.functions.locate(entry).function ?? '';
    const inferred = this.found.get(name) ?? new InferredFrame();
    this.found.set(name, inferred);
    inferred.symbols.add(name);
    this.active.push({
      inferred,
      entry,
      entryPointer: this.machine.stackPointer,
      written: new Set(),
      isInPrologue: true,
      hasCalled: false,
    });
  }

  private watch(call: Activation): void {
    const { stepper, shape } = this;
    const { reads, writes, effect, size } = stepper.instruction;
    const { inferred, written } = call;
    const isPush = writes.includes(shape.pointer) && stepper.accesses.some(({ kind }) => kind === 'write');
    const saved = this.savesOf(call, isPush);
    const setsPointer =
      writes.includes(shape.framePointer) && reads.includes(shape.pointer) && stepper.accesses.length === 0;
    const reserves = writes.includes(shape.pointer) && stepper.accesses.length === 0;
    call.isInPrologue &&=
      saved.length > 0 || setsPointer || reserves || (reads.length + writes.length === 0 && !stepper.jumped);
    if (call.isInPrologue) {
      inferred.bodyOffset = stepper.address + size - call.entry;
      inferred.depth = call.entryPointer - this.machine.stackPointer;
      if (setsPointer) inferred.framePointer = this.machine.stackPointer - call.entryPointer;
    }
    for (const name of call.hasCalled ? [] : reads)
      if (this.argumentRegisters.includes(name) && !written.has(name)) inferred.argumentRegisters.add(name);
    for (const name of writes) written.add(name);
    inferred.result = writes.find((name) => this.results.includes(name)) ?? inferred.result;
    if (stepper.jumped && effect === 'other' && inferred.symbols.size < 64) this.noteLabel(inferred);
    call.hasCalled ||= effect === 'call';
    for (const [address, name] of saved) {
      const slot =
        name === this.calls.linkRegister
          ? { role: 'return-address' as const }
          : { role: 'saved-register' as const, name };
      inferred.slots.set(address - call.entryPointer, { ...slot, size: shape.wordSize });
    }
    const movesStack = writes.includes(shape.pointer);
    for (const access of stepper.accesses)
      if (!movesStack || (isPush && access.kind === 'read')) this.noteAccess(call, access);
  }

  /**
   * The registers that the last instruction saved for the caller, each with its address. Where calls push, a save is a
   * push. A machine with a link register may also store them, one or two at a time, in room that is already reserved.
   */
  private savesOf({ written, isInPrologue }: Activation, isPush: boolean): [address: number, register: string][] {
    const { instruction, accesses } = this.stepper;
    const { linkRegister } = this.calls;
    const store = accesses.find(({ kind }) => kind === 'write');
    const isStore = linkRegister !== undefined && isInPrologue && instruction.reads.includes(this.shape.pointer);
    if (!store || instruction.effect !== 'copy' || !(isPush || isStore)) return [];
    const isKept = (name: string): boolean =>
      name !== this.shape.pointer && (name === linkRegister || this.preserved.includes(name)) && !written.has(name);
    const units = accesses.reduce((sum, { kind, size }) => sum + (kind === 'write' ? size : 0), 0);
    const names = instruction.reads.filter(isKept).slice(0, Math.ceil(units / this.shape.wordSize));
    return names.map((name, index) => [store.address + index * this.shape.wordSize, name]);
  }

  private noteLabel({ symbols }: InferredFrame): void {
    const name = this.functions.locate(this.machine.programCounter).function;
    if (name !== undefined && !this.found.has(name)) symbols.add(name);
  }

  /**
   * What a function reads in its caller's frame through the stack or frame pointer is an argument. The rest are locals.
   */
  private noteAccess(call: Activation, { address, size, kind }: Access): void {
    const { pointer, framePointer } = this.shape;
    const { reads } = this.stepper.instruction;
    const isDirect =
      reads.includes(pointer) || (call.inferred.framePointer !== undefined && reads.includes(framePointer));
    if (address < this.stepper.pointerBefore - this.calls.redZone) return;
    if (address >= call.entryPointer + this.pushedByCall && isDirect) {
      if (kind === 'read') call.inferred.slots.set(address - call.entryPointer, { role: 'argument', size });
      return;
    }
    const owner = this.active.findLast(({ entryPointer }) => address < entryPointer);
    const offset = address - (owner?.entryPointer ?? 0);
    if (owner && !owner.inferred.slots.has(offset)) owner.inferred.slots.set(offset, { role: 'local', size });
  }

  private publish(name: string, inferred: InferredFrame): void {
    const { pointer, framePointer, wordSize } = this.shape;
    const [base, shift] =
      inferred.framePointer === undefined ? [pointer, inferred.depth] : [framePointer, -inferred.framePointer];
    const inRegister = (register: string): Omit<FrameSlot, 'role'> => {
      const isFloat = this.floatRegisters.has(register);
      return {
        place: { kind: 'register', register },
        size: isFloat ? 8 : wordSize,
        type: isFloat ? Type.F64 : undefined,
      };
    };
    const pushed = this.pushedByCall > 0 ? [[0, { role: 'return-address', size: wordSize }] as const] : [];
    const inMemory = [...pushed, ...inferred.slots];
    const slots = [
      ...this.argumentRegisters
        .filter((each) => inferred.argumentRegisters.has(each))
        .map((each): FrameSlot => ({ ...inRegister(each), role: 'argument' })),
      ...inMemory.map(
        ([offset, slot]): FrameSlot => ({ ...slot, place: { kind: 'memory', base, offset: offset + shift } }),
      ),
    ];
    const result = inferred.result ? [inRegister(inferred.result)] : [];
    for (const symbol of inferred.symbols) {
      if (symbol === name || !this.found.has(symbol))
        this.functions.learn({
          function: name,
          symbol,
          slots,
          bases: { [base]: -shift },
          result,
          bodyOffset: symbol === name ? inferred.bodyOffset : -1,
        });
    }
  }
}
