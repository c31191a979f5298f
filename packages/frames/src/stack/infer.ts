// Finds the frames of code that came without descriptions, by watching a processor run it.
import type { Machine, ProcessorCalls, StackShape } from '@callframe/machine';
import { type ConventionRegisters, registersOf } from '../infer/convention.ts';
import { type ObservedCall, ObservedFunction, type Push, pushesOf, type Shape } from '../infer/observations.ts';
import { RegisterFlow } from '../infer/registers.ts';
import { type FunctionTable, isStub } from '../program.ts';
import { type Access, Stepper } from '../stepper.ts';

interface Activation {
  /** Absent if the call began before the watching did. */
  readonly call?: ObservedCall;
  readonly site: number | undefined;
  readonly entered: number;
  readonly entryPointer: number;
  /**
   * The functions that have run in this frame, which tail calls make several, and the registers that the caller set for
   * the first.
   */
  readonly owners: ReadonlySet<ObservedFunction>;
  readonly prepared?: ReadonlySet<string>;
  /** The end of the words that the caller pushed just before the call. */
  readonly pushedEnd: number;
  readonly written: Set<string>;
  shape: Shape;
  /** Whether it has computed the address of one of those words, as `va_start` does. */
  pointsAtArguments?: boolean;
  /** Set once it has reserved room, pushed a value or made a call. Later moves of the stack pointer build no frame. */
  isBuilt?: boolean;
}

/** How long to go on after the call of interest has returned, to see what becomes of its result. */
const LONGEST_AFTERMATH = 3000;

/**
 * Runs a machine up to a step, and adds what it sees to `functions.observed`. It stops soon after the end of the call
 * that is innermost at the step `wanted`.
 */
export function inferFrames(machine: Machine, functions: FunctionTable, until: number, wanted?: number): void {
  const { calls, stack } = machine;
  if (calls?.kind === 'processor' && stack) new Inference(machine, calls, stack, functions).run(until, wanted);
}

class Inference {
  private readonly active: Activation[];
  private readonly stepper: Stepper;
  private readonly convention: ConventionRegisters;
  private readonly flow: RegisterFlow;
  private readonly pushedByCall: number;
  private readonly owners = new Map<number, ObservedFunction>();
  private readonly starts: ReadonlySet<number>;

  constructor(
    private readonly machine: Machine,
    private readonly calls: ProcessorCalls,
    private readonly stack: StackShape,
    private readonly functions: FunctionTable,
  ) {
    this.convention = registersOf(functions.program.backend);
    this.pushedByCall = calls.linkRegister ? 0 : stack.wordSize;
    this.stepper = new Stepper(machine);
    if (machine.steps === 0) functions.observed.firstPointer = machine.stackPointer;
    const { preserved, arguments: passing } = this.convention;
    // Where the convention passes nothing in registers, hand-written code and other conventions still do.
    const free = machine
      .registers()
      .filter(({ name, bits, isIncidental }) => bits === stack.wordSize * 8 && !isIncidental && name !== stack.pointer)
      .flatMap(({ name }) => (preserved.includes(name) ? [] : [name]));
    this.flow = new RegisterFlow(this.stepper, this.convention, passing.length > 0 ? passing : free, stack.pointer);
    this.starts = new Set(functions.symbols.flatMap(({ address, isLabel }) => (isLabel ? [] : [address])));
    this.active = machine
      .frames(Number.POSITIVE_INFINITY)
      .reverse()
      .map(({ address, offset = 0, entryPointer, returnSlot }) => {
        const owner = this.ownerAt(address - offset);
        const start =
          entryPointer ?? returnSlot ?? (machine.steps === 0 ? machine.stackPointer : Number.POSITIVE_INFINITY);
        const call = machine.steps === 0 ? functions.observed.callFrom(undefined, owner) : undefined;
        const shape = { owner, isEntering: true };
        return {
          call,
          site: undefined,
          entered: -1,
          entryPointer: start,
          owners: new Set([owner]),
          pushedEnd: 0,
          written: new Set(),
          shape,
        };
      });
  }

  run(limit: number, wanted: number | undefined): void {
    const { stepper, machine, active } = this;
    let [until, depth] = [limit, 0];
    while (machine.steps < until) {
      if (machine.steps === wanted) depth = active.length;
      const current = active[active.length - 1];
      this.noteShape(current);
      if (stepper.step() || this.hasGoneAstray(current)) break;
      this.watch(current);
      if (stepper.depthChange > 0) this.enter(current);
      else if (stepper.depthChange < 0 && this.calls.linkRegister) this.leave();
      else if (stepper.depthChange === 0 && stepper.jumped) this.noteJump(current);
      while (active.length > 1 && machine.stackPointer > active[active.length - 1].entryPointer) this.leave();
      if (active.length < depth) [until, depth] = [machine.steps + LONGEST_AFTERMATH, 0];
    }
    stepper.finish();
  }

