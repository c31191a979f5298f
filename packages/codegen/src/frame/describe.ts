// A frame in the terms that every backend shares, for `callframe frames` and the playground.
import {
  type FrameDescription,
  type FrameSlot,
  isScalar,
  type Parameter,
  type Place,
  RESULT_ADDRESS,
  type SlotRole,
  Type,
} from '@callframe/ir';
import { type CallPlan, ON_STACK, type Passing } from '../calls/plan.ts';
import type { RegisterMachine } from '../machine.ts';
import type { Register } from '../machine-code.ts';
import type { Frame } from './frame.ts';

function inRegister(machine: RegisterMachine, register: Register): Place {
  return { kind: 'register', register: machine.nameOf(register) };
}

/** What is in registers, and then all that is in memory from the highest address down. */
export function describeSlots(frame: Frame, plan: CallPlan, parameters: readonly Parameter[]): FrameSlot[] {
  const { machine } = frame;
  const { word, linkRegister } = machine;
  const inRegisters: FrameSlot[] = [];
  const inMemory: (FrameSlot & { readonly depth: number })[] = [];
  const add = (role: SlotRole, depth: number, size: number, name?: string, type?: Type): void => {
    const place: Place = { kind: 'memory', base: machine.nameOf(frame.base), offset: frame.baseDepth - depth };
    if (size > 0) inMemory.push({ role, place, size, name, type, depth });
  };
  const addArgument = ({ parts }: Pick<Passing, 'parts'>, name: string | undefined, type: Type | undefined): void => {
    for (const { register, stackOffset, size } of parts) {
      if (register === ON_STACK) add('argument', -stackOffset, size, name, type);
      else inRegisters.push({ role: 'argument', place: inRegister(machine, register), size, name, type });
    }
  };

  if (plan.result?.indirect) addArgument(plan.result, RESULT_ADDRESS, Type.Ptr);
  if (plan.resultArea) addArgument({ parts: [plan.resultArea.address] }, 'address of further results', Type.Ptr);
  for (const [index, passing] of plan.arguments.entries()) {
    const { type, name } = parameters[index];
    if (passing.indirect) addArgument(passing, name, Type.Ptr);
    else addArgument(passing, name, isScalar(type) ? type : undefined);
  }
  add('spill', 0, plan.rules.homeAreaSize, 'home area');
  if (linkRegister === undefined || frame.record[0]?.register === linkRegister)
    add('return-address', word, word, undefined, Type.Ptr);
  else
    inRegisters.push({ role: 'return-address', place: inRegister(machine, linkRegister), size: word, type: Type.Ptr });
  for (const { register, depth } of frame.saved)
    if (register !== linkRegister)
      add('saved-register', depth, machine.savedSizeOf(register), machine.nameOf(register));
  for (const [index, { role, size, name, type }] of frame.items.entries())
    add(role, frame.depths[index], size, name, type);
  add('outgoing', frame.depth, frame.outgoingSize);

  let reached = -plan.stackSize;
  for (const { depth, size } of inMemory.toSorted((a, b) => a.depth - b.depth)) {
    add('padding', depth - size, depth - size - reached);
    reached = depth;
  }
  add('padding', frame.depth, frame.depth - reached);
  return [...inRegisters, ...inMemory.sort((a, b) => a.depth - b.depth).map(({ depth: _, ...slot }) => slot)];
}

/** The registers that hold the result, or its address, when the function returns. */
export function describeResult(
  machine: RegisterMachine,
  { result, furtherResults, rules }: CallPlan,
  declared: readonly Parameter[],
): FrameDescription['result'] {
  if (!result) return [];
  if (result.indirect) {
    const address = { place: inRegister(machine, rules.resultRegister), size: machine.word, type: Type.Ptr };
    return rules.returnsResultAddress ? [address] : [];
  }
  return [result, ...furtherResults].flatMap(({ parts }, index) => {
    const { type } = declared[index];
    return parts
      .filter(({ register }) => register !== ON_STACK)
      .map(({ register, size }) => ({
        place: inRegister(machine, register),
        size,
        type: isScalar(type) ? type : undefined,
      }));
  });
}
