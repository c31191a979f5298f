// What selection hands to the writer: instructions as the assembler has them, but with virtual registers and with places
// in a frame that is not yet laid out.
import { Access, type FramePlace, type Register } from '@callframe/codegen';
import type { CodeStream, Immediate, Label, Operand, Shift, View } from '@callframe/isa-aarch64';

/** A register operand of one instruction. With `lane` it is that lane, and as a `list` it is written in braces. */
export interface Use {
  readonly kind: 'use';
  readonly register: Register;
  readonly view: View;
  readonly access: Access;
  readonly lane: number | 'list' | undefined;
  /** Its number among the kit's operands, by which the writer learns the register that it was given. */
  operand: number;
}

export function use(register: Register, view: View, access: Access = Access.Read, lane?: Use['lane']): Use {
  return { kind: 'use', register, view, access, lane, operand: 0 };
}

export function def(register: Register, view: View): Use {
  return use(register, view, Access.Write);
}

/** `base + offset`, where the base is a register or a place on the stack. */
export class Address {
  constructor(
    readonly base: Register | FramePlace,
    readonly offset: number = 0,
  ) {}

  plus(offset: number): Address {
    return new Address(this.base, this.offset + offset);
  }
}

/** The memory operand of an access of `size` bytes. Only a base that is a register has an index or a symbolic offset. */
export interface Place {
  readonly kind: 'place';
  readonly size: number;
  readonly base: Use | FramePlace;
  readonly offset: number | Immediate;
  readonly index?: Use;
  readonly shift?: Shift;
}

/** An operand before register allocation. */
export type Argument = Operand | Use | Place;

/** Whether a load or store of `size` bytes can hold an offset: nine signed bits, or twelve that count whole accesses. */
export function fitsAccess(offset: number, size: number): boolean {
  return (offset >= -256 && offset < 256) || (offset >= 0 && offset % size === 0 && offset < 4096 * size);
}

/** Whether `add`, `sub` and `cmp` can hold a constant: twelve bits, perhaps shifted by twelve, of either sign. */
export function fitsSum(value: number): boolean {
  const magnitude = Math.abs(value);
  return magnitude < 4096 || (magnitude % 4096 === 0 && magnitude < 2 ** 24);
}

/** A value that the writer can make in any register, with no other but x17. */
export type Remat =
  | { readonly kind: 'integer'; readonly value: number | bigint; readonly size: number }
  /** A float or vector that one instruction makes, or that is loaded from the constant pool. */
  | { readonly kind: 'move'; readonly mnemonic: string; readonly view: View; readonly source: Operand }
  | { readonly kind: 'pooled'; readonly label: string; readonly size: number }
  /** A symbol's address, or just the 4 KiB page that it lies in. */
  | { readonly kind: 'symbol' | 'page'; readonly name: string; readonly offset: number }
  /** The address of a place on the stack, or what it holds. */
  | { readonly kind: 'address' | 'load'; readonly place: FramePlace; readonly size: number };

/** The kinds of machine instruction. */
export enum Opcode {
  /** The kit's `COPY`. */
  Copy,
  Plain,
  /** One that the peephole optimiser must move nothing across, such as a call or a volatile access. */
  Ordered,
  /** Whatever its `expand` writes. */
  Expansion,
  /** Removes the frame first. */
  Leave,
}

/** What an expansion can ask of the writer. */
export interface ExpansionWriter {
  readonly stream: CodeStream;
  /** The bytes at the bottom of the frame that hold the arguments of calls. */
  readonly outgoingSize: number;
  emit(mnemonic: string, ...operands: Argument[]): void;
  resolve(argument: Argument): Operand;
  /** Makes a value in a machine register. */
  materialize(to: Register, remat: Remat): void;
  /** Writes a conditional branch to out-of-line code that ends the program. */
  failIf(failure: Failure, mnemonic: string, ...operands: Argument[]): void;
  /** Defines a new label here. */
  here(): Label;
}

export type Failure = 'division-by-zero' | 'canary';

/** What is kept for each machine instruction. */
export interface Detail {
  readonly mnemonic: string;
  readonly operands: readonly Argument[];
  /** Writes the code of a rare operation, which may have branches of its own, in at most `length` instructions. */
  readonly expand?: (writer: ExpansionWriter) => void;
  readonly length?: number;
}
