// The rules about a function's shape: its blocks, its edges, and that each value is defined before it is used.

import { DominatorTree } from '../analysis/control-flow.ts';
import type { Block, Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { opInfo } from '../model/opcode-table.ts';
import { Op } from '../model/opcodes.ts';
import { isInstruction, isTerminator } from '../model/traits.ts';
import { instructionFlaw, listFlaw } from './instruction.ts';

export interface Flaw {
  readonly message: string;
  readonly at?: Value;
}

export function functionFlaw(module: Module, fn: IrFunction): Flaw | undefined {
  if (fn.blocks.length === 0) return { message: 'a function needs a block' };
  if (fn.name === 'main' && fn.signature.throws)
    return { message: "start-up code has no handler, so 'main' cannot be marked 'throws'" };
  if (fn.entry.predecessors.length > 0) {
    return { message: 'nothing may jump to the entry block', at: fn.entry.predecessors[0].from.last };
  }
  const expected = fn.signature.parameters.flatMap(({ type }) => module.partsOf(type));
  const mismatch = listFlaw(fn, 'parameter', fn.entry.parameters, expected);
  if (mismatch) return { message: `the entry block ${mismatch}` };
  if (fn.slots.some(({ parameter = -1 }) => parameter >= fn.signature.parameters.length)) {
    return { message: 'a slot belongs to a parameter that the function lacks' };
  }
  const blocks = new Set(fn.blocks);
  for (const block of fn.blocks) {
    const flaw = blockFlaw(fn, block, blocks);
    if (flaw) return flaw;
  }
  const useFlaw = useChecker(module, fn);
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const used = fn.operands(at);
      if (at === block.last) for (const edge of block.successors) used.push(...edge.arguments);
      let message: string | undefined;
      for (const value of used) message ??= useFlaw(value, at);
      message ??= instructionFlaw(module, fn, at);
      if (message) return { message: `'${opInfo(fn.op(at)).name}' ${message}`, at };
    }
  }
  return undefined;
}

function blockFlaw(fn: IrFunction, block: Block, blocks: ReadonlySet<Block>): Flaw | undefined {
  if (!isTerminator(fn.op(block.last))) return { message: 'a block must end in a terminator', at: block.last };
  if (block.parameters.some((parameter) => fn.op(parameter) !== Op.Parameter || fn.blockOf(parameter) !== block)) {
    return { message: 'a block lists a parameter that was replaced, or is not its own', at: block.first };
  }
  for (let at = block.first; at; at = fn.next(at)) {
    if (!isInstruction(fn.op(at)) || fn.blockOf(at) !== block) return { message: 'a block holds a stray value', at };
    if (isTerminator(fn.op(at)) && at !== block.last) return { message: 'a terminator must end its block', at };
  }
  if (block.successors.some(({ from, to }) => from !== block || !blocks.has(to))) {
    return { message: 'an edge leads out of the function', at: block.last };
  }
  if (block.predecessors.some(({ from, to }) => to !== block || !blocks.has(from))) {
    return { message: 'an edge comes from outside the function', at: block.first };
  }
  return undefined;
}

/** Gives a function that says why an instruction may not use a value. */
function useChecker(module: Module, fn: IrFunction): (used: Value, user: Value) => string | undefined {
  const dominators = new DominatorTree(fn);
  const slots = new Set(fn.slots);
  /** Each definition's place in the listing, from 1; 0 for what stands in no block. */
  const ranks = new Int32Array(fn.valueLimit);
  let rank = 0;
  for (const block of fn.blocks) {
    for (const parameter of block.parameters) ranks[parameter] = ++rank;
    for (let at = block.first; at; at = fn.next(at)) ranks[at] = ++rank;
  }
  return (used, user) => {
    switch (fn.op(used)) {
      case Op.Constant:
        return undefined;
      case Op.Symbol: {
        const name = fn.detail<Op.Symbol>(used);
        return module.symbols.has(name) ? undefined : `uses '${name}', which is neither defined nor imported`;
      }
      case Op.Slot:
        return slots.has(fn.detail<Op.Slot>(used)) ? undefined : 'uses a slot that the function lacks';
      default: {
        if (!ranks[used]) return 'uses a value that stands in no block';
        const [home, block] = [fn.blockOf(used), fn.blockOf(user)];
        const isDefined =
          home === block
            ? ranks[used] < ranks[user]
            : !dominators.isReachable(block) || dominators.dominates(home, block);
        return isDefined ? undefined : 'uses a value that is not defined on every path to it';
      }
    }
  };
}
