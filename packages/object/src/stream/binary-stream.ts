import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';
import { fitsBytes, signedValue } from '../model/bytes.ts';
import { difference, type Immediate, immediate, type Label } from '../model/immediate.ts';
import { type SectionAttributes, SectionFlag } from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';
import type { UnwindRule } from '../model/unwind-rule.ts';
import type { Assembly, SourceFile, SourceLine, UnwindSection } from '../tables/assembly.ts';
import type { RelaxableBranch } from './branch.ts';
import {
  type CodeBuffer,
  DraftLabel,
  DraftLabels,
  DraftSection,
  finalOffset,
  type Position,
  type SymbolDetails,
  undefinedLabel,
} from './draft.ts';
import { layOut, leb128 } from './layout.ts';
import { noRelocation, ObjectBuilder } from './object-builder.ts';
import { impliedAttributes, STACK_NOTE } from './section-attributes.ts';
import type { Stream, SymbolAttributes, UnwindStep } from './stream.ts';

/** The most bytes in a section, which is as far as a 32-bit displacement reaches. */
const LARGEST_SECTION = 2 ** 31 - 1;

interface DraftUnwind {
  readonly start: Position;
  end: Position | undefined;
  readonly rules: { readonly position: Position; readonly rule: UnwindRule }[];
  readonly origin: SourceRange | undefined;
}

/**
 * Turns a program into the sections, symbols and relocations of an object. An instruction set extends it with a method
 * that encodes into `code()`, or calls `branch`.
 */
export class BinaryStream<P extends Processor = Processor> implements Stream {
  readonly processor: P;
  private readonly labels = new DraftLabels();
  private readonly sections = new Map<string, DraftSection>();
  private current: DraftSection;
  private readonly functions: DraftUnwind[] = [];
  private readonly lines: { readonly position: Position; readonly source: SourceLine }[] = [];
  private readonly files = new Map<number, SourceFile>();
  private readonly sourceNames: string[] = [];
  private unwindTables: readonly UnwindSection[] = ['.eh_frame'];

  constructor(processor: P) {
    this.processor = processor;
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
  finish(): Assembly<P> {
    this.findSection(STACK_NOTE);
    const sections = [...this.sections.values()];
    // The name of a section, such as `.debug_abbrev`, stands for its start.
    for (const section of sections) {
      const label = section.name[0] === '.' ? this.labels.named.get(section.name) : undefined;
      if (label && !label.details) label.section ??= section;
    }
    layOut(sections);
    return {
      object: new ObjectBuilder(this.processor).build(sections, this.labels.named.values(), this.sourceNames),
      unwind: this.functions.map(({ start, end, rules, origin }) => {
        if (!end) throw compileError('unbalanced-unwind', 'this .cfi_startproc has no .cfi_endproc', origin);
        return {
          section: start.section.index,
          start: finalOffset(start),
          end: finalOffset(end),
          rules: rules.map(({ position, rule }) => ({ offset: finalOffset(position), rule })),
        };
      }),
      unwindSections: this.unwindTables,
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
    this.writable().bytes(bytes);
  }

  zeros(count: number): void {
    if (this.holdsOnlyZeros()) {
      this.current.length += count;
      return;
    }
    if (this.current.length + count > LARGEST_SECTION)
      throw this.error('section-too-large', `'${this.currentSection}' would be over 2 GiB`);
    this.current.skip(count);
  }

  data(size: number, { value, fixup }: Immediate): void {
    if (!fixup && Number(value) === 0) {
      this.zeros(size);
      return;
    }
    const section = this.writable();
    if (fixup) {
      // A difference may yet become a constant, so its modifier is looked at only after layout.
      const kind = this.processor.dataRelocation(size, false, fixup.minus === undefined ? fixup : undefined);
      if (!kind) throw noRelocation(this.processor, size, fixup, this.origin);
      section.fixup(section.skip(size), kind, fixup, signedValue(value));
    } else if (fitsBytes(signedValue(value), size)) section.integer(size, value);
    else throw this.error('out-of-range', `the value ${value} does not fit in ${size * 8} bits`);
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

  unwindSections(names: readonly UnwindSection[]): void {
    this.unwindTables = names;
  }

  sourceName(name: string): void {
    this.sourceNames.push(name);
  }

  sourceFile(number: number, path: string, checksum?: Uint8Array): void {
    this.files.set(number, { path, checksum });
  }

  sourceLine(source: SourceLine): void {
    this.lines.push({ position: this.current.here(), source });
  }

  comment(_text: string): void {}

  /** Where the next instruction goes. The section gets at least the `alignment` that instructions need. */
  protected code(alignment: number = 1): CodeBuffer {
    const section = this.writable();
    if (section.alignment < alignment) section.alignment = alignment;
    return section;
  }

  /** Writes a direct branch, whose form layout chooses. */
  protected branch(forms: RelaxableBranch, target: Label): void {
    const { gaps, length } = this.writable();
    gaps.push({
      kind: 'branch',
      offset: length,
      size: forms.short.bytes.length,
      forms,
      isLong: false,
      target: this.labels.find(target),
      origin: this.labels.origin,
    });
  }

  private findSection(name: string, attributes?: SectionAttributes): DraftSection {
    const key = attributes ? sectionKey(name, attributes) : name;
    let section = this.sections.get(key);
    if (!section) {
      const { wordSize } = this.processor;
      section = new DraftSection(
        name,
        this.sections.size,
        attributes ?? impliedAttributes(name),
        this.labels,
        wordSize,
      );
      this.sections.set(key, section);
    } else if (attributes && conflicts(section.attributes, attributes)) {
      throw this.error('section-conflict', `the section '${name}' was first given other flags, or another type`);
    }
    return section;
  }

  private holdsOnlyZeros(): boolean {
    return this.current.attributes.kind === 'zeros';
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

/** As in GNU as, sections of one name are separate if they differ in group, in number or in being retained. */
function sectionKey(name: string, { group, unique, flags }: SectionAttributes): string {
  const retained = flags & SectionFlag.Retain;
  return group === undefined && unique === undefined && !retained ? name : [name, group, unique, retained].join('\0');
}

/** Whether a later mention of a section contradicts the first. It may leave out what the first gave. */
function conflicts(first: SectionAttributes, later: SectionAttributes): boolean {
  return (
    (later.flags & ~first.flags) !== 0 ||
    (later.kind !== 'bytes' && later.kind !== first.kind) ||
    (later.entrySize !== undefined && later.entrySize !== first.entrySize)
  );
}
