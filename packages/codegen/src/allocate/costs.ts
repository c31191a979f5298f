import { Access } from '../machine-code.ts';
import type { Bundle } from './bundles.ts';
import type { Numbering } from './numbering.ts';

/** Costs are in loads. Saving and restoring a preserved register, once for each call of the function: */
export const PRESERVE_COST = 1.5;
const FOLDED_READ_COST = 0.7;

/** What one use of a bundle adds to the cost of living in memory. Defining a remat counts as negative, since in memory it is never defined. */
export function useCost({ code, frequencies }: Numbering, bundle: Bundle, use: number): number {
  const access = code.accesses[use];
  if (access & Access.Write) return bundle.home < 0 ? -frequencies[use] : frequencies[use];
  return access & Access.Foldable ? FOLDED_READ_COST * frequencies[use] : frequencies[use];
}

/** What it costs to leave a register. A value that is written once is stored at most once, however often it leaves. */
export function storeCost(bundle: Bundle): number {
  if (bundle.home < 0) return 0;
  return bundle.writeCount > 1 ? 0.9 : 0.25;
}
