/** Builtins that reach into the stack. */

import { Op } from '@callframe/ir';
import type { Position } from '../../source/source-map.ts';
import type { Checker } from '../checker.ts';
import { operation } from '../nodes.ts';
import type { Expression } from '../tree.ts';
import type { Builtin } from './builtin.ts';

/** `alloca`. Its memory lasts until the function returns, so enclosing variable-length arrays must not pop the stack. */
export function allocate(checker: Checker, position: Position, size: Expression): Expression {
  for (let guard = checker.function?.guard; guard; guard = guard.outer) guard.freesStack = false;
  return operation(position, Op.Alloca, checker.types.voidPointer, [size]);
}

export const STACK_BUILTINS: Readonly<Record<string, Builtin>> = {
  setjmp: {
    least: 1,
    expand: (use, [buffer]) =>
      operation(use.position, Op.SetJump, use.checker.types.int, [use.cast(buffer, use.checker.types.voidPointer)]),
  },
  longjmp: {
    least: 2,
    expand(use, [buffer, value]) {
      const { types } = use.checker;
      return operation(use.position, Op.LongJump, types.void, [
        use.cast(buffer, types.voidPointer),
        use.argument(value, types.int, 2),
      ]);
    },
  },
};
