import { readScreenText } from '@callframe/frontend-jack';
import { encode } from 'fast-png';

export const [WIDTH, HEIGHT] = [512, 256];

/** Hack's screen is 8192 words, and the lowest bit of each is its leftmost pixel. */
export function isBlack(screen: Uint16Array, x: number, y: number): boolean {
  return ((screen[(y * WIDTH + x) >> 4] >> (x & 15)) & 1) === 1;
}

export function screenAsPng(screen: Uint16Array): Uint8Array {
  const data = new Uint8Array(WIDTH * HEIGHT).map((_, at) =>
    isBlack(screen, at % WIDTH, Math.floor(at / WIDTH)) ? 0 : 255,
  );
  return encode({ width: WIDTH, height: HEIGHT, channels: 1, data });
}

/** What is printed on the screen in the font of our OS, without the graphics. */
export function screenAsText(screen: Uint16Array): string {
  const rows = readScreenText(screen).map((cells) =>
    cells
      .map((cell) => cell ?? ' ')
      .join('')
      .trimEnd(),
  );
  const text = rows.join('\n').replace(/^\n+|\n+$/g, '');
  return text && `${text}\n`;
}
