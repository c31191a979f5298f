// Branches, and the system instructions that a program may use.

import { GuestFault, hexadecimal } from '@callframe/emulator-core';
import {
  add,
  allFlags,
  and,
  bit,
  constant,
  convert,
  type Expression,
  Flow,
  I32,
  I64,
  isZero,
  notEqual,
  queryFlags,
  shiftLeft,
  shiftRight,
  zeroVector,
} from '@callframe/emulator-core/tree';
import { CONDITIONS, disassemble, type Immediate, type Register, registerNumber, XZR } from '@callframe/isa-aarch64';
import { linkRegister, OwnState } from '../processor/processor.ts';
import { type Builder, countOf, type Semantics, type SemanticsTable } from './builder.ts';
import { holds } from './integers.ts';

/** How many bytes `dc zva` clears. */
const zeroBlock = 64;

const CONSTANT_REGISTERS: Readonly<Record<string, number>> = {
  // Cache lines have 64 bytes, and the instruction cache keeps itself up to date.
  ctr_el0: 0xb444_c004,
  dczid_el0: Math.log2(zeroBlock / 4),
  tpidrro_el0: 0,
  // The counter counts instructions, as if each took a nanosecond.
  cntfrq_el0: 1e9,
  // Linux answers for these. They name no maker, and claim the LSE atomics and CRC32.
  midr_el1: 0x000f_0000,
  mpidr_el1: 0x8000_0000,
  revidr_el1: 0,
  id_aa64pfr0_el1: 0x11,
  id_aa64pfr1_el1: 0,
  id_aa64isar0_el1: 0x21_0000,
  id_aa64isar1_el1: 0,
};

function refuse(build: Builder): void {
  const { address, instruction } = build.operation;
  const text = disassemble(instruction.word, address);
  build.raise(new GuestFault('bad-instruction', `a program may not run '${text}', at ${hexadecimal(address)}`));
}

function readSystem(build: Builder, target: Register, name: string): void {
  if (name in CONSTANT_REGISTERS) build.write(target, CONSTANT_REGISTERS[name]);
  else if (name === 'nzcv') build.write(target, shiftLeft(queryFlags(allFlags), 28));
  else if (name === 'tpidr_el0') build.write(target, build.loadAt(OwnState.ThreadPointer, 8));
  else if (name === 'fpcr' || name === 'fpsr')
    build.write(target, build.loadAt(name === 'fpcr' ? OwnState.Fpcr : OwnState.Fpsr, 4));
  else if (name === 'cntvct_el0') {
    // Only the interpreter knows the exact count.
    build.operation.interpreted = true;
    if (target !== XZR)
      build.helper((cpu) => cpu.setRegister(registerNumber(target), BigInt(cpu.steps)), {
        changes: [build.read(target)],
      });
  } else refuse(build);
}

function writeSystem(build: Builder, name: string, source: Register): void {
  const value = build.read(source);
  if (name === 'nzcv') build.setExplicitFlags(shiftRight(convert(value, I32), 28));
  else if (name === 'tpidr_el0') build.storeAt(OwnState.ThreadPointer, 8, value);
  else if (name === 'fpcr' || name === 'fpsr') {
    const bits = convert(value, I32);
    const changes = notEqual(bits, build.loadAt(name === 'fpcr' ? OwnState.Fpcr : OwnState.Fpsr, 4));
    build.correctIf(changes, [bits], [], ([given], cpu) => {
      cpu[name] = Number(given);
      return [];
    });
  } else refuse(build);
}

function call(build: Builder, target: Expression): void {
  build.jump(Flow.Call, target);
  build.assign(build.general(linkRegister), build.operation.next);
  build.markFrame();
}

const conditionalBranches = CONDITIONS.map((condition): [string, Semantics] => [
  `b.${condition}`,
  (build) => build.branch(holds(condition), build.target),
]);

export const control = (): SemanticsTable => ({
  b: (build) => build.jump(Flow.Jump, constant(I64, build.target)),
  br: (build, target: Register) => build.jump(Flow.Jump, build.read(target)),
  bl: (build) => call(build, constant(I64, build.target)),
  blr: (build, target: Register) => call(build, build.read(target)),
  ret: (build, target: Register) => {
    build.jump(Flow.Return, build.read(target));
    build.markFrame();
  },
  ...Object.fromEntries(conditionalBranches),
  cbz: (build, tested: Register) => build.branch(isZero(build.read(tested)), build.target),
  cbnz: (build, tested: Register) => build.branch(notEqual(build.read(tested), 0), build.target),
  tbz: (build, tested: Register, index: Immediate) =>
    build.branch(isZero(bit(build.read(tested), countOf(index))), build.target),
  tbnz: (build, tested: Register, index: Immediate) =>
    build.branch(bit(build.read(tested), countOf(index)), build.target),

  svc: (build) => build.systemCall(),
  brk: (build, code: Immediate) =>
    build.raise(new GuestFault('breakpoint-trap', `the program ran 'brk #${code.value}'`)),
  'udf hlt': refuse,
  mrs: readSystem,
  msr: writeSystem,
  // Threads take turns on one processor, and the core sees every write to code. So there is nothing to wait for.
  'hint dmb dsb isb ic prfm prfum': () => {},
  dc: (build, operation: string, address: Register) => {
    if (operation !== 'zva') return;
    const block = build.access(and(build.read(address), -zeroBlock), zeroBlock, true);
    for (let offset = 0; offset < zeroBlock; offset += 16) build.storeAt(add(block, offset), 16, zeroVector);
  },
});
