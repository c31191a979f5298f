import type { Position } from '../source/source-map.ts';
import { binaryPrecedence, Token } from '../source/tokens.ts';
import { typeName } from './declarators.ts';
import { designators, initializerList } from './initializers.ts';
import type { Parser } from './parser.ts';
import { block } from './statements.ts';
import type { Association, ConditionalArm, Expression, TypeName } from './syntax.ts';

/** expression = assignment-expression ("," assignment-expression)* */
export function expression(parser: Parser): Expression {
  let left = assignmentExpression(parser);
  while (parser.at(Token.Comma)) {
    const { position } = parser;
    parser.advance();
    left = { kind: 'binary', position, operator: Token.Comma, left, right: assignmentExpression(parser) };
  }
  return left;
}

/** assignment-expression = conditional-expression (assignment-operator assignment-expression)? */
export function assignmentExpression(parser: Parser): Expression {
  const target = conditionalExpression(parser);
  const { kind: operator, position } = parser;
  if (operator < Token.Assign || operator > Token.BarAssign) return target;
  parser.advance();
  parser.nest();
  const value = assignmentExpression(parser);
  parser.unnest();
  return { kind: 'assignment', position, operator, target, value, isParenthesized: false };
}

/** conditional-expression = binary-expression ("?" expression? ":" binary-expression)* */
export function conditionalExpression(parser: Parser): Expression {
  let operand = binaryExpression(parser, 1);
  if (!parser.at(Token.Question)) return operand;
  parser.nest();
  const arms: ConditionalArm[] = [];
  while (parser.at(Token.Question)) {
    const { position } = parser;
    parser.advance();
    if (parser.at(Token.Colon)) parser.extension("'?:' without a middle operand");
    arms.push({ position, condition: operand, value: parser.at(Token.Colon) ? undefined : expression(parser) });
    parser.expect(Token.Colon);
    operand = binaryExpression(parser, 1);
  }
  parser.unnest();
  return { kind: 'conditional', position: arms[0].position, arms, otherwise: operand };
}

/**
 *     binary-expression = unary-expression (binary-operator unary-expression)*
 *
 * This is precedence climbing: it reads the operators that bind at least as tightly as `lowest`.
 */
function binaryExpression(parser: Parser, lowest: number): Expression {
  let left = unaryExpression(parser);
  for (
    let precedence = binaryPrecedence(parser.kind);
    precedence >= lowest;
    precedence = binaryPrecedence(parser.kind)
  ) {
    const { kind: operator, position } = parser;
    parser.advance();
    parser.nest();
    left = { kind: 'binary', position, operator, left, right: binaryExpression(parser, precedence + 1) };
    parser.unnest();
  }
  return left;
}

/**
 *     unary-expression = (primary-expression | parenthesized | special-form) postfix*
 *                      | ("&" | "*" | "+" | "-" | "~" | "!" | "++" | "--" | "__extension__") unary-expression
 *                      | ("sizeof" | "_Alignof" | "__alignof__") measured-operand
 *                      | ("__real__" | "__imag__") unary-expression
 *                      | "&&" name
 *                      | cast
 */
function unaryExpression(parser: Parser): Expression {
  const { kind, position } = parser;
  if (kind >= Token.Number && kind <= Token.Identifier) return postfixes(parser, primaryExpression(parser));
  parser.nest();
  let result: Expression;
  switch (kind) {
    case Token.LeftParenthesis:
      if (parser.startsSpecifiers(1)) result = cast(parser, position);
      else result = postfixes(parser, parenthesized(parser));
      break;
    case Token.Ampersand:
    case Token.Star:
    case Token.Plus:
    case Token.Minus:
    case Token.Tilde:
    case Token.Bang:
    case Token.Increment:
    case Token.Decrement:
      parser.advance();
      result = { kind: 'prefix', position, operator: kind, operand: unaryExpression(parser) };
      break;
    case Token.And:
      parser.advance();
      result = { kind: 'label-address', position, name: parser.name().name };
      break;
    case Token.Sizeof:
    case Token.Alignof:
    case Token.PreferredAlignof:
      parser.advance();
      result = { kind: 'measure', position, operator: kind, operand: measuredOperand(parser) };
      if (kind === Token.Alignof && !('specifiers' in result.operand))
        parser.unit.reporter.extension(position, "ISO C applies '_Alignof' only to types");
      break;
    case Token.Extension:
      parser.skipExtensionKeywords();
      result = unaryExpression(parser);
      break;
    case Token.ComplexPart: {
      const isImaginary = parser.text.startsWith('__imag');
      parser.advance();
      result = { kind: 'complex-part', position, isImaginary, operand: unaryExpression(parser) };
      break;
    }
    default:
      result = postfixes(
        parser,
        kind >= Token.Generic && kind <= Token.TypesCompatible ? specialForm(parser) : missing(parser),
      );
  }
  parser.unnest();
  return result;
}

/** cast = parenthesized-type (unary-expression | compound-literal) */
function cast(parser: Parser, position: Position): Expression {
  const type = parenthesizedType(parser);
  if (parser.at(Token.LeftBrace)) return compoundLiteral(parser, position, type);
  return { kind: 'cast', position, type, operand: unaryExpression(parser) };
}

/** compound-literal = initializer-list postfix* */
function compoundLiteral(parser: Parser, position: Position, type: TypeName): Expression {
  return postfixes(parser, { kind: 'compound-literal', position, type, initializer: initializerList(parser) });
}

/** parenthesized-type = "(" type-name ")" */
export function parenthesizedType(parser: Parser): TypeName {
  const { position } = parser;
  parser.expect(Token.LeftParenthesis);
  const type = typeName(parser);
  parser.close(Token.RightParenthesis, position);
  return type;
}

