/** A set of positions, as ascending pairs: the first of a stretch, then the one after its last. No two stretches touch. */
export type Ranges = number[];

/** Adds a stretch that starts no earlier than the last one does. */
export function append(ranges: Ranges, from: number, to: number): void {
  const last = ranges.length - 1;
  if (last < 0 || ranges[last] < from) ranges.push(from, to);
  else if (ranges[last] < to) ranges[last] = to;
}

/** The index of the first stretch that ends after `position`. */
function seek(ranges: Ranges, position: number): number {
  let low = 0;
  let high = ranges.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ranges[2 * middle + 1] > position) high = middle;
    else low = middle + 1;
  }
  return 2 * low;
}

/** Whether two sets share a position. It takes time in proportion to `few`. */
export function overlap(many: Ranges, few: Ranges): boolean {
  for (let index = 0; index < few.length; index += 2) {
    const found = seek(many, few[index]);
    if (found < many.length && many[found] < few[index + 1]) return true;
  }
  return false;
}

/** The union of two sets that do not overlap. It may reuse `many`. */
export function unite(many: Ranges, few: Ranges): Ranges {
  if (few.length <= 8) {
    for (let index = 0; index < few.length; index += 2) insert(many, few[index], few[index + 1]);
    return many;
  }
  const union: Ranges = [];
  let other = 0;
  for (let index = 0; index < few.length; index += 2) {
    for (; other < many.length && many[other] < few[index]; other += 2) append(union, many[other], many[other + 1]);
    append(union, few[index], few[index + 1]);
  }
  for (; other < many.length; other += 2) append(union, many[other], many[other + 1]);
  return union;
}

function insert(ranges: Ranges, from: number, to: number): void {
  const next = seek(ranges, from);
  const joinsPrevious = next > 0 && ranges[next - 1] === from;
  const joinsNext = next < ranges.length && ranges[next] === to;
  if (joinsPrevious && joinsNext) ranges.splice(next - 1, 2);
  else if (joinsPrevious) ranges[next - 1] = to;
  else if (joinsNext) ranges[next] = from;
  else ranges.splice(next, 0, from, to);
}
