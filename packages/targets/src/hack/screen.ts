import { readScreenText } from '@callframe/frontend-jack';

/** The size of Hack's screen in pixels. */
export const SCREEN = { width: 512, height: 256 } as const;

/** Whether a pixel is set. The lowest bit of each of the screen's words is that word's leftmost pixel. */
export function isBlack(screen: Uint16Array, x: number, y: number): boolean {
  return ((screen[(y * SCREEN.width + x) >> 4] >> (x & 15)) & 1) === 1;
}

/** What is printed on the screen in the font of our OS, without the graphics. */
export function screenAsText(screen: Uint16Array): string {
  const rows = readScreenText(screen).map((cells) => cells.map((cell) => cell ?? ' ').join(''));
  const text = rows
    .map((row) => row.trimEnd())
    .join('\n')
    .replace(/^\n+|\n+$/g, '');
  return text && `${text}\n`;
}
