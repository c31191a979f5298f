// Exclusive, ordered and atomic accesses. Threads take turns between instructions, so every instruction is atomic and
// every order is kept. What remains is the alignment, and the monitor that pairs an exclusive load with its store.

import { GuestFault, hexadecimal, Signal } from '@callframe/emulator-core';
import {
  add,
  and,
  below,
  constant,
  convert,
  type Expression,
  equal,
  I32,
  I64,
  isZero,
  less,
  or,
  select,
  signExtend,
  truncate,
  xor,
} from '@callframe/emulator-core/tree';
import type { Memory, Register } from '@callframe/isa-aarch64';
import { OwnState } from '../processor/processor.ts';
import type { Builder, Semantics, SemanticsTable } from './builder.ts';
import { accessOf, load, store } from './memory.ts';

/** Gives the size of one register's part of an access, and faults unless the address is a multiple of the whole. */
function requireAligned(build: Builder, registers: readonly Register[], { base }: Memory): number {
  const { size } = accessOf(build.operation.instruction.mnemonic, registers[0]);
  const address = build.read(base);
  build.guard(and(convert(address, I32), size * registers.length - 1), (cpu) => {
    const at = cpu.addressIn(address);
    return new GuestFault('bad-address', `atomic access to misaligned address ${hexadecimal(at)}`, {
      address: at,
      signal: Signal.Bus,
    });
  });
  return size;
}

function split(operands: readonly unknown[]): [registers: Register[], address: Memory] {
  return [operands.slice(0, -1) as Register[], operands.at(-1) as Memory];
}

function aligned(access: Semantics): Semantics {
  return (build, ...operands) => {
    requireAligned(build, ...split(operands));
    access(build, ...operands);
  };
}

const loadExclusive: Semantics = aligned((build, ...operands) => {
  const address = build.keep(build.read(split(operands)[1].base));
  load(build, ...operands);
  build.storeAt(OwnState.Monitor, 8, address);
});

const clearMonitor = (build: Builder): void => build.storeAt(OwnState.Monitor, 8, constant(I64, 0));

/** Stores the registers if a test of the old values passes, and gives those values. */
function storeIf(
  build: Builder,
  registers: readonly Register[],
  address: Memory,
  test: (old: Expression[], size: number) => Expression,
): Expression[] {
  const size = requireAligned(build, registers, address);
  const places = registers.map((_, index) => build.access(build.offset(address.base, index * size), size, true));
  const old = places.map((place) => build.keep(build.loadAt(place, size)));
  const passes = build.keep(test(old, size));
  for (const [index, place] of places.entries())
    build.storeAt(place, size, select(passes, build.read(registers[index]), old[index]));
  return old;
}

const storeExclusive: Semantics = (build, status: Register, ...operands) => {
  const [registers, address] = split(operands);
  const isWatched = equal(build.loadAt(OwnState.Monitor, 8), build.read(address.base));
  storeIf(build, registers, address, () => isWatched);
  build.write(status, isZero(isWatched));
  clearMonitor(build);
};

const compareAndSwap: Semantics = (build, ...operands) => {
  const [registers, address] = split(operands);
  const expected = registers.slice(0, registers.length / 2);
  const old = storeIf(build, registers.slice(expected.length), address, (values, size) =>
    values
      .map((value, index) => equal(value, truncate(build.read(expected[index]), size)))
      .reduce((all, each) => and(all, each)),
  );
  for (const [index, register] of expected.entries()) build.write(register, old[index]);
};

function update(combine: (old: Expression, given: Expression, size: number) => Expression): Semantics {
  return (build, source: Register, target: Register, address: Memory) => {
    const size = requireAligned(build, [source], address);
    const place = build.access(build.read(address.base), size, true);
    const old = build.keep(build.loadAt(place, size));
    build.storeAt(place, size, combine(old, truncate(build.read(source), size), size));
    build.write(target, old);
  };
}

const isLess = (left: Expression, right: Expression, size: number): Expression =>
  less(signExtend(left, size), signExtend(right, size));

/** Each stem, with no suffix and with those for a halfword and a byte. */
const sized = (...stems: string[]): string => stems.flatMap((stem) => [stem, `${stem}h`, `${stem}b`]).join(' ');
const ordered = (stem: string): string => sized(stem, `${stem}a`, `${stem}l`, `${stem}al`);

export const atomics = (): SemanticsTable => ({
  [sized('ldar')]: aligned(load),
  [sized('stlr')]: aligned(store),
  [`${sized('ldxr', 'ldaxr')} ldxp ldaxp`]: loadExclusive,
  [`${sized('stxr', 'stlxr')} stxp stlxp`]: storeExclusive,
  clrex: clearMonitor,
  [`${ordered('cas')} casp caspa caspl caspal`]: compareAndSwap,
  [ordered('swp')]: update((_, given) => given),
  [ordered('ldadd')]: update(add),
  [ordered('ldclr')]: update((old, given) => and(old, xor(given, -1))),
  [ordered('ldeor')]: update(xor),
  [ordered('ldset')]: update(or),
  [ordered('ldsmax')]: update((old, given, size) => select(isLess(old, given, size), given, old)),
  [ordered('ldsmin')]: update((old, given, size) => select(isLess(old, given, size), old, given)),
  [ordered('ldumax')]: update((old, given) => select(below(old, given), given, old)),
  [ordered('ldumin')]: update((old, given) => select(below(old, given), old, given)),
});
