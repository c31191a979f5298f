import { GuestFault, Signal } from '@callframe/emulator-core';
import {
  add,
  allFlags,
  and,
  below,
  bit,
  constant,
  convert,
  type Expression,
  I32,
  I64,
  isZero,
  less,
  loadRaw,
  or,
  queryFlags,
  select,
  shiftLeft,
  shiftRight,
  typeOfSize,
  xor,
} from '@callframe/emulator-core/tree';
import { Condition, type Memory, Mnemonic, Register, registerNumber } from '@callframe/isa-x86';
import { arithmeticFlags, changeableFlags, Flag } from '../processor/flags.ts';
import type { X86Processor } from '../processor/processor.ts';
import { firstThreadArea, General, threadAreaCount, X86State } from '../processor/registers.ts';
import {
  type Builder,
  immediateValue,
  protectionFault,
  type Semantics,
  type SemanticsTable,
  sentByKernel,
} from './builder.ts';
import { identify } from './identity.ts';

const directionFlag = 1 << Flag.Direction;
const trapFlag = 1 << 8;
const controlFlags = loadRaw('i32.load', X86State.ControlFlags);

/** A bit for each entry of Linux's descriptor table that a program may select: null, code, data and thread-local. */
const userDescriptors = 0b1111_0000_0111_0001;

/** Segments are flat, but for `fs` and `gs` when they select a thread-local descriptor. */
export function loadSelector(build: Builder, segment: Register, value: Expression): void {
  const selector = build.keep(and(value, 0xffff));
  const isUsable = and(isZero(and(selector, ~0x7b)), bit(constant(I32, userDescriptors), shiftRight(selector, 3)));
  build.guard(isZero(isUsable), () => protectionFault('a segment register is loaded with an invalid selector'));
  build.storeRaw('i32.store', X86State.Selectors + registerNumber(segment) * 4, selector);
  if (segment !== Register.Fs && segment !== Register.Gs) return;
  const area = add(shiftRight(selector, 3), -firstThreadArea);
  const base = select(
    below(area, threadAreaCount),
    loadRaw('i32.load', X86State.ThreadAreas, shiftLeft(and(area, 3), 2)),
    0,
  );
  build.storeRaw('i64.store', segment === Register.Fs ? X86State.FsBase : X86State.GsBase, convert(base, I64));
}

function setControlFlags(build: Builder, value: Expression): void {
  build.storeRaw('i32.store', X86State.ControlFlags, value);
}

/** The time stamp counts instructions, so that a run can be repeated. */
const readTimeStamp: Semantics = (build) => {
  build.operation.interpreted = true;
  build.helper((cpu: X86Processor): void => {
    cpu.setRegister(General.Ax, BigInt(cpu.steps >>> 0));
    cpu.setRegister(General.Dx, BigInt(Math.floor(cpu.steps / 2 ** 32)));
  });
};

/** `ILL_ILLOPN`, which Linux gives for every undefined instruction. */
const illegalOperand = 2;

function breakpoint(build: Builder): void {
  build.raise(
    new GuestFault('breakpoint-trap', 'breakpoint trap (int3)', { code: sentByKernel, resumeAt: build.operation.next }),
  );
}

const privileged: Semantics = (build) =>
  build.raise(protectionFault(`${Mnemonic[build.instruction.mnemonic].toLowerCase()} is privileged`));

const nothing: Semantics = () => {};

