// The stack as it stands, slot by slot. It is worked out from the machine's state alone, so it needs no history.
import { type DataLayout, type FrameSlot, type SlotRole, type SourcePosition, Type } from '@callframe/ir';
import type { ActiveFrame, Cell, Machine, StackShape } from '@callframe/machine';
import { formatPlace } from '../abi.ts';
import type { Functions } from '../program.ts';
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
export function viewStack(machine: Machine, functions: Functions, most: number, callee?: string): FrameView[] {
  return new StackViewer(machine, functions).view(most, callee);
}

class StackViewer {
  private readonly unitBits: number;
  private readonly registers: ReadonlyMap<string, bigint>;
  private readonly shape: StackShape | undefined;
  /** The slots in memory so far. Inner frames claim theirs first, so a stack argument counts as the callee's. */
  private readonly claimed: Draft[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly functions: Functions,
  ) {
    this.unitBits = functions.program.backend.layout.unitBits;
    this.registers = new Map(machine.registers().map(({ name, value }) => [name, value]));
    this.shape = machine.stack;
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
    const { shape, machine } = this;
    if (!shape) return [];
    const described = this.functions.describe(symbol)?.slots ?? [];
    const slots = described.filter(({ role }) => role === 'argument');
    const words = slots.reduce((sum, { size }) => sum + size, 0);
    const frame: ActiveFrame =
      shape.growth === 'down'
        ? { address: 0, returnSlot: machine.stackPointer - shape.wordSize }
        : {
            address: 0,
            pointers: Object.fromEntries(slots.map(({ place }) => [baseOf(place), machine.stackPointer - words])),
          };
    // Until the call is made, the callee's pointers are not yet what its code will go by.
    const drafts = slots.flatMap((slot) => this.describedSlot(slot, frame, described, true));
    return this.inOrder(drafts).map((slot) =>
      Object.assign(slot, slot.address === undefined ? {} : { place: undefined }),
    );
  }

  private slotsOf(frame: ActiveFrame, inner: ActiveFrame | undefined, callee: string | undefined): Draft[] {
    const description = this.functions.describe(frame.function);
    const described = description?.slots ?? [];
    const isEntering = !inner && (frame.offset ?? 0) <= (description?.bodyOffset ?? 0);
    const slots = described.flatMap((slot) => this.describedSlot(slot, frame, described, isEntering));
    const { layout } = this.functions.program.backend;
    if (frame.cells)
      return [
        ...cellSlots(frame.cells.locals, described, 'locals', layout),
        ...slots,
        ...cellSlots(frame.cells.operands, [], 'operands', layout),
      ];
    if (!this.shape || frame.returnSlot === undefined) return slots;
    const returning = this.inMemory({ role: 'return-address', size: this.shape.wordSize }, frame.returnSlot);
    const limit = inner?.returnSlot ?? this.machine.stackPointer;
    const pushed = this.fill(frame.returnSlot, limit, slots);
    return this.inOrder([...slots, ...returning, ...this.withPadding(pushed, callee)]);
  }

  /** A callee that is described has claimed all of its arguments, so the few words left only align them. */
  private withPadding(pushed: readonly Draft[], callee: string | undefined): readonly Draft[] {
    const description = this.functions.describe(callee);
    const unclaimed = pushed.filter(({ role }) => role === 'outgoing');
    const size = unclaimed.reduce((sum, slot) => sum + slot.size, 0);
    if (!description?.slots.length || description.variadic || size === 0 || size >= LARGEST_ALIGNMENT) return pushed;
    const padding: Draft = { role: 'padding', address: unclaimed[0].address, size, value: '' };
    return [...pushed.filter(({ role }) => role !== 'outgoing'), padding];
  }

  private describedSlot(slot: FrameSlot, frame: ActiveFrame, all: readonly FrameSlot[], isEntering: boolean): Draft[] {
    const { place } = slot;
    if (place.kind === 'register') return isEntering ? [this.draft(slot, this.registers.get(place.register))] : [];
    if (place.kind === 'indexed') return frame.cells || slot.role === 'operand' ? [] : this.inMemory(slot, place.index);
    const base = this.baseAddress(place.base, frame, all);
    // A function that calls no other may keep things just beyond the stack pointer.
    const isInRedZone = this.shape?.growth === 'down' && !isEntering && Number(this.registers.get(place.base)) === base;
    if (base === undefined || slot.role === 'outgoing' || !(isInRedZone || this.isLive(base + place.offset))) return [];
    return this.inMemory(slot, base + place.offset);
  }

  private baseAddress(base: string, frame: ActiveFrame, all: readonly FrameSlot[]): number | undefined {
    if (frame.pointers && base in frame.pointers) return frame.pointers[base] || undefined;
    const anchor = all.find(({ role }) => role === 'return-address')?.place;
    if (anchor?.kind === 'memory' && anchor.base === base) return frame.returnSlot && frame.returnSlot - anchor.offset;
    const holder = all.find(({ role, name }) => role === 'spill' && name === base)?.place;
    const home = holder?.kind === 'memory' ? this.baseAddress(holder.base, frame, []) : undefined;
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

  /** The words from a return address to the next frame that nothing has claimed: what the code has pushed. */
  private fill(returnSlot: number, limit: number, described: readonly Draft[]): Draft[] {
    const { wordSize, growth } = this.shape as StackShape;
    const [start, end] = growth === 'down' ? [limit, returnSlot] : [returnSlot, limit];
    const deepest = Math.min(...described.map(({ address }) => address ?? returnSlot));
    const slots: Draft[] = [];
    for (let address = start; address < end && slots.length < LONGEST_FILLING; ) {
      const claimant = this.claimantOf(address);
      let size = claimant ? (claimant.address as number) + claimant.size - address : wordSize - (address % wordSize);
      while (!claimant && this.claimantOf(address, size)) size--;
      const below = described.length === 0 ? 'local' : address > deepest || size < wordSize ? 'padding' : 'outgoing';
      if (!claimant) slots.push(...this.inMemory({ role: growth === 'up' ? 'operand' : below, size }, address));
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

function baseOf(place: FrameSlot['place']): string {
  return place.kind === 'memory' ? place.base : '';
}

/** A value that takes two cells is one slot. */
function cellSlots(cells: readonly Cell[], described: readonly FrameSlot[], area: string, layout: DataLayout): Draft[] {
  return cells.flatMap(({ type, bits, value, text, isArgument }, index): Draft[] => {
    if (cells[index - 1]?.bits === 64) return [];
    const known = described.find(
      ({ place }) => place.kind === 'indexed' && place.area === area && place.index === index,
    );
    const role = known?.role ?? (area === 'operands' ? 'operand' : isArgument ? 'argument' : 'local');
    const isPointer = type !== undefined && known?.type === Type.Ptr;
    const isTyped = type !== undefined && isInteger(known?.sourceType);
    const shown = isPointer ? formatAddress(value, 8) : isTyped ? formatSource(value, known?.sourceType, layout) : text;
    return [
      {
        role,
        name: known?.name,
        place: `${area}[${index}]`,
        size: bits / 32,
        value: shown,
        bits: isPointer ? value : undefined,
      },
    ];
  });
}
