import { mapPrefix } from '../source/options.ts';
import { quote } from '../source/quoted.ts';
import { NOWHERE, type Position } from '../source/source-map.ts';
import { SourceText } from '../source/source-text.ts';
import type { Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { hasEmbed } from './embed.ts';
import { spellingOf, type TokenList } from './lexeme.ts';
import { Lexer } from './lexer.ts';
import { Macro } from './macro.ts';
import { runPragma } from './pragmas.ts';
import type { Preprocessor } from './preprocessor.ts';

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
/** What `__has_c_attribute` answers, from C23 6.7.13. */
const STANDARD_ATTRIBUTES = /^(deprecated|fallthrough|maybe_unused|nodiscard|noreturn|_Noreturn)$/;

/** Defines the macros whose value depends on where they are used, and the operators that look like macros. */
export function defineComputedMacros(preprocessor: Preprocessor): void {
  const { expander, environment, unit } = preprocessor;
  const { spellings, sources } = unit;
  const define = (name: string, compute: (site: Position) => Spelling | undefined): Macro => {
    const macro = new Macro(NOWHERE);
    macro.compute = compute;
    expander.define(spellings.of(name), macro);
    return macro;
  };
  const number = (value: number | boolean): Spelling => spellings.of(String(Number(value)), Token.Number);
  const string = (text: string): Spelling => spellings.of(quote(text), Token.String);
  const path = (name: string): Spelling => string(mapPrefix(unit.options.macroPrefixes, name));
  const defineQuery = (name: string, answer: (operand: TokenList, site: Position) => number | boolean): Macro =>
    define(name, (site) => number(answer(readOperand(preprocessor, name, site), site)));
  const word = (operand: TokenList): string => preprocessor.textOf(operand).replace(/^(gnu|__gnu__)::/, '');
  const attribute = (operand: TokenList): string => word(operand).replace(/^__(.*)__$/, '$1');

  let counter = 0;
  define('__LINE__', (site) => number(sources.locate(site).line));
  define('__FILE__', (site) => path(sources.locate(site).file));
  define('__FILE_NAME__', (site) => string(sources.locate(site).file.replace(/.*[/\\]/, '')));
  define('__BASE_FILE__', () => path(preprocessor.mainPath));
  define('__COUNTER__', () => number(counter++));
  define('__INCLUDE_LEVEL__', () => number(preprocessor.includeDepth));

  const { date } = unit.options;
  const defineDate = (name: string, text: string): Macro =>
    define(name, (site) => {
      unit.reporter.warning(site, 'date-time', `'${name}' might prevent reproducible builds`);
      return string(text);
    });
  const day = `${MONTHS.slice(date.getUTCMonth() * 3).slice(0, 3)} ${String(date.getUTCDate()).padStart(2)}`;
  const time = date.toISOString().slice(11, 19);
  defineDate('__DATE__', `${day} ${date.getUTCFullYear()}`);
  defineDate('__TIME__', time);
  defineDate('__TIMESTAMP__', `${date.toUTCString().slice(0, 3)} ${day} ${time} ${date.getUTCFullYear()}`);

  defineQuery('__has_include', (operand, site) => preprocessor.hasHeader(operand, site, false));
  defineQuery('__has_include_next', (operand, site) => preprocessor.hasHeader(operand, site, true));
  defineQuery('__has_embed', (operand, site) => hasEmbed(preprocessor, operand, site));
  defineQuery('__has_builtin', (operand) => environment.hasBuiltin(word(operand)));
  defineQuery('__has_attribute', (operand) => environment.hasAttribute(attribute(operand)));
  defineQuery('__has_c_attribute', (operand) => {
    if (operand.length > 2) return environment.hasAttribute(attribute(operand));
    return STANDARD_ATTRIBUTES.test(attribute(operand)) ? 202311 : 0;
  });
  const pragma = define('_Pragma', (site) => {
    pragmaOperator(preprocessor, expander.expandList(readOperand(preprocessor, '_Pragma', site)), site);
    return undefined;
  });
  pragma.waitsInArguments = true;
}

function readOperand({ expander, unit }: Preprocessor, name: string, site: Position): TokenList {
  const operand: TokenList = [];
  let lexeme = expander.next();
  if (spellingOf(lexeme) === Token.LeftParenthesis) {
    let depth = 0;
    for (lexeme = expander.read(); spellingOf(lexeme) !== Token.End; lexeme = expander.read()) {
      if (spellingOf(lexeme) === Token.LeftParenthesis) depth++;
      if (spellingOf(lexeme) === Token.RightParenthesis && depth-- === 0) return operand;
      operand.push(lexeme, expander.position);
    }
  }
  expander.unread(lexeme, expander.position);
  unit.reporter.error(site, 'invalid-directive', `${name} needs an operand in parentheses`);
  return [];
}

/** C11 6.10.9 */
function pragmaOperator(preprocessor: Preprocessor, operand: TokenList, site: Position): void {
  const { unit } = preprocessor;
  if (operand.length !== 2 || unit.spellings.kind(spellingOf(operand[0])) !== Token.String) {
    unit.reporter.error(site, 'invalid-directive', '_Pragma takes one string literal');
    return;
  }
  const text = preprocessor
    .textOf(operand)
    .replace(/^\w*"|"$/g, '')
    .replace(/\\(["\\])/g, '$1');
  const source = new SourceText(new TextEncoder().encode(text), false);
  const lexer = new Lexer(
    unit,
    source,
    unit.sources.addInclusion(source, '<_Pragma>', false, unit.sources.inFile(site)),
  );
  const tokens: TokenList = [];
  for (let lexeme = lexer.next(); spellingOf(lexeme) !== Token.End; lexeme = lexer.next()) tokens.push(lexeme, site);
  runPragma(preprocessor, tokens, site);
}
