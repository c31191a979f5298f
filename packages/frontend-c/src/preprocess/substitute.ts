import { LIMITS } from '../source/limits.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import type { Unit } from '../source/unit.ts';
import { Flag, type Lexeme, lexemeOf, spellingOf, type TokenList } from './lexeme.ts';
import { Lexer } from './lexer.ts';
import { type Macro, Role } from './macro.ts';

/** What substitution needs from the expander. */
export interface ArgumentExpander {
  readonly unit: Unit;
  expandList(tokens: TokenList): TokenList;
  /** Counts tokens against the limits on expansion. */
  spend(tokens: number): void;
}

const QUOTE = 34;
const BACKSLASH = 92;

/** Puts the arguments of one use of a macro into its definition, and applies `#` and `##` (C11 6.10.3.1 to 6.10.3.3). */
export class Substitution {
  private readonly expander: ArgumentExpander;
  private readonly macro: Macro;
  private readonly rawArguments: readonly TokenList[];
  private readonly expandedArguments: (TokenList | undefined)[];
  private readonly base: Position;

  constructor(expander: ArgumentExpander, macro: Macro, rawArguments: readonly TokenList[], base: Position) {
    this.expander = expander;
    this.macro = macro;
    this.rawArguments = rawArguments;
    this.expandedArguments = rawArguments.map(() => undefined);
    this.base = base;
  }

  /**
   * Substitutes the tokens from `start` to `end` of the definition. The result may hold placemarkers. `hasPastedEnds`
   * is set inside a `__VA_OPT__` that stands beside `##`, where an empty argument at either end becomes a placemarker
   * to paste with (C23 6.10.5.1).
   */
  run(start: number, end: number, hasPastedEnds = false): TokenList {
    const { body, roles } = this.macro;
    const result: TokenList = [];
    let pastes = false;
    /** The space before an argument that turned out empty. */
    let space = 0;
    for (let index = start; index < end; index++) {
      const role = roles[index];
      const position = this.base - index;
      space |= body[index] & Flag.SpaceBefore;
      if (role === Role.Plain && !pastes) {
        result.push(body[index] | space, position);
        space = 0;
      } else if (role === Role.Paste) pastes = true;
      else {
        const operand = role === Role.Stringify ? index + 1 : index;
        const last = roles[operand] === Role.Optional ? roles.indexOf(Role.OptionalEnd, operand) : operand;
        const isPasted = pastes || (last + 1 < end && roles[last + 1] === Role.Paste);
        let tokens = this.operand(operand, last, isPasted || role === Role.Stringify);
        if (role === Role.Stringify) tokens = [this.stringify(tokens, position), position];
        if (pastes && this.isCommaBeforeVariadic(index)) {
          pastes = false;
          space = tokens[0] & Flag.SpaceBefore;
          if (tokens.length === 0 && this.omitsVariadic()) result.length -= 2;
        }
        const isAtPastedEnd = hasPastedEnds && (index === start || last + 1 === end);
        if (tokens.length === 0 && (isPasted || isAtPastedEnd)) tokens = [lexemeOf(Token.Placemarker), position];
        if (tokens.length > 0) {
          this.append(result, tokens, pastes, space);
          space = 0;
        }
        pastes = false;
        index = last;
      }
    }
    return result;
  }

  private append(result: TokenList, tokens: TokenList, pastes: boolean, space: number): void {
    this.expander.spend(tokens.length >> 1);
    if (pastes && result.length > 0) this.paste(result, tokens[0], tokens[1]);
    else result.push((tokens[0] & ~Flag.Spacing) | space, tokens[1]);
    for (let at = 2; at < tokens.length; at++) result.push(tokens[at]);
  }

  private operand(index: number, last: number, isRaw: boolean): TokenList {
    const role = this.macro.roles[index];
    if (role >= 0) return isRaw ? (this.rawArguments[role] ?? []) : this.expanded(role);
    if (role !== Role.Optional) return [this.macro.body[index], this.base - index];
    return this.expanded(this.variadicIndex()).length > 0 ? this.run(index + 2, last, isRaw) : [];
  }

