import { FunctionBuilder } from '../build/function-builder.ts';
import type { Module } from '../model/module.ts';
import { signatureOf } from '../model/types.ts';

const HOOKS = [
  { name: '__run_constructors', priority: 'constructorPriority', reversed: false },
  { name: '__run_destructors', priority: 'destructorPriority', reversed: true },
] as const;

/** Defines the functions through which a C library runs a whole program's constructors and destructors. */
export function defineHooks(program: Module): void {
  for (const { name, priority, reversed } of HOOKS) {
    if (program.symbols.get(name)?.kind !== 'import') continue;
    const marked = program.functions
      .filter(({ attributes }) => attributes[priority] !== undefined)
      .sort((left, right) => (left.attributes[priority] ?? 0) - (right.attributes[priority] ?? 0));
    const builder = new FunctionBuilder(program, name, signatureOf([]));
    for (const fn of reversed ? marked.reverse() : marked) {
      builder.callAddress(builder.fn.symbol(fn.name), signatureOf([]), []);
      fn.attributes[priority] = undefined;
    }
    builder.finish();
  }
}
