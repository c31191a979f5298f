import type { Immediate, Label } from '@callframe/object';
import { Context, constantValue, symbolValue, type Value } from '@callframe/object/assembler';
import { OFFSET_TABLE } from '../abi/choose-relocation.ts';
import { namedRegister, Register, RegisterClass, registerClass, registerNumber } from '../instructions/register.ts';
import type { CodeStream } from '../stream/code-stream.ts';
import { isTextbook, NASM } from './dialects.ts';

/** DWARF's numbers for rax, rcx, rdx, rbx, rsp, rbp, rsi and rdi. */
const DWARF_NUMBERS = [0, 2, 1, 3, 7, 6, 4, 5];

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
  /** The last label, to which NASM's `.name` labels belong. */
  private scope = '';

  override qualify(name: string): string {
    return this.lexer.dialect === NASM && name[0] === '.' ? this.scope + name : name;
  }

  override defineLabel(name: string): void {
    super.defineLabel(name);
    if (name[0] !== '.') this.scope = name;
  }

  override dwarfRegister(name: string): number | undefined {
    const isWide = this.stream.mode === 64;
    const register = namedRegister(name) ?? Register.None;
    if (isWide ? register === Register.Rip : name === 'eip') return this.stream.processor.returnAddressRegister;
    const number = registerNumber(register);
    if (!isWide && number >= 8) return undefined;
    const family = registerClass(register);
    if (family === RegisterClass.Xmm) return number + (isWide ? 17 : 21);
    if (family !== (isWide ? RegisterClass.Quadword : RegisterClass.Doubleword)) return undefined;
    return isWide ? (DWARF_NUMBERS[number] ?? number) : number;
  }

  /** Adds MASM's `type`, `sizeof` and `lengthof` of a variable, and NASM's `name wrt ..plt`. */
  override symbolOperand(name: string): Value {
    const { lexer } = this;
    if (isTextbook(lexer.dialect) && /^(type|sizeof|lengthof)$/i.test(name) && this.variableSizes.has(lexer.text)) {
      const variable = lexer.name();
      const [element = 1, whole = 0] = [this.variableSizes.get(variable), this.variableExtents.get(variable)];
      const operator = name.toLowerCase();
      return constantValue(operator === 'type' ? element : operator === 'sizeof' ? whole : whole / element);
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
