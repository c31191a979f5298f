import { type FrameDescription, type FrameSlot, isScalar, type Place, type SlotRole, Type } from '@callframe/ir';
import { General, nameOf } from '../code/registers.ts';
import { ON_STACK, ON_X87_STACK, type Passing } from '../conventions/plan.ts';
import type { Selector } from '../select/selector.ts';
import type { Frame } from './frame.ts';

/** The arguments in registers, then all that is in memory from the highest address down. */
export function describeFrame(s: Selector, frame: Frame): FrameSlot[] {
  const { word, plan, fn } = s;
  const inRegisters: FrameSlot[] = [];
  const inMemory: (FrameSlot & { readonly depth: number })[] = [];
  const placeAt = (depth: number): Place => ({
    kind: 'memory',
    base: nameOf(frame.base, word),
    offset: frame.baseDepth - depth,
  });
  const add = (role: SlotRole, depth: number, size: number, name?: string, type?: Type): void => {
    if (size > 0) inMemory.push({ role, place: placeAt(depth), size, name, type, depth });
  };
  const addArgument = ({ pieces }: Passing, name: string | undefined, type: Type | undefined): void => {
    for (const { register, stackOffset, size } of pieces) {
      if (register === ON_STACK) add('argument', -stackOffset, size, name, type);
      else
        inRegisters.push({
          role: 'argument',
          place: { kind: 'register', register: nameOf(register, word) },
          size,
          name,
          type,
        });
    }
  };

  if (plan.result?.indirect) addArgument(plan.result, 'result address', Type.Ptr);
  for (const [index, passing] of plan.arguments.entries()) {
    const { type, name = fn.slots.find((slot) => slot.parameter === index)?.name } = fn.signature.parameters[index];
    addArgument(passing, name, passing.indirect ? Type.Ptr : isScalar(type) ? type : undefined);
  }
  if (plan.rules.convention.positional) add('spill', 0, word * plan.rules.integerRegisters.length, 'home area');
  add('return-address', word, word, undefined, Type.Ptr);
  if (frame.hasPointer) add('saved-register', frame.baseDepth, word, nameOf(General.Bp, word));
  for (const { register, depth } of frame.pushed) add('saved-register', depth, word, nameOf(register, word));
  for (const { register, depth } of frame.savedVectors) add('saved-register', depth, 16, nameOf(register, word));
  for (const [index, { role, size, name, type }] of frame.items.entries())
    add(role, frame.depths[index], size, name, type);
  add('outgoing', frame.depth, s.outgoingSize);

  let reached = -plan.stackSize;
  for (const { depth, size } of inMemory.toSorted((a, b) => a.depth - b.depth)) {
    add('padding', depth - size, depth - size - reached);
    reached = depth;
  }
  add('padding', frame.depth, frame.depth - reached);
  return [...inRegisters, ...inMemory.sort((a, b) => a.depth - b.depth).map(({ depth: _, ...slot }) => slot)];
}

export function describeResult({ plan, fn, word }: Selector): FrameDescription['result'] {
  const { pieces = [], indirect } = plan.result ?? {};
  const declared = fn.signature.result?.type;
  const type = declared !== undefined && isScalar(declared) ? declared : undefined;
  if (indirect)
    return [
      { place: { kind: 'register', register: nameOf(plan.rules.integerResults[0], word) }, size: word, type: Type.Ptr },
    ];
  return pieces.map(({ register, size }) => ({
    place: { kind: 'register', register: register === ON_X87_STACK ? 'st0' : nameOf(register, word) },
    size,
    type,
  }));
}
