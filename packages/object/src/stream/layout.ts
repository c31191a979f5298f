// Branch relaxation: gives the gaps of each section their sizes, and then their bytes.

import { SectionFlag } from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';
import { fieldProblem, storeField } from '../model/relocation-kind.ts';
import type { BranchForm } from './branch.ts';
import { constantValue, type DraftSection, finalOffset, type Gap, isReplaceable } from './draft.ts';

const EXACT_ROUNDS = 10;

type Branch = Extract<Gap, { kind: 'branch' }>;

/** A variable-length number, padded to at least `size` bytes. */
export function leb128(value: bigint, signed: boolean, size: number = 1): number[] {
  const bytes: number[] = [];
  for (let rest = signed ? value : BigInt.asUintN(64, value); ; ) {
    const low = Number(rest & 0x7fn);
    rest >>= 7n;
    if (bytes.length + 1 >= size && rest === (signed && low & 0x40 ? -1n : 0n)) return [...bytes, low];
    bytes.push(low | 0x80);
  }
}

/** The value for the field of a branch that starts at `start`. */
function distance({ target }: Branch, { fieldOffset, addend }: BranchForm, start: number): number {
  return finalOffset(target) + addend - (start + fieldOffset);
}

/** Whether the distance to a branch's target is known before linking. */
function isNearby(section: DraftSection, { target }: Branch): boolean {
  return target.section === section && !isReplaceable(target);
}

/** Sizes the padding, and adds up the gaps. */
function measure({ gaps, growth }: DraftSection): void {
  let total = 0;
  for (let index = 0; index < gaps.length; index++) {
    const gap = gaps[index];
    if (gap.kind === 'padding') {
      const needed = -(gap.offset + total) & (gap.alignment - 1);
      gap.size = needed <= gap.limit ? needed : 0;
    }
    total += gap.size;
    growth[index + 1] = total;
  }
}

/** Lengthens the numbers that need it, and the branches that lack `margin` bytes to spare. Says whether any grew. */
function grow(section: DraftSection, margin: number): boolean {
  const { gaps, growth } = section;
  let hasGrown = false;
  for (let index = 0; index < gaps.length; index++) {
    const gap = gaps[index];
    const size = gap.size;
    if (gap.kind === 'branch' && !gap.isLong) {
      const { short, long } = gap.forms;
      const reach = (1 << (short.relocation.bits - 1)) - margin;
      const value = distance(gap, short, gap.offset + growth[index]);
      gap.isLong = value >= reach || value < -reach || !isNearby(section, gap);
      if (gap.isLong) gap.size = long.bytes.length;
    } else if (gap.kind === 'leb128') {
      gap.size = leb128(BigInt(constantValue(gap.value)), gap.signed, size).length;
    }
    hasGrown ||= gap.size !== size;
  }
  return hasGrown;
}

/**
 * Gives every gap its size. Branches start short and only grow, so the rounds end. Real code settles in a few, but a
 * chain in which each growth causes one more would take a round per branch. So later rounds also lengthen branches
 * that barely reach, by a margin that doubles. Once it exceeds the reach of a short branch, all are long.
 */
export function layOut(sections: readonly DraftSection[]): void {
  for (const section of sections) measure(section);
  // A number in one section may measure code in another, so all must be settled in the same round.
  const measuring = new Set(sections.filter(({ gaps }) => gaps.some(({ kind }) => kind === 'leb128')));
  for (const section of sections) if (!measuring.has(section)) settle([section]);
  settle([...measuring]);
}

function settle(sections: readonly DraftSection[]): void {
  for (let round = 0; ; round++) {
    const margin = round < EXACT_ROUNDS ? 0 : 2 ** (round - EXACT_ROUNDS);
    const grown = sections.filter((section) => grow(section, margin));
    if (grown.length === 0) return;
    for (const section of grown) measure(section);
  }
}

/** The bytes of a laid-out section. Branches to other places become patches. */
export function fillGaps(section: DraftSection, processor: Processor): Uint8Array {
  const { buffer: known, gaps, growth, attributes } = section;
  if (attributes.kind === 'zeros') return new Uint8Array(0);
  if (gaps.length === 0) return known.subarray(0, section.length);
  const bytes = new Uint8Array(finalOffset(section.here()));
  let from = 0;
  for (let index = 0; index <= gaps.length; index++) {
    const end = index < gaps.length ? gaps[index].offset : section.length;
    const shift = growth[index];
    // Runs are mostly short, and a loop copies those faster than a view does.
    if (end - from > 200) bytes.set(known.subarray(from, end), from + shift);
    else for (; from < end; from++) bytes[from + shift] = known[from];
    from = end;
    if (index < gaps.length) fillGap(section, index, bytes, end + shift, processor);
  }
  return bytes;
}

function fillGap(section: DraftSection, index: number, bytes: Uint8Array, start: number, processor: Processor): void {
  const gap = section.gaps[index];
  const end = start + gap.size;
  if (gap.kind === 'leb128') {
    bytes.set(leb128(BigInt(constantValue(gap.value)), gap.signed, gap.size), start);
  } else if (gap.kind === 'padding') {
    if (gap.fill !== undefined) bytes.fill(gap.fill, start, end);
    else if (section.attributes.flags & SectionFlag.Execute) processor.padCode(bytes, start, end);
  } else {
    const form = gap.isLong ? gap.forms.long : gap.forms.short;
    const { fieldOffset, relocation: kind, addend } = form;
    for (let offset = 0; offset < gap.size; offset++) bytes[start + offset] = form.bytes[offset];
    const value = distance(gap, form, start);
    if (isNearby(section, gap) && !fieldProblem(kind, value)) storeField(kind, bytes, start + fieldOffset, value);
    else {
      const { target: symbol, origin } = gap;
      const offset = gap.offset + fieldOffset;
      section.patches.push({
        symbol,
        minus: undefined,
        addend,
        origin,
        offset,
        gapCount: index,
        kind,
        modifier: undefined,
      });
    }
  }
}
