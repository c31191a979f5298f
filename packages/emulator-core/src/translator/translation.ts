import { FunctionBody, type FunctionType, type Instruction } from '@callframe/isa-wasm';

/*
 * Translated code refers to other functions and to its tables by name, as an object file does, and `link.ts` fills in
 * the numbers. So a translation can go into any module, in this run or a later one.
 */

export enum Reference {
  /** The target is a guest address. */
  Region,
  /** The target is an index in `routines`, or in `switchTables`. */
  Routine,
  SwitchTable,
}

/** A WebAssembly function with gaps. */
export interface Relocatable {
  readonly type: FunctionType;
  readonly code: Uint8Array;
  readonly hints: Uint8Array;
  /** Three numbers for each gap: its offset in `code`, a `Reference`, and the target. */
  readonly gaps: readonly number[];
  readonly routines: readonly Relocatable[];
  readonly switchTables: readonly Uint8Array[];
}

/** A region's function, and what it depends on. */
export interface Translation extends Relocatable {
  readonly root: number;
  /** The places at which it can start. */
  readonly entries: readonly (readonly [address: number, route: number])[];
  /** The pages of the instructions that it was made from, and those that it reads and writes without a check. */
  readonly codePages: readonly number[];
  readonly readPages: readonly number[];
  readonly writtenPages: readonly number[];
}

/** A gap holds a number in LEB128, padded to this many bytes. */
const gapSize = 5;

export function fillGap(code: Uint8Array, offset: number, value: number): void {
  for (let index = 0; index < gapSize; index++)
    code[offset + index] = ((value >>> (7 * index)) & 0x7f) | (index < gapSize - 1 ? 0x80 : 0);
}

export class RelocatableBody extends FunctionBody {
  readonly routines: Relocatable[] = [];
  readonly switchTables: Uint8Array[] = [];
  private readonly gaps: number[] = [];

  /** Writes an instruction whose immediate is a gap. */
  refer(instruction: Instruction, kind: Reference, target: number): void {
    this.emit(instruction, 2 ** (7 * (gapSize - 1)));
    this.gaps.push(this.size - gapSize, kind, target);
  }

  finish(): Relocatable {
    const { type, routines, switchTables } = this;
    const code = this.encode();
    const start = code.length - 1 - this.size;
    const gaps = this.gaps.map((number, index) => (index % 3 === 0 ? start + number : number));
    return { type, code, hints: this.encodeHints(), gaps, routines, switchTables };
  }
}
