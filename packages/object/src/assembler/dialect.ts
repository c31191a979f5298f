/** How an assembly language writes its tokens and expressions. Start from `GNU_DIALECT`, and change what differs. */
export interface Dialect {
  /** The characters that start a comment to the end of the line. `//` always does, and so does `#` at a line's start. */
  readonly commentMarkers: string;
  /** Whether `@` and `?` are letters, besides `_`, `.` and `$`. */
  readonly hasWideNames: boolean;
  /** Whether `$` at the start of a word is a token of its own. */
  readonly hasDollarPrefix: boolean;
  /** Whether strings in `'` and `"` have no escapes, and count as numbers. Strings in backquotes then have escapes. */
  readonly hasRawStrings: boolean;
  /** Whether a string that counts as a number has its first character in the highest byte. */
  readonly hasBigEndianStrings: boolean;
  /** Whether `1b` and `1f` refer to the label `1:` before and after. */
  readonly hasNumberedLabels: boolean;
  /** The binary operators, loosest first. Those of one level have spaces between. */
  readonly precedence: readonly string[];
  /** Operators that are written as words, such as `shl` for `<<`. */
  readonly operatorWords: ReadonlyMap<string, string>;
  /** The names that may follow a symbol and `@`, in lower case. */
  readonly modifiers: readonly string[];
  /** The value of a word that starts with a digit, if it is an integer. */
  parseInteger(text: string): bigint | undefined;
}

/** What GNU as does for every processor. Note that it binds the bitwise operators tighter than sums. */
export const GNU_DIALECT: Dialect = {
  commentMarkers: '',
  hasWideNames: false,
  hasDollarPrefix: false,
  hasRawStrings: false,
  hasBigEndianStrings: false,
  hasNumberedLabels: true,
  precedence: ['||', '&&', '== != <> < <= > >=', '+ -', '| & ^', '* / % << >>'],
  operatorWords: new Map(),
  modifiers: [],
  parseInteger(text) {
    if (/^(0|[1-9]\d*|0x[\da-f]+|0b[01]+)$/i.test(text)) return BigInt(text);
    return /^0[0-7]+$/.test(text) ? BigInt(`0o${text}`) : undefined;
  },
};