  private expanded(parameter: number): TokenList {
    if (parameter >= this.rawArguments.length) return [];
    const tokens = this.expandedArguments[parameter] ?? this.expander.expandList(this.rawArguments[parameter]);
    this.expandedArguments[parameter] = tokens;
    return tokens;
  }

  private variadicIndex(): number {
    return (this.macro.parameters?.length ?? 0) - 1;
  }

  /** GNU C: `, ## __VA_ARGS__` pastes nothing, and loses its comma if there are no variable arguments. */
  private isCommaBeforeVariadic(index: number): boolean {
    const { isVariadic, roles, body } = this.macro;
    return isVariadic && roles[index] === this.variadicIndex() && spellingOf(body[index - 2]) === Token.Comma;
  }

  private omitsVariadic(): boolean {
    const index = this.variadicIndex();
    return index >= this.rawArguments.length || (index === 0 && !this.expander.unit.dialect.strict);
  }

  private paste(result: TokenList, right: Lexeme, rightPosition: Position): void {
    const at = result.length - 2;
    const left = result[at];
    const space = left & Flag.SpaceBefore;
    if (spellingOf(right) === Token.Placemarker) return;
    if (spellingOf(left) === Token.Placemarker) {
      result[at] = (right & ~Flag.Spacing) | space;
      result[at + 1] = rightPosition;
      return;
    }
    const { unit } = this.expander;
    const [first, second] = [unit.spellings.bytes(spellingOf(left)), unit.spellings.bytes(spellingOf(right))];
    const length = first.length + second.length;
    this.spendBytes(length, rightPosition);
    // The text is `_ `, the two tokens and a line feed. The `_` keeps the lexer from taking a `#` for a directive.
    const bytes = new Uint8Array(length + 4);
    bytes.set([95, 32]);
    bytes.set(first, 2);
    bytes.set(second, 2 + first.length);
    bytes[length + 2] = 10;
    const lexer = new Lexer(unit, { bytes, end: length + 3 }, 0);
    lexer.next();
    const opensComment = spellingOf(left) === Token.Slash && spellingOf(right) !== Token.Assign;
    const pasted = opensComment ? 0 : spellingOf(lexer.next());
    if (unit.spellings.length(pasted) === length) result[at] = lexemeOf(pasted) | space;
    else {
      const [a, b] = [left, right].map((lexeme) => unit.spellings.text(spellingOf(lexeme)));
      unit.reporter.error(result[at + 1], 'invalid-paste', `pasting '${a}' and '${b}' does not give one token`);
      result.push(right, rightPosition);
    }
  }

  private stringify(tokens: TokenList, position: Position): Lexeme {
    const { spellings, reporter } = this.expander.unit;
    let length = tokens.length;
    for (let at = 0; at < tokens.length; at += 2) length += spellings.length(spellingOf(tokens[at]));
    this.spendBytes(length, position);
    const bytes = new Uint8Array(2 * length + 2);
    let end = 0;
    bytes[end++] = QUOTE;
    let looseBackslashes = 0;
    for (let at = 0; at < tokens.length; at += 2) {
      const spelling = spellingOf(tokens[at]);
      const kind = spellings.kind(spelling);
      if (end > 1 && tokens[at] & Flag.SpaceBefore && kind !== Token.Placemarker) bytes[end++] = 32;
      for (const byte of spellings.bytes(spelling)) {
        if (byte === QUOTE || (byte === BACKSLASH && kind !== Token.Stray)) bytes[end++] = BACKSLASH;
        bytes[end++] = byte;
        looseBackslashes = byte === BACKSLASH && kind === Token.Stray ? looseBackslashes + 1 : 0;
      }
    }
    if (looseBackslashes % 2 === 1) {
      reporter.warning(position, 'invalid-stringify', 'a string cannot end in a lone backslash; it is dropped');
      end--;
    }
    bytes[end++] = QUOTE;
    return lexemeOf(spellings.ofBytes(bytes, 0, end, Token.String));
  }

  private spendBytes(length: number, position: Position): void {
    this.expander.spend(8 + (length >> 2));
    if (length <= LIMITS.pastedBytes) return;
    this.expander.unit.reporter.fatal(position, 'limit', `a macro makes a token of over ${LIMITS.pastedBytes} bytes`);
  }
}
