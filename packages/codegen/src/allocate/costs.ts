import { Access } from '../machine-code.ts';
import type { Bundle } from './bundles.ts';
import type { Numbering } from './numbering.ts';

/** The cost of saving and restoring a preserved register, once for each call of the function. All costs count loads. */
export const PRESERVE_COST = 1.5;
const FOLDED_READ_COST = 0.7;

/**
 * How much one use adds to the cost of spilling a bundle. The definition of a rematerialisable value has a negative
 * cost, since spilling removes it.
 */
export function useCost({ code, frequencies }: Numbering, bundle: Bundle, use: number): number {
  const access = code.accesses[use];
  if (access & Access.Write) return bundle.home < 0 ? -frequencies[use] : frequencies[use];
  return access & Access.Foldable ? FOLDED_READ_COST * frequencies[use] : frequencies[use];
}

/**
 * The cost of storing a bundle when it leaves a register. A value that is written once is stored at most once, however
 * often it leaves.
 */
export function storeCost(bundle: Bundle): number {
  if (bundle.home < 0) return 0;
  return bundle.writeCount > 1 ? 0.9 : 0.25;
}
