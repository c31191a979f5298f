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

/** Jack statements, all on one line, that find the glyph `c` by halving and put it in `top`, `middle` and `bottom`. */
export function glyphSearch(choices: readonly [number, number[]][] = [...glyphs()]): string {
  if (choices.length > 1) {
    const half = choices.length >> 1;
    const [below, above] = [glyphSearch(choices.slice(0, half)), glyphSearch(choices.slice(half))];
    return `if (c < ${choices[half][0]}) { ${below} } else { ${above} }`;
  }
  const [[, rows]] = choices;
  const assign = (name: string, index: number): string => {
    const own = rows.slice(index * ROWS_IN_WORD, (index + 1) * ROWS_IN_WORD);
    const word = own.reduce((bits, row) => (bits << WIDTH) | row);
    return word === 0 ? '' : `let ${name} = ${word};`;
  };
  return ['top', 'middle', 'bottom'].map(assign).join(' ');
}
