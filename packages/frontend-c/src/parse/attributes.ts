import { readsArguments } from '../source/attribute-names.ts';
import { Token } from '../source/tokens.ts';
import { assignmentExpression } from './expressions.ts';
import type { Parser } from './parser.ts';
import { type Attribute, type Expression, NONE } from './syntax.ts';

export function startsAttributes(parser: Parser): boolean {
  const { kind } = parser;
  return (
    kind === Token.Attribute || kind === Token.Convention || (kind === Token.LeftBracket && parser.peek(1) === kind)
  );
}

/**
 *     attributes = ("__attribute__" "((" list "))" | "[[" list "]]" | "__declspec" "(" list ")" | convention)*
 *     list       = attribute? ("," attribute?)*
 *     convention = "__cdecl" | "__stdcall" | ...
 *
 * Gives `earlier` followed by the attributes that it reads.
 */
export function attributes(parser: Parser, earlier: readonly Attribute[] = NONE): readonly Attribute[] {
  if (!startsAttributes(parser)) return earlier;
  const found = [...earlier];
  while (startsAttributes(parser)) {
    const { kind, position, text } = parser;
    if (kind !== Token.LeftBracket) parser.advance();
    if (kind === Token.Convention) {
      found.push({ name: text.slice(2), args: NONE, position, isKeyword: true });
      continue;
    }
    const opening = kind === Token.LeftBracket ? kind : Token.LeftParenthesis;
    const brackets = text === '__declspec' ? 1 : 2;
    for (let count = 0; count < brackets; count++) parser.expect(opening);
    do if (parser.kind >= Token.Identifier) found.push(attribute(parser));
    while (parser.accept(Token.Comma));
    for (let count = 0; count < brackets; count++) parser.expect(opening + 1);
  }
  return found;
}

/** attribute = (name "::")? name ("(" (argument ("," argument)*)? ")")? */
function attribute(parser: Parser): Attribute {
  if (parser.peek(1) === Token.Colon && parser.peek(2) === Token.Colon)
    for (let skip = 0; skip < 3; skip++) parser.advance();
  const { position, text } = parser;
  const name = text.replace(/^__(.+?)(__)?$/, '$1');
  parser.advance();
  const args: Expression[] = [];
  if (parser.accept(Token.LeftParenthesis)) {
    if (!readsArguments(name)) skipBalanced(parser);
    else if (!parser.at(Token.RightParenthesis)) {
      do args.push(argument(parser));
      while (parser.accept(Token.Comma));
    }
    parser.expect(Token.RightParenthesis);
  }
  return { name, args, position };
}

/**
 *     argument = name | assignment-expression
 *
 * A word such as the `byte` of `mode(byte)` is a name even if it is also a type.
 */
function argument(parser: Parser): Expression {
  return parser.isTypeName(0) ? { kind: 'name', ...parser.name() } : assignmentExpression(parser);
}

function skipBalanced(parser: Parser): void {
  for (let depth = 0; !parser.at(Token.End); parser.advance()) {
    if (parser.at(Token.LeftParenthesis)) depth++;
    if (parser.at(Token.RightParenthesis) && depth-- === 0) return;
  }
}
