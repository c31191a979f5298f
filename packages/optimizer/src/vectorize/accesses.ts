// The loads and stores of one vector iteration. A cell whose stride is its size takes whole vectors. Cells that take turns
// in memory, like the channels of a pixel, are shuffled out of whole vectors or into them. Others go lane by lane.

import { type Builder, bitsOf, laneCountOf, Op, Type, type Value } from '@callframe/ir';
import type { Expression } from './expression.ts';
import { constantOf } from './expression.ts';
import type { Cell, Stream } from './iteration.ts';
import type { LaneWriter } from './lane-writer.ts';

/** The most cells that may take turns. */
const GROUP_LIMIT = 4;

/** The cells that lie side by side within one stride. A place that the loop does not use is undefined. */
interface Group {
  readonly displacement: number;
  readonly members: readonly (Cell | undefined)[];
}

/** A cell's group among those that pass a test. Groups are counted from the end that the loop starts at. */
function groupOf(cell: Cell, counts: (other: Cell) => boolean): Group | undefined {
  const { stream, size, type } = cell;
  const span = Math.abs(stream.stride);
  if (span % size !== 0 || span > size * GROUP_LIMIT) return undefined;
  const peers = stream.cells.filter(
    (other) => other.type === type && (other.displacement - cell.displacement) % size === 0 && counts(other),
  );
  const places = peers.map(({ displacement }) => displacement);
  const origin = stream.stride > 0 ? Math.min(...places) : Math.max(...places) + size;
  const displacement = origin + Math.floor((cell.displacement - origin) / span) * span;
  const members = Array.from({ length: span / size }, (_, index) =>
    peers.find((other) => other.displacement === displacement + index * size),
  );
  return { displacement, members };
}

const isRead = (cell: Cell): boolean => cell.lastRead !== undefined;
export const isWritten = (cell: Cell): boolean => cell.firstWrite !== undefined;

/** Whether loading a cell's group reads past the last cell, into memory that only a further iteration proves to exist. */
export function readsAhead(cell: Cell): boolean {
  const group = isRead(cell) && cell.stream.stride !== 0 ? groupOf(cell, isRead) : undefined;
  return group !== undefined && !group.members.at(cell.stream.stride > 0 ? -1 : 0);
}

/** Whether some cells are all the members of one group that the loop reads, in order. */
export function areReadAsGroup(cells: readonly Cell[]): boolean {
  const members = groupOf(cells[0], isRead)?.members;
  return members?.length === cells.length && members.every((member, index) => member === cells[index]);
}

export class Accesses {
  private readonly writer: LaneWriter;
  private readonly builder: Builder;
  private readonly addressOf: (stream: Stream) => Value;
  private readonly isDescending: boolean;
  private readonly loaded = new Map<Cell, Value[]>();

  /** `addressOf` gives a stream's address in the first of the iterations. If `isDescending`, that one has the last lane. */
  constructor(writer: LaneWriter, addressOf: (stream: Stream) => Value, isDescending: boolean) {
    this.writer = writer;
    this.builder = writer.builder;
    this.addressOf = addressOf;
    this.isDescending = isDescending;
  }

  /** With `isMasked`, only the lanes whose iterations touch the cell are read. */
  load(cell: Cell, isMasked: boolean): Value[] {
    const { builder, writer } = this;
    const type = writer.typeOf(cell.type);
    const group = groupOf(cell, isRead);
    if (isMasked) {
      const masks = this.inMemoryOrder(cell, writer.mask(cell.final.isTouched, bitsOf(cell.type)));
      const addresses = this.vectorAddresses(cell, cell.displacement);
      return this.inMemoryOrder(
        cell,
        addresses.map((address, index) => builder.emit(Op.MaskedLoad, type, [address, masks[index]])),
      );
    }
    if (!group) {
      const lanes = this.laneAddresses(cell).map((address) => builder.load(cell.type, address));
      const count = laneCountOf(type);
      return this.inMemoryOrder(
        cell,
        Array.from({ length: lanes.length / count }, () => builder.vector(type, lanes.splice(0, count))),
      );
    }
    const { members } = group;
    return this.inMemoryOrder(cell, this.takeEvery(this.loadGroup(cell), members.length, members.indexOf(cell)));
  }

