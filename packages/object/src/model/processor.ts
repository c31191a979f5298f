import type { Fixup } from './immediate.ts';
import type { RelocationKind } from './relocation-kind.ts';
import type { UnwindRule } from './unwind-rule.ts';

/** What streams and tables need to know of a little-endian processor. A file format asks for more: see `ElfProcessor`. */
export interface Processor {
  /** For messages. */
  readonly name: string;
  /** The size of an address in bytes. */
  readonly wordSize: 4 | 8;
  /** The DWARF number of the register, real or not, that holds the return address. */
  readonly returnAddressRegister: number;
  /** The unwind rules that hold at the first instruction of every function. */
  readonly entryUnwindRules: readonly UnwindRule[];
  /**
   * The relocation for `size` bytes of data, if the processor has one. `isRelative` asks for the distance from the
   * field. `fixup` is absent for a plain address.
   */
  dataRelocation(size: number, isRelative: boolean, fixup?: Fixup): RelocationKind | undefined;
  /** Fills a range of code with instructions that do nothing. */
  padCode(bytes: Uint8Array, start: number, end: number): void;
}
