import { type Frontend, forEachReference, type IrFunction, type Module, Op, type Value } from '@callframe/ir';
import type { Project } from '../protocol.ts';

function applyConvention(modules: readonly Module[], convention: string): void {
  const functions = modules.flatMap((module) => module.functions);
  const chosen = new Set(
    functions.filter(({ name, signature }) => name !== 'main' && !signature.convention).map(({ name }) => name),
  );
  const calls: [IrFunction, Value, string][] = [];
  for (const fn of functions) {
    fn.forEachUse((used, user) => {
      if (fn.op(used) !== Op.Symbol) return;
      const name = fn.detail<Op.Symbol>(used);
      if (fn.op(user) === Op.Call && fn.operands(user).lastIndexOf(used) === 0) calls.push([fn, user, name]);
      else chosen.delete(name);
    });
  }
  for (const global of modules.flatMap((module) => module.globals))
    forEachReference(global, (name) => chosen.delete(name));
  for (const fn of functions) if (chosen.has(fn.name)) fn.signature = { ...fn.signature, convention };
  for (const [fn, call, name] of calls)
    if (chosen.has(name)) fn.rewrite(call, Op.Call, fn.operands(call), { ...fn.detail<Op.Call>(call), convention });
}

/** A front end that gives a convention to the project's functions, but for `main` and those whose address is taken. */
export function withConvention(frontend: Frontend, convention: string, { files }: Project): Frontend {
  return {
    ...frontend,
    compile(sources, options) {
      const result = frontend.compile(sources, options);
      if (files.some(({ name }) => name === sources[0].name)) applyConvention(result.modules, convention);
      return result;
    },
  };
}
