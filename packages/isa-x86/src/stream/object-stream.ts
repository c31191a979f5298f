import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';
import { storeInteger } from '../encoding/byte-buffer.ts';
import { encodeForm, Use } from '../encoding/encode.ts';
import {
  difference,
  type Immediate,
  type Instruction,
  immediate,
  type Label,
  type Mode,
  type Operand,
  Prefix,
} from '../instructions/instruction.ts';
import { Mnemonic } from '../instructions/mnemonic.ts';
import { chooseForm, fitsBytes, signedValue } from '../table/choose.ts';
import type { Assembly, SectionAttributes, SourceLine, SymbolAttributes, UnwindRule, UnwindStep } from './assembly.ts';
import type { CodeStream } from './code-stream.ts';
import {
  DraftLabel,
  DraftLabels,
  DraftSection,
  finalOffset,
  type Position,
  type SymbolDetails,
  undefinedLabel,
} from './draft.ts';
import { layOut, leb128, SHORT_BRANCH_SIZE, SHORT_JUMP } from './layout.ts';
import { ObjectBuilder } from './object-builder.ts';
import { impliedAttributes, SECTION_TYPES, STACK_NOTE } from './section-attributes.ts';

/** The most bytes in a section, which is as far as a 32-bit displacement reaches. */
const LARGEST_SECTION = 2 ** 31 - 1;

interface DraftUnwind {
  readonly start: Position;
  end: Position | undefined;
  readonly rules: { readonly position: Position; readonly rule: UnwindRule }[];
  readonly origin: SourceRange | undefined;
}

/** Encodes a program into the sections, symbols and relocations of an object. */
export class ObjectStream implements CodeStream {
  readonly mode: Mode;
  private readonly labels = new DraftLabels();
  private readonly sections = new Map<string, DraftSection>();
  private current: DraftSection;
  private readonly functions: DraftUnwind[] = [];
  private readonly lines: { readonly position: Position; readonly source: SourceLine }[] = [];
  private readonly files = new Map<number, string>();

  constructor(mode: Mode) {
    this.mode = mode;
    this.current = this.findSection('.text');
  }

  get currentSection(): string {
    return this.current.name;
  }

  get origin(): SourceRange | undefined {
    return this.labels.origin;
  }

  set origin(origin: SourceRange | undefined) {
    this.labels.origin = origin;
  }

  /** Lays the program out. Nothing more may be written afterwards. */
  finish(): Assembly {
    this.findSection(STACK_NOTE);
    const sections = [...this.sections.values()];
    // The name of a section, such as `.debug_abbrev`, stands for its start.
    for (const section of sections) {
      const label = section.name[0] === '.' ? this.labels.named.get(section.name) : undefined;
      if (label && !label.details) label.section ??= section;
    }
    layOut(sections);
    return {
      object: new ObjectBuilder(this.mode).build(sections, this.labels.named.values()),
      unwind: this.functions.map(({ start, end, rules, origin }) => {
        if (!end) throw compileError('unbalanced-unwind', 'this .cfi_startproc has no .cfi_endproc', origin);
        return {
          section: start.section.index,
          start: finalOffset(start),
          end: finalOffset(end),
          rules: rules.map(({ position, rule }) => ({ offset: finalOffset(position), rule })),
        };
      }),
      lines: this.lines.map(({ position, source }) => ({
        section: position.section.index,
        offset: finalOffset(position),
        source,
      })),
      files: this.files,
    };
  }

  /** After `finish`, the offset of a label in its section. */
  offsetOf(name: Label): number {
    const label = this.labels.find(name);
    if (!label.section) throw undefinedLabel(label, undefined);
    return finalOffset(label);
  }

  section(name: string, attributes?: SectionAttributes): void {
    this.current = this.findSection(name, attributes);
  }

  /** The name of a label's section, if it has been placed. */
  sectionOf(name: Label): string | undefined {
    return this.labels.find(name).section?.name;
  }

  newLabel(): number {
    const { nameless } = this.labels;
    return nameless.push(new DraftLabel(nameless.length)) - 1;
  }

  label(name: Label): void {
    const label = this.undefinedYet(name);
    label.section = this.current;
    label.offset = this.current.length;
    label.gapCount = this.current.gaps.length;
  }

  declare(name: string, { binding, type, visibility }: SymbolAttributes): void {
    const details = this.detailsOf(name);
    if (binding && !(binding === 'global' && details.binding === 'weak')) details.binding = binding;
    if (type) details.type = type;
    if (visibility) details.visibility = visibility;
  }

  endSymbol(name: string, size?: number | Immediate): void {
    let value = typeof size === 'number' ? immediate(size) : size;
    if (value === undefined) {
      const end = this.newLabel();
      this.label(end);
      value = difference(end, name);
    }
    this.detailsOf(name).size = this.labels.expression(value);
  }

  alias(name: string, value: Immediate): void {
    this.undefinedYet(name);
    this.detailsOf(name).alias = this.labels.expression(value);
  }

  common(name: string, size: number, alignment: number): void {
    this.undefinedYet(name);
    this.declare(name, { type: 'object' });
    this.endSymbol(name, size);
    const details = this.detailsOf(name);
    if (details.binding !== 'local') {
      details.commonAlignment = alignment;
      return;
    }
    const interrupted = this.current;
    this.section('.bss');
    this.align(alignment);
    this.label(name);
    this.zeros(size);
    this.current = interrupted;
  }

