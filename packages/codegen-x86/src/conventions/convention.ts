import type { CallingRules, Register, RegisterFile } from '@callframe/codegen';
import { allRegisters, FIRST_VECTOR, General, registerCalled, scratchVector } from '../code/registers.ts';

/** A calling convention, as data. Registers go by their full-width names, such as `rdi`, `ecx` and `xmm0`. */
export interface Convention {
  readonly name: string;
  /** For integer and pointer arguments, in order. */
  readonly integerRegisters: readonly string[];
  /** For `float` and `double` arguments, in order. */
  readonly floatRegisters: readonly string[];
  /**
   * For vector arguments, if there are no `floatRegisters` for them to share. The first also holds a vector result. Any
   * that are `preserved` are left out.
   */
  readonly vectorRegisters?: readonly string[];
  readonly integerResults: readonly string[];
  /** If there are none, floats come back on the x87 stack. */
  readonly floatResults: readonly string[];
  /** The registers that a call leaves as they were, beside the stack pointer. */
  readonly preserved: readonly string[];
  /** Who removes the arguments from the stack. For a variadic function it is always the caller. */
  readonly cleanup: 'caller' | 'callee';
  /**
   * How structs, unions and scalars wider than a register travel.
   * - `eightbytes`: up to 16 bytes go in registers, each 8 as an integer or a float by what they hold; the rest on the stack.
   * - `by-size`: those of 1, 2, 4 or 8 bytes go as integers; for the rest, the address of a copy.
   * - `stack`: on the stack, using up integer registers as if they had gone there.
   */
  readonly aggregates: 'eightbytes' | 'by-size' | 'stack';
  /**
   * How a variadic call differs.
   * - `count-vectors`: `al` says how many float registers it uses.
   * - `mirror-floats`: a float in a register goes in the integer register of that position too.
   * - `stack`: all arguments go on the stack.
   */
  readonly variadics: 'count-vectors' | 'mirror-floats' | 'stack';
  /** Whether an argument's position picks its register, and the caller leaves room on the stack for each register. */
  readonly positional?: boolean;
  /** Whether the callee removes the address of its result from the stack even where the caller removes the rest. */
  readonly calleePopsResultAddress?: boolean;
}

/** A convention with its registers as the allocator numbers them. */
export class Rules implements CallingRules {
  readonly name: string;
  readonly cleanup: Convention['cleanup'];
  readonly convention: Convention;
  readonly integerRegisters: readonly Register[];
  readonly floatRegisters: readonly Register[];
  readonly vectorRegisters: readonly Register[] | undefined;
  readonly integerResults: readonly Register[];
  readonly floatResults: readonly Register[];
  readonly preserved: readonly Register[];
  readonly clobbered: readonly Register[];
  readonly resultRegister: Register;
  readonly returnsResultAddress = true;
  readonly homeAreaSize: number;
  readonly registerFile: RegisterFile;
  readonly registerFileWithFramePointer: RegisterFile;

  constructor(convention: Convention, word: number) {
    const numbers = (names: readonly string[]): Register[] =>
      names.map((name) => {
        const register = registerCalled(name, word);
        if (register !== undefined && register !== General.Sp) return register;
        throw new RangeError(`convention '${convention.name}' cannot use a register called '${name}'`);
      });
    this.name = convention.name;
    this.cleanup = convention.cleanup;
    this.convention = convention;
    this.integerRegisters = numbers(convention.integerRegisters);
    this.floatRegisters = numbers(convention.floatRegisters);
    this.integerResults = numbers(convention.integerResults);
    this.floatResults = numbers(convention.floatResults);
    this.preserved = numbers(convention.preserved);
    const vectors = this.floatRegisters.length === 0 ? convention.vectorRegisters : undefined;
    this.vectorRegisters = vectors && numbers(vectors).filter((each) => !this.preserved.includes(each));
    this.clobbered = allRegisters(word).filter((each) => each !== General.Sp && !this.preserved.includes(each));
    this.resultRegister = this.integerResults[0];
    this.homeAreaSize = convention.positional ? word * this.integerRegisters.length : 0;
    const flaw = this.findFlaw(word);
    if (flaw) throw new RangeError(`convention '${convention.name}' ${flaw}`);
    this.registerFile = this.registersWithout(word, [General.Sp]);
    this.registerFileWithFramePointer = this.registersWithout(word, [General.Sp, General.Bp]);
  }

  private findFlaw(word: number): string | undefined {
    const { aggregates, variadics, positional } = this.convention;
    const integers = [...this.integerRegisters, ...this.integerResults];
    const vectors = this.vectorRegisters ?? [];
    const floats = [...this.floatRegisters, ...this.floatResults, ...vectors];
    const lists = [vectors, this.integerRegisters, this.floatRegisters, this.integerResults, this.floatResults];
    if (!this.preserved.includes(General.Bp)) return 'must preserve the frame pointer';
    if ([...integers, ...floats].some((each) => this.preserved.includes(each)))
      return 'passes a value in a register that it preserves';
    if (floats.includes(scratchVector(word))) return 'passes a value in the last vector register, which is reserved';
    if (integers.some((each) => each >= FIRST_VECTOR) || floats.some((each) => each < FIRST_VECTOR))
      return 'must keep integers in general registers, and floats in vector ones';
    if (lists.some((list) => new Set(list).size < list.length)) return 'lists a register twice';
    if (this.integerResults.length < 8 / word) return 'needs enough result registers for a 64-bit integer';
    if (word === 4 && (aggregates !== 'stack' || variadics !== 'stack' || positional))
      return 'must pass aggregates and variadic arguments on the stack, and not be positional, in 32-bit code';
    if (variadics === 'count-vectors' && [...this.integerRegisters, ...this.preserved].includes(General.Ax))
      return "needs 'al' free, to count vector registers in";
    if (variadics === 'mirror-floats' && !positional) return 'must be positional, to mirror floats';
    if (
      positional &&
      (aggregates !== 'by-size' ||
        variadics === 'count-vectors' ||
        this.floatRegisters.length !== this.integerRegisters.length)
    )
      return 'is positional, so it must pass aggregates by size, count no vectors, and have as many float registers as integer ones';
    return undefined;
  }

  private registersWithout(word: number, reserved: readonly Register[]): RegisterFile {
    const { preserved } = this;
    const usable = allRegisters(word).filter((each) => each !== scratchVector(word) && !reserved.includes(each));
    // Registers that need no saving come first. Shifts need `cx`, so it comes just after `dx`.
    const rank = (register: Register): number => (register === General.Cx ? General.Dx + 0.5 : register);
    usable.sort((a, b) => Number(preserved.includes(a)) - Number(preserved.includes(b)) || rank(a) - rank(b));
    const general = usable.filter((register) => register < FIRST_VECTOR);
    const vector = usable.filter((register) => register >= FIRST_VECTOR);
    return {
      classes: [
        { registers: general, canExchange: true },
        { registers: vector, canExchange: true, spillAlignment: 16 },
        { registers: [], spillAlignment: 8 },
      ],
      restricted: [General.Ax, General.Cx, General.Dx, General.Bx],
      preserved,
    };
  }
}
