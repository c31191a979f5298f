import type { SourceRange } from '@callframe/ir/diagnostics';
import { type Fixup, type Immediate, immediate, type Label } from '../model/immediate.ts';
import { type SectionAttributes, SectionFlag } from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';
import type { SourceLine, UnwindSection } from '../tables/assembly.ts';
import { impliedAttributes, SECTION_FLAG_LETTERS, SECTION_TYPE_NAMES, STACK_NOTE } from './section-attributes.ts';
import { formatLabel, formatString, formatValue } from './spelling.ts';
import type { Stream, SymbolAttributes, UnwindStep } from './stream.ts';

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

function quoted(text: string): string {
  return formatString(new TextEncoder().encode(text));
}

/** Prints a program as assembly that GNU as accepts. An instruction set extends it with a method that calls `write`. */
export class TextStream implements Stream {
  readonly processor: Processor;
  currentSection = '.text';
  origin: SourceRange | undefined;
  protected readonly lines: string[] = [];
  private readonly commentMarker: string;
  private labelCount = 0;
  private hasStackNote = false;

  /** `commentMarker` starts a comment in the processor's assembly, as `#` or `//` does. */
  constructor(processor: Processor, commentMarker: string) {
    this.processor = processor;
    this.commentMarker = commentMarker;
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
    const { kind, flags, entrySize, group, unique, formatType } = attributes ?? impliedAttributes(name);
    const letters = [...SECTION_FLAG_LETTERS].map(([letter, flag]) => (flags & flag ? letter : ''));
    if (group !== undefined) letters.push('G');
    const typeName = formatType ?? [...SECTION_TYPE_NAMES].find(([, named]) => named === kind)?.[0];
    const parts = [name === STACK_NOTE ? name : formatLabel(name), `"${letters.join('')}"`, `@${typeName}`];
    if (flags & SectionFlag.Merge) parts.push(String(entrySize));
    if (group !== undefined) parts.push(formatLabel(group), 'comdat');
    if (unique !== undefined) parts.push('unique', String(unique));
    this.write(`\t.section ${parts.join(',')}`);
  }

  newLabel(): number {
    return this.labelCount++;
  }

  label(label: Label): void {
    this.write(`${formatLabel(label)}:`, label);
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
      `, ${size === undefined ? `.-${formatLabel(name)}` : this.formatValue(value, fixup)}`,
    );
  }

  alias(name: string, { value, fixup }: Immediate): void {
    this.write(`\t.set ${formatLabel(name)}, ${this.formatValue(value, fixup)}`, name, fixup);
  }

  common(name: string, size: number, alignment: number): void {
    this.symbolDirective('comm', name, `, ${size}, ${alignment}`);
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
    this.write(`\t${DATA_DIRECTIVES[size]} ${this.formatValue(value, fixup)}`, undefined, fixup);
  }

  leb128(signed: boolean, { value, fixup }: Immediate): void {
    this.write(`\t${signed ? '.sleb128' : '.uleb128'} ${this.formatValue(value, fixup)}`, undefined, fixup);
  }

  unwind(step: UnwindStep): void {
    const operands: number[] = 'bytes' in step ? [...step.bytes] : [];
    if ('register' in step) operands.push(step.register);
    if ('holder' in step) operands.push(step.holder);
    if ('offset' in step) operands.push(step.offset);
    this.write(`\t.cfi_${step.kind} ${operands.join(', ')}`.trimEnd());
  }

  unwindSections(names: readonly UnwindSection[]): void {
    this.write(`\t.cfi_sections ${names.join(', ')}`);
  }

  sourceName(name: string): void {
    this.write(`\t.file ${quoted(name)}`);
  }

  sourceFile(number: number, path: string, checksum?: Uint8Array): void {
    const digits = checksum && Array.from(checksum, (byte) => byte.toString(16).padStart(2, '0')).join('');
    this.write(`\t.file ${number} ${quoted(path)}${digits ? ` md5 0x${digits}` : ''}`);
  }

  sourceLine(source: SourceLine): void {
    let text = `\t.loc ${source.file} ${source.line} ${source.column}`;
    if (source.startsBlock) text += ' basic_block';
    if (source.endsPrologue) text += ' prologue_end';
    if (source.startsEpilogue) text += ' epilogue_begin';
    if (source.isStatement !== undefined) text += ` is_stmt ${Number(source.isStatement)}`;
    if (source.discriminator) text += ` discriminator ${source.discriminator}`;
    this.write(text);
  }

  comment(text: string): void {
    for (const line of text.split(/\r\n|[\r\n]/))
      this.lines.push(`\t${this.commentMarker} ${line.replace(/[^\P{Cc}\t]/gu, ' ')}`);
  }

  private symbolDirective(directive: string, name: string, rest: string = ''): void {
    this.write(`\t.${directive} ${formatLabel(name)}${rest}`, name);
  }

  protected formatValue(value: number | bigint, fixup: Fixup | undefined): string {
    return formatValue(value, fixup);
  }

  /** Adds a line. An override is told the label that the line is about, and the fixup in it. */
  protected write(line: string, _subject?: Label, _fixup?: Fixup): void {
    this.lines.push(line);
  }
}
