// A call plan says where each argument and the result travel. Calls, function entries, frame descriptions and `locate`
// all read the same plan, so they cannot disagree.
import { alignUp } from '@callframe/ir';
import { INTEGER_CLASS, type Register } from '../machine-code.ts';
import type { RegisterFile } from '../register-file.ts';

/** The `register` of a part that travels on the stack. */
export const ON_STACK = -1;

/** Some of a value's bytes, and where they travel. */
export interface Part {
  readonly register: Register;
  /** For a part on the stack: its distance from the first argument there. */
  readonly stackOffset: number;
  /** Where the part starts in the value. */
  readonly offset: number;
  readonly size: number;
}

/** How one value travels: as one part on the stack, or as any number of parts in registers. */
export interface Passing {
  readonly parts: readonly Part[];
  /** Whether the one part holds the value's address instead. */
  readonly indirect: boolean;
  /** The rule that decided it, as a sentence. */
  readonly reason: string;
}

/** What holds for every call under one calling convention. */
export interface CallingRules {
  readonly name: string;
  /** Who removes the arguments from the stack. */
  readonly cleanup: 'caller' | 'callee';
  /** The registers that a call leaves as they were, beside the stack pointer. */
  readonly preserved: readonly Register[];
  /** Set if a call keeps only this many low bits of a preserved register that is wider. */
  readonly preservedBits?: number;
  /** The registers that a call may change, the link register among them. */
  readonly clobbered: readonly Register[];
  /** The register of an integer result. */
  readonly resultRegister: Register;
  /** Whether a callee that is given the address for its result also returns that address. */
  readonly returnsResultAddress: boolean;
  /** The bytes that every caller leaves on the stack, for the callee to store its register arguments in. */
  readonly homeAreaSize: number;
  /** For a function that addresses its frame from the stack pointer, and for one that keeps a frame pointer. */
  readonly registerFile: RegisterFile;
  readonly registerFileWithFramePointer: RegisterFile;
}

/** How a call with some signature is made. */
export interface CallPlan<Rules extends CallingRules = CallingRules> {
  readonly rules: Rules;
  readonly arguments: readonly Passing[];
  /** If the result is indirect, its part is the hidden argument that holds its address. */
  readonly result: Passing | undefined;
  /** The results after the first. One whose part is `ON_STACK` lies that far into the `resultArea`. */
  readonly furtherResults: readonly Passing[];
  /** Memory of the caller for the further results that find no register, with the hidden argument for its address. */
  readonly resultArea?: { readonly size: number; readonly address: Part };
  /** The bytes of arguments on the stack, and how many of them the callee removes. */
  readonly stackSize: number;
  readonly popped: number;
  /** The greatest alignment of an argument on the stack. */
  readonly alignment: number;
  /** How many argument registers of each kind are used up. Variadic functions start from the next. */
  readonly integersUsed: number;
  readonly floatsUsed: number;
}

/** The part of `size` bytes at `offset` in a value, in a register. */
export function inRegister(register: Register, size: number, offset = 0): Part {
  return { register, stackOffset: 0, offset, size };
}

/** A value that travels itself, not by its address. */
export function direct(parts: readonly Part[], reason: string): Passing {
  return { parts, indirect: false, reason };
}

/** The argument registers and the stack space of one call, which a convention hands out from left to right. */
export class ArgumentPlaces {
  /** The registers that are still free, in order. */
  readonly integers: Register[];
  readonly floats: Register[];
  stackSize = 0;
  alignment = 1;
  private furtherResults: readonly Passing[] = [];
  private resultArea: CallPlan['resultArea'];

  /** Each argument on the stack takes a multiple of `slotSize` bytes. */
  constructor(
    private readonly integerRegisters: readonly Register[],
    private readonly floatRegisters: readonly Register[],
    private readonly slotSize: number,
  ) {
    this.integers = [...integerRegisters];
    this.floats = [...floatRegisters];
  }

  /** Gives a value the next place on the stack. */
  onStack(size: number, alignment: number, reason: string): Passing {
    if (size === 0) return direct([], 'An empty aggregate takes no register and no room.');
    const stackOffset = alignUp(this.stackSize, alignment);
    this.alignment = Math.max(this.alignment, alignment);
    this.stackSize = stackOffset + alignUp(size, this.slotSize);
    return direct([{ register: ON_STACK, stackOffset, offset: 0, size }], reason);
  }

  /**
   * Places the results after the first, before any argument. No ABI covers them, so each takes as many of the `spare`
   * registers of its class as it has words. The rest go to memory, whose address is the next integer argument.
   */
  placeFurtherResults(
    results: readonly { readonly size: number; readonly registerClass: number }[],
    spare: readonly Register[][],
  ): void {
    const word = this.slotSize;
    const area = new ArgumentPlaces([], [], word);
    this.furtherResults = results.map(({ size, registerClass }) => {
      const count = registerClass === INTEGER_CLASS ? Math.ceil(size / word) : 1;
      const free = spare[registerClass] ?? [];
      if (free.length < count)
        return area.onStack(size, word, 'No register is left for it, so it comes back in memory.');
      const parts = free.splice(0, count).map((register, index) => inRegister(register, size / count, index * word));
      return direct(parts, 'A further result takes the next register that calls may change.');
    });
    if (area.stackSize === 0) return;
    const register = this.integers.shift();
    const address = register === undefined ? this.onStack(word, word, '').parts[0] : inRegister(register, word);
    this.resultArea = { size: area.stackSize, address };
  }

  /** The plan, once the result and all arguments have their places. */
  finish<Rules extends CallingRules>(
    rules: Rules,
    passings: readonly Passing[],
    result: Passing | undefined,
    popped = 0,
  ): CallPlan<Rules> {
    const { stackSize, alignment, furtherResults, resultArea } = this;
    const integersUsed = this.integerRegisters.length - this.integers.length;
    const floatsUsed = this.floatRegisters.length - this.floats.length;
    return {
      rules,
      arguments: passings,
      result,
      furtherResults,
      resultArea,
      stackSize,
      popped,
      alignment,
      integersUsed,
      floatsUsed,
    };
  }
}
