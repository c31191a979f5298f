// Loads and stores of the lanes that a mask picks by its sign bits. The other lanes cannot fault.
import {
  add,
  convert,
  type Expression,
  extractLane,
  I32,
  less,
  replaceLane,
  select,
  shiftLeft,
  signExtend,
  typeOfSize,
  zeroVector,
} from '@callframe/emulator-core/tree';
import { type Memory, type Operand, Register } from '@callframe/isa-x86';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { halvesOf, vector, writeVector } from './operands.ts';

/** A lane of a register, counted across both halves. */
function laneOf(operand: Operand, size: number, lane: number): Expression {
  return extractLane(vector(operand, (lane * size) >> 4), size, lane % (16 / size));
}

/** Checks each lane's access, and gives its place. */
function placesOf(
  build: Builder,
  addresses: readonly Expression[],
  mask: Operand,
  size: number,
  write: boolean,
): Expression[] {
  return addresses.map((address, lane) => build.access(address, size, write, less(laneOf(mask, size, lane), 0)));
}

/** The halves of a register whose picked lanes are loaded, and whose others come from `rest`. Any beyond `places` are zero. */
function loadLanes(
  build: Builder,
  places: readonly Expression[],
  mask: Operand,
  size: number,
  rest: (lane: number) => Expression | number,
): Expression[] {
  const halves = halvesOf(build, [mask]).map(() => zeroVector);
  for (const [lane, place] of places.entries()) {
    const value = select(less(laneOf(mask, size, lane), 0), build.loadAt(place, size), rest(lane));
    const half = (lane * size) >> 4;
    halves[half] = replaceLane(halves[half], size, lane % (16 / size), value);
  }
  return halves.map((half) => build.keep(half));
}

function moveMasked(size: number): Semantics {
  return (build, target, mask, source) => {
    const isStore = isMemory(target);
    const start = build.keep(build.address((isStore ? target : source) as Memory));
    const addresses = Array.from({ length: build.sizeOf(mask) / size }, (_, lane) => add(start, lane * size));
    const places = placesOf(build, addresses, mask, size, isStore);
    if (isStore) for (const [lane, place] of places.entries()) build.storeAt(place, size, laneOf(source, size, lane));
    else
      writeVector(
        build,
        target,
        loadLanes(build, places, mask, size, () => 0),
      );
  };
}

function gather(indexSize: number, size: number): Semantics {
  return (build, target, operand, mask) => {
    const { index, scale, segment } = operand as Memory;
    const type = typeOfSize(build.instruction.addressSize);
    const base = build.effectiveAddress({ ...(operand as Memory), index: Register.None }, type);
    const length = Math.min(build.sizeOf(index) / indexSize, build.sizeOf(target) / size);
    const addresses = Array.from({ length }, (_, lane) => {
      const element = laneOf(index, indexSize, lane);
      const offset = type === I32 ? convert(element, I32) : signExtend(element, indexSize, type);
      return build.inSegment(segment, convert(add(base, shiftLeft(offset, Math.log2(scale))), build.word));
    });
    const places = placesOf(build, addresses, mask, size, false);
    writeVector(
      build,
      target,
      loadLanes(build, places, mask, size, (lane) => laneOf(target, size, lane)),
    );
    writeVector(build, mask, [zeroVector]);
  };
}

export const vectorMasked: SemanticsTable = {
  Vmaskmovps: moveMasked(4),
  Vmaskmovpd: moveMasked(8),
  Vpmaskmovd: moveMasked(4),
  Vpmaskmovq: moveMasked(8),
  Vpgatherdd: gather(4, 4),
  Vpgatherdq: gather(4, 8),
  Vpgatherqd: gather(8, 4),
  Vpgatherqq: gather(8, 8),
  Vgatherdps: gather(4, 4),
  Vgatherdpd: gather(4, 8),
  Vgatherqps: gather(8, 4),
  Vgatherqpd: gather(8, 8),
};
