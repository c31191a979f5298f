/** Builtins that make, classify and compare floats. */

import { floatFromNumber, Op, Type } from '@callframe/ir';
import { Token } from '../../source/tokens.ts';
import { areCompatibleUnqualified } from '../../types/compatibility.ts';
import { formatOf } from '../../types/float-formats.ts';
import type { RecordType } from '../../types/types.ts';
import { type FloatType, isArithmetic, unqualified } from '../../types/types.ts';
import { complexUnary, selectPart } from '../complex-operators.ts';
import { joinParts } from '../complex-values.ts';
import { literalAt } from '../constants.ts';
import { asValue, choice, constant, convert, numeric, operation, sequence, shared, unary } from '../nodes.ts';
import { commonType } from '../operators.ts';
import type { Expression } from '../tree.ts';
import type { Builtin, BuiltinUse } from './builtin.ts';

type Test = (use: BuiltinUse, value: Expression, type: FloatType) => Expression;

const magnitude: Test = ({ position }, value, type) => operation(position, Op.FAbs, type, [value]);
const isNan: Test = (use, value) => use.apply(value, Token.NotEqual, value);
const isInfinite: Test = (use, value, type) =>
  use.apply(magnitude(use, value, type), Token.Equal, numeric(use.position, type, Infinity));
const isBounded: Test = (use, value, type) =>
  quietly(use, magnitude(use, value, type), Token.Less, numeric(use.position, type, Infinity));

const isNormal: Test = (use, value, type) => {
  const least = constant(use.position, type, formatOf(type.ir).leastNormal);
  return use.apply(
    isBounded(use, value, type),
    Token.Ampersand,
    quietly(use, magnitude(use, value, type), Token.GreaterEqual, least),
  );
};

/** Tests the sign bit through an integer. No integer is as wide as `f80`, so that is first rounded, which keeps its sign. */
const hasSign: Test = (use, value, type) => {
  const { types } = use.checker;
  if (value.kind === 'constant') return use.int(value.value >> BigInt(type.bits - 1) !== 0n);
  const narrow = type.ir === Type.F80 ? types.double : type;
  return use.apply(
    operation(use.position, Op.Bitcast, types.integerOfBits(narrow.bits, true), [convert(value, narrow)]),
    Token.Less,
    0,
  );
};

const signOfInfinity: Test = (use, value, type) =>
  use.apply(
    use.apply(value, Token.Equal, numeric(use.position, type, Infinity)),
    Token.Minus,
    use.apply(value, Token.Equal, numeric(use.position, type, -Infinity)),
  );

function classifier(test: Test, fixed?: (use: BuiltinUse) => FloatType): Builtin {
  return {
    least: 1,
    expand(use, [given]) {
      const value = fixed ? use.argument(given, fixed(use)) : given;
      return value.type.kind === 'float'
        ? test(use, shared(value), unqualified(value.type))
        : use.reject('needs a floating-point argument');
    },
  };
}

function comparison(test: (use: BuiltinUse, left: Expression, right: Expression) => Expression): Builtin {
  return {
    least: 2,
    expand(use, [left, right]) {
      const type =
        isArithmetic(left.type) && isArithmetic(right.type) ? commonType(use.checker, left, right) : undefined;
      if (type?.kind !== 'float') return use.reject('needs floating-point arguments');
      const operands = [shared(convert(left, type)), shared(convert(right, type))];
      return sequence(operands, test(use, operands[0], operands[1]));
    },
  };
}

function quietly(use: BuiltinUse, left: Expression, operator: Token, right: Expression): Expression {
  const test = use.apply(left, operator, right);
  return test.kind === 'binary' ? { ...test, isQuiet: true } : test;
}

const ordered = (operator: Token): Builtin => comparison((use, left, right) => quietly(use, left, operator, right));

function notANumber(typeOf: (use: BuiltinUse) => FloatType, isQuiet: boolean): Builtin {
  return {
    least: 1,
    expand(use, [text]) {
      const type = typeOf(use);
      const units = literalAt(text)?.units;
      const digits = units && units.length < 20 ? String.fromCharCode(...units) : '?';
      if (!/^(0x[\da-f]+|[1-9]\d*|0?)$/i.test(digits))
        return use.reject('needs a string literal that is empty or holds a number');
      const quietBit = formatOf(type.ir).quietBit;
      const payload = BigInt(digits) & (quietBit - 1n);
      return constant(
        use.position,
        type,
        floatFromNumber(type.ir, Infinity) | (isQuiet ? quietBit | payload : payload || quietBit >> 1n),
      );
    },
  };
}

