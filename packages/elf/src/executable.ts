import type { ObjectSymbol } from '@callframe/object';

/** A range of memory to load. The part past its `bytes` is zero. */
export interface Segment {
  readonly address: number;
  readonly size: number;
  readonly fileOffset: number;
  /** A view of the file, not a copy. */
  readonly bytes: Uint8Array;
  readonly readable: boolean;
  readonly writable: boolean;
  readonly executable: boolean;
}

/** A named address in an executable. */
export interface ExecutableSymbol extends Pick<ObjectSymbol, 'name' | 'binding' | 'type' | 'size'> {
  readonly address: number;
}

/** A section of an executable, such as `.eh_frame` or `.debug_line`. */
export interface ExecutableSection {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  /** The contents. Those of a compressed section are expanded, and so are longer than `size`. */
  readonly bytes: Uint8Array;
}

/** A linked program, as a loader needs it. */
export interface Executable {
  /** The header's `e_machine`. With `wordSize`, it tells which `ElfProcessor` the program is for. */
  readonly machineNumber: number;
  readonly wordSize: 4 | 8;
  readonly entry: number;
  /** Whether addresses count from wherever the loader puts the program. */
  readonly positionIndependent: boolean;
  /** The dynamic loader that the program asks for; none in a static program. */
  readonly interpreter: string | undefined;
  /** Absent if the program does not say, which leaves it to the system's default for the processor. */
  readonly executableStack: boolean | undefined;
  readonly segments: readonly Segment[];
  /** For the auxiliary vector's `AT_PHDR`, `AT_PHENT` and `AT_PHNUM`. */
  readonly programHeaders: { readonly address: number; readonly entrySize: number; readonly count: number };
  /** Sorted by address; empty in a stripped program. */
  readonly symbols: readonly ExecutableSymbol[];
  readonly sections: readonly ExecutableSection[];
}
