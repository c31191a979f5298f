/** The generic `__atomic` builtins on objects that are not lock-free. They copy and compare every byte, under a lock. */

import { Op } from '@callframe/ir';
import { Token } from '../../source/tokens.ts';
import { alignmentOf, type CType, sizeOf } from '../../types/types.ts';
import { asValue, choice, convert, dereference, sequence, shared } from '../nodes.ts';
import type { Expression } from '../tree.ts';
import type { BuiltinUse } from './builtin.ts';

export type LockedAccess = 'load' | 'store' | 'exchange' | 'compare-exchange';

/** An exchange is written out word by word, so its size has a limit. */
const MOST_WORDS = 256;

export function assign({ position }: BuiltinUse, target: Expression, value: Expression): Expression {
  return { kind: 'assignment', position, type: target.type, target, value };
}

function wordsOf({ checker: { types } }: BuiltinUse, type: CType): { word: CType; count: number } {
  const word = types.integerOfBits(Math.min(alignmentOf(type) * types.layout.unitBits, types.size.bits), false);
  return { word, count: sizeOf(type) / word.size };
}

/** For each word of a type, the lvalues of that word in the objects at the given addresses. */
function wordsAt(use: BuiltinUse, type: CType, addresses: readonly Expression[]): Expression[][] {
  const { word, count } = wordsOf(use, type);
  const pointers = addresses.map((address) => use.cast(address, use.checker.types.pointerTo(word)));
  return Array.from({ length: count }, (_, index) =>
    pointers.map((pointer) => dereference(use.position, word, use.apply(pointer, Token.Plus, index))),
  );
}

/** An integer that is zero if the objects at two addresses have the same bytes. */
function difference(use: BuiltinUse, type: CType, addresses: readonly Expression[]): Expression {
  const differences = wordsAt(use, type, addresses).map(([left, right]) => use.apply(left, Token.Caret, right));
  return differences.reduce((all, each) => use.apply(all, Token.Bar, each), use.int(0));
}

function swapWords(use: BuiltinUse, type: CType, addresses: readonly Expression[]): Expression[] {
  return wordsAt(use, type, addresses).flatMap(([object, desired, old]) => {
    const previous = shared(asValue(object, object.type));
    return [previous, assign(use, object, desired), assign(use, old, previous)];
  });
}

/** `pointers` are the builtin's arguments before the memory orders, starting with the pointer to the atomic object. */
export function accessUnderLock(
  use: BuiltinUse,
  type: CType,
  pointers: readonly Expression[],
  access: LockedAccess,
): Expression {
  const { position, checker } = use;
  const { types } = checker;
  if (access !== 'load' && access !== 'store' && wordsOf(use, type).count > MOST_WORDS)
    return use.reject(`takes objects of at most ${MOST_WORDS} words`, 'unsupported');
  const bytes = types.opaque('bytes', sizeOf(type), 1);
  const addresses = pointers.map((pointer) => shared(use.cast(pointer, types.pointerTo(bytes))));
  const [object, second, third] = addresses.map((address) => dereference(position, bytes, address));
  const [take, release] = (['take', 'release'] as const).map(
    (lock): Expression => ({ kind: 'operation', position, type: types.void, op: Op.Fence, args: [], lock }),
  );
  if (access === 'load') return sequence([...addresses, take, assign(use, second, object)], release);
  if (access === 'store') return sequence([...addresses, take, assign(use, object, second)], release);
  if (access === 'exchange') {
    // The new value and the place for the old one may be the same object.
    const swaps = swapWords(use, type, addresses);
    return sequence([...addresses, take, ...swaps], release);
  }
  const failure = sequence([assign(use, second, object)], use.int(0));
  const success = sequence([assign(use, object, third)], use.int(1));
  const swapped = shared(choice(difference(use, type, addresses.slice(0, 2)), failure, success));
  return convert(sequence([...addresses, take, swapped, release], swapped), types.bool);
}
