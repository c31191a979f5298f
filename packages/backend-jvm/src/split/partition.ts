// The fallback that can split any routine. Each run of blocks becomes a method, which takes the number of the block to
// start at and returns the number of the block to go on with. The routine itself only calls one such method after
// another. Variables that outlive a block are kept in an area of the shadow stack.
import { alignUp } from '@callframe/ir';
import { arrange, RoutineGraph, switchOn } from '../routine/flow.ts';
import { findSharedVariables } from '../routine/liveness.ts';
import { Block, handlerOf, type Routine, type Step } from '../routine/routine.ts';
import { integer, invoke, plain, plus, putStatic, sizeOfBlock } from '../routine/steps.ts';
import { STACK_ALIGNMENT } from '../runtime/memory.ts';
import { accessorName } from '../select/operations.ts';
import type { SplitContext } from './context.ts';

const CELL_SIZE = 8;
/** The bytes that a part may need to enter or leave along one edge. */
const EDGE_SIZE = 10;

export function partition(routine: Routine, limit: number, context: SplitContext): Routine[] {
  const { numbering, parameters, blocks } = routine;
  const { runtime } = context;
  const area = numbering.variable('I');
  const next = numbering.variable('I');
  const held = [...findSharedVariables(routine).keys()];
  const cells = new Map(held.map((variable, index) => [variable, index * CELL_SIZE]));
  const throughMemory = (step: Step): Step[] => {
    if ((step.form !== 'load' && step.form !== 'store') || !cells.has(step.variable)) return [step];
    const { kind, load, store } = step.variable;
    const address = [area.load, ...plus(cells.get(step.variable) ?? 0)];
    if (step.form === 'load') return [...address, runtime.call(accessorName('get', kind))];
    return [store, ...address, load, runtime.call(accessorName('put', kind))];
  };
  for (const block of blocks) block.steps = block.steps.flatMap(throughMemory);

  // The handler and the return stay in the original routine, since neither would work from a method that it calls.
  const handler = handlerOf(routine);
  if (handler) blocks[0].goTo(blocks[0].successors[0]);
  const last = blocks.find(({ exit }) => exit.kind === 'return');
  const runs = cutIntoRuns(
    blocks.filter((block) => block !== handler && block !== last),
    limit,
  );
  const numbers = new Map(blocks.map((block) => [block, block.index]));
  const numberOf = (block: Block): number => (block === last ? -1 : (numbers.get(block) ?? 0));
  const { predecessors } = new RoutineGraph(routine);
  const dispatch = new Block([next.load]);

  const parts = runs.map((run): Routine => {
    const members = new Set(run);
    const entries = run.filter(({ index }) => index === 0 || predecessors[index].some((from) => !members.has(from)));
    const cases = entries.map((block) => [numberOf(block), block] as const);
    const leave = (to: Block): Block => new Block([integer(numberOf(to))]).end({ kind: 'return' });
    for (const block of run) block.successors = block.successors.map((to) => (members.has(to) ? to : leave(to)));
    const entry = switchOn(new Block(), [next.load], cases.slice(1), entries[0]);
    return { method: context.newMethod('(II)I'), numbering, parameters: [area, next], result: 'I', blocks: [entry] };
  });
  const callAmong = (first: number, end: number): Block => {
    const middle = (first + end) >> 1;
    if (middle === first)
      return new Block([area.load, next.load, invoke(parts[first].method), next.store]).goTo(dispatch);
    const test = new Block([next.load, integer(numberOf(runs[middle][0]))]);
    return test.end({ kind: 'if', mnemonic: 'if_icmplt' }, callAmong(first, middle), callAmong(middle, end));
  };

  const size = alignUp(held.length * CELL_SIZE, STACK_ALIGNMENT);
  last?.steps.push(area.load, ...plus(size), putStatic(runtime.field('$stack')));
  const end = last ?? new Block(plain('aconst_null')).end({ kind: 'throw' });
  dispatch.end({ kind: 'if', mnemonic: 'iflt' }, end, callAmong(0, parts.length));
  const entry = new Block([integer(size), runtime.call('$reserve'), area.store, integer(0), next.store]).goTo(dispatch);
  for (const parameter of parameters) entry.steps.push(parameter.load, ...throughMemory(parameter.store));
  if (handler) {
    handler.steps.push(integer(numberOf(handler.successors[0])), next.store);
    entry.end({ kind: 'try' }, dispatch, handler.goTo(dispatch));
  }
  routine.blocks = [entry];
  for (const each of [routine, ...parts]) arrange(each);
  return parts;
}

function cutIntoRuns(blocks: readonly Block[], limit: number): Block[][] {
  const runs: Block[][] = [];
  let room = 0;
  for (const block of blocks) {
    const size = sizeOfBlock(block) + EDGE_SIZE * (1 + block.successors.length);
    if (size > room) {
      runs.push([]);
      room = limit;
    }
    runs[runs.length - 1].push(block);
    room -= size;
  }
  return runs;
}
