import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';
import { fitsBytes } from '../model/bytes.ts';
import type { Fixup } from '../model/immediate.ts';
import {
  type ObjectFile,
  type ObjectSymbol,
  objectSymbol,
  type Relocation,
  type Section,
  SectionFlag,
} from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';
import { fieldProblem, type RelocationKind, storeField } from '../model/relocation-kind.ts';
import {
  constantValue,
  type DraftLabel,
  type DraftSection,
  finalOffset,
  isReplaceable,
  type Patch,
  simplify,
  undefinedLabel,
} from './draft.ts';
import { fillGaps } from './layout.ts';
import { formatLabel } from './spelling.ts';

/** The error for a fixup that no relocation of the processor can express. */
export function noRelocation(
  processor: Processor,
  size: number,
  { modifier }: Fixup,
  origin?: SourceRange,
): CompileError {
  const what = modifier ? `@${modifier.toUpperCase()}` : 'an address';
  return compileError(
    'invalid-relocation',
    `${what} cannot be used in this ${size * 8}-bit field on ${processor.name}`,
    origin,
  );
}

function isThreadLocal({ operand, base }: RelocationKind): boolean {
  return operand === 'thread-got-entry' || base === 'thread-pointer' || base === 'thread-block';
}

function isExported({ details }: DraftLabel): boolean {
  return details?.binding === 'global' || details?.binding === 'weak';
}

/** Whether a label stays out of the symbol table, unless a relocation needs it. */
function isTemporary(label: DraftLabel): boolean {
  return typeof label.name === 'number' || (label.name.startsWith('.L') && !isExported(label));
}

/** Turns laid-out drafts into an object: fills in the fields that are known, and relocates the others. */
export class ObjectBuilder<P extends Processor> {
  private readonly processor: P;
  private readonly symbols: ObjectSymbol[] = [];
  private readonly symbolIndexes = new Map<DraftLabel | DraftSection, number>();

  constructor(processor: P) {
    this.processor = processor;
  }

  build(drafts: readonly DraftSection[], labels: Iterable<DraftLabel>, sourceNames: readonly string[]): ObjectFile<P> {
    for (const name of sourceNames) this.symbols.push(objectSymbol(name, 'absolute', { type: 'file' }));
    for (const label of labels) {
      if (isTemporary(label)) continue;
      const alias = label.details?.alias && simplify(label.details.alias, 1);
      // An alias of a symbol that is defined elsewhere is only another way to refer to it.
      if (alias && (alias.minus || (alias.symbol && !alias.symbol.section))) {
        if (isExported(label)) throw undefinedLabel(alias.minus ?? alias.symbol ?? label, alias.origin);
      } else if (label.section || alias || label.details?.commonAlignment || label.details?.binding === 'global') {
        this.symbolIndex(label);
      }
    }
    const sections = drafts.map((draft) => this.buildSection(draft));
    return { processor: this.processor, sections, symbols: this.symbols };
  }

  private buildSection(draft: DraftSection): Section {
    const bytes = fillGaps(draft, this.processor);
    const relocations: Relocation[] = [];
    for (const patch of draft.patches) {
      const relocation = this.resolve(draft, patch, bytes);
      if (relocation) relocations.push(relocation);
    }
    relocations.sort((a, b) => a.offset - b.offset);
    const { kind, flags, entrySize, group, formatType } = draft.attributes;
    return {
      name: draft.name,
      kind,
      flags,
      entrySize,
      group,
      formatType,
      alignment: draft.alignment,
      size: finalOffset(draft.here()),
      bytes,
      relocations,
    };
  }

