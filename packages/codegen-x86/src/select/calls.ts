// Calls. The kit sorts out the arguments and the result; here are the instructions, and what is peculiar to x86.
//
// A function with a frame pointer pushes its arguments and removes them afterwards, as in a textbook. Any other keeps
// room for them at the bottom of its frame, so that its stack pointer stands still.

import {
  Access,
  Anchor,
  CallSite,
  calleeName,
  isThreadLocalLookup,
  type Register,
  type StackArgument,
} from '@callframe/codegen';
import { alignUp, type Op, type Value } from '@callframe/ir';
import { addressOf, type Immediate, immediate, Mnemonic } from '@callframe/isa-x86';
import { STACK_ALIGNMENT } from '../architecture.ts';
import { Form } from '../code/code.ts';
import { Address, type Source } from '../code/operands.ts';
import { General } from '../code/registers.ts';
import { LONGEST_UNPROBED } from '../code/stack-probes.ts';
import { findX86Obstacle, spareRegister } from '../conventions/tail-calls.ts';
import { checkStackAfterCall } from './debug-frames.ts';
import { lowerStackWithProbes } from './memory.ts';
import { MOVER } from './mover.ts';
import { roundingOf, selectRounding } from './rounding.ts';
import type { Selector } from './selector.ts';
import { selectCanaryCheck } from './stack-protector.ts';
import { selectThreadLocalLookup } from './thread-locals.ts';

function moveStack(s: Selector, amount: number): void {
  if (s.unit.probesStack && -amount > LONGEST_UNPROBED) {
    lowerStackWithProbes(s, s.constant(-amount, s.word));
  } else if (amount !== 0) {
    s.begin(Form.Plain, amount < 0 ? Mnemonic.Sub : Mnemonic.Add).writes(General.Sp, s.word);
    s.reads(immediate(Math.abs(amount)), s.word);
  }
}

/** The words of an argument that can be pushed, lowest first. A float or an aggregate has none, and is stored. */
function wordsOf(s: Selector, { inRegister, value }: StackArgument<Address>): Source[] {
  if (inRegister) return [inRegister()];
  if (!value) return [];
  if (s.isPair(value)) return [s.registerOrImmediate(value), s.upperOrImmediate(value)];
  return [s.size(value) === s.word ? s.source(value, s.word) : s.registerOrImmediate(value)];
}

/** Pushes the arguments from the last to the first, and gives how far the stack pointer has moved. */
function pushArguments(s: Selector, { plan, stackArguments }: CallSite<Selector, Address>): number {
  const size = alignUp(plan.stackSize, Math.max(STACK_ALIGNMENT, plan.alignment));
  let top = size;
  for (const argument of stackArguments.toReversed()) {
    const words = wordsOf(s, argument);
    moveStack(s, argument.offset + words.length * s.word - top);
    for (const word of words.toReversed()) s.begin(Form.Plain, Mnemonic.Push).reads(word, s.word);
    if (words.length === 0) argument.write(Address.at({ anchor: Anchor.Stack, local: 0, displacement: 0 }));
    top = argument.offset;
  }
  moveStack(s, -top);
  return size;
}

/** The operand of a direct call or jump to the callee, unless its address must come from a register. */
function directTarget({ fn, unit }: Selector, call: Value): Immediate | undefined {
  const name = calleeName(fn, call);
  if (name === undefined) return undefined;
  if (!unit.isPreemptible(name)) return addressOf(name);
  // The 32-bit procedure linkage table needs the GOT pointer in ebx. Loading the address instead ties up no register.
  return unit.usesGotPointer ? undefined : addressOf(name, 0, 'plt');
}

function prepare(s: Selector, call: Value, kind: 'call' | 'tail-call'): CallSite<Selector, Address> {
  const site = new CallSite(s, MOVER, call, kind);
  const isVariadic = s.fn.detail<Op.Call>(call).variadicFrom !== undefined;
  if (isVariadic && site.plan.rules.convention.variadics === 'count-vectors')
    site.registers.add(General.Ax, s.constant(site.plan.floatsUsed));
  return site;
}

export function selectCall(s: Selector, call: Value): void {
  if (isThreadLocalLookup(s.fn, call)) {
    selectThreadLocalLookup(s, call);
    return;
  }
  const rounding = roundingOf(s, call);
  if (rounding !== undefined) {
    selectRounding(s, call, rounding);
    return;
  }
  const { word } = s;
  const pushes = s.frame.hasPointer;
  const site = prepare(s, call, 'call');
  const { plan } = site;

  const realigns = plan.alignment > STACK_ALIGNMENT;
  const stackBefore = realigns || s.unit.checksFrames ? s.temporary() : undefined;
  if (stackBefore) s.copy(stackBefore, General.Sp);
  if (realigns) s.begin(Form.Plain, Mnemonic.And).writes(General.Sp, word).reads(immediate(-plan.alignment), word);
  const pushed = pushes ? pushArguments(s, site) : 0;
  if (!pushes) site.writeStackArguments();

  const target = directTarget(s, call) ?? s.register(s.fn.operand(call, 0));
  site.registers.copy();
  s.begin(Form.Call, pushes ? 0 : plan.popped);
  s.passes(plan.arguments);
  site.describeCall();
  s.reads(target, word, Access.Foldable);
  site.registers.imply();

  if (pushes) moveStack(s, pushed - plan.popped);
  site.receiveResult();
  if (stackBefore && realigns) s.copy(General.Sp, stackBefore);
  else if (stackBefore) checkStackAfterCall(s, stackBefore, site.calleeName, plan);
}

export function findTailCallObstacle(s: Selector, call: Value): string | undefined {
  if (roundingOf(s, call) !== undefined) return 'one instruction does its work';
  return findX86Obstacle(s.plan, s.unit.planOfCall(s.fn, call), directTarget(s, call) !== undefined);
}

export function selectTailCall(s: Selector, call: Value): void {
  selectCanaryCheck(s);
  const site = prepare(s, call, 'tail-call');
  site.writeStackArguments();
  const target = directTarget(s, call) ?? (spareRegister(s.plan, site.plan) as Register);
  if (typeof target === 'number') site.registers.add(target, s.copySource(s.fn.operand(call, 0)));
  site.registers.copy();
  s.begin(Form.Leave, 0).passes(site.plan.arguments);
  site.describeCall();
  s.reads(target, s.word);
  site.registers.imply();
}
