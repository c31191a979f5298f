import { isAccepted } from '../source/attribute-names.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { attributes, startsAttributes } from './attributes.ts';
import { declaration } from './declarations.ts';
import { conditionalExpression, expression } from './expressions.ts';
import type { Parser } from './parser.ts';
import { looksLikeUnknownType } from './specifiers.ts';
import type {
  Assembly,
  AssemblyOperand,
  Attribute,
  Block,
  Branch,
  Expression,
  If,
  Label,
  Loop,
  Name,
  Statement,
} from './syntax.ts';

/** block = "{" block-item* "}" */
export function block(parser: Parser): Block {
  parser.names.enter();
  const found = blockInScope(parser);
  parser.names.leave();
  return found;
}

/** A function's body shares the scope of its parameters. */
export function blockInScope(parser: Parser): Block {
  const { position } = parser;
  const items: Statement[] = [];
  parser.expect(Token.LeftBrace);
  while (!parser.at(Token.RightBrace) && !parser.at(Token.End)) {
    const start = parser.position;
    const item = parser.recovering(blockItem);
    items.push(item ?? { kind: 'expression', position: start, expression: { kind: 'invalid', position: start } });
  }
  const end = parser.position;
  parser.close(Token.RightBrace, position);
  return { kind: 'block', position, items, end };
}

function startsLabel(parser: Parser): boolean {
  const { kind } = parser;
  return kind === Token.Identifier ? parser.peek(1) === Token.Colon : kind === Token.Case || kind === Token.Default;
}

function startsDeclaration(parser: Parser): boolean {
  const { kind } = parser;
  if (kind === Token.Identifier) return parser.isTypeName(0) ? !startsLabel(parser) : looksLikeUnknownType(parser);
  return kind >= Token.Typedef || kind === Token.StaticAssert;
}

/** Skips attributes such as `fallthrough`, but leaves those before a declaration or a `return` to be read with it. */
function skipStatementAttributes(parser: Parser): Token {
  const { index, kind } = parser;
  const found = attributes(parser);
  const next = parser.kind;
  if (!startsDeclaration(parser) && next !== Token.Return) {
    warnOfUnknown(parser, found);
    return next;
  }
  parser.index = index;
  parser.kind = kind;
  return next;
}

function warnOfUnknown({ unit }: Parser, written: readonly Attribute[]): void {
  for (const { name, position } of written)
    if (!isAccepted(name)) unit.reporter.warning(position, 'attributes', `the attribute '${name}' is ignored`);
}

/** block-item = declaration | statement */
function blockItem(parser: Parser): Statement {
  parser.skipExtensionKeywords();
  if (startsAttributes(parser) && skipStatementAttributes(parser) === Token.Return) return statement(parser);
  return startsDeclaration(parser) || startsAttributes(parser) ? declaration(parser) : statement(parser, true);
}

/** statement = labeled-statement | unlabeled-statement */
function statement(parser: Parser, isInBlock = false): Statement {
  parser.nest();
  // From C99 on, a selection or iteration statement is a block, and so is each of its substatements (C11 6.8.4, 6.8.5).
  const isScope = (!isInBlock || isControlKeyword(parser.kind)) && parser.unit.dialect.year !== 1989;
  if (isScope) parser.names.enter();
  const found = startsLabel(parser) ? labeledStatement(parser, isInBlock) : unlabeledStatement(parser);
  if (isScope) parser.names.leave();
  parser.unnest();
  return found;
}

function isControlKeyword(kind: Token): boolean {
  return kind === Token.If || kind === Token.Switch || kind === Token.While || kind === Token.Do;
}

/**
 *     labeled-statement = (label ":" attributes)+ statement
 *
 * In a block, C23 also lets a declaration or the closing brace follow the labels.
 */
function labeledStatement(parser: Parser, isInBlock: boolean): Statement {
  const { position } = parser;
  const labels: Label[] = [];
  while (startsLabel(parser)) {
    labels.push(label(parser));
    parser.expect(Token.Colon);
    if (startsAttributes(parser)) skipStatementAttributes(parser);
  }
  if (parser.at(Token.RightBrace) || startsDeclaration(parser)) parser.needsC23('labels without a statement');
  if (isInBlock && parser.at(Token.RightBrace))
    return { kind: 'labeled', position, labels, body: { kind: 'empty', position } };
  return { kind: 'labeled', position, labels, body: isInBlock ? blockItem(parser) : statement(parser) };
}

