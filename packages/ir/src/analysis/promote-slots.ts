// SSA construction, after Cytron and others: a variable gets a block parameter wherever two of its definitions meet
// and it is still live, and one walk of the dominator tree then gives each load the definition that reaches it.

import { Liveness } from '../graph/liveness.ts';
import { byteTable, intTable } from '../graph/storage.ts';
import { type Block, NO_VALUE, type Value } from '../model/block.ts';
import type { Slot } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import { Flag, Op } from '../model/opcodes.ts';
import { isScalar, type Type } from '../model/types.ts';
import { DominatorTree } from './control-flow.ts';

/**
 * Liveness may visit a function's blocks this many times over, and after that this many blocks for each variable. A
 * variable that needs more counts as live everywhere, which costs only unused parameters and keeps the time linear.
 */
const LIVENESS_EFFORT = 200;

interface Variable {
  readonly type: Type;
  /** The blocks that store to the variable, and those that load it before any store of their own. */
  readonly writers: Block[];
  readonly readers: Block[];
  /** The definition that reaches the place where the renaming walk is. */
  current: Value;
}

/** The scalar slots whose address is used only to load and store them whole, so that they need not be memory. */
export function findScalarSlots(fn: IrFunction): Slot[] {
  const needsMemory = byteTable(fn.valueLimit);
  fn.forEachUse((used, user) => {
    if (fn.op(used) !== Op.Slot) return;
    const op = fn.op(user);
    const accessed = op === Op.Load ? user : op === Op.Store ? fn.operand(user, 1) : used;
    const isWholeAccess = accessed !== used && fn.type(accessed) === fn.detail<Op.Slot>(used).type;
    if (!isWholeAccess || fn.flags(user) & Flag.Volatile) needsMemory[used] = 1;
  });
  return fn.slots.filter((slot) => isScalar(slot.type) && !needsMemory[fn.slotAddress(slot)]);
}

/** Replaces slots of the kind that `findScalarSlots` gives by SSA values. One read before it is written reads as zero. */
export function promoteSlots(fn: IrFunction, slots: readonly Slot[]): void {
  if (slots.length === 0) return;
  const tree = new DominatorTree(fn);
  if (tree.order.length < fn.blocks.length) fn.removeUnreachableBlocks();
  const addresses = slots.map((slot) => fn.slotAddress(slot));
  const variables = slots.map(
    ({ type }): Variable => ({ type: type as Type, writers: [], readers: [], current: NO_VALUE }),
  );
  const numbers = intTable(fn.valueLimit);
  for (const [index, address] of addresses.entries()) numbers[address] = index + 1;
  const accessedBy = (instruction: Value): Variable | undefined => {
    const op = fn.op(instruction);
    const number = op === Op.Load || op === Op.Store ? numbers[fn.operand(instruction, 0)] : 0;
    return number > 0 ? variables[number - 1] : undefined;
  };

  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const variable = accessedBy(at);
      if (!variable || variable.writers.at(-1) === block) continue;
      if (fn.op(at) === Op.Store) variable.writers.push(block);
      else if (variable.readers.at(-1) !== block) variable.readers.push(block);
    }
  }
  rename(fn, tree, placeParameters(fn, tree, variables), accessedBy);
  fn.slots = fn.slots.filter((slot) => !numbers[fn.slotAddress(slot)]);
}

function dominanceFrontiers(fn: IrFunction, tree: DominatorTree): (Block[] | undefined)[] {
  const frontiers: (Block[] | undefined)[] = new Array(fn.blockLimit).fill(undefined);
  for (const block of tree.order) {
    if (block.predecessors.length < 2) continue;
    const stop = tree.parent(block);
    for (const edge of block.predecessors) {
      for (let runner: Block | undefined = edge.from; runner && runner !== stop; runner = tree.parent(runner)) {
        const frontier = frontiers[runner.id];
        if (frontier?.at(-1) === block) break;
        if (frontier) frontier.push(block);
        else frontiers[runner.id] = [block];
      }
    }
  }
  return frontiers;
}

/** Gives, by block id, the variables that the block's newest parameters stand for. */
function placeParameters(fn: IrFunction, tree: DominatorTree, variables: Variable[]): (Variable[] | undefined)[] {
  const frontiers = dominanceFrontiers(fn, tree);
  const placed: (Variable[] | undefined)[] = new Array(fn.blockLimit).fill(undefined);
  const liveness = new Liveness(tree.graph);
  let allowance = LIVENESS_EFFORT * fn.blocks.length;
  for (const variable of variables) {
    const { writers, readers } = variable;
    const hasOneDominatingWriter =
      writers.length === 1 && readers.every((reader) => reader !== writers[0] && tree.dominates(writers[0], reader));
    if (readers.length === 0 || hasOneDominatingWriter) continue;
    liveness.start();
    for (const writer of writers) liveness.write(writer);
    for (const reader of readers) liveness.read(reader);
    const limit = Math.max(allowance, LIVENESS_EFFORT);
    const liveCount = liveness.solve(limit).length;
    allowance -= liveCount;
    // A new parameter is one more definition, so `writers` grows as it is walked.
    for (const writer of writers) {
      for (const join of frontiers[writer.id] ?? []) {
        if (placed[join.id]?.at(-1) === variable || (liveCount <= limit && !liveness.isLiveIn(join))) continue;
        fn.addParameter(join, variable.type);
        placed[join.id] ??= [];
        placed[join.id]?.push(variable);
        if (!liveness.isWrittenIn(join)) writers.push(join);
      }
    }
  }
  return placed;
}

function rename(
  fn: IrFunction,
  tree: DominatorTree,
  placed: (Variable[] | undefined)[],
  accessedBy: (instruction: Value) => Variable | undefined,
): void {
  const shadowedVariables: Variable[] = [];
  const shadowedValues: Value[] = [];
  const shadowedAfter = intTable(fn.blockLimit);
  const read = (variable: Variable): Value => variable.current || fn.constant(variable.type, 0);
  const write = (variable: Variable, value: Value): void => {
    shadowedVariables.push(variable);
    shadowedValues.push(variable.current);
    variable.current = value;
  };

  for (const block of tree.preorder) {
    const parent = tree.parent(block);
    const depth = parent ? shadowedAfter[parent.id] : 0;
    while (shadowedValues.length > depth) (shadowedVariables.pop() as Variable).current = shadowedValues.pop() as Value;

    const merged = placed[block.id] ?? [];
    for (let index = 0; index < merged.length; index++) {
      write(merged[index], block.parameters[block.parameters.length - merged.length + index]);
    }
    for (let at = block.first; at; at = fn.next(at)) {
      const variable = accessedBy(at);
      if (!variable) continue;
      if (fn.op(at) === Op.Load) {
        fn.replace(at, read(variable));
      } else {
        write(variable, fn.operand(at, 1));
        fn.remove(at);
      }
    }
    for (const edge of block.successors) {
      const passed = placed[edge.to.id];
      if (!passed) continue;
      const values = edge.arguments;
      for (const variable of passed) values.push(read(variable));
    }
    shadowedAfter[block.id] = shadowedValues.length;
  }
}