const builtins: Record<string, Builtin> = {
  isfinite: classifier(isBounded),
  isnormal: classifier(isNormal),
  isinf_sign: classifier(signOfInfinity),
  isgreater: ordered(Token.Greater),
  isgreaterequal: ordered(Token.GreaterEqual),
  isless: ordered(Token.Less),
  islessequal: ordered(Token.LessEqual),
  islessgreater: comparison((use, left, right) =>
    use.apply(quietly(use, left, Token.Less, right), Token.Bar, quietly(use, left, Token.Greater, right)),
  ),
  isunordered: comparison((use, left, right) =>
    use.apply(use.apply(left, Token.NotEqual, left), Token.Bar, use.apply(right, Token.NotEqual, right)),
  ),
  complex: {
    least: 2,
    expand(use, [real, imaginary]) {
      const type = unqualified(real.type);
      if (type.kind !== 'float' || !areCompatibleUnqualified(type, imaginary.type))
        return use.reject('needs two arguments of one floating type');
      return joinParts(use.position, use.checker.types.complexOf(type), real, imaginary);
    },
  },
  fpclassify: {
    least: 6,
    expand(use, args) {
      const [nan, infinite, normal, subnormal, zero] = args
        .slice(0, 5)
        .map((value, index) => use.argument(value, use.checker.types.int, index + 1));
      const classify: Test = (_, value, type) =>
        choice(
          isNan(use, value, type),
          nan,
          choice(
            isInfinite(use, value, type),
            infinite,
            choice(isNormal(use, value, type), normal, choice(value, subnormal, zero)),
          ),
        );
      return classifier(classify).expand(use, args.slice(5));
    },
  },
};
for (const [suffix, name] of [
  ['', 'double'],
  ['f', 'float'],
  ['l', 'longDouble'],
] as const) {
  const typeOf = ({ checker }: BuiltinUse): FloatType => checker.types[name];
  const infinity: Builtin = { least: 0, expand: (use) => numeric(use.position, typeOf(use), Infinity) };
  const fixed = suffix ? typeOf : undefined;
  const ofComplex = (expand: (use: BuiltinUse, value: Expression, type: RecordType) => Expression): Builtin => ({
    least: 1,
    expand(use, [value]) {
      const type = use.checker.types.complexOf(typeOf(use));
      return expand(use, asValue(use.argument(value, type), type), type);
    },
  });
  builtins[`creal${suffix}`] = ofComplex(({ checker, position }, value) => selectPart(checker, position, value, false));
  builtins[`cimag${suffix}`] = ofComplex(({ checker, position }, value) => selectPart(checker, position, value, true));
  builtins[`conj${suffix}`] = ofComplex(({ checker, position }, value, type) =>
    complexUnary(checker, position, Token.Tilde, type, value),
  );
  builtins[`inf${suffix}`] = infinity;
  builtins[`huge_val${suffix}`] = infinity;
  builtins[`nan${suffix}`] = notANumber(typeOf, true);
  builtins[`nans${suffix}`] = notANumber(typeOf, false);
  builtins[`isnan${suffix}`] = classifier(isNan, fixed);
  builtins[`isinf${suffix}`] = classifier(signOfInfinity, fixed);
  builtins[`finite${suffix}`] = classifier(isBounded, typeOf);
  builtins[`signbit${suffix}`] = classifier(hasSign, fixed);
  builtins[`copysign${suffix}`] = {
    least: 2,
    expand(use, [value, sign]) {
      const type = typeOf(use);
      const size = shared(magnitude(use, use.argument(value, type), type));
      return sequence(
        [size],
        choice(hasSign(use, use.argument(sign, type, 2), type), unary(use.position, Token.Minus, type, size), size),
      );
    },
  };
}

for (const [suffix, model] of Object.entries({ f32: 'f', f64: '', f32x: '', f64x: 'l' }))
  for (const name of ['inf', 'huge_val', 'nan', 'nans']) builtins[name + suffix] = builtins[name + model];

export const FLOAT_BUILTINS: Readonly<Record<string, Builtin>> = builtins;
