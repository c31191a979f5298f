import { IntList } from '../source/int-list.ts';
import { LIMITS } from '../source/limits.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { needsC23, type Unit } from '../source/unit.ts';
import type { BuiltInMacros } from './built-in-macros.ts';
import { Flag, type Lexeme, lexemeOf, spellingOf, type TokenList } from './lexeme.ts';
import type { Macro } from './macro.ts';
import { type ArgumentExpander, Substitution } from './substitute.ts';

/** The tokens of the files, with directives already carried out. */
export interface TokenSource {
  read(): Lexeme;
  /** The position of the token just read. */
  readonly position: Position;
}

/** The end-of-expansion mark, which lies on the pending stack below the tokens of an expansion. */
const END_OF_EXPANSION = -1;
const NO_ARGUMENTS: readonly TokenList[] = [];

/**
 * Macro replacement (C11 6.10.3). An expansion is pushed, last token first, on one stack of pending tokens, which is
 * read before the file. The macro is disabled until the end-of-expansion mark under its tokens is popped. A name that
 * is read while its macro is disabled is painted, and is never replaced afterwards; this does the job of hide sets.
 *
 * With `#define f(x) x * g` and `#define g(x) f(x)`, the text `f(2)(9)` goes like this. `‹f›` is the mark of `f`.
 *
 *     output    pending          file      step
 *                                f(2)(9)   read `f` and its arguments, substitute, disable `f`
 *               2 * g ‹f›        (9)       `2` and `*` name no macro
 *     2 *       g ‹f›            (9)       the search for the `(` of `g` pops ‹f›, which enables `f` again
 *     2 *       f(9) ‹g›                   so `f` is replaced a second time, while `g` is disabled
 *     2 *       9 * g ‹f› ‹g›              this `g` is painted
 *     2 * 9 * g
 *
 * An argument is fully expanded by itself (`expandList`) before it is substituted, unless `#` or `##` applies to it.
 */
export class Expander implements ArgumentExpander {
  readonly unit: Unit;
  /** The position of the token that `next` or `read` returned last. */
  position: Position = 0;
  private readonly source: TokenSource;
  private readonly builtIn: BuiltInMacros;
  /** By spelling, up to the highest that has been asked for. */
  private readonly macros: (Macro | undefined)[] = [];
  private readonly pending = new IntList();
  private readonly expanding: Macro[] = [];
  private listDepth = 0;
  private outermostSite: Position = 0;
  private spent = 0;
  private allowance = 0;

  constructor(unit: Unit, source: TokenSource, builtIn: BuiltInMacros) {
    this.unit = unit;
    this.source = source;
    this.builtIn = builtIn;
  }

  macro(name: Spelling): Macro | undefined {
    if (name >= this.macros.length) this.meetNamesUpTo(name);
    return this.macros[name];
  }

  define(name: Spelling, macro: Macro | undefined): void {
    this.meetNamesUpTo(name);
    this.macros[name] = macro;
  }

  definitions(): [Spelling, Macro][] {
    this.meetNamesUpTo(Math.max(...this.builtIn.names()));
    return this.macros.flatMap((macro, name): [Spelling, Macro][] => (macro ? [[name, macro]] : []));
  }

  /** The next token after macro replacement. */
  next(): Lexeme {
    // What replaces a macro takes over the space before its name.
    let spacing = 0;
    for (;;) {
      const lexeme = this.read() | spacing;
      const macro = this.macro(spellingOf(lexeme));
      if (macro === undefined || lexeme & Flag.Painted) return lexeme;
      if (macro.isExpanding) return lexeme | Flag.Painted;
      if (!this.expand(spellingOf(lexeme), macro)) return lexeme;
      spacing = lexeme & Flag.Spacing;
    }
  }

  /** The next token, without macro replacement. */
  read(): Lexeme {
    const { pending } = this;
    while (pending.length > 0) {
      pending.length -= 2;
      const lexeme = pending.items[pending.length];
      if (lexeme !== END_OF_EXPANSION) {
        this.position = pending.items[pending.length + 1];
        return lexeme;
      }
      const finished = this.expanding.pop();
      if (finished) finished.isExpanding = false;
    }
    const lexeme = this.source.read();
    this.position = this.source.position;
    return lexeme;
  }

  unread(lexeme: Lexeme, position: Position): void {
    this.pending.push(lexeme);
    this.pending.push(position);
  }

  /** Makes `tokens` the next to be read, followed by an `End`, which the caller must read too. */
  pushList(tokens: TokenList, end: Position): void {
    this.unread(lexemeOf(Token.End), end);
    this.push(tokens);
  }

  /** Replaces the macros in `tokens` as if nothing came after them. */
  expandList(tokens: TokenList): TokenList {
    let at = 0;
    while (at < tokens.length && this.macro(spellingOf(tokens[at])) === undefined) at += 2;
    if (at === tokens.length) return tokens;
    this.beginUse(tokens[1]);
    this.nest(tokens[1]);
    this.pushList(tokens, tokens[tokens.length - 1]);
    const result: TokenList = [];
    for (let lexeme = this.next(); spellingOf(lexeme) !== Token.End; lexeme = this.next())
      result.push(lexeme, this.position);
    this.listDepth--;
    return result;
  }

