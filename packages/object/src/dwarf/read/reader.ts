import type { SourceRange, SourceType } from '@callframe/ir';
import { Attribute, Tag } from '../constants.ts';
import { type CallerFrame, CallFrameTable, integerIn } from './call-frames.ts';
import { type Environment, evaluate, type FrameState, integerToBytes, type LocationPiece } from './expression.ts';
import { type LineSpan, type LineTable, readLineTable } from './lines.ts';
import { type AddressRange, contains, expressionAt, isDropped, rangesOf } from './lists.ts';
import { byteSizeOf, TypeReader } from './types.ts';
import { type ParsedEntry, readUnits, type Unit } from './units.ts';

/** A linked program. An `Executable` of @callframe/elf is one. */
export interface DebugSource {
  readonly wordSize: number;
  readonly sections: readonly { readonly name: string; readonly address: number; readonly bytes: Uint8Array }[];
}

/** A function that has code of its own. */
export interface DebugFunction {
  readonly name: string;
  readonly ranges: readonly AddressRange[];
  /** A type of kind `function`. */
  readonly type: SourceType;
}

export interface DebugVariable {
  readonly name: string;
  /** Absent for `void`. */
  readonly type: SourceType | undefined;
  readonly isParameter: boolean;
  readonly location: readonly LocationPiece[];
  /** Set for a variable-length array. Its length and location mean nothing until its declaration has run. */
  readonly isSizedAtRunTime?: boolean;
}

/** A call as the source has it. One machine frame holds several if functions were inlined. */
export interface SourceFrame {
  readonly function: string;
  readonly position: SourceRange | undefined;
  /** Those in scope, outermost first. */
  readonly variables: readonly DebugVariable[];
}

const NO_STATE: FrameState = { register: () => undefined, read: () => undefined };

/**
 * Reads the DWARF of any compiler, in versions 2 to 5. Each part is parsed when first needed, and a damaged one throws
 * a `CompileError`. Addresses are those of the running program.
 *
 * For any frame but the innermost, ask about the return address less one: the call may be the last instruction of its
 * line, block or function.
 */
export class DebugReader {
  private readonly source: DebugSource;
  private readonly bias: number;
  private readonly types = new TypeReader();
  private readonly lineTables = new Map<Unit, LineTable>();
  private parsedUnits: Unit[] | undefined;
  private sortedSpans: LineSpan[] | undefined;
  private functionEntries: { entry: ParsedEntry; ranges: AddressRange[] }[] | undefined;
  private callFrames: CallFrameTable | undefined;

  /** `bias` is how far the program is loaded from the addresses that it was linked for. */
  constructor(source: DebugSource, bias: number = 0) {
    this.source = source;
    this.bias = bias;
  }

  /** The code of each source position, in address order. */
  lines(): LineSpan[] {
    return this.spans().map((span) => ({ ...span, ...this.loaded(span) }));
  }

