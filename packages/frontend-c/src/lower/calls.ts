/** Calls. The signature says what is passed; how it travels is the backend's business. */

import { Flag, NO_VALUE, Type, type Value } from '@callframe/ir';
import { calledFunction } from '../check/calls.ts';
import type { Call, Expression } from '../check/tree.ts';
import { type CType, isAggregate } from '../types/types.ts';
import { passedAs } from './data-types.ts';
import { evaluate } from './expressions.ts';
import type { FunctionWriter } from './function-writer.ts';
import { argumentsOf } from './wrappers.ts';

/** An aggregate result goes to `destination`, which the callee must have no way to reach, or else to a temporary. */
export function call(
  writer: FunctionWriter,
  node: Call,
  destination: Value = NO_VALUE,
  flags: Flag = Flag.None,
): Value {
  const { callee, type } = node;
  const { fn, owner } = writer;
  const entity = calledFunction(callee);
  const args = argumentsOf(writer, node);
  const wrapper = entity && owner.wrapperFor(writer, entity, args);
  const calleeType = wrapper?.type ?? node.calleeType;
  const address = entity?.isStatic ? fn.symbol(wrapper?.name ?? owner.symbolOf(entity)) : evaluate(writer, callee);
  const aggregate = isAggregate(type) ? destination || writer.temporary(type) : NO_VALUE;
  const values = aggregate ? [aggregate] : [];
  for (const argument of args) {
    // The optimiser knows the library's mathematical functions, so their calls are float operations too.
    const given = evaluate(writer, argument);
    const value = argument.type.kind === 'float' ? writer.pinned(given) : given;
    const passed = passedAs(argument.type);
    values.push(passed === argument.type ? value : writer.load(passed.ir, value));
  }
  const isAsDeclared = args.length === (calleeType.parameters?.length ?? 0);
  const signature = isAsDeclared
    ? owner.dataTypes.signature(calleeType)
    : owner.dataTypes.callSignature(
        calleeType,
        args.map((argument) => argument.type),
      );
  writer.locate(node.position);
  if (entity?.isStatic && !wrapper) owner.noteComplaint(entity, node.position);
  const result = writer.callAddress(address, signature, values, flags);
  if (entity?.traits.returnsTwice) fn.attributes.reentered = true;
  if (entity?.traits.isNoreturn && !flags) writer.unreachable();
  return aggregate || (type.kind === 'float' && !flags && !writer.terminated ? writer.pinned(result) : result);
}

export function variadicArgument(writer: FunctionWriter, list: Expression, type: CType): Value {
  if (type.ir === Type.I128) {
    // Backends take no value of this type, so it is passed as a struct with one field, which every convention treats
    // alike.
    const room = writer.temporary(type);
    writer.vaArg(evaluate(writer, list), { kind: 'struct', fields: [Type.I128] }, room);
    return writer.load(Type.I128, room);
  }
  const destination = isAggregate(type) ? writer.temporary(type) : undefined;
  const scalar = writer.vaArg(evaluate(writer, list), writer.owner.dataTypes.of(type), destination);
  return destination ?? scalar;
}
