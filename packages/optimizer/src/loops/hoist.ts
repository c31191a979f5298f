// Loop-invariant code motion: moves what gives the same value in every iteration to the preheader. Each such value
// takes a register all through the loop, so what costs nothing, or runs only now and then in a large loop, stays.
//
// Legal for a speculatable instruction anywhere in the loop, and for a division if the first iteration is sure to run it
// (`LoopEffects.certain`). A load must be sure to run or lie within a known object. A call must write nothing, and be
// sure to run or have just been made. The loop must not write what such a load or call reads. Stores never move.
import { isComparison, isLeaf, isPlainAccess, Op, type Value } from '@callframe/ir';
import { isPureCall, isReadOnlyCall } from '../analysis/calls.ts';
import { constantGlobalAt } from '../analysis/constant-memory.ts';
import { LoopEffects } from '../analysis/loop-effects.ts';
import type { Loop } from '../analysis/loops.ts';
import { isVolatile, Memory, touchesMemory } from '../analysis/memory.ts';
import { instructionSize } from '../analysis/size.ts';
import { isDivision, isSafeLoad, isSpeculatable } from '../analysis/speculation.ts';
import { moveBefore } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';
import { loopsWithPreheaders, preheaderOf } from './preheaders.ts';

/** In a loop up to this size, without calls, values are hoisted even from blocks that some iterations skip. */
const SMALL_LOOP = 100;
/** Loads stay in a loop with more writes than this. */
const WRITER_LIMIT = 64;

export const hoistInvariants: FunctionPass = (body) => {
  if (body.fn.attributes.reentered || body.loops.innerFirst.length === 0) return false;
  const loops = loopsWithPreheaders(body);
  const memory = new Memory(body);
  return loops.filter((loop) => hoistFrom(body, memory, loop)).length > 0;
};

function hoistFrom(body: Body, memory: Memory, loop: Loop): boolean {
  const { fn, program } = body;
  const effects = new LoopEffects(body, loop);
  const end = preheaderOf(loop).last;
  const isSmall = effects.size <= SMALL_LOOP && !effects.hasCalls;
  /** Invariant instructions that are hoisted only if one of their users is. */
  const optional = new Set<Value>();

  const isUnchanged = (load: Value): boolean => {
    const location = memory.locationOf(load);
    if (location.origin > 0 && constantGlobalAt(program, fn, location.origin)) return true;
    return (
      effects.writers.length <= WRITER_LIMIT && !effects.writers.some((writer) => memory.mayWrite(writer, location))
    );
  };
  const mayMove = (instruction: Value): boolean => {
    const op = fn.op(instruction);
    if (isSpeculatable(fn, instruction)) return true;
    const isCertain = effects.certain.has(instruction);
    if (op === Op.Call) {
      if (isPureCall(program, fn, instruction)) return isCertain;
      if (!isReadOnlyCall(program, fn, instruction) || effects.writers.length > WRITER_LIMIT) return false;
      const isSafe = isCertain || isMadeBefore(body, instruction, end);
      return isSafe && effects.writers.every((writer) => leavesAlone(body, memory, writer, instruction));
    }
    if (op !== Op.Load) return isCertain && (isDivision(op) || op === Op.PureAssembly);
    return (
      !isVolatile(fn, instruction) && (isCertain || isSafeLoad(program, fn, instruction)) && isUnchanged(instruction)
    );
  };
  const hasInvariantOperands = (instruction: Value): boolean => {
    for (let index = fn.operandCount(instruction) - 1; index >= 0; index--) {
      const operand = fn.operand(instruction, index);
      if (!loop.isInvariant(operand) && !optional.has(operand)) return false;
    }
    return true;
  };
  const move = (instruction: Value): void => {
    for (const operand of fn.operands(instruction)) if (optional.delete(operand)) move(operand);
    moveBefore(fn, instruction, end);
  };

  let changed = false;
  for (const block of loop.blocks) {
    if (body.loops.loopOf(block) !== loop || !(isSmall || effects.runsEveryIteration(block))) continue;
    for (let at = block.first, next = at; at !== block.last; at = next) {
      next = fn.next(at);
      if (!hasInvariantOperands(at) || !mayMove(at)) continue;
      const isWorthIt = !isFree(body, at, effects);
      if (isWorthIt) move(at);
      else if (optional.size < SMALL_LOOP) optional.add(at);
      changed ||= isWorthIt;
    }
  }
  return changed;
}

/** Whether one of a loop's `writers` changes nothing that a call reads. */
function leavesAlone({ fn, program }: Body, memory: Memory, writer: Value, call: Value): boolean {
  if (fn.op(writer) === Op.Call) return isReadOnlyCall(program, fn, writer);
  return isPlainAccess(fn.op(writer)) && !memory.mayRead(call, memory.locationOf(writer));
}

/**
 * Whether the same call is made shortly before `end`, with no write since. Rotating `for (; i < strlen(s); i++)` leaves
 * one there.
 */
function isMadeBefore({ fn }: Body, call: Value, end: Value): boolean {
  const operands = fn.operands(call);
  for (let at = end, steps = 0; steps < SMALL_LOOP; steps++) {
    if (fn.op(at) !== Op.Load && touchesMemory(fn, at)) {
      const isAlike = fn.op(at) === Op.Call && fn.operandCount(at) === operands.length;
      return isAlike && operands.every((operand, index) => operand === fn.operand(at, index));
    }
    const { predecessors } = fn.blockOf(at);
    if (!fn.previous(at) && predecessors.length !== 1) return false;
    at = fn.previous(at) || predecessors[0].from.last;
  }
  return false;
}

/** Whether doing an instruction in each iteration costs no more than keeping its value. */
function isFree({ fn, program }: Body, instruction: Value, { hasCalls }: LoopEffects): boolean {
  const op = fn.op(instruction);
  if (instructionSize(fn, instruction) === 0) return true;
  if (isComparison(op)) return isLeaf(fn.op(fn.operand(instruction, 1)));
  // Few registers survive a call, and a load is no dearer than fetching a value that was spilled.
  return hasCalls && op === Op.Load && program.capabilities.processor !== undefined;
}
