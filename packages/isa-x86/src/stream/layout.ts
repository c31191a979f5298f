import { storeInteger } from '../encoding/byte-buffer.ts';
import { Use } from '../encoding/encode.ts';
import { constantValue, type DraftSection, finalOffset, type Gap, isReplaceable, type Patch } from './draft.ts';
import { SECTION_FLAGS, SECTION_TYPES } from './section-attributes.ts';

export const SHORT_JUMP = 0xeb;
export const SHORT_BRANCH_SIZE = 2;
const EXACT_ROUNDS = 10;

/** The no-ops that Intel's manual recommends, by length. */
const NO_OPS: readonly (readonly number[])[] = [
  [],
  [0x90],
  [0x66, 0x90],
  [0x0f, 0x1f, 0x00],
  [0x0f, 0x1f, 0x40, 0x00],
  [0x0f, 0x1f, 0x44, 0x00, 0x00],
  [0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00],
  [0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00],
  [0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
  [0x66, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
  [0x66, 0x2e, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
];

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

function longSize(branch: Branch): number {
  return branch.shortOpcode === SHORT_JUMP ? 5 : 6;
}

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

/** Lengthens the branches that are not within `reach`, and the numbers that need it. Says whether any was. */
function grow(section: DraftSection, reach: number): boolean {
  const { gaps, growth } = section;
  let hasGrown = false;
  for (let index = 0; index < gaps.length; index++) {
    const gap = gaps[index];
    const size = gap.size;
    if (gap.kind === 'branch' && size === SHORT_BRANCH_SIZE) {
      const distance = finalOffset(gap.target) - (gap.offset + growth[index + 1]);
      if (distance >= reach || distance < -reach || !isNearby(section, gap)) gap.size = longSize(gap);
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
 * that barely reach, by a margin that doubles: at most 20 rounds, each linear.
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
    const reach = round < EXACT_ROUNDS ? 128 : 128 - 2 ** (round - EXACT_ROUNDS);
    const grown = sections.filter((section) => grow(section, reach));
    if (grown.length === 0) return;
    for (const section of grown) measure(section);
  }
}

/** The bytes of a laid-out section. Branches to other places become patches. */
export function fillGaps(section: DraftSection): Uint8Array {
  const { bytes: known, gaps, growth, attributes } = section;
  if (attributes.type === SECTION_TYPES.nobits) return new Uint8Array(0);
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
    if (index < gaps.length) fillGap(section, index, bytes, end + shift);
  }
  return bytes;
}

function fillGap(section: DraftSection, index: number, bytes: Uint8Array, start: number): void {
  const gap = section.gaps[index];
  const end = start + gap.size;
  if (gap.kind === 'leb128') {
    bytes.set(leb128(BigInt(constantValue(gap.value)), gap.signed, gap.size), start);
  } else if (gap.kind === 'padding') {
    if (gap.fill !== undefined) bytes.fill(gap.fill, start, end);
    else if (section.attributes.flags & SECTION_FLAGS.x) {
      for (let offset = start; offset < end; offset += NO_OPS.length - 1)
        bytes.set(NO_OPS[Math.min(end - offset, NO_OPS.length - 1)], offset);
    }
  } else if (gap.size === SHORT_BRANCH_SIZE) {
    bytes[start] = gap.shortOpcode;
    bytes[start + 1] = finalOffset(gap.target) - end;
  } else {
    if (gap.shortOpcode === SHORT_JUMP) bytes[start] = 0xe9;
    else {
      bytes[start] = 0x0f;
      bytes[start + 1] = gap.shortOpcode + 0x10;
    }
    if (isNearby(section, gap)) storeInteger(bytes, end - 4, 4, finalOffset(gap.target) - end);
    else section.patches.push(branchPatch(gap, index));
  }
}

function branchPatch({ target, origin, offset, size }: Branch, gapCount: number): Patch {
  const lead = size - 4;
  return {
    symbol: target,
    minus: undefined,
    addend: -4,
    origin,
    offset: offset + lead,
    gapCount,
    lead,
    size: 4,
    use: Use.Branch,
    modifier: undefined,
  };
}
