// The frame of a function whose compiler has described it.
import { type FrameDescription, type FrameSlot, RESULT_ADDRESS, Type } from '@callframe/ir';
import type { Cell, ManagedCalls } from '@callframe/machine';
import { formatPlace } from '../abi.ts';
import { valueOfCell } from '../values/cells.ts';
import { readBits } from '../values/scalars.ts';
import { offsetFromEntry, startOf } from './anchors.ts';
import { argumentsAtSite, packedArguments } from './arguments.ts';
import {
  type FrameContext,
  type FrameLayout,
  type Gap,
  inSequence,
  type Piece,
  type PlacedSlot,
  placeVariable,
} from './layout.ts';

/** It also serves a machine with operand stacks or cells where there is no description, since those know their frames. */
export function describedLayout(context: FrameContext): FrameLayout {
  return new DescribedFrame(context).layout();
}

class DescribedFrame {
  private readonly description: FrameDescription | undefined;
  private readonly slots: readonly FrameSlot[];
  private readonly isEntering: boolean;

  constructor(private readonly context: FrameContext) {
    const { functions, frame, isInnermost } = context;
    this.description = functions.describe(frame.function);
    this.slots = this.description?.slots ?? [];
    this.isEntering = isInnermost && (frame.offset ?? 0) <= (this.description?.bodyOffset ?? 0);
  }

  layout(): FrameLayout {
    const { context, description } = this;
    const { calls, stack } = context.machine;
    const cellsIn = (area: 'localArea' | 'operandArea'): PlacedSlot[] =>
      calls?.kind === 'managed' ? this.cells(calls[area], calls) : [];
    const own = [...cellsIn('localArea'), ...this.variables().flatMap((group) => this.place(group))];
    const { variadicFrom } = description?.signature ?? {};
    const more =
      variadicFrom === undefined
        ? []
        : description?.variadic
          ? argumentsAtSite(context, variadicFrom)
          : packedArguments(context, own);
    // Where arguments are passed as the addresses of copies, the copies are in no frame of the machine's own.
    const copies = own.flatMap(({ name, passed }): PlacedSlot[] =>
      passed?.address === undefined || calls?.kind === 'processor' || name === RESULT_ADDRESS
        ? []
        : [
            {
              role: 'argument',
              name,
              address: passed.address,
              size: passed.size ?? 1,
              variable: passed,
              isApart: true,
            },
          ],
    );
    const pointer = stack && this.baseAddress(stack.framePointer);
    const isSet = !context.isInnermost || Number(context.registers.get(stack?.framePointer ?? '')) === pointer;
    return {
      slots: [...own, ...(more ?? []), ...copies, ...cellsIn('operandArea')],
      gapAt: (address) => this.gapAt(address),
      framePointer: isSet ? pointer : undefined,
    };
  }

  /** The slots in groups, each of one variable. An argument may arrive in several pieces. */
  private variables(): FrameSlot[][] {
    const groups = new Map<unknown, FrameSlot[]>();
    for (const slot of this.slots.filter(
      ({ role }) => role !== 'padding' && role !== 'outgoing' && role !== 'operand',
    )) {
      const key = slot.role === 'argument' ? (slot.name ?? slot) : slot;
      groups.set(key, [...(groups.get(key) ?? []), slot]);
    }
    const names = this.description?.signature?.parameters.map(({ name }) => name) ?? [];
    const rank = ([{ role, name }]: FrameSlot[]): number =>
      role === 'argument' && name ? names.indexOf(name) : names.length;
    return [...groups.values()].sort((first, second) => rank(first) - rank(second));
  }

  private place(group: readonly FrameSlot[]): PlacedSlot[] {
    const { machine, functions, frame } = this.context;
    const [slot] = group;
    // A processor's return address is where the machine says.
    if (slot.role === 'return-address' && machine.calls?.kind === 'processor') return [];
    const pieces = group.flatMap((each) => this.pieceOf(each) ?? []);
    if (pieces.length < group.length) return [];
    // VM code may call a function with fewer arguments than it declares.
    const isMissing =
      slot.role === 'argument' &&
      machine.calls?.kind === 'operand-stack' &&
      (pieces[0].address ?? 0) >= (frame.returnSlot ?? Infinity);
    return isMissing
      ? []
      : placeVariable(functions, this.typed(slot), inSequence(pieces, machine.stack?.wordSize ?? 1));
  }

