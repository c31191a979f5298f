import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import { type Mark, Token } from '@callframe/object/assembler';
import { SEGMENT_PREFIXES } from '../encoding/encode.ts';
import {
  isLockable,
  isMemory,
  type Memory,
  type Mode,
  type Operand,
  Prefix,
  type Syntax,
} from '../instructions/instruction.ts';
import { Mnemonic } from '../instructions/mnemonic.ts';
import { Register, RegisterClass, registerClass, registerNumber, registerSize } from '../instructions/register.ts';
import { SIZE_NAMES } from '../printing/format-instruction.ts';
import { formFits, memorySizes, noFormError } from '../table/choose.ts';
import { type Form, sizeSuffix } from '../table/form.ts';
import type { X86Context } from './context.ts';
import { ATT, MASM, NASM } from './dialects.ts';
import { IntelOperandParser, parseAttOperand } from './operands.ts';
import { expandName, meaningsOf, withImpliedOperands } from './spellings.ts';

const ADDRESS_SIZE_PREFIX = 0x67;

/** Each prefix's byte, and its meaning where an instruction can carry it. */
const PREFIXES = new Map<string, readonly [number, Prefix?]>([
  ['lock', [0xf0, Prefix.Lock]],
  ['rep', [0xf3, Prefix.Repeat]],
  ['repe', [0xf3, Prefix.Repeat]],
  ['repz', [0xf3, Prefix.Repeat]],
  ['repne', [0xf2, Prefix.RepeatWhileNotEqual]],
  ['repnz', [0xf2, Prefix.RepeatWhileNotEqual]],
  ['notrack', [0x3e, Prefix.NoTrack]],
  ['bnd', [0xf2]],
  ['data16', [0x66]],
  ['rex64', [0x48]],
  ['addr32', [ADDRESS_SIZE_PREFIX]],
  ['es', [0x26]],
  ['cs', [0x2e]],
  ['ss', [0x36]],
  ['ds', [0x3e]],
  ['fs', [0x64]],
  ['gs', [0x65]],
]);

interface Match {
  readonly form: Form;
  readonly operands: readonly Operand[];
}

/** Assembles an instruction whose first word, which starts at `start`, has been read. */
export function assembleInstruction(context: X86Context, word: string, start: Mark): void {
  const { lexer, stream } = context;
  let written = word;
  let prefix = Prefix.None;
  for (let entry = PREFIXES.get(written); entry; entry = PREFIXES.get(written)) {
    const [byte, meaning] = entry;
    const isAlone = !lexer.is(Token.Name);
    if (meaning !== undefined && prefix === Prefix.None && !isAlone) prefix = meaning;
    else stream.bytes(Uint8Array.of(byte));
    context.advance();
    if (isAlone) return;
    written = lexer.name().toLowerCase();
  }

  const syntax = lexer.dialect === ATT ? 'att' : 'intel';
  let { name, waits, last } = expandName(written);
  const isString = /^(movs|cmps|stos|lods|scas)[bwdlq]?$/.test(name);
  if (!isString && !meaningsOf(name, stream.mode, syntax)) throw unknownInstruction(context, name, syntax, start);
  let operands = parseOperands(context, name);
  if (last) operands.push(last);
  if (isString && isStringOperandList(name, operands)) {
    name = sizeStringOperation(context, name, operands);
    operands = [];
  }
  // Without operands, x87 arithmetic pops.
  if (operands.length === 0 && /^f(add|mul|subr?|divr?)$/.test(name)) name += 'p';

  const match = resolve(context, name, syntax, operands);
  const { mnemonic } = match.form;
  if (prefix === Prefix.Lock && !isLockable(mnemonic, match.operands)) {
    throw compileError(
      'invalid-prefix',
      "'lock' needs an instruction that changes memory, such as add, xchg or cmpxchg",
    );
  }
  if (waits) stream.emit(Mnemonic.Fwait);
  stream.origin = context.originOf(lexer.range(start));
  stream.instruction({ mnemonic, operands: match.operands, prefix });
  context.advance();
}

/** Reads the operands, and gives them in Intel order. */
function parseOperands(context: X86Context, name: string): Operand[] {
  const { lexer } = context;
  const isBranch = /^(j|call|loop)/.test(name);
  const operands: Operand[] = [];
  if (lexer.dialect === ATT) {
    lexer.list(() => operands.push(parseAttOperand(context, isBranch)));
    return /^(enter|bound)/.test(name) ? operands : operands.reverse();
  }
  lexer.list(() => {
    const parser = new IntelOperandParser(context);
    const operand = parser.operand(isBranch);
    const [first] = operands;
    // NASM lets the size stand on the constant: `mov [x], dword 5`.
    const isSized = typeof operand === 'object' && operand.kind === 'immediate' && parser.size !== 0;
    if (isSized && isMemory(first) && first.size === 0 && name === 'mov') operands[0] = { ...first, size: parser.size };
    if (isSized && name === 'push' && parser.size === 2)
      throw compileError('invalid-operands', 'pushing a 16-bit constant is not supported');
    operands.push(operand);
  });
  return operands;
}

/** `movsd` and `cmpsd` also name SSE2 instructions, and in AT&T syntax `movsb` and `movsw` extend a sign. */
function isStringOperandList(name: string, operands: readonly Operand[]): boolean {
  return /^(movs|cmps)/.test(name) ? operands.every(isMemory) : true;
}

