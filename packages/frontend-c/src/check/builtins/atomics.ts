/** gcc's `__atomic` and `__sync` builtins, as volatile accesses: right for a program with one thread. */

import { Qualifier } from '../../parse/syntax.ts';
import { Token } from '../../source/tokens.ts';
import { type CType, isComplete, isScalar, qualified, sizeOf, unqualified } from '../../types/types.ts';
import { asValue, choice, convert, dereference, sequence, shared, unary } from '../nodes.ts';
import { requireOneThread } from '../specifiers.ts';
import type { Expression } from '../tree.ts';
import type { Builtin, BuiltinUse } from './builtin.ts';

/** The object that the first argument points to, and the other arguments, each already evaluated. */
type Access = (use: BuiltinUse, object: Expression, type: CType, rest: readonly Expression[]) => Expression;

function atomic(least: number, access: Access, pointers: readonly number[] = []): Builtin {
  return {
    least,
    most: least + 8,
    expand(use, args) {
      const target = args[0].type.kind === 'pointer' ? args[0].type.target : undefined;
      const isValid =
        target && (isScalar(target) || (pointers.length > 0 && target.kind === 'record' && isComplete(target)));
      if (!isValid) return use.reject('needs a pointer to a number or a pointer');
      if (!isRelaxedAccess(use, target, args)) requireOneThread(use.checker, use.position, `'${use.name}'`);
      const type = unqualified(target);
      const all = args.map((value, index) =>
        shared(pointers.includes(index) ? use.cast(value, use.checker.types.pointerTo(type)) : value),
      );
      const rest = all
        .map((value, index) => (pointers.includes(index) ? dereference(use.position, type, value) : value))
        .slice(1);
      return sequence(
        all,
        access(use, dereference(use.position, qualified(type, Qualifier.Volatile), all[0]), type, rest),
      );
    },
  };
}

/** A relaxed load or store of at most a word is one volatile access on any machine, however many threads run. */
function isRelaxedAccess({ name, checker }: BuiltinUse, type: CType, args: readonly Expression[]): boolean {
  const order = args.at(-1);
  const isRelaxed = order?.kind === 'constant' && order.value === 0n;
  return /^__atomic_(load|store)_n$/.test(name) && isRelaxed && sizeOf(type) <= checker.types.size.size;
}

function assign(use: BuiltinUse, target: Expression, value: Expression): Expression {
  const type = unqualified(target.type);
  return {
    kind: 'assignment',
    position: use.position,
    type,
    target,
    value: type.kind === 'record' ? value : use.cast(value, type),
  };
}

const discard = (use: BuiltinUse, value: Expression): Expression => use.cast(value, use.checker.types.void);
const store: Access = (use, object, _type, [value]) => discard(use, assign(use, object, value));
const clear: Access = (use, object, type) => store(use, object, type, [use.int(0)]);

const exchange: Access = (use, object, type, [value]) => {
  if (!isScalar(type)) return use.reject('is not supported on a struct', 'unsupported');
  const old = shared(object);
  return sequence([old, assign(use, object, value)], asValue(old, type));
};

function compareAndSwap(result: 'old' | 'success' | 'success-or-update'): Access {
  return (use, object, type, [expected, desired]) => {
    if (!isScalar(type)) return use.reject('is not supported on a struct', 'unsupported');
    const old = shared(object);
    const failure = result === 'success-or-update' ? [assign(use, expected, old)] : [];
    const swaps = choice(
      use.apply(old, Token.Equal, use.cast(expected, type)),
      sequence([assign(use, object, desired)], use.int(1)),
      sequence(failure, use.int(0)),
    );
    return result === 'old' ? sequence([swaps], asValue(old, type)) : convert(swaps, use.checker.types.bool);
  };
}

/** The arithmetic wraps, and on a pointer it counts bytes. */
function modify(operator: Token, isInverted: boolean, givesNew: boolean): Access {
  return (use, object, type, [operand]) => {
    const { types } = use.checker;
    if (type.kind === 'float') return use.reject('needs a pointer to an integer or a pointer');
    const unsigned = types.integerOfBits(
      Math.max(type.kind === 'integer' ? type.bits : types.size.bits, types.int.bits),
      false,
    );
    const old = shared(object);
    const combined = use.apply(use.cast(old, unsigned), operator, use.cast(operand, unsigned));
    const stored = assign(use, object, isInverted ? unary(use.position, Token.Tilde, unsigned, combined) : combined);
    return givesNew ? stored : sequence([stored], asValue(old, type));
  };
}

const fence: Builtin = { least: 0, most: 1, expand: (use, args) => discard(use, sequence(args, use.int(0))) };
const threadFence: Builtin = {
  ...fence,
  expand(use, args) {
    requireOneThread(use.checker, use.position, `'${use.name}'`);
    return fence.expand(use, args);
  },
};
const isLockFree: Builtin = { least: 2, expand: (use) => convert(use.int(1), use.checker.types.bool) };

const builtins: Record<string, Builtin> = {
  __atomic_load_n: atomic(2, (_use, object, type) => asValue(object, type)),
  __atomic_load: atomic(3, (use, object, type, [result]) => store(use, result, type, [object]), [1]),
  __atomic_store_n: atomic(3, store),
  __atomic_store: atomic(3, store, [1]),
  __atomic_exchange_n: atomic(3, exchange),
  __atomic_exchange: atomic(
    4,
    (use, object, type, rest) => store(use, rest[1], type, [exchange(use, object, type, rest)]),
    [1, 2],
  ),
  __atomic_compare_exchange_n: atomic(6, compareAndSwap('success-or-update'), [1]),
  __atomic_compare_exchange: atomic(6, compareAndSwap('success-or-update'), [1, 2]),
  __atomic_test_and_set: atomic(2, (use, object, type) =>
    convert(exchange(use, object, type, [use.int(1)]), use.checker.types.bool),
  ),
  __atomic_clear: atomic(2, clear),
  __atomic_thread_fence: threadFence,
  __atomic_signal_fence: fence,
  __atomic_always_lock_free: isLockFree,
  __atomic_is_lock_free: isLockFree,
  __sync_synchronize: threadFence,
  __sync_lock_test_and_set: atomic(2, exchange),
  __sync_lock_release: atomic(1, clear),
  __sync_bool_compare_and_swap: atomic(3, compareAndSwap('success')),
  __sync_val_compare_and_swap: atomic(3, compareAndSwap('old')),
};
const OPERATORS = {
  add: Token.Plus,
  sub: Token.Minus,
  and: Token.Ampersand,
  or: Token.Bar,
  xor: Token.Caret,
  nand: Token.Ampersand,
};
for (const [name, operator] of Object.entries(OPERATORS)) {
  builtins[`__atomic_fetch_${name}`] = atomic(3, modify(operator, name === 'nand', false));
  builtins[`__atomic_${name}_fetch`] = atomic(3, modify(operator, name === 'nand', true));
  builtins[`__sync_fetch_and_${name}`] = atomic(2, modify(operator, name === 'nand', false));
  builtins[`__sync_${name}_and_fetch`] = atomic(2, modify(operator, name === 'nand', true));
}

export const ATOMIC_BUILTINS: Readonly<Record<string, Builtin>> = builtins;
