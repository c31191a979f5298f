import { type AddressSpace, type Architecture, type Extent, Processor } from '@callframe/emulator-core';
import { decodeReal, doubleFormat, encodeReal, singleFormat } from '@callframe/emulator-core/float';
import { type DecodedInstruction, generalRegister, type Mode, registerName } from '@callframe/isa-x86';
import type { Register } from '@callframe/machine';
import { conventions } from './conventions.ts';
import { arithmeticFlags, changeableFlags, Flag, x86Flags } from './flags.ts';
import { firstUpperHalf, General, X86State } from './registers.ts';
import { toleratedHazards } from './sse-unit.ts';
import { X87Unit } from './x87-unit.ts';

/** Round to nearest, with every exception masked and none raised. */
const defaultMxcsr = 0x1f80;

function architectureOf(mode: Mode): Architecture {
  const wordSize = mode / 8;
  const numbers = [...new Array(mode / 4).keys()];
  const registerNames = numbers.map((number) => registerName(generalRegister(number, wordSize)));
  const [pointer, framePointer] = [registerNames[General.Sp], registerNames[General.Bp]];
  const vectorNames = numbers.map((number) => `xmm${number}`);
  const x87Names = [...new Array(8).keys()].map((number) => `st${number}`);
  // The numbering is that of each processor's System V ABI.
  const debugRegisters =
    mode === 64
      ? [...'rax rdx rcx rbx rsi rdi rbp rsp'.split(' '), ...registerNames.slice(8), 'rip', ...vectorNames, ...x87Names]
      : [...registerNames, 'eip', 'eflags', '', ...x87Names, '', '', ...vectorNames];
  return {
    wordSize,
    longestInstruction: 15,
    registerNames,
    vectorNames,
    stackPointer: General.Sp,
    // The 32-bit ABI asks for 16 too, but the code in textbooks does not give it, and little needs it.
    stack: { growth: 'down', pointer, framePointer, wordSize, alignment: mode === 64 ? 16 : 4 },
    calls: { redZone: 128, unconventionalRoutines: /^__x86\.get_pc_thunk/, debugRegisters },
    conventions: conventions[mode],
    programCounterName: mode === 64 ? 'rip' : 'eip',
    flags: x86Flags,
  };
}

const architectures: Partial<Record<Mode, Architecture>> = {};

/** The registers of an x86 processor, as helpers see them. `guest.ts` adds the decoder. */
export abstract class X86Processor extends Processor<DecodedInstruction> {
  readonly x87: X87Unit;
  /**
   * The costly checks that the program has turned out to need: for the alignment of every access, and for pending x87
   * exceptions. Instructions are decoded without them until then.
   */
  readonly needs = { alignmentChecks: false, x87Traps: false };

  constructor(
    readonly mode: Mode,
    memory: AddressSpace,
    /** Where the dynamic loader lies, if the program has one. */
    readonly loader?: Extent,
  ) {
    architectures[mode] ??= architectureOf(mode);
    super(architectures[mode], memory);
    this.x87 = new X87Unit(memory, () => this.require('x87Traps'));
    this.controlFlags = 0x202;
    // Linux's selectors for es, cs, ss and ds.
    for (const [number, selector] of (mode === 64 ? [0, 0x33, 0x2b, 0] : [0x2b, 0x23, 0x2b, 0x2b]).entries())
      this.state.setInt32(X86State.Selectors + 4 * number, selector, true);
    this.resetFloats();
  }

  /** Turns on a check. A helper must call this before it changes anything, since its instruction may then run again. */
  require(need: keyof X86Processor['needs']): void {
    if (this.needs[need]) return;
    this.invalidateCode();
    this.needs[need] = true;
  }

  resetFloats(): void {
    this.x87.reset();
    this.mxcsr = defaultMxcsr;
  }

  get controlFlags(): number {
    return this.state.getInt32(X86State.ControlFlags, true);
  }

  set controlFlags(bits: number) {
    this.state.setInt32(X86State.ControlFlags, bits, true);
  }

  get eflags(): number {
    return this.flags() | this.controlFlags;
  }

  /** Flags that a program may not change stay as they are. */
  set eflags(bits: number) {
    if (bits & (1 << Flag.AlignmentCheck)) this.require('alignmentChecks');
    this.setFlags(bits & arithmeticFlags);
    this.controlFlags = (this.controlFlags & ~changeableFlags) | (bits & changeableFlags);
  }

  get mxcsr(): number {
    return this.state.getInt32(X86State.Mxcsr, true);
  }

  set mxcsr(bits: number) {
    this.tolerate(toleratedHazards(bits));
    this.state.setInt32(X86State.Mxcsr, bits, true);
  }

  /** 32-bit code returns a float on the x87 stack. */
  override floatResult(size: number): bigint {
    if (this.mode === 64) return super.floatResult(size);
    return encodeReal(this.x87.get(0), size === 8 ? doubleFormat : singleFormat, this.x87);
  }

  override setFloatResult(bits: bigint, size: number): void {
    if (this.mode === 64) super.setFloatResult(bits, size);
    else this.x87.push(decodeReal(bits, size === 8 ? doubleFormat : singleFormat));
  }

  wideVector(number: number): bigint {
    return this.vector(number) | (this.vector(firstUpperHalf + number) << 128n);
  }

  /** Adds to the low four or eight bytes of a register. */
  advance(number: number, amount: number, size: number): void {
    const sum = this.register(number) + BigInt(amount);
    this.setRegister(number, size === 4 ? BigInt.asUintN(32, sum) : sum);
  }

  registers(): Register[] {
    const { mode, x87, architecture } = this;
    const named = (name: string, bits: number, value: number | bigint, isIncidental = false): Register => ({
      name,
      bits,
      value: BigInt(value),
      isIncidental,
    });
    return [
      ...architecture.registerNames.map((name, number) => named(name, mode, this.register(number))),
      named(architecture.programCounterName, mode, this.programCounter, true),
      named('eflags', 32, this.eflags, true),
      ...architecture.vectorNames.map((name, number) => named(name, 128, this.vector(number))),
      // A `ymm` register is shown while it is more than its `xmm` half.
      ...[...architecture.vectorNames.keys()]
        .filter((number) => this.vector(firstUpperHalf + number) !== 0n)
        .map((number) => named(`ymm${number}`, 256, this.wideVector(number))),
      ...Array.from({ length: 8 }, (_, index) => named(`st${index}`, 80, x87.isEmpty(index) ? 0 : x87.peek(index))),
      named('fctrl', 16, x87.control),
      named('fstat', 16, x87.status, true),
      named('mxcsr', 32, this.mxcsr, true),
    ];
  }
}
