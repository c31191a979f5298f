// A run's globals, frames and heap as one list of rows.
import { captionOf, depthsOf, type SlotView, unfoldedFrames, type ValueView } from '@callframe/frames';
import type { Details } from '../../protocol.ts';

export interface Heading {
  readonly key: string;
  readonly title: string;
  readonly note?: string;
}

export interface Row {
  /** The same for the same thing at another step. */
  readonly key: string;
  /** A class of the style sheet. */
  readonly role: string;
  /** How many values it lies within. */
  readonly depth: number;
  readonly place?: string;
  readonly name: string;
  readonly value: string;
  readonly hint?: string;
  readonly warning?: string;
  readonly address?: number;
  readonly size?: number;
  readonly pointsTo?: number;
  readonly registers?: readonly string[];
  /** Set if it can be expanded. */
  readonly path?: string;
}

export interface Group {
  readonly heading: Heading;
  readonly rows: readonly Row[];
  /** Set on the user's innermost call. */
  readonly isInnermost?: boolean;
  /** Set on a call that was left out before the last move. */
  readonly wasFolded?: boolean;
}

const SHORT_ROLES: Readonly<Record<string, string>> = { 'return-address': 'return', outgoing: 'pushed' };

export function groupsOf({ globals, frames, heap, place }: Details, unitBits: number, before?: Details): Group[] {
  const [depths, unfolded] = [depthsOf(frames), unfoldedFrames(frames, before?.frames ?? [])];
  const data = (title: string, role: string, values: readonly ValueView[]): Group[] =>
    values.length > 0
      ? [{ heading: { key: title, title }, rows: values.flatMap((value) => valueRows(value, role, 0)) }]
      : [];
  const innermost = place ? frames.findLastIndex((frame) => frame.function === place.function) : frames.length - 1;
  return [
    ...data('Globals and statics', 'global', globals),
    ...frames.map((frame, index) => ({
      heading: { key: `${index}`, title: frame.function, note: compact(captionOf(frame, unitBits)) },
      rows: frame.slots.flatMap((slot) => slotRows(slot, depths[index], unitBits)),
      isInnermost: index === innermost,
      wasFolded: unfolded.includes(frame),
    })),
    ...data('Heap', 'heap', heap),
  ];
}

/** A narrow column has no room for the spaces and small words of a picture's caption. */
function compact(caption: string): string {
  return caption.replace('its ', '').replaceAll(' = ', '=');
}

function valueRows(view: ValueView, role: string, depth: number): Row[] {
  const { name, path, type, text, address, size, pointsTo, hasParts, parts = [] } = view;
  return [
    {
      key: path,
      role,
      depth,
      name,
      value: text,
      hint: type,
      address,
      size,
      pointsTo,
      path: hasParts ? path : undefined,
    },
    ...parts.flatMap((part) => valueRows(part, role, depth + 1)),
  ];
}

function slotRows(slot: SlotView, frameDepth: number, unitBits: number): Row[] {
  const { role, name, place, address, size, value, variable, pointers, isInferred, warning } = slot;
  const [own, ...parts] = variable ? valueRows(variable, role, 0) : [];
  const key = `${address ?? `${frameDepth} ${place}`}`;
  const label = role === 'saved-register' ? `saved ${name}` : (name ?? SHORT_ROLES[role] ?? role);
  const row: Row = {
    key,
    role,
    depth: 0,
    place:
      place?.replace(/^\[(.*)\]$/, '$1') ?? (unitBits === 8 || address === undefined ? undefined : `RAM[${address}]`),
    name: isInferred ? `${label}?` : label,
    // A return address is clearer by its function than by its number.
    value: (role === 'return-address' && /\((.*)\)$/.exec(value)?.[1]) || (slot.isUnset ? 'not set' : value),
    hint: [role.replace('-', ' '), isInferred && '(inferred from the run)', own?.hint, value].filter(Boolean).join(' '),
    warning,
    address,
    size,
    pointsTo: own?.pointsTo ?? slot.pointsTo,
    registers: pointers,
    path: own?.path,
  };
  return [row, ...parts.map((part) => ({ ...part, key: `${key} ${part.key}` }))];
}

/** The row that an arrow to an address ends at: the outermost that starts there, or else the innermost around it. */
export function rowAt(rows: readonly Row[], wanted: number): number {
  const exact = rows.findIndex(({ address }) => address === wanted);
  return exact >= 0
    ? exact
    : rows.findLastIndex(({ address = Number.NaN, size = 1 }) => wanted > address && wanted < address + size);
}
