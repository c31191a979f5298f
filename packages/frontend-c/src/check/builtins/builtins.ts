/** gcc's builtin functions. Those that stand for a function of the library are in `library.ts`. */

import { Op } from '@callframe/ir';
import type * as syntax from '../../parse/syntax.ts';
import { Qualifier } from '../../parse/syntax.ts';
import { mapPrefix } from '../../source/options.ts';
import type { Unit } from '../../source/unit.ts';
import { complexPartOf, qualified } from '../../types/types.ts';
import type { Checker } from '../checker.ts';
import { integerConstant, literalAt } from '../constants.ts';
import { decay } from '../conversions.ts';
import { expression, rvalue } from '../expressions.ts';
import { madeString } from '../literals.ts';
import { numeric, operation, sequence, shared, truthOf } from '../nodes.ts';
import type { Expression } from '../tree.ts';
import { ATOMIC_BUILTINS } from './atomics.ts';
import { type Builtin, BuiltinUse } from './builtin.ts';
import { FLOAT_BUILTINS } from './floats.ts';
import { FORTIFY_BUILTINS } from './fortify.ts';
import { INTEGER_BUILTINS } from './integers.ts';
import { isLibraryFunction } from './library.ts';
import { PROCESSOR_BUILTINS } from './processor.ts';
import { STACK_BUILTINS } from './stack.ts';
import { TYPE_GENERIC_CALL } from './type-generic.ts';
import { listPrefixOf, VARIADIC_BUILTINS } from './variadics.ts';
import { VECTOR_BUILTINS } from './vectors.ts';

/** The numbers of `__builtin_classify_type`. */
const TYPE_CLASSES: Readonly<Record<string, number>> = {
  void: 0,
  integer: 1,
  pointer: 5,
  float: 8,
  record: 12,
  vector: -1,
};

/** Gives its first argument, after evaluating the others. */
function hint(least: number, most: number, type: 'long' | 'voidPointer'): Builtin {
  return {
    least,
    most,
    expand(use, [first, ...rest]) {
      const { types } = use.checker;
      const converted = use.cast(first, types[type]);
      if (rest.every(({ kind }) => kind === 'constant')) return converted;
      const kept = shared(converted);
      return sequence([kept, ...rest], kept);
    },
  };
}

/** The IR's `copy` or `fill`, of any size. As in clang, it is never a call of the library's function. */
const inlineBlock = (op: Op, second: 'int' | 'voidPointer'): Builtin => ({
  least: 3,
  expand(use, [to, from, size]) {
    const { types } = use.checker;
    return operation(use.position, op, types.void, [
      use.cast(to, types.voidPointer),
      use.cast(from, types[second]),
      use.cast(size, types.size),
    ]);
  },
});
const stop = (op: Op): Builtin => ({
  least: 0,
  expand: ({ position, checker }) => operation(position, op, checker.types.void, []),
});

const madeText = (text: (use: BuiltinUse) => string): Builtin => ({
  least: 0,
  expand(use) {
    const { checker, position } = use;
    return decay(checker, madeString(checker, position, qualified(checker.types.char, Qualifier.Const), text(use)));
  },
});

