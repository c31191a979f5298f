// What every x87 instruction does besides its own work.
import { constant, convert, I64, or, shiftLeft } from '@callframe/emulator-core/tree';
import { floatFault } from '../../processor/float-exceptions.ts';
import { X86State } from '../../processor/registers.ts';
import type { Builder, Semantics, SemanticsTable } from '../builder.ts';
import { x87Arithmetic } from './arithmetic.ts';
import { x87Control, x87StackControl } from './environment.ts';
import { x87Moves } from './moves.ts';
import { pendingExceptions } from './stack.ts';

/** An unmasked exception traps not at its own instruction, but at the next one that waits for the unit. */
function wait(build: Builder): void {
  if (build.cpu.needs.x87Traps) build.guard(pendingExceptions, ({ x87 }) => floatFault(x87.pending));
}

/** An instruction that computes or moves numbers also leaves its address in the unit, and sets or clears C1. */
function computing(semantics: Semantics, name: string): Semantics {
  // These read a number without computing with it, so a subnormal one raises nothing.
  const reportsDenormals = !/^(Fst|Fist|Fbstp|Fxam)/.test(name);
  return (build, ...operands) => {
    const { cpu, operation } = build;
    const { address } = operation;
    wait(build);
    semantics(build, ...operands);
    const { helper } = operation;
    if (helper) operation.helper = { ...helper, run: () => cpu.x87.execute(address, reportsDenormals, helper.run) };
    const last = constant(I64, address);
    build.storeAt(
      X86State.X87Instruction,
      8,
      build.roundedUp ? or(last, shiftLeft(convert(build.roundedUp, I64), 32 + 9)) : last,
    );
    operation.bookkeeping = operation.statements.at(-1);
  };
}

/** The control instructions whose names start with `fn` or `fx` do not wait. */
function controlling(semantics: Semantics, name: string): Semantics {
  return (build, ...operands) => {
    build.operation.readsBookkeeping = true;
    if (!/^F[nx]/.test(name)) wait(build);
    semantics(build, ...operands);
  };
}

function wrapped(table: SemanticsTable, wrap: (semantics: Semantics, name: string) => Semantics): SemanticsTable {
  return Object.fromEntries(
    Object.entries(table).map(([name, semantics]) => [name, wrap(semantics as Semantics, name)]),
  );
}

export const x87: SemanticsTable = {
  ...wrapped({ ...x87Moves, ...x87Arithmetic, ...x87StackControl }, computing),
  ...wrapped(x87Control, controlling),
};
