import { instructions, type Label } from '@callframe/isa-wasm';
import { State } from '../memory/layout.ts';
import { type Expression, Kind, select } from '../tree/expression.ts';
import { flagBits } from '../tree/flags.ts';
import { add } from '../tree/integers.ts';
import { isPastLimit } from '../tree/limits.ts';
import { Effect } from '../tree/operation.ts';
import { difference, intersection, noVariables } from '../tree/variables.ts';
import { Destination } from './liveness.ts';
import type { CheckedRange, Step } from './region.ts';
import { Service } from './services.ts';
import type { TreeWriter } from './tree-writer.ts';

/** How to leave for the interpreter: branch to `label` with `code`, which is `(address - root) << debtBits | debt`. */
export interface Exit {
  readonly label: Label;
  readonly code: number;
}

/** Takes the exit if the value that `writeCondition` leaves is not zero. */
export function exitIf(writer: TreeWriter, { label, code }: Exit, writeCondition: () => void): void {
  writer.constant(code);
  writeCondition();
  writer.body.hint(false);
  writer.body.branchIf(label);
  writer.body.emit(instructions.drop);
}

export function refused(address: Expression, { low, high, write }: CheckedRange): Expression {
  return isPastLimit(add(address, low), add(address, high - 1), write);
}

/** Writes an operation's statements. `RegionWriter` writes the jump, call or return that may follow them. */
export function writeStep(writer: TreeWriter, step: Step, exit: Exit): void {
  const { body } = writer;
  const { statements, helper } = step.operation;
  writer.flagKind = step.flagKind;
  const callHelper = (statement: number): void =>
    exitIf(writer, exit, () => {
      writer.constant(step.operation.address);
      writer.constant(statement);
      body.emit(instructions.call, Service.Helper);
    });
  const done = helper && body.block();
  const slowPath = helper && body.block();
  const { held } = writer;
  for (const [index, statement] of statements.entries()) {
    if (statement === step.deadStore) continue;
    const { value } = statement;
    if (statement.effect === Effect.Assign) {
      const to = step.destinations[index];
      if (to) writer.assign(statement.target, value, (to & Destination.Local) !== 0, (to & Destination.Memory) !== 0);
    } else if (statement.effect === Effect.Store) {
      writer.expression(statement.index);
      writer.expression(value);
      if (statement.count) writer.expression(statement.count);
      body.emit(statement.instruction, statement.offset);
    } else if (statement.effect === Effect.Check) {
      const range = step.checks[index];
      const isRefused = range && refused(value, range);
      if (isRefused)
        exitIf(writer, exit, () =>
          writer.expression(statement.when ? select(statement.when, isRefused, 0) : isRefused),
        );
    } else if (statement.effect === Effect.Guard) {
      exitIf(writer, exit, () => writer.expression(value));
    } else if (statement.effect === Effect.Correction) {
      writer.rarely(value, () => {
        for (const [place, input] of statement.inputs.entries()) writer.save(input, State.Exchange + 16 * place);
        callHelper(index);
        for (const [place, output] of statement.outputs.entries()) writer.restore(output, State.Exchange + 16 * place);
      });
    } else if (slowPath) {
      writer.expression(value);
      if (value.kind !== Kind.Constant) body.hint(false);
      body.branchIf(slowPath);
    }
  }
  if (!helper || !done) return;
  body.branch(done);
  body.end();
  callHelper(statements.length);
  const heldAfter = writer.held;
  const flags = { ...noVariables, others: helper.changesFlags ? flagBits : 0 };
  writer.held = helper.changes.reduce(difference, difference(held, flags));
  writer.hold(intersection(heldAfter, step.liveAfter));
  body.end();
  writer.held = heldAfter;
}
