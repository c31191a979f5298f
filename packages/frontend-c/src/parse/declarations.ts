import { NO_NAME } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { attributes } from './attributes.ts';
import { declarator, outermostDerivation } from './declarators.ts';
import { conditionalExpression } from './expressions.ts';
import { initializer } from './initializers.ts';
import type { Parser } from './parser.ts';
import { specifiers } from './specifiers.ts';
import { assembly, blockInScope } from './statements.ts';
import type {
  Declaration,
  Declarator,
  ExternalDeclaration,
  FunctionDefinition,
  FunctionDerivation,
  Specifiers,
  StaticAssertion,
} from './syntax.ts';

/**
 *     translation-unit = (external-declaration | ";")*
 *
 * Gives the next declaration, or `undefined` at the end of the file. Each is checked and lowered before the next is
 * read, so its syntax tree can soon be collected.
 */
export function parseExternalDeclaration(parser: Parser): ExternalDeclaration | undefined {
  while (!parser.at(Token.End)) {
    parser.unit.reporter.allowsExtensions = false;
    parser.skipExtensionKeywords();
    if (parser.at(Token.Semicolon)) parser.extension("lone ';' outside a function");
    if (parser.accept(Token.Semicolon)) continue;
    const found = parser.recovering(externalDeclaration);
    if (found) return found;
  }
  return undefined;
}

/** external-declaration = assembly | static-assertion | declaration-or-definition */
function externalDeclaration(parser: Parser): ExternalDeclaration {
  const { kind } = parser;
  if (kind === Token.Asm) return assembly(parser);
  if (kind === Token.StaticAssert) return staticAssertion(parser);
  const mayOmitType = [Token.Identifier, Token.Star, Token.LeftParenthesis, Token.LeftBracket].includes(kind);
  if (!mayOmitType && kind < Token.Typedef) parser.fail('a declaration');
  return declarationOrDefinition(parser);
}

/** declaration = static-assertion | declaration-or-definition, where a definition is an error */
export function declaration(parser: Parser): Declaration | StaticAssertion {
  if (parser.at(Token.StaticAssert)) return staticAssertion(parser);
  const found = declarationOrDefinition(parser);
  if (found.kind === 'declaration') return found;
  parser.unit.reporter.error(found.position, 'unsupported', 'nested functions are not supported', {
    message: "if this function is meant to stand alone, a '}' is missing before it",
  });
  return {
    kind: 'declaration',
    position: found.position,
    specifiers: found.specifiers,
    declarators: [found.declarator],
  };
}

/**
 *     declaration-or-definition = specifiers (init-declarator ("," init-declarator)*)? ";"
 *                               | specifiers declarator function-definition
 *     init-declarator           = declarator ("asm" "(" strings ")" attributes)? ("=" initializer)?
 */
function declarationOrDefinition(parser: Parser): Declaration | FunctionDefinition {
  const { visibility } = parser.pragmas.at(parser.index);
  const specified = specifiers(parser);
  specified.visibility = visibility;
  const declarators: Declarator[] = [];
  if (!parser.at(Token.Semicolon)) {
    do {
      const declared = declarator(parser, 'required');
      refuseStrayCharacters(parser, declared);
      parser.names.set(declared.name, specified.storage === Token.Typedef);
      const derivation = outermostDerivation(declared);
      if (declarators.length === 0 && derivation?.kind === 'function' && startsBody(parser, derivation)) {
        return functionDefinition(parser, specified, declared, derivation);
      }
      if (parser.accept(Token.Asm)) {
        parser.expect(Token.LeftParenthesis);
        declared.assemblyName = parser.stringText();
        parser.expect(Token.RightParenthesis);
        declared.attributes = attributes(parser, declared.attributes);
      }
      if (parser.accept(Token.Assign)) declared.initializer = initializer(parser);
      declarators.push(declared);
    } while (parser.accept(Token.Comma));
  }
  parser.expectSemicolon('the declaration');
  return { kind: 'declaration', position: specified.position, specifiers: specified, declarators };
}

