import { State } from '../memory/layout.ts';
import { type Expression, I32, loadRaw } from '../tree/expression.ts';
import { Flow } from '../tree/operation.ts';
import { Slot, variable } from '../tree/variables.ts';
import { longestBlock, type Region } from './region.ts';

/*
 * Fuel counts the instructions that may still run. Translated code does not charge for each block as it goes. Each place
 * has a constant debt: the instructions that have run since the last charge. The fuel changes only on an edge between
 * places whose debts disagree, and when control leaves the region.
 */

export const fuel: Expression = variable(Slot.Fuel, I32);
export const storedFuel: Expression = loadRaw('i32.load', State.Fuel);

/** An exit carries the debt in this many bits. */
export const debtBits = 9;

/** The fuel is tested at calls, returns and loop headers, and wherever this many instructions have run without a test. */
const longestUntestedPath = 256;

/** How far translated code may run on after its fuel is gone. */
export const fuelOverdraft = longestUntestedPath + longestBlock;

/** Chooses the blocks that start with a test of the fuel. */
export function placeFuelTests({ blocks }: Region): void {
  const untestedAtEnd: number[] = [];
  for (const block of blocks) {
    const { predecessors, parent, steps } = block;
    const untested = predecessors.reduce((most, { position }) => Math.max(most, untestedAtEnd[position] ?? 0), 0);
    block.testsFuel = parent?.header === block || untested > longestUntestedPath;
    const calls = steps.at(-1)?.operation.flow === Flow.Call;
    untestedAtEnd.push(calls ? 0 : (block.testsFuel ? 0 : untested) + steps.length);
  }
}
