// DWARF 4 for one module: its functions, variables and types. The line table comes from the stream's source lines.
import type {
  DataLayout,
  Global,
  IrFunction,
  Module,
  Slot,
  SourceDeclaration,
  SourceRange,
  SourceType,
  Value,
} from '@callframe/ir';
import { addressOf, difference, immediate, type Label } from '../model/immediate.ts';
import type { Stream } from '../stream/stream.ts';
import { Attribute, Tag } from './constants.ts';
import { address, distance, type EncodedValue, Entry, expression, sectionOffset, writeEntries } from './entries.ts';
import { type Landmarks, type Scope, ScopeTree } from './scopes.ts';
import { TypeEntries } from './types.ts';

const LANGUAGE_C99 = 0x0c;
const WAS_INLINED = 1;

enum Operation {
  Address = 0x03,
  Unsigned32 = 0x0c,
  Signed32 = 0x0d,
  Unsigned64 = 0x0e,
  And = 0x1a,
  Plus = 0x22,
  ThreadLocalAddress = 0x9b,
  CallFrameAddress = 0x9c,
}

function signed32(value: number): number[] {
  return [Operation.Signed32, value, value >> 8, value >> 16, value >> 24];
}

/** Ranges of code, each within one function. */
interface RangeList {
  readonly label: Label;
  readonly ranges: readonly (readonly [base: Label, start: Label, end: Label])[];
}

/** A variable's address: `offset` from the canonical frame address, rounded down to `alignment` if there is one. */
export interface FrameLocation {
  readonly offset: number;
  readonly alignment?: number;
}

/** Where a function's variables lie. Those that are not in its frame have no location. */
export interface VariableLocations {
  ofSlot(slot: Slot): FrameLocation | undefined;
  /** For a parameter that has no slot. */
  ofParameter(parameter: Value): FrameLocation | undefined;
}

/** Gathers the debug information of a module as its functions are written, and then writes it. */
export class DebugInfo {
  private readonly root = new Entry(Tag.Unit);
  private readonly types: TypeEntries;
  private readonly rangeLists: RangeList[] = [];
  private readonly code: [base: Label, start: Label, end: Label][] = [];
  private readonly inlinedFunctions = new Map<string, Entry>();
  /** The globals that are still to be described, by the function that declares them. */
  private readonly globals = new Map<SourceDeclaration | undefined, Global[]>();

  /** `fileNumber` gives the number that the stream's line table has for a source file. */
  constructor(
    private readonly stream: Stream,
    private readonly module: Module,
    private readonly machine: { readonly layout: DataLayout; readonly threadLocalModifier?: string },
    private readonly fileNumber: (path: string) => number,
  ) {
    this.types = new TypeEntries(this.root, machine.layout);
    for (const global of module.globals) {
      const owner = global.source?.owner;
      if (!this.globals.get(owner)?.push(global)) this.globals.set(owner, [global]);
    }
  }

  addFunction(fn: IrFunction, landmarks: Landmarks, locations: VariableLocations): void {
    const { source, signature } = fn;
    const type = source?.type?.kind === 'function' ? source.type : undefined;
    const result = type ? type.result : signature.result && this.types.fallbackFor(signature.result.type);
    const entry = this.declare(this.root, Tag.Function, source?.name ?? fn.name, result, fn.origin);
    entry.with(Attribute.External, fn.linkage !== 'internal').with(Attribute.Prototyped, true);
    entry
      .with(Attribute.LowPc, address(addressOf(landmarks.start)))
      .with(Attribute.HighPc, distance(landmarks.end, landmarks.start));
    entry.with(Attribute.FrameBase, expression([Operation.CallFrameAddress]));
    this.code.push([landmarks.start, landmarks.start, landmarks.end]);

    const statics = (source && this.globals.get(source)) ?? [];
    const slots = fn.slots.filter((slot) => (source ? slot.source?.owner === source : slot.name !== undefined));
    const tree = new ScopeTree(new Set([...slots, ...statics].flatMap((each) => each.source?.scope ?? [])), landmarks);
    const entries = new Map([[tree.whole, entry]]);
    this.addParameters(entry, fn, type?.parameters, locations);
    for (const [node, parent] of entries) {
      for (const inner of node.children) {
        if (inner.ranges.length > 0) entries.set(inner, this.addScope(parent, inner, landmarks.start));
      }
    }
    for (const slot of slots) {
      const parent = entries.get(tree.scopeFor(slot.source?.scope));
      if (!parent || slot.parameter !== undefined) continue;
      const { name = slot.name, type = this.types.fallbackFor(slot.type), position } = slot.source ?? {};
      this.declare(parent, Tag.Variable, name, type, position).with(
        Attribute.Location,
        encodeLocation(locations.ofSlot(slot)),
      );
    }
    for (const global of statics) this.addGlobal(entries.get(tree.scopeFor(global.source?.scope)) ?? entry, global);
    if (source) this.globals.delete(source);
  }

