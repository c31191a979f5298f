import { Token } from '../source/tokens.ts';
import { assignmentExpression, conditionalExpression } from './expressions.ts';
import type { Parser } from './parser.ts';
import type { Designated, Designator, Initializer, InitializerList } from './syntax.ts';

/** initializer = initializer-list | assignment-expression */
export function initializer(parser: Parser): Initializer {
  return parser.at(Token.LeftBrace) ? initializerList(parser) : assignmentExpression(parser);
}

/** initializer-list = "{" (item ("," item)* ","?)? "}" */
export function initializerList(parser: Parser): InitializerList {
  const { position } = parser;
  const items: (Initializer | Designated)[] = [];
  parser.nest();
  parser.advance();
  if (parser.at(Token.RightBrace)) parser.needsC23('empty initializers');
  while (!parser.at(Token.RightBrace)) {
    items.push(item(parser));
    if (!parser.accept(Token.Comma)) break;
  }
  parser.close(Token.RightBrace, position);
  parser.unnest();
  return { kind: 'list', position, items };
}

/**
 *     item = (designator+ "=")? initializer
 *
 * GNU C also has `name: value` and `[index] value`, from before C99.
 */
function item(parser: Parser): Initializer | Designated {
  const { kind, position } = parser;
  if (kind === Token.Identifier && parser.peek(1) === Token.Colon) {
    parser.extension("designators with ':'");
    const field: Designator = { kind: 'field', ...parser.name() };
    parser.advance();
    return { kind: 'designated', position, path: [field], value: initializer(parser) };
  }
  if (kind !== Token.Dot && kind !== Token.LeftBracket) return initializer(parser);
  const path = designators(parser);
  if (kind === Token.Dot || path.length > 1) parser.expect(Token.Assign);
  else if (!parser.accept(Token.Assign)) parser.extension("designators without '='");
  return { kind: 'designated', position, path, value: initializer(parser) };
}

/** designator = "." name | "[" conditional-expression ("..." conditional-expression)? "]" */
export function designators(parser: Parser): Designator[] {
  const path: Designator[] = [];
  for (;;) {
    const { position } = parser;
    if (parser.accept(Token.Dot)) path.push({ kind: 'field', ...parser.name() });
    else if (parser.accept(Token.LeftBracket)) {
      const first = conditionalExpression(parser);
      if (parser.at(Token.Ellipsis)) parser.extension('ranges of elements');
      path.push({
        kind: 'element',
        position,
        first,
        last: parser.accept(Token.Ellipsis) ? conditionalExpression(parser) : undefined,
      });
      parser.close(Token.RightBracket, position);
    } else return path;
  }
}