/** The operands of a string instruction give only its size and prefixes. Writes those, and gives the sized name. */
function sizeStringOperation(context: X86Context, name: string, operands: readonly Operand[]): string {
  const { stream } = context;
  const invalid = (): CompileError => noFormError(name, stream.mode, operands);
  const sizes = new Set<number>();
  if (name.length > 4) sizes.add({ b: 1, w: 2, q: 8 }[name[4]] ?? 4);
  let isNarrow = false;
  for (const operand of operands) {
    if (typeof operand === 'number' && registerNumber(operand) === 0 && operand <= Register.Rax)
      sizes.add(registerSize(operand));
    else if (
      !isMemory(operand) ||
      operand.index ||
      operand.displacement ||
      operand.fixup ||
      registerNumber(operand.base) >> 1 !== 3
    )
      throw invalid();
    else {
      const { size, base, segment } = operand;
      const isSource = registerNumber(base) === 6;
      if (size !== 0) sizes.add(size);
      isNarrow ||= stream.mode === 64 && registerClass(base) === RegisterClass.Doubleword;
      if (segment === Register.None || segment === (isSource ? Register.Ds : Register.Es)) continue;
      if (!isSource) throw invalid();
      stream.bytes(Uint8Array.of(SEGMENT_PREFIXES[registerNumber(segment)]));
    }
  }
  if (sizes.size === 0) {
    const names = [...(context.lexer.dialect === ATT ? 'bwl' : 'bwd')].map((letter) => name + letter);
    throw compileError('unclear-operand-size', `the size of '${name}' is unclear: write ${alternatives(names)}`);
  }
  const [size] = sizes;
  if (sizes.size > 1 || size > 8) throw invalid();
  if (isNarrow) stream.bytes(Uint8Array.of(ADDRESS_SIZE_PREFIX));
  return name.slice(0, 4) + sizeSuffix(size);
}

function findMatches(name: string, mode: Mode, syntax: Syntax, given: readonly Operand[]): Match[] {
  const matches: Match[] = [];
  for (const forms of meaningsOf(name, mode, syntax) ?? []) {
    for (const form of forms) {
      const operands = withImpliedOperands(form.mnemonic, given);
      if (operands.length <= 4 && formFits(form, mode, operands[0], operands[1], operands[2], operands[3]))
        matches.push({ form, operands });
    }
    if (matches.length > 0) break;
  }
  return matches;
}

/** Finds the operation that a name means with these operands, and gives a memory operand its size. */
function resolve(context: X86Context, name: string, syntax: Syntax, given: readonly Operand[]): Match {
  const { mode } = context.stream;
  const matches = findMatches(name, mode, syntax, given);
  if (matches.length === 0) {
    const otherMode = mode === 64 ? 32 : 64;
    const [{ code, message }] = noFormError(name, mode, syntax === 'att' ? given.toReversed() : given).diagnostics;
    const hint = findMatches(name, otherMode, syntax, given).length > 0 ? `: build for x86-${otherMode}` : '';
    throw compileError(code, message + hint);
  }
  const [{ form, operands }] = matches;
  const position = operands.findIndex(isMemory);
  const place = operands[position];
  if (!isMemory(place) || place.size !== 0 || form.mnemonic === Mnemonic.Lea) return matches[0];
  const forms = matches.map((match) => match.form);
  const sizes = memorySizes(forms, position);
  const size = sizes.length === 1 ? sizes[0] : declaredSize(context, place);
  if (size !== undefined && sizes.includes(size))
    return { form, operands: operands.with(position, { ...place, size }) };

  const names = [
    ...new Set(
      forms.toSorted((a, b) => a.operands[position].size - b.operands[position].size).map(({ attName }) => attName),
    ),
  ];
  const suffix = context.lexer.dialect === NASM ? '' : ' ptr';
  const advice =
    syntax === 'att'
      ? `write ${alternatives(names)}`
      : `put ${alternatives(sizes.map((bytes) => SIZE_NAMES[bytes] + suffix))} before it`;
  throw compileError('unclear-operand-size', `the size of the memory operand is unclear: ${advice}`);
}

function declaredSize({ lexer, variableSizes }: X86Context, { fixup }: Memory): number | undefined {
  return lexer.dialect === MASM && fixup ? variableSizes.get(fixup.symbol) : undefined;
}

function alternatives(choices: readonly string[]): string {
  const quoted = choices.map((choice) => `'${choice}'`);
  return `${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}`;
}

function unknownInstruction({ lexer, stream }: X86Context, name: string, syntax: Syntax, start: Mark): CompileError {
  const otherMode = stream.mode === 64 ? 32 : 64;
  let message = `unknown instruction '${name}'`;
  if (meaningsOf(name, otherMode, syntax))
    message = `'${name}' exists only in ${otherMode}-bit code: build for x86-${otherMode}`;
  else if (syntax === 'intel' && meaningsOf(name, stream.mode, 'att'))
    message = `'${name}' is AT&T syntax, but this source is in Intel syntax`;
  else if (/^[vp]/.test(name) && lexer.source.includes('mm'))
    message += ': vector instructions later than AVX2 are not supported';
  return lexer.error('unknown-instruction', message, start);
}
