// C lets a call disagree with its callee, as when start-up code passes three arguments to `main(void)`. A register
// machine tolerates that, but a typed machine, a stack machine and the inliner need the two to agree.

import { Builder } from '../build/builder.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op } from '../model/opcodes.ts';
import { isReplaceable } from '../model/symbols.ts';
import {
  bitsOf,
  callMatches,
  type DataType,
  isFloat,
  isInteger,
  isScalar,
  type Parameter,
  returnsAggregate,
  type Signature,
  sameDataType,
  Type,
} from '../model/types.ts';

/** Makes each direct call of a function that is defined here pass and expect just what that function does. */
export function mendCalls(module: Module, fn: IrFunction): void {
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      if (fn.op(at) !== Op.Call || fn.op(fn.operand(at, 0)) !== Op.Symbol || fn.flags(at) & Flag.MustTail) continue;
      const callee = module.symbols.get(fn.detail<Op.Symbol>(fn.operand(at, 0)));
      if (callee?.kind !== 'function' || isReplaceable(callee) || callee.attributes.naked) continue;
      const signature = fn.detail<Op.Call>(at);
      if (signature.convention !== callee.signature.convention || callMatches(signature, callee.signature)) continue;
      if (signature.furtherResults || callee.signature.furtherResults || signature.throws || callee.signature.throws) {
        const message = `'${callee.name}' or this call of it throws or has several results, so their types must agree`;
        throw compileError('import-mismatch', message, fn.position(at) ?? fn.origin);
      }
      mend(new Builder(module, fn), at, callee.signature);
    }
  }
}

function mend(builder: Builder, call: Value, declared: Signature): void {
  const { fn } = builder;
  const written = fn.detail<Op.Call>(call);
  const [callee, ...given] = fn.operands(call);
  const [destination] = returnsAggregate(written) ? given.splice(0, 1) : [];
  const extra = declared.variadicFrom === undefined ? [] : written.parameters.slice(declared.variadicFrom);
  const parameters = [...declared.parameters, ...extra];
  builder.moveBefore(call);
  const values = parameters.map(({ type }, index) => adapt(builder, given[index], written.parameters[index], type));
  const room = declared.result && returnsAggregate(declared) ? [fn.addSlot({ type: declared.result.type })] : [];
  const result = builder.callAddress(callee, { ...declared, parameters }, [...room, ...values]);
  const expected = written.result && adapt(builder, room[0] ?? result, declared.result, written.result.type);
  if (expected && written.result && destination)
    builder.copy(destination, expected, builder.sizeOf(written.result.type));
  if (expected && !destination) fn.replace(call, expected);
  else fn.remove(call);
}

/** A value as another type: the same number if both are integers or both floats, else the same bits; zero if missing. */
function adapt(builder: Builder, value: Value, from: Parameter | undefined, to: DataType): Value {
  const { fn } = builder;
  if (!from) return isScalar(to) ? fn.constant(to, 0) : fn.addSlot({ type: to });
  const { type, extension = 'sign' } = from;
  if (sameDataType(type, to)) return value;
  if (isScalar(type) && isScalar(to)) {
    if (isInteger(type) && isInteger(to)) return builder.resize(value, to, extension);
    if (isFloat(type) && isFloat(to))
      return builder.convert(bitsOf(to) > bitsOf(type) ? Op.FExt : Op.FTrunc, to, value);
    if (isInteger(type) && to === Type.Ptr) return builder.convert(Op.IntToPtr, to, value);
    if (type === Type.Ptr && isInteger(to)) return builder.convert(Op.PtrToInt, to, value);
  }
  const room = fn.addSlot({ type: { kind: 'struct', fields: [type, to] } });
  if (isScalar(type)) builder.store(room, value);
  else builder.copy(room, value, builder.sizeOf(type));
  return isScalar(to) ? builder.load(to, room) : room;
}