  /** `directory` is the one in which the compiler ran. */
  write(directory: string | undefined): void {
    const { stream, module, root } = this;
    for (const global of [...this.globals.values()].flat())
      if (global.source || global.origin) this.addGlobal(root, global);
    this.types.finish();
    const lines = stream.newLabel();
    this.fileNumber(module.name);
    root.with(Attribute.Producer, 'Callframe').with(Attribute.Language, LANGUAGE_C99).with(Attribute.Name, module.name);
    root.with(Attribute.Directory, directory).with(Attribute.Lines, sectionOffset(lines));
    root.with(Attribute.LowPc, address(immediate(0))).with(Attribute.Ranges, this.rangeList(this.code));
    writeEntries(stream, root);
    this.writeRangeLists();
    stream.section('.debug_line');
    stream.label(lines);
  }

  private declare(
    parent: Entry,
    tag: Tag,
    name: string | undefined,
    type: SourceType | undefined,
    position?: SourceRange,
  ): Entry {
    const entry = parent.addChild(tag).with(Attribute.Name, name).with(Attribute.Type, this.types.entryOf(type));
    return entry.with(Attribute.File, position && this.fileNumber(position.file)).with(Attribute.Line, position?.line);
  }

  /** A parameter that is not in the frame has no location, which a debugger shows as optimised out. */
  private addParameters(
    parent: Entry,
    fn: IrFunction,
    types: readonly (SourceType | undefined)[] | undefined,
    locations: VariableLocations,
  ): void {
    const { parameters, variadicFrom } = fn.signature;
    const slots = new Map(fn.slots.map((slot) => [slot.parameter, slot]));
    for (const [index, { name, type }] of parameters.entries()) {
      const slot = slots.get(index);
      const declared = slot?.source?.type ?? (types?.length === parameters.length ? types[index] : undefined);
      const entry = this.declare(
        parent,
        Tag.Parameter,
        slot?.name ?? name,
        declared ?? this.types.fallbackFor(type),
        slot?.source?.position,
      );
      const location = slot ? locations.ofSlot(slot) : locations.ofParameter(fn.entry.parameters[index]);
      entry.with(Attribute.Location, encodeLocation(location));
    }
    if (variadicFrom !== undefined) parent.addChild(Tag.MoreParameters);
  }

  private addGlobal(parent: Entry, { name, type, source, origin, linkage, threadLocal }: Global): void {
    const entry = this.declare(
      parent,
      Tag.Variable,
      source?.name ?? name,
      source?.type ?? this.types.fallbackFor(type),
      origin,
    );
    entry
      .with(Attribute.External, linkage !== 'internal')
      .with(
        Attribute.Location,
        threadLocal ? this.locateThreadLocal(name) : expression([Operation.Address], addressOf(name)),
      );
  }

  private locateThreadLocal(name: string): EncodedValue | undefined {
    const { threadLocalModifier } = this.machine;
    if (!threadLocalModifier) return undefined;
    const constant = this.stream.processor.wordSize === 8 ? Operation.Unsigned64 : Operation.Unsigned32;
    return expression([constant], addressOf(name, 0, threadLocalModifier), [Operation.ThreadLocalAddress]);
  }

  private addScope(parent: Entry, { call, ranges }: Scope, base: Label): Entry {
    const entry = parent.addChild(call ? Tag.Inlined : Tag.Block);
    entry.with(Attribute.Ranges, this.rangeList(ranges.map(([start, end]) => [base, start, end])));
    if (!call) return entry;
    const origin =
      this.inlinedFunctions.get(call.function) ??
      this.declare(this.root, Tag.Function, call.function.replace(/\.\d+$/, ''), undefined).with(
        Attribute.Inline,
        WAS_INLINED,
      );
    this.inlinedFunctions.set(call.function, origin);
    entry.with(Attribute.Origin, origin).with(Attribute.CallFile, call.at && this.fileNumber(call.at.file));
    return entry.with(Attribute.CallLine, call.at?.line);
  }

  private rangeList(ranges: RangeList['ranges']): EncodedValue | undefined {
    const label = this.stream.newLabel();
    this.rangeLists.push({ label, ranges });
    return sectionOffset(label);
  }

  /** A pair of zeros would end a list, so offsets count from the byte before their function. */
  private writeRangeLists(): void {
    const { stream } = this;
    const word = stream.processor.wordSize;
    stream.section('.debug_ranges');
    for (const { label, ranges } of this.rangeLists) {
      stream.label(label);
      for (const [index, [base, start, end]] of ranges.entries()) {
        if (base !== ranges[index - 1]?.[0]) {
          stream.data(word, immediate(-1));
          stream.data(word, addressOf(base, -1));
        }
        stream.data(word, difference(start, base, 1));
        stream.data(word, difference(end, base, 1));
      }
      stream.zeros(2 * word);
    }
  }
}

function encodeLocation(location: FrameLocation | undefined): EncodedValue | undefined {
  if (!location) return undefined;
  const { offset, alignment } = location;
  const rounding = alignment ? [...signed32(-alignment), Operation.And] : [];
  return expression([Operation.CallFrameAddress, ...signed32(offset), Operation.Plus, ...rounding]);
}
