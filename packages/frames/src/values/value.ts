/** A variable, or a part of one. It reads the machine only when asked, so it is true of the machine's present state. */
export interface Value {
  readonly name: string;
  /** As the source writes it. */
  readonly type?: string;
  readonly address?: number;
  readonly size?: number;
  /** One line, which ends in `…` where it would be much longer than `room` characters. */
  text(room: number): string;
  /** Its members or elements. For a pointer, those of what it points at. */
  parts(): Value[];
  /** For a pointer: the address that it holds, unless that is null, and what is there, if its type is known. */
  pointsTo?(): number | undefined;
  target?(): Value | undefined;
}

/** A value as the source has it, as plain data. */
export interface ValueView {
  readonly name: string;
  /** Names it among all that is shown, in the same way at every step and on every target: `main/list/[2]`. */
  readonly path: string;
  readonly type?: string;
  readonly text: string;
  readonly address?: number;
  /** In addressable units. */
  readonly size?: number;
  /** The address that a pointer holds. */
  readonly pointsTo?: number;
  readonly hasParts: boolean;
  /** Present if the value is open. */
  readonly parts?: readonly ValueView[];
}

/** Says by a value's path whether its parts are wanted. */
export type IsOpen = (path: string) => boolean;

/** How many elements of an array are listed. */
export const MOST_ELEMENTS = 256;
export const LONGEST_TEXT = 160;
/** How many equal neighbours are written as one, with a count. */
const SHORTEST_RUN = 8;

export function viewValue(value: Value, parent: string, isOpen?: IsOpen): ValueView {
  const { name, type, address, size } = value;
  const path = `${parent}/${name}`;
  const parts = value.parts();
  return {
    name,
    path,
    type,
    text: value.text(LONGEST_TEXT),
    address,
    size,
    pointsTo: value.pointsTo?.(),
    hasParts: parts.length > 0,
    parts: parts.length > 0 && isOpen?.(path) ? parts.map((part) => viewValue(part, path, isOpen)) : undefined,
  };
}

/** `{x: 1, y: 2}`. */
export function formatMembers(members: readonly Value[], room: number, hasMore = false): string {
  const texts = members.map(
    (member) => (left: number) => `${member.name ? `${member.name}: ` : ''}${member.text(left)}`,
  );
  return `{${fitted(texts, room, hasMore)}}`;
}

/** `[1, 2, 0 × 98]`. */
export function formatElements(elements: readonly Value[], room: number, hasMore = false): string {
  const isNested = elements[0]?.parts().length > 0;
  if (isNested)
    return `[${fitted(
      elements.map((element) => (left: number) => element.text(left)),
      room,
      hasMore,
    )}]`;
  const texts = elements.map((element) => element.text(room));
  const runs: string[] = [];
  for (let index = 0; index < texts.length; ) {
    let length = 1;
    while (texts[index + length] === texts[index]) length++;
    runs.push(length < SHORTEST_RUN ? texts[index] : `${texts[index]} × ${length}`);
    index += length < SHORTEST_RUN ? 1 : length;
  }
  return `[${fitted(
    runs.map((run) => () => run),
    room,
    hasMore,
  )}]`;
}

/** Joins as many texts as there is room for. Each is told how much room is left. */
function fitted(texts: readonly ((room: number) => string)[], room: number, hasMore: boolean): string {
  const shown: string[] = [];
  let left = room - 2;
  for (const text of texts) {
    if (left <= 0) break;
    shown.push(text(left));
    left -= shown[shown.length - 1].length + 2;
  }
  return [...shown, ...(hasMore || shown.length < texts.length ? ['…'] : [])].join(', ');
}