  /** After a return to the wrong place, the code that runs is no part of the calls that seem to be active. */
  private hasGoneAstray({ site }: Activation): boolean {
    return this.stepper.depthChange < 0 && site !== undefined && this.machine.programCounter !== site + 1;
  }

  private ownerAt(entry: number): ObservedFunction {
    const { functions } = this;
    const known = this.owners.get(entry) ?? functions.observed.shapes.get(entry)?.owner;
    const owner = known ?? new ObservedFunction(functions.locate(entry).function, entry);
    this.owners.set(entry, owner);
    return owner;
  }

  private noteShape({ call, shape }: Activation): void {
    if (!call) return;
    const { shapes } = this.functions.observed;
    const { programCounter } = this.machine;
    const { effect, size } = this.stepper.next;
    // A loop may come back to a function's first instruction.
    if (!shapes.get(programCounter)?.isEntering) shapes.set(programCounter, shape);
    if (effect === 'call') shapes.set(programCounter + size - 1, shape);
  }

  private enter(caller: Activation): void {
    const { address, instruction, pointerBefore } = this.stepper;
    let pushedEnd = pointerBefore;
    for (const { offset, size, isSave } of pushesOf(caller.shape))
      if (!isSave && caller.entryPointer + offset === pushedEnd) pushedEnd += size;
    caller.shape.owner.isLeaf = false;
    caller.isBuilt = true;
    this.begin({ site: address + instruction.size - 1, entered: this.machine.steps, owners: new Set(), pushedEnd });
  }

  /** A jump to a function's start, with nothing on the stack, is a tail call. */
  private noteJump(current: Activation): void {
    const { programCounter, stackPointer } = this.machine;
    const isInStub = current.call !== undefined && isStub(current.shape.owner.name);
    const isStart = this.starts.has(programCounter) || (isInStub && this.functions.locate(programCounter).offset === 0);
    if (stackPointer !== current.entryPointer || !isStart || this.ownerAt(programCounter) === current.shape.owner)
      return;
    this.active.pop();
    this.begin({ ...current, prepared: isInStub ? current.prepared : undefined });
  }

  private begin({
    site,
    entered,
    owners,
    pushedEnd,
    prepared,
  }: Pick<Activation, 'site' | 'entered' | 'owners' | 'pushedEnd' | 'prepared'>): void {
    const owner = this.ownerAt(this.machine.programCounter);
    const call = this.functions.observed.callFrom(site, owner);
    this.active.push({
      call,
      site,
      entered,
      entryPointer: this.machine.stackPointer,
      owners: new Set([...owners, owner]),
      prepared: this.flow.enter(call, this.active.length, prepared),
      pushedEnd,
      written: new Set(),
      shape: { owner, isEntering: true },
    });
  }

  private leave(): void {
    if (this.active.length === 1) return;
    const { owners, entered } = this.active.pop() as Activation;
    this.flow.leave(owners, this.active.length, entered);
  }

  private watch(current: Activation): void {
    const { instruction, accesses } = this.stepper;
    const { reads, writes, effect } = instruction;
    const { pointer, framePointer } = this.stack;
    const isDirect =
      reads.includes(pointer) || (current.shape.framePointer !== undefined && reads.includes(framePointer));
    const onlyWrites = accesses.length > 0 && accesses.every(({ kind }) => kind === 'write');
    const isStore = isDirect && onlyWrites && (effect === 'copy' || writes.includes(framePointer));
    this.flow.follow(isStore);
    if (current.call && effect !== 'call' && effect !== 'return') this.reshape(current, isStore);
    for (const name of writes) current.written.add(name);
    const movesStack = writes.includes(pointer);
    const isPush = this.machine.stackPointer < this.stepper.pointerBefore;
    for (const access of accesses)
      if (!movesStack || (isPush && access.kind === 'read')) this.noteAccess(current, access, isDirect);
    if (
      isDirect &&
      accesses.length === 0 &&
      !movesStack &&
      current.pushedEnd > current.entryPointer + this.pushedByCall
    )
      current.pointsAtArguments ||= this.machine
        .registers()
        .some(({ name, value }) => writes.includes(name) && value > current.entryPointer && value < current.pushedEnd);
  }