  /** The vectors that hold the whole of a cell's group, in the order of memory. */
  loadGroup(cell: Cell): Value[] {
    const { builder, writer, loaded } = this;
    const { members, displacement } = groupOf(cell, isRead) as Group;
    const leader = members.find(Boolean) as Cell;
    const vectors =
      loaded.get(leader) ??
      this.vectorAddresses(cell, displacement).map((address) => builder.load(writer.typeOf(cell.type), address));
    loaded.set(leader, vectors);
    return vectors;
  }

  /**
   * Computes all that is to be stored, and gives a function that stores it. `unshuffled` may give the vectors for a
   * group of several cells directly.
   */
  prepareStores(cells: readonly Cell[], unshuffled: (members: readonly Cell[]) => Value[] | undefined): () => void {
    const { builder, writer } = this;
    const contentOf = (cell: Cell): Value[] => this.inMemoryOrder(cell, writer.parts(cell.final.content as Expression));
    const stores = cells.flatMap((cell): [Op, ...Value[]][] => {
      const group = groupOf(cell, isWritten);
      if (constantOf(cell.final.isWritten) !== 1) {
        const [masks, parts] = [
          this.inMemoryOrder(cell, writer.mask(cell.final.isWritten, bitsOf(cell.type))),
          contentOf(cell),
        ];
        return this.vectorAddresses(cell, cell.displacement).map((address, index) => [
          Op.MaskedStore,
          address,
          masks[index],
          parts[index],
        ]);
      }
      if (!group || group.members.includes(undefined)) {
        const [parts, count] = [contentOf(cell), laneCountOf(writer.typeOf(cell.type))];
        return this.laneAddresses(cell).map((address, lane) => [
          Op.Store,
          address,
          builder.extractLane(parts[Math.floor(lane / count)], lane % count),
        ]);
      }
      if (cell !== group.members[0]) return [];
      const members = group.members as Cell[];
      const vectors = (members.length > 1 && unshuffled(members)) || this.interleave(members.map(contentOf));
      return this.vectorAddresses(cell, group.displacement).map((address, index) => [
        Op.Store,
        address,
        vectors[index],
      ]);
    });
    return () => {
      for (const [op, ...operands] of stores) builder.emit(op, Type.Void, operands);
    };
  }

  /** Ascending addresses, from that of the iteration whose cell comes first in memory, a step apart. */
  private addresses({ stream }: Cell, displacement: number, step: number): Value[] {
    const { lanes } = this.writer.shape;
    const lowest = displacement + Math.min(stream.stride * (lanes - 1), 0);
    const length = (Math.abs(stream.stride) * lanes) / step;
    return Array.from({ length }, (_, index) =>
      this.builder.offset(this.addressOf(stream), BigInt(lowest + index * step)),
    );
  }

  private vectorAddresses(cell: Cell, displacement: number): Value[] {
    return this.addresses(cell, displacement, this.writer.shape.bits / 8);
  }

  private laneAddresses(cell: Cell): Value[] {
    return this.addresses(cell, cell.displacement, Math.abs(cell.stream.stride));
  }

  /** Turns the order of the lanes into that of memory, or back. */
  private inMemoryOrder({ stream }: Cell, parts: Value[]): Value[] {
    if (stream.stride < 0 === this.isDescending) return parts;
    return parts.toReversed().map((part) => this.pick([part], (lane, count) => count - 1 - lane));
  }

  /** Every so many lanes of consecutive vectors, from lane `first` on. One in four is one in two, twice. */
  private takeEvery(vectors: Value[], period: number, first: number): Value[] {
    if (period === 1) return vectors;
    if (period === 4) return this.takeEvery(this.takeEvery(vectors, 2, first & 1), 2, first >> 1);
    return Array.from({ length: vectors.length / period }, (_, index) =>
      this.pick(vectors.slice(index * period, (index + 1) * period), (lane) => lane * period + first),
    );
  }

  /** Vectors with one lane from each member in turn. */
  private interleave(members: readonly Value[][]): Value[] {
    const period = members.length;
    if (period === 4) return this.interleave([0, 1].map((at) => this.interleave([members[at], members[at + 2]])));
    return members[0].flatMap((_, part) =>
      members.map((_, index) =>
        this.pick(
          members.map((parts) => parts[part]),
          (lane, count) => {
            const place = index * count + lane;
            return (place % period) * count + Math.floor(place / period);
          },
        ),
      ),
    );
  }

  private pick(vectors: readonly Value[], sourceOf: (lane: number, count: number) => number): Value {
    const count = laneCountOf(this.builder.fn.type(vectors[0]));
    return this.builder.gather(
      vectors,
      Array.from({ length: count }, (_, lane) => sourceOf(lane, count)),
    );
  }
}
