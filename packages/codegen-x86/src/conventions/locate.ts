import type { CallLocations, Place, ValueLocation } from '@callframe/ir';
import { General, nameOf } from '../code/registers.ts';
import { type CallPlan, ON_STACK, ON_X87_STACK, type Passing, type Piece } from './plan.ts';

/** Where a piece is as the callee starts, when the return address is on top of the stack. */
function placeOf({ register, stackOffset }: Piece, word: number): Place {
  if (register === ON_STACK) return { kind: 'memory', base: nameOf(General.Sp, word), offset: word + stackOffset };
  return { kind: 'register', register: register === ON_X87_STACK ? 'st(0)' : nameOf(register, word) };
}

/** A plan in the terms that every backend shares. */
export function describePlan(plan: CallPlan, word: number): CallLocations {
  const describe = ({ pieces, indirect, reason }: Passing): ValueLocation => ({
    pieces: pieces.map((piece) => ({ place: placeOf(piece, word), offset: piece.offset, size: piece.size })),
    ...(indirect && { indirect }),
    reason,
  });
  const { name, preserved, cleanup } = plan.rules.convention;
  const result = plan.result && describe(plan.result);
  const popsAll = cleanup === 'callee' && plan.popped === plan.stackSize;
  const remark = plan.popped > 0 && !popsAll ? ' The callee also removes it from the stack.' : '';
  return {
    convention: name,
    arguments: plan.arguments.map(describe),
    result: result && { ...result, reason: result.reason + remark },
    cleanup: popsAll ? 'callee' : 'caller',
    preserved,
  };
}