export const system: SemanticsTable = {
  Clc: (build) => build.updateFlags(1 << Flag.Carry, constant(I32, 0)),
  Stc: (build) => build.updateFlags(1 << Flag.Carry, constant(I32, 1)),
  Cmc: (build) => build.setExplicitFlags(xor(queryFlags(allFlags), 1 << Flag.Carry)),
  Cld: (build) => setControlFlags(build, and(controlFlags, ~directionFlag)),
  Std: (build) => setControlFlags(build, or(controlFlags, directionFlag)),
  Lahf: (build) => build.set(General.Ax, 1, or(queryFlags(allFlags), 2), 8),
  Sahf: (build) => build.updateFlags(0xff, and(build.read(Register.Ah), arithmeticFlags)),
  Pushf: (build) => build.push(convert(or(queryFlags(allFlags), controlFlags), typeOfSize(build.size)), build.size),
  Popf: (build) => {
    const pointer = build.general(General.Sp);
    const value = build.keep(convert(build.load(pointer, build.size), I32));
    build.guard(
      and(value, trapFlag),
      () => new GuestFault('unsupported', 'the emulator cannot single-step by the trap flag'),
    );
    if (!build.cpu.needs.alignmentChecks) {
      build.correctIf(bit(value, Flag.AlignmentCheck), [], [], (_, cpu) => {
        cpu.require('alignmentChecks');
        return [];
      });
    }
    const changing = changeableFlags & (build.size > 2 ? -1 : 0xffff);
    build.assign(pointer, add(pointer, build.size));
    setControlFlags(build, or(and(controlFlags, ~changing), and(value, changing)));
    build.setExplicitFlags(and(value, arithmeticFlags));
  },

  Syscall: (build) => {
    if (build.wordSize === 4) {
      build.raise(new GuestFault('bad-instruction', 'syscall in a 32-bit program', { code: illegalOperand }));
      return;
    }
    build.assign(build.general(General.Cx), build.operation.next);
    build.assign(build.general(11), convert(or(queryFlags(allFlags), controlFlags), I64));
    build.systemCall();
  },
  Int: (build, vector) => {
    const number = immediateValue(vector) & 0xff;
    if (number === 0x80) build.systemCall();
    else if (number === 3) breakpoint(build);
    else build.raise(protectionFault(`interrupt ${number} is not a system call`));
  },
  Int3: breakpoint,
  Ud2: (build) => build.raise(new GuestFault('bad-instruction', 'trap (ud2)', { code: illegalOperand })),
  Int1: (build) =>
    build.raise(new GuestFault('breakpoint-trap', 'debug trap (int1)', { resumeAt: build.operation.next })),
  Into: (build) => {
    const details = { signal: Signal.Segmentation, code: sentByKernel, resumeAt: build.operation.next };
    build.guard(queryFlags(Condition.Overflow), () => new GuestFault('bad-address', 'overflow trap (into)', details));
  },
  Bound: (build, index, limits) => {
    const place = build.place(limits as Memory, 8, false);
    const [lowest, highest] = [0, 4].map((offset) => loadRaw('i32.load', offset, place));
    const value = build.read(index);
    build.guard(or(less(value, lowest), less(highest, value)), () =>
      protectionFault('an index is out of range (bound)'),
    );
  },
  Hlt: privileged,
  Cli: privileged,
  Sti: privileged,
  Cpuid: (build) => {
    const [{ loader }, { address }] = [build.cpu, build.operation];
    const isInLoader = loader !== undefined && address >= loader.start && address < loader.end;
    const changes = [General.Ax, General.Bx, General.Cx, General.Dx];
    const run = (cpu: X86Processor): void => {
      const answer = identify(cpu.unsigned(General.Ax, 4), cpu.unsigned(General.Cx, 4), isInLoader);
      for (const [index, number] of changes.entries()) cpu.setRegister(number, BigInt(answer[index] >>> 0));
    };
    build.helper(run, { changes: changes.map((number) => build.general(number)) });
  },
  Rdtsc: readTimeStamp,

  Nop: nothing,
  Pause: nothing,
  Endbr32: nothing,
  Endbr64: nothing,
  Rdsspd: nothing,
  Rdsspq: nothing,
  Lfence: nothing,
  Mfence: nothing,
  Sfence: nothing,
  Clflush: nothing,
  Prefetchnta: nothing,
  Prefetcht0: nothing,
  Prefetcht1: nothing,
  Prefetcht2: nothing,
  Prefetchw: nothing,
};
