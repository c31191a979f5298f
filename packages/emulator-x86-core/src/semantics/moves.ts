import {
  add,
  and,
  convert,
  type Expression,
  equal,
  I32,
  loadRaw,
  queryFlags,
  select,
  shiftLeft,
  signExtend,
  typeOfSize,
} from '@callframe/emulator-core/tree';
import {
  Condition,
  conditionOf,
  generalRegister,
  type Memory,
  type Operand,
  RegisterClass,
  registerClass,
  registerNumber,
} from '@callframe/isa-x86';
import { Flag, FlagSource } from '../processor/flags.ts';
import { General, X86State } from '../processor/registers.ts';
import { setRegisterIf } from './bits.ts';
import { type Builder, immediateValue, isMemory, type Semantics, type SemanticsTable } from './builder.ts';
import { loadSelector } from './system.ts';

function isSegment(operand: Operand): operand is number {
  return typeof operand === 'number' && registerClass(operand) === RegisterClass.Segment;
}

function readAny(build: Builder, operand: Operand, size: number): Expression {
  if (!isSegment(operand)) return build.read(operand, size);
  return convert(loadRaw('i32.load', X86State.Selectors + registerNumber(operand) * 4), typeOfSize(size));
}

function pop(build: Builder, target: Operand): void {
  const pointer = build.general(General.Sp);
  const value = build.keep(build.load(pointer, build.size));
  if (isMemory(target)) {
    // The address counts from the stack pointer as it will be.
    const moved = target.base !== 0 && registerNumber(target.base) === General.Sp ? build.size : 0;
    build.store(add(build.address(target), moved), build.size, value);
  } else if (isSegment(target)) {
    loadSelector(build, target, convert(value, I32));
  }
  build.assign(pointer, add(pointer, build.size));
  if (!isMemory(target) && !isSegment(target)) build.write(target, value);
}

function extend(signed: boolean): Semantics {
  return (build, target, source) => {
    const value = build.read(source);
    build.write(target, signed ? signExtend(value, build.sizeOf(source), typeOfSize(build.sizeOf(target))) : value);
  };
}

/** `cmpxchg8b` and `cmpxchg16b`. */
function exchangePair(size: number): Semantics {
  return (build, operand) => {
    const place = build.place(operand as Memory, size * 2, true, size === 8 ? 16 : 1);
    const type = size === 8 ? 'i64' : 'i32';
    const [low, high] = [0, size].map((offset) => build.keep(loadRaw(`${type}.load`, offset, place)));
    const same = build.keep(and(equal(low, build.get(General.Ax, size)), equal(high, build.get(General.Dx, size))));
    build.storeRaw(`${type}.store`, 0, select(same, build.get(General.Bx, size), low), place);
    build.storeRaw(`${type}.store`, size, select(same, build.get(General.Cx, size), high), place);
    for (const [number, found] of [
      [General.Ax, low],
      [General.Dx, high],
    ] as const) {
      build.assign(build.general(number), select(same, build.general(number), convert(found, build.word)));
    }
    build.updateFlags(1 << Flag.Zero, shiftLeft(same, Flag.Zero));
  };
}

function conditionHolds(build: Builder): Expression {
  return queryFlags(conditionOf(build.instruction.mnemonic) ?? Condition.Overflow);
}

export const setIf: Semantics = (build, target) => build.write(target, conditionHolds(build));

export const moveIf: Semantics = (build, target, source) =>
  build.write(target, select(conditionHolds(build), build.read(source), build.read(target)));

