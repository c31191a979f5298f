import type { Module } from '@callframe/ir';
import type { FaultKind } from '@callframe/machine';

/** A program whose `main` takes nothing and returns 0 if all is well, else the number of the check that failed. */
export interface Case {
  readonly feature: string;
  readonly name: string;
  /** Set if the program must end in this fault instead. */
  readonly fault?: FaultKind;
  /** Whether it calls the C library. */
  readonly needsLibrary?: boolean;
  /** Fresh modules each time, since a build uses them up. */
  modules(): Module[];
  /** Describes the check with this number, for a report. */
  describe(check: number): string;
}
