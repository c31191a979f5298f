import { isBlack, SCREEN } from '@callframe/targets/hack';
import { encode } from 'fast-png';

export function screenAsPng(screen: Uint16Array): Uint8Array {
  const { width, height } = SCREEN;
  const data = new Uint8Array(width * height).map((_, at) =>
    isBlack(screen, at % width, Math.floor(at / width)) ? 0 : 255,
  );
  return encode({ width, height, channels: 1, data });
}
