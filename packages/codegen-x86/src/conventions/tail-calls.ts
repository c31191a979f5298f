// What keeps a call from being a jump on x86, beside what would on any machine.
import { type CallPlan, findTailCallObstacle, type Register } from '@callframe/codegen';
import type { Signature } from '@callframe/ir';
import type { Architecture } from '../architecture.ts';
import { Bank, bankOf, General, X87_TOP } from '../code/registers.ts';
import type { Rules } from './convention.ts';

/** A general register that neither function preserves and that carries nothing into a tail call, if there is one. */
export function spareRegister(own: CallPlan, { rules, integersUsed }: CallPlan<Rules>): Register | undefined {
  const busy = rules.integerRegisters.slice(0, integersUsed);
  if (rules.convention.variadics === 'count-vectors') busy.push(General.Ax);
  return rules.clobbered.find(
    (each) => bankOf(each) === Bank.General && own.rules.clobbered.includes(each) && !busy.includes(each),
  );
}

export function findX86Obstacle(own: CallPlan, plan: CallPlan<Rules>, isDirect: boolean): string | undefined {
  if (!isDirect && spareRegister(own, plan) === undefined) return 'no register is left for the address of the callee';
  const fillsX87Stack = plan.result?.parts.some(({ register }) => register === X87_TOP);
  return fillsX87Stack && !own.result ? 'its result must be dropped' : undefined;
}

/** Whether any call with this signature can be a jump, even one through a pointer. */
export function takesTailCall(machine: Architecture, caller: Signature, call: Signature): boolean {
  const [own, callee] = [caller, call].map((signature) => ({ signature, plan: machine.plan(signature) }));
  return !findTailCallObstacle(machine.stackAlignment, own, callee) && !findX86Obstacle(own.plan, callee.plan, false);
}