  /** Follows what the last instruction did to its function's frame. */
  private reshape(current: Activation, isStore: boolean): void {
    const { stepper, stack, machine } = this;
    const { reads, writes } = stepper.instruction;
    const { shape, entryPointer, written } = current;
    const offset = machine.stackPointer - entryPointer;
    const grows = machine.stackPointer < stepper.pointerBefore;
    const store = stepper.accesses.find(({ kind }) => kind === 'write');
    let { lastPush, framePointer } = shape;
    while (lastPush && lastPush.offset < offset && machine.stackPointer > stepper.pointerBefore)
      lastPush = lastPush.earlier;

    const saved = isStore ? this.savedBy(current) : [];
    const push = (at: number, size: number, register: string | undefined, isSave: boolean): Push => ({
      offset: at - entryPointer,
      size,
      register,
      isSave,
      by: stepper.address,
      earlier: lastPush,
    });
    for (const [index, register] of store ? saved.entries() : [])
      lastPush = push((store?.address ?? 0) + index * stack.wordSize, stack.wordSize, register, true);
    const isPlainPush = store !== undefined && grows && saved.length === 0;
    const pushed = isPlainPush && isStore ? reads.find((name) => name !== stack.pointer) : undefined;
    // Pushing a register as it was at the entry keeps an argument, or is a short way to reserve a word.
    const isEarly = pushed !== undefined && !written.has(pushed) && !current.isBuilt && !isStub(shape.owner.name);
    if (store && isPlainPush) lastPush = { ...push(store.address, store.size, pushed, false), isEarly };

    const isFromPointer = reads.includes(stack.pointer) && stepper.accesses.every(({ kind }) => kind === 'write');
    if (writes.includes(stack.framePointer))
      framePointer = isFromPointer ? this.framePointerOf(entryPointer, lastPush) : undefined;
    const setsPointer = framePointer !== undefined && framePointer !== shape.framePointer;
    const reserves = grows && !store && !current.isBuilt;
    const homes =
      isStore &&
      shape.isEntering &&
      !grows &&
      reads.some((name) => this.convention.arguments.includes(name) && !written.has(name));
    const builds = (saved.length > 0 && !isStub(shape.owner.name)) || setsPointer || reserves || homes || isEarly;
    if (builds) this.functions.observed.builders.add(stepper.address);
    // Rounding the stack pointer down comes before the room is reserved.
    current.isBuilt ||= (isPlainPush && !isEarly) || (reserves && stepper.instruction.effect !== 'mask');
    const isEntering = shape.isEntering && (builds || (writes.length === 0 && !store && !stepper.jumped));
    if (lastPush !== shape.lastPush || framePointer !== shape.framePointer || isEntering !== shape.isEntering)
      current.shape = { owner: shape.owner, lastPush, framePointer, isEntering };
  }

  /** A register is a frame pointer if it points at its own saved value. Otherwise it only holds a variable's address. */
  private framePointerOf(entryPointer: number, lastPush: Push | undefined): number | undefined {
    const { framePointer } = this.stack;
    const value = this.machine.registers().find(({ name }) => name === framePointer)?.value;
    const offset = Number(value) - entryPointer;
    let save = lastPush;
    while (save && !(save.isSave && save.register === framePointer)) save = save.earlier;
    return offset === (save?.offset ?? this.machine.stackPointer - entryPointer) ? offset : undefined;
  }

  /** The registers that the last instruction, a store, kept for the caller. Some machines store two at a time. */
  private savedBy({ written }: Activation): string[] {
    const { instruction, accesses } = this.stepper;
    const isKept = (name: string): boolean =>
      name !== this.stack.pointer &&
      (name === this.calls.linkRegister || this.convention.preserved.includes(name)) &&
      !written.has(name);
    const units = accesses.reduce((sum, { size }) => sum + size, 0);
    return instruction.reads.filter(isKept).slice(0, Math.floor(units / this.stack.wordSize));
  }

  private noteAccess(current: Activation, { address, size, kind }: Access, isDirect: boolean): void {
    const { active, stack } = this;
    if (address < this.stepper.pointerBefore - this.calls.redZone) return;
    const index = active.findLastIndex(({ entryPointer }) => address < entryPointer);
    const [owner, callee]: (Activation | undefined)[] = [active[index], active[index + 1]];
    const wordAt = (offset: number): number => Math.floor(offset / stack.wordSize) * stack.wordSize;
    const isArgument =
      callee?.call &&
      kind === 'read' &&
      address >= callee.entryPointer + this.pushedByCall &&
      (isDirect ? callee === current : callee.pointsAtArguments && address < callee.pushedEnd);
    if (isArgument) {
      const [offset, word] = [address - callee.entryPointer, wordAt(address - callee.entryPointer)];
      callee.call.stack.set(word, Math.max(callee.call.stack.get(word) ?? 0, offset - word + size));
    }
    if (!owner?.call) return;
    const { locals, used, outgoing } = owner.shape.owner;
    const offset = address - owner.entryPointer;
    for (const push of isArgument ? pushesOf(owner.shape) : [])
      if (push.isEarly && push.offset === offset) this.functions.observed.builders.delete(push.by);
    for (let unit = offset; unit < offset + size; unit++) {
      if (isArgument) outgoing.add(wordAt(unit));
      else used.add(unit);
    }
    if (isDirect && owner === current && !locals.has(offset)) locals.set(offset, size);
  }
}
