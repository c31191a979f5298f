import { compileError, type Diagnostic, type SourceRange } from '@callframe/ir/diagnostics';
import type { Immediate, Label, SectionAttributes } from '@callframe/object';
import type { CodeStream } from '../stream/code-stream.ts';
import type { Lexer } from './lexer.ts';

/** How often, in one source, statements may be repeated. */
const MOST_REPETITIONS = 2 ** 20;
const DEEPEST_REPETITION = 20;

export interface SectionChoice {
  readonly name: string;
  readonly attributes?: SectionAttributes;
}

/** What the assembler knows, partway through a source. */
export class Context {
  readonly lexer: Lexer;
  readonly stream: CodeStream;
  /** The first word of the statement being read. */
  statement: SourceRange;
  section: SectionChoice;
  previousSection: SectionChoice;
  readonly sectionStack: (readonly [SectionChoice, SectionChoice])[] = [];
  /** Symbols that stand for a constant or a distance, and so are replaced where they are used. */
  readonly constants: Map<string, Immediate> = new Map();
  /** In a textbook listing, the names that `equ` or `=` defines anywhere. */
  readonly declaredConstants: Set<string> = new Set();
  /** The size of the elements of each MASM variable. */
  readonly variableSizes: Map<Label, number> = new Map();
  /** The bytes that each MASM variable's line declares. */
  readonly variableExtents: Map<Label, number> = new Map();
  readonly mentioned: Set<string> = new Set();
  readonly weakTargets: string[] = [];
  readonly sourceFiles: Set<number> = new Set();
  /** How many `.loc` rows this address already has. */
  view = 0;
  /** Whether an address that is only a symbol is relative to rip. */
  prefersRelative = false;
  /** The last label, to which NASM's `.name` labels belong. */
  private scope = '';
  private readonly numbered = new Map<string, number>();
  private readonly awaited = new Map<string, { readonly label: number; readonly range: SourceRange }>();
  /** Labels in one run have only data of known size between them, so their distance is known before layout. */
  private readonly positions = new Map<Label, { readonly run: number; readonly offset: number }>();
  private readonly origin: SourceRange | undefined;
  private repetitions = 0;
  private repetitionDepth = 0;
  private run = 0;
  private offset = 0;

  constructor(lexer: Lexer, stream: CodeStream, origin: SourceRange | undefined) {
    this.origin = origin;
    this.statement = lexer.range();
    this.lexer = lexer;
    this.stream = stream;
    this.section = { name: stream.currentSection };
    this.previousSection = this.section;
  }

  /** Where the stream should point errors about a part of the source. */
  originOf(range: SourceRange): SourceRange {
    return this.origin ?? range;
  }

  /** The place in the source of an error that has no place of its own, or only the origin. */
  locate(range: SourceRange | undefined): SourceRange {
    return range && range !== this.origin ? range : this.statement;
  }

  /** Has `read` read the text that comes next, `count` times. */
  repeat(count: number, read: () => void): void {
    this.repetitions += count;
    if (count === 0) throw compileError('unsupported-directive', 'repeating something zero times is not supported');
    if (this.repetitions > MOST_REPETITIONS || this.repetitionDepth >= DEEPEST_REPETITION) {
      throw compileError(
        'too-many-repetitions',
        `a source may have ${MOST_REPETITIONS} repetitions, nested ${DEEPEST_REPETITION} deep`,
      );
    }
    const start = this.lexer.mark();
    this.repetitionDepth++;
    try {
      for (let done = 0; done < count; done++) {
        this.lexer.reset(start);
        read();
      }
    } finally {
      this.repetitionDepth--;
    }
  }

  /** Notes that bytes were written: `size` of them, or a number that only layout knows. */
  advance(size?: number): void {
    if (size === undefined) this.run++;
    else this.offset += size;
    if (size !== 0) this.view = 0;
  }

  /** How many bytes of data `write` adds. */
  measure(write: () => void): number {
    const start = this.offset;
    write();
    return this.offset - start;
  }

  switchSection(section: SectionChoice): void {
    this.previousSection = this.section;
    this.section = section;
    this.stream.section(section.name, section.attributes);
    this.run++;
  }

  /** The symbol that a name in the source stands for. */
  qualify(name: string): string {
    return this.lexer.dialect === 'nasm' && name[0] === '.' ? this.scope + name : name;
  }

  defineLabel(name: string): void {
    this.place(this.qualify(name));
    if (name[0] !== '.') this.scope = name;
  }

  /** A label for the current position. */
  here(): Label {
    const label = this.stream.newLabel();
    this.place(label);
    return label;
  }

  /** Defines a label such as `1:`, which may be defined many times. */
  defineNumbered(number: string): void {
    const label = this.awaited.get(number)?.label ?? this.stream.newLabel();
    this.awaited.delete(number);
    this.numbered.set(number, label);
    this.place(label);
  }

  /** The label that `1b` or `1f`, the current token, refers to. */
  findNumbered(number: string, isForward: boolean): Label {
    if (isForward) {
      const entry = this.awaited.get(number) ?? { label: this.stream.newLabel(), range: this.lexer.range() };
      this.awaited.set(number, entry);
      return entry.label;
    }
    const label = this.numbered.get(number);
    if (label === undefined) throw this.lexer.error('undefined-label', `there is no label '${number}:' before this`);
    return label;
  }

  /** Gives a name to a value. A constant may be given a new one; uses before the first definition get the first. */
  equate(name: string, value: Immediate): void {
    if (!this.constants.has(name)) this.stream.alias(name, value);
    else if (value.fixup) throw compileError('duplicate-label', `'${name}' can be redefined only as a constant`);
    if (!value.fixup || value.fixup.minus !== undefined) this.constants.set(name, value);
  }

  /** How far `to` is past `from`, or past the current position, if that is known yet. */
  distance(to: Label, from?: Label): number | undefined {
    if (to === from) return 0;
    const end = this.positions.get(to);
    const start = from === undefined ? { run: this.run, offset: this.offset } : this.positions.get(from);
    return end && start && end.run === start.run ? end.offset - start.offset : undefined;
  }

  /** Settles what had to wait for the end of the source, and gives the errors that shows. */
  finish(): Diagnostic[] {
    for (const name of this.weakTargets)
      if (!this.mentioned.has(name) && !this.positions.has(name)) this.stream.declare(name, { binding: 'weak' });
    return [...this.awaited].map(([number, { range }]) => ({
      severity: 'error',
      code: 'undefined-label',
      message: `there is no label '${number}:' after this`,
      range,
    }));
  }

  private place(label: Label): void {
    if (this.positions.has(label)) throw compileError('duplicate-label', `'${label}' is already defined`);
    this.stream.label(label);
    this.positions.set(label, { run: this.run, offset: this.offset });
  }
}