/** The lexer accepts any non-ASCII character in a name, so this catches a word processor's quotes and dashes. */
function refuseStrayCharacters(parser: Parser, { name, position }: Declarator): void {
  const text = parser.unit.spellings.text(name);
  if (text.length === parser.unit.spellings.length(name)) return;
  const [stray] = /[^\p{XID_Continue}$\\\ufffd]/u.exec(text) ?? [];
  if (stray) parser.error(position, `'${stray}' cannot be part of a name`);
}

function startsBody(parser: Parser, { names }: FunctionDerivation): boolean {
  return parser.at(Token.LeftBrace) || (names.length > 0 && parser.startsSpecifiers(0));
}

/**
 *     function-definition = declaration* block
 *
 * The declarations give the types of the parameters of an old-style definition.
 */
function functionDefinition(
  parser: Parser,
  specified: Specifiers,
  declared: Declarator,
  derivation: FunctionDerivation,
): FunctionDefinition {
  parser.nest();
  parser.names.enter();
  for (const { name } of derivation.parameters?.map((parameter) => parameter.declarator) ?? derivation.names) {
    if (name !== NO_NAME) parser.names.set(name, false);
  }
  const oldStyleParameters: Declaration[] = [];
  while (parser.startsSpecifiers(0)) {
    const parameters = declaration(parser);
    if (parameters.kind === 'declaration') oldStyleParameters.push(parameters);
  }
  const { pragmas } = parser;
  const { accessesFloatEnvironment, floatAccessCount, target } = pragmas.at(parser.index);
  const body = blockInScope(parser);
  // What a pragma inside the body says ends with the body (C11 7.6.1).
  pragmas.at(parser.index - 1).accessesFloatEnvironment = accessesFloatEnvironment;
  parser.names.leave();
  parser.unnest();
  return {
    kind: 'function-definition',
    position: declared.position,
    specifiers: specified,
    declarator: declared,
    oldStyleParameters,
    body,
    target,
    accessesFloatEnvironment: accessesFloatEnvironment || pragmas.floatAccessCount > floatAccessCount,
  };
}

/**
 *     member-declaration = static-assertion | specifiers (member ("," member)*)? ";"
 *     member             = (declarator | declarator? ":" conditional-expression) attributes
 */
export function memberDeclaration(parser: Parser): Declaration | StaticAssertion {
  parser.skipExtensionKeywords();
  if (parser.at(Token.StaticAssert)) return staticAssertion(parser);
  const { index } = parser;
  const specified = specifiers(parser);
  if (parser.index === index) parser.fail('the type of a member');
  const declarators: Declarator[] = [];
  if (!parser.at(Token.Semicolon)) {
    do {
      const declared = declarator(parser, parser.at(Token.Colon) ? 'forbidden' : 'required');
      if (parser.accept(Token.Colon)) declared.bitWidth = conditionalExpression(parser);
      declared.attributes = attributes(parser, declared.attributes);
      declarators.push(declared);
    } while (parser.accept(Token.Comma));
  }
  if (!parser.at(Token.RightBrace)) parser.expectSemicolon('the member');
  else parser.unit.reporter.warning(parser.position, 'syntax', "no ';' after the last member");
  return { kind: 'declaration', position: specified.position, specifiers: specified, declarators };
}

/** static-assertion = "_Static_assert" "(" conditional-expression ("," strings)? ")" ";" */
function staticAssertion(parser: Parser): StaticAssertion {
  const { position } = parser;
  parser.advance();
  parser.expect(Token.LeftParenthesis);
  const condition = conditionalExpression(parser);
  if (!parser.at(Token.Comma)) parser.needsC23('static assertions without a message');
  const message = parser.accept(Token.Comma) ? parser.stringText() : undefined;
  parser.expect(Token.RightParenthesis);
  parser.expectSemicolon('the assertion');
  return { kind: 'static-assertion', position, condition, message };
}
