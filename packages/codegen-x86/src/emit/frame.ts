// The layout of a frame. Places are measured as depths below its top, the stack pointer's value before the call.
//
//        with a frame pointer              without one
//        │ stack arguments     │           │ stack arguments     │
//   top  ├─────────────────────┤           ├─────────────────────┤  a multiple of 16
//        │ return address      │           │ return address      │
//    bp  │ saved frame pointer │           │ saved registers     │
//        │ locals and spills   │           │ locals and spills   │
//        │ padding             │           │ padding             │
//    sp  │ saved registers     │       sp  │ outgoing arguments  │
//        │ alloca, and pushed  │
//        │ arguments           │
import { type Allocation, layOutFrame, type Register } from '@callframe/codegen';
import { alignUp } from '@callframe/ir';
import type { Local } from '../code/code.ts';
import { FIRST_VECTOR, General, registersIn, scratchVector } from '../code/registers.ts';
import { type Selector, STACK_ALIGNMENT } from '../select/selector.ts';

/** On x86-64, signal handlers leave this much below the stack pointer alone, so a leaf function need not reserve it. */
const RED_ZONE = 128;
const LARGEST_FRAME = 2 ** 30;

export interface SavedRegister {
  readonly register: Register;
  readonly depth: number;
}

export class Frame {
  readonly word: number;
  readonly hasPointer: boolean;
  /** The register from which the body addresses the frame, and the depth that it points at. */
  readonly base: Register;
  readonly baseDepth: number;
  /** The function's locals, then its spill slots. */
  readonly items: readonly Local[];
  readonly depths: readonly number[];
  readonly firstSpill: number;
  /** In the order of pushing, without the frame pointer. */
  readonly pushed: readonly SavedRegister[];
  readonly savedVectors: readonly SavedRegister[];
  /** What the prologue subtracts from the stack pointer. */
  readonly reserved: number;
  /** The depth of the stack pointer after the prologue. */
  readonly depth: number;

  constructor(s: Selector, allocation: Allocation) {
    const { word, code, unit } = s;
    const isNaked = s.fn.attributes.naked === true;
    const spills = allocation.spillSlotSizes.map(
      (size): Local => ({ size, alignment: Math.min(size, 8), role: 'spill' }),
    );
    let changed = allocation.changedRegisters;
    if (spills.length > 0) changed |= 1 << scratchVector(word);
    if (unit.checksFrames) changed |= (1 << FIRST_VECTOR) - 1;
    if (s.hasFramePointer) changed &= ~(1 << General.Bp);
    const saved = isNaked ? [] : registersIn(changed & s.plan.rules.preserved);
    const general = saved.filter((register) => register < FIRST_VECTOR);
    const vectors = saved.filter((register) => register >= FIRST_VECTOR);

    this.word = word;
    this.hasPointer = s.hasFramePointer && !isNaked;
    this.firstSpill = code.locals.length;
    this.items = code.locals.concat(spills);
    const start = this.hasPointer ? 2 * word : (1 + general.length) * word;
    const vectorItems = vectors.map(() => ({ size: 16, alignment: 16 }));
    const area = layOutFrame([...this.items, ...vectorItems], start, unit.optimizes);
    this.depths = area.depths;
    this.savedVectors = vectors.map((register, index) => ({ register, depth: area.depths[this.items.length + index] }));

    const isLeaf = s.framedBlocks.size === 0 && !s.hasDynamicStack;
    const below = this.hasPointer ? general.length * word : s.outgoingSize;
    const usesRedZone =
      isLeaf && word === 8 && !unit.settings['no-red-zone'] && !this.hasPointer && area.depth - start <= RED_ZONE;
    this.depth = usesRedZone || isNaked ? start : alignUp(area.depth + below, isLeaf ? word : STACK_ALIGNMENT);
    this.reserved = this.depth - start - (this.hasPointer ? below : 0);
    const abovePushed = this.hasPointer ? start + this.reserved : word;
    this.pushed = general.map((register, index) => ({ register, depth: abovePushed + (index + 1) * word }));
    this.base = this.hasPointer ? General.Bp : General.Sp;
    this.baseDepth = this.hasPointer ? start : this.depth;
    if (this.depth > LARGEST_FRAME) {
      throw s.error(
        'frame-too-large',
        `the variables of '${s.fn.name}' take ${area.depth} bytes; a frame holds at most 1 GiB`,
      );
    }
  }

  /** Whether building it takes no instruction. */
  get isEmpty(): boolean {
    return !this.hasPointer && this.depth === this.word && this.savedVectors.length === 0;
  }
}
