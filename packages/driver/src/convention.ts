import { forEachReference, type IrFunction, type Module, Op, type Value } from '@callframe/ir';

/**
 * Gives a calling convention to the functions that name none, and to the calls of them. That is legal only where every
 * caller is known, so a function keeps the default if its address is taken or code outside the modules may call it.
 */
export function applyConvention(
  modules: readonly Module[],
  convention: string,
  isCalledFromOutside: (name: string) => boolean,
): void {
  const functions = modules.flatMap((module) => module.functions);
  const chosen = new Set(functions.map(({ name }) => name));
  for (const { name, signature, attributes } of functions) {
    const isKept = attributes.used || (attributes.constructorPriority ?? attributes.destructorPriority) !== undefined;
    if (signature.convention || isKept || isCalledFromOutside(name)) chosen.delete(name);
  }
  const calls: [IrFunction, Value, string][] = [];
  for (const fn of functions) {
    fn.forEachUse((used, user) => {
      if (fn.op(used) !== Op.Symbol) return;
      const name = fn.detail<Op.Symbol>(used);
      if (fn.op(user) === Op.Call && fn.operands(user).lastIndexOf(used) === 0) calls.push([fn, user, name]);
      else chosen.delete(name);
    });
  }
  for (const symbol of modules.flatMap(({ symbols }) => [...symbols.values()]))
    if (symbol.kind !== 'function') forEachReference(symbol, (name) => chosen.delete(name));
  for (const fn of functions) if (chosen.has(fn.name)) fn.signature = { ...fn.signature, convention };
  for (const [fn, call, name] of calls)
    if (chosen.has(name)) fn.rewrite(call, Op.Call, fn.operands(call), { ...fn.detail<Op.Call>(call), convention });
}
