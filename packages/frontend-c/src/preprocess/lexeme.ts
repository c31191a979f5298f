import type { Spelling } from '../source/spellings.ts';

/** A token in the preprocessor: its spelling, shifted left to make room for flags. */
export type Lexeme = number;

export enum Flag {
  SpaceBefore = 1,
  LineStart = 2,
  Spacing = 3,
  /** A macro's name that was met inside its own expansion, and so is never expanded (C11 6.10.3.4). */
  Painted = 4,
}

/** Lexemes with their positions, in turn: `[lexeme, position, lexeme, position, ...]`. */
export type TokenList = number[];

export function lexemeOf(spelling: Spelling): Lexeme {
  return spelling << 3;
}

export function spellingOf(lexeme: Lexeme): Spelling {
  return lexeme >> 3;
}
