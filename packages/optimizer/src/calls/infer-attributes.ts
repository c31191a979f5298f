// Summarises each function: what it reads and writes, which arguments it keeps, and whether it returns.
//
// Legal when the summarised body is the one that will run, so a weak or interposable function gets no summary. A
// function `always` returns only if it has no cycle, no recursion, no abnormal exit and no barrier: a loop is never
// assumed to end. An operation with unknown effects reads and writes everything.

import {
  hasTrait,
  isPlainAccess,
  isReplaceable,
  isScalar,
  Op,
  returnsAggregate,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { byteTable } from '@callframe/ir/graph';
import { calleesFirst, callsIn } from '../analysis/call-graph.ts';
import { summaryOf } from '../analysis/calls.ts';
import { isVolatile, touchesMemory } from '../analysis/memory.ts';
import { ANYWHERE, Pointers } from '../analysis/pointers.ts';
import { MemoryRegion, type Summary } from '../analysis/summary.ts';
import type { Body, Program } from '../program.ts';
import { summarizeLibrary } from './library.ts';

export function inferAttributes(program: Program): void {
  program.summaries.clear();
  summarizeLibrary(program);
  for (const { functions, isRecursive } of calleesFirst(program)) {
    for (const fn of functions) inferAttributesOf(program.bodyOf(fn), isRecursive && functions.length === 1);
  }
}

/** How many times the summary of a recursive function is recomputed before the worst case is assumed. */
const GUESS_LIMIT = 3;

export function inferAttributesOf(body: Body, callsItself: boolean): void {
  const { program, fn } = body;
  if (fn.attributes.naked) return;
  // New summaries may give a pass more to do, unless an earlier run of the optimiser has had them too.
  if (!program.isLegalized) body.settled.clear();
  endAtCallsThatNeverReturn(body);
  if (isReplaceable(fn)) return;
  // For a function that calls itself, assume that the inner call does nothing, and repeat until the result agrees.
  let guess: Summary = { reads: MemoryRegion.None, writes: MemoryRegion.None, captures: 0, returns: 'maybe' };
  for (let round = 0; callsItself && round < GUESS_LIMIT; round++) {
    program.summaries.set(fn.name, guess);
    const found = summarize(body);
    if (found.reads === guess.reads && found.writes === guess.writes && found.captures === guess.captures) return;
    guess = { ...found, returns: 'maybe' };
  }
  program.summaries.delete(fn.name);
  program.summaries.set(fn.name, summarize(body));
}

/** Replaces what follows a call that never returns by `unreachable`. */
function endAtCallsThatNeverReturn(body: Body): void {
  const { program, fn } = body;
  let changed = false;
  for (const call of callsIn(fn)) {
    if (fn.op(call) !== Op.Call || fn.flags(call) || summaryOf(program, fn, call).returns !== 'never') continue;
    const last = fn.previous(fn.afterResults(call));
    if (fn.op(fn.next(last)) === Op.Unreachable) continue;
    const block = fn.blockOf(call);
    while (block.last !== last) fn.remove(block.last);
    const end = fn.create(Op.Unreachable, Type.Void, []);
    fn.setPosition(end, fn.position(call));
    fn.insert(end, block);
    changed = true;
  }
  if (!changed) return;
  body.flowChanged();
  body.settled.clear();
}

function summarize(body: Body): Summary {
  const { program, fn } = body;
  const pointers = new Pointers(body);
  const regionOf = (address: Value): MemoryRegion => {
    const origin = pointers.originOf(address);
    if (origin === ANYWHERE) return MemoryRegion.Shared;
    if (fn.op(origin) === Op.Symbol) return pointers.privateRegionOf(origin) || MemoryRegion.Shared;
    return fn.op(origin) === Op.Slot ? MemoryRegion.None : MemoryRegion.Arguments;
  };
  /** A callee's regions, as regions of this function. */
  const translated = (call: Value, regions: MemoryRegion): MemoryRegion => {
    let own = regions & ~MemoryRegion.Arguments;
    for (let index = fn.operandCount(call) - 1; index > 0 && regions & MemoryRegion.Arguments; index--) {
      if (fn.type(fn.operand(call, index)) === Type.Ptr) own |= regionOf(fn.operand(call, index));
    }
    return own;
  };

  let reads = fn.signature.parameters.every(({ type }) => isScalar(type)) ? MemoryRegion.None : MemoryRegion.Arguments;
  let writes = returnsAggregate(fn.signature) ? MemoryRegion.Arguments : MemoryRegion.None;
  let [canReturn, mayNotReturn] = [false, false];
  const isPassed = byteTable(fn.blockLimit);
  for (const block of body.dominators.order) {
    isPassed[block.id] = 1;
    // In reverse postorder, every cycle has an edge to a block that has been passed.
    for (const { to } of block.successors) mayNotReturn ||= isPassed[to.id] === 1;
    mayNotReturn ||= hasTrait(fn.op(block.last), Trait.AbnormalExit);
    for (let at = block.first; at; at = fn.next(at)) {
      const op = fn.op(at);
      // This keeps the calls of a function that does nothing but prefetch.
      mayNotReturn ||= op === Op.Prefetch;
      if (!touchesMemory(fn, at)) continue;
      if (op === Op.Return) {
        canReturn = true;
        if (returnsAggregate(fn.signature)) reads |= regionOf(fn.operand(at, 0));
      } else if (op === Op.Call) {
        const callee = summaryOf(program, fn, at);
        const passesCopies = fn.detail<Op.Call>(at).parameters.some(({ type }) => !isScalar(type));
        reads |= translated(at, passesCopies ? callee.reads | MemoryRegion.Arguments : callee.reads);
        writes |= translated(at, callee.writes);
        mayNotReturn ||= callee.returns !== 'always';
      } else if (!isPlainAccess(op)) {
        reads = writes = MemoryRegion.All;
        mayNotReturn = true;
      } else {
        if (op === Op.Load || op === Op.Copy) reads |= regionOf(fn.operand(at, op === Op.Load ? 0 : 1));
        if (op !== Op.Load) writes |= regionOf(fn.operand(at, 0));
        if (isVolatile(fn, at)) writes |= MemoryRegion.Shared;
        mayNotReturn ||= isVolatile(fn, at);
      }
    }
  }
  let captures = fn.signature.variadicFrom === undefined ? 0 : -1;
  for (const [index, parameter] of fn.entry.parameters.entries()) {
    if (pointers.hasEscaped(parameter)) captures |= 1 << Math.min(index, 31);
  }
  return { reads, writes, captures, returns: !canReturn ? 'never' : mayNotReturn ? 'maybe' : 'always' };
}
