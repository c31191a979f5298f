import { Token } from './tokens.ts';

/** A binary operator on unbounded integers. */
export function applyExactly(operator: Token, left: bigint, right: bigint): bigint | boolean {
  switch (operator) {
    case Token.Star:
      return left * right;
    case Token.Slash:
      return left / right;
    case Token.Percent:
      return left % right;
    case Token.Plus:
      return left + right;
    case Token.Minus:
      return left - right;
    case Token.ShiftLeft:
      return left << right;
    case Token.ShiftRight:
      return left >> right;
    case Token.Ampersand:
      return left & right;
    case Token.Caret:
      return left ^ right;
    case Token.Bar:
      return left | right;
    case Token.Less:
      return left < right;
    case Token.Greater:
      return left > right;
    case Token.LessEqual:
      return left <= right;
    case Token.GreaterEqual:
      return left >= right;
    case Token.Equal:
      return left === right;
    case Token.NotEqual:
      return left !== right;
    case Token.And:
      return left !== 0n && right !== 0n;
    default:
      return left !== 0n || right !== 0n;
  }
}