const OTHER_BUILTINS: Readonly<Record<string, Builtin>> = {
  expect: {
    least: 2,
    expand(use, [value, usual]) {
      const operand = hint(2, 2, 'long').expand(use, [value, usual]);
      const { kind, position, type } = operand;
      return kind === 'constant' || kind === 'invalid'
        ? operand
        : { kind: 'convert', position, type, operand, usualTruth: truthOf(usual) };
    },
  },
  expect_with_probability: hint(3, 3, 'long'),
  assume_aligned: hint(2, 3, 'voidPointer'),
  prefetch: {
    least: 1,
    most: 3,
    expand(use, [pointer, ...hints]) {
      const { position, checker } = use;
      // The defaults are gcc's. They also stand in for what is not a constant, which gcc takes if inlining makes it one.
      const [writes = 0, locality = 3] = hints.map((each) =>
        each.kind === 'constant' ? Number(each.value) : undefined,
      );
      // As in gcc, a locality out of range means 0.
      const detail = { intent: writes === 1 ? 'write' : 'read', locality: locality >>> 2 ? 0 : locality } as const;
      const args = [use.cast(pointer, checker.types.voidPointer)];
      return sequence(hints, { kind: 'operation', position, type: checker.types.void, op: Op.Prefetch, args, detail });
    },
  },
  __clear_cache: { least: 2, expand: (use, args) => use.cast(sequence(args, use.int(0)), use.checker.types.void) },
  memcpy_inline: inlineBlock(Op.Copy, 'voidPointer'),
  memset_inline: inlineBlock(Op.Fill, 'int'),
  trap: stop(Op.Trap),
  unreachable: stop(Op.Unreachable),
  constant_p: {
    least: 1,
    expand: (use, [value]) => use.int(value.kind === 'constant' || literalAt(value) !== undefined),
  },
  classify_type: {
    least: 1,
    expand: (use, [{ type }]) =>
      use.int(complexPartOf(type) ? 9 : type.kind === 'record' && type.record.isUnion ? 13 : TYPE_CLASSES[type.kind]),
  },
  FILE: madeText(({ checker: { unit }, position }) =>
    mapPrefix(unit.options.macroPrefixes, unit.sources.locate(position).file),
  ),
  FUNCTION: madeText(({ checker }) => checker.function?.entity.name ?? ''),
  LINE: {
    least: 0,
    expand: ({ position, checker }) => numeric(position, checker.types.int, checker.unit.sources.locate(position).line),
  },
};

let table: Map<string, Builtin> | undefined;

/** The modules of the checker refer to one another, so the table is put together when it is first needed. */
function builtinNamed({ extensionsFor }: Unit, name: string): Builtin | undefined {
  if (name.startsWith('__builtin_cpu_') && !extensionsFor?.('').probeFor) return undefined;
  table ??= new Map([
    ...Object.entries({
      ...OTHER_BUILTINS,
      ...INTEGER_BUILTINS,
      ...FLOAT_BUILTINS,
      ...STACK_BUILTINS,
      ...VARIADIC_BUILTINS,
      ...FORTIFY_BUILTINS,
      ...VECTOR_BUILTINS,
      ...PROCESSOR_BUILTINS,
      tgmath: TYPE_GENERIC_CALL,
    }).map(([short, builtin]): [string, Builtin] => [`__builtin_${short}`, builtin]),
    ...Object.entries(ATOMIC_BUILTINS),
  ]);
  return table.get(name);
}

/** What `__has_builtin` answers. */
export function isBuiltin(unit: Unit, name: string): boolean {
  const isKeyword = /^__builtin_(va_arg|convertvector|offsetof|types_compatible_p|choose_expr)$/.test(name);
  return isKeyword || builtinNamed(unit, name) !== undefined || isLibraryFunction(name.replace(/^__builtin_/, ''));
}

/** Gives `undefined` if the name is not a builtin's. */
export function builtinCall(
  checker: Checker,
  name: string,
  { position, args: written }: syntax.Call,
): Expression | undefined {
  if (name === '__builtin_choose_expr') return chooseExpression(new BuiltinUse(checker, name, position), written);
  const prefix = /^__builtin_(\w+_)va_/.exec(name)?.[1];
  const isOfConvention = prefix && checker.conventions?.some((convention) => listPrefixOf(convention) === prefix);
  const builtin = builtinNamed(checker.unit, isOfConvention ? name.replace(prefix, '') : name);
  if (!builtin) return undefined;
  const use = new BuiltinUse(checker, name, position);
  const { least, most = least } = builtin;
  const args = written.map((argument) => rvalue(checker, argument));
  if (args.length < least || args.length > most)
    return use.reject(`is given too ${args.length < least ? 'few' : 'many'} arguments`, 'argument-count');
  if (args.some(({ type }) => type.kind === 'invalid')) return checker.invalid(position);
  // The expansion is not the program's own code, so it draws no warnings about what it does.
  return checker.unevaluated(() => builtin.expand(use, args));
}

function chooseExpression(use: BuiltinUse, written: readonly syntax.Expression[]): Expression {
  const { checker } = use;
  if (written.length !== 3) return use.reject('takes three arguments', 'argument-count');
  const choice = integerConstant(checker, written[0], `the first argument of '${use.name}'`);
  if (!choice) return checker.invalid(use.position);
  checker.discard(() => expression(checker, written[choice.value ? 2 : 1]));
  return expression(checker, written[choice.value ? 1 : 2]);
}
