import { files } from './files.generated.ts';

const FIRST_CODE = 32;
const WIDTH = 5;
const ROWS_IN_WORD = 3;

/** By character code, a glyph's nine rows. The lowest bit of a row is its leftmost pixel. */
export function glyphs(): Map<number, number[]> {
  const [, ...bands] = files['font.txt'].trim().split('\n\n');
  const drawings = bands.flatMap((band) => {
    const lines = band.split('\n').map((line) => line.split(' '));
    return lines[0].map((_, index) => lines.map((line) => line[index]));
  });
  const bitsOf = (row: string): number => [...row].reduce((bits, pixel, x) => bits | (Number(pixel === '#') << x), 0);
  return new Map(drawings.map((rows, index) => [FIRST_CODE + index, rows.map(bitsOf)]));
}

/**
 * The OS's font, from the space to a box at code 127. A glyph is three words, each with three rows of five pixels: the
 * upper row in the higher bits, and within a row the leftmost pixel in the lowest.
 */
export function packedGlyphs(): number[][] {
  const pack = (rows: readonly number[]): number => rows.reduce((bits, row) => (bits << WIDTH) | row);
  const starts = [0, ROWS_IN_WORD, 2 * ROWS_IN_WORD];
  return [...glyphs().values()].map((rows) => starts.map((start) => pack(rows.slice(start, start + ROWS_IN_WORD))));
}

/** Jack statements, all on one line, that find the glyph `c` by halving and put it in `top`, `middle` and `bottom`. */
export function glyphSearch(choices: readonly number[][] = packedGlyphs(), firstCode: number = FIRST_CODE): string {
  if (choices.length > 1) {
    const half = choices.length >> 1;
    const below = glyphSearch(choices.slice(0, half), firstCode);
    return `if (c < ${firstCode + half}) { ${below} } else { ${glyphSearch(choices.slice(half), firstCode + half)} }`;
  }
  const [words] = choices;
  return ['top', 'middle', 'bottom'].map((name, at) => (words[at] ? `let ${name} = ${words[at]};` : '')).join(' ');
}
