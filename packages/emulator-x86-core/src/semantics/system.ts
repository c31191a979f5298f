import { Register, registerNumber } from '@callframe/isa-x86';
import type { FaultKind } from '@callframe/machine';
import { GuestFault, Trap } from '../processor/guest-fault.ts';
import { State } from '../processor/layout.ts';
import type { Processor } from '../processor/processor.ts';
import { constant, type Expression, I32, I64, loadRaw, select } from '../tree/expression.ts';
import { add, and, below, convert, or, shiftLeft, shiftRight, typeOfSize, xor } from '../tree/integers.ts';
import { Flow } from '../tree/operation.ts';
import { General } from '../tree/variables.ts';
import { type Builder, immediateValue, type Semantics, type SemanticsTable } from './builder.ts';
import { allFlags, arithmeticFlags, Flag, queryFlags } from './flags.ts';
import { identify } from './identity.ts';

/** Linux gives a process three descriptors for thread-local storage, from this index. */
export const firstThreadArea = 12;
export const threadAreaCount = 3;

const directionFlag = 1 << Flag.Direction;
/** A program that can flip this flag knows that it has `cpuid`. */
const identificationFlag = 1 << 21;
const controlFlags = loadRaw('i32.load', State.ControlFlags);

/** Segments are flat, but for `fs` and `gs` when they select a thread-local descriptor. */
export function loadSelector(build: Builder, segment: Register, value: Expression): void {
  const selector = build.keep(and(value, 0xffff));
  build.storeRaw('i32.store', State.Selectors + registerNumber(segment) * 4, selector);
  if (segment !== Register.Fs && segment !== Register.Gs) return;
  const area = add(shiftRight(selector, 3), -firstThreadArea);
  const base = select(
    below(area, threadAreaCount),
    loadRaw('i32.load', State.ThreadAreas, shiftLeft(and(area, 3), 2)),
    0,
  );
  build.storeRaw('i64.store', segment === Register.Fs ? State.FsBase : State.GsBase, convert(base, I64));
}

export function raise(build: Builder, kind: FaultKind, message: string): void {
  build.operation.interpreted = true;
  build.guard(constant(I32, 1), () => new GuestFault(kind, message));
}

function systemCall(build: Builder): void {
  build.operation.flow = Flow.SystemCall;
  build.operation.interpreted = true;
}

function setControlFlags(build: Builder, value: Expression): void {
  build.storeRaw('i32.store', State.ControlFlags, value);
}

/** The time stamp counts instructions, so that a run can be repeated. */
const readTimeStamp: Semantics = (build) => {
  build.operation.interpreted = true;
  build.routine((cpu: Processor): void => {
    cpu.setRegister(General.Ax, BigInt(cpu.steps >>> 0));
    cpu.setRegister(General.Dx, BigInt(Math.floor(cpu.steps / 2 ** 32)));
  });
};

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
    const changing = directionFlag | (build.size > 2 ? identificationFlag : 0);
    build.assign(pointer, add(pointer, build.size));
    setControlFlags(build, or(and(controlFlags, ~changing), and(value, changing)));
    build.setExplicitFlags(and(value, arithmeticFlags));
  },

  Syscall: (build) => {
    if (build.wordSize === 4) {
      raise(build, 'bad-instruction', 'syscall in a 32-bit program');
      return;
    }
    build.assign(build.general(General.Cx), build.operation.next);
    build.assign(build.general(11), convert(or(queryFlags(allFlags), controlFlags), I64));
    systemCall(build);
  },
  Int: (build, vector) => {
    const number = immediateValue(vector) & 0xff;
    if (number === 0x80) systemCall(build);
    else raise(build, 'bad-instruction', `interrupt ${number} is not a system call`);
  },
  Int3: (build) => {
    const { operation } = build;
    operation.interpreted = true;
    build.guard(constant(I32, 1), () => new Trap('abort', 'breakpoint trap (int3)', operation.next));
  },
  Ud2: (build) => raise(build, 'abort', 'trap (ud2)'),
  Hlt: (build) => raise(build, 'bad-instruction', 'hlt is privileged'),
  Cpuid: (build) => {
    const changes = [General.Ax, General.Bx, General.Cx, General.Dx];
    const run = (cpu: Processor): void => {
      const answer = identify(cpu.unsigned(General.Ax, 4));
      for (const [index, number] of changes.entries()) cpu.setRegister(number, BigInt(answer[index] >>> 0));
    };
    build.routine(run, { changes: changes.map((number) => build.general(number)) });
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
