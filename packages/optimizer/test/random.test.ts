import { expect, it } from 'vitest';
import { checkRandomProgram } from './behaviour.ts';
import { MACHINES } from './machines.ts';

const SEEDS = Number(process.env.OPTIMIZER_SEEDS ?? 60);

it.each(Object.keys(MACHINES))('keeps the behaviour of random programs on the %s machine', (name) => {
  const count = name === 'tiny' ? SEEDS / 4 : SEEDS;
  for (let seed = 1; seed <= count; seed++) expect(() => checkRandomProgram(MACHINES[name], seed)).not.toThrow();
});
