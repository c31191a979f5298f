import type { SourceRange } from '@callframe/ir/diagnostics';
import {
  type Fixup,
  type Immediate,
  type Instruction,
  immediate,
  type Label,
  type Mode,
  type Operand,
  Prefix,
  type Syntax,
} from '../instructions/instruction.ts';
import type { Mnemonic } from '../instructions/mnemonic.ts';
import { formatInstruction } from '../printing/format-instruction.ts';
import { formatLabel, formatString, formatValue, isIntelWord } from '../printing/names.ts';
import type { SectionAttributes, SourceLine, SymbolAttributes, UnwindStep } from './assembly.ts';
import type { CodeStream } from './code-stream.ts';
import { impliedAttributes, SECTION_FLAGS, SECTION_TYPES, STACK_NOTE } from './section-attributes.ts';

const DATA_DIRECTIVES: Readonly<Record<number, string>> = { 1: '.byte', 2: '.short', 4: '.long', 8: '.quad' };
const TYPE_NAMES = {
  none: 'notype',
  object: 'object',
  function: 'function',
  section: 'notype',
  file: 'notype',
  'thread-local': 'tls_object',
  'indirect-function': 'gnu_indirect_function',
};

function mentionsIntelWord(fixup: Fixup | undefined): boolean {
  return fixup !== undefined && (isIntelWord(fixup.symbol) || isIntelWord(fixup.minus));
}

/** Prints a program as assembly that GNU as accepts. */
export class ListingStream implements CodeStream {
  readonly mode: Mode;
  currentSection = '.text';
  origin: SourceRange | undefined;
  private readonly syntax: Syntax;
  private currentSyntax: Syntax = 'att';
  private readonly lines: string[] = [];
  private labelCount = 0;
  private hasStackNote = false;

  constructor(mode: Mode, syntax: Syntax = 'intel') {
    this.mode = mode;
    this.syntax = syntax;
    this.write('\t.text');
  }

  /** The listing. */
  finish(): string {
    if (!this.hasStackNote) this.section(STACK_NOTE);
    return `${this.lines.join('\n')}\n`;
  }

  section(name: string, attributes?: SectionAttributes): void {
    this.currentSection = name;
    this.hasStackNote ||= name === STACK_NOTE;
    if (!attributes && ['.text', '.data', '.bss'].includes(name)) {
      this.write(`\t${name}`);
      return;
    }
    const { type, flags, entrySize, group } = attributes ?? impliedAttributes(name);
    const letters = Object.entries(SECTION_FLAGS).map(([letter, flag]) => (flags & flag ? letter : ''));
    const typeName = Object.entries(SECTION_TYPES).find(([, number]) => number === type)?.[0] ?? type;
    const parts = [name === STACK_NOTE ? name : formatLabel(name), `"${letters.join('')}"`, `@${typeName}`];
    if (flags & SECTION_FLAGS.M) parts.push(String(entrySize));
    if (group !== undefined) parts.push(formatLabel(group), 'comdat');
    this.write(`\t.section ${parts.join(',')}`);
  }

  newLabel(): number {
    return this.labelCount++;
  }

  label(label: Label): void {
    this.write(`${formatLabel(label)}:`, isIntelWord(label));
  }

  declare(name: string, { binding, type, visibility }: SymbolAttributes): void {
    if (binding) this.symbolDirective(binding === 'global' ? 'globl' : binding, name);
    if (visibility && visibility !== 'default') this.symbolDirective(visibility, name);
    if (type) this.symbolDirective('type', name, `, @${TYPE_NAMES[type]}`);
  }

  endSymbol(name: string, size?: number | Immediate): void {
    const { value, fixup } = typeof size === 'object' ? size : immediate(size ?? 0);
    this.symbolDirective(
      'size',
      name,
      `, ${size === undefined ? `.-${formatLabel(name)}` : formatValue(value, fixup)}`,
    );
  }

