import type { Instruction, ProcessorCalls, Register, StackShape } from '@callframe/machine';
import { evaluate } from '../interpreter/evaluate.ts';
import type { Value } from '../interpreter/meanings.ts';
import type { AddressSpace } from '../memory/address-space.ts';
import { State } from '../memory/layout.ts';
import type { Expression } from '../tree/expression.ts';
import { allFlags, explicitKind, type FlagModel, queryFlags } from '../tree/flags.ts';
import { setToleratedHazards } from '../tree/float-checks.ts';
import type { Operation } from '../tree/operation.ts';
import { Slot } from '../tree/variables.ts';

/** Where a C function finds its scalar arguments and leaves its result. Registers are given by number. */
export interface FunctionConvention {
  readonly integerRegisters: readonly number[];
  readonly floatRegisters: readonly number[];
  /** For the low and the high word of an integer. */
  readonly resultRegisters: readonly number[];
  /** Whether the nth argument takes the nth register of its class, instead of the next free one. */
  readonly isPositional?: boolean;
  /** The bytes that a caller leaves free below the stack arguments. */
  readonly shadowSpace?: number;
  readonly calleePops?: boolean;
  /** Where a variadic function expects the count of the vector registers in use. */
  readonly vectorCountRegister?: number;
}

/** Reads and writes one register. */
export interface RegisterAccess {
  get(): bigint;
  set(value: bigint): void;
}

/** The fixed facts of a little-endian processor with up to 32 general and 32 vector registers. */
export interface Architecture {
  /** The size of a pointer and of a general register: 4 or 8 bytes. */
  readonly wordSize: number;
  /** In bytes. */
  readonly longestInstruction: number;
  /** The names of the general and of the vector registers, by number. */
  readonly registerNames: readonly string[];
  readonly vectorNames: readonly string[];
  /** The number of a general register. */
  readonly stackPointer: number;
  /** The general register in which a call leaves its return address. Absent if a call pushes that. */
  readonly linkRegister?: number;
  /** Set if dividing by zero is no fault. Compiled code then tests the divisor, and sends itself `SIGFPE`. */
  readonly dividesByZero?: boolean;
  readonly stack: StackShape;
  readonly calls: Omit<ProcessorCalls, 'kind' | 'linkRegister'>;
  /** By name, with the usual one first. */
  readonly conventions: Readonly<Record<string, FunctionConvention>>;
  readonly programCounterName: string;
  readonly flags: FlagModel;
}

/** What a viewer needs to know of an instruction that its statements do not tell. */
export interface InstructionFacts extends Pick<Instruction, 'effect'> {
  /** A direct jump or call ends in its target, which the viewer replaces with a name. */
  readonly text: string;
  /** Whether it also reads the place in memory that it writes. */
  readonly updatesMemory?: boolean;
  /** Set if its meaning reads the register that it writes, but the old value is of no use to the program. */
  readonly ignoresDestination?: boolean;
  /** The registers that it uses outside the general and vector banks. */
  readonly others?: Pick<Instruction, 'reads' | 'writes'>;
}

/** A range of code addresses. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** The places to which an indirect jump probably goes. Jumps through one table share one of these. */
export interface JumpTable {
  readonly address: number;
  readonly targets: readonly number[];
}

const allFlagsQuery = queryFlags(allFlags);

/**
 * A guest's registers and memory, as code written in TypeScript sees them. A guest extends this class with its decoder,
 * and keeps any further registers in `state`, from `State.Guest` on, where trees and snapshots can reach them.
 */
export abstract class Processor<Decoded = unknown> {
  /** The syntax that `describe` is to write, if not the usual one. */
  syntax: string | undefined;
  readonly wordSize: number;
  readonly flagModel: FlagModel;
  /** The interpreter's values of temporaries, by slot. */
  readonly temporaries: Value[] = new Array(Slot.End).fill(0n);
  programCounter = 0;
  steps = 0;

  constructor(
    readonly architecture: Architecture,
    readonly memory: AddressSpace,
  ) {
    this.wordSize = architecture.wordSize;
    this.flagModel = architecture.flags;
  }

  /** The meaning of the instruction that `bytes` start with, or undefined if the processor has no such instruction. */
  abstract decode(bytes: Uint8Array, address: number): Operation<Decoded> | undefined;

  abstract describe(operation: Operation<Decoded>): InstructionFacts;

  /** Every register that a viewer should show. */
  abstract registers(): Register[];

  /**
   * Enters a guess in `tables` for each of `jumps` that it recognises, among the `operations` found so far in a function.
   * A guess only says which blocks to translate along with the jump, so a wrong or missing one costs nothing but time.
   */
  guessJumpTables?(
    jumps: readonly Operation<Decoded>[],
    operations: ReadonlyMap<number, Operation<Decoded>>,
    tables: Map<Operation<Decoded>, JumpTable>,
    extent: Extent,
  ): void;

