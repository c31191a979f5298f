/*
 * Where a program's data lives. VM code can point only into the heap range, so all that has an address is there.
 *
 *      16  globals whose address is never taken, then cells for temporaries and fixed frames
 *     256  the VM's stack, with standard frames
 *    2048  other globals
 *          objects of functions that never recurse, overlaid where they cannot be active together
 *          what is left for malloc
 *          the software stack, growing down: objects of recursive functions, alloca, and what fixed frames save
 *   16384  the screen
 *
 * A program that is its own operating system manages the heap range itself, so its data and software stack go just
 * below 2048.
 */

import {
  type Artifact,
  alignmentOf,
  alignUp,
  compileError,
  type DataLayout,
  type Global,
  type IrFunction,
  Op,
  type Slot,
  sizeOf,
} from '@callframe/ir';
import { Address } from '@callframe/isa-hack';
import { largest } from '../assembly/image.ts';
import { calleesFirst } from '../trees/call-graph.ts';
import { type Variable, variableAt } from '../trees/expressions.ts';
import { escapingLeaves, type Reachability } from './reachability.ts';

/** The size of the largest object that is split into one variable for each word. */
const MOST_WORDS = 8;
/** The statics that globals may take. The rest are for the backend's own. */
const MOST_STATICS = 232;
/** How much of the free memory the software stack gets, in a program that also has a heap. */
const STACK_SHARE = 1 / 3;

/** The slots of a function that need an address. */
export interface ObjectFrame {
  readonly offsets: ReadonlyMap<Slot, number>;
  readonly size: number;
  readonly alignment: number;
  /** Absent if the frame is on the software stack. */
  address?: number;
}

export class MemoryPlan {
  /** By name, the words of each global that has no address. */
  readonly globalVariables = new Map<string, Variable[]>();
  readonly globalAddresses = new Map<string, number>();
  readonly frames = new Map<string, ObjectFrame>();
  /** Where each global lies. */
  readonly dataSymbols: NonNullable<Artifact['dataSymbols']>;
  readonly heapStart: number;
  /** The heap ends where the software stack may begin. */
  readonly stackLimit: number;
  readonly stackTop: number;
  readonly usesStack: boolean;
  /** The first static that is still free. */
  nextStatic: number = Address.statics;

  constructor(
    private readonly layout: DataLayout,
    reachable: Reachability,
    options: { readonly fixedFrames: boolean; readonly ownsHeap: boolean },
  ) {
    const inMemory = reachable.globals.filter((global) => reachable.escaped.has(global.name) || !this.promote(global));
    for (const fn of reachable.functions) this.frames.set(fn.name, this.layOutFrame(fn));
    const components = calleesFirst(reachable.callGraph);
    const objects = [
      ...inMemory.map(({ name, type }) => ({ name, size: sizeOf(layout, type) })),
      ...[...this.frames].map(([name, { size }]) => ({ name, size })).filter(({ size }) => size > 0),
    ];
    const place = (start: number): number => {
      let end = start;
      for (const { name, type, alignment = 1 } of inMemory) {
        this.globalAddresses.set(name, alignUp(end, alignment));
        end = alignUp(end, alignment) + Math.max(1, sizeOf(layout, type));
      }
      const tops = new Map<string, number>();
      for (const { members, isCyclic: recursive } of components) {
        const callees = members.flatMap((name) => [...(reachable.callGraph.get(name) ?? [])]);
        let top = callees.reduce((most, callee) => Math.max(most, tops.get(callee) ?? end), end);
        const frame = recursive ? undefined : this.frames.get(members[0]);
        if (frame) {
          frame.address = alignUp(top, frame.alignment);
          top = frame.address + frame.size;
        }
        for (const name of members) tops.set(name, top);
      }
      return [...tops.values()].reduce((most, top) => Math.max(most, top), end);
    };
    const size = place(Address.heap) - Address.heap;
    const belowHeap = options.fixedFrames ? Address.heap - Address.stack : 0;
    const room = options.ownsHeap ? belowHeap : Address.screen - Address.heap;
    if (size > room) {
      const message = `the program's data takes ${size} words, but Hack's RAM has ${room} for it`;
      throw compileError('ram-overflow', message, undefined, largest(objects));
    }
    this.usesStack =
      reachable.allocates ||
      components.some(
        ({ members, isCyclic: recursive }) =>
          recursive && (options.fixedFrames || members.some((name) => this.frames.get(name)?.size)),
      );
    this.heapStart = Address.heap + size;
    if (options.ownsHeap) {
      place(Address.heap - size);
      this.stackTop = Address.heap - size;
      this.stackLimit = Address.stack;
    } else {
      const share = !this.usesStack ? 0 : reachable.usesHeap ? STACK_SHARE : 1;
      this.stackTop = Address.screen;
      this.stackLimit = this.stackTop - Math.floor((room - size) * share);
    }
    this.dataSymbols = reachable.globals.map(({ name, type }) => ({
      name,
      address: this.globalAddresses.get(name) ?? this.globalVariables.get(name)?.[0]?.home.offset ?? 0,
      size: sizeOf(layout, type),
    }));
  }

  newStatic(): Variable {
    return variableAt(this.nextStatic++);
  }

  private promote({ name, type }: Global): boolean {
    const size = sizeOf(this.layout, type);
    if (size > MOST_WORDS || this.nextStatic + size > Address.statics + MOST_STATICS) return false;
    this.globalVariables.set(
      name,
      Array.from({ length: size }, () => this.newStatic()),
    );
    return true;
  }

  private layOutFrame(fn: IrFunction): ObjectFrame {
    const sizeOfSlot = (slot: Slot): number => sizeOf(this.layout, slot.type);
    const escaping = escapingLeaves(fn, (leaf) => (fn.op(leaf) === Op.Slot ? sizeOfSlot(fn.detail<Op.Slot>(leaf)) : 0));
    const offsets = new Map<Slot, number>();
    let size = 0;
    let alignment = 1;
    for (const slot of fn.slots) {
      if (sizeOfSlot(slot) <= MOST_WORDS && !escaping.has(fn.slotAddress(slot))) continue;
      const own = slot.alignment ?? alignmentOf(this.layout, slot.type);
      offsets.set(slot, alignUp(size, own));
      size = alignUp(size, own) + Math.max(1, sizeOfSlot(slot));
      alignment = Math.max(alignment, own);
    }
    return { offsets, size, alignment };
  }
}
