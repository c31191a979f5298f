import { compileError, type Diagnostic, type SourceRange } from '@callframe/ir/diagnostics';
import type { Immediate, Label } from '../model/immediate.ts';
import type { SectionAttributes } from '../model/object-file.ts';
import type { Stream } from '../stream/stream.ts';
import type { Lexer } from './lexer.ts';
import { symbolValue, toImmediate, type Value } from './value.ts';

/** How often, in one source, statements may be repeated. */
const MOST_REPETITIONS = 2 ** 20;
const DEEPEST_REPETITION = 20;

/** How to assemble, for any processor. */
export interface AssemblerOptions {
  /** For inline assembly, the statement that holds it: errors point there, and quote the line at fault. */
  readonly origin?: SourceRange;
  /** Constants that are defined before the first line. */
  readonly constants?: ReadonlyMap<string, number>;
  /** Gives a file for `.include` or `.incbin`, or nothing if there is none. */
  readonly readFile?: (path: string) => Uint8Array | undefined;
  /** Told the line of each statement, before that is written to the stream. */
  readonly onStatement?: (line: number) => void;
}

export interface MacroParameter {
  readonly name: string;
  /** The argument if none is given. */
  readonly fallback: string;
  readonly isRequired: boolean;
  readonly takesRest: boolean;
}

export interface Macro {
  readonly name: string;
  readonly parameters: readonly MacroParameter[];
  readonly body: string;
}

export interface SectionChoice {
  readonly name: string;
  readonly attributes?: SectionAttributes;
}

/** What the assembler knows, partway through a source. An instruction set may extend it with its own state and rules. */
export class Context<S extends Stream = Stream> {
  /** Reads the source, or the text that has been inserted into it. */
  lexer: Lexer;
  readonly stream: S;
  readonly options: AssemblerOptions;
  /** The processor's one-byte no-op, if it has one. Padding code with it asks for no-ops of any length. */
  readonly noOpByte: number | undefined = undefined;
  /** The first word of the statement being read. */
  statement: SourceRange;
  section: SectionChoice;
  previousSection: SectionChoice;
  readonly sectionStack: (readonly [SectionChoice, SectionChoice])[] = [];
  /** Symbols that stand for a constant or a distance, and so are replaced where they are used. */
  readonly constants: Map<string, Immediate> = new Map();
  /** The symbols that `.weakref` refers to. Each is weak, unless the source also uses it by its own name. */
  readonly weakTargets: string[] = [];
  /** Where each `.if` stands whose `.endif` is still to come. */
  readonly openConditions: SourceRange[] = [];
  /** By their lower-case names. */
  readonly macros: Map<string, Macro> = new Map();
  /** How many macros have been expanded. */
  macroCount = 0;
  /** For each macro being expanded, how many conditions were open before it. */
  readonly macroConditions: number[] = [];
  /** The numbers that `.file` has given out. */
  readonly sourceFiles: Set<number> = new Set();
  /** How many `.loc` rows this address already has. */
  view = 0;
  private readonly mentioned = new Set<string>();
  private readonly aliases = new Set<string>();
  /** For each number, the last label such as `1:`, and the next one if something already refers to it. */
  private readonly numbered = new Map<string, number>();
  private readonly awaited = new Map<string, { readonly label: number; readonly range: SourceRange }>();
  /**
   * Each label's offset within its run: a stretch of data whose size is known. Distances within one run are known
   * before layout.
   */
  private readonly positions = new Map<Label, { readonly run: number; readonly offset: number }>();
  private repetitions = 0;
  private repetitionDepth = 0;
  private run = 0;
  private offset = 0;

  constructor(lexer: Lexer, stream: S, options: AssemblerOptions = {}) {
    this.options = options;
    this.statement = lexer.range();
    this.lexer = lexer;
    this.stream = stream;
    this.section = { name: stream.currentSection };
    this.previousSection = this.section;
  }

  /** Where the stream should point errors about a part of the source. */
  originOf(range: SourceRange): SourceRange {
    return this.options.origin ?? range;
  }

  /** Where to report an error: at its own range in the source if it has one, and otherwise at the current statement. */
  locate(range: SourceRange | undefined): SourceRange {
    return range && range !== this.options.origin ? range : this.statement;
  }

  /** Calls `read` `count` times, with the lexer put back each time to where it is now. */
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

  writeBytes(bytes: Uint8Array): void {
    this.stream.bytes(bytes);
    this.advance(bytes.length);
  }

  writeZeros(count: number): void {
    this.stream.zeros(count);
    this.advance(count);
  }

  writeInteger(size: number, value: Immediate): void {
    this.stream.data(size, value);
    this.advance(size);
  }

  readFile(path: string): Uint8Array {
    const bytes = this.options.readFile?.(path);
    if (!bytes) throw compileError('missing-file', `the file '${path}' cannot be read from here`);
    return bytes;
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
    return name;
  }

  /** The DWARF number of the register with this lower-case name, for `.cfi_` directives. */
  dwarfRegister(_name: string): number | undefined {
    return undefined;
  }

  /** The value of a symbol in an expression. Its name has been read, and `@modifier` may follow. */
  symbolOperand(name: string): Value {
    const { lexer } = this;
    // Temporary labels are many, and none is the target of a `.weakref`.
    if (!name.startsWith('.L')) this.mentioned.add(name);
    if (!lexer.accept('@')) return symbolValue(name);
    const modifier = lexer.keyword;
    if (!lexer.dialect.modifiers.includes(modifier))
      throw lexer.error('unsupported-modifier', `@${lexer.text.trim()} is not supported`);
    lexer.next();
    return symbolValue(name, modifier);
  }

  /** An expression's value in the form that streams take. */
  toImmediate(value: Value): Immediate {
    return toImmediate(value);
  }

  /** Whether the source so far defines a name. */
  isDefined(name: string): boolean {
    return this.positions.has(name) || this.aliases.has(name);
  }

  defineLabel(name: string): void {
    this.place(this.qualify(name));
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
    this.aliases.add(name);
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

  /** Does what had to wait for the end of the source, and gives the errors that only the end reveals. */
  finish(): Diagnostic[] {
    for (const name of this.weakTargets)
      if (!this.mentioned.has(name) && !this.positions.has(name)) this.stream.declare(name, { binding: 'weak' });
    const errors = [
      ...this.openConditions.map((range) => compileError('syntax-error', 'this .if has no .endif', range)),
      ...[...this.awaited].map(([number, { range }]) =>
        compileError('undefined-label', `there is no label '${number}:' after this`, range),
      ),
    ];
    return errors.flatMap(({ diagnostics }) => diagnostics);
  }

  private place(label: Label): void {
    if (this.positions.has(label)) throw compileError('duplicate-label', `'${label}' is already defined`);
    this.stream.label(label);
    this.positions.set(label, { run: this.run, offset: this.offset });
  }
}
