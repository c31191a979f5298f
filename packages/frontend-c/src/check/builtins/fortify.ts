/**
 * The builtins of which a C library's headers make `_FORTIFY_SOURCE`. The headers wrap `strcpy` and its like in
 * `always_inline` functions that ask about their caller's arguments; `lower/wrappers.ts` supplies the answers.
 */

import { Token } from '../../source/tokens.ts';
import { wrap } from '../../types/types.ts';
import { choice, constant, sequence, shared } from '../nodes.ts';
import { objectSize } from '../object-size.ts';
import type { Builtin } from './builtin.ts';
import { callLibrary } from './library-call.ts';

const sizeOfObject: Builtin = {
  least: 2,
  expand(use, [pointer, written]) {
    const { position, checker } = use;
    if (written.kind !== 'constant' || written.value < 0n || written.value > 3n)
      return use.reject('needs a constant from 0 to 3 as its second argument');
    const [type, mode, open] = [checker.types.size, Number(written.value), checker.function];
    let asksCaller = false;
    const size = objectSize(pointer, mode, (variable) => {
      asksCaller = open?.entity.traits.inline === 'always' && open.parameters.includes(variable);
      return undefined;
    });
    if (!open || !asksCaller) return constant(position, type, wrap(type, BigInt(size)));
    open.inspectsCaller = true;
    return { kind: 'object-size', position, type, pointer, mode };
  },
};

function ofArguments(kind: 'argument-pack' | 'argument-count'): Builtin {
  return {
    least: 0,
    expand(use) {
      const open = use.checker.function;
      if (!open?.type.isVariadic || open.entity.traits.inline !== 'always')
        return use.reject("can be used only in an 'always_inline' function that takes '...'");
      open.inspectsCaller = true;
      return { kind, position: use.position, type: use.checker.types.int };
    },
  };
}

/**
 * `__builtin___memcpy_chk(to, from, length, room)` calls the plain function if `length <= room`, and the library's
 * checking one otherwise. Without a length, the plain function is for when the room is unknown, which is -1.
 */
function checked(name: string, hasLength: boolean): Builtin {
  return {
    least: hasLength ? 4 : 3,
    expand(use, given) {
      const { size } = use.checker.types;
      const args = given.map((each, index) => shared(index < 2 ? each : use.argument(each, size, index + 1)));
      const needed = hasLength ? args[2] : use.cast(use.int(-1), size);
      const fits = use.apply(needed, Token.LessEqual, args[args.length - 1]);
      const [plain, checking] = [callLibrary(use, name, args.slice(0, -1)), callLibrary(use, `__${name}_chk`, args)];
      return sequence(args, choice(fits, plain, checking));
    },
  };
}

const builtins: Record<string, Builtin> = {
  object_size: sizeOfObject,
  dynamic_object_size: sizeOfObject,
  va_arg_pack: ofArguments('argument-pack'),
  va_arg_pack_len: ofArguments('argument-count'),
};
for (const name of ['memcpy', 'memmove', 'mempcpy', 'memset', 'strncpy', 'stpncpy'])
  builtins[`__${name}_chk`] = checked(name, true);
for (const name of ['strcpy', 'stpcpy', 'strcat']) builtins[`__${name}_chk`] = checked(name, false);

export const FORTIFY_BUILTINS: Readonly<Record<string, Builtin>> = builtins;
