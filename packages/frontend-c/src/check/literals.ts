import { parseFloatLiteral } from '@callframe/ir';
import type * as syntax from '../parse/syntax.ts';
import { readNumber } from '../source/numbers.ts';
import { appendCodeUnits, characterValue, type Encoding, encodingOf } from '../source/quoted.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { needsC23 } from '../source/unit.ts';
import { arrayOf, type TargetTypes } from '../types/target-types.ts';
import { type CType, type IntegerType, isArithmetic, Rank, wrap } from '../types/types.ts';
import type { Checker } from './checker.ts';
import { joinParts } from './complex-values.ts';
import { constant, numeric } from './nodes.ts';
import type { Expression, StringData } from './tree.ts';

/** C11 6.4.4.1 and 6.4.4.2 */
export function numberLiteral(checker: Checker, spelling: Spelling, position: Position): Expression {
  const known = checker.numbers.get(spelling);
  if (known) return constant(position, known.type, known.value);
  const { types } = checker;
  const literal = readNumber(checker.text(spelling));
  if (literal.kind === 'invalid') return checker.reject(position, literal.code, literal.message);
  if (literal.kind === 'imaginary') {
    checker.extension(position, 'ISO C has no imaginary constants');
    const magnitude = numberLiteral(checker, checker.unit.spellings.of(literal.magnitude, Token.Number), position);
    const { type } = magnitude;
    return isArithmetic(type)
      ? joinParts(position, types.complexOf(type), numeric(position, type, 0), magnitude)
      : magnitude;
  }
  if (/^0b/i.test(checker.text(spelling))) needsC23(checker.unit, position, 'binary constants');
  if (literal.kind === 'float') {
    const type = { float: types.float, double: types.double, 'long double': types.longDouble }[literal.type];
    return constant(position, type, parseFloatLiteral(type.ir, literal.digits) ?? 0n);
  }
  const { value, isDecimal, isUnsigned, longs } = literal;
  for (let rank = Rank.Int + longs; rank <= Rank.LongLong; rank++) {
    const fitsSigned = !isUnsigned && wrap(types.signed[rank], value) === value;
    if (!fitsSigned && ((isDecimal && !isUnsigned) || wrap(types.unsigned[rank], value) !== value)) continue;
    const found = constant(position, (fitsSigned ? types.signed : types.unsigned)[rank], value);
    checker.numbers.set(spelling, found);
    return found;
  }
  checker.warning(
    position,
    'implicitly-unsigned-literal',
    'this constant is too large for a signed type, so it is unsigned',
  );
  return constant(position, types.unsigned[Rank.LongLong], value);
}

function unitType(types: TargetTypes, encoding: Encoding): IntegerType {
  if (encoding === 'L') return types.wideChar;
  if (encoding === 'U') return types.integerOfBits(32, false);
  return encoding === 'u' ? types.unsigned[Rank.Short] : types.char;
}

export function characterLiteral({ unit, types }: Checker, spelling: Spelling, position: Position): Expression {
  const encoding = encodingOf(unit, spelling);
  const value = characterValue(unit, spelling, position, types.characterWidths);
  const type = encoding === '' ? types.int : encoding === 'u8' ? types.unsigned[Rank.Char] : unitType(types, encoding);
  return constant(position, type, wrap(type, value));
}

/** C11 6.4.5 */
export function stringLiteral(checker: Checker, { parts, position }: syntax.StringLiteral): Expression {
  const key = parts.length === 1 ? parts[0] : parts.join();
  let text = checker.strings.get(key);
  if (!text) {
    const encodings = new Set(parts.map((part) => encodingOf(checker.unit, part)).filter(Boolean));
    if (encodings.size > 1)
      return checker.reject(position, 'invalid-string', 'cannot join strings of different encodings');
    const element = unitType(checker.types, [...encodings][0] ?? '');
    const units: number[] = [];
    for (const part of parts)
      appendCodeUnits(checker.unit, part, position, element.rank > Rank.Char, element.bits, units);
    text = stringData(element, units);
    checker.strings.set(key, text);
  }
  return { kind: 'string', position, type: text.type, text };
}

/** A string that the compiler supplies, such as `__func__`. */
export function madeString(checker: Checker, position: Position, element: CType, content: string): Expression {
  const key = `"${element.qualifiers}${content}`;
  const text = checker.strings.get(key) ?? stringData(element, [...new TextEncoder().encode(content)]);
  checker.strings.set(key, text);
  return { kind: 'string', position, type: text.type, text };
}

function stringData(element: CType, units: readonly number[]): StringData {
  return { type: arrayOf(element, units.length + 1), units };
}
