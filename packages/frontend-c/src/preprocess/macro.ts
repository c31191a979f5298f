import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import type { Unit } from '../source/unit.ts';
import { Flag, type Lexeme, lexemeOf, spellingOf, type TokenList } from './lexeme.ts';

/** The role of a token in a macro's definition. A role of 0 or more is the index of a parameter. */
export enum Role {
  Plain = -1,
  Paste = -2,
  Stringify = -3,
  /** `__VA_OPT__`, and the parenthesis that closes it. */
  Optional = -4,
  OptionalEnd = -5,
}

export class Macro {
  /** `undefined` for an object-like macro. */
  parameters: Spelling[] | undefined = undefined;
  isVariadic = false;
  readonly body: Lexeme[] = [];
  readonly bodyPositions: Position[] = [];
  readonly roles: number[] = [];
  /** Whether every token is plain, so that the body is the expansion. */
  isPlain = true;
  /** Set while the macro's own expansion is being read. */
  isExpanding = false;
  /** The macro's number in the source map, or -1 until its first use. */
  number = -1;
  /** For macros such as `__LINE__`: gives the one token that it stands for, or nothing. */
  compute: ((site: Position) => Spelling | undefined) | undefined = undefined;
  /** Set for `_Pragma`. In a macro's argument it is left as it is, to take effect where the argument ends up. */
  waitsInArguments = false;
  readonly position: Position;

  constructor(position: Position) {
    this.position = position;
  }

  /** Whether a redefinition changes nothing (C11 6.10.3). */
  equals(other: Macro): boolean {
    const signature = ({ parameters, isVariadic, body }: Macro): string => `${parameters} ${isVariadic} ${body}`;
    return !this.compute && !other.compute && signature(this) === signature(other);
  }
}

/**
 * Reads what follows a macro's name in `#define`:
 *
 *     definition = ("(" parameters? ")")? token*
 *     parameters = (name ",")* (name | name? "...")
 *
 * A parenthesis opens parameters only if no space comes before it.
 */
export class MacroReader {
  private readonly unit: Unit;
  readonly definedName: Spelling;
  private readonly variadicName: Spelling;
  private readonly optionalName: Spelling;

  constructor(unit: Unit) {
    this.unit = unit;
    this.definedName = unit.spellings.of('defined');
    this.variadicName = unit.spellings.of('__VA_ARGS__');
    this.optionalName = unit.spellings.of('__VA_OPT__');
  }

  /** `line` ends with its `Newline`. Returns `undefined` after reporting an error. */
  read(line: TokenList, position: Position): Macro | undefined {
    const macro = new Macro(position);
    const bodyStart = line[0] === lexemeOf(Token.LeftParenthesis) ? this.readParameters(macro, line) : 0;
    if (bodyStart === undefined) return undefined;
    if (bodyStart === 0 && line.length > 2 && !(line[0] & Flag.Spacing))
      this.unit.reporter.warning(line[1], 'invalid-macro', "a space must follow the macro's name");
    for (let at = bodyStart; at < line.length - 2; at += 2) {
      macro.body.push(at === bodyStart ? line[at] & ~Flag.Spacing : line[at]);
      macro.bodyPositions.push(line[at + 1]);
    }
    return this.assignRoles(macro) ? macro : undefined;
  }

  private kind(lexeme: Lexeme | undefined): Token {
    return this.unit.spellings.kind(spellingOf(lexeme ?? 0));
  }

  private fail(position: Position, message: string): undefined {
    this.unit.reporter.error(position, 'invalid-macro', message);
    return undefined;
  }

  private readParameters(macro: Macro, line: TokenList): number | undefined {
    const parameters: Spelling[] = [];
    macro.parameters = parameters;
    if (this.kind(line[2]) === Token.RightParenthesis) return 4;
    for (let at = 2; ; at += 2) {
      const name = spellingOf(line[at]);
      if (name === Token.Ellipsis) parameters.push(this.variadicName);
      else if (this.kind(line[at]) < Token.Identifier)
        return this.fail(line[at + 1], 'expected the name of a macro parameter');
      else if (parameters.includes(name)) {
        return this.fail(line[at + 1], `duplicate macro parameter '${this.unit.spellings.text(name)}'`);
      } else {
        parameters.push(name);
        at += 2;
      }
      macro.isVariadic = this.kind(line[at]) === Token.Ellipsis;
      if (macro.isVariadic && name !== Token.Ellipsis)
        this.unit.reporter.extension(line[at + 1], "ISO C has no name before a macro's '...'");
      if (macro.isVariadic) at += 2;
      if (this.kind(line[at]) === Token.RightParenthesis) return at + 2;
      if (this.kind(line[at]) !== Token.Comma || macro.isVariadic) {
        return this.fail(line[at + 1], "expected ')' to end the macro's parameters");
      }
    }
  }

  private assignRoles(macro: Macro): true | undefined {
    const { body, roles, parameters, bodyPositions } = macro;
    let optionalStart = -1;
    let depth = 0;
    for (let index = 0; index < body.length; index++) {
      const spelling = spellingOf(body[index]);
      const kind = this.kind(body[index]);
      let role: number = parameters ? parameters.indexOf(spelling) : Role.Plain;
      if (kind === Token.HashHash) role = Role.Paste;
      else if (kind === Token.Hash && parameters) role = Role.Stringify;
      else if (spelling === this.optionalName && macro.isVariadic) {
        if (optionalStart >= 0) return this.fail(bodyPositions[index], '__VA_OPT__ cannot be nested');
        if (this.kind(body[index + 1]) !== Token.LeftParenthesis) {
          return this.fail(bodyPositions[index], "expected '(' after __VA_OPT__");
        }
        role = Role.Optional;
        optionalStart = index;
      } else if (spelling === this.variadicName && role === Role.Plain) {
        this.unit.reporter.warning(
          bodyPositions[index],
          'invalid-macro',
          "__VA_ARGS__ belongs in a macro that takes '...'",
        );
      } else if (optionalStart >= 0 && kind === Token.LeftParenthesis) depth++;
      else if (optionalStart >= 0 && kind === Token.RightParenthesis && --depth === 0) {
        role = Role.OptionalEnd;
        optionalStart = -1;
      }
      roles.push(role);
      if (role !== Role.Plain) macro.isPlain = false;
    }
    if (optionalStart >= 0) return this.fail(bodyPositions[optionalStart], "this __VA_OPT__ has no closing ')'");
    return macro.isPlain || this.checkOperators(macro);
  }

  private checkOperators({ roles, bodyPositions }: Macro): true | undefined {
    for (const [index, role] of roles.entries()) {
      const next = roles[index + 1];
      if (role === Role.Stringify && !(next >= 0 || next === Role.Optional)) {
        return this.fail(bodyPositions[index], "'#' is not followed by a macro parameter");
      }
      const isFirst = index === 0 || roles[index - 2] === Role.Optional;
      if (role === Role.Paste && (isFirst || next === undefined || next === Role.OptionalEnd)) {
        return this.fail(bodyPositions[index], "'##' cannot come at either end of a macro's definition");
      }
    }
    return true;
  }
}