  spend(tokens: number): void {
    this.spent += tokens;
    if (this.spent <= this.allowance) return;
    const message =
      this.spent > LIMITS.totalExpansionTokens
        ? `the macros of this file produce more than ${LIMITS.totalExpansionTokens} tokens`
        : `this macro produces more than ${LIMITS.expansionTokens} tokens`;
    this.unit.reporter.fatal(this.outermostSite, 'limit', message);
  }

  private meetNamesUpTo(name: Spelling): void {
    while (this.macros.length <= name) this.macros.push(this.builtIn.read(this.macros.length));
  }

  /** Renews the allowance of tokens, if this use of a macro is not inside another. */
  private beginUse(site: Position): void {
    if (site <= 0 || this.listDepth > 0 || this.expanding.length > 0) return;
    this.outermostSite = site;
    this.allowance = Math.min(this.spent + LIMITS.expansionTokens, LIMITS.totalExpansionTokens);
  }

  private nest(site: Position): void {
    if (++this.listDepth <= LIMITS.nesting) return;
    this.unit.reporter.fatal(site, 'limit', `macro arguments are nested more than ${LIMITS.nesting} deep`);
  }

  /** Pushes a macro's expansion. Returns false if there is none, as for a function-like macro with no `(` after it. */
  private expand(name: Spelling, macro: Macro): boolean {
    const site = this.position;
    this.beginUse(site);
    if (macro.compute) {
      if (macro.waitsInArguments && this.listDepth > 0) return false;
      this.nest(site);
      const computed = macro.compute(site);
      this.listDepth--;
      if (computed !== undefined) this.unread(lexemeOf(computed), site);
      return true;
    }
    const rawArguments = macro.parameters ? this.readArguments(name, macro, macro.parameters.length) : NO_ARGUMENTS;
    if (!rawArguments) {
      this.position = site;
      return false;
    }
    const { body, bodyPositions } = macro;
    const { sources, spellings } = this.unit;
    this.spend(body.length + 1);
    if (macro.number < 0) macro.number = sources.addMacro({ name: spellings.text(name), bodyPositions });
    const base = sources.addExpansion(macro.number, body.length, site);
    const tokens = macro.isPlain ? undefined : new Substitution(this, macro, rawArguments, base).run(0, body.length);
    macro.isExpanding = true;
    this.expanding.push(macro);
    this.unread(END_OF_EXPANSION, site);
    if (tokens) this.push(tokens);
    else for (let index = body.length - 1; index >= 0; index--) this.unread(body[index], base - index);
    return true;
  }

  private push(tokens: TokenList): void {
    for (let at = tokens.length - 2; at >= 0; at -= 2) {
      if (spellingOf(tokens[at]) !== Token.Placemarker) this.unread(tokens[at], tokens[at + 1]);
    }
  }

  private readArguments(name: Spelling, macro: Macro, expected: number): TokenList[] | undefined {
    const site = this.position;
    const opening = this.read();
    if (spellingOf(opening) !== Token.LeftParenthesis) {
      this.unread(opening, this.position);
      return undefined;
    }
    let current: TokenList = [];
    const all = [current];
    for (let depth = 0; ; ) {
      let lexeme = this.read();
      const spelling = spellingOf(lexeme);
      if (spelling === Token.LeftParenthesis) depth++;
      else if (spelling === Token.RightParenthesis && depth-- === 0) break;
      else if (spelling === Token.Comma && depth === 0 && !(macro.isVariadic && all.length === expected)) {
        current = [];
        all.push(current);
        continue;
      } else if (spelling === Token.End) {
        this.unread(lexeme, this.position);
        return this.refuse(site, name, macro, "has no ')' to close its arguments");
      } else if (this.macro(spelling)?.isExpanding) lexeme |= Flag.Painted;
      current.push(lexeme & ~Flag.LineStart, this.position);
    }
    this.spend(current.length >> 1);
    const given = expected === 0 && all.length === 1 && current.length === 0 ? 0 : all.length;
    const least = macro.isVariadic ? expected - 1 : expected;
    if (given === least && given < expected) needsC23(this.unit, site, "uses of a macro with nothing for its '...'");
    if (given >= least && given <= expected) return all;
    const count = `${macro.isVariadic ? 'at least ' : ''}${least} argument${least === 1 ? '' : 's'}`;
    return this.refuse(site, name, macro, `takes ${count}, but is given ${given}`);
  }

  private refuse(site: Position, name: Spelling, macro: Macro, problem: string): undefined {
    const remark = { message: 'the macro is defined here', position: macro.position };
    this.unit.reporter.error(site, 'macro-arguments', `macro '${this.unit.spellings.text(name)}' ${problem}`, remark);
    return undefined;
  }
}