  alias(name: string, { value, fixup }: Immediate): void {
    this.write(
      `\t.set ${formatLabel(name)}, ${formatValue(value, fixup)}`,
      isIntelWord(name) || mentionsIntelWord(fixup),
    );
  }

  common(name: string, size: number, alignment: number): void {
    this.symbolDirective('comm', name, `, ${size}, ${alignment}`);
  }

  emit(mnemonic: Mnemonic, first?: Operand, second?: Operand, third?: Operand): void {
    const operands = [first, second, third].filter((operand) => operand !== undefined);
    this.instruction({ mnemonic, operands, prefix: Prefix.None });
  }

  instruction(instruction: Instruction): void {
    const needsAtt = instruction.operands.some(
      (operand) => typeof operand === 'object' && mentionsIntelWord(operand.fixup),
    );
    this.write(`\t${formatInstruction(instruction, this.mode, needsAtt ? 'att' : this.syntax)}`, needsAtt);
  }

  align(alignment: number, limit?: number, fill?: number): void {
    if (alignment > 1) this.write(`\t.balign ${[alignment, fill, limit].join(',').replace(/,+$/, '')}`);
  }

  bytes(bytes: Uint8Array): void {
    const end = bytes.at(-1) === 0 ? bytes.length - 1 : bytes.length;
    const isText = end > 0 && bytes.subarray(0, end).every((byte) => byte >= 0x20 || (byte >= 7 && byte <= 13));
    if (isText) {
      this.write(`\t${end < bytes.length ? '.string' : '.ascii'} ${formatString(bytes.subarray(0, end))}`);
      return;
    }
    for (let start = 0; start < bytes.length; start += 16)
      this.write(`\t.byte ${bytes.subarray(start, start + 16).join(', ')}`);
  }

  zeros(count: number): void {
    if (count > 0) this.write(`\t.zero ${count}`);
  }

  data(size: number, { value, fixup }: Immediate): void {
    this.write(`\t${DATA_DIRECTIVES[size]} ${formatValue(value, fixup)}`, mentionsIntelWord(fixup));
  }

  leb128(signed: boolean, { value, fixup }: Immediate): void {
    this.write(`\t${signed ? '.sleb128' : '.uleb128'} ${formatValue(value, fixup)}`, mentionsIntelWord(fixup));
  }

  unwind(step: UnwindStep): void {
    const operands: number[] = 'bytes' in step ? [...step.bytes] : [];
    if ('register' in step) operands.push(step.register);
    if ('holder' in step) operands.push(step.holder);
    if ('offset' in step) operands.push(step.offset);
    this.write(`\t.cfi_${step.kind} ${operands.join(', ')}`.trimEnd());
  }

  sourceFile(number: number, path: string): void {
    this.write(`\t.file ${number} ${formatString(new TextEncoder().encode(path))}`);
  }

  sourceLine({ file, line, column, endsPrologue, isStatement }: SourceLine): void {
    const options =
      (endsPrologue ? ' prologue_end' : '') + (isStatement === undefined ? '' : ` is_stmt ${Number(isStatement)}`);
    this.write(`\t.loc ${file} ${line} ${column}${options}`);
  }

  comment(text: string): void {
    for (const line of text.split(/\r\n|[\r\n]/)) this.lines.push(`\t# ${line.replace(/[^\P{Cc}\t]/gu, ' ')}`);
  }

  private symbolDirective(directive: string, name: string, rest: string = ''): void {
    this.write(`\t.${directive} ${formatLabel(name)}${rest}`, isIntelWord(name));
  }

  /** Intel syntax has no way to name a symbol such as `ax` or `mod`, so the lines that do are in AT&T syntax. */
  private write(line: string, needsAtt: boolean = false): void {
    const syntax = needsAtt ? 'att' : this.syntax;
    if (syntax !== this.currentSyntax) this.lines.push(syntax === 'att' ? '\t.att_syntax' : '\t.intel_syntax noprefix');
    this.currentSyntax = syntax;
    this.lines.push(line);
  }
}
