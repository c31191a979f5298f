import type { Archive, ArchiveMember } from '../archive.ts';
import type { ElfObject, ElfProcessor } from '../processor.ts';

/** A library whose members are made only when a link needs them. Asked twice for one member, it gives the same object. */
export interface OnDemandLibrary {
  memberDefining(symbol: string): ArchiveMember | undefined;
}

/** Something to link: an object or an archive, either already read or as the bytes of its file. */
export interface LinkInput {
  readonly name: string;
  readonly content: ElfObject | Archive | OnDemandLibrary | Uint8Array;
  /** Links every member of an archive, as `--whole-archive` does. */
  readonly wholeArchive?: boolean;
  /** Neighbouring inputs with the same number are searched repeatedly, as between `--start-group` and `--end-group`. */
  readonly group?: number;
  /** Reads a member of a thin archive, by a path that already includes the folder of `name`. */
  readonly readMember?: (path: string) => Uint8Array | undefined;
}

/** A constant, or the address of `symbol` plus a constant. */
export interface SymbolDefinition {
  readonly name: string;
  readonly symbol?: string;
  readonly addend: number;
}

/** How to link. The options of GNU ld that do the same are in brackets. */
export interface LinkOptions {
  /** The processor that every input must be for. It may be left out if an input is an object that has been read. */
  readonly processor?: ElfProcessor;
  /** The symbol where the program starts; `_start` if absent (`-e`). */
  readonly entry?: string;
  /** Symbols to link in even if nothing refers to them. Each must be defined (`--require-defined`). */
  readonly keep?: readonly string[];
  /** Like `keep`, but a symbol that no input defines is no error (`-u`). */
  readonly keepIfDefined?: readonly string[];
  /** Symbols to define, in place of any definition in the inputs (`--defsym`). */
  readonly define?: readonly SymbolDefinition[];
  /** For each `f`, sends undefined references to `f` to `__wrap_f`, and those to `__real_f` to `f` (`--wrap`). */
  readonly wrap?: readonly string[];
  /** Takes the first of several definitions, instead of reporting them (`-z muldefs`). */
  readonly allowsDuplicates?: boolean;
  /** Keeps the sections that nothing uses (`--no-gc-sections`). */
  readonly keepsUnused?: boolean;
  /** Leaves out debug information (`-S`), or that and the symbol table (`-s`). */
  readonly strip?: 'debug' | 'all';
  /** Leaves local symbols out of the symbol table (`-x`). */
  readonly discardsLocals?: boolean;
  /** Whether the stack is executable. If absent, it is when an object asks for that (`-z execstack`). */
  readonly executableStack?: boolean;
  /**
   * Puts the data that only start-up code writes on separate pages, which that code then makes read-only (`-z relro`).
   */
  readonly relro?: boolean;
  /** Pads the file so that no page of code holds anything else (`-z separate-code`). */
  readonly separateCode?: boolean;
  /** Adds a note that identifies the program: a hash of the file, or the given bytes (`--build-id`). */
  readonly buildId?: 'sha1' | 'md5' | Uint8Array;
  /** The address of the program's first byte, instead of the processor's usual one (`-Ttext-segment`). */
  readonly imageBase?: number;
  /** The page size that segments are aligned for, instead of the processor's (`-z max-page-size`). */
  readonly pageSize?: number;
}
