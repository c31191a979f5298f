import { pageSize, State } from '@callframe/emulator-core';
import {
  above,
  add,
  and,
  below,
  bit,
  constant,
  convert,
  type Expression,
  loadRaw,
  multiply,
  notEqual,
  select,
  subtract,
  typeOfSize,
} from '@callframe/emulator-core/tree';
import { Prefix, Register } from '@callframe/isa-x86';
import { Flag, FlagSource, flagKindOf } from '../processor/flags.ts';
import type { X86Processor } from '../processor/processor.ts';
import { General, X86State } from '../processor/registers.ts';
import type { Builder, Semantics, SemanticsTable } from './builder.ts';

type Action = 'move' | 'store' | 'load' | 'compare' | 'scan';

const pointersOf: Record<Action, readonly General[]> = {
  move: [General.Si, General.Di],
  store: [General.Di],
  load: [General.Si],
  compare: [General.Si, General.Di],
  scan: [General.Di],
};

/** Only the source can be in another segment. */
function pointerIn(build: Builder, number: General): Expression {
  const { addressSize, segment } = build.instruction;
  const offset = convert(build.get(number, addressSize), build.word);
  return build.inSegment(number === General.Si ? segment : Register.None, offset);
}

function once(build: Builder, action: Action, size: number): void {
  const [source, target] = [pointerIn(build, General.Si), pointerIn(build, General.Di)];
  const value = pointersOf[action][0] === General.Si ? build.load(source, size) : build.get(General.Ax, size);
  if (action === 'move' || action === 'store') build.store(target, size, value);
  else if (action === 'load') build.set(General.Ax, size, value);
  else build.setFlags(FlagSource.Subtraction, size, value, build.load(target, size));
  const { addressSize } = build.instruction;
  const backward = bit(loadRaw('i32.load', X86State.ControlFlags), Flag.Direction);
  const stride = select(backward, constant(typeOfSize(addressSize), -size), size);
  for (const number of pointersOf[action]) build.set(number, addressSize, add(build.get(number, addressSize), stride));
}

/** The usual `rep movs` and `rep stos`: short, and neither onto what is still to be read nor with a pattern of bytes. */
function inOneGo(build: Builder, action: 'move' | 'store', size: number): void {
  const { addressSize } = build.instruction;
  const count = build.get(General.Cx, addressSize);
  build.slowPathIf(above(count, pageSize / size));
  const isBackward = build.keep(bit(loadRaw('i32.load', X86State.ControlFlags), Flag.Direction));
  const signed = (distance: Expression): Expression =>
    select(isBackward, subtract(constant(build.word, 0), distance), distance);
  const length = build.keep(multiply(count, size));
  const toLowest = build.keep(select(isBackward, subtract(constant(build.word, size), length), 0));
  const to = build.keep(add(pointerIn(build, General.Di), toLowest));
  if (action === 'move') {
    const from = build.keep(add(pointerIn(build, General.Si), toLowest));
    build.slowPathIf(below(signed(subtract(to, from)), length));
    build.storeMany('copy', to, from, length);
  } else {
    const value = build.get(General.Ax, size);
    const repeated = multiply(and(value, 0xff), BigInt.asUintN(size * 8, 0x0101_0101_0101_0101n));
    if (size > 1) build.slowPathIf(notEqual(value, repeated));
    build.storeMany('fill', to, build.get(General.Ax, 1), length);
  }
  for (const number of pointersOf[action])
    build.set(number, addressSize, add(build.get(number, addressSize), signed(length)));
  build.set(General.Cx, addressSize, constant(build.word, 0));
}

/** A repeated instruction is one step. It updates the registers as it goes, so that it can resume after a fault. */
function repeatedly(build: Builder, action: Action, size: number): void {
  const { addressSize, prefix } = build.instruction;
  const pointers = pointersOf[action];
  const [source, target] = [pointerIn(build, General.Si), pointerIn(build, General.Di)];
  const compares = action === 'compare' || action === 'scan';
  const run = (cpu: X86Processor): void => {
    const stride = cpu.controlFlags & (1 << Flag.Direction) ? -size : size;
    for (let left = cpu.unsigned(General.Cx, addressSize), more = true; more && left > 0; ) {
      const [from, to] = [action === 'store' ? 0 : cpu.addressIn(source), cpu.addressIn(target)];
      let count = 1;
      if (compares) {
        const first = action === 'scan' ? BigInt.asUintN(size * 8, cpu.register(General.Ax)) : cpu.load(from, size);
        const second = cpu.load(to, size);
        cpu.recordFlags(flagKindOf(FlagSource.Subtraction, size), first, second);
        more = (first === second) === (prefix === Prefix.Repeat);
      } else if (action === 'load') {
        const kept = size < 4 ? (cpu.register(General.Ax) >> BigInt(size * 8)) << BigInt(size * 8) : 0n;
        cpu.setRegister(General.Ax, kept | cpu.load(from, size));
      } else {
        count = batchSize(left, stride, to, action === 'move' ? from : to);
        const lowest = Math.min(0, (count - 1) * stride);
        if (action === 'move') copy(cpu, from + lowest, to + lowest, count * size);
        else fill(cpu, to + lowest, count, size);
      }
      for (const number of pointers) cpu.advance(number, count * stride, addressSize);
      cpu.advance(General.Cx, -count, addressSize);
      left -= count;
    }
  };
  if ((action === 'move' || action === 'store') && addressSize === build.wordSize) inOneGo(build, action, size);
  const changes = [...pointers, General.Cx, General.Ax].map((number) => build.general(number));
  build.helper(run, { changes, readsFlags: compares, changesFlags: compares });
}

/** How many elements can go at once: not past a page, where a fault may lie, nor into what is still to be read. */
function batchSize(left: number, stride: number, to: number, from: number): number {
  const size = Math.abs(stride);
  const inPage = (address: number): number =>
    stride > 0 ? pageSize - (address % pageSize) : (address % pageSize) + size;
  const lead = (to - from) * Math.sign(stride);
  const room = Math.min(inPage(to), inPage(from), lead > 0 ? lead : pageSize);
  return Math.max(1, Math.min(left, Math.floor(room / size)));
}

function copy({ memory }: X86Processor, from: number, to: number, size: number): void {
  const source = memory.require(from, size, false);
  memory.bytes.copyWithin(memory.require(to, size, true), source, source + size);
}

function fill({ memory, state }: X86Processor, to: number, count: number, size: number): void {
  const start = memory.require(to, count * size, true);
  const { bytes } = memory;
  let uniform = true;
  for (let index = 1; index < size; index++) uniform &&= state.getUint8(index) === state.getUint8(0);
  if (uniform) bytes.fill(state.getUint8(State.General), start, start + count * size);
  else for (let index = 0; index < count * size; index++) bytes[start + index] = bytes[State.General + (index % size)];
}

function string(action: Action, size: number): Semantics {
  return (build) => {
    const { prefix } = build.instruction;
    (prefix === Prefix.Repeat || prefix === Prefix.RepeatWhileNotEqual ? repeatedly : once)(build, action, size);
  };
}

const stems = { Movs: 'move', Stos: 'store', Lods: 'load', Cmps: 'compare', Scas: 'scan' } as const;

export const strings: SemanticsTable = Object.fromEntries(
  Object.entries(stems).flatMap(([stem, action]) =>
    [...'bwlq'].map((suffix, index) => [stem + suffix, string(action, 1 << index)]),
  ),
);
