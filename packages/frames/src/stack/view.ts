// The stack as it stands, slot by slot. It is worked out from the machine's state alone, so it needs no history.

import {
  type DataLayout,
  type FrameDescription,
  type FrameSlot,
  type SlotRole,
  type SourcePosition,
  Type,
} from '@callframe/ir';
import type { ActiveFrame, CallModel, Cell, Machine, ManagedCalls, StackShape } from '@callframe/machine';
import { formatPlace } from '../abi.ts';
import type { FunctionTable } from '../program.ts';
import { offsetFromEntry, startOf } from './anchors.ts';
import { formatSource, isInteger, sizeOfSource } from './source-values.ts';
import { formatAddress, formatValue, readBits } from './values.ts';

/** One slot and what it holds. */
export interface SlotView {
  readonly role: SlotRole;
  /** The variable or the saved register. */
  readonly name?: string;
  /** As code names it: `[rbp-4]`, `rdi` or `locals[2]`. */
  readonly place?: string;
  readonly address?: number;
  /** In addressable units, or in cells. */
  readonly size: number;
  readonly value: string;
  /** The address of the shown slot that the value points into. */
  readonly pointsTo?: number;
  /** The registers that point at it. */
  readonly pointers?: readonly string[];
}

/** One call's slots, in the order in which the stack grows. */
export interface FrameView {
  readonly function: string;
  readonly position?: SourcePosition;
  readonly slots: readonly SlotView[];
}

/** A slot while its frame is put together. */
type Draft = { -readonly [Key in keyof SlotView]: SlotView[Key] } & { bits?: bigint };

/** How many words that no description names are shown in one frame. */
const LONGEST_FILLING = 24;
const LARGEST_ALIGNMENT = 16;

/**
 * The innermost `most` calls, outermost first. If `callee` is the symbol of a function that is about to be called, its
 * arguments come last.
 */
export function viewStack(machine: Machine, functions: FunctionTable, most: number, callee?: string): FrameView[] {
  return new StackViewer(machine, functions).view(most, callee);
}

class StackViewer {
  private readonly unitBits: number;
  private readonly registers: ReadonlyMap<string, bigint>;
  private readonly shape: StackShape | undefined;
  private readonly calls: CallModel | undefined;
  /** The slots in memory so far. Inner frames claim theirs first, so a stack argument counts as the callee's. */
  private readonly claimed: Draft[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly functions: FunctionTable,
  ) {
    this.unitBits = functions.program.backend.layout.unitBits;
    this.registers = new Map(machine.registers().map(({ name, value }) => [name, value]));
    this.shape = machine.stack;
    this.calls = machine.calls;
  }

  view(most: number, callee: string | undefined): FrameView[] {
    const { functions } = this;
    const active = this.machine.frames(most);
    const coming = callee === undefined ? [] : this.argumentsFor(callee);
    const frames = active.map((frame, index) => ({
      function: functions.nameOf(frame),
      position: functions.positionOf(frame),
      slots: this.slotsOf(frame, active[index - 1], index === 0 ? callee : active[index - 1].function),
    }));
    if (coming.length > 0)
      frames.unshift({
        function: functions.nameOf({ function: callee, address: 0 }),
        position: undefined,
        slots: coming,
      });
    for (const slot of frames.flatMap(({ slots }) => slots)) this.annotate(slot);
    return frames.reverse().map((frame) => ({ ...frame, slots: frame.slots.map(({ bits: _, ...slot }) => slot) }));
  }

  /** Where a call that is made now will find its arguments. */
  private argumentsFor(symbol: string): Draft[] {
    const description = this.functions.describe(symbol);
    const slots = description?.slots.filter(({ role }) => role === 'argument') ?? [];
    const frame = this.comingFrame(slots);
    const drafts = frame ? slots.flatMap((slot) => this.describedSlot(slot, frame, description, true)) : [];
    // A place such as `[rbp+16]` would mislead here, since the callee has not set that register yet.
    return this.inOrder(drafts).map((slot) =>
      Object.assign(slot, slot.address === undefined ? {} : { place: undefined }),
    );
  }

  /** Where the frame of a call that is made now will lie, if it will lie in memory. */
  private comingFrame(argumentSlots: readonly FrameSlot[]): ActiveFrame | undefined {
    const { calls, shape, machine } = this;
    if (!shape) return undefined;
    if (calls?.kind === 'processor')
      return { address: 0, entryPointer: machine.stackPointer - (calls.linkRegister ? 0 : shape.wordSize) };
    if (calls?.kind !== 'operand-stack') return undefined;
    const pushed = argumentSlots.reduce((sum, { size }) => sum + size, 0);
    return { address: 0, pointers: { [calls.argumentPointer]: machine.stackPointer - pushed } };
  }

