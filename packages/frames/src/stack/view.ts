// The stack as it stands, slot by slot. It is worked out from the machine's state alone, so it needs no history.

import { alignUp } from '@callframe/ir';
import type { ActiveFrame, Machine } from '@callframe/machine';
import { registersOf } from '../infer/convention.ts';
import type { FunctionTable } from '../program.ts';
import { readBits } from '../values/scalars.ts';
import type { IsOpen } from '../values/value.ts';
import { startOf } from './anchors.ts';
import { Claims } from './claims.ts';
import { DebuggedFrame, type Registers } from './debugged.ts';
import { describedLayout } from './described.ts';
import { foldRecursion, programDepth } from './folding.ts';
import { inferredLayout } from './inferred.ts';
import type { FrameContext, FrameLayout, Gap, PlacedSlot } from './layout.ts';
import type { FrameView } from './model.ts';
import { SlotWriter } from './slots.ts';

export interface StackOptions {
  readonly isOpen?: IsOpen;
  /** The active calls, innermost first, if they are known better than the machine knows them. */
  readonly frames?: readonly ActiveFrame[];
  /** The fewest calls to show, even if some are the start-up code's. */
  readonly least?: number;
  /** A call that is about to be made, with the arguments that it will find. */
  readonly coming?: { readonly function: string; readonly slots: readonly PlacedSlot[] };
  /** The arguments of a call that has returned, which may still be on the stack. */
  readonly leftOver?: readonly PlacedSlot[];
  /** Where a call is to store its result. It is shown unless that is a variable of the source's. */
  readonly resultRoom?: PlacedSlot & { readonly address: number };
  /** Whether some units of the stack are known not to have been written since their frame was made. */
  readonly isUnwritten?: (address: number, size: number) => boolean;
}

export type PlacedFrame = Omit<FrameView, 'slots'> & { readonly slots: readonly PlacedSlot[] };

const LARGEST_ALIGNMENT = 16;
/** A stack pointer that is farther than this from its frame has been damaged, or is in another stack. */
const LARGEST_FRAME = 1 << 24;

/** Every active call of the program, outermost first, with long recursion folded. */
export function viewStack(machine: Machine, functions: FunctionTable, options: StackOptions = {}): FrameView[] {
  return new PlacedStack(machine, functions, options).view(options.isOpen);
}

/** The frames with each slot in its place. Inner frames claim theirs first, so a stack argument counts as the callee's. */
export class PlacedStack {
  /** Outermost first. */
  readonly frames: PlacedFrame[] = [];
  /** The innermost call's arguments, in the order of their declaration. */
  arguments: readonly PlacedSlot[] = [];
  readonly claims = new Claims();
  private readonly registers: Registers;
  private readonly active: readonly ActiveFrame[];
  /** The registers' values in the frame that is placed next. */
  private unwound: Registers;

  constructor(
    private readonly machine: Machine,
    private readonly functions: FunctionTable,
    private readonly options: StackOptions,
  ) {
    this.registers = new Map(machine.registers().map(({ name, value }) => [name, value]));
    this.unwound = this.registers;
    const { firstPointer: entryPointer } = functions.observed;
    const found = options.frames ?? machine.frames(Number.POSITIVE_INFINITY);
    const outermost = found.at(-1);
    const lacksStart = outermost && startOf(outermost) === undefined && entryPointer !== undefined;
    const active = lacksStart ? found.with(-1, { ...outermost, entryPointer }) : found;
    this.active = active;
    if (options.coming?.slots.length) this.frames.push(this.placeComing(options.coming));
    const depth = Math.max(programDepth(active, functions), Math.min(options.least ?? 0, active.length));
    for (const entry of foldRecursion(active, depth)) {
      if (typeof entry === 'number') this.frames.unshift(this.place(entry));
      else {
        const names = [...entry.symbols].map((symbol) =>
          functions.nameOf(active.find((frame) => frame.function === symbol) as ActiveFrame),
        );
        this.frames.unshift({ function: [...new Set(names)].join(', '), folded: entry.count, slots: [] });
        this.unwound = new Map();
        // The outermost folded call takes its arguments with it, so that they are not drawn as its caller's.
        this.place(entry.outermost);
        this.unwound = new Map();
      }
    }
    this.markTop();
  }