/** label = name | "default" | "case" conditional-expression ("..." conditional-expression)? */
function label(parser: Parser): Label {
  const { kind, position, spelling } = parser;
  parser.advance();
  if (kind === Token.Identifier) return { kind: 'label', position, name: spelling };
  if (kind === Token.Default) return { kind: 'default', position };
  const first = conditionalExpression(parser);
  if (parser.at(Token.Ellipsis)) parser.extension('case ranges');
  return {
    kind: 'case',
    position,
    first,
    last: parser.accept(Token.Ellipsis) ? conditionalExpression(parser) : undefined,
  };
}

/**
 *     unlabeled-statement = block | ";" | if-statement | do-statement | for-statement | assembly
 *                         | ("while" | "switch") "(" expression ")" statement
 *                         | simple-statement ";" | attributed-statement | expression-statement
 */
function unlabeledStatement(parser: Parser): Statement {
  const { kind, position } = parser;
  switch (kind) {
    case Token.LeftBrace:
      return block(parser);
    case Token.Semicolon:
      parser.advance();
      return { kind: 'empty', position };
    case Token.If:
      return ifStatement(parser);
    case Token.While: {
      parser.advance();
      const condition = parenthesizedExpression(parser);
      return {
        kind: 'loop',
        position,
        setup: undefined,
        condition,
        step: undefined,
        body: statement(parser),
        testsFirst: true,
      };
    }
    case Token.Do:
      return doStatement(parser, position);
    case Token.For:
      return forStatement(parser, position);
    case Token.Switch:
      parser.advance();
      return { kind: 'switch', position, value: parenthesizedExpression(parser), body: statement(parser) };
    case Token.Goto:
    case Token.Break:
    case Token.Continue:
    case Token.Return:
    case Token.Label: {
      parser.advance();
      const found = simpleStatement(parser, kind, position);
      parser.expectSemicolon('the statement');
      return found;
    }
    case Token.Asm:
      return assembly(parser);
    case Token.Else:
      parser.error(position, "'else' without an 'if' before it");
      parser.advance();
      return statement(parser);
    default:
      return startsAttributes(parser) ? attributedStatement(parser) : expressionStatement(parser);
  }
}

/** attributed-statement = attributes statement */
function attributedStatement(parser: Parser): Statement {
  const written = attributes(parser);
  warnOfUnknown(parser, written);
  const isTailCall = written.some(({ name }) => name === 'musttail');
  const found = statement(parser);
  return found.kind === 'return' ? { ...found, isTailCall } : found;
}

/** expression-statement = expression ";" */
function expressionStatement(parser: Parser): Statement {
  const { position } = parser;
  if (startsDeclaration(parser)) parser.fail('a statement, not a declaration,');
  const found = expression(parser);
  parser.expectSemicolon('the expression');
  return { kind: 'expression', position, expression: found };
}

/**
 *     simple-statement = "goto" (name | "*" expression) | "break" | "continue" | "return" expression?
 *                      | "__label__" name ("," name)*
 */
function simpleStatement(parser: Parser, keyword: Token, position: Position): Statement {
  switch (keyword) {
    case Token.Goto:
      if (parser.at(Token.Star)) parser.extension('computed goto');
      if (parser.accept(Token.Star)) return { kind: 'computed-goto', position, target: expression(parser) };
      return { kind: 'goto', ...parser.name() };
    case Token.Return:
      return {
        kind: 'return',
        position,
        value: parser.at(Token.Semicolon) ? undefined : expression(parser),
        isTailCall: false,
      };
    case Token.Label: {
      const names: Name[] = [];
      do names.push(parser.name());
      while (parser.accept(Token.Comma));
      return { kind: 'local-labels', position, names };
    }
    default:
      return { kind: keyword === Token.Break ? 'break' : 'continue', position };
  }
}

function parenthesizedExpression(parser: Parser): Expression {
  const { position } = parser;
  parser.expect(Token.LeftParenthesis);
  const found = expression(parser);
  parser.close(Token.RightParenthesis, position);
  return found;
}