  private typed(slot: FrameSlot): FrameSlot {
    if (slot.role === 'return-address') return { ...slot, type: undefined };
    return slot.name === RESULT_ADDRESS ? { ...slot, type: Type.Ptr, sourceType: { kind: 'pointer' } } : slot;
  }

  private pieceOf({ place, size }: FrameSlot): Piece | undefined {
    const { machine, registers, frame, caller } = this.context;
    const common = { place: formatPlace(place), size };
    // A pointer that the machine knows for each call holds a variable once it no longer has the caller's value.
    const pointer = place.kind === 'register' ? frame.pointers?.[place.register] : undefined;
    if (pointer !== undefined)
      return pointer === caller?.pointers?.[common.place] ? undefined : { ...common, bits: BigInt(pointer) };
    if (place.kind === 'register')
      return this.isEntering ? { ...common, bits: registers.get(place.register) } : undefined;
    if (place.kind === 'indexed') return frame.cells ? undefined : { ...common, address: place.index, isApart: true };
    const base = this.baseAddress(place.base);
    if (base === undefined) return undefined;
    const address = base + place.offset;
    const { calls } = machine;
    if (calls?.kind === 'managed' || this.holderOf(place.base)) return { ...common, address, isApart: true };
    // The red zone is in use only once the base register has the value that the description counts from.
    const isBuilt = !this.isEntering && Number(registers.get(place.base)) === base;
    return this.isLive(address + (calls?.kind === 'processor' && isBuilt ? calls.redZone : 0))
      ? { ...common, address }
      : undefined;
  }

  /** The slot that holds a base which is no register. */
  private holderOf(base: string): FrameSlot | undefined {
    return this.slots.find(({ role, name }) => role === 'spill' && name === base);
  }

  /** The value that a base has in the frame's body: from the machine, the description, or a slot that holds it. */
  private baseAddress(base: string): number | undefined {
    const { frame, machine } = this.context;
    if (frame.pointers && base in frame.pointers) return frame.pointers[base] || undefined;
    const offset = this.description && offsetFromEntry(this.description, base);
    const start = startOf(frame);
    if (offset !== undefined) return start && start + offset;
    const holder = this.holderOf(base);
    const home = holder && this.pieceOf(holder)?.address;
    return home === undefined ? undefined : Number(readBits(machine, home, machine.stack?.wordSize ?? 1)) || undefined;
  }

  /** False in the part of the stack that the stack pointer has not reached, or has left. */
  private isLive(address: number): boolean {
    const { machine, stackPointer } = this.context;
    return machine.stack?.growth === 'up' ? address < stackPointer : address >= stackPointer;
  }

  private gapAt(address: number): Gap {
    const { machine, frame } = this.context;
    if (machine.calls?.kind === 'operand-stack')
      return { role: address < (frame.returnSlot ?? 0) ? 'argument' : 'operand' };
    const covering = this.slots.find(({ place, size }) => {
      const start = place.kind === 'memory' ? (this.baseAddress(place.base) ?? Number.NaN) + place.offset : Number.NaN;
      return address >= start && address < start + size;
    });
    const role = covering?.role === 'padding' || covering?.role === 'outgoing' ? covering.role : 'unknown';
    return { role, name: role === 'unknown' ? 'pushed or reserved' : undefined };
  }

  /** A value that takes two cells is one slot. */
  private cells(area: string, { operandArea, cellBits }: ManagedCalls): PlacedSlot[] {
    const cells: readonly Cell[] = this.context.frame.cells?.[area] ?? [];
    return cells.flatMap((cell, index): PlacedSlot[] => {
      if (cells[index - 1]?.bits > cellBits) return [];
      const [place, size] = [`${area}[${index}]`, cell.bits / cellBits];
      const known = area === operandArea ? undefined : this.slots.find((slot) => formatPlace(slot.place) === place);
      const role = known?.role ?? (area === operandArea ? 'operand' : cell.isArgument ? 'argument' : 'local');
      const name = known?.name ?? cell.name;
      const isUnset = role === 'local' && name !== undefined;
      if (cell.type === undefined)
        return [{ role: known || cell.isArgument ? role : 'unused', name, place, size, isUnset }];
      if (!known?.sourceType && known?.type !== Type.Ptr)
        return [{ role, name, place, size, variable: valueOfCell(cell, name ?? place) }];
      const { functions } = this.context;
      const piece = { place, bits: cell.value, size: cell.bits / functions.program.backend.layout.unitBits };
      return placeVariable(functions, this.typed(known), [piece]).map((slot) => ({ ...slot, size }));
    });
  }
}
