import { compileError } from '@callframe/ir/diagnostics';
import type { Immediate } from '@callframe/object';
import {
  ExpressionParser,
  invalidExpression,
  parseConstant,
  parseImmediate,
  registerValue,
  Token,
  type Value,
} from '@callframe/object/assembler';
import { type Memory, memory, type Operand } from '../instructions/instruction.ts';
import {
  isVectorRegister,
  namedRegister,
  Register,
  RegisterClass,
  registerClass,
  registerNumber,
} from '../instructions/register.ts';
import type { X86Context } from './context.ts';
import { INTEL, isTextbook, MASM, NASM, PLAIN } from './dialects.ts';

const SIZES = new Map([
  ['byte', 1],
  ['word', 2],
  ['dword', 4],
  ['real4', 4],
  ['qword', 8],
  ['real8', 8],
  ['mmword', 8],
  ['tbyte', 10],
  ['tword', 10],
  ['xword', 10],
  ['oword', 16],
  ['xmmword', 16],
  ['yword', 32],
  ['ymmword', 32],
  ['zmmword', 64],
]);
const UNSUPPORTED_REGISTER = /^(z?mm\d+|[xy]mm(1[6-9]|[23]\d))$/;

function place(
  size: number,
  base: Register,
  index: Register,
  scale: number,
  { value, fixup }: Immediate,
  segment: Register,
): Memory {
  if (typeof value === 'bigint') throw invalidExpression('this address is too large');
  return memory(size, base, value, index, scale, fixup, segment);
}

/** Reads a register, if the current token names one. */
function acceptRegister(context: X86Context): Register | undefined {
  const { lexer } = context;
  const { keyword } = lexer;
  if (keyword === 'st') {
    lexer.next();
    if (!lexer.accept('(')) return Register.St0;
    const number = parseConstant(context, 0, 7);
    lexer.expect(')');
    return Register.St0 + number;
  }
  if (UNSUPPORTED_REGISTER.test(keyword))
    throw lexer.error('unsupported-register', `${keyword} is not supported: the assembler has neither MMX nor AVX-512`);
  const register = namedRegister(keyword);
  // To GNU as, st0 is a symbol like any other.
  if (register === undefined || (registerClass(register) === RegisterClass.X87 && !isTextbook(lexer.dialect)))
    return undefined;
  if (context.stream.mode === 32 && (register & 8 || /^(r..|[sd]il|[sb]pl)$/.test(keyword))) {
    if (lexer.dialect === INTEL) return undefined;
    throw lexer.error('invalid-register', `${keyword} exists only in 64-bit code: build for x86-64`);
  }
  lexer.next();
  return register;
}

function attRegister(context: X86Context): Register {
  context.lexer.expect('%');
  const register = acceptRegister(context);
  if (register === undefined) throw context.lexer.expected('a register');
  return register;
}

/** Reads `%reg`, `$value` or `%segment:displacement(%base, %index, scale)`. */
export function parseAttOperand(context: X86Context, isBranch: boolean): Operand {
  const { lexer } = context;
  const isIndirect = isBranch && lexer.accept('*');
  if (!isBranch && lexer.accept('$')) return parseImmediate(context);
  let segment = Register.None;
  if (lexer.at('%')) {
    const register = attRegister(context);
    if (registerClass(register) !== RegisterClass.Segment || !lexer.accept(':')) return register;
    segment = register;
  }
  const hasDisplacement = !lexer.at('(') || !lexer.peek(() => lexer.at('%') || lexer.at(','));
  const displacement: Immediate = hasDisplacement
    ? parseImmediate(context)
    : { kind: 'immediate', value: 0, fixup: undefined };
  if (!lexer.accept('(')) {
    return isBranch && !isIndirect && segment === Register.None
      ? displacement
      : place(0, Register.None, Register.None, 1, displacement, segment);
  }
  const base = lexer.at('%') ? attRegister(context) : Register.None;
  const index = lexer.accept(',') ? attRegister(context) : Register.None;
  const scale = lexer.accept(',') && !lexer.at(')') ? parseConstant(context, 1, 8) : 1;
  lexer.expect(')');
  return place(0, base, index, scale, displacement, segment);
}

/** In Intel syntax an operand is one expression, in which brackets add, and words such as `ptr` are operators. */
export class IntelOperandParser extends ExpressionParser<X86Context> {
  /** The size that the operand states, also if it is an immediate. */
  size = 0;
  private segment = Register.None;
  private hasBrackets = false;
  private hasOffset = false;
  private isRelative = this.context.prefersRelative;

