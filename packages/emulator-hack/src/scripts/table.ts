import { scriptError, type Token } from './parser.ts';

/** One item of an `output-list`, such as `RAM[0]%D2.6.2`. */
export interface Column {
  readonly variable: Token;
  readonly format: string;
  readonly left: number;
  readonly width: number;
  readonly right: number;
}

/** The first cell in which a script's output differs from its `.cmp` file. */
export interface Difference {
  /** The line of the `.cmp` file, from 1. */
  readonly line: number;
  /** The variable that the cell shows. */
  readonly column: string;
  readonly expected: string;
  readonly actual: string;
}

export function parseColumn(token: Token): Column {
  const parts = /^([^%]+)(?:%([BDXS])(\d{1,3})\.(\d{1,3})\.(\d{1,3}))?$/.exec(token.text);
  if (!parts) throw scriptError("expected a variable and a format, such as 'RAM[0]%D1.6.1'", token);
  const [, text, format = 'B', left = 1, width = 1, right = 1] = parts;
  return { variable: { ...token, text }, format, left: Number(left), width: Number(width), right: Number(right) };
}

/** A header is centred, and keeps its left end if it is too long. */
export function formatHeader({ variable, left, width, right }: Column): string {
  const space = left + width + right;
  const name = variable.text.slice(0, space);
  return name.padStart(name.length + ((space - name.length) >> 1)).padEnd(space);
}

/** A value keeps its right end if it is too long. */
export function formatCell({ format, left, width, right }: Column, value: number | string): string {
  const digits = (radix: number, count: number): string =>
    (Number(value) & 0xffff).toString(radix).padStart(count, '0');
  const whole = format === 'B' ? digits(2, 16) : format === 'X' ? digits(16, 4) : String(value);
  const text = whole.slice(Math.max(0, whole.length - width));
  return ' '.repeat(left) + (format === 'S' ? text.padEnd(width) : text.padStart(width)) + ' '.repeat(right);
}

/** In the expected line, `*` matches any one character. */
export function compareRow(
  cells: readonly string[],
  columns: readonly Column[],
  expected: string | undefined,
  line: number,
): Difference | undefined {
  const wanted = expected?.trimEnd().split('|').slice(1, -1) ?? [];
  const matches = (cell = '', pattern = ''): boolean =>
    cell.length === pattern.length &&
    [...pattern].every((character, at) => character === '*' || character === cell[at]);
  if (matches(`|${cells.join('|')}|`, expected?.trimEnd())) return undefined;
  const found = [...cells, ''].findIndex((cell, index) => !matches(cell, wanted[index]));
  const index = Math.max(0, found);
  const [want = '', got = ''] = [wanted[index], cells[index]];
  // Cells that differ only in their spacing are shown untrimmed, between bars.
  const shown = (cell: string): string => (want.trim() === got.trim() ? `|${cell}|` : cell.trim());
  return { line, column: columns[index]?.variable.text ?? '', expected: shown(want), actual: shown(got) };
}
