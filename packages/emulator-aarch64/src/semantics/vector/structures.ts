// Loads and stores of lists of registers. `ld3` takes structures of three fields, and gives each field a register.

import {
  add,
  apply,
  type Expression,
  extractLane,
  integerShape,
  replaceLane,
  shuffle,
} from '@callframe/emulator-core/tree';
import {
  type Memory,
  type Register,
  type RegisterList,
  register,
  registerNumber,
  registerView,
} from '@callframe/isa-aarch64';
import { type Builder, laneSizeOf, type Semantics, type SemanticsTable, sizeOf } from '../builder.ts';
import { addressOf, loadVector, writeBack } from '../memory.ts';
import { laneNumbers } from './lanes.ts';

export function membersOf({ first, count }: RegisterList): Register[] {
  return Array.from({ length: count }, (_, step) => register(registerView(first), (registerNumber(first) + step) % 32));
}

/** Builds a vector from up to four. `pick` gives each lane's source, as the number of a vector and of its lane. */
function gather(
  sources: readonly Expression[],
  size: number,
  count: number,
  pick: (lane: number) => [number, number],
): Expression {
  const picks = laneNumbers(size).map((lane) => pick(lane % count));
  const places = picks.map(([vector, lane]) => (vector & 1) * picks.length + lane);
  const low = shuffle(sources[0], sources[1], size, places);
  if (sources.length === 2) return low;
  const high = shuffle(sources[2], sources[3] ?? sources[2], size, places);
  return shuffle(
    low,
    high,
    size,
    picks.map(([vector], lane) => (vector >> 1) * picks.length + lane),
  );
}

/** Checks the memory for a list, and gives the place of each register's `stride` bytes. */
function placesOf(build: Builder, list: RegisterList, address: Memory, stride: number, write: boolean): Expression[] {
  const start = build.access(addressOf(build, address), stride * list.count, write);
  return membersOf(list).map((_, index) => add(start, index * stride));
}

function load(fields: number): Semantics {
  return (build, list: RegisterList, address: Memory) => {
    const [bytes, size] = [sizeOf(list.first), laneSizeOf(list.first)];
    const count = bytes / size;
    const { index } = list;
    const places = placesOf(build, list, address, bytes, false);
    const loaded = places.map((place) =>
      build.keep(index === undefined ? loadVector(build, place, bytes) : build.loadAt(place, size)),
    );
    for (const [field, member] of membersOf(list).entries()) {
      const whole = build.vector(member);
      const element = (lane: number): [number, number] => [
        Math.floor((lane * fields + field) / count),
        (lane * fields + field) % count,
      ];
      if (index !== undefined) build.assign(whole, replaceLane(whole, size, index, loaded[field]));
      else if (fields === 1) build.assign(whole, loaded[field]);
      else build.setVector(member, gather(loaded, size, count, element));
    }
    writeBack(build, address);
  };
}

function store(fields: number): Semantics {
  return (build, list: RegisterList, address: Memory) => {
    const [bytes, size] = [sizeOf(list.first), laneSizeOf(list.first)];
    const count = bytes / size;
    const { index } = list;
    const vectors = membersOf(list).map((member) => build.vector(member));
    for (const [part, place] of placesOf(build, list, address, bytes, true).entries()) {
      const element = (lane: number): [number, number] => [
        (part * count + lane) % fields,
        Math.floor((part * count + lane) / fields),
      ];
      const value = fields === 1 || index !== undefined ? vectors[part] : gather(vectors, size, count, element);
      build.storeAt(place, bytes, bytes === 16 ? value : extractLane(value, bytes, index ?? 0));
    }
    writeBack(build, address);
  };
}

const loadRepeated: Semantics = (build, list: RegisterList, address: Memory) => {
  const size = laneSizeOf(list.first);
  const places = placesOf(build, list, address, size, false);
  for (const [field, member] of membersOf(list).entries())
    build.setVector(member, apply(`${integerShape(size)}.splat`, build.loadAt(places[field], size)));
  writeBack(build, address);
};

export const structures = (): SemanticsTable => ({
  ...Object.fromEntries(
    [1, 2, 3, 4].flatMap((fields) => [
      [`ld${fields}`, load(fields)],
      [`st${fields}`, store(fields)],
    ]),
  ),
  'ld1r ld2r ld3r ld4r': loadRepeated,
});