  operand(isBranch: boolean): Operand {
    const value = this.expression();
    const { registers } = value;
    const immediate = this.context.toImmediate(value);
    if (this.hasBrackets || this.segment !== Register.None) {
      return this.hasOffset && registers.length === 0 ? immediate : this.memory(value, immediate);
    }
    if (registers.length > 0) {
      const isAlone =
        registers.length === 1 && registers[0].scale === undefined && immediate.value === 0 && !immediate.fixup;
      if (!isAlone) throw invalidExpression('arithmetic on registers is possible only in an address, inside [ ]');
      return registers[0].register;
    }
    return this.isLoad(immediate, isBranch) ? this.memory(value, immediate) : immediate;
  }

  /** Whether a symbol without brackets means what is stored there. */
  private isLoad({ fixup }: Immediate, isBranch: boolean): boolean {
    const { dialect } = this.lexer;
    if (!fixup || fixup.minus !== undefined || this.hasOffset || dialect === NASM) return false;
    const { symbol } = fixup;
    if (typeof symbol === 'string' && this.context.declaredConstants.has(symbol)) return false;
    if (isBranch) return this.size !== 0 || (dialect === MASM && this.context.variableSizes.has(symbol));
    if (dialect !== PLAIN) return true;
    throw compileError(
      'unclear-operand',
      `write '[${symbol}]' for what is stored at ${symbol}, or 'offset ${symbol}' for its address`,
    );
  }

  private memory({ registers }: Value, displacement: Immediate): Memory {
    // The stack pointer cannot be an index, so it is the base wherever it is written.
    const unscaled = registers.filter(({ register, scale }) => scale === undefined && !isVectorRegister(register));
    const base = unscaled.find(({ register }) => registerNumber(register) === 4) ?? unscaled[0];
    const [index, extra] = registers.filter((term) => term !== base);
    if (extra) throw invalidExpression('only one register of an address can be multiplied');
    const isRelative =
      this.isRelative &&
      this.context.stream.mode === 64 &&
      registers.length === 0 &&
      displacement.fixup &&
      this.segment < Register.Fs;
    return place(
      this.size,
      isRelative ? Register.Rip : (base?.register ?? Register.None),
      index?.register ?? Register.None,
      index?.scale ?? 1,
      displacement,
      this.segment,
    );
  }

  /** `8[rax]` is a sum. */
  protected override startsImpliedSum(): boolean {
    return this.lexer.at('[');
  }

  protected override unary(): Value {
    return this.acceptOperatorWord() ? this.nested() : super.unary();
  }

  protected override primary(): Value {
    const { lexer } = this;
    if (lexer.accept('[')) {
      this.hasBrackets = true;
      const value = this.expression();
      lexer.expect(']');
      return value;
    }
    const variable = this.context.procedure?.variables.get(lexer.text);
    if (variable) {
      lexer.next();
      this.hasBrackets = true;
      this.size ||= variable.size;
      return {
        ...registerValue(this.context.stream.mode === 64 ? Register.Rbp : Register.Ebp),
        constant: BigInt(variable.offset),
      };
    }
    const register = lexer.accept('%') || lexer.is(Token.Name) ? acceptRegister(this.context) : undefined;
    if (register === undefined) return super.primary();
    if (registerClass(register) !== RegisterClass.Segment || !lexer.accept(':')) return registerValue(register);
    this.segment = register;
    return this.nested();
  }

  /** Reads a word that qualifies what follows it. Where nothing does, the word is a symbol's name. */
  private acceptOperatorWord(): boolean {
    const { lexer } = this;
    const { keyword } = lexer;
    const size = SIZES.get(keyword);
    if (size !== undefined) {
      if (!isTextbook(lexer.dialect) && !lexer.peek(() => lexer.keyword === 'ptr')) return false;
      this.size = size;
    } else if (keyword === 'flat') {
      if (!lexer.peek(() => lexer.at(':'))) return false;
      lexer.next();
    } else if (
      /^(offset|short|near|rel|abs)$/.test(keyword) &&
      lexer.peek(() => lexer.kind < Token.Punctuation || lexer.at('('))
    ) {
      if (keyword === 'offset') this.hasOffset = true;
      if (keyword === 'rel' || keyword === 'abs') this.isRelative = keyword === 'rel';
    } else {
      return false;
    }
    lexer.next();
    if (size !== undefined || keyword === 'near') lexer.acceptKeyword('ptr');
    return true;
  }
}
