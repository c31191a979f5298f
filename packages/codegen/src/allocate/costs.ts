import { Access } from '../machine-code.ts';
import type { Numbering } from './numbering.ts';
import type { Web } from './webs.ts';

/** Costs are in loads. Saving and restoring a preserved register, once for each call of the function: */
export const PRESERVE_COST = 1.5;
const FOLDED_READ_COST = 0.7;

/** What one use of a web adds to the cost of living in memory. It is negative for a recipe's needless making. */
export function useCost({ code, frequencies }: Numbering, web: Web, use: number): number {
  const access = code.accesses[use];
  if (access & Access.Write) return web.home < 0 ? -frequencies[use] : frequencies[use];
  return access & Access.Foldable ? FOLDED_READ_COST * frequencies[use] : frequencies[use];
}

/** What it costs to leave a register. A value that is written once is stored at most once, however often it leaves. */
export function storeCost(web: Web): number {
  if (web.home < 0) return 0;
  return web.writeCount > 1 ? 0.9 : 0.25;
}
