import { applyCall } from '../calls.ts';
import { decay } from '../conversions.ts';
import { reference } from '../expressions.ts';
import type { Expression } from '../tree.ts';
import type { BuiltinUse } from './builtin.ts';
import { declareLibraryBuiltin } from './library.ts';

/** Calls a function whose type library.ts knows, whatever the program has declared under that name. */
export function callLibrary(
  { checker, position }: Pick<BuiltinUse, 'checker' | 'position'>,
  name: string,
  args: readonly Expression[],
): Expression {
  const callee = declareLibraryBuiltin(checker, `__builtin_${name}`, position);
  return callee
    ? applyCall(checker, position, decay(checker, reference(position, callee)), args)
    : checker.invalid(position);
}
