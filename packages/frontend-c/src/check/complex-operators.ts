/** Arithmetic on complex numbers, written out as arithmetic on their parts. */

import { Op, Type } from '@callframe/ir';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { describe } from '../types/describe.ts';
import {
  type ArithmeticType,
  type CType,
  complexPartOf,
  isArithmetic,
  type RecordType,
  unqualified,
} from '../types/types.ts';
import { callLibrary } from './builtins/library-call.ts';
import type { Checker } from './checker.ts';
import { joinParts, partOf, splitParts } from './complex-values.ts';
import { asValue, choice, convert, isLvalue, logical, numeric, operation, sequence, shared, unary } from './nodes.ts';
import { applyBinary } from './operators.ts';
import type { Expression } from './tree.ts';

/** The usual arithmetic conversions apply to the types of the parts (C11 6.3.1.8). */
export function commonComplexType({ types }: Checker, left: CType, right: CType): RecordType {
  const [first, second] = [left, right].map((type) => (complexPartOf(type) ?? unqualified(type)) as ArithmeticType);
  const promoted = (type: ArithmeticType): ArithmeticType => (type.kind === 'integer' ? types.promoted(type) : type);
  return types.complexOf(first === second ? first : types.common(promoted(first), promoted(second)));
}

/** GNU C's `__real__` and `__imag__`, which give an lvalue if their operand is one. */
export function selectPart(
  checker: Checker,
  position: Position,
  operand: Expression,
  isImaginary: boolean,
): Expression {
  const { type } = operand;
  if (type.kind === 'invalid') return operand;
  if (isArithmetic(type)) return isImaginary ? sequence([operand], numeric(position, unqualified(type), 0)) : operand;
  if (type.kind !== 'record' || !complexPartOf(type))
    return checker.reject(position, 'invalid-operand', `${describe(type)} has no real or imaginary part`);
  if (isLvalue(operand)) return partOf(operand, type, Number(isImaginary));
  const { effects, real, imaginary = real } = splitParts(operand);
  return sequence(effects, isImaginary ? imaginary : real);
}

/** `+`, `-`, `!`, and GNU C's `~` for the conjugate. */
export function complexUnary(
  { types }: Checker,
  position: Position,
  operator: Token,
  type: RecordType,
  operand: Expression,
): Expression {
  if (operator === Token.Bang) return unary(position, operator, types.int, convert(operand, types.bool));
  if (operator === Token.Plus) return asValue(operand, type);
  const { effects, real, imaginary = real } = splitParts(operand);
  const negated = (part: Expression): Expression => unary(position, Token.Minus, unqualified(part.type), part);
  return sequence(
    effects,
    joinParts(position, type, operator === Token.Minus ? negated(real) : real, negated(imaginary)),
  );
}

/** gcc's name for the complex numbers with such parts. */
function machineMode({ types }: Checker, { ir }: CType): string {
  if (ir === types.float.ir) return 'sc';
  return ir === types.double.ir ? 'dc' : ir === Type.F80 ? 'xc' : 'tc';
}

/** Gives `undefined` for an operator that does not take complex operands. */
export function complexBinary(
  checker: Checker,
  position: Position,
  operator: Token,
  left: Expression,
  right: Expression,
): Expression | undefined {
  const type = commonComplexType(checker, left.type, right.type);
  const part = type.record.fields[0].type;
  const [first, second] = [left, right].map((each) =>
    splitParts(convert(each, each.type.kind === 'record' ? type : part)),
  );
  const effects = [...first.effects, ...second.effects];
  const infix = (token: Token) => (x: Expression, y: Expression) => applyBinary(checker, position, token, x, y);
  const [add, subtract, multiply, divide] = [Token.Plus, Token.Minus, Token.Star, Token.Slash].map(infix);
  const once = (value: Expression): Expression => {
    const kept = shared(value);
    effects.push(kept);
    return kept;
  };
  const result = (real: Expression, imaginary: Expression): Expression =>
    sequence(effects, joinParts(position, type, real, imaginary));

  // The operands are a + bi and c + di.
  const zero = numeric(position, part, 0);
  const { real: a, imaginary: b = zero } = first;
  const { real: c, imaginary: d = zero } = second;
  const [isLeftReal, isRightReal] = [!first.imaginary, !second.imaginary];
  // The plain formulas give NaN in both parts for some results that are infinite or zero (C11 G.5.1). As with gcc, the
  // library then works the result out again. An initialiser outside a function must stay a constant.
  const recovered = (name: string, real: Expression, imaginary: Expression): Expression => {
    if (part.kind !== 'float' || !checker.function) return result(real, imaginary);
    const [x, y] = [once(real), once(imaginary)];
    const isUnordered = (value: Expression): Expression => infix(Token.NotEqual)(value, value);
    const again = callLibrary({ checker, position }, `__${name}${machineMode(checker, part)}3`, [a, b, c, d]);
    const isLost = logical(position, Token.And, checker.types.int, isUnordered(x), isUnordered(y));
    return sequence(effects, choice(isLost, convert(again, type), joinParts(position, type, x, y)));
  };
  switch (operator) {
    case Token.Equal:
    case Token.NotEqual: {
      const both = infix(operator === Token.Equal ? Token.Ampersand : Token.Bar);
      return sequence(effects, both(infix(operator)(a, c), infix(operator)(b, d)));
    }
    case Token.Plus:
      return result(add(a, c), isRightReal ? b : isLeftReal ? d : add(b, d));
    case Token.Minus:
      return result(subtract(a, c), isRightReal ? b : isLeftReal ? unary(position, operator, part, d) : subtract(b, d));
    case Token.Star:
      if (isLeftReal || isRightReal) return result(multiply(a, c), isLeftReal ? multiply(a, d) : multiply(b, c));
      return recovered('mul', subtract(multiply(a, c), multiply(b, d)), add(multiply(a, d), multiply(b, c)));
    case Token.Slash: {
      if (isRightReal) return result(divide(a, c), divide(b, c));
      if (part.kind !== 'float') {
        const norm = once(add(multiply(c, c), multiply(d, d)));
        return result(
          divide(add(multiply(a, c), multiply(b, d)), norm),
          divide(subtract(multiply(b, c), multiply(a, d)), norm),
        );
      }
      // Smith's method divides through by the larger of c and d, so that c² + d² cannot overflow.
      const magnitude = (value: Expression): Expression => operation(position, Op.FAbs, part, [value]);
      const swaps = once(infix(Token.Less)(magnitude(c), magnitude(d)));
      const [larger, smaller, x, y] = [
        choice(swaps, d, c),
        choice(swaps, c, d),
        choice(swaps, b, a),
        choice(swaps, a, b),
      ].map(once);
      const ratio = once(divide(smaller, larger));
      const scale = once(add(multiply(smaller, ratio), larger));
      const cross = once(multiply(x, ratio));
      return recovered(
        'div',
        divide(add(multiply(y, ratio), x), scale),
        divide(choice(swaps, subtract(cross, y), subtract(y, cross)), scale),
      );
    }
    default:
      return undefined;
  }
}
