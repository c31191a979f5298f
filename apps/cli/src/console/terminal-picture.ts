import { isBlack, readScreenText } from '@callframe/targets/hack';

const [CELL_WIDTH, CELL_HEIGHT] = [8, 11];
const BLANK_BRAILLE = 0x2800;
/** The bit of each dot of a braille character, by row and column. */
const DOTS = [
  [0x01, 0x08],
  [0x02, 0x10],
  [0x04, 0x20],
  [0x40, 0x80],
];
/** Adding this to a printable ASCII code gives the same character two columns wide. */
const TO_FULL_WIDTH = 0xfee0;

/**
 * Hack's screen as lines for a terminal of the given size. Each of the 64 by 23 text cells takes one or two characters
 * each way: its own character if it holds one, and otherwise braille dots.
 */
export function terminalPicture(screen: Uint16Array, columns: number, rows: number): string[] {
  const [across, down] = [columns >= 130 ? 2 : 1, rows >= 48 ? 2 : 1];
  const lines = readScreenText(screen).flatMap((cells, row) =>
    Array.from({ length: down }, (_, part) => {
      const top = 1 + CELL_HEIGHT * (row + part / down);
      const draw = (cell: string | undefined, column: number): string => {
        if (cell === undefined)
          return Array.from({ length: across }, (_, half) =>
            braille(screen, CELL_WIDTH * (column + half / across), top, CELL_WIDTH / across, CELL_HEIGHT / down),
          ).join('');
        if (cell === ' ' || part > 0) return ' '.repeat(across);
        return across === 2 && cell <= '~'
          ? String.fromCharCode(cell.charCodeAt(0) + TO_FULL_WIDTH)
          : cell.repeat(across);
      };
      return `${cells.map(draw).join('')}│`;
    }),
  );
  return lines.slice(0, rows - 1);
}

/** A dot is set if any pixel of its share of the area is, so that thin lines stay visible. */
function braille(screen: Uint16Array, left: number, top: number, width: number, height: number): string {
  let code = BLANK_BRAILLE;
  for (let y = Math.ceil(top); y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      if (isBlack(screen, x, y))
        code |= DOTS[Math.floor((4 * (y - top)) / height)][Math.floor((2 * (x - left)) / width)];
    }
  }
  return String.fromCharCode(code);
}