/**
 *     if-statement = "if" "(" expression ")" statement ("else" statement)?
 *
 * A chain of `else if` is read in a loop, so that its length does not count as nesting.
 */
function ifStatement(parser: Parser): If {
  const branches: Branch[] = [];
  let otherwise: Statement | undefined;
  while (parser.at(Token.If)) {
    const { position } = parser;
    parser.advance();
    branches.push({ position, condition: parenthesizedExpression(parser), body: statement(parser) });
    if (!parser.accept(Token.Else)) break;
    if (!parser.at(Token.If)) {
      otherwise = statement(parser);
      break;
    }
  }
  return { kind: 'if', position: branches[0].position, branches, otherwise };
}

/** do-statement = "do" statement "while" "(" expression ")" ";" */
function doStatement(parser: Parser, position: Position): Loop {
  parser.advance();
  const body = statement(parser);
  if (!parser.accept(Token.While)) parser.fail("'while'");
  const condition = parenthesizedExpression(parser);
  parser.expectSemicolon('the do-while statement');
  return { kind: 'loop', position, setup: undefined, condition, step: undefined, body, testsFirst: false };
}

/** for-statement = "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement */
function forStatement(parser: Parser, position: Position): Loop {
  parser.advance();
  const opening = parser.position;
  parser.expect(Token.LeftParenthesis);
  parser.names.enter();
  parser.skipExtensionKeywords();
  let setup: Statement | undefined;
  if (startsDeclaration(parser) || startsAttributes(parser)) setup = declaration(parser);
  else if (!parser.accept(Token.Semicolon)) setup = expressionStatement(parser);
  const condition = parser.at(Token.Semicolon) ? undefined : expression(parser);
  parser.expect(Token.Semicolon);
  const step = parser.at(Token.RightParenthesis) ? undefined : expression(parser);
  parser.close(Token.RightParenthesis, opening);
  const body = statement(parser);
  parser.names.leave();
  return { kind: 'loop', position, setup, condition, step, body, testsFirst: true, end: parser.previousPosition };
}

/**
 *     assembly = "asm" ("volatile" | "inline")* "(" strings section? section? section? ")" ";"
 *
 * The sections list the outputs, the inputs and the clobbers.
 */
export function assembly(parser: Parser): Assembly {
  const { position } = parser;
  let isVolatile = false;
  for (
    parser.advance();
    parser.at(Token.Volatile) || parser.at(Token.Inline) || parser.at(Token.Goto);
    parser.advance()
  ) {
    if (parser.at(Token.Goto)) parser.refuse(parser.position, "'asm goto' is not supported");
    isVolatile ||= parser.at(Token.Volatile);
  }
  if (parser.at(Token.LeftBrace)) parser.refuse(position, 'assembly in braces is not supported: write asm("...")');
  parser.expect(Token.LeftParenthesis);
  const template = parser.stringText();
  const isExtended = parser.at(Token.Colon);
  const outputs = assemblySection(parser, assemblyOperand);
  const inputs = assemblySection(parser, assemblyOperand);
  const clobbers = assemblySection(parser, () => parser.stringText());
  parser.expect(Token.RightParenthesis);
  parser.expectSemicolon('the asm statement');
  return { kind: 'assembly', position, template, isExtended, isVolatile, outputs, inputs, clobbers };
}

/** section = ":" (item ("," item)*)? */
function assemblySection<Item>(parser: Parser, item: (parser: Parser) => Item): Item[] {
  const items: Item[] = [];
  if (parser.accept(Token.Colon) && !parser.at(Token.Colon) && !parser.at(Token.RightParenthesis)) {
    do items.push(item(parser));
    while (parser.accept(Token.Comma));
  }
  return items;
}

/** assembly-operand = ("[" name "]")? strings "(" expression ")" */
function assemblyOperand(parser: Parser): AssemblyOperand {
  const { position } = parser;
  let name: string | undefined;
  if (parser.accept(Token.LeftBracket)) {
    name = parser.unit.spellings.text(parser.name().name);
    parser.expect(Token.RightBracket);
  }
  return { position, name, constraint: parser.stringText(), value: parenthesizedExpression(parser) };
}
