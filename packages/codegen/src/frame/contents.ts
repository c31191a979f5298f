// What instruction selection asks of a function's frame. Where it all lies is decided after register allocation.
import {
  alignmentOf,
  type DataType,
  isScalar,
  type Slot,
  type SlotRole,
  sizeOf,
  Type,
  type Value,
} from '@callframe/ir';
import type { Block } from '../flow/graph.ts';
import type { RegisterMachine } from '../machine.ts';
import type { FrameItem } from './layout.ts';

/** What a place on the stack counts from. */
export enum Anchor {
  /** Nothing: for a target's addresses that are not on the stack. */
  None,
  /** The start of one of the frame's `locals`. */
  Local,
  /** The function's first argument on the stack. */
  Incoming,
  /** The stack pointer, where the arguments of a call go. */
  Stack,
}

/** A place on the stack: `displacement` bytes above its anchor. */
export interface FramePlace {
  readonly anchor: Anchor;
  /** An index into `locals`, if the anchor is a local. */
  readonly local: number;
  readonly displacement: number;
}

/** The place at an offset in the incoming or outgoing arguments. */
export function argumentPlace(anchor: Anchor.Incoming | Anchor.Stack, displacement: number): FramePlace {
  return { anchor, local: 0, displacement };
}

/** Memory in the frame. */
export interface Local extends FrameItem {
  readonly role: SlotRole;
  readonly name?: string;
  readonly type?: Type;
}

/**
 * The order of a frame under the stack protector, from the bottom up. An overflow runs upwards, so from an array it
 * reaches the canary without passing over a scalar, and from a string it passes over no other kind of array.
 */
enum Tier {
  Other,
  Array,
  ByteArray,
  Canary,
}

function tierOf(type: DataType): Tier {
  if (isScalar(type) || type.kind === 'va-list') return Tier.Other;
  if (type.kind === 'array')
    return type.element === Type.I8 ? Tier.ByteArray : Math.max(Tier.Array, tierOf(type.element));
  return type.fields.reduce((highest: Tier, field) => Math.max(highest, tierOf(field)), Tier.Other);
}

/** The locals of one function, and the kind of frame that it needs. */
export class FrameContents {
  readonly locals: Local[] = [];
  /** The places of the IR's slots, and of the aggregate parameters that have one. */
  readonly slotPlaces = new Map<Slot, FramePlace>();
  readonly parameterPlaces = new Map<Value, FramePlace>();
  /** The stack protector's copy of the canary, if the function has one. */
  readonly canary: FramePlace | undefined;
  /** The blocks that make a call, or may. They need the frame, with the stack pointer aligned. */
  readonly callingBlocks = new Set<Block>();
  /** Whether the frame is addressed from the frame pointer. */
  hasPointer = false;
  /** Whether the stack pointer moves by amounts that are known only at run time, as with `alloca`. */
  hasDynamicSize = false;
  /** The most that any call puts on the stack, where that room is part of the frame. */
  outgoingSize = 0;

  constructor(
    private readonly machine: RegisterMachine,
    isProtected: boolean,
  ) {
    const { word } = machine;
    if (isProtected)
      this.canary = this.add({ size: word, alignment: word, tier: Tier.Canary, role: 'local', name: 'canary' });
  }

  add(local: Local): FramePlace {
    return { anchor: Anchor.Local, local: this.locals.push(local) - 1, displacement: 0 };
  }

  /** Room for a variable of some type. `padding` is added to its size. */
  addVariable(type: DataType, alignment: number, name: string | undefined, padding = 0): FramePlace {
    const size = sizeOf(this.machine.layout, type) + padding;
    const tier = this.canary ? tierOf(type) : Tier.Other;
    return this.add({
      size,
      alignment,
      tier,
      role: 'local',
      name,
      type: isScalar(type) && !padding ? type : undefined,
    });
  }

  alignmentOf({ type, alignment }: Slot): number {
    const { layout, arrayAlignment = 1 } = this.machine;
    const isLargeArray = !isScalar(type) && type.kind === 'array' && sizeOf(layout, type) >= arrayAlignment;
    return Math.max(alignment ?? alignmentOf(layout, type), isLargeArray ? arrayAlignment : 1);
  }

  /**
   * The frame is aligned only as far as the stack is. A slot that needs more gets this many extra bytes, and its
   * address is its place plus those bytes, rounded down to its alignment.
   */
  paddingOf(slot: Slot): number {
    return Math.max(this.alignmentOf(slot) - this.machine.stackAlignment, 0);
  }

  /** A slot's place, which is made when it is first asked for. */
  placeOf(slot: Slot): FramePlace {
    let place = this.slotPlaces.get(slot);
    if (!place) {
      const alignment = Math.min(this.alignmentOf(slot), this.machine.stackAlignment);
      place = this.addVariable(slot.type, alignment, slot.name, this.paddingOf(slot));
      this.slotPlaces.set(slot, place);
    }
    return place;
  }
}
