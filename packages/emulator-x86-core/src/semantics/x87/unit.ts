// What every x87 instruction does besides its own work.
import { offsetOf } from '@callframe/emulator-core';
import { constant, convert, I32, I64, or, shiftLeft } from '@callframe/emulator-core/tree';
import { floatFault } from '../../processor/float-exceptions.ts';
import { X86State } from '../../processor/registers.ts';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { x87Arithmetic } from './arithmetic.ts';
import { x87Control, x87StackControl } from './environment.ts';
import { x87Moves } from './moves.ts';
import { pendingExceptions } from './stack.ts';

/** An unmasked exception traps not at its own instruction, but at the next one that waits for the unit. */
function wait(build: Builder): void {
  if (build.cpu.needs.x87Traps) build.guard(pendingExceptions, ({ x87 }) => floatFault(x87.pending));
}

/** No prefix has the top five bits that every x87 opcode has. */
function opcodeOf({ cpu, operation }: Builder): number {
  const bytes = cpu.memory.bytes.subarray(offsetOf(operation.address));
  const at = bytes.findIndex((byte) => (byte & 0xf8) === 0xd8);
  return ((bytes[at] & 7) << 8) | bytes[at + 1];
}

/** An instruction that computes or moves numbers also leaves a note of itself in the unit, and sets or clears C1. */
function computing(semantics: Semantics, name: string): Semantics {
  // These read a number without computing with it, so a subnormal one raises nothing.
  const reportsDenormals = !/^(Fst|Fist|Fbstp|Fxam)/.test(name);
  return (build, ...operands) => {
    const { cpu, operation } = build;
    const { address } = operation;
    const opcode = opcodeOf(build);
    const inMemory = operands.find(isMemory);
    const operand = inMemory && build.effectiveAddress(inMemory, I32);
    wait(build);
    semantics(build, ...operands);
    const { helper } = operation;
    if (helper) {
      const run = (): void => {
        cpu.x87.execute(reportsDenormals, helper.run);
        cpu.x87.last = { address, opcode, operand: operand ? cpu.addressIn(operand) : cpu.x87.last.operand };
      };
      operation.helper = { ...helper, run };
    }
    if (operand) build.storeAt(X86State.X87Operand, 4, operand);
    const last = constant(I64, (BigInt(opcode) << 48n) | BigInt(address));
    build.storeAt(
      X86State.X87Instruction,
      8,
      build.roundedUp ? or(last, shiftLeft(convert(build.roundedUp, I64), 32 + 9)) : last,
    );
    operation.bookkeeping = operation.statements.at(-1);
  };
}

/** The control instructions whose names start with `fn` do not wait. */
function controlling(semantics: Semantics, name: string): Semantics {
  return (build, ...operands) => {
    build.operation.readsBookkeeping = true;
    if (!name.startsWith('Fn')) wait(build);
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
