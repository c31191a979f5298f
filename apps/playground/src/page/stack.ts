import type { FrameView, SlotView } from '@callframe/frames';
import { element } from './dom.ts';

/** As the style sheet has it. */
const ROW_HEIGHT = 19;
const SVG = 'http://www.w3.org/2000/svg';
const SHORT_ROLES: Readonly<Record<string, string>> = { 'return-address': 'return to', outgoing: 'pushed' };

export function formatAddress(address: number, unitBits: number): string {
  return unitBits === 8 ? `0x${address.toString(16)}` : `${address}`;
}

function rowOf(slot: SlotView, unitBits: number, isChanged: boolean): HTMLElement {
  const { role, name, place, address, value, pointers } = slot;
  const label = role === 'saved-register' ? `saved ${name}` : (name ?? SHORT_ROLES[role] ?? role);
  const where = address === undefined ? '' : formatAddress(address, unitBits);
  return element(
    'div',
    {
      className: `slot ${role}${isChanged ? ' changed' : ''}`,
      title: [where, place, role.replace('-', ' '), name, `= ${value}`].filter(Boolean).join(' '),
    },
    element('span', { className: 'address' }, where),
    element('span', { className: 'place' }, place?.replace(/^\[|(?<=^\[.*)\]$/g, '') ?? ''),
    element('span', { className: 'name' }, label),
    ...(pointers ?? []).map((pointer) => element('span', { className: 'pointer' }, pointer)),
    element('span', { className: 'value' }, /\((.*)\)$/.exec(value)?.[1] ?? value),
  );
}

function arrow(from: number, to: number): SVGElement {
  const [start, end] = [from, to].map((row) => (row + 0.5) * ROW_HEIGHT);
  const bulge = Math.min(10 + 1.5 * Math.abs(to - from), 24);
  const path = document.createElementNS(SVG, 'path');
  path.setAttribute('d', `M0 ${start}C${bulge} ${start} ${bulge} ${end} 1 ${end}m5 -3l-5 3l5 3`);
  return path;
}

/** The frames of one target, outermost first, with an arrow from each pointer to the slot that it points into. */
export class StackPanel {
  readonly root = element('div', { className: 'stack', tabIndex: 0, role: 'region', ariaLabel: 'Stack' });
  private earlier = new Set<string>();

  constructor(private readonly unitBits: number) {}

  show(frames: readonly FrameView[]): void {
    const keys = new Set<string>();
    const slots = frames.flatMap((frame) => [undefined, ...frame.slots]);
    const rows = frames.flatMap(({ function: name, position, slots: own }, depth) => [
      element('div', { className: 'frame' }, name, element('small', {}, position ? ` line ${position.line}` : '')),
      ...own.map((slot) => {
        const key = `${slot.address ?? `${depth} ${slot.place}`} ${slot.value}`;
        keys.add(key);
        return rowOf(slot, this.unitBits, this.earlier.size > 0 && !this.earlier.has(key));
      }),
    ]);
    const arrows = document.createElementNS(SVG, 'svg');
    for (const [from, slot] of slots.entries()) {
      const to = slot?.pointsTo === undefined ? -1 : slots.findIndex((other) => other?.address === slot.pointsTo);
      if (to >= 0 && to !== from) arrows.append(arrow(from, to));
    }
    this.earlier = keys;
    this.root.replaceChildren(...rows, arrows);
    this.root.scrollTop = this.root.scrollHeight;
  }
}