  positionAt(address: number): SourceRange | undefined {
    const spans = this.spans();
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spans[middle].start <= address - this.bias) low = middle + 1;
      else high = middle;
    }
    const span = spans[low - 1];
    return span && contains(span, address - this.bias) && span.position.line > 0 ? span.position : undefined;
  }

  functions(): DebugFunction[] {
    return this.functionsWithCode().map(({ entry, ranges }) => {
      // An optimised copy of a function may lack some of the parameters.
      const { children } = entry.reference(Attribute.Origin) ?? entry;
      const parameters = children.filter(({ tag }) => tag === Tag.Parameter).map(({ type }) => this.types.typeOf(type));
      const isVariadic = children.some(({ tag }) => tag === Tag.MoreParameters);
      return {
        name: entry.name ?? '',
        ranges: ranges.map((range) => this.loaded(range)),
        type: { kind: 'function', result: this.types.typeOf(entry.type), parameters, isVariadic },
      };
    });
  }

  /** The variables outside functions. */
  globals(): DebugVariable[] {
    const defined = this.topLevel().filter(
      ({ tag, attributes }) =>
        tag === Tag.Variable && (attributes.has(Attribute.Location) || attributes.has(Attribute.Value)),
    );
    const wasDropped = ({ location: [first] }: DebugVariable): boolean =>
      first.kind === 'memory' && isDropped(first.address - this.bias);
    return defined
      .map((entry) => this.variable(entry, 0, this.environment(NO_STATE)))
      .filter((variable) => !wasDropped(variable));
  }

  /** The calls in the machine frame that runs the code at `address`: inlined ones from the innermost, and then the function. */
  framesAt(address: number, state: FrameState = NO_STATE): SourceFrame[] {
    const linked = address - this.bias;
    const covers = (ranges: readonly AddressRange[]): boolean => ranges.some((range) => contains(range, linked));
    const outermost = this.functionsWithCode().find(({ ranges }) => covers(ranges))?.entry;
    if (!outermost) return [];
    const environment = this.functionEnvironment(outermost, address, state);
    const frames: SourceFrame[] = [];
    for (let call: ParsedEntry | undefined = outermost; call; ) {
      const variables: DebugVariable[] = [];
      let inlined: ParsedEntry | undefined;
      // The list of scopes grows while it is walked.
      const scopes = [call];
      for (const scope of scopes) {
        for (const child of scope.children) {
          const isVariable =
            child.tag === Tag.Parameter || (child.tag === Tag.Variable && !child.attributes.has(Attribute.Declaration));
          if (isVariable && child.name) variables.push(this.variable(child, linked, environment));
          else if (child.tag === Tag.Block && covers(rangesOf(child))) scopes.push(child);
          else if (child.tag === Tag.Inlined && covers(rangesOf(child))) inlined = child;
        }
      }
      frames.unshift({
        function: call.name ?? '',
        position: inlined ? this.callPosition(inlined) : this.positionAt(address),
        variables,
      });
      call = inlined;
    }
    return frames;
  }

  /** Unwinds the frame that runs the code at `address`. Nothing if no table describes it, or its state is not known. */
  callerAt(address: number, state: FrameState): CallerFrame | undefined {
    this.callFrames ??= new CallFrameTable(this.source.sections, this.source.wordSize);
    return this.callFrames.callerAt(address - this.bias, this.environment(state));
  }

  private units(): Unit[] {
    const { sections } = this.source;
    this.parsedUnits ??= readUnits(
      (name) => sections.find((section) => section.name === name)?.bytes ?? new Uint8Array(0),
    );
    return this.parsedUnits;
  }

  private topLevel(): ParsedEntry[] {
    const members = (scope: ParsedEntry | undefined): ParsedEntry[] =>
      (scope?.children ?? []).flatMap((child) => (child.tag === Tag.Namespace ? members(child) : child));
    return this.units().flatMap(({ root }) => members(root));
  }

  private functionsWithCode(): { entry: ParsedEntry; ranges: AddressRange[] }[] {
    this.functionEntries ??= [...(this.units()[0]?.entries.values() ?? [])]
      .filter(({ tag }) => tag === Tag.Function)
      .map((entry) => ({ entry, ranges: rangesOf(entry) }))
      .filter(({ ranges }) => ranges.length > 0);
    return this.functionEntries;
  }

  private lineTable(unit: Unit): LineTable {
    const table = this.lineTables.get(unit) ?? readLineTable(unit);
    this.lineTables.set(unit, table);
    return table;
  }

  private spans(): LineSpan[] {
    // Of the spans at one address, the one that is not empty comes last.
    this.sortedSpans ??= this.units()
      .flatMap((unit) => this.lineTable(unit).spans)
      .sort((a, b) => a.start - b.start || a.end - b.end);
    return this.sortedSpans;
  }

  private loaded({ start, end }: AddressRange): AddressRange {
    return { start: start + this.bias, end: end + this.bias };
  }

  private callPosition(inlined: ParsedEntry): SourceRange | undefined {
    const line = inlined.constant(Attribute.CallLine);
    const file = this.lineTable(inlined.unit).files[inlined.constant(Attribute.CallFile) ?? 0];
    return line && file ? { file, line, column: inlined.constant(Attribute.CallColumn) || 1 } : undefined;
  }

  private environment(state: FrameState): Environment {
    return { state, addressSize: this.source.wordSize, bias: this.bias };
  }

  private functionEnvironment(entry: ParsedEntry, address: number, state: FrameState): Environment {
    const environment = { ...this.environment(state), frameAddress: () => this.callerAt(address, state)?.frameAddress };
    const frameBase = (): bigint | undefined => {
      const expression = expressionAt(entry, Attribute.FrameBase, address - this.bias);
      const [piece] = evaluate(expression ?? new Uint8Array(0), environment);
      return piece.kind === 'memory' ? BigInt(piece.address) : integerIn(piece, state, this.source.wordSize);
    };
    return { ...environment, frameBase };
  }

  private variable(entry: ParsedEntry, linkedAddress: number, environment: Environment): DebugVariable {
    // An inlined copy of a static variable leaves its location to the original.
    const holder = entry.holderOf(Attribute.Location) ?? entry;
    const expression = expressionAt(holder, Attribute.Location, linkedAddress);
    const constant = entry.holderOf(Attribute.Value)?.attributes.get(Attribute.Value)?.value;
    let location: LocationPiece[] = [{ kind: 'unknown' }];
    if (expression)
      location = evaluate(expression, { ...environment, indexedAddress: (index) => holder.unit.indexedAddress(index) });
    else if (ArrayBuffer.isView(constant)) location = [{ kind: 'value', bytes: constant }];
    else if (constant !== undefined && typeof constant !== 'string')
      location = [
        { kind: 'value', bytes: integerToBytes(BigInt(constant), Math.min(byteSizeOf(entry.type) ?? 8, 16)) },
      ];
    const sized = this.types.sizedAtRunTime(entry.type, (range, bound) =>
      this.bound(range, bound, linkedAddress, environment),
    );
    return {
      name: entry.name ?? '',
      type: sized ?? this.types.typeOf(entry.type),
      isParameter: entry.tag === Tag.Parameter,
      location,
      ...(sized && { isSizedAtRunTime: true }),
    };
  }

  /** An array's bound is an expression that computes it, or a reference to a variable that holds it. */
  private bound(
    range: ParsedEntry,
    attribute: Attribute,
    linkedAddress: number,
    environment: Environment,
  ): number | undefined {
    const given = range.attributes.get(attribute)?.value;
    if (ArrayBuffer.isView(given)) {
      const [piece] = evaluate(given, environment);
      return piece.kind === 'memory' ? piece.address : undefined;
    }
    const holder = given === undefined ? undefined : range.reference(attribute);
    const expression = holder && expressionAt(holder, Attribute.Location, linkedAddress);
    const value =
      expression && integerIn(evaluate(expression, environment)[0], environment.state, this.source.wordSize);
    return value === undefined ? undefined : Number(value);
  }
}
