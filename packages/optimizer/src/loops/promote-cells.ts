// A place in memory that a loop writes, and reaches by one invariant address only, is kept in a value while the loop
// runs: loaded before it, and stored on each way out.
import { Builder, type Edge, Op, promoteSlots, type Slot, type Type, type Value } from '@callframe/ir';
import type { Loop } from '../analysis/loops.ts';
import { isVolatile, Memory } from '../analysis/memory.ts';
import { baseOf, displacementOf } from '../analysis/pointers.ts';
import { isWithinObject } from '../analysis/speculation.ts';
import type { Body, FunctionPass } from '../program.ts';
import { LoopEffects } from './effects.ts';
import { loopsWithPreheaders, preheaderOf } from './preheaders.ts';

const ACCESS_LIMIT = 96;
const EXIT_LIMIT = 6;

interface Cell {
  readonly base: Value;
  readonly displacement: bigint;
  readonly slot: Slot & { readonly type: Type };
  readonly accesses: readonly Value[];
  readonly entrance: Value;
  readonly exits: readonly Edge[];
}

export const promoteCells: FunctionPass = (body) => {
  const { fn, program } = body;
  if (fn.attributes.reentered || program.goal === 'size' || body.loops.innerFirst.length === 0) return false;
  const loops = loopsWithPreheaders(body);
  const memory = new Memory(body);
  const taken = new Set<Value>();
  // Outer loops go first, so that a cell is kept for as long as it can be.
  const cells = loops.toReversed().flatMap((loop) => cellsOf(body, memory, loop, taken));
  if (cells.length === 0) return false;
  const builder = new Builder(program.module, fn);
  for (const { base, displacement, slot, accesses, entrance, exits } of cells) {
    const own = fn.addSlot(slot);
    builder.moveBefore(entrance);
    builder.store(own, builder.load(slot.type, builder.offset(base, displacement)));
    for (const access of accesses) fn.setOperand(access, 0, own);
    for (const exit of exits) {
      builder.moveBefore(fn.splitEdge(exit).last);
      builder.store(builder.offset(base, displacement), builder.load(slot.type, own));
    }
  }
  body.flowChanged();
  promoteSlots(
    fn,
    cells.map(({ slot }) => slot),
  );
  return true;
};

function cellsOf(body: Body, memory: Memory, loop: Loop, taken: Set<Value>): Cell[] {
  const { fn, program } = body;
  const { accesses, writers, certain } = new LoopEffects(body, loop);
  const { exits } = loop;
  if (accesses.length > ACCESS_LIMIT || exits.length > EXIT_LIMIT || exits.length === 0) return [];
  const typeOf = (access: Value): Type => fn.type(fn.op(access) === Op.Load ? access : fn.operand(access, 1));
  const cells: Cell[] = [];
  const most = (program.capabilities.processor?.registers ?? ACCESS_LIMIT) / 2;
  for (const store of writers) {
    if (fn.op(store) !== Op.Store || taken.has(store) || cells.length >= most) continue;
    const address = fn.operand(store, 0);
    const location = memory.locationOf(store);
    if (!loop.isInvariant(location.base)) continue;
    const isOwn = (access: Value): boolean =>
      fn.op(access) <= Op.Store &&
      !isVolatile(fn, access) &&
      typeOf(access) === typeOf(store) &&
      baseOf(fn, fn.operand(access, 0)) === location.base &&
      displacementOf(fn, fn.operand(access, 0)) === location.start;
    const interferes = (access: Value): boolean =>
      !isOwn(access) && (memory.mayWrite(access, location) || memory.mayRead(access, location));
    if (accesses.some(interferes)) continue;
    const own = accesses.filter(isOwn);
    // The stores on the way out must not be the first that the place ever gets, unless no one could tell.
    const isHidden = fn.op(location.base) === Op.Slot || memory.pointers.privateRegionOf(location.origin) !== 0;
    const isWritable =
      own.some((access) => fn.op(access) === Op.Store && certain.has(access)) ||
      (isHidden && isWithinObject(program, fn, address, location.end - location.start));
    if (!isWritable) continue;
    for (const access of own) taken.add(access);
    const [displacement, entrance] = [BigInt(location.start), preheaderOf(loop).last];
    cells.push({ base: location.base, displacement, slot: { type: typeOf(store) }, accesses: own, entrance, exits });
  }
  return cells;
}