/** measured-operand = parenthesized-type compound-literal? | unary-expression */
function measuredOperand(parser: Parser): Expression | TypeName {
  const { position } = parser;
  if (!parser.at(Token.LeftParenthesis) || !parser.startsSpecifiers(1)) return unaryExpression(parser);
  const type = parenthesizedType(parser);
  return parser.at(Token.LeftBrace) ? compoundLiteral(parser, position, type) : type;
}

/** parenthesized = "(" (expression | block) ")" */
function parenthesized(parser: Parser): Expression {
  const { position } = parser;
  parser.advance();
  if (parser.at(Token.LeftBrace)) parser.extension('statement expressions');
  const inner: Expression = parser.at(Token.LeftBrace)
    ? { kind: 'statements', position, block: block(parser) }
    : expression(parser);
  parser.close(Token.RightParenthesis, position);
  return inner.kind === 'assignment' ? { ...inner, isParenthesized: true } : inner;
}

/** postfix = argument-list | "[" expression "]" | ("." | "->") name | "++" | "--" */
function postfixes(parser: Parser, primary: Expression): Expression {
  let operand = primary;
  for (let levels = 0; ; levels++) {
    const { kind, position } = parser;
    switch (kind) {
      case Token.LeftParenthesis:
        parser.nest();
        operand = { kind: 'call', position: operand.position, callee: operand, args: argumentList(parser) };
        break;
      case Token.LeftBracket:
        parser.nest();
        parser.advance();
        operand = { kind: 'index', position, base: operand, index: expression(parser) };
        parser.close(Token.RightBracket, position);
        break;
      case Token.Dot:
      case Token.Arrow:
        parser.nest();
        parser.advance();
        operand = {
          kind: 'member',
          position: parser.position,
          base: operand,
          name: parser.spelling,
          isArrow: kind === Token.Arrow,
        };
        if (!parser.accept(Token.Identifier)) parser.fail('the name of a member');
        break;
      case Token.Increment:
      case Token.Decrement:
        parser.nest();
        parser.advance();
        operand = { kind: 'postfix', position, operator: kind, operand };
        break;
      default:
        parser.unnest(levels);
        return operand;
    }
  }
}

/** argument-list = "(" (assignment-expression ("," assignment-expression)*)? ")" */
function argumentList(parser: Parser): Expression[] {
  const { position } = parser;
  const args: Expression[] = [];
  parser.advance();
  if (!parser.at(Token.RightParenthesis)) {
    do args.push(assignmentExpression(parser));
    while (parser.accept(Token.Comma));
  }
  parser.close(Token.RightParenthesis, position);
  return args;
}

/** primary-expression = name | number | character | strings */
function primaryExpression(parser: Parser): Expression {
  const { kind, position, spelling } = parser;
  if (kind === Token.String) return { kind: 'string', position, parts: parser.strings() };
  if (kind === Token.Stray) return missing(parser);
  parser.advance();
  if (kind === Token.Identifier) return { kind: 'name', position, name: spelling };
  return { kind: kind === Token.Number ? 'number' : 'character', position, spelling };
}

/** Reports a missing expression. Before `;`, `,` or `)` the parser can carry on without skipping anything. */
function missing(parser: Parser): Expression {
  if (![Token.Semicolon, Token.Comma, Token.RightParenthesis].includes(parser.kind)) parser.fail('an expression');
  parser.complain('an expression');
  return { kind: 'invalid', position: parser.position };
}

/**
 *     special-form = "_Generic" "(" assignment-expression "," associations ")"
 *                  | ("__builtin_va_arg" | "__builtin_convertvector") "(" assignment-expression "," type-name ")"
 *                  | "__builtin_types_compatible_p" "(" type-name "," type-name ")"
 *                  | "__builtin_offsetof" "(" type-name "," name designator* ")"
 */
function specialForm(parser: Parser): Expression {
  const { kind, position } = parser;
  if (kind !== Token.Generic && kind < Token.VaArg) return missing(parser);
  parser.advance();
  const opening = parser.position;
  parser.expect(Token.LeftParenthesis);
  let result: Expression;
  if (kind === Token.Generic || kind === Token.VaArg || kind === Token.ConvertVector) {
    const first = assignmentExpression(parser);
    parser.expect(Token.Comma);
    if (kind === Token.VaArg) result = { kind: 'va-arg', position, list: first, type: typeName(parser) };
    else if (kind === Token.ConvertVector)
      result = { kind: 'convert-vector', position, operand: first, type: typeName(parser) };
    else result = { kind: 'generic', position, control: first, associations: associations(parser) };
  } else {
    const type = typeName(parser);
    parser.expect(Token.Comma);
    if (kind === Token.TypesCompatible)
      result = { kind: 'types-compatible', position, left: type, right: typeName(parser) };
    else
      result = {
        kind: 'offsetof',
        position,
        type,
        path: [{ kind: 'field', ...parser.name() }, ...designators(parser)],
      };
  }
  parser.close(Token.RightParenthesis, opening);
  return result;
}

/**
 *     associations = association ("," association)*
 *     association  = (type-name | "default") ":" assignment-expression
 */
function associations(parser: Parser): Association[] {
  const found: Association[] = [];
  do {
    const { position } = parser;
    const type = parser.accept(Token.Default) ? undefined : typeName(parser);
    parser.expect(Token.Colon);
    found.push({ position, type, value: assignmentExpression(parser) });
  } while (parser.accept(Token.Comma));
  return found;
}
