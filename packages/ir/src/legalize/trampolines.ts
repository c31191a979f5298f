// Tail calls in constant space on a machine that cannot reuse a frame.
//
// A function `f` with such calls becomes `f.body`. There a tail call stores its arguments in globals, names in
// `__tail_next` a thunk that will make the call, and returns. The name `f` goes to a wrapper:
//
//   f(arguments):
//     if __tail_target == f:  __tail_target = null;  return f.body(arguments)
//     results = f.body(arguments)
//     while next = __tail_next:  __tail_next = null;  results = next()
//     return results
//
// A thunk calls its callee's body, so the one loop makes every call of the chain. For a call through a pointer the
// thunk sets `__tail_target` to that pointer, which tells a wrapper that a loop is already running below it.
//
// No wrapper could pass variadic arguments on, so a variadic function makes that test itself, and starts the loop where
// its tail call was.

import { Builder } from '../build/builder.ts';
import { defineRuntimeVariable } from '../build/edits.ts';
import { FunctionBuilder } from '../build/function-builder.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import { isReplaceable, symbolAttributesOf } from '../model/symbols.ts';
import type { DataType, Signature } from '../model/types.ts';
import {
  callMatches,
  isScalar,
  resultsOf,
  returnsAggregate,
  sameResults,
  signatureOf,
  Type,
  withResults,
} from '../model/types.ts';
import { TypePrinter } from '../text/print-types.ts';

const NEXT = '__tail_next';
const TARGET = '__tail_target';

/** Replaces the `musttail` calls of each of these functions. */
export function bounceTailCalls(module: Module, calls: ReadonlyMap<IrFunction, readonly Value[]>): void {
  for (const name of [NEXT, TARGET]) defineRuntimeVariable(module, name, Type.Ptr);
  const isVariadic = (fn: IrFunction): boolean => fn.signature.variadicFrom !== undefined;
  const bouncing = new Set([...calls.keys()].map(({ name }) => name));
  const bodies = new Map([...calls.keys()].filter((fn) => !isVariadic(fn)).map((fn) => [fn.name, fn]));
  const wrappers = new Map([...bodies].map(([name, fn]) => [name, wrap(module, fn)]));
  const thunks = new Map<string, Thunk>();
  const types = new TypePrinter();
  for (const [fn, list] of calls) {
    const ends = list.map((call) => fn.afterResults(call));
    for (const call of list) {
      const signature = fn.detail<Op.Call>(call);
      const callee = fn.operand(call, 0);
      let name = fn.op(callee) === Op.Symbol ? module.resolve(fn.detail<Op.Symbol>(callee)) : undefined;
      // A callee with other result types needs a trampoline of its own. It cannot tail-call back here, so trampolines
      // do not pile up.
      const sharesLoop = sameResults(signature, fn.signature);
      const [body, wrapper] = [bodies.get(name ?? ''), wrappers.get(name ?? '')];
      if (sharesLoop && body && wrapper && !isReplaceable(wrapper) && callMatches(signature, body.signature))
        name = body.name;
      else if (sharesLoop && name && module.symbols.get(name)?.kind === 'import' && !isHostImport(module, name))
        name = undefined;
      else if (sharesLoop && name && bouncing.has(name)) name = undefined;
      const key = [name, types.signature(signature), sharesLoop].join();
      const thunk = thunks.get(key) ?? defineThunk(module, name, signature, sharesLoop);
      thunks.set(key, thunk);
      postpone(new Builder(module, fn), call, thunk);
    }
    if (isVariadic(fn)) loopInPlace(new Builder(module, fn), ends);
  }
}

function isHostImport(module: Module, name: string): boolean {
  const symbol = module.symbols.get(name);
  return symbol?.kind === 'import' && symbol.from !== undefined;
}

interface Thunk {
  readonly name: string;
  /** The global for the callee's address, if the call is indirect. */
  readonly callee: string | undefined;
  readonly arguments: readonly string[];
}

/** Calls an address, and gives what `return` takes to pass the results on. */
function forward(builder: Builder, callee: Value, signature: Signature, values: readonly Value[]): Value[] {
  const room = returnsAggregate(signature) ? [builder.fn.addSlot({ type: resultsOf(signature)[0].type })] : [];
  const call = builder.callAddress(callee, signature, [...room, ...values]);
  return room.length > 0 ? room : builder.results(call);
}

function thunkSignature(signature: Signature): Signature {
  return withResults({ parameters: [] }, resultsOf(signature));
}

