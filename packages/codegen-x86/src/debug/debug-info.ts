// DWARF 4 for one module: its functions, variables and types. The line table comes from the stream's source lines.
import type { Global, IrFunction, Slot, SourceDeclaration, SourceRange, SourceType, Value } from '@callframe/ir';
import { addressOf, difference, immediate, type Label } from '@callframe/isa-x86';
import { type Address, Anchor } from '../code/operands.ts';
import type { Frame } from '../emit/frame.ts';
import type { Landmarks } from '../emit/function-writer.ts';
import type { Unit } from '../program/unit.ts';
import { type Selector, STACK_ALIGNMENT } from '../select/selector.ts';
import {
  Attribute,
  address,
  distance,
  Entry,
  expression,
  type Special,
  sectionOffset,
  Tag,
  writeEntries,
} from './entries.ts';
import { type Region, Regions } from './regions.ts';
import { TypeEntries } from './types.ts';

const LANGUAGE_C99 = 0x0c;
const WAS_INLINED = 1;

enum Operation {
  Address = 0x03,
  Signed32 = 0x0d,
  And = 0x1a,
  Plus = 0x22,
  TopOfFrame = 0x9c,
}

function signed32(value: number): number[] {
  return [Operation.Signed32, value, value >> 8, value >> 16, value >> 24];
}

/** Stretches of code, each within one function. */
interface RangeList {
  readonly label: Label;
  readonly stretches: readonly (readonly [base: Label, start: Label, end: Label])[];
}

export class DebugInfo {
  private readonly unit: Unit;
  private readonly root = new Entry(Tag.Unit);
  private readonly types: TypeEntries;
  private readonly rangeLists: RangeList[] = [];
  private readonly code: [base: Label, start: Label, end: Label][] = [];
  private readonly inlinedFunctions = new Map<string, Entry>();
  /** The globals that are still to be described, by the function that declares them. */
  private readonly globals = new Map<SourceDeclaration | undefined, Global[]>();

  constructor(unit: Unit) {
    this.unit = unit;
    this.types = new TypeEntries(this.root, unit.architecture.layout);
    for (const global of unit.module.globals) {
      const owner = global.source?.owner;
      if (!this.globals.get(owner)?.push(global)) this.globals.set(owner, [global]);
    }
  }

  addFunction(s: Selector, frame: Frame, landmarks: Landmarks): void {
    const { fn } = s;
    const { source, signature } = fn;
    const type = source?.type?.kind === 'function' ? source.type : undefined;
    const result = type ? type.result : signature.result && this.types.standInFor(signature.result.type);
    const entry = this.declare(this.root, Tag.Function, source?.name ?? fn.name, result, fn.origin);
    entry.with(Attribute.External, fn.linkage !== 'internal').with(Attribute.Prototyped, true);
    entry
      .with(Attribute.LowPc, address(addressOf(landmarks.start)))
      .with(Attribute.HighPc, distance(landmarks.end, landmarks.start));
    entry.with(Attribute.FrameBase, expression([Operation.TopOfFrame]));
    this.code.push([landmarks.start, landmarks.start, landmarks.end]);

    const statics = (source && this.globals.get(source)) ?? [];
    const slots = fn.slots.filter((slot) => (source ? slot.source?.owner === source : slot.name !== undefined));
    const regions = new Regions(new Set([...slots, ...statics].flatMap((each) => each.source?.scope ?? [])), landmarks);
    const entries = new Map([[regions.whole, entry]]);
    this.addParameters(entry, fn, type?.parameters, (value, slot) =>
      slot ? locateSlot(s, frame, slot) : locate(frame, s.parameterAddresses.get(value)),
    );
    for (const [region, parent] of entries) {
      for (const inner of region.children) {
        if (inner.stretches.length > 0) entries.set(inner, this.addRegion(parent, inner, landmarks.start));
      }
    }
    for (const slot of slots) {
      const parent = entries.get(regions.regionOf(slot.source?.scope));
      if (!parent || slot.parameter !== undefined) continue;
      const { name = slot.name, type = this.types.standInFor(slot.type), position } = slot.source ?? {};
      this.declare(parent, Tag.Variable, name, type, position).with(Attribute.Location, locateSlot(s, frame, slot));
    }
    for (const global of statics) this.addGlobal(entries.get(regions.regionOf(global.source?.scope)) ?? entry, global);
    if (source) this.globals.delete(source);
  }