  private slotsOf(frame: ActiveFrame, inner: ActiveFrame | undefined, callee: string | undefined): Draft[] {
    const { calls, shape, functions } = this;
    const description = functions.describe(frame.function);
    const described = description?.slots ?? [];
    const isEntering = !inner && (frame.offset ?? 0) <= (description?.bodyOffset ?? 0);
    const slots = described.flatMap((slot) => this.describedSlot(slot, frame, description, isEntering));
    if (calls?.kind === 'managed') {
      const cellsIn = (area: string): Draft[] =>
        cellSlots(frame.cells?.[area] ?? [], described, area, calls, functions.program.backend.layout);
      return [...cellsIn(calls.localArea), ...slots, ...cellsIn(calls.operandArea)];
    }
    const start = startOf(frame);
    if (!shape || start === undefined) return slots;
    const returning = this.returnAddressOf(frame, shape, inner === undefined);
    const pushed = this.fill(start, startOf(inner) ?? this.machine.stackPointer, slots);
    return this.inOrder([...slots, ...returning, ...this.withPadding(pushed, callee)]);
  }

  private returnAddressOf({ returnSlot }: ActiveFrame, { wordSize }: StackShape, isInnermost: boolean): Draft[] {
    const slot = { role: 'return-address', size: wordSize } as const;
    if (returnSlot !== undefined) return this.inMemory(slot, returnSlot);
    const register = this.calls?.kind === 'processor' && isInnermost ? this.calls.linkRegister : undefined;
    if (register === undefined) return [];
    return [this.draft({ ...slot, place: { kind: 'register', register } }, this.registers.get(register))];
  }

  /**
   * A described callee has claimed all of its arguments, so a few unclaimed words beside them are alignment padding.
   */
  private withPadding(pushed: readonly Draft[], callee: string | undefined): readonly Draft[] {
    const description = this.functions.describe(callee);
    const unclaimed = pushed.filter(({ role }) => role === 'outgoing');
    const size = unclaimed.reduce((sum, slot) => sum + slot.size, 0);
    if (!description?.slots.length || description.variadic || size === 0 || size >= LARGEST_ALIGNMENT) return pushed;
    const padding: Draft = { role: 'padding', address: unclaimed[0].address, size, value: '' };
    return [...pushed.filter(({ role }) => role !== 'outgoing'), padding];
  }

  private describedSlot(
    slot: FrameSlot,
    frame: ActiveFrame,
    description: FrameDescription | undefined,
    isEntering: boolean,
  ): Draft[] {
    const { calls } = this;
    const { place } = slot;
    if (slot.role === 'return-address' && calls?.kind === 'processor' && frame.returnSlot === undefined) return [];
    if (place.kind === 'register') return isEntering ? [this.draft(slot, this.registers.get(place.register))] : [];
    if (place.kind === 'indexed') return frame.cells || slot.role === 'operand' ? [] : this.inMemory(slot, place.index);
    const base = this.baseAddress(place.base, frame, description);
    if (base === undefined || slot.role === 'outgoing') return [];
    const address = base + place.offset;
    // The red zone is in use only once the base register has the value that the description counts from.
    const isBuilt = !isEntering && Number(this.registers.get(place.base)) === base;
    const redZone = calls?.kind === 'processor' && isBuilt ? calls.redZone : 0;
    return this.isLive(address + redZone) ? this.inMemory(slot, address) : [];
  }

  /**
   * The value that a base register has in a frame's body: from the machine, the description, or a slot that holds it.
   */
  private baseAddress(base: string, frame: ActiveFrame, description?: FrameDescription): number | undefined {
    if (frame.pointers && base in frame.pointers) return frame.pointers[base] || undefined;
    const offset = description && offsetFromEntry(description, base);
    const start = startOf(frame);
    if (offset !== undefined) return start && start + offset;
    const holder = description?.slots.find(({ role, name }) => role === 'spill' && name === base)?.place;
    const home = holder?.kind === 'memory' ? this.baseAddress(holder.base, frame) : undefined;
    if (holder?.kind !== 'memory' || home === undefined || !this.isLive(home + holder.offset)) return undefined;
    return Number(readBits(this.machine, home + holder.offset, this.shape?.wordSize ?? 1)) || undefined;
  }

  /** False in the part of the stack that the stack pointer has not reached, or has left. */
  private isLive(address: number): boolean {
    const { shape, machine } = this;
    if (!shape || shape.growth === 'down') return address >= machine.stackPointer;
    const stack = machine.memoryMap().find(({ name }) => name === 'stack');
    return address < machine.stackPointer || !stack || address >= stack.address + stack.size;
  }

  private claimantOf(address: number, size = 1): Draft | undefined {
    return this.claimed.find(
      (slot) => address < (slot.address as number) + slot.size && (slot.address as number) < address + size,
    );
  }