/** Renames a function, and gives its name to a new wrapper. */
function wrap(module: Module, body: IrFunction): IrFunction {
  const { name, signature, linkage, origin, attributes } = body;
  const outward = { ...symbolAttributesOf(body), source: body.source };
  const { used, constructorPriority, destructorPriority, ...inward } = attributes;
  const bodyName = module.freshName(`${name}.body`);
  module.symbols.delete(name);
  module.define(
    Object.assign(body, symbolAttributesOf({}), { name: bodyName, linkage: 'internal', attributes: inward }),
  );

  const builder = new FunctionBuilder(module, name, signature, linkage);
  const { fn } = builder;
  Object.assign(fn, outward, { origin, attributes: { used, constructorPriority, destructorPriority } });
  builder.position = origin;
  const callBody = (): Value[] => forward(builder, fn.symbol(bodyName), signature, builder.parameters);
  builder.if(builder.compare(Op.Eq, builder.load(Type.Ptr, fn.symbol(TARGET)), fn.symbol(name)), () => {
    clear(builder, TARGET);
    builder.return(...callBody());
  });
  return finishWithLoop(builder, callBody());
}

/** Makes each of these returns run the loop first, unless one is running below this function. */
function loopInPlace(builder: Builder, returns: readonly Value[]): void {
  const { module, fn } = builder;
  const signature = thunkSignature(fn.signature);
  const loop = new FunctionBuilder(module, module.freshName(`${fn.name}.loop`), signature, 'internal');
  const { name } = finishWithLoop(loop, callNext(loop));
  builder.moveBefore(fn.entry.first);
  const hasLoop = builder.compare(Op.Eq, builder.load(Type.Ptr, fn.symbol(TARGET)), fn.symbol(fn.name));
  clear(builder, TARGET);
  for (const instruction of returns) {
    const [block, looping] = [fn.blockOf(instruction), builder.addBlock()];
    builder.position = fn.position(instruction);
    const leaving = fn.splitBlock(instruction);
    builder.moveTo(block);
    builder.branch(hasLoop, leaving, looping);
    builder.moveTo(looping);
    builder.return(...forward(builder, fn.symbol(name), signature, []));
  }
}

function clear(builder: Builder, global: string): void {
  builder.store(builder.fn.symbol(global), builder.fn.constant(Type.Ptr, 0));
}

/** Makes the call that is waiting. */
function callNext(builder: Builder): Value[] {
  const next = builder.load(Type.Ptr, builder.fn.symbol(NEXT));
  clear(builder, NEXT);
  return forward(builder, next, thunkSignature(builder.fn.signature), []);
}

/** Makes calls for as long as one is waiting, and returns what the last one gave, or else `first`. */
function finishWithLoop(builder: FunctionBuilder, first: readonly Value[]): IrFunction {
  const results = first.map((value) => builder.variable(value));
  builder.while(
    () => builder.compare(Op.Ne, builder.load(Type.Ptr, builder.fn.symbol(NEXT)), 0n),
    () => {
      for (const [index, value] of callNext(builder).entries()) results[index].set(value);
    },
  );
  builder.return(...results.map((result) => result.get()));
  return builder.finish();
}

/** A function without parameters that makes one kind of call, with the arguments that wait in its globals. */
function defineThunk(module: Module, callee: string | undefined, signature: Signature, sharesLoop: boolean): Thunk {
  const name = module.freshName(`${callee ?? 'indirect'}.thunk`);
  const builder = new FunctionBuilder(
    module,
    name,
    sharesLoop ? thunkSignature(signature) : signatureOf([]),
    'internal',
  );
  const { fn } = builder;
  const global = (type: DataType): string =>
    module.define({ kind: 'global', name: module.freshName(name), linkage: 'internal', type, threadLocal: true }).name;
  const thunk = {
    name,
    callee: callee ? undefined : global(Type.Ptr),
    arguments: signature.parameters.map(({ type }) => global(type)),
  };
  const target = thunk.callee ? builder.load(Type.Ptr, fn.symbol(thunk.callee)) : fn.symbol(callee ?? '');
  if (thunk.callee && sharesLoop) builder.store(fn.symbol(TARGET), target);
  const values = signature.parameters.map(({ type }, index) => {
    const address = fn.symbol(thunk.arguments[index]);
    return isScalar(type) ? builder.load(type, address) : address;
  });
  const results = forward(builder, target, signature, values);
  builder.return(...(sharesLoop ? results : []));
  builder.finish();
  return thunk;
}

/** Replaces a tail call and its return by stores for the thunk, and a return of values that nobody reads. */
function postpone(builder: Builder, call: Value, thunk: Thunk): void {
  const { fn } = builder;
  const signature = fn.detail<Op.Call>(call);
  const [callee, ...operands] = fn.operands(call);
  const values = operands.slice(returnsAggregate(signature) ? 1 : 0);
  builder.moveBefore(call);
  if (thunk.callee) builder.store(fn.symbol(thunk.callee), callee);
  for (const [index, { type }] of signature.parameters.entries()) {
    const address = fn.symbol(thunk.arguments[index]);
    if (isScalar(type)) builder.store(address, values[index]);
    else builder.copy(address, values[index], builder.sizeOf(type));
  }
  builder.store(fn.symbol(NEXT), fn.symbol(thunk.name));
  const results = fn.resultsOf(call);
  for (const result of results) fn.replace(result, fn.constant(fn.type(result), 0));
  if (results.length === 0) fn.remove(call);
}
