// What a caller needs to know of a callee. `calls/infer-attributes.ts` computes it, and `calls.ts` looks it up.

/** Parts of memory, a bit each. Each private global gets one of the bits from `FirstGlobal` up, and may share it. */
export enum MemoryRegion {
  None = 0,
  /** The objects that the function's own pointer parameters point into. */
  Arguments = 1,
  /** Whatever any escaped address may reach, and the world outside the program. */
  Shared = 2,
  FirstGlobal = 4,
  All = -1,
}

/** What a call to a function may do. */
export interface Summary {
  readonly reads: MemoryRegion;
  readonly writes: MemoryRegion;
  /** A bit for each parameter whose address may outlive the call, or come back as its result. */
  readonly captures: number;
  /** `always` also means that the call makes no volatile access, so an instruction that may fault can move above it. */
  readonly returns: 'always' | 'maybe' | 'never';
}
