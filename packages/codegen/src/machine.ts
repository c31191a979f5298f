import type { DataLayout, Signature, SourceRange, Type } from '@callframe/ir';
import type { CallingRules, CallPlan } from './calls/plan.ts';
import type { Register } from './machine-code.ts';

/** What the kit needs to know of a byte-addressed register machine whose stack grows down. */
export interface RegisterMachine<Rules extends CallingRules = CallingRules> {
  readonly name: string;
  readonly layout: DataLayout;
  /** The size of a pointer and of an integer register. */
  readonly word: number;
  readonly stackPointer: Register;
  readonly framePointer: Register;
  /** The register in which a call leaves the return address. Absent if a call pushes that address instead. */
  readonly linkRegister?: Register;
  /** What the stack pointer is a multiple of at every call. */
  readonly stackAlignment: number;
  /** What the stack pointer is a multiple of in a function that makes no call. */
  readonly leafStackAlignment: number;
  /**
   * Whether a function that keeps a frame pointer pushes the arguments of each call. Otherwise every function keeps
   * room for them at the bottom of its frame.
   */
  readonly pushesArguments: boolean;
  /** What the address of every instruction is a multiple of. */
  readonly instructionAlignment: number;
  /** The alignment of functions and hot loops in optimised code. */
  readonly codeAlignment: number;
  /** An array variable of at least this size is also aligned to it, if the ABI has such a rule. */
  readonly arrayAlignment?: number;
  /** The modifier that gives a thread-local variable's offset in its module's block, if debug information can use one. */
  readonly threadLocalModifier?: string;

  /** The class of the registers that hold a type, and the size of its spill slot. */
  describeType(type: Type): { readonly registerClass: number; readonly size: number };
  classOf(register: Register): number;
  /** The register's name at its full width, as the machine's emulator knows it. */
  nameOf(register: Register): string;
  dwarfNumberOf(register: Register): number;
  /** How many bytes of a preserved register a function must save. */
  savedSizeOf(register: Register): number;

  /** How a call is made. An unknown convention is a `CompileError` at `where`. */
  plan(signature: Signature, where?: SourceRange): CallPlan<Rules>;
  /** A quicker way to call the functions that only their own module calls, if the machine has one. */
  readonly privatePlan?: (signature: Signature) => CallPlan<Rules>;
}
