// What the text and the picture of a stack have in common.
import { depthsOf, unfoldedFrames } from '../stack/folding.ts';
import type { FrameView, SlotView } from '../stack/model.ts';
import type { CallTrace, Phase } from '../trace/model.ts';
import { formatAddress, unitNoun } from '../values/scalars.ts';

export interface Row {
  readonly slot: SlotView;
  readonly address: string;
  readonly place: string;
  readonly label: string;
  /** The value, in as many lines as it needs. */
  readonly lines: readonly string[];
  /** Whether it is new, or holds something else than in the phase before. */
  readonly isChanged: boolean;
}

export interface Section {
  readonly frame: FrameView;
  readonly title: string;
  readonly caption: string;
  readonly rows: readonly Row[];
}

const LONGEST_LINE = 40;

function keyOf({ function: owner }: FrameView, depth: number, { address, place, value, isUnset }: SlotView): string {
  return `${address ?? (place?.includes('[') ? `${depth} ${owner} ${place}` : place)} ${value} ${isUnset}`;
}

/** What a slot is, in a few words: `argument n`, `saved rbp`. A question mark says that this was inferred. */
export function labelOf({ role, name, isInferred }: SlotView): string {
  const kind = role === 'saved-register' ? 'saved' : role.replace('-', ' ');
  const isNameEnough =
    role === 'operand' ||
    role === 'unused' ||
    role === 'unknown' ||
    /^((pushed|argument|local|result|address) |temporary$)/.test(name ?? '');
  return (name === undefined ? kind : isNameEnough ? name : `${kind} ${name}`) + (isInferred ? '?' : '');
}

/** What goes beside a frame's name: its line, and whose registers its offsets count from. */
export function captionOf({ position, bases = {}, folded, slots }: FrameView, unitBits = 8): string {
  if (folded !== undefined) return `${folded.toLocaleString('en')} more calls, not shown`;
  const used = Object.entries(bases).filter(([name]) => slots.some(({ place }) => place?.startsWith(`[${name}`)));
  const values = used.map(([name, address]) => `${name} = ${formatAddress(address, unitBits)}`);
  return [position && `line ${position.line}`, values.length > 0 && `its ${values.join(', ')}`]
    .filter(Boolean)
    .join('; ');
}

/** Breaks a text at spaces, into lines of about `width` characters. */
export function wrap(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{1,${width}}`, 'gu')) ?? [];
}

export function sectionsOf({ function: callee, phases, unitBits }: CallTrace, index: number): Section[] {
  const { stack } = phases[index];
  const before = phases[index - 1]?.stack;
  const keysOf = (frames: readonly FrameView[]): string[][] =>
    depthsOf(frames).map((depth, at) => frames[at].slots.map((slot) => keyOf(frames[at], depth, slot)));
  const [keys, earlier] = [keysOf(stack), new Set(keysOf(before ?? []).flat())];
  const unfolded = unfoldedFrames(stack, before ?? []);
  const textOf = ({ role, size, value, pointee, isUnset }: SlotView): string => {
    if (isUnset) return value === '' ? 'not set' : `${value} (not set)`;
    if (value === '' && size > 1 && (role === 'padding' || role === 'unused')) return `${size} ${unitNoun(unitBits)}s`;
    return pointee ? `${value} → ${pointee}` : value;
  };
  return stack.map((frame, at) => ({
    frame,
    title: frame.folded === undefined ? frame.function : `… ${frame.function}`,
    caption: captionOf(frame, unitBits),
    rows: frame.slots.map((slot, row) => {
      const isNew = before
        ? !earlier.has(keys[at][row]) && !unfolded.includes(frame)
        : at === stack.length - 1 && frame.function === callee && slot.role === 'argument';
      return {
        slot,
        address: slot.address === undefined ? '' : formatAddress(slot.address, unitBits),
        place: slot.place ?? '',
        label: labelOf(slot) + (slot.isApart ? ', off the stack' : ''),
        lines: [textOf(slot), slot.warning ?? ''].flatMap((text) => wrap(text, LONGEST_LINE)),
        isChanged: isNew && slot.value !== '' && !slot.isUnset && (slot.address ?? slot.place) !== undefined,
      };
    }),
  }));
}

export function headingOf({ caller, function: name, target }: CallTrace): string {
  return caller ? `${caller} calls ${name}, on ${target}` : `${name}, on ${target}`;
}

export function instructionLines({ name, skipped, instructions }: Phase): string[] {
  const [listed, more] = [instructions.map(({ text }) => text), skipped.toLocaleString('en')];
  if (skipped === 0) return listed;
  return name === 'control transferred' ? [...listed, `… ${more} more, on the way`] : [`… ${more} more`, ...listed];
}

export function registerLines({ registers }: Phase): string[] {
  return registers.map(({ name, before, after }) => `${name}: ${before} → ${after}`);
}