  /** Fills in a field whose value is known now. For any other, gives the relocation that the linker needs. */
  private resolve(section: DraftSection, patch: Patch, bytes: Uint8Array): Relocation | undefined {
    const offset = patch.offset + section.growth[patch.gapCount];
    const { modifier, origin } = patch;
    let { symbol, minus, addend } = simplify(patch);
    let { kind } = patch;
    if (!symbol) {
      if (minus || kind.base === 'place' || kind.base === 'page')
        throw compileError('invalid-expression', 'expected a label, not a constant', origin);
      store(kind, bytes, offset, addend, origin);
      return undefined;
    }
    if (minus) {
      // symbol - minus = (symbol - field) + (field - minus), and the second term is a constant.
      kind = this.relativeKind(section, patch, symbol, minus);
      addend += offset - finalOffset(minus);
    }
    // A shared library's global may be interposed, so it keeps its relocation. One byte could not reach another.
    const isFixed = symbol.section === section && !isReplaceable(symbol) && (kind.size === 1 || !isExported(symbol));
    if (isFixed && kind.operand === 'symbol' && kind.base === 'place') {
      store(kind, bytes, offset, finalOffset(symbol) + addend - offset, origin);
      return undefined;
    }

    if (isTemporary(symbol) && !symbol.details?.commonAlignment) {
      if (!symbol.section) throw undefinedLabel(symbol, origin);
      // The section's start serves instead, unless the linker needs the symbol: to merge constants, or for a GOT entry.
      if (!modifier && kind.operand === 'symbol' && !(symbol.section.attributes.flags & SectionFlag.Merge))
        return { offset, kind, symbol: this.sectionSymbolIndex(symbol.section), addend: addend + finalOffset(symbol) };
    }
    const index = this.symbolIndex(symbol);
    if (isThreadLocal(kind)) this.symbols[index] = { ...this.symbols[index], type: 'thread-local' };
    return { offset, kind, symbol: index, addend };
  }

  /** The relocation that gives the distance from a patch's field to `symbol`. */
  private relativeKind(section: DraftSection, patch: Patch, symbol: DraftLabel, minus: DraftLabel): RelocationKind {
    const { kind, modifier, origin } = patch;
    if (!minus.section) throw undefinedLabel(minus, origin);
    if (minus.section !== section || kind.base !== 'zero' || kind.bitFields)
      throw compileError(
        'invalid-expression',
        `'${minus.name}' cannot be subtracted here, as it is in another section`,
        origin,
      );
    const fixup = { symbol: symbol.name, modifier };
    const relative = this.processor.dataRelocation(kind.size, true, fixup);
    if (!relative) throw noRelocation(this.processor, kind.size, fixup, origin);
    return relative;
  }

  private sectionSymbolIndex(section: DraftSection): number {
    return this.symbolIndexes.get(section) ?? this.add(section, objectSymbol('', section.index, { type: 'section' }));
  }

  private symbolIndex(label: DraftLabel): number {
    return this.symbolIndexes.get(label) ?? this.add(label, describe(label));
  }

  private add(key: DraftLabel | DraftSection, symbol: ObjectSymbol): number {
    this.symbolIndexes.set(key, this.symbols.length);
    return this.symbols.push(symbol) - 1;
  }
}

function store(
  kind: RelocationKind,
  bytes: Uint8Array,
  offset: number,
  value: number,
  origin: SourceRange | undefined,
): void {
  const { size, bits, range, base, bitFields } = kind;
  // Whatever the linker asks of an address, a constant in plain data may be signed or unsigned.
  const isPlain = !bitFields && range !== 'signed';
  const problem = isPlain ? !fitsBytes(value, size) && `does not fit in ${bits} bits` : fieldProblem(kind, value);
  if (problem) {
    const message =
      base === 'place' ? `the target is ${value} bytes away, which ${problem}` : `the value ${value} ${problem}`;
    throw compileError('out-of-range', message, origin);
  }
  storeField(kind, bytes, offset, value);
}

/** A label's entry in the symbol table. An alias takes its place, and by default its type and size, from its target. */
function describe(label: DraftLabel): ObjectSymbol {
  const { details } = label;
  const alias = details?.alias && simplify(details.alias, 1);
  const home = alias ? alias.symbol : label;
  const inherited = alias?.addend === 0 ? home?.details : undefined;
  const section = home ? (home.section?.index ?? (details?.commonAlignment ? 'common' : 'undefined')) : 'absolute';
  const isElsewhere = section === 'undefined' || section === 'common';
  const size = details?.size ?? inherited?.size;
  let type = details && details.type !== 'none' ? details.type : (inherited?.type ?? 'none');
  if ((home?.section?.attributes.flags ?? 0) & SectionFlag.ThreadLocal) type = 'thread-local';
  return {
    name: typeof label.name === 'string' ? label.name : formatLabel(label.name),
    binding: isElsewhere && details?.binding !== 'weak' ? 'global' : (details?.binding ?? 'local'),
    type,
    visibility: details?.visibility ?? 'default',
    section,
    value: details?.commonAlignment || (home ? finalOffset(home) : 0) + (alias?.addend ?? 0),
    size: size ? constantValue(size) : 0,
  };
}
