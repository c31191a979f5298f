import { Liveness } from '../graph/liveness.ts';
import type { Block, Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Op } from '../model/opcodes.ts';
import { isTerminator } from '../model/traits.ts';
import { BlockGraph } from './control-flow.ts';
/**
 * For each instruction that `isChosen` accepts, the tracked values that are live across it, if there are any. A tracked
 * slot's address stands for its variable, which a `store` writes and a `load` reads. Every block must be reachable.
 */
export function findLiveAcross(
  fn: IrFunction,
  isTracked: (value: Value) => boolean,
  isChosen: (instruction: Value) => boolean,
): Map<Value, Value[]> {
  const writtenBy = (at: Value): Value =>
    fn.op(at) === Op.Store && fn.op(fn.operand(at, 0)) === Op.Slot ? fn.operand(at, 0) : at;
  const readBy = (at: Value): Value[] => {
    if (fn.op(at) === Op.Result) return [];
    const passed = isTerminator(fn.op(at)) ? fn.blockOf(at).successors.flatMap((edge) => edge.arguments) : [];
    return [...fn.operands(at), ...passed].filter((value) => isTracked(value) && value !== writtenBy(at));
  };

  /** Steps back over a block, and leaves in `live` what is live at its start. */
  const walkBack = (block: Block, live: Set<Value>, visit: (at: Value) => void): Set<Value> => {
    for (let at = block.last; at; at = fn.previous(at)) {
      live.delete(writtenBy(at));
      visit(at);
      for (const value of readBy(at)) live.add(value);
    }
    for (const parameter of block.parameters) live.delete(parameter);
    return live;
  };

  const accesses = new Map<Value, { readers: Block[]; writers: Block[] }>();
  const note = (value: Value, role: 'readers' | 'writers', block: Block): void => {
    if (!isTracked(value)) return;
    if (!accesses.has(value)) accesses.set(value, { readers: [], writers: [] });
    accesses.get(value)?.[role].push(block);
  };
  for (const block of fn.blocks) {
    for (const parameter of block.parameters) note(parameter, 'writers', block);
    for (const value of walkBack(block, new Set(), (at) => note(writtenBy(at), 'writers', block)))
      note(value, 'readers', block);
  }

  const liveOut = new Map(fn.blocks.map((block) => [block, new Set<Value>()]));
  const liveness = new Liveness(new BlockGraph(fn));
  for (const [value, { readers, writers }] of accesses) {
    liveness.start();
    for (const block of writers) liveness.write(block);
    for (const block of readers) liveness.read(block);
    for (const { predecessors } of liveness.solve()) for (const { from } of predecessors) liveOut.get(from)?.add(value);
  }

  const across = new Map<Value, Value[]>();
  for (const [block, live] of liveOut) {
    walkBack(block, live, (at) => {
      if (live.size > 0 && isChosen(at)) across.set(at, [...live]);
    });
  }
  return across;
}
