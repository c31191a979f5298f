/**
 * The two ways to find a method's types. Checking makes one pass and relies on the stack map frames wherever paths
 * meet. Inference, for old class files and for making those frames, merges the paths until nothing changes.
 */
import type { SlotType, StackMapFrame } from '../class-file/model.ts';
import { descriptorOfClass } from '../instructions/descriptors.ts';
import { targetsOf } from '../instructions/instruction.ts';
import { OPCODES } from '../instructions/opcodes.ts';
import { applyEffect, type Subject } from './effects.ts';
import {
  type ClassHierarchy,
  describeSlotType,
  entryLocals,
  isAssignable,
  mergeTypes,
  THROWABLE,
} from './slot-types.ts';
import { mismatch, Rejection, TypeState } from './type-state.ts';

interface Types {
  readonly locals: readonly SlotType[];
  readonly stack: readonly SlotType[];
  readonly isConstructing: boolean;
}

/** Receives the types before each instruction. Inference may visit one several times, and the last visit counts. */
export type TypeVisitor = (index: number, state: TypeState) => void;

abstract class Flow {
  /** The instruction being looked at. */
  index = 0;
  readonly state: TypeState;

  constructor(
    protected readonly subject: Subject,
    hierarchy: ClassHierarchy,
    private readonly visit?: TypeVisitor,
  ) {
    this.state = new TypeState(subject.code, hierarchy);
  }

  abstract run(): void;

  /** Control may pass to the instruction `target` with the present locals and this stack. */
  protected abstract arrive(target: number, stack: readonly SlotType[]): void;

  protected enter(): void {
    const { owner, method, code } = this.subject;
    const locals = entryLocals(owner.name, method);
    if (locals.length > code.maxLocals) {
      throw new Rejection(`the arguments need ${locals.length} locals, but the limit is ${code.maxLocals}`);
    }
    for (const { catchType } of code.handlers) {
      if (catchType && !isAssignable(descriptorOfClass(catchType), THROWABLE, this.state.hierarchy)) {
        throw mismatch('java.lang.Throwable', descriptorOfClass(catchType), 'as the class that a handler catches');
      }
    }
    this.state.mostLocals = locals.length;
    this.resume({ locals, stack: [], isConstructing: locals[0] === 'this' });
  }

  protected resume({ locals, stack, isConstructing }: Types): void {
    this.state.locals = [...locals];
    this.state.stack = [];
    for (const type of stack) this.state.pushSlot(type);
    this.state.isConstructing = isConstructing;
  }

  /** Applies the present instruction and follows its jumps. Gives whether the next instruction can follow. */
  protected step(): boolean {
    const { subject, state, index } = this;
    const { instructions, handlers } = subject.code;
    this.visit?.(index, state);
    for (const { start, end, handler, catchType } of handlers) {
      if (index >= start && index < end) this.leadTo(handler, [catchType ? descriptorOfClass(catchType) : THROWABLE]);
    }
    applyEffect(subject, index, state);
    for (const target of targetsOf(instructions[index])) this.leadTo(target, state.stack);
    const { continues } = OPCODES[instructions[index].mnemonic];
    if (continues && index + 1 === instructions.length) throw new Rejection('control runs off the end of the code');
    return continues;
  }

  protected leadTo(target: number, stack: readonly SlotType[]): void {
    if (target >= this.subject.code.instructions.length) throw new Rejection('control jumps off the end of the code');
    this.arrive(target, stack);
  }

  protected placeName(index: number): string {
    const { offsets } = this.subject.code;
    return offsets ? `offset ${offsets[index]}` : `instruction ${index}`;
  }

  protected checkDepth(target: number, expected: readonly SlotType[], found: readonly SlotType[]): void {
    if (expected.length === found.length) return;
    throw new Rejection(
      `expected ${expected.length} slots on the operand stack at ${this.placeName(target)}, found ${found.length}`,
    );
  }
}

export class Checking extends Flow {
  private readonly frames = new Map<number, Types>();

  run(): void {
    const { instructions, frames } = this.subject.code;
    this.enter();
    for (const frame of frames) this.admit(frame);
    let continues = true;
    for (this.index = 0; this.index < instructions.length; this.index++) {
      const frame = this.frames.get(this.index);
      if (frame) {
        if (continues) this.arrive(this.index, this.state.stack);
        this.resume(frame);
      } else if (!continues) {
        throw new Rejection('an instruction that follows a jump or return needs a stack map frame');
      }
      const { general } = OPCODES[instructions[this.index].mnemonic];
      if (general === 'jsr' || general === 'ret')
        throw new Rejection('subroutines cannot be used with stack map frames');
      continues = this.step();
    }
  }

  private admit(frame: StackMapFrame): void {
    const { instructions, maxLocals, maxStack } = this.subject.code;
    if (frame.at >= instructions.length) throw new Rejection('a stack map frame lies beyond the code');
    this.index = frame.at;
    if (frame.locals.length > maxLocals || frame.stack.length > maxStack)
      throw new Rejection("the stack map frame exceeds the method's limits");
    for (const types of [frame.locals, frame.stack]) {
      if (types.some((type) => type.startsWith('new@') && instructions[Number(type.slice(4))]?.mnemonic !== 'new')) {
        throw new Rejection('the stack map frame has an uninitialised object that no new instruction creates');
      }
    }
    this.frames.set(frame.at, {
      locals: frame.locals,
      stack: frame.stack,
      isConstructing: frame.locals.includes('this'),
    });
  }

