// The values of a machine that knows their types itself, and whose objects have no addresses.
import type { Cell } from '@callframe/machine';
import { formatElements, formatMembers, MOST_ELEMENTS, type Value } from './value.ts';

/** Objects may refer to each other, so those inside an object are written out only down to this depth. */
const DEEPEST = 2;

export function valueOfCell(cell: Cell, name: string, depth = 0): Value {
  const partsAt = (level: number): Value[] =>
    cell.parts?.(MOST_ELEMENTS + 1).map((part, index) => valueOfCell(part, part.name ?? `[${index}]`, level)) ?? [];
  return {
    name,
    type: cell.type,
    parts: () => partsAt(0).slice(0, MOST_ELEMENTS),
    text(room) {
      const parts = depth < DEEPEST ? partsAt(depth + 1) : [];
      if (parts.length === 0) return cell.text;
      if (parts[0].name !== '[0]') return `${cell.text} ${formatMembers(parts, room)}`;
      return formatElements(parts.slice(0, MOST_ELEMENTS), room, parts.length > MOST_ELEMENTS);
    },
  };
}
