/** A function's beginning and end. */

import { IrFunction, isScalar, Op, Type } from '@callframe/ir';
import type { FunctionDefinition } from '../check/tree.ts';
import { describe } from '../types/describe.ts';
import { isAggregate, isRestrict } from '../types/types.ts';
import { converted } from './arithmetic.ts';
import { passedAs } from './data-types.ts';
import { FunctionWriter, needsAlignedSlot } from './function-writer.ts';
import type { ModuleWriter } from './module-writer.ts';
import { needsCanary } from './stack-protector.ts';
import { returnNothing, statement } from './statements.ts';
import type { Caller } from './wrappers.ts';

export function lowerFunction(
  owner: ModuleWriter,
  definition: FunctionDefinition,
  name: string,
  caller?: Caller,
): IrFunction {
  const { entity, type, parameters, body } = definition;
  const signature = owner.dataTypes.namedSignature(
    type,
    parameters.map((parameter) => parameter.name),
  );
  const passed = signature.parameters.map((each, index) =>
    isRestrict(parameters[index].type) ? { ...each, isRestrict: true } : each,
  );
  const fn = new IrFunction(name, { ...signature, parameters: passed });
  const entry = fn.addBlock();
  for (const { type } of passed) fn.addParameter(entry, isScalar(type) ? type : Type.Ptr);
  const writer = new FunctionWriter(owner, definition, fn);
  writer.caller = caller;
  writer.locate(entity.position);
  fn.origin = writer.position;
  if (entity.traits.target) fn.attributes.target = entity.traits.target;
  fn.source = owner.declarations?.of(entity);
  if (!entity.traits.naked) receiveParameters(writer);
  statement(writer, body);

  writer.locate(body.end);
  const isOpen = !writer.terminated;
  if (isOpen && entity.traits.naked) writer.unreachable();
  else if (isOpen) returnNothing(writer);
  const { last } = writer.block;
  writeDispatcher(writer);
  writer.arrangeBlocks();
  if (needsCanary(writer)) fn.attributes.stackProtector = true;
  if (isOpen && !caller && fn.op(last) === Op.Return) warnOfEnd(owner, definition);
  return fn;
}

function receiveParameters(writer: FunctionWriter): void {
  const { type, parameters } = writer.definition;
  for (const [index, parameter] of parameters.entries()) {
    const passed = passedAs(type.parameters?.[index] ?? parameter.type);
    const value = writer.fn.entry.parameters[index];
    if (isAggregate(passed)) writer.addresses.set(parameter, value);
    else {
      const kept = parameter.type.kind === 'record' ? value : converted(writer, value, passed, parameter.type);
      const isAsPassed =
        kept === value &&
        parameter.type.kind !== 'record' &&
        !parameter.type.forcedAlignment &&
        !needsAlignedSlot(parameter);
      writer.store(writer.slotFor(parameter, isAsPassed ? index : undefined), kept);
    }
  }
}

/** The value of `&&label` is the label's number. */
function writeDispatcher(writer: FunctionWriter): void {
  const { dispatcher, definition } = writer;
  if (!dispatcher) return;
  const cases = definition.addressedLabels.map((label) => {
    const number = BigInt(label.number);
    return { low: number, high: number, to: writer.blockOf(label) };
  });
  const nowhere = writer.addBlock();
  writer.place(dispatcher);
  writer.switch(dispatcher.parameters[0], cases, nowhere);
  writer.place(nowhere);
  writer.unreachable();
}

function warnOfEnd({ unit }: ModuleWriter, { entity, type, body }: FunctionDefinition): void {
  if (entity.traits.isNoreturn) {
    unit.reporter.warning(
      body.end,
      'invalid-noreturn',
      `'${entity.name}' is declared never to return, but can reach its end`,
    );
  } else if (type.result.kind !== 'void' && entity.name !== 'main') {
    unit.reporter.warning(
      body.end,
      'return-type',
      `'${entity.name}' can reach its end without returning ${describe(type.result)}`,
    );
  }
}