export const moves: SemanticsTable = {
  Mov: (build, target, source) => {
    if (isSegment(target)) loadSelector(build, target, build.read(source, 2));
    else build.write(target, readAny(build, source, build.sizeOf(target)));
  },
  Movnti: (build, target, source) => build.write(target, build.read(source)),
  Movzx: extend(false),
  Movsx: extend(true),
  Movsxd: extend(true),
  Lea: (build, target, source) => {
    const type = typeOfSize(Math.min(build.size, build.instruction.addressSize));
    build.write(target, build.effectiveAddress(source as Memory, type));
  },
  Xlatb: (build) => {
    const { addressSize, segment } = build.instruction;
    const offset = add(build.get(General.Bx, addressSize), convert(build.get(General.Ax, 1), typeOfSize(addressSize)));
    build.set(General.Ax, 1, build.load(build.inSegment(segment, convert(offset, build.word)), 1));
  },
  Xchg: (build, ...operands) => {
    // Memory is written first, while the registers still give its address.
    const [first, second] = isMemory(operands[1]) ? operands.toReversed() : operands;
    const value = build.modify(first);
    build.write(first, build.read(second));
    build.write(second, value);
  },
  Xadd: (build, target, source) => {
    const left = build.modify(target);
    const right = build.modify(source);
    if (isMemory(target)) build.write(target, add(left, right));
    build.write(source, left);
    if (!isMemory(target)) build.write(target, add(left, right));
    build.setFlags(FlagSource.Addition, build.size, left, right);
  },
  Cmpxchg: (build, target, source) => {
    const accumulator = generalRegister(General.Ax, build.size);
    const found = build.modify(target);
    const expected = build.modify(accumulator);
    const same = build.keep(equal(expected, found));
    if (isMemory(target)) build.write(target, select(same, build.read(source), found));
    else setRegisterIf(build, same, target, build.read(source));
    setRegisterIf(build, equal(same, 0), accumulator, found);
    build.setFlags(FlagSource.Subtraction, build.size, expected, found);
  },
  Cmpxchg8b: exchangePair(4),
  Cmpxchg16b: exchangePair(8),
  Push: (build, source) => build.push(readAny(build, source, build.size), build.size),
  Pop: pop,
  Pusha: (build) => {
    const { size } = build;
    const pointer = build.general(General.Sp);
    const place = build.access(add(pointer, -8 * size), 8 * size, true);
    for (let number = 0; number < 8; number++) {
      build.storeRaw(size === 4 ? 'i32.store' : 'i32.store16', (7 - number) * size, build.get(number, size), place);
    }
    build.assign(pointer, add(pointer, -8 * size));
  },
  Popa: (build) => {
    const { size } = build;
    const pointer = build.general(General.Sp);
    const place = build.access(pointer, 8 * size, false);
    for (let number = 0; number < 8; number++) {
      if (number === General.Sp) continue;
      build.set(number, size, loadRaw(size === 4 ? 'i32.load' : 'i32.load16_u', (7 - number) * size, place));
    }
    build.assign(pointer, add(pointer, 8 * size));
  },
  Enter: (build, room, nesting) => {
    const { wordSize } = build;
    const [pointer, frame] = [build.general(General.Sp), build.general(General.Bp)];
    const level = immediateValue(nesting) & 31;
    const type = wordSize === 8 ? 'i64' : 'i32';
    const newFrame = add(pointer, -wordSize);
    const outer = level > 1 ? build.access(add(frame, (1 - level) * wordSize), (level - 1) * wordSize, false) : frame;
    const place = build.access(add(newFrame, -level * wordSize), (level + 1) * wordSize, true);
    build.storeRaw(`${type}.store`, level * wordSize, frame, place);
    for (let index = level - 1; index > 0; index--) {
      build.storeRaw(`${type}.store`, index * wordSize, loadRaw(`${type}.load`, (index - 1) * wordSize, outer), place);
    }
    if (level > 0) build.storeRaw(`${type}.store`, 0, newFrame, place);
    build.assign(frame, newFrame);
    build.assign(pointer, add(frame, -level * wordSize - (immediateValue(room) & 0xffff)));
  },
  Leave: (build) => {
    const frame = build.general(General.Bp);
    const saved = build.keep(build.load(frame, build.wordSize));
    build.assign(build.general(General.Sp), add(frame, build.wordSize));
    build.assign(frame, saved);
  },
};