  private inMemory(slot: Omit<FrameSlot, 'place'> & Partial<FrameSlot>, address: number): Draft[] {
    if (this.claimantOf(address, slot.size)) return [];
    const draft = { ...this.draft(slot, readBits(this.machine, address, slot.size)), address };
    this.claimed.push(draft);
    return [draft];
  }

  private draft(
    { role, name, place, size, type, sourceType }: Omit<FrameSlot, 'place'> & Partial<FrameSlot>,
    bits: bigint | undefined,
  ): Draft {
    const isAddress = role === 'return-address' || (role === 'saved-register' && name === this.shape?.framePointer);
    const shownAs = isAddress ? Type.Ptr : type;
    const { layout } = this.functions.program.backend;
    // A slot may also hold a part of its variable, or only its address.
    const whole = sizeOfSource(sourceType, layout);
    const isWhole = type !== Type.Ptr && (whole === size || (whole < size && isInteger(sourceType)));
    const shown = (held: bigint): string =>
      isWhole ? formatSource(held, sourceType, layout) : formatValue(held, shownAs, size, this.unitBits);
    const value = bits === undefined || role === 'padding' ? '' : shown(bits);
    const mayPoint =
      shownAs === Type.Ptr ||
      role === 'saved-register' ||
      (type === undefined && role !== 'padding' && size * this.unitBits > 16);
    return { role, name, place: place && formatPlace(place), size, value, bits: mayPoint ? bits : undefined };
  }

  /** The words from a frame's start to the next frame that no slot has claimed, which are what the code has pushed. */
  private fill(frameStart: number, limit: number, described: readonly Draft[]): Draft[] {
    const { wordSize, growth } = this.shape as StackShape;
    const [start, end] = growth === 'down' ? [limit, frameStart] : [frameStart, limit];
    const deepest = Math.min(...described.map(({ address }) => address ?? frameStart));
    const slots: Draft[] = [];
    for (let address = start; address < end && slots.length < LONGEST_FILLING; ) {
      const claimant = this.claimantOf(address);
      let size = claimant ? (claimant.address as number) + claimant.size - address : wordSize - (address % wordSize);
      while (!claimant && this.claimantOf(address, size)) size--;
      const below = described.length === 0 ? 'local' : address > deepest || size < wordSize ? 'padding' : 'outgoing';
      if (!claimant)
        slots.push(...this.inMemory({ role: this.calls?.kind === 'operand-stack' ? 'operand' : below, size }, address));
      address += size;
    }
    return slots;
  }

  /** Registers first, and then memory as the stack grows. */
  private inOrder(slots: Draft[]): Draft[] {
    const sign = this.shape?.growth === 'down' ? -1 : 1;
    const rank = ({ address }: Draft): number => (address === undefined ? Number.MIN_SAFE_INTEGER : sign * address);
    return slots.sort((first, second) => rank(first) - rank(second));
  }

  private annotate(slot: Draft): void {
    const { shape, functions } = this;
    if (slot.role === 'return-address' && slot.bits !== undefined) {
      const call = functions.locate(Number(slot.bits) - 1);
      if (call.function)
        slot.value = `${formatAddress(slot.bits, this.unitBits)} (${functions.nameOf(call)}+${(call.offset ?? 0) + 1})`;
    } else if (slot.bits) slot.pointsTo = this.claimantOf(Number(slot.bits))?.address;
    const names = shape
      ? new Set([shape.pointer, shape.framePointer, ...Object.keys(this.machine.frames(1)[0]?.pointers ?? {})])
      : [];
    const pointers = [...names].filter((name) => Number(this.registers.get(name)) === slot.address);
    if (pointers.length > 0) slot.pointers = pointers;
  }
}

/** A value that takes two cells is one slot. */
function cellSlots(
  cells: readonly Cell[],
  described: readonly FrameSlot[],
  area: string,
  { operandArea, cellBits }: ManagedCalls,
  layout: DataLayout,
): Draft[] {
  return cells.flatMap(({ type, bits, value, text, isArgument }, index): Draft[] => {
    if (cells[index - 1]?.bits > cellBits) return [];
    const known =
      area === operandArea
        ? undefined
        : described.find(({ place }) => place.kind === 'indexed' && place.area === area && place.index === index);
    const role = known?.role ?? (area === operandArea ? 'operand' : isArgument ? 'argument' : 'local');
    const isPointer = type !== undefined && known?.type === Type.Ptr;
    const isTyped = type !== undefined && isInteger(known?.sourceType);
    const shown = isPointer
      ? formatAddress(value, layout.unitBits)
      : isTyped
        ? formatSource(value, known?.sourceType, layout)
        : text;
    return [
      {
        role,
        name: known?.name,
        place: `${area}[${index}]`,
        size: bits / cellBits,
        value: shown,
        bits: isPointer ? value : undefined,
      },
    ];
  });
}
