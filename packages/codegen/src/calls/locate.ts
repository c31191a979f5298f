import type { CallLocations, Place, ValueLocation } from '@callframe/ir';
import type { RegisterMachine } from '../machine.ts';
import { type CallPlan, ON_STACK, type Part, type Passing } from './plan.ts';

/** A plan as `Backend.locate` gives it: where each value is when the callee starts, or when it returns. */
export function locate(
  machine: Pick<RegisterMachine, 'word' | 'stackPointer' | 'linkRegister' | 'nameOf'>,
  plan: CallPlan,
): CallLocations {
  const returnAddressSize = machine.linkRegister === undefined ? machine.word : 0;
  const placeOf = ({ register, stackOffset }: Part): Place =>
    register === ON_STACK
      ? { kind: 'memory', base: machine.nameOf(machine.stackPointer), offset: returnAddressSize + stackOffset }
      : { kind: 'register', register: machine.nameOf(register) };
  const describe = ({ parts, indirect, reason }: Passing): ValueLocation => ({
    pieces: parts.map((part) => ({ place: placeOf(part), offset: part.offset, size: part.size })),
    ...(indirect && { indirect }),
    reason,
  });
  const { name, preserved, preservedBits, cleanup } = plan.rules;
  const result = plan.result && describe(plan.result);
  const popsAll = cleanup === 'callee' && plan.popped === plan.stackSize;
  const remark = plan.popped > 0 && !popsAll ? ' The callee also removes it from the stack.' : '';
  return {
    convention: name,
    arguments: plan.arguments.map(describe),
    result: result && { ...result, reason: result.reason + remark },
    cleanup: popsAll ? 'callee' : 'caller',
    preserved: preserved.map((register) => machine.nameOf(register)),
    ...(preservedBits && { preservedBits }),
  };
}
