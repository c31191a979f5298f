/** Builtins that count bits, swap bytes and detect overflow. */

import { Op } from '@callframe/ir';
import { Token } from '../../source/tokens.ts';
import { type IntegerType, isBool, isConst, Rank, unqualified } from '../../types/types.ts';
import { promotedType } from '../conversions.ts';
import { choice, constant, convert, dereference, operation, sequence, shared, unary } from '../nodes.ts';
import type { Expression } from '../tree.ts';
import type { Builtin, BuiltinUse } from './builtin.ts';

type Count = (use: BuiltinUse, value: Expression, type: IntegerType) => Expression;

const counted =
  (op: Op): Count =>
  ({ position }, value, type) =>
    operation(position, op, type, [value]);

const COUNTS: Readonly<Record<string, Count>> = {
  clz: counted(Op.Clz),
  ctz: counted(Op.Ctz),
  popcount: counted(Op.Popcount),
  parity: (use, value, type) => use.apply(counted(Op.Popcount)(use, value, type), Token.Ampersand, 1),
  ffs: (use, value, type) =>
    choice(value, use.apply(counted(Op.Ctz)(use, value, type), Token.Plus, 1), constant(use.position, type, 0n)),
  clrsb(use, value, type) {
    const sign = use.apply(convert(value, use.checker.types.signed[type.rank]), Token.ShiftRight, type.bits - 1);
    return use.apply(counted(Op.Clz)(use, use.apply(value, Token.Caret, sign), type), Token.Minus, 1);
  },
};

/** An integer of any type, as its sign and its low 64 or 128 bits. */
interface Wide {
  readonly isNegative: Expression;
  readonly bits: Expression;
}

/** The wrapped result, and whether it differs from the exact one. `effects` must be evaluated first. */
interface Checked {
  readonly effects: readonly Expression[];
  readonly result: Expression;
  readonly overflows: Expression;
}

function checkedArithmetic(
  use: BuiltinUse,
  operator: Token,
  operands: readonly Expression[],
  type: IntegerType,
): Checked {
  const { types } = use.checker;
  const fits = ({ type: from, ...rest }: Expression): boolean =>
    (rest.kind === 'constant' && rest.value >= 0n && rest.value >> BigInt(type.bits - 1) === 0n) ||
    (from.kind === 'integer' &&
      (from.isSigned === type.isSigned ? from.bits <= type.bits : type.isSigned && from.bits < type.bits));
  const isNative = type.rank >= Rank.Int && type.bits === types.unsigned[type.rank].bits && operands.every(fits);
  if (isNative)
    return inOneType(
      use,
      operator,
      operands.map((operand) => shared(convert(operand, types.unsigned[type.rank]))),
      type,
    );
  const [left, right] = operands.map(shared);
  const is128 = [type, left.type, right.type].some((each) => each.kind === 'integer' && each.rank === Rank.Int128);
  const [first, second] = [left, right].map(
    (value): Wide => ({
      isNegative: shared(use.apply(value, Token.Less, 0)),
      bits: shared(convert(value, types.unsigned[is128 ? Rank.Int128 : Rank.LongLong])),
    }),
  );
  const bits = shared(use.apply(first.bits, operator, second.bits));
  const result = shared(convert(bits, type));
  const isTruncated = use.apply(convert(result, bits.type), Token.NotEqual, bits);
  const isNegative = use.apply(result, Token.Less, 0);
  const differs = (operator === Token.Star ? productDiffers : sumDiffers)(use, operator, first, second, {
    isNegative,
    bits,
  });
  return {
    effects: [left, right, first.isNegative, second.isNegative, bits, result],
    result,
    overflows: use.apply(isTruncated, Token.Bar, differs),
  };
}

/**
 * Whether a wrapped sum or difference differs from the exact one. The exact result's upper bits follow from the
 * operands' signs and the carry, and must all equal the wrapped result's sign.
 */
function sumDiffers(use: BuiltinUse, operator: Token, left: Wide, right: Wide, result: Wide): Expression {
  const carry =
    operator === Token.Plus
      ? use.apply(result.bits, Token.Less, left.bits)
      : use.apply(left.bits, Token.Less, right.bits);
  const signs = use.apply(left.isNegative, operator, right.isNegative);
  return use.apply(
    use.apply(signs, operator === Token.Plus ? Token.Minus : Token.Plus, carry),
    Token.NotEqual,
    result.isNegative,
  );
}

