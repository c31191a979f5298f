// Fills in the `%` escapes of inline assembly, which is in AT&T syntax as it is for gcc.
import { compileError, type SourceRange } from '@callframe/ir';
import {
  assemble,
  type CodeStream,
  formatAttOperand as format,
  generalRegister,
  type Operand,
  Register,
  RegisterClass,
  registerClass,
  registerNumber,
  registerSize,
  vectorRegister,
} from '@callframe/isa-x86';

const SIZES: Readonly<Record<string, number>> = { b: 1, w: 2, k: 4, q: 8 };
const VECTOR_SIZES: Readonly<Record<string, number>> = { x: 16, t: 32 };
const SUFFIXES: Readonly<Record<number, string>> = { 1: 'b', 2: 'w', 4: 'l', 8: 'q' };

/** An operand as `%` with a letter shows it, or nothing if the letter does not suit it. */
function show(stream: CodeStream, operand: Operand, letter: string): string | undefined {
  if (letter === '') return format(operand);
  if (typeof operand === 'number') {
    const number = registerNumber(operand);
    if (registerClass(operand) === RegisterClass.X87) return undefined;
    if (registerClass(operand) > RegisterClass.Quadword)
      return letter in VECTOR_SIZES ? format(vectorRegister(number, VECTOR_SIZES[letter])) : undefined;
    if (letter in SIZES) return format(generalRegister(number, Math.min(SIZES[letter], stream.mode / 8)));
    if (letter === 'h' && number < 4) return format(Register.Ah + number);
    if (letter === 'a') return `(${format(generalRegister(number, stream.mode / 8))})`;
    return letter === 'z' ? SUFFIXES[registerSize(operand)] : undefined;
  }
  if (letter in SIZES || letter in VECTOR_SIZES) return format(operand);
  if (operand.kind === 'memory') {
    if (letter === 'H') return format({ ...operand, displacement: operand.displacement + 8 });
    return 'aP'.includes(letter) ? format(operand) : undefined;
  }
  if (letter === 'n' && !operand.fixup) return String(-operand.value);
  return 'cPa'.includes(letter) ? format(operand).slice(1) : undefined;
}

interface Context {
  /** What `%=` stands for. */
  readonly number: number;
  /** With AVX, `%v` is `v` and `%d0` is operand 0 twice, so that one template has both forms of an instruction. */
  readonly hasAvx: boolean;
  readonly origin: SourceRange | undefined;
}

export function writeTemplate(
  stream: CodeStream,
  template: string,
  operands: readonly Operand[],
  { number, hasAvx, origin }: Context,
): void {
  const escapes = /%([%={|}v])|%([a-zA-Z]?)(\d*)|\{([^|}]*)(?:\|[^}]*)?\}/g;
  const fill = (text: string): string =>
    text.replace(escapes, (whole, literal?: string, letter?: string, index?: string, firstDialect?: string) => {
      if (firstDialect !== undefined) return fill(firstDialect);
      if (literal === 'v') return hasAvx ? 'v' : '';
      if (literal) return literal === '=' ? String(number) : literal;
      const operand = index ? operands[Number(index)] : undefined;
      const shown = operand === undefined ? undefined : show(stream, operand, letter === 'd' ? '' : (letter ?? ''));
      if (shown !== undefined) return letter === 'd' && hasAvx ? `${shown}, ${shown}` : shown;
      const problem =
        operand === undefined ? 'names no operand; write a register as %%eax' : 'does not suit its operand';
      throw compileError('invalid-assembly', `'${whole}' in this assembly ${problem}`, origin);
    });
  assemble(fill(template), stream, { syntax: 'att', origin });
}
