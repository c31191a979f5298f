// What a program that embeds a machine can do to it. Wrong use, such as an unknown name, throws a `RangeError`.
import type { Fault } from './fault.ts';

/** An address. A register's value, which is a bigint, serves as one. */
export type Address = number | bigint;

/** The addresses from `start` up to, but not including, `end`. */
export interface AddressRange {
  readonly start: Address;
  readonly end: Address;
}

/** Where a variable lies, in addressable units. */
export interface DataSymbol {
  readonly name: string;
  readonly address: number;
  readonly size: number;
}

/** The type of a parameter or result. 64-bit integers are bigints, and a `string` is a pointer to text that ends in 0. */
export type ValueType =
  'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32' | 'i64' | 'u64' | 'f32' | 'f64' | 'pointer' | 'string';

/** A value that comes from a guest. `null` is a null string. */
export type GuestValue = number | bigint | string | null;

/** A string or typed array is passed as a pointer to a copy, which lasts for the call. An array is then copied back. */
export type Argument = GuestValue | boolean | ArrayBufferView;

/** A function's types and convention, for a program that does not record them. */
export interface Signature {
  /** In `call`, an argument with no type here is an integer as wide as a word, an `f64` if it has a fraction, or an `i64` if it is a bigint. */
  readonly parameters?: readonly ValueType[];
  /** The machine's `int` by default. */
  readonly result?: ValueType | 'void';
  /** The name of a calling convention, such as `stdcall`. The machine's usual one by default. */
  readonly convention?: string;
}

/** How to make a call. */
export interface CallOptions extends Signature {
  /** The most instructions that it may take. */
  readonly budget?: number;
}

/** A function that was called did not return. */
export class CallError extends Error {
  override readonly name = 'CallError';

  constructor(
    message: string,
    /** Set if the function faulted. */
    readonly fault?: Fault,
  ) {
    super(message);
  }
}

/** An instruction's use of data memory. */
export interface MemoryAccess {
  readonly kind: 'read' | 'write';
  readonly address: number;
  readonly size: number;
}

/** A request to the guest's system, with each argument as the unsigned content of its register. */
export interface SystemCall {
  readonly number: number;
  readonly name: string;
  readonly arguments: readonly bigint[];
}

/** Removes a hook. */
export type Unhook = () => void;

/**
 * The methods that write to a machine, call its functions and hook it. A hook may use every method of its machine but
 * `run` and `restore`, and what it throws passes through `run`. Code to which no hook applies runs at full speed.
 */
export interface MachineControls {
  /** The variables that the machine knows by name. */
  readonly dataSymbols: readonly DataSymbol[];
  /** The address of a function or variable. */
  addressOf(name: string): number;
  /** Writes addressable units, even to memory that the guest may only read. It throws if any is unmapped. */
  writeMemory(address: Address, units: ArrayLike<number>): void;
  /** The unsigned content of a register, by its name in `registers`. */
  register(name: string): bigint;
  /** Sets a register to the low bits of a value. */
  setRegister(name: string, value: number | bigint): void;
  /**
   * Runs a function to its return, and then puts the registers back. A program that has not started is first run up to
   * `main`, so that its library is ready. It throws a `CallError` if the function faults, exits, waits for input or runs
   * out of budget. Breakpoints and `pause` do not stop it.
   */
  call(target: string | Address, values?: readonly Argument[], options?: CallOptions): GuestValue | undefined;
  /** Calls `hook` before each instruction in a range, or without one before every instruction. */
  hookInstructions(hook: (address: number) => void, range?: AddressRange): Unhook;
  /** Calls `hook` before each read and after each write that an instruction makes in a range. */
  hookMemory(hook: (access: MemoryAccess) => void, range: AddressRange): Unhook;
  /**
   * Calls `hook` on each entry to a function, with the arguments that `signature` lists. If it returns anything but
   * undefined, the function does not run and that is its result.
   */
  hookCall(target: string | Address, hook: (...values: never[]) => unknown, signature?: Signature): Unhook;
  /** Calls `hook` before each system call. If it returns a number, the call is not made and that is its result. */
  hookSystemCalls(hook: (call: SystemCall) => number | bigint | undefined): Unhook;
  /** From a hook: makes `run` stop with `breakpoint`, before the next instruction that has not begun. */
  pause(): void;
}

/** The type that `call` gives an argument when the signature does not. `word` is the machine's own integer. */
export function typeOfArgument(value: Argument, word: ValueType): ValueType {
  if (typeof value === 'bigint') return 'i64';
  if (typeof value === 'number') return Number.isInteger(value) ? word : 'f64';
  return typeof value === 'boolean' ? word : 'pointer';
}
