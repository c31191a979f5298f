// The two functions by which WASI starts a module: `_start` for a program and `_initialize` for a library.
import {
  compileError,
  FunctionBuilder,
  isInteger,
  isScalar,
  type Module,
  Op,
  signatureOf,
  Type,
  type Value,
} from '@callframe/ir';
import { WASI_PREFIX } from './memory-map.ts';

const { I32, Ptr } = Type;

function callWasi(builder: FunctionBuilder, name: string, values: readonly Value[], result?: Type): void {
  const types = values.map((value) => builder.fn.type(value));
  builder.module.import(WASI_PREFIX + name, signatureOf(types, result));
  builder.callAddress(builder.fn.symbol(WASI_PREFIX + name), signatureOf(types, result), values);
}

/** Fetches the arguments or the environment onto the stack. Gives their count, and their list, which ends in null. */
function fetchStrings(builder: FunctionBuilder, kind: 'args' | 'environ'): [count: Value, list: Value] {
  const sizes = [builder.fn.addSlot({ type: I32 }), builder.fn.addSlot({ type: I32 })];
  callWasi(builder, `${kind}_sizes_get`, sizes, I32);
  const [count, length] = sizes.map((address) => builder.load(I32, address));
  const listSize = builder.binary(Op.Mul, count, 4n);
  const list = builder.alloca(builder.binary(Op.Add, listSize, 4n));
  builder.store(builder.offset(list, listSize), builder.constant(Ptr, 0));
  callWasi(builder, `${kind}_get`, [list, builder.alloca(length)], I32);
  return [count, list];
}

/** Calls a function with as many of `values` as it takes, and zeros for the rest. */
function callWith(builder: FunctionBuilder, name: string, values: readonly Value[]): Value {
  const signature = builder.module.signatureOf(name);
  if (!signature) throw compileError('undefined-symbol', `the program has no function '${name}' to start at`);
  const given = signature.parameters.map(({ type }, index) => {
    const value = values[index];
    if (value && builder.fn.type(value) === I32 && isScalar(type) && isInteger(type))
      return builder.resize(value, type, 'zero');
    return value && type === builder.fn.type(value) ? value : builder.constant(isScalar(type) ? type : Ptr, 0);
  });
  const result = builder.call(name, given);
  const type = signature.result?.type;
  return type && isScalar(type) && isInteger(type) ? builder.resize(result, I32, 'sign') : builder.constant(I32, 0);
}

export function defineStart(module: Module, entry: string): string {
  const builder = new FunctionBuilder(module, module.freshName('_start'), signatureOf([]), 'internal');
  const count = module.signatureOf(entry)?.parameters.length ?? 0;
  const values = [
    ...(count > 0 ? fetchStrings(builder, 'args') : []),
    ...(count > 2 ? fetchStrings(builder, 'environ').slice(1) : []),
  ];
  callWasi(builder, 'proc_exit', [callWith(builder, entry, values)]);
  return builder.finish().name;
}

export function defineInitialize(module: Module, initializer: string): string {
  const builder = new FunctionBuilder(module, module.freshName('_initialize'), signatureOf([]), 'internal');
  // The environment would be on the stack, which is not kept once this returns; so a library has an empty one.
  const { name } = module.define({
    kind: 'global',
    name: module.freshName('environment'),
    linkage: 'internal',
    type: Ptr,
  });
  callWith(builder, initializer, [builder.fn.symbol(name)]);
  return builder.finish().name;
}