  protected arrive(target: number, stack: readonly SlotType[]): void {
    const frame = this.frames.get(target);
    if (!frame) throw new Rejection(`control reaches ${this.placeName(target)}, which has no stack map frame`);
    this.checkDepth(target, frame.stack, stack);
    this.compare(target, frame.locals, this.state.locals, 'local');
    this.compare(target, frame.stack, stack, 'operand stack slot');
    if (this.state.isConstructing && !frame.isConstructing) {
      throw new Rejection(`the stack map frame at ${this.placeName(target)} takes this to be initialised`);
    }
  }

  private compare(target: number, expected: readonly SlotType[], found: readonly SlotType[], noun: string): void {
    for (let slot = 0; slot < expected.length; slot++) {
      const type = slot < found.length ? found[slot] : 'top';
      if (isAssignable(type, expected[slot], this.state.hierarchy)) continue;
      throw mismatch(
        describeSlotType(expected[slot]),
        type,
        `in ${noun} ${slot} for the stack map frame at ${this.placeName(target)}`,
      );
    }
  }
}

interface Junction extends Types {
  readonly locals: SlotType[];
  readonly stack: SlotType[];
  isConstructing: boolean;
  hasChanged: boolean;
}

export class Inference extends Flow {
  /** The types at the start and wherever a jump or exception leads, by instruction. */
  readonly junctions = new Map<number, Junction>();
  /** The instructions that a jump or exception may lead to. */
  readonly targets = new Set<number>();
  /** The locals before each `jsr`. */
  private readonly callers = new Map<number, readonly SlotType[]>();

  run(): void {
    const { instructions, handlers } = this.subject.code;
    for (const instruction of instructions) for (const target of targetsOf(instruction)) this.targets.add(target);
    for (const { handler } of handlers) this.targets.add(handler);
    this.enter();
    this.arrive(0, []);
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (let start = 0; start < instructions.length; start++) {
        const junction = this.junctions.get(start);
        if (!junction?.hasChanged) continue;
        hasChanged = true;
        junction.hasChanged = false;
        this.runFrom(start, junction);
        start = this.index;
      }
    }
  }

  private runFrom(start: number, junction: Junction): void {
    this.index = start;
    this.resume(junction);
    while (this.step()) {
      if (this.targets.has(this.index + 1)) {
        this.arrive(this.index + 1, this.state.stack);
        return;
      }
      this.index++;
    }
    const last = this.subject.code.instructions[this.index];
    if (last.mnemonic === 'ret' && last.form === 'local') this.returnFromSubroutine(this.state.locals[last.slot]);
    if (OPCODES[last.mnemonic].general !== 'jsr') return;
    const before = this.callers.get(this.index);
    this.callers.set(this.index, [...this.state.locals]);
    // A new caller gives the subroutine's `ret` a new successor, so the subroutine is analysed again even if its types
    // stay the same.
    if (before?.join() !== this.state.locals.join()) for (const each of this.junctions.values()) each.hasChanged = true;
  }

  /** A caller keeps its own type for each local that the subroutine leaves alone. */
  private returnFromSubroutine(address: SlotType): void {
    const entry = Number(address.slice('return@'.length));
    const written = this.localsWrittenFrom(entry);
    const { locals, stack } = this.state;
    for (const [caller, before] of this.callers) {
      if (targetsOf(this.subject.code.instructions[caller])[0] !== entry) continue;
      const length = Math.max(before.length, locals.length);
      this.state.locals = Array.from({ length }, (_, slot) => (written.has(slot) ? locals : before)[slot] ?? 'top');
      this.leadTo(caller + 1, stack);
    }
  }

  private localsWrittenFrom(entry: number): Set<number> {
    const { instructions } = this.subject.code;
    const written = new Set<number>();
    const reached = new Set([entry]);
    for (const index of reached) {
      if (index >= instructions.length) continue;
      const instruction = instructions[index];
      const { general, continues } = OPCODES[instruction.mnemonic];
      if (instruction.form === 'local' && general.endsWith('store')) {
        written.add(instruction.slot).add(instruction.slot + ('ld'.includes(general[0]) ? 1 : 0));
      }
      for (const target of targetsOf(instruction)) reached.add(target);
      if (continues || general === 'jsr') reached.add(index + 1);
    }
    return written;
  }

  protected arrive(target: number, stack: readonly SlotType[]): void {
    const { locals, isConstructing, hierarchy } = this.state;
    const known = this.junctions.get(target);
    if (!known) {
      this.junctions.set(target, { locals: [...locals], stack: [...stack], isConstructing, hasChanged: true });
      return;
    }
    const update = (types: SlotType[], slot: number, merged: SlotType): void => {
      known.hasChanged ||= types[slot] !== merged;
      types[slot] = merged;
    };
    this.checkDepth(target, known.stack, stack);
    stack.forEach((type, slot) => {
      const merged = mergeTypes(known.stack[slot], type, hierarchy);
      if (merged === 'top')
        throw mismatch(describeSlotType(known.stack[slot]), type, `on the operand stack at ${this.placeName(target)}`);
      update(known.stack, slot, merged);
    });
    for (let slot = 0; slot < known.locals.length; slot++) {
      const type = slot < locals.length ? locals[slot] : 'top';
      const isOrphan = type === 'half' && known.locals[slot - 1] === 'top';
      if (isOrphan || type !== known.locals[slot])
        update(known.locals, slot, isOrphan ? 'top' : mergeTypes(known.locals[slot], type, hierarchy));
    }
    known.hasChanged ||= isConstructing && !known.isConstructing;
    known.isConstructing ||= isConstructing;
  }
}