  /** Told that the present thread is about to lose the processor to another. */
  preempted?(): void;

  /** A register by name. A guest that has more than the core knows overrides this. */
  findRegister(name: string): RegisterAccess | undefined {
    const { registerNames, vectorNames, programCounterName } = this.architecture;
    const [general, vector] = [registerNames.indexOf(name), vectorNames.indexOf(name)];
    if (general >= 0) return { get: () => this.register(general), set: (value) => this.setRegister(general, value) };
    if (vector >= 0) return { get: () => this.vector(vector), set: (value) => this.setVector(vector, value) };
    if (name !== programCounterName) return undefined;
    return {
      get: () => BigInt(this.programCounter),
      set: (value) => {
        this.programCounter = Number(BigInt.asUintN(this.wordSize * 8, value));
      },
    };
  }

  /** The bits of a function's floating-point result of `size` bytes. By default it is in the first vector register. */
  floatResult(size: number): bigint {
    return BigInt.asUintN(size * 8, this.vector(0));
  }

  setFloatResult(bits: bigint, _size: number): void {
    this.setVector(0, bits);
  }

  /** Indexed by `State`. */
  get state(): DataView {
    return this.memory.view;
  }

  get stackPointer(): number {
    return this.unsigned(this.architecture.stackPointer);
  }

  register(number: number): bigint {
    return this.state.getBigUint64(State.General + number * 8, true);
  }

  setRegister(number: number, value: bigint): void {
    this.state.setBigUint64(State.General + number * 8, this.wordSize === 8 ? value : BigInt.asUintN(32, value), true);
  }

  vector(number: number): bigint {
    return this.vectorAt(State.Vectors + number * 16);
  }

  setVector(number: number, value: bigint): void {
    this.setVectorAt(State.Vectors + number * 16, value);
  }

  /** Sixteen bytes of the state. */
  vectorAt(place: number): bigint {
    return this.state.getBigUint64(place, true) | (this.state.getBigUint64(place + 8, true) << 64n);
  }

  setVectorAt(place: number, value: bigint): void {
    this.state.setBigUint64(place, value, true);
    this.state.setBigUint64(place + 8, value >> 64n, true);
  }

  /** Says which `Hazard`s WebAssembly's own floating point handles as the guest would, in its present mode. */
  tolerate(hazards: number): void {
    setToleratedHazards(this.state, hazards);
  }

  /** The low four or eight bytes of a register, as an address or a count. */
  unsigned(number: number, size: number = this.wordSize): number {
    const low = this.state.getUint32(State.General + number * 8, true);
    return size === 4 ? low : low + this.state.getUint32(State.General + number * 8 + 4, true) * 2 ** 32;
  }

  /** A copy of every register but the program counter. */
  saveRegisters(): Uint8Array {
    return this.memory.bytes.slice(0, State.End);
  }

  restoreRegisters(saved: Uint8Array): void {
    this.memory.bytes.set(saved);
  }

  flags(): number {
    return this.evaluate(allFlagsQuery) as number;
  }

  setFlags(bits: number): void {
    this.recordFlags(explicitKind, 0n, BigInt(bits));
  }

  recordFlags(kind: number, left: bigint, right: bigint): void {
    this.state.setInt32(State.FlagKind, kind, true);
    this.state.setBigUint64(State.FlagLeft, left, true);
    this.state.setBigUint64(State.FlagRight, right, true);
  }

  /** The value of a tree. Under a helper, temporaries hold nothing useful, so the tree must not read one. */
  evaluate(expression: Expression): Value {
    return evaluate(expression, this);
  }

  /** The value of an expression as an address. One too large to be exact is also too large to be mapped. */
  addressIn(expression: Expression): number {
    const value = evaluate(expression, this);
    return typeof value === 'bigint' ? Number(BigInt.asUintN(64, value)) : (value as number) >>> 0;
  }

  /** Reads an unsigned integer of any size from guest memory, or throws a fault. */
  load(address: number, size: number): bigint {
    const offset = this.memory.require(address, size, false);
    if (size === 8) return this.state.getBigUint64(offset, true);
    let value = 0n;
    for (let index = size - 1; index >= 0; index--) value = (value << 8n) | BigInt(this.memory.bytes[offset + index]);
    return value;
  }

  store(address: number, size: number, value: bigint): void {
    const offset = this.memory.require(address, size, true);
    for (let index = 0, rest = value; index < size; index++, rest >>= 8n) {
      this.memory.bytes[offset + index] = Number(rest & 0xffn);
    }
  }

  /** Has every instruction decoded again. Call it when `decode` would now give other meanings. */
  protected invalidateCode(): void {
    this.memory.listener?.meaningsChanging();
  }
}