  view(isOpen?: IsOpen): FrameView[] {
    const writer = new SlotWriter(this.functions, this.claims, this.registers, isOpen);
    return this.frames.map((frame) => ({
      ...frame,
      slots: frame.slots.map((slot) => writer.write(this.withUnsetMarked(slot), frame.function)),
    }));
  }

  private withUnsetMarked(slot: PlacedSlot): PlacedSlot {
    const { role, address, size } = slot;
    const isVariable = (role === 'local' || role === 'spill') && address !== undefined;
    return isVariable && this.options.isUnwritten?.(address, size) ? { ...slot, isUnset: true } : slot;
  }

  private get pushedByCall(): number {
    const { calls, stack } = this.machine;
    return calls?.kind === 'processor' && !calls.linkRegister ? (stack?.wordSize ?? 0) : 0;
  }

  private placeComing({ function: name, slots }: NonNullable<StackOptions['coming']>): PlacedFrame {
    const { stack, stackPointer, calls } = this.machine;
    const taken = this.claims.take(slots);
    const gaps =
      calls?.kind === 'processor'
        ? this.fill(stackPointer, endOf(taken, stackPointer), () => ({ role: 'unknown' }))
        : [];
    return {
      function: name,
      ...this.countedFrom(stack?.pointer ?? '', stackPointer, this.inOrder([...taken, ...gaps])),
    };
  }

  private place(index: number): PlacedFrame {
    const { machine, functions, registers, active } = this;
    const { calls, stack } = machine;
    const [frame, inner] = [active[index], active[index - 1]];
    const stackPointer = inner ? (this.lowerEndOf(inner) ?? machine.stackPointer) : machine.stackPointer;
    const context = {
      machine,
      functions,
      registers,
      frame,
      caller: active[index + 1],
      isInnermost: index === 0,
      stackPointer,
    };
    const layout = this.layoutOf(context);
    const returning = this.returnAddressOf(context);
    const others = this.withCallKnown(layout.slots, context).map((slot) => this.widened(slot, frame));
    // In memory the return address has first claim. In a register it is listed after the arguments.
    const own = frame.returnSlot === undefined ? [...others, ...returning] : [...returning, ...others];
    const slots = this.claims.take(own);
    if (index === 0) this.arguments = slots.filter(({ role }) => role === 'argument');
    const heading = { function: functions.nameOf(frame), position: functions.positionOf(frame) };
    if (!stack || calls?.kind === 'managed') return { ...heading, slots: this.inOrder(slots) };

    if (calls?.kind !== 'processor') {
      const start =
        this.lowerEndOf(frame) ?? machine.memoryMap().find(({ name }) => name === 'stack')?.address ?? stackPointer;
      const gaps = this.fill(start, stackPointer, layout.gapAt);
      if (index === 0) this.arguments = [...this.arguments, ...gaps.filter(({ role }) => role === 'argument')];
      return { ...heading, bases: frame.pointers, slots: this.inOrder([...slots, ...gaps]) };
    }
    const lowest = Math.min(stackPointer, ...slots.flatMap(({ address, isApart }) => (isApart ? [] : (address ?? []))));
    const gapAt = (address: number, size?: number): Gap =>
      this.isPadding(address, frame, layout) ? { role: 'padding' } : layout.gapAt(address, size);
    const gaps = this.fill(lowest, endOf(slots, startOf(frame) ?? lowest), gapAt);
    const all = this.inOrder([...slots, ...gaps]);
    const { framePointer } = layout;
    const isSet =
      framePointer !== undefined && (index > 0 || Number(registers.get(stack.framePointer)) === framePointer);
    return {
      ...heading,
      ...(isSet
        ? this.countedFrom(stack.framePointer, framePointer, all)
        : this.countedFrom(stack.pointer, stackPointer, all)),
    };
  }