  emit(mnemonic: Mnemonic, first?: Operand, second?: Operand, third?: Operand): void {
    if (mnemonic >= Mnemonic.Jmp && mnemonic <= Mnemonic.Jg && this.relaxable(mnemonic, first)) return;
    encodeForm(
      this.writable(),
      chooseForm(mnemonic, this.mode, first, second, third),
      this.mode,
      Prefix.None,
      first,
      second,
      third,
    );
  }

  instruction({ mnemonic, operands: [first, second, third], prefix }: Instruction): void {
    if (prefix === Prefix.None) this.emit(mnemonic, first, second, third);
    else
      encodeForm(
        this.writable(),
        chooseForm(mnemonic, this.mode, first, second, third),
        this.mode,
        prefix,
        first,
        second,
        third,
      );
  }

  align(alignment: number, limit: number = alignment, fill?: number): void {
    const section = this.current;
    section.alignment = Math.max(section.alignment, alignment);
    if (alignment === 1 || (section.gaps.length === 0 && section.length % alignment === 0)) return;
    section.gaps.push({ kind: 'padding', offset: section.length, size: 0, alignment, limit, fill });
  }

  bytes(bytes: Uint8Array): void {
    if (this.holdsOnlyZeros() && bytes.every((byte) => byte === 0)) {
      this.zeros(bytes.length);
      return;
    }
    const section = this.writable();
    section.reserve(bytes.length);
    section.bytes.set(bytes, section.length);
    section.length += bytes.length;
  }

  zeros(count: number): void {
    if (this.holdsOnlyZeros()) {
      this.current.length += count;
      return;
    }
    if (this.current.length + count > LARGEST_SECTION)
      throw this.error('section-too-large', `'${this.currentSection}' would be over 2 GiB`);
    this.current.reserve(count);
    this.current.length += count;
  }

  data(size: number, { value, fixup }: Immediate): void {
    if (!fixup && Number(value) === 0) {
      this.zeros(size);
      return;
    }
    const section = this.writable();
    section.reserve(size);
    if (fixup) section.fixup(section.length, size, Use.Absolute, fixup, signedValue(value));
    else if (fitsBytes(signedValue(value), size)) storeInteger(section.bytes, section.length, size, value);
    else throw this.error('out-of-range', `the value ${value} does not fit in ${size * 8} bits`);
    section.length += size;
  }

  leb128(signed: boolean, value: Immediate): void {
    const { gaps, length } = this.writable();
    if (value.fixup)
      gaps.push({ kind: 'leb128', offset: length, size: 1, signed, value: this.labels.expression(value) });
    else this.bytes(Uint8Array.from(leb128(BigInt(value.value), signed)));
  }

  unwind(step: UnwindStep): void {
    const last = this.functions.at(-1);
    const open = last?.end ? undefined : last;
    const position = this.current.here();
    if (step.kind === 'startproc') {
      if (open) throw this.error('unbalanced-unwind', 'the .cfi_startproc before this one has no .cfi_endproc');
      this.functions.push({ start: position, end: undefined, rules: [], origin: this.origin });
    } else if (open?.start.section !== this.current) {
      throw this.error('unbalanced-unwind', `.cfi_${step.kind} needs a .cfi_startproc before it in the same section`);
    } else if (step.kind === 'endproc') open.end = position;
    else open.rules.push({ position, rule: step });
  }

  sourceFile(number: number, path: string): void {
    this.files.set(number, path);
  }

  sourceLine(source: SourceLine): void {
    this.lines.push({ position: this.current.here(), source });
  }

  comment(_text: string): void {}

  /** Records a direct jump as a gap, if it is one. */
  private relaxable(mnemonic: Mnemonic, target: Operand | undefined): boolean {
    if (mnemonic !== Mnemonic.Jmp && mnemonic < Mnemonic.Jo) return false;
    if (typeof target !== 'object' || target.kind !== 'immediate' || target.value !== 0) return false;
    const { fixup } = target;
    if (fixup === undefined || fixup.minus !== undefined || fixup.modifier !== undefined) return false;
    const { gaps, length } = this.writable();
    const shortOpcode = mnemonic === Mnemonic.Jmp ? SHORT_JUMP : 0x70 + mnemonic - Mnemonic.Jo;
    gaps.push({
      kind: 'branch',
      offset: length,
      size: SHORT_BRANCH_SIZE,
      shortOpcode,
      target: this.labels.find(fixup.symbol),
      origin: this.labels.origin,
    });
    return true;
  }

  private findSection(name: string, attributes?: SectionAttributes): DraftSection {
    const key = attributes?.group === undefined ? name : `${name}\0${attributes.group}`;
    let section = this.sections.get(key);
    if (!section) {
      section = new DraftSection(name, this.sections.size, attributes ?? impliedAttributes(name), this.labels);
      this.sections.set(key, section);
    }
    return section;
  }

  private holdsOnlyZeros(): boolean {
    return this.current.attributes.type === SECTION_TYPES.nobits;
  }

  private writable(): DraftSection {
    if (this.holdsOnlyZeros())
      throw this.error('contents-in-bss', `'${this.currentSection}' can hold only zeros; use .data or .text`);
    return this.current;
  }

  private undefinedYet(name: Label): DraftLabel {
    const label = this.labels.find(name);
    if (label.section || label.details?.alias) throw this.error('duplicate-label', `'${name}' is already defined`);
    return label;
  }

  private detailsOf(name: string): SymbolDetails {
    const label = this.labels.find(name);
    label.details ??= {
      binding: undefined,
      type: 'none',
      visibility: 'default',
      size: undefined,
      alias: undefined,
      commonAlignment: 0,
    };
    return label.details;
  }

  private error(code: string, message: string): CompileError {
    return compileError(code, message, this.origin);
  }
}
