import type { Memory } from '@callframe/isa-x86';
import { Category } from '../../float/real.ts';
import { State } from '../../processor/layout.ts';
import type { Processor } from '../../processor/processor.ts';
import type { X87Unit } from '../../processor/x87-unit.ts';
import { loadRaw } from '../../tree/expression.ts';
import { and, or, shiftLeft } from '../../tree/integers.ts';
import type { Semantics, SemanticsTable } from '../builder.ts';
import { controlWord, statusBits } from './stack.ts';

// The saved images have places for the last instruction and its operand. They are written as zeros.

const environmentSize = 28;
const wholeSize = environmentSize + 80;
const emptyTag = 3;

/** Two bits for each physical register: valid, zero, special or empty. */
function tagWord(x87: X87Unit): number {
  let word = 0;
  for (let index = 0; index < 8; index++) {
    let tag = emptyTag;
    if (!x87.isEmpty(index)) {
      const { category } = x87.get(index);
      const normal = category === Category.Finite && BigInt.asUintN(15, x87.peek(index) >> 64n) !== 0n;
      tag = normal ? 0 : category === Category.Zero ? 1 : 2;
    }
    word |= tag << (((x87.top + index) & 7) * 2);
  }
  return word;
}

function saveEnvironment({ x87, memory }: Processor, address: number): void {
  const image = memory.record(address, environmentSize, true);
  const words = [x87.control, x87.status, tagWord(x87)].map((word) => word | 0xffff_0000);
  for (const [index, word] of [...words, 0, 0, 0, 0xffff_0000].entries()) image.setInt32(index * 4, word, true);
}

function restoreEnvironment({ x87, memory }: Processor, address: number, registers: (index: number) => bigint): void {
  const image = memory.record(address, environmentSize, false);
  x87.control = image.getUint16(0, true);
  x87.status = image.getUint16(4, true);
  restoreRegisters(x87, registers, (physical) => ((image.getUint16(8, true) >> (physical * 2)) & 3) !== emptyTag);
}

function restoreRegisters(x87: X87Unit, bits: (index: number) => bigint, present: (physical: number) => boolean): void {
  for (let index = 0; index < 8; index++) {
    x87.setBits(index, bits(index));
    if (!present((x87.top + index) & 7)) x87.free(index);
  }
}

function vectorBytes(cpu: Processor): Uint8Array {
  return cpu.memory.bytes.subarray(State.Vectors, State.Vectors + (cpu.mode === 64 ? 256 : 128));
}

export function saveWithVectors(cpu: Processor, address: number): void {
  const { x87, memory, state } = cpu;
  const image = memory.record(address, 512, true);
  memory.span(address, 160, true).fill(0);
  image.setUint16(0, x87.control, true);
  image.setUint16(2, x87.status, true);
  for (let index = 0; index < 8; index++) {
    if (!x87.isEmpty(index)) image.setUint8(4, image.getUint8(4) | (1 << ((x87.top + index) & 7)));
    cpu.store(address + 32 + index * 16, 10, x87.peek(index));
  }
  image.setUint32(24, state.getUint32(State.Mxcsr, true), true);
  image.setUint32(28, 0xffff, true);
  memory.span(address + 160, 256, true).set(vectorBytes(cpu));
}

export function restoreWithVectors(cpu: Processor, address: number): void {
  const { x87, memory, state } = cpu;
  const image = memory.record(address, 512, false);
  x87.control = image.getUint16(0, true);
  x87.status = image.getUint16(2, true);
  restoreRegisters(
    x87,
    (index) => cpu.load(address + 32 + index * 16, 10),
    (physical) => (image.getUint8(4) & (1 << physical)) !== 0,
  );
  state.setUint32(State.Mxcsr, image.getUint16(24, true), true);
  vectorBytes(cpu).set(memory.span(address + 160, vectorBytes(cpu).length, false));
}

function withImage(run: (cpu: Processor, address: number) => void, hasVectors: boolean = false): Semantics {
  return (build, operand) => {
    const address = build.address(operand as Memory);
    if (hasVectors) build.requireAlignment(address, 16);
    build.operation.interpreted = hasVectors;
    build.routine((cpu) => run(cpu, cpu.addressIn(address)));
  };
}

function rotate(by: number): Semantics {
  return (build) =>
    build.routine(({ x87 }) => {
      x87.top += by;
    });
}

export const x87Environment: SemanticsTable = {
  Fldcw: (build, source) => build.storeRaw('i32.store', State.X87Control, or(and(build.read(source, 2), 0x1f3f), 0x40)),
  Fnstcw: (build, target) => build.write(target, controlWord, 2),
  Fnstsw: (build, target) => build.write(target, or(statusBits, shiftLeft(loadRaw('i32.load', State.X87Top), 7)), 2),
  Fnclex: (build) => build.storeRaw('i32.store', State.X87Status, and(statusBits, 0x7f00)),
  Fninit: (build) => build.routine(({ x87 }) => x87.reset()),
  Fdecstp: rotate(-1),
  Fincstp: rotate(1),
  Fnop: () => {},
  Fwait: () => {},
  Fnstenv: withImage((cpu, address) => {
    saveEnvironment(cpu, address);
    cpu.x87.control |= 0x3f;
  }),
  Fldenv: withImage((cpu, address) => restoreEnvironment(cpu, address, (index) => cpu.x87.peek(index))),
  Fnsave: withImage((cpu, address) => {
    cpu.memory.require(address, wholeSize, true);
    saveEnvironment(cpu, address);
    for (let index = 0; index < 8; index++) cpu.store(address + environmentSize + index * 10, 10, cpu.x87.peek(index));
    cpu.x87.reset();
  }),
  Frstor: withImage((cpu, address) => {
    cpu.memory.require(address, wholeSize, false);
    restoreEnvironment(cpu, address, (index) => cpu.load(address + environmentSize + index * 10, 10));
  }),
  Fxsave: withImage(saveWithVectors, true),
  Fxrstor: withImage(restoreWithVectors, true),
};
