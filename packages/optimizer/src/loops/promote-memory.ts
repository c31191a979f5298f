// Scalar promotion: a location that a loop writes, and reaches by one invariant address only, is kept in a value while
// the loop runs. It is loaded in the preheader and stored on each exit.
//
// Legal when nothing else in the loop may read or write the location, the load cannot fault, and the store on an exit
// is not one that the program would never have made. Such a store could fault, or undo another thread's write.
//
// - If the first iteration is sure to store, or the location is in a private slot, each exit simply stores.
// - Otherwise an exit stores only if the value differs from the one loaded. A difference shows that the loop did store.
//   Without one, memory already holds the right value: another thread's write would have raced with the loop's store.
import {
  Builder,
  bitsOf,
  type Edge,
  hasTrait,
  integerType,
  isFloat,
  isInteger,
  Op,
  promoteSlots,
  type Slot,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { LoopEffects } from '../analysis/loop-effects.ts';
import type { Loop } from '../analysis/loops.ts';
import { isVolatile, Memory } from '../analysis/memory.ts';
import { baseOf, displacementOf } from '../analysis/pointers.ts';
import { isWithinObject } from '../analysis/speculation.ts';
import type { Body, FunctionPass } from '../program.ts';
import { loopsWithPreheaders, preheaderOf } from './preheaders.ts';

const ACCESS_LIMIT = 96;
const EXIT_LIMIT = 6;

interface Promotion {
  readonly base: Value;
  readonly displacement: bigint;
  /** Stands for the location until SSA construction removes it. */
  readonly slot: Slot & { readonly type: Type };
  readonly accesses: readonly Value[];
  readonly preheaderEnd: Value;
  readonly exits: readonly Edge[];
  readonly storesOnlyIfChanged: boolean;
}

export const promoteMemory: FunctionPass = (body) => {
  const { fn, program } = body;
  if (fn.attributes.reentered || program.goal === 'size' || body.loops.innerFirst.length === 0) return false;
  const loops = loopsWithPreheaders(body);
  const memory = new Memory(body);
  const taken = new Set<Value>();
  // Outer loops go first, so that a location is kept in a value for as long as it can be.
  const promotions = loops.toReversed().flatMap((loop) => promotionsIn(body, memory, loop, taken));
  if (promotions.length === 0) return false;
  const builder = new Builder(program.module, fn);
  for (const promotion of promotions) promote(builder, promotion);
  body.flowChanged();
  promoteSlots(
    fn,
    promotions.map(({ slot }) => slot),
  );
  return true;
};

function promote(builder: Builder, promotion: Promotion): void {
  const { fn } = builder;
  const { base, displacement, slot } = promotion;
  const own = fn.addSlot(slot);
  builder.moveBefore(promotion.preheaderEnd);
  const initial = builder.load(slot.type, builder.offset(base, displacement));
  builder.store(own, initial);
  for (const access of promotion.accesses) fn.setOperand(access, 0, own);
  // Floats are compared by their bits, since 0 equals -0.
  const comparable = (value: Value): Value =>
    isFloat(slot.type) ? builder.convert(Op.Bitcast, integerType(bitsOf(slot.type)), value) : value;
  for (const exit of promotion.exits) {
    const block = fn.splitEdge(exit);
    builder.moveBefore(block.last);
    if (promotion.storesOnlyIfChanged) {
      const [storing, join] = [builder.addBlock(), fn.splitBlock(block.last)];
      builder.moveTo(block);
      const changed = builder.compare(Op.Ne, comparable(builder.load(slot.type, own)), comparable(initial));
      builder.branch(changed, storing, join);
      builder.moveTo(storing);
      builder.jump(join);
      builder.moveBefore(storing.last);
    }
    builder.store(builder.offset(base, displacement), builder.load(slot.type, own));
  }
}

function promotionsIn(body: Body, memory: Memory, loop: Loop, taken: Set<Value>): Promotion[] {
  const { fn, program } = body;
  const { accesses, writers, certain } = new LoopEffects(body, loop);
  const { exits } = loop;
  if (accesses.length > ACCESS_LIMIT || exits.length > EXIT_LIMIT || exits.length === 0) return [];
  const typeOf = (access: Value): Type => fn.type(fn.op(access) === Op.Load ? access : fn.operand(access, 1));
  const promotions: Promotion[] = [];
  const most = (program.capabilities.processor?.registers ?? ACCESS_LIMIT) / 2;
  for (const store of writers) {
    if (fn.op(store) !== Op.Store || taken.has(store) || promotions.length >= most) continue;
    const type = typeOf(store);
    const location = memory.locationOf(store);
    const { base, start, end, origin } = location;
    if (!loop.isInvariant(base)) continue;
    const isOwn = (access: Value): boolean =>
      hasTrait(fn.op(access), Trait.ScalarAccess) &&
      !isVolatile(fn, access) &&
      typeOf(access) === type &&
      baseOf(fn, fn.operand(access, 0)) === base &&
      displacementOf(fn, fn.operand(access, 0)) === start;
    const interferes = (access: Value): boolean =>
      !isOwn(access) && (memory.mayWrite(access, location) || memory.mayRead(access, location));
    if (accesses.some(interferes)) continue;
    const own = accesses.filter(isOwn);
    const isSureToStore = own.some((access) => fn.op(access) === Op.Store && certain.has(access));
    if (!isSureToStore && !isWithinObject(program, fn, fn.operand(store, 0), end - start)) continue;
    const storesOnlyIfChanged = !isSureToStore && !memory.pointers.isPrivateSlot(origin);
    // Some programs order their threads by volatile flags, so a loop with a volatile access keeps its stores in place.
    if (storesOnlyIfChanged && (!canCompare(type) || accesses.some((at) => isVolatile(fn, at)))) continue;
    for (const access of own) taken.add(access);
    const [displacement, preheaderEnd] = [BigInt(start), preheaderOf(loop).last];
    promotions.push({ base, displacement, slot: { type }, accesses: own, preheaderEnd, exits, storesOnlyIfChanged });
  }
  return promotions;
}

function canCompare(type: Type): boolean {
  return isInteger(type) || type === Type.Ptr || type === Type.F32 || type === Type.F64;
}
