import { NO_NAME, type Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { attributes, startsAttributes } from './attributes.ts';
import { memberDeclaration } from './declarations.ts';
import { typeName } from './declarators.ts';
import { conditionalExpression, expression, parenthesizedType } from './expressions.ts';
import type { Parser } from './parser.ts';
import {
  type Declaration,
  type Enumerator,
  type EnumSpecifier,
  type Expression,
  NONE,
  Qualifier,
  type RecordSpecifier,
  type Specifiers,
  type StaticAssertion,
  type TypeName,
  type TypeSpecifier,
} from './syntax.ts';

/** Type keywords are summed, with a 2-bit counter for each, so that `long int long` equals `long long int`. */
export function keywordWeight(keyword: Token): number {
  return 1 << (2 * (keyword - Token.Void));
}

/** 0 for a token that is not a qualifier. */
export function qualifierOf(kind: Token): number {
  return kind >= Token.Const && kind <= Token.Atomic ? 1 << (kind - Token.Const) : 0;
}

/**
 *     specifiers = (storage-class | qualifier | "inline" | "_Noreturn" | "_Alignas" type-or-expression
 *                   | type-keyword | typedef-name | type-specifier | attributes)*
 */
export function specifiers(parser: Parser): Specifiers {
  const found: Specifiers = {
    position: parser.position,
    storage: Token.End,
    isThreadLocal: false,
    isConstexpr: false,
    isInline: false,
    isNoreturn: false,
    qualifiers: 0,
    keywords: 0,
    type: undefined,
    alignments: NONE,
    attributes: NONE,
    visibility: undefined,
  };
  for (;;) {
    const { kind, position } = parser;
    if (kind >= Token.Void) {
      const isFull = (found.keywords & (3 * keywordWeight(kind))) === 3 * keywordWeight(kind);
      if (found.type && !(kind === Token.Complex && found.type.kind === 'typedef-name')) twoTypes(parser);
      else if (!isFull) found.keywords += keywordWeight(kind);
      parser.advance();
    } else if (kind === Token.Identifier) {
      if (found.type || (found.keywords !== 0 && !isComplexFloatN(parser, found))) return found;
      if (parser.isTypeName(0)) found.type = { kind: 'typedef-name', position, name: parser.spelling };
      else if (looksLikeUnknownType(parser)) found.type = { kind: 'typedef-name', position, name: parser.spelling };
      else return found;
      parser.advance();
    } else if (kind >= Token.Struct || (kind === Token.Atomic && parser.peek(1) === Token.LeftParenthesis)) {
      if (found.type || found.keywords !== 0) twoTypes(parser);
      found.type = typeSpecifier(parser);
    } else if (startsAttributes(parser)) found.attributes = attributes(parser, found.attributes);
    else if (parser.accept(Token.Alignas)) found.alignments = [...found.alignments, typeOrExpression(parser)];
    else if (kind >= Token.Typedef) keyword(parser, found);
    else if (!parser.accept(Token.Extension)) return found;
  }
}

/** `name name` and `name *name` can begin nothing but a declaration. The checker says what is wrong with the type. */
export function looksLikeUnknownType(parser: Parser): boolean {
  let ahead = 1;
  if (parser.names.get(parser.spelling) === undefined) while (parser.peek(ahead) === Token.Star) ahead++;
  const next = parser.peek(ahead);
  if (ahead === 1) return next === Token.Identifier && parser.names.get(parser.spelling) === undefined;
  return next === Token.Identifier || next === Token.RightParenthesis || next === Token.Comma;
}

/** `_Float32` and its like are predefined typedef names here, but `_Complex` may stand beside them as beside keywords. */
function isComplexFloatN(parser: Parser, { keywords }: Specifiers): boolean {
  return keywords === keywordWeight(Token.Complex) && /^_Float\d+x?$/.test(parser.text);
}

function twoTypes(parser: Parser): void {
  const remark = { message: "is a ';' missing after the type before it?" };
  parser.unit.reporter.error(
    parser.position,
    'syntax',
    `'${parser.text}' cannot be combined with the type before it`,
    remark,
  );
}

/**
 *     storage-class = "typedef" | "extern" | "static" | "auto" | "register" | "_Thread_local" | "constexpr"
 *     qualifier     = "const" | "volatile" | "restrict" | "_Atomic"
 */
function keyword(parser: Parser, found: Specifiers): void {
  const { kind } = parser;
  const mayInfer = (parser.unit.dialect.year ?? 2023) === 2023 && !found.type && found.keywords === 0;
  const storages = [kind, found.storage];
  if (
    mayInfer &&
    storages.includes(Token.Auto) &&
    (storages.includes(Token.Static) || storages.includes(Token.Register))
  ) {
    // Beside another storage class, C23's `auto` asks only for the type to be inferred.
    found.storage = kind === Token.Auto ? found.storage : kind;
    found.type = { kind: 'inferred', position: parser.position };
  } else if (kind <= Token.Register) {
    if (found.storage !== Token.End) parser.error(parser.position, 'a declaration can have only one storage class');
    found.storage = kind;
  } else if (kind === Token.ThreadLocal) found.isThreadLocal = true;
  else if (kind === Token.Inline) found.isInline = true;
  else if (kind === Token.Noreturn) found.isNoreturn = true;
  else if (kind === Token.Constexpr) {
    found.isConstexpr = true;
    found.qualifiers |= Qualifier.Const;
  } else found.qualifiers |= qualifierOf(kind);
  parser.advance();
}

/**
 *     type-specifier = ("struct" | "union") record-specifier | "enum" enum-specifier | "__auto_type"
 *                    | "_Atomic" parenthesized-type | ("typeof" | "typeof_unqual") type-or-expression
 */
function typeSpecifier(parser: Parser): TypeSpecifier {
  const { kind, position } = parser;
  let found: TypeSpecifier;
  parser.nest();
  parser.advance();
  if (kind === Token.Struct || kind === Token.Union)
    found = recordSpecifier(parser, kind === Token.Struct ? 'struct' : 'union');
  else if (kind === Token.Enum) found = enumSpecifier(parser);
  else if (kind === Token.Atomic) found = { kind: 'atomic', position, type: parenthesizedType(parser) };
  else if (kind === Token.AutoType) found = { kind: 'inferred', position };
  else
    found = { kind: 'typeof', position, operand: typeOrExpression(parser), isUnqualified: kind === Token.TypeofUnqual };
  parser.unnest();
  return found;
}

/** type-or-expression = "(" (type-name | expression) ")" */
function typeOrExpression(parser: Parser): Expression | TypeName {
  const { position } = parser;
  parser.expect(Token.LeftParenthesis);
  const operand = parser.startsSpecifiers(0) ? typeName(parser) : expression(parser);
  parser.close(Token.RightParenthesis, position);
  return operand;
}

function optionalTag(parser: Parser): Spelling {
  if (parser.at(Token.LeftBrace) || parser.at(Token.Colon)) return NO_NAME;
  const { spelling } = parser;
  return parser.accept(Token.Identifier) ? spelling : parser.fail("a tag or '{'");
}

/** record-specifier = attributes (tag | tag? "{" (member-declaration | ";")* "}" attributes) */
function recordSpecifier(parser: Parser, kind: RecordSpecifier['kind']): RecordSpecifier {
  const before = attributes(parser);
  const { position } = parser;
  const tag = optionalTag(parser);
  const opening = parser.position;
  if (tag !== NO_NAME && !parser.at(Token.LeftBrace)) {
    return {
      kind,
      position,
      tag,
      members: undefined,
      attributes: before,
      packing: 0,
      standsAlone: parser.at(Token.Semicolon),
    };
  }
  parser.expect(Token.LeftBrace);
  const members: (Declaration | StaticAssertion)[] = [];
  while (!parser.at(Token.RightBrace) && !parser.at(Token.End)) {
    if (parser.at(Token.Semicolon)) parser.extension("lone ';' among members");
    const member = parser.accept(Token.Semicolon) ? undefined : parser.recovering(memberDeclaration);
    if (member) members.push(member);
  }
  const packing = parser.pragmas.at(parser.index).packing;
  parser.close(Token.RightBrace, opening);
  return { kind, position, tag, members, attributes: attributesAfterBody(parser, before), packing, standsAlone: false };
}

function attributesAfterBody(parser: Parser, before: Specifiers['attributes']): Specifiers['attributes'] {
  return parser.at(Token.Attribute) ? attributes(parser, before) : before;
}

/**
 *     enum-specifier = attributes tag? (":" type-name)? ("{" enumerator ("," enumerator)* ","? "}" attributes)?
 *     enumerator     = name attributes ("=" conditional-expression)?
 */
function enumSpecifier(parser: Parser): EnumSpecifier {
  const before = attributes(parser);
  const { position } = parser;
  const tag = optionalTag(parser);
  const hasUnderlying = parser.at(Token.Colon) && parser.startsSpecifiers(1) && parser.accept(Token.Colon);
  if (hasUnderlying) parser.needsC23('enums with an underlying type');
  const underlying = hasUnderlying ? typeName(parser) : undefined;
  const opening = parser.position;
  if (tag !== NO_NAME && !parser.at(Token.LeftBrace)) {
    return { kind: 'enum', position, tag, underlying, enumerators: undefined, attributes: before };
  }
  parser.expect(Token.LeftBrace);
  const enumerators: Enumerator[] = [];
  do {
    const { name, position: at } = parser.name();
    attributes(parser);
    enumerators.push({
      name,
      position: at,
      value: parser.accept(Token.Assign) ? conditionalExpression(parser) : undefined,
    });
    parser.names.set(name, false);
  } while (parser.accept(Token.Comma) && !parser.at(Token.RightBrace));
  parser.close(Token.RightBrace, opening);
  return { kind: 'enum', position, tag, underlying, enumerators, attributes: attributesAfterBody(parser, before) };
}
