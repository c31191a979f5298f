/** gcc's `__atomic` and `__sync` builtins. Each works on the object's bits, as an unsigned integer of its size. */

import { type AtomicAccess, bitsOf, Op } from '@callframe/ir';
import { Token } from '../../source/tokens.ts';
import {
  type CType,
  isLockFree as fitsAtomicOperation,
  type IntegerType,
  isComplete,
  isScalar,
  type ScalarType,
  sizeOf,
  unqualified,
} from '../../types/types.ts';
import { asValue, choice, convert, dereference, operation, sequence, shared, unary } from '../nodes.ts';
import type { Expression } from '../tree.ts';
import type { Builtin, BuiltinUse } from './builtin.ts';
import { callLibrary } from './library-call.ts';

/** The generic builtins, for which libatomic has a function `__atomic_NAME`. */
type LockedAccess = 'load' | 'store' | 'exchange' | 'compare_exchange';

type Ordering = AtomicAccess['ordering'];

/** By the values of `__ATOMIC_RELAXED` and its kin. As in gcc, `consume` is taken for `acquire`. */
const ORDERINGS: readonly Ordering[] = ['relaxed', 'acquire', 'acquire', 'release', 'acquire-release', 'sequential'];

function assign({ position }: BuiltinUse, target: Expression, value: Expression): Expression {
  return { kind: 'assignment', position, type: target.type, target, value };
}

/** Leaves an object that is not lock-free to the library. Its functions have no weak form of compare and exchange. */
function accessUnderLock(use: BuiltinUse, type: CType, args: readonly Expression[], access: LockedAccess): Expression {
  const { types } = use.checker;
  const count = access === 'load' || access === 'store' ? 2 : 3;
  const addresses = args.slice(0, count).map((pointer) => use.cast(pointer, types.pointerTo(types.void)));
  const orders = access === 'compare_exchange' ? args.slice(4, 6) : [args[count]];
  return callLibrary(use, `__atomic_${access}`, [use.cast(use.int(sizeOf(type)), types.size), ...addresses, ...orders]);
}

/** An order that is not a constant is taken for the strongest. */
function orderingOf(order: Expression | undefined): Ordering {
  return (order?.kind === 'constant' && ORDERINGS[Number(order.value)]) || 'sequential';
}

/** The object that a builtin's first argument points to. */
class AtomicObject {
  readonly bitsType: IntegerType;

  constructor(
    readonly use: BuiltinUse,
    readonly address: Expression,
    readonly type: ScalarType,
    readonly ordering: Ordering,
  ) {
    this.bitsType = use.checker.types.integerOfBits(type.kind === 'pointer' ? type.bits : bitsOf(type.ir), false);
  }

  toBits(value: Expression): Expression {
    const { use, type, bitsType } = this;
    const converted = use.cast(value, type);
    return type.kind === 'float'
      ? operation(use.position, Op.Bitcast, bitsType, [converted])
      : convert(converted, bitsType);
  }

  fromBits(bits: Expression): Expression {
    const { use, type } = this;
    return type.kind === 'float' ? operation(use.position, Op.Bitcast, type, [bits]) : asValue(bits, type);
  }

  access(op: Op, operands: readonly Expression[], update?: AtomicAccess['update']): Expression {
    const { position, checker } = this.use;
    // A load cannot release, nor a store acquire.
    const impossible = op === Op.AtomicLoad ? 'release' : op === Op.AtomicStore ? 'acquire' : undefined;
    const ordering = impossible && this.ordering.includes(impossible) ? 'sequential' : this.ordering;
    const type = op === Op.AtomicStore ? checker.types.void : this.bitsType;
    const detail = update ? { ordering, update } : { ordering };
    return { kind: 'operation', position, type, op, args: [this.address, ...operands], detail };
  }
}

/** `rest` are the arguments after the first, already evaluated. */
type Access = (object: AtomicObject, rest: readonly Expression[]) => Expression;

/**
 * The memory order is argument `orderAt`; the `__sync` builtins have none. The arguments listed in `pointers` point to
 * values of the object's type, and reach `access` dereferenced. With `isFlag` the object is one byte of any type. A builtin
 * that takes objects of every type says in `underLock` what it does to those that are not lock-free.
 */
function atomic(
  least: number,
  access: Access,
  orderAt?: number,
  pointers: readonly number[] = [],
  { isFlag = false, underLock }: { isFlag?: boolean; underLock?: LockedAccess } = {},
): Builtin {
  return {
    least,
    most: least + 8,
    expand(use, args) {
      const { types } = use.checker;
      if (args[0].type.kind !== 'pointer') return use.reject('needs a pointer as its first argument');
      const target = isFlag ? types.char : unqualified(args[0].type.target);
      const { unitBits } = types.layout;
      if (!isComplete(target) || (!isScalar(target) && !underLock))
        return use.reject(
          `needs a pointer to ${underLock ? 'an object' : 'a number or a pointer'} as its first argument`,
        );
      if (!fitsAtomicOperation(target, unitBits)) {
        if (underLock) return accessUnderLock(use, target, args, underLock);
        return use.reject('is supported only on numbers and pointers of up to 64 bits', 'unsupported');
      }
      const type = isScalar(target) ? target : types.integerOfBits(sizeOf(target) * unitBits, false);
      const all = args.map((value, index) =>
        shared(pointers.includes(index) ? use.cast(value, types.pointerTo(type)) : value),
      );
      const rest = all.map((value, index) =>
        pointers.includes(index) ? dereference(use.position, type, value) : value,
      );
      const object = new AtomicObject(use, all[0], type, orderingOf(orderAt === undefined ? undefined : args[orderAt]));
      return sequence(all, access(object, rest.slice(1)));
    },
  };
}

