import type { ElfObject, ElfProcessor, LinkInput } from '@callframe/elf';
import { type BinaryStream, completeObject, type Stream } from '@callframe/object';
import type { AssemblerOptions } from '@callframe/object/assembler';
import type { Call } from './listings.ts';

/** A stream that encodes the instructions of `Out`, for an ELF object. */
export type ObjectStreamOf<Out extends Stream> = Out & BinaryStream<ElfProcessor>;

/** What assembling and linking need of a processor. `Out` is a stream that takes its instructions. */
export interface Toolchain<Out extends Stream = Stream> {
  readonly processor: ElfProcessor;
  createObjectStream(): ObjectStreamOf<Out>;
  assemble(source: string | Uint8Array, stream: Out, options: AssemblerOptions & { readonly file?: string }): void;
  /** What every program is linked with: `_start`, which calls `entry`, and the routines that a C library needs. */
  runtimeObject(entry: string): ElfObject;
  /** A `main` that makes a call by C's convention and returns its result, for the setting `call`. */
  callingObject(call: Call): ElfObject;
  /** Further code that a listing from a book expects to find. */
  supportFor?(listing: ElfObject): LinkInput[];
}

/** The object that some assembly makes. `file` names the source in diagnostics. */
export function assembleObject<Out extends Stream>(toolchain: Toolchain<Out>, source: string, file: string): ElfObject {
  const stream = toolchain.createObjectStream();
  toolchain.assemble(source, stream, { file });
  return completeObject(stream.finish());
}

/** Writes a routine of the runtime. It is weak and has its own section, so a program may replace it or go without. */
export function defineRoutine(stream: Stream, name: string, writeBody: () => void): void {
  stream.section(`.text.${name}`);
  stream.declare(name, { binding: 'weak', type: 'function' });
  stream.label(name);
  stream.unwind({ kind: 'startproc' });
  writeBody();
  stream.unwind({ kind: 'endproc' });
  stream.endSymbol(name);
}
