import type { RelocationKind } from '../model/relocation-kind.ts';

/** One encoding of a direct branch. It may be several instructions. */
export interface BranchForm {
  /** The encoding, with zeros in the field. */
  readonly bytes: readonly number[];
  /** Where the relocation applies, in `bytes`. */
  readonly fieldOffset: number;
  /** How the distance from the field to the target is stored. */
  readonly relocation: RelocationKind;
  /** Added to that distance, for a processor that counts from elsewhere, such as the next instruction. */
  readonly addend: number;
}

/** A branch that layout sizes: it has the short form if that reaches its target, and otherwise the long one. */
export interface RelaxableBranch {
  readonly short: BranchForm;
  readonly long: BranchForm;
}
