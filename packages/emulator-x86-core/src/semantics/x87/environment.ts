import { Category } from '@callframe/emulator-core/float';
import { and, constant, I32, notEqual, or, select, shiftLeft } from '@callframe/emulator-core/tree';
import type { Memory } from '@callframe/isa-x86';
import { allExceptions } from '../../processor/float-exceptions.ts';
import type { X86Processor } from '../../processor/processor.ts';
import { X86State } from '../../processor/registers.ts';
import { pendingBits, type X87Unit } from '../../processor/x87-unit.ts';
import type { Semantics, SemanticsTable } from '../builder.ts';
import { controlWord, pendingExceptions, statusBits } from './stack.ts';

// The saved images also have places for the last instruction's segments. As on Intel's recent processors, those hold zeros.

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

function saveEnvironment({ x87, memory }: X86Processor, address: number): void {
  const image = memory.record(address, environmentSize, true);
  const words = [x87.control, x87.status, tagWord(x87)].map((word) => word | 0xffff_0000);
  const { last } = x87;
  for (const [index, word] of [...words, last.address, last.opcode << 16, last.operand, 0xffff_0000].entries())
    image.setInt32(index * 4, word, true);
}

function restoreEnvironment(
  { x87, memory }: X86Processor,
  address: number,
  registers: (index: number) => bigint,
): void {
  const image = memory.record(address, environmentSize, false);
  x87.control = image.getUint16(0, true);
  x87.status = image.getUint16(4, true);
  x87.last = {
    address: image.getUint32(12, true),
    opcode: image.getUint16(18, true),
    operand: image.getUint32(20, true),
  };
  restoreRegisters(x87, registers, (physical) => ((image.getUint16(8, true) >> (physical * 2)) & 3) !== emptyTag);
}

export function restoreRegisters(
  x87: X87Unit,
  bits: (index: number) => bigint,
  present: (physical: number) => boolean,
): void {
  for (let index = 0; index < 8; index++) {
    x87.setBits(index, bits(index));
    if (!present((x87.top + index) & 7)) x87.free(index);
  }
}

function withImage(run: (cpu: X86Processor, address: number) => void): Semantics {
  return (build, operand) => {
    const address = build.address(operand as Memory);
    build.helper((cpu) => run(cpu, cpu.addressIn(address)));
  };
}

function rotate(by: number): Semantics {
  return (build) =>
    build.helper(({ x87 }) => {
      x87.top += by;
    });
}

export const x87StackControl: SemanticsTable = { Fdecstp: rotate(-1), Fincstp: rotate(1), Fnop: () => {} };

export const x87Control: SemanticsTable = {
  Fldcw: (build, source) => {
    const word = build.keep(build.read(source, 2));
    build.slowPathIf(notEqual(and(word, allExceptions), allExceptions));
    build.storeAt(X86State.X87Control, 4, or(and(word, 0x1f3f), 0x40));
    const address = build.address(source as Memory);
    build.helper((cpu) => {
      cpu.x87.control = Number(cpu.load(cpu.addressIn(address), 2));
    });
  },
  Fnstcw: (build, target) => build.write(target, controlWord, 2),
  Fnstsw: (build, target) => {
    const word = or(or(statusBits, build.loadAt(X86State.X87C1, 2)), shiftLeft(build.loadAt(X86State.X87Top, 4), 7));
    build.write(
      target,
      build.cpu.needs.x87Traps ? or(word, select(pendingExceptions, constant(I32, pendingBits), 0)) : word,
      2,
    );
  },
  Fnclex: (build) => build.storeRaw('i32.store', X86State.X87Status, and(statusBits, 0x7f00)),
  Fninit: (build) => build.helper(({ x87 }) => x87.reset()),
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
};
