/** Builtins that reach into the stack. */

import { Op } from '@callframe/ir';
import type { Position } from '../../source/source-map.ts';
import { Token } from '../../source/tokens.ts';
import type { Checker } from '../checker.ts';
import { asValue, dereference, operation } from '../nodes.ts';
import type { Expression } from '../tree.ts';
import type { Builtin, BuiltinUse } from './builtin.ts';

/** `alloca`. Its memory lasts until the function returns, so enclosing variable-length arrays must not pop the stack. */
export function allocate(checker: Checker, position: Position, size: Expression): Expression {
  for (let guard = checker.function?.guard; guard; guard = guard.outer) guard.freesStack = false;
  return operation(position, Op.Alloca, checker.types.voidPointer, [size]);
}

/** The most callers that can be asked about, since each becomes a load of its own. */
const DEEPEST_CALLER = 255;

/** A word of a frame's record: the caller's frame address, or at index 1 the return address. */
function recordWord(use: BuiltinUse, frame: Expression, index: number): Expression {
  const { types } = use.checker;
  const word = use.apply(use.cast(frame, types.pointerTo(types.voidPointer)), Token.Plus, index);
  return asValue(dereference(use.position, types.voidPointer, word), types.voidPointer);
}

/** The frame or return address of the function, or of a caller. As in gcc, the latter needs callers to keep frame pointers. */
function frameQuery(op: Op.FrameAddress | Op.ReturnAddress): Builtin {
  return {
    least: 1,
    expand(use, [level]) {
      if (level.kind !== 'constant' || level.type.kind !== 'integer' || level.value < 0 || level.value > DEEPEST_CALLER)
        return use.reject(`takes an integer constant from 0 to ${DEEPEST_CALLER}`);
      const own = (which: Op): Expression => operation(use.position, which, use.checker.types.voidPointer, []);
      if (level.value === 0n) return own(op);
      let frame = own(Op.FrameAddress);
      for (let step = 0; step < level.value; step++) frame = recordWord(use, frame, 0);
      return op === Op.FrameAddress ? frame : recordWord(use, frame, 1);
    },
  };
}

export const STACK_BUILTINS: Readonly<Record<string, Builtin>> = {
  frame_address: frameQuery(Op.FrameAddress),
  return_address: frameQuery(Op.ReturnAddress),
  extract_return_addr: { least: 1, expand: (use, [address]) => use.argument(address, use.checker.types.voidPointer) },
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