  /** A frame's slots, with what the options tell of the call that it makes. That counts for more than a guess. */
  private withCallKnown(
    slots: readonly PlacedSlot[],
    { frame, isInnermost, stackPointer }: FrameContext,
  ): PlacedSlot[] {
    const { coming, leftOver = [], resultRoom } = this.options;
    const { kind } = this.machine.calls ?? {};
    const known: PlacedSlot[] = [];
    if (isInnermost && kind === 'processor')
      for (const slot of leftOver) if ((slot.address ?? 0) >= stackPointer) known.push({ ...slot, role: 'outgoing' });
    if (resultRoom) {
      const { address } = resultRoom;
      const holder = slots.find((slot) => slot.address === address);
      const isInFrame = kind === 'processor' && address >= stackPointer && address < (startOf(frame) ?? 0);
      if (holder || isInFrame) known.push({ ...resultRoom, place: holder?.place, isApart: holder?.isApart });
    }
    // The operands that are a coming call's arguments are listed under that call.
    const isHandedOver = ({ role, place }: PlacedSlot): boolean =>
      isInnermost && role === 'operand' && coming?.slots.some((slot) => slot.place === place) === true;
    const isGuess = ({ address, role, variable, isInferred }: PlacedSlot): boolean =>
      address !== undefined && role !== 'argument' && (isInferred === true || (role === 'local' && !variable));
    return [...slots.filter((slot) => !isGuess(slot) && !isHandedOver(slot)), ...known, ...slots.filter(isGuess)];
  }

  /** The stack pointer that a call's caller had before the call, less the arguments where those are the callee's. */
  private lowerEndOf(frame: ActiveFrame): number | undefined {
    const { calls } = this.machine;
    if (calls?.kind === 'operand-stack') return frame.pointers?.[calls.argumentPointer];
    const start = startOf(frame);
    return start === undefined ? undefined : start + this.pushedByCall;
  }

  private layoutOf(context: FrameContext): FrameLayout {
    const { functions, frame } = context;
    const [known, fn] = [this.unwound, functions.debuggedAt(frame)];
    if (this.machine.calls?.kind !== 'processor') return describedLayout(context);
    const isDescribed = functions.isDescribed(frame);
    if (fn && functions.program.debug && !isDescribed) {
      const debugged = new DebuggedFrame(context, functions.program.debug, fn, known);
      this.unwound = debugged.callerRegisters();
      return debugged.layout();
    }
    const layout = isDescribed ? describedLayout(context) : inferredLayout(context);
    const knowsSaves = isDescribed || functions.observed.shapes.has(frame.address);
    this.unwound = functions.program.debug && knowsSaves ? registersOfCaller(functions, layout, known) : new Map();
    return layout;
  }

  private returnAddressOf({ frame: { returnSlot }, caller, isInnermost }: FrameContext): PlacedSlot[] {
    const { calls, stack } = this.machine;
    if (calls?.kind !== 'processor' || !stack) return [];
    const slot = { role: 'return-address', size: stack.wordSize, resumesAt: caller && caller.address + 1 } as const;
    if (returnSlot !== undefined) return [{ ...slot, address: returnSlot }];
    return isInnermost && calls.linkRegister
      ? [{ ...slot, place: calls.linkRegister, bits: this.registers.get(calls.linkRegister) }]
      : [];
  }

