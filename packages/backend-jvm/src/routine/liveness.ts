import { Liveness as LivenessSolver } from '@callframe/ir/graph';
import { RoutineGraph } from './flow.ts';
import { type Block, handlerOf, type Routine, type Variable } from './routine.ts';
import { constant } from './steps.ts';

/** By block index, the variables whose values at the block's start may yet be read. */
export type Liveness = readonly (readonly Variable[])[];

/** Where a variable holds a value, as ascending pairs of a first position and a limit. */
export type Lifetime = number[];

/** Calls `visit` for each read and write in a block, in order. */
export function forEachAccess(block: Block, visit: (variable: Variable, writes: boolean) => void): void {
  for (const { from } of block.moves) visit(from, false);
  for (const { to } of block.moves) visit(to, true);
  for (const step of block.steps) {
    if (step.form === 'load' || step.form === 'store') visit(step.variable, step.form === 'store');
  }
}

/** With more variables than this live at the average block, a routine is crowded. */
const MOST_LIVE_VARIABLES = 200;

/**
 * The variables that outlive a block, each with the blocks that write it and those that read it before they write it.
 * These are the variables that are live at the start of some block.
 */
export function findSharedVariables({ blocks }: Routine): Map<Variable, { readers: Block[]; writers: Block[] }> {
  const accesses = new Map<Variable, { readers: Block[]; writers: Block[] }>();
  for (const block of blocks) {
    forEachAccess(block, (variable, writes) => {
      let known = accesses.get(variable);
      if (!known) {
        known = { readers: [], writers: [] };
        accesses.set(variable, known);
      }
      if (known.writers.at(-1) === block) return;
      if (writes) known.writers.push(block);
      else if (known.readers.at(-1) !== block) known.readers.push(block);
    });
  }
  return new Map([...accesses].filter(([, { readers }]) => readers.length > 0));
}

/** Gives each shared variable with the blocks at whose start it is live. */
function* solveEach(routine: Routine): Generator<[Variable, Block[]]> {
  const solver = new LivenessSolver(new RoutineGraph(routine));
  for (const [variable, { readers, writers }] of findSharedVariables(routine)) {
    solver.start();
    for (const writer of writers) solver.write(writer);
    for (const reader of readers) solver.read(reader);
    yield [variable, solver.solve()];
  }
}

/**
 * Whether so many variables are live that the liveness of all of them would take quadratic time and space. It stops
 * counting at the limit, so it takes linear time itself.
 */
export function hasTooManyLiveVariables(routine: Routine): boolean {
  if (routine.numbering.variableLimit <= MOST_LIVE_VARIABLES) return false;
  let room = MOST_LIVE_VARIABLES * routine.blocks.length;
  for (const [, blocks] of solveEach(routine)) {
    room -= blocks.length;
    if (room < 0) return true;
  }
  return false;
}

/**
 * The variables that are live at each block's start. Those that a long jump's handler reads count as live everywhere.
 */
export function findLiveness(routine: Routine): Liveness {
  const handler = handlerOf(routine);
  const liveness = routine.blocks.map((): Variable[] => []);
  for (const [variable, blocks] of solveEach(routine)) {
    for (const { index } of blocks) liveness[index].push(variable);
    if (!handler || liveness[handler.index].at(-1) !== variable) continue;
    for (const live of liveness.slice(1)) if (live.at(-1) !== variable) live.push(variable);
  }
  return liveness;
}

/**
 * The verifier refuses code that could read a local before writing it, so such variables are set to zero at the entry.
 */
export function initializeVariables(routine: Routine): void {
  const [entry] = routine.blocks;
  const unset = findLiveness(routine)[0].filter((variable) => !routine.parameters.includes(variable));
  entry.steps = [...unset.flatMap((variable) => [constant(variable.kind, 0), variable.store]), ...entry.steps];
}

/** A block has a position for reading its moves, one for writing them, and one for each step. */
export function findLifetimes(routine: Routine): Map<Variable, Lifetime> {
  const liveness = findLiveness(routine);
  const lifetimes = new Map<Variable, Lifetime>();
  // The walk goes backwards, so each lifetime is built in reverse.
  const cover = (variable: Variable, first: number, limit: number): void => {
    const lifetime = lifetimes.get(variable);
    if (!lifetime) lifetimes.set(variable, [limit, first]);
    else if (lifetime[lifetime.length - 1] <= limit) lifetime[lifetime.length - 1] = first;
    else lifetime.push(limit, first);
  };
  const limits = new Map<Variable, number>();
  const read = (variable: Variable, limit: number): void => {
    if (!limits.has(variable)) limits.set(variable, limit);
  };
  const write = (variable: Variable, position: number): void => {
    cover(variable, position, limits.get(variable) ?? position + 1);
    limits.delete(variable);
  };
  const end = routine.blocks.reduce((sum, { steps }) => sum + steps.length + 2, 0);
  let position = end;
  for (const { moves, steps, successors } of routine.blocks.toReversed()) {
    for (const { index } of successors) for (const variable of liveness[index]) read(variable, position);
    for (let index = steps.length - 1; index >= 0; index--) {
      const step = steps[index];
      if (step.form === 'load') read(step.variable, position);
      position--;
      if (step.form === 'store') write(step.variable, position);
    }
    position -= 2;
    for (const { to } of moves) write(to, position + 1);
    for (const { from } of moves) read(from, position + 1);
    for (const [variable, limit] of limits) cover(variable, position, limit);
    limits.clear();
  }
  for (const parameter of routine.parameters) cover(parameter, 0, 1);
  for (const lifetime of lifetimes.values()) lifetime.reverse();
  const handler = handlerOf(routine);
  if (handler) for (const variable of liveness[handler.index]) lifetimes.set(variable, [0, end]);
  return lifetimes;
}

/** The lifetime that covers both, unless they overlap. */
export function joinLifetimes(left: Lifetime, right: Lifetime): Lifetime | undefined {
  const joined: Lifetime = [];
  for (let inLeft = 0, inRight = 0; inLeft < left.length || inRight < right.length; ) {
    const takesLeft = inRight === right.length || (inLeft < left.length && left[inLeft] < right[inRight]);
    const first = takesLeft ? left[inLeft++] : right[inRight++];
    const limit = takesLeft ? left[inLeft++] : right[inRight++];
    const reached = joined.length > 0 ? joined[joined.length - 1] : -1;
    if (first < reached) return undefined;
    if (first === reached) joined[joined.length - 1] = limit;
    else joined.push(first, limit);
  }
  return joined;
}
