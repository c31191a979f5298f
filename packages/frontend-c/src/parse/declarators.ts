import { NO_NAME } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { attributes, startsAttributes } from './attributes.ts';
import { assignmentExpression } from './expressions.ts';
import type { Parser } from './parser.ts';
import { looksLikeUnknownType, qualifierOf, specifiers } from './specifiers.ts';
import {
  type ArrayDerivation,
  type Attribute,
  type Declarator,
  type Derivation,
  type FunctionDerivation,
  type Name,
  NONE,
  type TypeName,
} from './syntax.ts';

/** Whether a declarator has a name. */
type Naming = 'required' | 'optional' | 'forbidden';

/**
 *     type-name = specifiers declarator
 *
 * A parameter is read as a type name whose declarator may have a name.
 */
export function typeName(parser: Parser, naming: Naming = 'forbidden'): TypeName {
  const { position, index } = parser;
  const specified = specifiers(parser);
  if (parser.index === index) parser.fail('a type');
  return { kind: 'type-name', position, specifiers: specified, declarator: declarator(parser, naming) };
}

/** declarator = derivations attributes */
export function declarator(parser: Parser, naming: Naming): Declarator {
  const derivations: Derivation[] = [];
  const { name, position } = derive(parser, naming, derivations);
  return {
    name,
    position,
    derivations,
    attributes: attributes(parser),
    assemblyName: undefined,
    bitWidth: undefined,
    initializer: undefined,
  };
}

/**
 *     derivations = attributes pointer* ("(" derivations attributes ")" | name)? (array-suffix | function-suffix)*
 *
 * Pointers apply first, then the suffixes from right to left, then whatever is in parentheses. So `*(*f[2])(void)`
 * gives pointer, function, pointer, array: `f` is an array of pointers to functions that return a pointer.
 */
function derive(parser: Parser, naming: Naming, derivations: Derivation[]): Name {
  let levels = 1;
  parser.nest();
  addAttributes(parser, attributes(parser), derivations);
  for (; parser.at(Token.Star); levels++) {
    parser.nest();
    pointer(parser, derivations);
  }
  const { position } = parser;
  let name: Name = { name: NO_NAME, position };
  const suffixStart = derivations.length;
  if (parser.at(Token.LeftParenthesis) && (naming === 'required' || opensDeclarator(parser))) {
    parser.advance();
    name = derive(parser, naming, derivations);
    addAttributes(parser, attributes(parser), derivations);
    parser.close(Token.RightParenthesis, position);
  } else if (naming === 'required' || (naming === 'optional' && parser.at(Token.Identifier))) name = parser.name();
  for (; parser.at(Token.LeftParenthesis) || (parser.at(Token.LeftBracket) && !startsAttributes(parser)); levels++) {
    parser.nest();
    derivations.splice(suffixStart, 0, parser.at(Token.LeftBracket) ? arraySuffix(parser) : functionSuffix(parser));
  }
  parser.unnest(levels);
  return name;
}

function addAttributes(parser: Parser, found: readonly Attribute[], derivations: Derivation[]): void {
  if (found.length > 0) derivations.push({ kind: 'attributes', position: parser.position, attributes: found });
}

/** pointer = "*" (qualifier | attributes)* */
function pointer(parser: Parser, derivations: Derivation[]): void {
  const { position } = parser;
  let qualifiers = 0;
  parser.advance();
  let found = attributes(parser);
  while (qualifierOf(parser.kind) !== 0) {
    qualifiers |= qualifierOf(parser.kind);
    parser.advance();
    found = attributes(parser, found);
  }
  derivations.push({ kind: 'pointer', position, qualifiers });
  addAttributes(parser, found, derivations);
}

/** Where the name may be left out, a parenthesis opens either a declarator or parameters (C11 6.7.6.3p11). */
function opensDeclarator(parser: Parser): boolean {
  let ahead = 1;
  while (parser.peek(ahead) === Token.Convention || parser.peek(ahead) === Token.Attribute) {
    if (parser.peek(ahead++) === Token.Convention) continue;
    let depth = 0;
    do {
      const kind = parser.peek(ahead++);
      if (kind === Token.End) return false;
      depth += Number(kind === Token.LeftParenthesis) - Number(kind === Token.RightParenthesis);
    } while (depth > 0);
  }
  const next = parser.peek(ahead);
  return next !== Token.RightParenthesis && next !== Token.Ellipsis && !parser.startsSpecifiers(ahead);
}

/** array-suffix = "[" ("static" | qualifier)* ("*" | assignment-expression)? "]" */
function arraySuffix(parser: Parser): ArrayDerivation {
  const { position } = parser;
  let qualifiers = 0;
  let isStatic = false;
  for (parser.advance(); parser.at(Token.Static) || qualifierOf(parser.kind) !== 0; parser.advance()) {
    isStatic ||= parser.at(Token.Static);
    qualifiers |= qualifierOf(parser.kind);
  }
  const isStar = parser.peek(1) === Token.RightBracket && parser.accept(Token.Star);
  const length = parser.at(Token.RightBracket) && !isStatic ? undefined : assignmentExpression(parser);
  parser.close(Token.RightBracket, position);
  return { kind: 'array', position, length, qualifiers, isStatic, isStar };
}

/**
 *     function-suffix = "(" (name ("," name)*)? ")"
 *                     | "(" (type-name ",")* (type-name | "...") ")"
 */
function functionSuffix(parser: Parser): FunctionDerivation {
  const { position } = parser;
  parser.advance();
  const isPrototype = parser.at(Token.Identifier)
    ? parser.isTypeName(0) || looksLikeUnknownType(parser)
    : !parser.at(Token.RightParenthesis);
  if (!isPrototype) {
    const names: Name[] = [];
    if (parser.at(Token.Identifier)) {
      do names.push(parser.name());
      while (parser.accept(Token.Comma));
    }
    parser.close(Token.RightParenthesis, position);
    const parameters = names.length === 0 && parser.unit.dialect.year === 2023 ? NONE : undefined;
    return { kind: 'function', position, parameters, isVariadic: false, names };
  }
  const parameters: TypeName[] = [];
  let isVariadic = false;
  parser.names.enter();
  do {
    isVariadic = parser.accept(Token.Ellipsis);
    if (isVariadic && parameters.length === 0) parser.needsC23("'...' without a parameter before it");
    if (isVariadic) break;
    const parameter = typeName(parser, 'optional');
    if (parameter.declarator.name !== NO_NAME) parser.names.set(parameter.declarator.name, false);
    parameters.push(parameter);
  } while (parser.accept(Token.Comma));
  parser.names.leave();
  parser.close(Token.RightParenthesis, position);
  return { kind: 'function', position, parameters, isVariadic, names: NONE };
}

/** The derivation that gives a declarator's name its type. */
export function outermostDerivation({ derivations }: Declarator): Derivation | undefined {
  let index = derivations.length - 1;
  while (index >= 0 && derivations[index].kind === 'attributes') index--;
  return index < 0 ? undefined : derivations[index];
}