  /** An argument on a processor's stack has whole words, however narrow it is. */
  private widened(slot: PlacedSlot, frame: ActiveFrame): PlacedSlot {
    const { calls, stack } = this.machine;
    const { role, address, size, isApart } = slot;
    const isOnStack =
      role === 'argument' && address !== undefined && !isApart && address >= (startOf(frame) ?? Infinity);
    if (calls?.kind !== 'processor' || !stack || !isOnStack || address % stack.wordSize !== 0) return slot;
    return { ...slot, size: alignUp(size, stack.wordSize), readSize: size };
  }

  /** A described function knows all that it passes, so a few words that it has reserved just above that are padding. */
  private isPadding(address: number, frame: ActiveFrame, layout: FrameLayout): boolean {
    const { stack, stackPointer } = this.machine;
    const { coming, leftOver } = this.options;
    const isCalling = frame !== this.active[0] || coming !== undefined || leftOver !== undefined;
    if (!stack || !isCalling || !this.functions.isDescribed(frame) || layout.gapAt(address).role !== 'unknown')
      return false;
    let [start, end] = [address, address];
    const isFree = (at: number): boolean =>
      end - start < LARGEST_ALIGNMENT &&
      at >= stackPointer &&
      !this.claims.at(at) &&
      layout.gapAt(at).role === 'unknown';
    while (isFree(start - 1)) start--;
    while (isFree(end)) end++;
    return end - start < LARGEST_ALIGNMENT;
  }

  private fill(start: number, end: number, gapAt: FrameLayout['gapAt']): PlacedSlot[] {
    return end - start > LARGEST_FRAME ? [] : this.claims.fill(start, end, this.machine.stack?.wordSize ?? 1, gapAt);
  }

  private countedFrom(
    register: string,
    base: number,
    slots: readonly PlacedSlot[],
  ): Pick<PlacedFrame, 'bases' | 'slots'> {
    const placeOf = (address: number): string => `[${register}${address < base ? '' : '+'}${address - base}]`;
    const isCounted = ({ address, isApart }: PlacedSlot): boolean => address !== undefined && !isApart;
    return {
      bases: slots.some(isCounted) ? { [register]: base } : undefined,
      slots: slots.map((slot) => (isCounted(slot) ? { ...slot, place: placeOf(slot.address ?? 0) } : slot)),
    };
  }

  /** Where the stack pointer points past the top, a row shows it. */
  private markTop(): void {
    const { stack, stackPointer } = this.machine;
    const last = this.frames.pop();
    const isPastTop = stack?.growth === 'up' && !this.claims.at(stackPointer);
    const top: PlacedSlot[] = isPastTop
      ? [{ role: 'unused', name: 'next free word', address: stackPointer, size: stack.wordSize }]
      : [];
    if (last) this.frames.push(isPastTop ? { ...last, slots: this.inOrder([...last.slots, ...top]) } : last);
  }

  private inOrder(slots: readonly PlacedSlot[]): PlacedSlot[] {
    const sign = this.machine.stack?.growth === 'down' ? -1 : 1;
    const groupOf = ({ address, isApart }: PlacedSlot): number => (address === undefined ? 0 : isApart ? 2 : 1);
    return slots.toSorted((a, b) => groupOf(a) - groupOf(b) || sign * ((a.address ?? 0) - (b.address ?? 0)));
  }
}

/** The end of the highest of the slots on the stack, or `least`. */
function endOf(slots: readonly PlacedSlot[], least: number): number {
  return Math.max(
    least,
    ...slots.flatMap(({ address, size, isApart }) => (address === undefined || isApart ? [] : [address + size])),
  );
}

/** By the convention, a preserved register is as the caller left it, unless the frame has a copy of that. */
function registersOfCaller({ machine, program }: FunctionTable, { slots }: FrameLayout, known: Registers): Registers {
  return new Map(
    registersOf(program.backend).preserved.flatMap((register) => {
      const save = slots.find(({ role, name }) => role === 'saved-register' && name === register);
      const bits = save?.address === undefined ? known.get(register) : readBits(machine, save.address, save.size);
      return bits === undefined ? [] : [[register, bits]];
    }),
  );
}