  write(): void {
    const { unit, root } = this;
    const { stream, module } = unit;
    for (const global of [...this.globals.values()].flat())
      if (global.source || global.origin) this.addGlobal(root, global);
    this.types.finish();
    const lines = stream.newLabel();
    unit.fileNumber(module.name);
    root.with(Attribute.Producer, 'Callframe').with(Attribute.Language, LANGUAGE_C99).with(Attribute.Name, module.name);
    root.with(Attribute.Directory, unit.options.directory).with(Attribute.Lines, sectionOffset(lines));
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
    return entry
      .with(Attribute.File, position && this.unit.fileNumber(position.file))
      .with(Attribute.Line, position?.line);
  }

  /** One that is not in the frame has no location, which a debugger shows as optimised out. */
  private addParameters(
    parent: Entry,
    fn: IrFunction,
    types: readonly (SourceType | undefined)[] | undefined,
    locationOf: (parameter: Value, slot?: Slot) => Special | undefined,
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
        declared ?? this.types.standInFor(type),
        slot?.source?.position,
      );
      entry.with(Attribute.Location, locationOf(fn.entry.parameters[index], slot));
    }
    if (variadicFrom !== undefined) parent.addChild(Tag.MoreParameters);
  }

  private addGlobal(parent: Entry, { name, type, source, origin, linkage }: Global): void {
    const entry = this.declare(
      parent,
      Tag.Variable,
      source?.name ?? name,
      source?.type ?? this.types.standInFor(type),
      origin,
    );
    entry
      .with(Attribute.External, linkage !== 'internal')
      .with(Attribute.Location, expression([Operation.Address], name));
  }

  private addRegion(parent: Entry, { call, stretches }: Region, base: Label): Entry {
    const entry = parent.addChild(call ? Tag.Inlined : Tag.Block);
    entry.with(Attribute.Ranges, this.rangeList(stretches.map(([start, end]) => [base, start, end])));
    if (!call) return entry;
    const origin =
      this.inlinedFunctions.get(call.function) ??
      this.declare(this.root, Tag.Function, call.function.replace(/\.\d+$/, ''), undefined).with(
        Attribute.Inline,
        WAS_INLINED,
      );
    this.inlinedFunctions.set(call.function, origin);
    entry.with(Attribute.Origin, origin).with(Attribute.CallFile, call.at && this.unit.fileNumber(call.at.file));
    return entry.with(Attribute.CallLine, call.at?.line);
  }

  private rangeList(stretches: RangeList['stretches']): Special | undefined {
    const label = this.unit.stream.newLabel();
    this.rangeLists.push({ label, stretches });
    return sectionOffset(label);
  }

  /** A pair of zeros would end a list, so offsets count from the byte before their function. */
  private writeRangeLists(): void {
    const { stream, architecture } = this.unit;
    const { word } = architecture;
    stream.section('.debug_ranges');
    for (const { label, stretches } of this.rangeLists) {
      stream.label(label);
      for (const [index, [base, start, end]] of stretches.entries()) {
        if (base !== stretches[index - 1]?.[0]) {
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

function locateSlot(s: Selector, frame: Frame, slot: Slot): Special | undefined {
  return locate(frame, s.slotAddresses.get(slot), s.slotAlignment(slot));
}

function locate(frame: Frame, place: Address | undefined, alignment = 1): Special | undefined {
  if (!place) return undefined;
  const padding = Math.max(alignment - STACK_ALIGNMENT, 0);
  const offset = place.displacement + padding - (place.anchor === Anchor.Local ? frame.depths[place.local] : 0);
  const aligning = padding > 0 ? [...signed32(-alignment), Operation.And] : [];
  return expression([Operation.TopOfFrame, ...signed32(offset), Operation.Plus, ...aligning]);
}
