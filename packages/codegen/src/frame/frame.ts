// The layout of a frame. Places are measured as depths below its top, the stack pointer's value before the call.
//
//        where calls push their arguments     otherwise
//        │ stack arguments     │              │ stack arguments     │
//   top  ├─────────────────────┤              ├─────────────────────┤  a multiple of the stack's alignment
//        │ return address      │              │ return address      │  pushed by the call, or the saved link register
//    fp  │ saved frame pointer │          fp  │ saved frame pointer │  if the function keeps one
//        │ locals and spills   │              │ saved registers     │
//        │ padding             │              │ locals and spills   │
//    sp  │ saved registers     │              │ padding             │
//        │ alloca, and pushed  │          sp  │ outgoing arguments  │
//        │ arguments           │
import { alignUp, compileError, type IrFunction } from '@callframe/ir';
import { type Allocation, FIRST_SPILL_SLOT, type Location } from '../allocate/allocation.ts';
import type { CallPlan } from '../calls/plan.ts';
import type { RegisterMachine } from '../machine.ts';
import type { Register } from '../machine-code.ts';
import type { Unit } from '../module/unit.ts';
import { Anchor, type FrameContents, type FramePlace, type Local } from './contents.ts';
import { layOutFrame } from './layout.ts';

const LARGEST_FRAME = 2 ** 30;

/** A register that the prologue stores at a depth in the frame. */
export interface SavedRegister {
  readonly register: Register;
  readonly depth: number;
}

/** A function whose instructions are selected, as far as its frame is concerned. */
interface Framed {
  readonly unit: Unit;
  readonly fn: IrFunction;
  readonly plan: CallPlan;
  readonly frame: FrameContents;
}

/** Where everything lies in one function's frame. */
export class Frame {
  readonly machine: RegisterMachine;
  readonly hasPointer: boolean;
  /** The register from which the body addresses the frame, and the depth that it points at. */
  readonly base: Register;
  readonly baseDepth: number;
  /** The depth of the stack pointer at the function's first instruction, and after the prologue. */
  readonly entryDepth: number;
  readonly depth: number;
  /** The bytes that the prologue takes beyond those of `record` and `savedWords`. */
  readonly reserved: number;
  readonly outgoingSize: number;
  /** The function's locals and then its spill slots, with the depth of each. */
  readonly items: readonly Local[];
  readonly depths: readonly number[];
  /** The link register and the frame pointer, where they are saved. */
  readonly record: readonly SavedRegister[];
  /** The other saved registers of one word, from the highest address down, and those that are wider. */
  readonly savedWords: readonly SavedRegister[];
  readonly savedWide: readonly SavedRegister[];
  private readonly firstSpill: number;

  /** `changed` lists, in ascending order, every register that the function's body may change. */
  constructor(
    { unit, fn, plan, frame: contents }: Framed,
    spillSlots: Allocation['spillSlots'],
    changed: readonly Register[],
  ) {
    const { machine } = unit;
    const { word, linkRegister, framePointer, stackAlignment } = machine;
    if (spillSlots.some(({ alignment }) => alignment > stackAlignment))
      throw new RangeError("a register class needs a spillAlignment of at most the stack's alignment");
    const isNaked = fn.attributes.naked === true;
    const isLeaf = contents.callingBlocks.size === 0 && !contents.hasDynamicSize;
    this.machine = machine;
    this.hasPointer = contents.hasPointer && !isNaked;
    this.entryDepth = linkRegister === undefined ? word : 0;
    this.outgoingSize = contents.outgoingSize;

    const record: SavedRegister[] = [];
    if (linkRegister !== undefined && !isNaked && (!isLeaf || this.hasPointer || changed.includes(linkRegister)))
      record.push({ register: linkRegister, depth: word });
    if (this.hasPointer) record.push({ register: framePointer, depth: 2 * word });
    const recordDepth = record.at(-1)?.depth ?? this.entryDepth;
    const mustSave = (register: Register): boolean =>
      plan.rules.preserved.includes(register) && !record.some((each) => each.register === register);
    const saved = isNaked ? [] : changed.filter(mustSave);
    const words = saved.filter((register) => machine.savedSizeOf(register) <= word);
    const wide = saved.filter((register) => machine.savedSizeOf(register) > word);

    const savesBelowLocals = this.hasPointer && machine.pushesArguments;
    const wordsSize = words.length * word;
    const start = recordDepth + (savesBelowLocals ? 0 : wordsSize);
    const wideItems = wide
      .map((register) => machine.savedSizeOf(register))
      .map((size) => ({ size, alignment: Math.min(size, stackAlignment) }));
    this.firstSpill = contents.locals.length;
    this.items = contents.locals.concat(spillSlots.map(({ size, alignment }) => ({ size, alignment, role: 'spill' })));
    const area = layOutFrame([...this.items, ...wideItems], start, unit.optimizes);
    this.depths = area.depths;

    const fitsRedZone = isLeaf && !this.hasPointer && area.depth - start <= unit.redZoneSize;
    const bottom = fitsRedZone ? start : area.depth + (savesBelowLocals ? wordsSize : contents.outgoingSize);
    this.depth = isNaked ? start : alignUp(bottom, isLeaf ? machine.leafStackAlignment : stackAlignment);
    this.reserved = this.depth - recordDepth - wordsSize;
    const aboveWords = recordDepth + (savesBelowLocals ? this.reserved : 0);
    this.record = record;
    this.savedWords = words.map((register, index) => ({ register, depth: aboveWords + (index + 1) * word }));
    this.savedWide = wide.map((register, index) => ({ register, depth: area.depths[this.items.length + index] }));
    this.base = this.hasPointer ? framePointer : machine.stackPointer;
    this.baseDepth = this.hasPointer ? recordDepth : this.depth;
    if (this.depth > LARGEST_FRAME) {
      const message = `the variables of '${fn.name}' take ${area.depth} bytes; a frame holds at most 1 GiB`;
      throw compileError('frame-too-large', message, fn.origin);
    }
  }

  /** Every register that the prologue saves. */
  get saved(): SavedRegister[] {
    return [...this.record, ...this.savedWords, ...this.savedWide];
  }

  /** Whether building the frame takes no instruction. */
  get isEmpty(): boolean {
    return this.depth === this.entryDepth && this.savedWide.length === 0;
  }

  /** The depth of a local's or an incoming argument's place. That of an argument is negative. */
  depthOf({ anchor, local, displacement }: FramePlace): number {
    return (anchor === Anchor.Local ? this.depths[local] : 0) - displacement;
  }

  depthOfSpill(slot: Location): number {
    return this.depths[this.firstSpill + slot - FIRST_SPILL_SLOT];
  }
}
