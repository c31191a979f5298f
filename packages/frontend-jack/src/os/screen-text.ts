import { glyphs } from './font.ts';

const [ROWS, COLUMNS] = [23, 64];
const CELL_HEIGHT = 11;
const WORDS_IN_ROW = 32;

let characters: Map<string, string> | undefined;

/**
 * Reads back what the OS printed on a screen of 8192 words: 23 rows of 64 cells. A cell is undefined if it holds
 * anything but one character of the OS's font.
 */
export function readScreenText(screen: Uint16Array): (string | undefined)[][] {
  characters ??= new Map(
    [...glyphs()].map(([code, rows]) => [
      [0, ...rows.map((row) => row << 1), 0].join(),
      code < 127 ? String.fromCharCode(code) : '█',
    ]),
  );
  const cell = (row: number, column: number): string | undefined => {
    const top = (1 + row * CELL_HEIGHT) * WORDS_IN_ROW + (column >> 1);
    const half = (_: unknown, y: number): number => (screen[top + y * WORDS_IN_ROW] >> (8 * (column & 1))) & 0xff;
    return characters?.get(Array.from({ length: CELL_HEIGHT }, half).join());
  };
  return Array.from({ length: ROWS }, (_, row) => Array.from({ length: COLUMNS }, (_, column) => cell(row, column)));
}
