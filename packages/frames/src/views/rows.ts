// What the text and the picture of a stack have in common.
import { formatAddress } from '../stack/values.ts';
import type { FrameView, SlotView } from '../stack/view.ts';
import type { CallTrace, Phase } from '../trace/model.ts';

export interface Row {
  readonly slot: SlotView;
  /** The function's name, on the first row of its frame. */
  readonly owner: string;
  readonly address: string;
  readonly place: string;
  readonly label: string;
  /** Whether it is new, or holds something else than in the phase before. */
  readonly isChanged: boolean;
}

function keyOf({ function: owner }: FrameView, depth: number, { address, place, value }: SlotView): string {
  return `${address ?? (place?.includes('[') ? `${depth} ${owner} ${place}` : place)} ${value}`;
}

export function labelOf({ role, name }: SlotView): string {
  if (role === 'saved-register') return `saved ${name}`;
  const kind = role.replace('-', ' ');
  return name === undefined || role === 'operand' || name.startsWith(`${kind} `) ? (name ?? kind) : `${kind} ${name}`;
}

export function rowsOf({ phases, unitBits }: CallTrace, index: number): Row[] {
  const keysOf = ({ stack }: Phase): string[] =>
    stack.flatMap((frame, depth) => frame.slots.map((slot) => keyOf(frame, depth, slot)));
  const earlier = index > 0 ? new Set(keysOf(phases[index - 1])) : undefined;
  return phases[index].stack.flatMap((frame, depth) =>
    frame.slots.map((slot, position) => ({
      slot,
      owner: position === 0 ? frame.function : '',
      address: slot.address === undefined ? '' : formatAddress(slot.address, unitBits),
      place: slot.place ?? '',
      label: labelOf(slot),
      isChanged:
        slot.value !== '' && (earlier ? !earlier.has(keyOf(frame, depth, slot)) : depth > 0 || slot.role === 'operand'),
    })),
  );
}

export function headingOf({ caller, function: name, target }: CallTrace): string {
  return caller ? `${caller} calls ${name}, on ${target}` : `${name}, on ${target}`;
}

export function instructionLines({ skipped, instructions }: Phase): string[] {
  return [...(skipped > 0 ? [`… ${skipped} more`] : []), ...instructions.map(({ text }) => text)];
}

export function registerLines({ registers }: Phase): string[] {
  return registers.map(({ name, before, after }) => `${name}: ${before} → ${after}`);
}
