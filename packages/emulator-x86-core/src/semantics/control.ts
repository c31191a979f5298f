import { Condition, conditionOf, type Operand } from '@callframe/isa-x86';
import { GuestFault, hexadecimal } from '../processor/guest-fault.ts';
import { callMark, callMarkMask, Table } from '../processor/layout.ts';
import { constant, type Expression, I32, I64, Kind } from '../tree/expression.ts';
import { above, add, and, convert, isZero, notEqual, shiftRight } from '../tree/integers.ts';
import { Flow } from '../tree/operation.ts';
import { General } from '../tree/variables.ts';
import { type Builder, immediateValue, type Semantics, type SemanticsTable } from './builder.ts';
import { queryFlags } from './flags.ts';

/** No code lies above 2³², so a transfer to there faults at once. */
function setTarget(build: Builder, flow: Flow, target: Expression): void {
  const kept = build.keep(target);
  const near = kept.kind === Kind.Constant && kept.value === BigInt.asUintN(32, BigInt(kept.value as bigint));
  if (kept.type === I64 && !near) {
    build.guard(above(kept, 0xffff_ffff), (cpu) => {
      const address = hexadecimal(BigInt.asUintN(64, cpu.evaluate(kept) as bigint));
      return new GuestFault('bad-address', `${Flow[flow].toLowerCase()} to unmapped address ${address}`);
    });
  }
  build.operation.flow = flow;
  build.operation.target = convert(kept, I32);
}

function branch(build: Builder, target: Operand, condition: Expression): void {
  build.operation.flow = Flow.Branch;
  build.operation.target = constant(I32, immediateValue(target));
  build.operation.condition = condition;
}

/** Marks or unmarks the top of the stack as a return address, for backtraces. */
function markTop(build: Builder, mark: number): void {
  const index = and(shiftRight(build.get(General.Sp, 4), 2), callMarkMask);
  build.storeRaw('i32.store8', Table.CallMarks, constant(I32, mark), index);
}

function loopWhile(condition?: Condition): Semantics {
  return (build, target) => {
    const { addressSize } = build.instruction;
    build.set(General.Cx, addressSize, add(build.get(General.Cx, addressSize), -1));
    const more = notEqual(build.get(General.Cx, addressSize), 0);
    branch(build, target, condition === undefined ? more : and(more, queryFlags(condition)));
  };
}

export const jumpIf: Semantics = (build, target) =>
  branch(build, target, queryFlags(conditionOf(build.instruction.mnemonic) ?? Condition.Overflow));

export const control: SemanticsTable = {
  Jmp: (build, target) => setTarget(build, Flow.Jump, build.read(target, build.wordSize)),
  Call: (build, target) => {
    const { next } = build.operation;
    // A call of the next instruction only learns its address, and never returns.
    const isCall = immediateValue(target) !== next;
    if (isCall) setTarget(build, Flow.Call, build.read(target, build.wordSize));
    build.push(constant(build.word, next), build.wordSize);
    if (isCall) markTop(build, callMark(next));
  },
  Ret: (build, extra?: Operand) => {
    const pointer = build.general(General.Sp);
    setTarget(build, Flow.Return, build.load(pointer, build.wordSize));
    markTop(build, 0);
    build.assign(pointer, add(pointer, build.wordSize + (extra === undefined ? 0 : immediateValue(extra) & 0xffff)));
  },
  Jecxz: (build, target) => branch(build, target, isZero(build.get(General.Cx, 4))),
  Jrcxz: (build, target) => branch(build, target, isZero(build.get(General.Cx, 8))),
  Loop: loopWhile(),
  Loope: loopWhile(Condition.Equal),
  Loopne: loopWhile(Condition.NotEqual),
};
