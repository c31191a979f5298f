// Finds the frames of code that came without descriptions, by watching it run on a stack that grows down.
import { type FrameSlot, signatureOf, Type } from '@callframe/ir';
import type { Machine, StackShape } from '@callframe/machine';
import type { Functions } from '../program.ts';
import { type Access, Stepper } from '../stepper.ts';

/** How far beyond the stack pointer a function may keep things. */
const RED_ZONE = 128;

/** What has been seen of one function. Offsets count from its return address. */
class Findings {
  readonly slots = new Map<number, Omit<FrameSlot, 'place'>>();
  readonly argumentRegisters = new Set<string>();
  /** Code with labels of its own has several names. */
  readonly symbols = new Set<string>();
  bodyOffset = 0;
  /** Where the frame pointer points, if it has one, and how far the prologue moves the stack pointer. */
  framePointer: number | undefined;
  depth = 0;
  result: string | undefined;
}

interface Activation {
  readonly findings: Findings;
  readonly entry: number;
  readonly returnSlot: number;
  readonly written: Set<string>;
  isInPrologue: boolean;
  hasCalled: boolean;
}

/** Runs a machine up to a step, and teaches `functions` the slots of those that it saw called and did not know. */
export function inferFrames(machine: Machine, functions: Functions, until: number): void {
  if (machine.stack?.growth === 'down') new Inference(machine, machine.stack, functions).run(until);
}

class Inference {
  private readonly found = new Map<string, Findings>();
  private readonly active: Activation[] = [];
  private readonly stepper: Stepper;
  private readonly preserved: readonly string[];
  /** The registers that may carry arguments, in order, and results. */
  private readonly carriers: readonly string[];
  private readonly results: readonly string[];

  constructor(
    private readonly machine: Machine,
    private readonly shape: StackShape,
    private readonly functions: Functions,
  ) {
    const calls = [Type.Ptr, Type.F64].map((type) =>
      functions.program.backend.locate(signatureOf(new Array(8).fill(type), type)),
    );
    const registersOf = (pieces: readonly Pick<FrameSlot, 'place'>[] = []): string[] =>
      pieces.flatMap(({ place }) => (place.kind === 'register' ? [place.register] : []));
    this.preserved = calls[0].preserved;
    this.carriers = calls.flatMap((call) => registersOf(call.arguments.flatMap(({ pieces }) => pieces)));
    this.results = calls.flatMap(({ result }) => registersOf(result?.pieces));
    this.stepper = new Stepper(machine);
  }

  run(until: number): void {
    const { stepper, machine, active } = this;
    while (machine.steps < until && !stepper.step()) {
      const current = active.at(-1);
      if (current) this.watch(current);
      if (stepper.depthChange > 0) this.enter();
      while (active.length > 0 && machine.stackPointer > active[active.length - 1].returnSlot) active.pop();
    }
    stepper.finish();
    for (const [name, findings] of this.found)
      if (!this.functions.describe(name)?.slots.length) this.publish(name, findings);
  }

  private enter(): void {
    const entry = this.machine.programCounter;
    const name = this.functions.locate(entry).function ?? '';
    const findings = this.found.get(name) ?? new Findings();
    this.found.set(name, findings);
    findings.symbols.add(name);
    this.active.push({
      findings,
      entry,
      returnSlot: this.machine.stackPointer,
      written: new Set(),
      isInPrologue: true,
      hasCalled: false,
    });
  }

  private watch(call: Activation): void {
    const { stepper, shape } = this;
    const { reads, writes, effect, size } = stepper.instruction;
    const { findings, written } = call;
    const isPush = writes.includes(shape.pointer) && stepper.accesses.some(({ kind }) => kind === 'write');
    const saved =
      isPush && effect === 'copy'
        ? reads.find((name) => this.preserved.includes(name) && !written.has(name))
        : undefined;
    const setsPointer =
      writes.includes(shape.framePointer) && reads.includes(shape.pointer) && stepper.accesses.length === 0;
    const reserves = writes.includes(shape.pointer) && stepper.accesses.length === 0;
    call.isInPrologue &&=
      saved !== undefined || setsPointer || reserves || (reads.length + writes.length === 0 && !stepper.jumped);
    if (call.isInPrologue) {
      findings.bodyOffset = stepper.address + size - call.entry;
      findings.depth = call.returnSlot - this.machine.stackPointer;
      if (setsPointer) findings.framePointer = this.machine.stackPointer - call.returnSlot;
    }
    for (const name of call.hasCalled ? [] : reads)
      if (this.carriers.includes(name) && !written.has(name)) findings.argumentRegisters.add(name);
    for (const name of writes) written.add(name);
    findings.result = writes.find((name) => this.results.includes(name)) ?? findings.result;
    if (stepper.jumped && effect === 'other' && findings.symbols.size < 64) this.noteLabel(findings);
    call.hasCalled ||= effect === 'call';
    if (saved)
      findings.slots.set(this.machine.stackPointer - call.returnSlot, {
        role: 'saved-register',
        name: saved,
        size: shape.wordSize,
      });
    const movesStack = writes.includes(shape.pointer);
    for (const access of stepper.accesses)
      if (!movesStack || (isPush && access.kind === 'read')) this.noteAccess(call, access);
  }

  private noteLabel({ symbols }: Findings): void {
    const name = this.functions.locate(this.machine.programCounter).function;
    if (name !== undefined && !this.found.has(name)) symbols.add(name);
  }

  /** What a function reads above its return address by way of its own pointers is an argument. All else is a local. */
  private noteAccess(call: Activation, { address, size, kind }: Access): void {
    const { pointer, framePointer } = this.shape;
    const { reads } = this.stepper.instruction;
    const isDirect =
      reads.includes(pointer) || (call.findings.framePointer !== undefined && reads.includes(framePointer));
    if (address < this.stepper.pointerBefore - RED_ZONE) return;
    if (address > call.returnSlot && isDirect) {
      if (kind === 'read') call.findings.slots.set(address - call.returnSlot, { role: 'argument', size });
      return;
    }
    const owner = this.active.findLast(({ returnSlot }) => address < returnSlot);
    const offset = address - (owner?.returnSlot ?? 0);
    if (owner && !owner.findings.slots.has(offset)) owner.findings.slots.set(offset, { role: 'local', size });
  }

  private publish(name: string, findings: Findings): void {
    const { pointer, framePointer, wordSize } = this.shape;
    const [base, shift] =
      findings.framePointer === undefined ? [pointer, findings.depth] : [framePointer, -findings.framePointer];
    const inRegister = (register: string): Omit<FrameSlot, 'role'> => {
      const isFloat = register.startsWith('xmm');
      return {
        place: { kind: 'register', register },
        size: isFloat ? 8 : wordSize,
        type: isFloat ? Type.F64 : undefined,
      };
    };
    const inMemory = [[0, { role: 'return-address', size: wordSize }] as const, ...findings.slots];
    const slots = [
      ...this.carriers
        .filter((each) => findings.argumentRegisters.has(each))
        .map((each): FrameSlot => ({ ...inRegister(each), role: 'argument' })),
      ...inMemory.map(
        ([offset, slot]): FrameSlot => ({ ...slot, place: { kind: 'memory', base, offset: offset + shift } }),
      ),
    ];
    const result = findings.result ? [inRegister(findings.result)] : [];
    for (const symbol of findings.symbols) {
      if (symbol === name || !this.found.has(symbol))
        this.functions.learn({
          function: name,
          symbol,
          slots,
          result,
          bodyOffset: symbol === name ? findings.bodyOffset : -1,
        });
    }
  }
}
