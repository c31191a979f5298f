// A vector iteration makes the loads of several iterations first, and then their stores, in any order. That gives the
// same results unless a store writes what one of those loads was to read after it, or two of the stores overlap.
import { type Builder, Op, type Value } from '@callframe/ir';
import type { Pointers } from '../analysis/pointers.ts';
import type { Cell, Stream } from './iteration.ts';

/** Two cells that must not overlap when `other` is that of an iteration at least `nearest` after that of `written`. */
interface Conflict {
  readonly written: Cell;
  readonly other: Cell;
  /** Undefined if earlier iterations count too. */
  readonly nearest?: number;
}

function conflictsOf(writer: Stream, stream: Stream): Conflict[] {
  return writer.cells.flatMap((written) =>
    stream.cells.flatMap((other): Conflict[] => {
      const { firstWrite } = written;
      if (firstWrite === undefined) return [];
      if (other === written) return [{ written, other, nearest: 1 }];
      if (other.firstWrite !== undefined) return [{ written, other }];
      return [{ written, other, nearest: (other.lastRead ?? 0) < firstWrite ? 1 : 0 }];
    }),
  );
}

/**
 * For streams of one stride: the open intervals in which the distance from the other's start to the writer's must not
 * lie, if so many iterations are done at once.
 */
function forbiddenDistances({ written, other, nearest }: Conflict, lanes: number): [number, number][] {
  const intervals: [number, number][] = [];
  for (let later = nearest ?? 1 - lanes; later < lanes; later++) {
    const meeting = other.displacement + later * other.stream.stride - written.displacement;
    intervals.push([meeting - written.size, meeting + other.size]);
  }
  return intervals;
}

/** Whether so many iterations can be done at once, as far as the accesses within each stream go. */
export function allowsLanes(streams: readonly Stream[], lanes: number): boolean {
  const conflicts = streams.flatMap((stream) => conflictsOf(stream, stream));
  return conflicts.every((each) => forbiddenDistances(each, lanes).every(([low, high]) => low >= 0 || high <= 0));
}

/** The pairs of streams that only the running program can tell apart. */
export function uncertainPairs(pointers: Pointers, streams: readonly Stream[]): [Stream, Stream][] {
  const writes = ({ cells }: Stream): boolean => cells.some(({ firstWrite }) => firstWrite !== undefined);
  return streams
    .flatMap((first, index) => streams.slice(index + 1).map((second): [Stream, Stream] => [first, second]))
    .filter(
      (pair) =>
        pair.some(writes) &&
        pointers.mayShareObject(pointers.originOf(pair[0].address), pointers.originOf(pair[1].address)),
    );
}

/** Writes code for the first unit that a stream touches and the one after the last, counted from `start`. */
export function extentOf(
  builder: Builder,
  { cells, stride }: Stream,
  start: Value,
  backEdgeCount: Value,
): [Value, Value] {
  const end = builder.binary(Op.Add, start, builder.binary(Op.Mul, backEdgeCount, BigInt(stride)));
  const [lowest, highest] = stride < 0 ? [end, start] : [start, end];
  return [
    builder.binary(Op.Add, lowest, BigInt(Math.min(...cells.map(({ displacement }) => displacement)))),
    builder.binary(Op.Add, highest, BigInt(Math.max(...cells.map(({ displacement, size }) => displacement + size)))),
  ];
}

/** Writes the test that two streams do not get in each other's way. `starts` are their addresses, as integers. */
export function independenceOf(
  builder: Builder,
  pair: readonly Stream[],
  starts: readonly Value[],
  backEdgeCount: Value,
  lanes: number,
): Value {
  const [first, second] = pair;
  if (first.stride !== second.stride) {
    const [[low, high], [otherLow, otherHigh]] = pair.map((stream, index) =>
      extentOf(builder, stream, starts[index], backEdgeCount),
    );
    // The ranges overlap if `high - otherLow` is above 0 and below the sum of their lengths.
    const reach = builder.binary(Op.Sub, high, otherLow);
    const lengths = builder.binary(Op.Add, reach, builder.binary(Op.Sub, otherHigh, low));
    return builder.compare(Op.UGe, builder.binary(Op.Sub, reach, 1n), builder.binary(Op.Sub, lengths, 1n));
  }
  // Streams that move together keep their distance, so they may even overlap, as when an array is updated in place.
  const ends = [
    ...conflictsOf(first, second).flatMap((each) => forbiddenDistances(each, lanes).flat()),
    ...conflictsOf(second, first).flatMap((each) =>
      forbiddenDistances(each, lanes)
        .flat()
        .map((end) => -end),
    ),
  ];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const distance = builder.binary(Op.Sub, starts[0], starts[1]);
  return builder.compare(Op.UGe, builder.binary(Op.Sub, distance, BigInt(low + 1)), BigInt(high - low - 1));
}
