// Dead store elimination: removes a write that is overwritten before any read, that goes to a slot which is never read
// or whose function returns first, or that puts back the value just loaded.
//
// Legal when the write is not volatile and is dead on every path from it. Nothing is assumed across a back edge, where
// an address may mean another location, and a call or unknown operation reads whatever it may reach.
import { type Block, isPlainAccess, Op, sizeOf, type Value } from '@callframe/ir';
import { covers, isVolatile, type Location, Memory, touchesMemory } from '../analysis/memory.ts';
import type { Body, FunctionPass } from '../program.ts';

/** How many locations are followed at once. */
const LOCATION_LIMIT = 12;

function isPlainWrite({ fn }: Body, instruction: Value): boolean {
  const op = fn.op(instruction);
  return isPlainAccess(op) && op !== Op.Load && !isVolatile(fn, instruction);
}

export const removeDeadStores: FunctionPass = (body) => {
  const { fn, dominators } = body;
  if (fn.attributes.reentered) return false;
  const memory = new Memory(body);
  const read = originsRead(body, memory);
  /**
   * By block id, the locations that are overwritten before they are read, from its start on. Along a back edge none are
   * known.
   */
  const deadAtStart: (Location[] | undefined)[] = new Array(fn.blockLimit).fill(undefined);
  let changed = false;
  for (const block of dominators.order.toReversed()) {
    let dead = deadAtEnd(body, block, deadAtStart);
    for (let at = block.last; at; at = fn.previous(at)) {
      if (!touchesMemory(fn, at)) continue;
      if (isPlainWrite(body, at)) {
        const location = memory.locationOf(at);
        const isNeverRead = memory.pointers.isPrivateSlot(location.origin) && !read.has(location.origin);
        if (isNeverRead || dead.some((other) => covers(other, location)) || writesWhatIsThere(body, memory, at)) {
          fn.remove(at);
          changed = true;
          continue;
        }
        dead = [location, ...dead.slice(0, LOCATION_LIMIT)];
      }
      const reader = at;
      if (dead.length > 0 && fn.op(at) !== Op.Store)
        dead = dead.filter((location) => !memory.mayRead(reader, location));
    }
    deadAtStart[block.id] = dead;
  }
  return changed;
};

function deadAtEnd({ fn, program }: Body, block: Block, deadAtStart: readonly (Location[] | undefined)[]): Location[] {
  if (fn.op(block.last) === Op.Return) {
    return fn.slots.slice(0, LOCATION_LIMIT).map((slot) => {
      const base = fn.slotAddress(slot);
      return { base, origin: base, start: 0, end: sizeOf(program.layout, slot.type) };
    });
  }
  let dead = (block.successors.length > 0 && deadAtStart[block.successors[0].to.id]) || [];
  for (let index = 1; index < block.successors.length && dead.length > 0; index++) {
    const others = deadAtStart[block.successors[index].to.id] ?? [];
    dead = dead.filter((location) => others.some((other) => covers(other, location)));
  }
  return dead;
}

/** The origins that may be read: those of every operand of an access, but for the destination of a plain write. */
function originsRead(body: Body, { pointers }: Memory): Set<Value> {
  const { fn } = body;
  const read = new Set<Value>();
  if (fn.slots.length === 0) return read;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      if (!touchesMemory(fn, at)) continue;
      const first = isPlainWrite(body, at) ? 1 : 0;
      for (let index = first; index < fn.operandCount(at); index++) read.add(pointers.originOf(fn.operand(at, index)));
    }
  }
  return read;
}

/** Whether a store puts back what was loaded from the same address just before. */
function writesWhatIsThere({ fn }: Body, memory: Memory, store: Value): boolean {
  const loaded = fn.operand(store, 1);
  if (fn.op(store) !== Op.Store || fn.op(loaded) !== Op.Load || fn.operand(loaded, 0) !== fn.operand(store, 0))
    return false;
  const location = memory.locationOf(store);
  let at = fn.previous(store);
  for (let steps = 0; at && at !== loaded && steps < LOCATION_LIMIT && !memory.mayWrite(at, location); steps++)
    at = fn.previous(at);
  return at === loaded && !isVolatile(fn, loaded);
}
