import { add, and, constant, type Expression, Flow, isZero, notEqual, queryFlags } from '@callframe/emulator-core/tree';
import { Condition, conditionOf, type Operand } from '@callframe/isa-x86';
import { General } from '../processor/registers.ts';
import { type Builder, immediateValue, type Semantics, type SemanticsTable } from './builder.ts';

function branch(build: Builder, target: Operand, condition: Expression): void {
  build.branch(condition, immediateValue(target));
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
  Jmp: (build, target) => build.jump(Flow.Jump, build.read(target, build.wordSize)),
  Call: (build, target) => {
    const { next } = build.operation;
    // A call of the very next instruction is a way to read the instruction pointer, and never returns.
    const isCall = immediateValue(target) !== next;
    if (isCall) build.jump(Flow.Call, build.read(target, build.wordSize));
    build.push(constant(build.word, next), build.wordSize);
    if (isCall) build.markFrame();
  },
  Ret: (build, extra?: Operand) => {
    const pointer = build.general(General.Sp);
    build.jump(Flow.Return, build.load(pointer, build.wordSize));
    build.markFrame();
    build.assign(pointer, add(pointer, build.wordSize + (extra === undefined ? 0 : immediateValue(extra) & 0xffff)));
  },
  Jecxz: (build, target) => branch(build, target, isZero(build.get(General.Cx, 4))),
  Jrcxz: (build, target) => branch(build, target, isZero(build.get(General.Cx, 8))),
  Loop: loopWhile(),
  Loope: loopWhile(Condition.Equal),
  Loopne: loopWhile(Condition.NotEqual),
};
