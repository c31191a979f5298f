// Protection against stack clash. Below the stack lies a guard page that faults when touched. A frame larger than a
// page could skip it and land in other memory, so protected code lowers the stack pointer a page at a time, and
// touches each page as it goes.
import { addressOf, type CodeStream, immediate, Mnemonic, memory, type Operand } from '@callframe/isa-x86';
import { General, named } from './registers.ts';

export const PAGE_SIZE = 4096;
/** A move of up to this many bytes needs no probe. A push or a call comes before such moves can add up to a page. */
export const LONGEST_UNPROBED = 1024;
/** More pages than this are probed by a loop, where the unwind rules allow one. */
export const MOST_UNROLLED_PAGES = 4;

/** Touches the top of the stack without changing it. */
export function writeProbe(stream: CodeStream): void {
  stream.emit(Mnemonic.Or, memory(4, named(General.Sp, stream.mode / 8)), immediate(0));
}

function lower(stream: CodeStream, amount: Operand): void {
  stream.emit(Mnemonic.Sub, named(General.Sp, stream.mode / 8), amount);
}

/** Lowers the stack pointer by the amount in the register `size`, which it destroys. */
export function writeProbedAllocation(stream: CodeStream, size: Operand): void {
  const [again, rest] = [stream.newLabel(), stream.newLabel()];
  stream.label(again);
  writeProbe(stream);
  stream.emit(Mnemonic.Cmp, size, immediate(PAGE_SIZE));
  stream.emit(Mnemonic.Jb, addressOf(rest));
  lower(stream, immediate(PAGE_SIZE));
  stream.emit(Mnemonic.Sub, size, immediate(PAGE_SIZE));
  stream.emit(Mnemonic.Jmp, addressOf(again));
  stream.label(rest);
  lower(stream, size);
  writeProbe(stream);
}

/**
 * Lowers the stack pointer by a word and so many pages. In a prologue every register may hold an argument, so the loop
 * keeps its count on the stack: pushing the count on the next page is what touches that page.
 */
export function writeProbeLoop(stream: CodeStream, pages: number): void {
  const word = stream.mode / 8;
  const sp = named(General.Sp, word);
  const again = stream.newLabel();
  stream.emit(Mnemonic.Push, immediate(pages));
  stream.label(again);
  lower(stream, immediate(PAGE_SIZE - word));
  stream.emit(Mnemonic.Push, memory(word, sp, PAGE_SIZE - word));
  stream.emit(Mnemonic.Dec, memory(word, sp));
  stream.emit(Mnemonic.Jne, addressOf(again));
}