const discard = (use: BuiltinUse, value: Expression): Expression => use.cast(value, use.checker.types.void);
const load: Access = (object) => object.fromBits(object.access(Op.AtomicLoad, []));
const store: Access = (object, [value]) => object.access(Op.AtomicStore, [object.toBits(value)]);
const clear: Access = (object) => store(object, [object.use.int(0)]);
const exchange: Access = (object, [value]) =>
  object.fromBits(object.access(Op.AtomicUpdate, [object.toBits(value)], 'exchange'));

/** Stores the result of an access through the pointer `rest[index]`. */
const into =
  (index: number, access: Access): Access =>
  (object, rest) =>
    discard(object.use, assign(object.use, rest[index], access(object, rest)));

function compareAndSwap(result: 'old' | 'success' | 'success-or-update'): Access {
  return (object, [expected, desired]) => {
    const { use } = object;
    const wanted = shared(object.toBits(expected));
    const old = shared(object.access(Op.CompareExchange, [wanted, object.toBits(desired)]));
    if (result === 'old') return object.fromBits(old);
    const failure = result === 'success-or-update' ? [assign(use, expected, object.fromBits(old))] : [];
    const swapped = choice(use.apply(old, Token.Equal, wanted), use.int(1), sequence(failure, use.int(0)));
    return convert(swapped, use.checker.types.bool);
  };
}

const OPERATORS = {
  add: Token.Plus,
  sub: Token.Minus,
  and: Token.Ampersand,
  or: Token.Bar,
  xor: Token.Caret,
  nand: Token.Ampersand,
};

/** The arithmetic wraps, and on a pointer it counts bytes. */
function modify(update: keyof typeof OPERATORS, givesNew: boolean): Access {
  return (object, [given]) => {
    const { use, bitsType } = object;
    const { types } = use.checker;
    if (object.type.kind === 'float') return use.reject('needs a pointer to an integer or a pointer');
    const operand = shared(use.cast(given, bitsType));
    const old = object.access(Op.AtomicUpdate, [operand], update);
    if (!givesNew) return object.fromBits(old);
    const wide: CType = types.integerOfBits(Math.max(bitsType.bits, types.int.bits), false);
    const combined = use.apply(convert(old, wide), OPERATORS[update], convert(operand, wide));
    return object.fromBits(
      convert(update === 'nand' ? unary(use.position, Token.Tilde, wide, combined) : combined, bitsType),
    );
  };
}

/** A signal handler runs on its own thread, so a fence against it never needs to be sequential. */
function fence(isAgainstSignals: boolean): Builtin {
  return {
    least: 0,
    most: 1,
    expand(use, args) {
      const { position, checker } = use;
      const asked = orderingOf(args[0]);
      if (asked === 'relaxed') return discard(use, use.int(0));
      const detail: AtomicAccess = { ordering: isAgainstSignals ? 'acquire-release' : asked };
      return sequence(args, { kind: 'operation', position, type: checker.types.void, op: Op.Fence, args: [], detail });
    },
  };
}

const isLockFree: Builtin = {
  least: 2,
  expand(use, [size]) {
    const { bool, longLong } = use.checker.types;
    const isPowerOfTwo = use.apply(use.apply(size, Token.Ampersand, use.apply(size, Token.Minus, 1)), Token.Equal, 0);
    return convert(use.apply(isPowerOfTwo, Token.Ampersand, use.apply(size, Token.LessEqual, longLong.size)), bool);
  },
};

const testAndSet: Access = (object) => convert(exchange(object, [object.use.int(1)]), object.use.checker.types.bool);

const builtins: Record<string, Builtin> = {
  __atomic_load_n: atomic(2, load, 1),
  __atomic_load: atomic(3, into(0, load), 2, [1], { underLock: 'load' }),
  __atomic_store_n: atomic(3, store, 2),
  __atomic_store: atomic(3, store, 2, [1], { underLock: 'store' }),
  __atomic_exchange_n: atomic(3, exchange, 2),
  __atomic_exchange: atomic(4, into(1, exchange), 3, [1, 2], { underLock: 'exchange' }),
  // These have one order for success and one for failure, and the strongest serves for both.
  __atomic_compare_exchange_n: atomic(6, compareAndSwap('success-or-update'), undefined, [1]),
  __atomic_compare_exchange: atomic(6, compareAndSwap('success-or-update'), undefined, [1, 2], {
    underLock: 'compare_exchange',
  }),
  __atomic_test_and_set: atomic(2, testAndSet, 1, [], { isFlag: true }),
  __atomic_clear: atomic(2, clear, 1, [], { isFlag: true }),
  __atomic_thread_fence: fence(false),
  __atomic_signal_fence: fence(true),
  __atomic_always_lock_free: isLockFree,
  __atomic_is_lock_free: isLockFree,
  __sync_synchronize: fence(false),
  __sync_lock_test_and_set: atomic(2, exchange),
  __sync_lock_release: atomic(1, clear),
  __sync_bool_compare_and_swap: atomic(3, compareAndSwap('success')),
  __sync_val_compare_and_swap: atomic(3, compareAndSwap('old')),
};
for (const name of Object.keys(OPERATORS) as (keyof typeof OPERATORS)[]) {
  builtins[`__atomic_fetch_${name}`] = atomic(3, modify(name, false), 2);
  builtins[`__atomic_${name}_fetch`] = atomic(3, modify(name, true), 2);
  builtins[`__sync_fetch_and_${name}`] = atomic(2, modify(name, false));
  builtins[`__sync_${name}_and_fetch`] = atomic(2, modify(name, true));
}

export const ATOMIC_BUILTINS: Readonly<Record<string, Builtin>> = builtins;
