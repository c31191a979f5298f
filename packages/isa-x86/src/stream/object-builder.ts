import { compileError } from '@callframe/ir/diagnostics';
import { storeInteger } from '../encoding/byte-buffer.ts';
import { Use } from '../encoding/encode.ts';
import type { Mode } from '../instructions/instruction.ts';
import { formatLabel, OFFSET_TABLE } from '../printing/names.ts';
import { fitsBytes } from '../table/choose.ts';
import type { ObjectFile, ObjectSymbol, Relocation, Section } from './assembly.ts';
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
import { offsetTableRelocationType, relocationType } from './relocation-types.ts';
import { SECTION_FLAGS } from './section-attributes.ts';

function isExported({ details }: DraftLabel): boolean {
  return details?.binding === 'global' || details?.binding === 'weak';
}

/** Whether a label is only the assembler's business. */
function isTemporary(label: DraftLabel): boolean {
  return typeof label.name === 'number' || (label.name.startsWith('.L') && !isExported(label));
}

/** Turns laid-out drafts into an object: fills in the fields that are known, and relocates the others. */
export class ObjectBuilder {
  private readonly mode: Mode;
  private readonly symbols: ObjectSymbol[] = [];
  private readonly symbolIndexes = new Map<DraftLabel | DraftSection, number>();

  constructor(mode: Mode) {
    this.mode = mode;
  }

  build(drafts: readonly DraftSection[], labels: Iterable<DraftLabel>): ObjectFile {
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
    return { machine: this.mode === 64 ? 'x86-64' : 'x86-32', sections, symbols: this.symbols };
  }

  private buildSection(draft: DraftSection): Section {
    const bytes = fillGaps(draft);
    const relocations: Relocation[] = [];
    for (const patch of draft.patches) {
      const relocation = this.resolve(draft, patch, bytes);
      if (relocation) relocations.push(relocation);
    }
    relocations.sort((a, b) => a.offset - b.offset);
    const { type, flags, entrySize, group } = draft.attributes;
    return {
      name: draft.name,
      type,
      flags,
      entrySize,
      group,
      alignment: draft.alignment,
      size: finalOffset(draft.here()),
      bytes,
      relocations,
    };
  }

  private resolve(section: DraftSection, patch: Patch, bytes: Uint8Array): Relocation | undefined {
    const offset = patch.offset + section.growth[patch.gapCount];
    const { size, modifier, origin } = patch;
    let { symbol, minus, addend } = simplify(patch);
    let use = patch.use;
    if (minus) {
      if (!minus.section) throw undefinedLabel(minus, origin);
      if (minus.section !== section || use >= Use.Relative) {
        throw compileError(
          'invalid-expression',
          `'${minus.name}' cannot be subtracted here, as it is in another section`,
          origin,
        );
      }
      use = Use.Relative;
      addend += offset - finalOffset(minus);
    }
    const isRelative = use >= Use.Relative;
    if (!symbol) {
      if (isRelative) throw compileError('invalid-expression', 'expected a label, not a constant', origin);
      store(bytes, offset, patch, addend, use === Use.Signed);
      return undefined;
    }
    const isFixed = symbol.section === section && !isReplaceable(symbol) && (size === 1 || !isExported(symbol));
    if (isRelative && isFixed && (modifier === undefined || modifier === 'plt')) {
      store(bytes, offset, patch, finalOffset(symbol) + addend - offset, true);
      return undefined;
    }

    let type = relocationType(this.mode, size, use, modifier);
    if (symbol.name === OFFSET_TABLE && !modifier) {
      type = offsetTableRelocationType(this.mode, size);
      if (!isRelative) addend += patch.lead;
    }
    if (type === undefined) {
      const what = modifier ? `@${modifier.toUpperCase()}` : 'an address';
      throw compileError(
        'invalid-relocation',
        `${what} cannot be used in this ${size * 8}-bit field in ${this.mode}-bit code`,
        origin,
      );
    }
    if (isTemporary(symbol) && !symbol.details?.commonAlignment) {
      if (!symbol.section) throw undefinedLabel(symbol, origin);
      // A linker that merges constants finds them by symbol, and table entries belong to symbols too.
      if (!modifier && !(symbol.section.attributes.flags & SECTION_FLAGS.M)) {
        return { offset, type, symbol: this.sectionSymbolIndex(symbol.section), addend: addend + finalOffset(symbol) };
      }
    }
    const index = this.symbolIndex(symbol);
    if (modifier?.endsWith('poff')) this.symbols[index] = { ...this.symbols[index], type: 'thread-local' };
    return { offset, type, symbol: index, addend };
  }

  private sectionSymbolIndex(section: DraftSection): number {
    return (
      this.symbolIndexes.get(section) ??
      this.add(section, {
        name: '',
        binding: 'local',
        type: 'section',
        visibility: 'default',
        section: section.index,
        value: 0,
        size: 0,
      })
    );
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
  bytes: Uint8Array,
  offset: number,
  { size, use, origin }: Patch,
  value: number,
  isSigned: boolean,
): void {
  if (!fitsBytes(value, size) || (isSigned && value >= 2 ** (size * 8 - 1))) {
    const message =
      use === Use.Branch
        ? `the target is ${value} bytes away, but this branch reaches only from -128 to 127`
        : `the value ${value} does not fit in ${size * 8} bits`;
    throw compileError('out-of-range', message, origin);
  }
  storeInteger(bytes, offset, size, value);
}

function describe(label: DraftLabel): ObjectSymbol {
  const { details } = label;
  const alias = details?.alias && simplify(details.alias, 1);
  const home = alias ? alias.symbol : label;
  const inherited = alias?.addend === 0 ? home?.details : undefined;
  const section = home ? (home.section?.index ?? (details?.commonAlignment ? 'common' : 'undefined')) : 'absolute';
  const isElsewhere = section === 'undefined' || section === 'common';
  const size = details?.size ?? inherited?.size;
  let type = details && details.type !== 'none' ? details.type : (inherited?.type ?? 'none');
  if ((home?.section?.attributes.flags ?? 0) & SECTION_FLAGS.T) type = 'thread-local';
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
