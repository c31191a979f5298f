// The rules about one instruction. Each message continues a sentence that starts with the operation's name.

import type { Edge, Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { normalize, opInfo, type TypeRule } from '../model/opcode-table.ts';
import { Flag, Op } from '../model/opcodes.ts';
import { isLanewise, isTerminator } from '../model/traits.ts';
import {
  bitsOf,
  isFloat,
  isInteger,
  isPointer,
  isPortable,
  isVector,
  laneTypeOf,
  returnsAggregate,
  sameResults,
  Type,
  typeName,
} from '../model/types.ts';
import { laneFlaw, shapeFlaw } from './vectors.ts';

export function instructionFlaw(module: Module, fn: IrFunction, at: Value): string | undefined {
  return (
    tableFlaw(fn, at) ??
    detailFlaw(module, fn, at) ??
    (isTerminator(fn.op(at)) ? edgeFlaw(fn, at) : undefined) ??
    (module.layout && bindingFlaw(fn, at, module.layout.pointer))
  );
}

/** Says how a list of values differs from the types that it should have. */
export function listFlaw(
  fn: IrFunction,
  noun: string,
  values: readonly Value[],
  types: readonly Type[],
): string | undefined {
  if (values.length !== types.length) return `has ${counted(values.length, noun)}, but needs ${types.length}`;
  const index = values.findIndex((value, index) => fn.type(value) !== types[index]);
  if (index < 0) return undefined;
  return `has ${typeName(fn.type(values[index]))} as ${noun} ${index + 1}, but needs ${typeName(types[index])}`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A phrase for the type that the rule demands, or undefined if the type meets the rule. */
function unmet(rule: TypeRule, type: Type, result: Type, first: Type): string | undefined {
  const needs = (holds: boolean, what: string): string | undefined => (holds ? undefined : what);
  switch (rule) {
    case 'int':
      return needs(isInteger(type), 'an integer');
    case 'float':
      return needs(isFloat(type), 'a float');
    case 'ptr':
      return needs(isPointer(type), 'ptr');
    case 'int-or-ptr':
      return needs(isInteger(type) || isPointer(type), 'an integer or ptr');
    case 'scalar':
      return needs(type !== Type.Void, 'a scalar');
    case 'none':
      return needs(type === Type.Void, 'nothing');
    case 'result':
      return needs(type === result, typeName(result));
    case 'first':
      return needs(type === first, typeName(first));
    case 'vector':
      return needs(isVector(type), 'a vector');
    case 'int-vector':
      return needs(isVector(type) && isInteger(laneTypeOf(type)), 'a vector of integers');
    case 'lane':
      return needs(type === laneTypeOf(result), typeName(laneTypeOf(result)));
    case 'any':
      return undefined;
  }
}

function tableFlaw(fn: IrFunction, at: Value): string | undefined {
  const op = fn.op(at);
  const type = fn.type(at);
  const types = fn.operands(at).map((operand) => fn.type(operand));
  if (!isVector(type) && !types.some(isVector)) return rowFlaw(op, type, types);
  if (isLanewise(op)) return rowFlaw(op, laneTypeOf(type), types.map(laneTypeOf)) ?? laneFlaw(op, type, types);
  return rowFlaw(op, type, types) ?? shapeFlaw(op, type, types, fn.detail(at));
}

function rowFlaw(op: Op, type: Type, types: readonly Type[]): string | undefined {
  const { result, operands, width } = opInfo(op);
  const wanted = unmet(result, type, type, type);
  if (wanted) return `gives ${wanted}, not ${typeName(type)}`;
  if (types.includes(Type.Void)) return 'uses an instruction that has no result';
  if (!operands) return undefined;
  if (types.length !== operands.length) return `has ${counted(types.length, 'operand')}, but needs ${operands.length}`;
  for (const [index, rule] of operands.entries()) {
    const needed = unmet(rule, types[index], type, types[0]);
    if (needed) return `has ${typeName(types[index])} as operand ${index + 1}, but needs ${needed}`;
  }
  if (!width) return undefined;
  if (isPortable(type) || isPortable(types[0])) {
    // Only `bind` knows which type is the wider, so any resizing will do.
    const fits = width !== 'equal' || (isPointer(type) && isPointer(types[0]));
    return fits ? undefined : `cannot make ${typeName(type)} from ${typeName(types[0])}`;
  }
  const growth = bitsOf(type) - bitsOf(types[0]);
  const reinterprets =
    (isFloat(type) && isInteger(types[0])) ||
    (isInteger(type) && isFloat(types[0])) ||
    (isVector(type) && isVector(types[0]));
  const fits = width === 'wider' ? growth > 0 : width === 'narrower' ? growth < 0 : growth === 0 && reinterprets;
  return fits ? undefined : `cannot make ${typeName(type)} from ${typeName(types[0])}`;
}

/** The types of everything that a `call` or `assembly` gives: its own value, then what `result` can ask for. */
function resultTypes(module: Module, fn: IrFunction, at: Value): Type[] {
  if (fn.op(at) === Op.Assembly) return fn.detail<Op.Assembly>(at).outputs.map(({ type }) => type);
  if (fn.op(at) !== Op.Call || returnsAggregate(fn.detail<Op.Call>(at))) return [];
  return module.resultTypes(fn.detail<Op.Call>(at));
}

/** The types that the operands of a `call`, `return` or `vaarg` must have. */
function operandTypes(module: Module, fn: IrFunction, at: Value): Type[] | undefined {
  switch (fn.op(at)) {
    case Op.Call:
      return module.callTypes(fn.detail<Op.Call>(at));
    case Op.Return:
      return module.resultTypes(fn.signature);
    case Op.VaArg:
      return fn.type(at) === Type.Void ? [Type.Ptr, Type.Ptr] : [Type.Ptr];
    default:
      return undefined;
  }
}

function detailFlaw(module: Module, fn: IrFunction, at: Value): string | undefined {
  const gives = (type: Type = Type.Void): string | undefined =>
    fn.type(at) === type ? undefined : `gives ${typeName(type)}, not ${typeName(fn.type(at))}`;
  const types = operandTypes(module, fn, at);
  const mismatch = types && listFlaw(fn, 'operand', fn.operands(at), types);
  if (mismatch) return mismatch;
  switch (fn.op(at)) {
    case Op.Call:
      return gives(resultTypes(module, fn, at)[0]) ?? resultsFlaw(module, fn, at) ?? tailFlaw(fn, at);
    case Op.Try:
    case Op.Catch:
    case Op.Throw:
      return exceptionFlaw(fn, at);
    case Op.PureAssembly: {
      const { inputs, outputs } = fn.detail<Op.PureAssembly>(at);
      if (inputs.length !== fn.operandCount(at)) return 'needs one operand for each input';
      return outputs.length === 1 ? gives(outputs[0].type) : 'must have one output';
    }
    case Op.Assembly: {
      const { inputs } = fn.detail<Op.Assembly>(at);
      if (inputs.length !== fn.operandCount(at)) return 'needs one operand for each input';
      return gives(resultTypes(module, fn, at)[0]);
    }
    case Op.Result: {
      let source = at;
      while (fn.op(source) === Op.Result) source = fn.previous(source);
      if (fn.operandCount(at) !== 1 || fn.operand(at, 0) !== source) return 'must follow the instruction that it names';
      const index = fn.detail<Op.Result>(at);
      const type = index > 0 ? resultTypes(module, fn, source)[index] : undefined;
      return type === undefined ? `asks for result ${index}, which is not a further one` : gives(type);
    }
    case Op.Field: {
      const { struct, index } = fn.detail<Op.Field>(at);
      return index in struct.fields ? undefined : `names field ${index} of ${counted(struct.fields.length, 'field')}`;
    }
    case Op.VaArg:
      return fn.type(at) === Type.Void || fn.type(at) === fn.detail<Op.VaArg>(at)
        ? undefined
        : 'gives another type than it takes';
    case Op.Prefetch:
      return [0, 1, 2, 3].includes(fn.detail<Op.Prefetch>(at).locality) ? undefined : 'needs a locality from 0 to 3';
    case Op.VaStart:
      return fn.signature.variadicFrom === undefined ? 'needs a variadic function' : undefined;
    case Op.SetJump:
      return fn.attributes.reentered ? undefined : "needs a function that is marked 'reentered'";
    case Op.Switch:
      return caseFlaw(fn, at);
    default:
      return undefined;
  }
}

/** A call with several results is followed by a `result` for each, in order. */
function resultsFlaw(module: Module, fn: IrFunction, call: Value): string | undefined {
  const signature = fn.detail<Op.Call>(call);
  const callee = fn.operand(call, 0);
  const declared = fn.op(callee) === Op.Symbol ? module.signatureOf(fn.detail<Op.Symbol>(callee)) : undefined;
  if (declared?.throws && !signature.throws) return "calls a function that throws, but its signature lacks 'throws'";
  if (!signature.furtherResults) return undefined;
  const count = module.resultTypes(signature).length;
  const taken = fn.resultsOf(call).slice(1);
  const isComplete = taken.length === count - 1 && taken.every((at, index) => fn.detail<Op.Result>(at) === index + 1);
  return isComplete
    ? undefined
    : `has ${count} results, so a 'result' must follow it for each after the first, in order`;
}

function exceptionFlaw(fn: IrFunction, at: Value): string | undefined {
  const block = fn.blockOf(at);
  const isExceptional = (edge: Edge): boolean => fn.op(edge.from.last) === Op.Try && edge.from.successors[1] === edge;
  switch (fn.op(at)) {
    case Op.Throw:
      return fn.signature.throws ? undefined : "needs a function that is marked 'throws'";
    case Op.Catch: {
      const startsHandler = at === block.first && block !== fn.entry && block.predecessors.every(isExceptional);
      return startsHandler ? undefined : "must start a block that only the second edges of 'try' lead to";
    }
    default:
      return fn.op(fn.sourceOfResult(fn.previous(at))) === Op.Call ? undefined : 'must follow a call at once';
  }
}

function tailFlaw(fn: IrFunction, call: Value): string | undefined {
  if (!(fn.flags(call) & (Flag.Tail | Flag.MustTail))) return undefined;
  const next = fn.afterResults(call);
  const signature = fn.detail<Op.Call>(call);
  const results = returnsAggregate(signature) ? [fn.operand(call, 1)] : fn.resultsOf(call);
  // A backend may decline a plain `tail` whose call has no value, but a guaranteed one can return nothing else.
  const isChecked = fn.type(call) !== Type.Void || (fn.flags(call) & Flag.MustTail) !== 0;
  const givesOther = isChecked && fn.operands(next).some((operand, index) => operand !== results[index]);
  const mustAgree = [signature, fn.signature].some(({ throws, furtherResults }) => throws || furtherResults);
  if (fn.flags(call) & Flag.MustTail && mustAgree && !sameResults(signature, fn.signature)) {
    return "is marked 'musttail', but differs from its caller in its results or in 'throws'";
  }
  return fn.op(next) === Op.Return && !givesOther ? undefined : 'is marked as a tail call, but is not returned at once';
}

function caseFlaw(fn: IrFunction, at: Value): string | undefined {
  const type = fn.type(fn.operand(at, 0));
  const cases = fn.detail<Op.Switch>(at);
  for (const [index, { low, high }] of cases.entries()) {
    if (normalize(type, low) !== low || normalize(type, high) !== high)
      return `has a case outside signed ${typeName(type)}`;
    if (low > high || (index > 0 && cases[index - 1].high >= low)) return 'has cases that overlap or are out of order';
  }
  return undefined;
}

function edgeFlaw(fn: IrFunction, at: Value): string | undefined {
  const { successors } = fn.blockOf(at);
  const op = fn.op(at);
  if (op === Op.JumpTable) {
    const table = fn.detail<Op.JumpTable>(at);
    if (table.length === 0 || table.some((entry) => !(entry in successors)))
      return 'has an entry without a destination';
  } else {
    const needed =
      op === Op.Switch
        ? fn.detail<Op.Switch>(at).length + 1
        : op === Op.Branch || op === Op.Try
          ? 2
          : op === Op.Jump
            ? 1
            : 0;
    if (successors.length !== needed) return `has ${counted(successors.length, 'destination')}, but needs ${needed}`;
  }
  for (const edge of successors) {
    const types = edge.to.parameters.map((parameter) => fn.type(parameter));
    const mismatch = listFlaw(fn, 'argument', edge.arguments, types);
    if (mismatch) return mismatch;
  }
  return undefined;
}

/** Checks what must hold of an instruction after `bind`. */
function bindingFlaw(fn: IrFunction, at: Value, pointer: Type): string | undefined {
  const pointerWide = (value: Value): string | undefined =>
    fn.type(value) === pointer || isPortable(fn.type(value))
      ? undefined
      : `needs ${typeName(pointer)}, the width of a pointer in this module`;
  switch (fn.op(at)) {
    case Op.SizeOf:
    case Op.Field:
    case Op.Element:
      return 'belongs in a portable module only';
    case Op.PtrToInt:
      return pointerWide(at);
    case Op.IntToPtr:
    case Op.Offset:
    case Op.Copy:
    case Op.Fill:
    case Op.Alloca:
      return pointerWide(fn.operand(at, fn.operandCount(at) - 1));
    default:
      return undefined;
  }
}
