import type { Immediate, Label } from '@callframe/object';
import { Context, constantValue, symbolValue, type Value } from '@callframe/object/assembler';
import { OFFSET_TABLE } from '../abi/choose-relocation.ts';
import { namedRegister, Register, RegisterClass, registerClass, registerNumber } from '../instructions/register.ts';
import type { CodeStream } from '../stream/code-stream.ts';
import { isTextbook, NASM } from './dialects.ts';

/** DWARF's numbers for rax, rcx, rdx, rbx, rsp, rbp, rsi and rdi. */
const DWARF_NUMBERS = [0, 2, 1, 3, 7, 6, 4, 5];

/** The bytes of each of MASM's types. */
export const TYPE_SIZES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    byte: 1,
    sbyte: 1,
    word: 2,
    sword: 2,
    dword: 4,
    sdword: 4,
    real4: 4,
    qword: 8,
    sqword: 8,
    real8: 8,
    tbyte: 10,
    real10: 10,
  }),
);

/** The calling conventions that MASM's procedures may have. */
export type Language = 'c' | 'stdcall';

export interface Prototype {
  readonly parameters: readonly { readonly name: string; readonly size: number }[];
  readonly isVariadic: boolean;
  readonly language: Language | undefined;
}

/** A MASM procedure, between its PROC and its ENDP. */
interface Procedure {
  readonly name: string;
  /** The registers of USES. */
  readonly saved: readonly Register[];
  /** Parameters and locals: the offset from the frame pointer, the size of an element, and that of the whole. */
  readonly variables: Map<string, { readonly offset: number; readonly size: number; readonly extent: number }>;
  readonly labels: ReadonlySet<string>;
  /** The bytes of parameters that `ret` pops. */
  readonly poppedSize: number;
  localSize: number;
  /** Whether the prologue has been written. */
  hasStarted: boolean;
}

/** The state of an x86 source: the general state, and what MASM and NASM add to it. */
export class X86Context extends Context<CodeStream> {
  override readonly noOpByte: number = 0x90;
  /** In a textbook listing, the names that `equ` or `=` defines anywhere. */
  readonly declaredConstants: Set<string> = new Set();
  /** The size of the elements of each MASM variable. */
  readonly variableSizes: Map<Label, number> = new Map();
  /** The bytes that each MASM variable's line declares. */
  readonly variableExtents: Map<Label, number> = new Map();
  /** Whether an address that is only a symbol is relative to rip. */
  prefersRelative = false;
  /** The language that `.model` gives procedures by default. */
  language: Language | undefined;
  readonly prototypes: Map<string, Prototype> = new Map();
  procedure: Procedure | undefined;
  /** The last label, to which NASM's `.name` labels belong. */
  private scope = '';

  override qualify(name: string): string {
    if (this.procedure?.labels.has(name)) return `.L${this.procedure.name}@${name}`;
    // The labels of NASM's macros start with `.L@`, and belong to no other label.
    return this.lexer.dialect === NASM && name[0] === '.' && !name.startsWith('.L@') ? this.scope + name : name;
  }

  override defineLabel(name: string): void {
    if (name === '@@') this.defineNumbered(name);
    else super.defineLabel(name);
    if (name[0] !== '.') this.scope = name;
  }

  override dwarfRegister(name: string): number | undefined {
    const isWide = this.stream.mode === 64;
    const register = namedRegister(name) ?? Register.None;
    if (isWide ? register === Register.Rip : name === 'eip') return this.stream.processor.returnAddressRegister;
    const number = registerNumber(register);
    if (!isWide && number >= 8) return undefined;
    const family = registerClass(register);
    if (family === RegisterClass.Xmm || family === RegisterClass.Ymm) return number + (isWide ? 17 : 21);
    if (family !== (isWide ? RegisterClass.Quadword : RegisterClass.Doubleword)) return undefined;
    return isWide ? (DWARF_NUMBERS[number] ?? number) : number;
  }

  /** Adds MASM's `type`, `sizeof` and `lengthof` of a variable or type, its `@F` and `@B`, and NASM's `name wrt ..plt`. */
  override symbolOperand(name: string): Value {
    const { lexer } = this;
    if (isTextbook(lexer.dialect)) {
      if (/^@[fb]$/i.test(name)) return symbolValue(this.findNumbered('@@', /f/i.test(name)));
      const local = this.procedure?.variables.get(lexer.text);
      const typeSize = TYPE_SIZES.get(lexer.text.toLowerCase());
      const element = local?.size ?? this.variableSizes.get(lexer.text) ?? typeSize;
      if (element && /^(type|sizeof|lengthof)$/i.test(name)) {
        const whole = local?.extent ?? this.variableExtents.get(lexer.text) ?? typeSize ?? 0;
        lexer.next();
        const operator = name.toLowerCase();
        return constantValue(operator === 'type' ? element : operator === 'sizeof' ? whole : whole / element);
      }
    }
    const value = super.symbolOperand(name);
    if (!lexer.acceptKeyword('wrt')) return value;
    if (!lexer.acceptKeyword('..plt')) throw lexer.error('unsupported-modifier', "only 'wrt ..plt' is supported");
    return symbolValue(name, 'plt');
  }

  /** The offset table's symbol already counts from `.`, so in `_GLOBAL_OFFSET_TABLE_ + (. - label)` the `.` cancels. */
  override toImmediate(value: Value): Immediate {
    if (value.symbols.length !== 3) return super.toImmediate(value);
    const [table, here] = value.symbols.filter(({ isNegative }) => !isNegative);
    const cancels = table?.symbol === OFFSET_TABLE && here !== undefined && this.distance(here.symbol) === 0;
    return super.toImmediate(cancels ? { ...value, symbols: value.symbols.filter((term) => term !== here) } : value);
  }
}