function productDiffers(use: BuiltinUse, _operator: Token, left: Wide, right: Wide, result: Wide): Expression {
  const { position } = use;
  const [first, second] = [left, right].map(({ isNegative, bits }) =>
    choice(isNegative, unary(position, Token.Minus, bits.type, bits), bits),
  );
  const isHuge = use.apply(operation(position, Op.UMulHigh, first.type, [first, second]), Token.NotEqual, 0);
  const isNegative = use.apply(
    use.apply(left.isNegative, Token.Caret, right.isNegative),
    Token.Ampersand,
    use.apply(result.bits, Token.NotEqual, 0),
  );
  return use.apply(isHuge, Token.Bar, use.apply(isNegative, Token.NotEqual, result.isNegative));
}

const OVERFLOW_TESTS: Readonly<Partial<Record<Token, readonly [signed: Op, unsigned: Op]>>> = {
  [Token.Plus]: [Op.SAddOverflow, Op.UAddOverflow],
  [Token.Minus]: [Op.SSubOverflow, Op.USubOverflow],
  [Token.Star]: [Op.SMulOverflow, Op.UMulOverflow],
};

/** The case in which both operands fit the result's type. They arrive as unsigned, so that wrapping is defined. */
function inOneType(use: BuiltinUse, operator: Token, [left, right]: readonly Expression[], type: IntegerType): Checked {
  const bits = shared(use.apply(left, operator, right));
  const [signedTest, unsignedTest] = OVERFLOW_TESTS[operator] as readonly [Op, Op];
  const test = type.isSigned ? signedTest : unsignedTest;
  const overflows = operation(use.position, test, use.checker.types.int, [left, right]);
  return { effects: [left, right, bits], result: convert(bits, type), overflows };
}

function overflow(operator: Token, typeOf?: (use: BuiltinUse) => IntegerType): Builtin {
  return {
    least: 3,
    expand(use, [left, right, third]) {
      const { position, checker } = use;
      const fixed = typeOf?.(use);
      const operands = fixed ? [use.argument(left, fixed), use.argument(right, fixed, 2)] : [left, right];
      const pointer = fixed ? use.argument(third, checker.types.pointerTo(fixed), 3) : third;
      const type = pointer.type.kind === 'pointer' ? pointer.type.target : undefined;
      if (
        type?.kind !== 'integer' ||
        isBool(type) ||
        isConst(type) ||
        operands.some((operand) => operand.type.kind !== 'integer')
      ) {
        return use.reject('takes two integers, and a pointer to the integer that receives the result');
      }
      const { effects, result, overflows } = checkedArithmetic(use, operator, operands, unqualified(type));
      const store: Expression = {
        kind: 'assignment',
        position,
        type: result.type,
        target: dereference(position, type, pointer),
        value: result,
      };
      return sequence([...effects, store], convert(overflows, checker.types.bool));
    },
  };
}

function overflowTest(operator: Token): Builtin {
  return {
    least: 3,
    expand(use, args) {
      const [left, right, model] = args;
      const width = model.kind === 'member' ? model.field.bitField?.width : undefined;
      const type = width ? promotedType(use.checker, model) : unqualified(model.type);
      if (type.kind !== 'integer' || args.some((argument) => argument.type.kind !== 'integer'))
        return use.reject('takes three integers');
      if (width) return use.reject('is not supported on a bit-field', 'unsupported');
      const { effects, overflows } = checkedArithmetic(use, operator, [left, right], type);
      return sequence([...effects, model], convert(overflows, use.checker.types.bool));
    },
  };
}

const builtins: Record<string, Builtin> = {};
for (const bits of [16, 32, 64]) {
  builtins[`bswap${bits}`] = {
    least: 1,
    expand(use, [value]) {
      const type = use.checker.types.integerOfBits(bits, false);
      return operation(use.position, Op.ByteSwap, type, [use.argument(value, type)]);
    },
  };
}
for (const [longs, suffix] of ['', 'l', 'll'].entries()) {
  for (const [name, count] of Object.entries(COUNTS)) {
    builtins[name + suffix] = {
      least: 1,
      expand(use, [value]) {
        const type = use.checker.types.unsigned[Rank.Int + longs];
        return convert(count(use, shared(use.argument(value, type)), type), use.checker.types.int);
      },
    };
  }
  for (const [name, operator] of Object.entries({ add: Token.Plus, sub: Token.Minus, mul: Token.Star })) {
    builtins[`${name}_overflow`] = overflow(operator);
    builtins[`${name}_overflow_p`] = overflowTest(operator);
    builtins[`s${name}${suffix}_overflow`] = overflow(
      operator,
      ({ checker }) => checker.types.signed[Rank.Int + longs],
    );
    builtins[`u${name}${suffix}_overflow`] = overflow(
      operator,
      ({ checker }) => checker.types.unsigned[Rank.Int + longs],
    );
  }
}

export const INTEGER_BUILTINS: Readonly<Record<string, Builtin>> = builtins;
