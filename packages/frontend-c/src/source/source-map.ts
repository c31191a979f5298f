import type { DiagnosticNote, SourceRange } from '@callframe/ir/diagnostics';
import { IntList } from './int-list.ts';
import type { SourceText } from './source-text.ts';

/**
 * Where a token came from, as one integer. Every inclusion of a file takes the next run of positive numbers, one for
 * each byte; every expansion of a macro takes the next run of negative ones, one for each token of its definition.
 */
export type Position = number;

export const NOWHERE: Position = 0;

/** A part of a file that has one name and one line numbering. `#line` starts a new segment. */
interface Segment {
  readonly text: SourceText;
  /** The position of the file's first byte. */
  readonly base: Position;
  readonly start: Position;
  readonly name: string;
  readonly lineShift: number;
  readonly isSystem: boolean;
}

interface Inclusion {
  readonly segments: Segment[];
  readonly includedFrom: Position;
}

/** What the note "expanded from macro" needs to know of a macro. */
export interface ExpandedMacro {
  readonly name: string;
  readonly bodyPositions: readonly Position[];
}

/** A long backtrace of macros or includes keeps this many steps at each end. */
const BACKTRACE_ENDS = 3;

export class SourceMap {
  private readonly inclusions: Inclusion[] = [];
  private readonly inclusionBases = new IntList();
  private readonly macros: ExpandedMacro[] = [];
  private readonly expansionBases = new IntList();
  private readonly expansionSites = new IntList();
  private readonly expansionMacros = new IntList();
  private nextExpansion = 1;
  nextBase: Position = 1;

  get inclusionCount(): number {
    return this.inclusions.length;
  }

  /** Returns the position of the file's first byte. */
  addInclusion(text: SourceText, name: string, isSystem: boolean, includedFrom: Position): Position {
    const base = this.nextBase;
    this.nextBase += text.end + 1;
    this.inclusions.push({ segments: [{ text, base, start: base, name, lineShift: 0, isSystem }], includedFrom });
    this.inclusionBases.push(base);
    return base;
  }

  /** From `start` on, lines count from `line`. An argument that is undefined leaves its property as it was. */
  renumber(start: Position, line: number | undefined, name: string | undefined, isSystem: boolean | undefined): void {
    const previous = this.segmentAt(start);
    const physical = previous.text.lineStarts.floorIndex(start - previous.base) + 1;
    this.inclusionAt(start).segments.push({
      ...previous,
      start,
      name: name ?? previous.name,
      lineShift: line === undefined ? previous.lineShift : line - physical,
      isSystem: isSystem ?? previous.isSystem,
    });
  }

  /** Registers a macro, and returns the number by which `addExpansion` knows it. */
  addMacro(macro: ExpandedMacro): number {
    return this.macros.push(macro) - 1;
  }

  /** Token `n` of the macro's definition is at the returned position minus `n`. */
  addExpansion(macro: number, length: number, site: Position): Position {
    const base = this.nextExpansion;
    this.nextExpansion += length + 1;
    this.expansionBases.push(base);
    this.expansionSites.push(site);
    this.expansionMacros.push(macro);
    return -base;
  }

  /** The position in a file. For a token that a macro produced, this is where the outermost macro was used. */
  inFile(position: Position): Position {
    let at = position;
    while (at < 0) at = this.expansionSites.items[this.expansionBases.floorIndex(-at)];
    return at;
  }

  locate(position: Position): SourceRange {
    const at = this.inFile(position);
    const { text, base, name, lineShift } = this.segmentAt(at);
    const index = text.lineStarts.floorIndex(at - base);
    return { file: name, line: index + 1 + lineShift, column: at - base - text.lineStarts.items[index] + 1 };
  }

  /** Like `locate`, with the length of the word there. */
  range(position: Position): SourceRange {
    const at = this.inFile(position);
    const { text, base } = this.segmentAt(at);
    let length = 0;
    while (/\w/.test(String.fromCharCode(text.bytes[at - base + length]))) length++;
    return { ...this.locate(at), length: Math.max(length, 1) };
  }

  /** The character before a position in a file. */
  byteBefore(position: Position): string {
    const { text, base } = this.segmentAt(position);
    return String.fromCharCode(text.bytes[position - base - 1]);
  }

  isSystem(position: Position): boolean {
    return this.segmentAt(this.inFile(position)).isSystem;
  }

  /** The macros that a token came through, outermost first, and then the includes, innermost first. */
  backtrace(position: Position): DiagnosticNote[] {
    const expansions: [string, Position][] = [];
    let at = position;
    while (at < 0) {
      const expansion = this.expansionBases.floorIndex(-at);
      const { name, bodyPositions } = this.macros[this.expansionMacros.items[expansion]];
      expansions.push([`expanded from macro '${name}'`, bodyPositions[-at - this.expansionBases.items[expansion]]]);
      at = this.expansionSites.items[expansion];
    }
    const includes: [string, Position][] = [];
    for (at = this.inclusionAt(at).includedFrom; at !== NOWHERE; at = this.inclusionAt(at).includedFrom) {
      includes.push(['in the file included here', at]);
    }
    return [...this.shorten(expansions.reverse(), 'expansions'), ...this.shorten(includes, 'includes')];
  }

  private shorten(steps: readonly [string, Position][], what: string): DiagnosticNote[] {
    const note = ([message, at]: [string, Position]): DiagnosticNote => ({ message, range: this.range(at) });
    const skipped = steps.length - 2 * BACKTRACE_ENDS;
    if (skipped <= 1) return steps.map(note);
    const gap = { message: `(${skipped} more ${what})` };
    return [...steps.slice(0, BACKTRACE_ENDS).map(note), gap, ...steps.slice(-BACKTRACE_ENDS).map(note)];
  }

  private inclusionAt(position: Position): Inclusion {
    return this.inclusions[Math.max(0, this.inclusionBases.floorIndex(position))];
  }

  private segmentAt(position: Position): Segment {
    const { segments } = this.inclusionAt(position);
    let low = 0;
    for (let high = segments.length - 1; low < high; ) {
      const middle = (low + high + 1) >>> 1;
      if (segments[middle].start <= position) low = middle;
      else high = middle - 1;
    }
    return segments[low];
  }
}
