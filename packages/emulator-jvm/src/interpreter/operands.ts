/* The operands that a mnemonic implies, such as the 1 of `iconst_1`. */
import type { Mnemonic } from '@callframe/isa-jvm';
import type { Value } from '../heap/objects.ts';

/** For each stack instruction: how many slots it pops, and which of those it pushes, with the deepest as 0. */
export const SHUFFLES: Readonly<Partial<Record<Mnemonic, { pops: number; pushes: readonly number[] }>>> = {
  nop: { pops: 0, pushes: [] },
  pop: { pops: 1, pushes: [] },
  pop2: { pops: 2, pushes: [] },
  dup: { pops: 1, pushes: [0, 0] },
  dup_x1: { pops: 2, pushes: [1, 0, 1] },
  dup_x2: { pops: 3, pushes: [2, 0, 1, 2] },
  dup2: { pops: 2, pushes: [0, 1, 0, 1] },
  dup2_x1: { pops: 3, pushes: [1, 2, 0, 1, 2] },
  dup2_x2: { pops: 4, pushes: [2, 3, 0, 1, 2, 3] },
  swap: { pops: 2, pushes: [1, 0] },
};

const RELATIONS: Readonly<Record<string, string>> = { eq: '===', ne: '!==', lt: '<', le: '<=', gt: '>', ge: '>=' };

export function localWidth(mnemonic: Mnemonic): number {
  return mnemonic[0] === 'l' || mnemonic[0] === 'd' ? 2 : 1;
}

/** The slots that `iconst_1` and its kin push. */
export function impliedConstant(mnemonic: Mnemonic): Value[] | undefined {
  if (!mnemonic.startsWith('const_', 1)) return undefined;
  if (mnemonic === 'aconst_null') return [null];
  const value = mnemonic === 'iconst_m1' ? -1 : Number(mnemonic.at(-1));
  return localWidth(mnemonic) === 2 ? [value, 0] : [value];
}

/** A branch's test as a JavaScript operator. `against` is the second operand, if that is not on the stack. */
export function branchCondition(mnemonic: Mnemonic): { relation: string; against?: 0 | null } {
  if (mnemonic.endsWith('null')) return { relation: mnemonic === 'ifnull' ? '===' : '!==', against: null };
  return { relation: RELATIONS[mnemonic.slice(-2)], against: mnemonic[2] === '_' ? undefined : 0 };
}

/** The descriptor of what `iaload`, `iastore` and their kin move, with `A` for a reference. */
export function elementType(mnemonic: Mnemonic): string {
  return mnemonic[0] === 'l' ? 'J' : mnemonic[0].toUpperCase();
}
