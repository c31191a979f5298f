// An object while it is being written. A section holds only the bytes whose count is known. Branches, padding and
// variable-length numbers are gaps between those bytes, sized later. So a position is an offset in the known bytes
// plus a count of the gaps before it:
//
//   known bytes   ████████    █████      ███████
//   gaps                  [jne]     [align]
//   position                               ▲ offset 15, after 2 gaps

import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';
import { ByteWriter } from '../model/bytes.ts';
import type { Fixup, Immediate, Label } from '../model/immediate.ts';
import type { ObjectSymbol, SectionAttributes } from '../model/object-file.ts';
import type { RelocationKind } from '../model/relocation-kind.ts';
import type { RelaxableBranch } from './branch.ts';

/** The end of a section, where an encoder appends instructions. */
export interface CodeBuffer extends ByteWriter {
  /** Notes that the field at `offset` in `buffer` is to hold `fixup + addend`, computed and stored as `kind` says. */
  fixup(offset: number, kind: RelocationKind, fixup: Fixup, addend: number): void;
}

export interface Position {
  readonly section: DraftSection;
  readonly offset: number;
  readonly gapCount: number;
}

export class DraftLabel {
  readonly name: Label;
  section: DraftSection | undefined = undefined;
  offset = 0;
  gapCount = 0;
  /** Set once something is declared about the label. Most labels are only branch targets, and stay small. */
  details: SymbolDetails | undefined = undefined;

  constructor(name: Label) {
    this.name = name;
  }
}

export interface SymbolDetails {
  binding: ObjectSymbol['binding'] | undefined;
  type: ObjectSymbol['type'];
  visibility: ObjectSymbol['visibility'];
  size: Expression | undefined;
  alias: Expression | undefined;
  commonAlignment: number;
}

/** `symbol - minus + addend`. */
export interface Expression {
  readonly symbol: DraftLabel | undefined;
  readonly minus: DraftLabel | undefined;
  readonly addend: number;
  readonly origin: SourceRange | undefined;
}

/** A field that waits for an address. */
export interface Patch extends Expression {
  readonly offset: number;
  readonly gapCount: number;
  readonly kind: RelocationKind;
  readonly modifier: string | undefined;
}

/** Bytes whose count layout decides. */
export type Gap = { readonly offset: number; size: number } & (
  | {
      readonly kind: 'branch';
      readonly forms: RelaxableBranch;
      isLong: boolean;
      readonly target: DraftLabel;
      readonly origin: SourceRange | undefined;
    }
  | { readonly kind: 'padding'; readonly alignment: number; readonly limit: number; readonly fill: number | undefined }
  | { readonly kind: 'leb128'; readonly signed: boolean; readonly value: Expression }
);

export class DraftLabels {
  readonly named: Map<string, DraftLabel> = new Map();
  readonly nameless: DraftLabel[] = [];
  origin: SourceRange | undefined = undefined;

  find(name: Label): DraftLabel {
    if (typeof name === 'number') return this.nameless[name];
    let label = this.named.get(name);
    if (label === undefined) {
      label = new DraftLabel(name);
      this.named.set(name, label);
    }
    return label;
  }

  expression({ value, fixup }: Immediate): Expression {
    const minus = fixup?.minus === undefined ? undefined : this.find(fixup.minus);
    return { symbol: fixup && this.find(fixup.symbol), minus, addend: Number(value), origin: this.origin };
  }
}

export class DraftSection extends ByteWriter implements CodeBuffer {
  readonly name: string;
  readonly index: number;
  readonly attributes: SectionAttributes;
  alignment = 1;
  readonly gaps: Gap[] = [];
  readonly patches: Patch[] = [];
  /** After layout, the total size of the first n gaps. */
  readonly growth: number[] = [0];
  private readonly labels: DraftLabels;

  constructor(name: string, index: number, attributes: SectionAttributes, labels: DraftLabels, wordSize: number) {
    super(wordSize);
    this.name = name;
    this.index = index;
    this.attributes = attributes;
    this.labels = labels;
  }

  fixup(offset: number, kind: RelocationKind, { symbol, minus, modifier }: Fixup, addend: number): void {
    this.patches.push({
      symbol: this.labels.find(symbol),
      minus: minus === undefined ? undefined : this.labels.find(minus),
      addend,
      origin: this.labels.origin,
      offset,
      gapCount: this.gaps.length,
      kind,
      modifier,
    });
  }

  here(): Position {
    return { section: this, offset: this.length, gapCount: this.gaps.length };
  }
}

/** Where a position or a defined label ends up in its section. */
export function finalOffset({ section, offset, gapCount }: Position | DraftLabel): number {
  return offset + (section?.growth[gapCount] ?? 0);
}

/** Whether the linker may give the label another address: it is weak, or an indirect function. */
export function isReplaceable({ details }: DraftLabel): boolean {
  return details !== undefined && (details.binding === 'weak' || details.type === 'indirect-function');
}

export function undefinedLabel({ name }: DraftLabel, origin: SourceRange | undefined): CompileError {
  const message = typeof name === 'number' ? 'this label is never defined' : `the label '${name}' is never defined`;
  return compileError('undefined-label', message, origin);
}

const LONGEST_ALIAS_CHAIN = 100;

/** Replaces aliases by what they stand for, and the difference of two labels of one section by its value. */
export function simplify(expression: Expression, depth: number = 0): Expression {
  let { symbol, minus, addend, origin } = expression;
  if (minus === undefined && symbol?.details?.alias === undefined) return expression;
  if (depth > LONGEST_ALIAS_CHAIN)
    throw compileError('circular-symbol', 'this symbol is defined in terms of itself', origin);
  if (minus?.details?.alias) {
    const inner = simplify(minus.details.alias, depth + 1);
    if (inner.minus) throw compileError('invalid-expression', 'this expression is too complex for the linker', origin);
    minus = inner.symbol;
    addend -= inner.addend;
  }
  if (symbol?.details?.alias && (depth > 0 || minus || !isReplaceable(symbol))) {
    const inner = simplify(symbol.details.alias, depth + 1);
    if (inner.minus && minus)
      throw compileError('invalid-expression', 'this expression is too complex for the linker', origin);
    symbol = inner.symbol;
    minus ??= inner.minus;
    addend += inner.addend;
  }
  if (symbol?.section && symbol.section === minus?.section) {
    return { symbol: undefined, minus: undefined, addend: addend + finalOffset(symbol) - finalOffset(minus), origin };
  }
  return { symbol, minus, addend, origin };
}

/** The value of an expression that must not depend on where sections are loaded. */
export function constantValue(expression: Expression): number {
  const { symbol, minus, addend, origin } = simplify(expression);
  for (const label of [symbol, minus]) if (label && !label.section) throw undefinedLabel(label, origin);
  if (symbol || minus)
    throw compileError(
      'invalid-expression',
      'expected a constant, or the difference of two labels of one section',
      origin,
    );
  return addend;
}
