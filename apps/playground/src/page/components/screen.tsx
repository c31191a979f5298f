import { isBlack, KEY_CODES, SCREEN } from '@callframe/targets/hack';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { STRIDE_KEYS, usePage } from './context.ts';

const { width: WIDTH, height: HEIGHT } = SCREEN;
const [BLACK, WHITE] = [0xff000000, 0xffffffff];

/** Hack has no Tab key, which leaves that one for moving the focus. The keys that step reach a program only with Alt. */
function codeOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): number | undefined {
  if (ctrlKey || metaKey || (Object.hasOwn(STRIDE_KEYS, key) && !altKey)) return undefined;
  const name = key.toLowerCase().replace('arrow', '');
  if (Object.hasOwn(KEY_CODES, name)) return KEY_CODES[name];
  return /^[ -~]$/.test(key) ? key.toUpperCase().charCodeAt(0) : undefined;
}

/** Hack's screen. While it has the focus, it is the keyboard too. */
export function Screen({ words, leads }: { words: Uint16Array | undefined; leads: boolean }): JSX.Element {
  const { state, engine } = usePage();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(WIDTH, HEIGHT);
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < pixels.length; index++)
      pixels[index] = words && isBlack(words, index % WIDTH, Math.floor(index / WIDTH)) ? BLACK : WHITE;
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [words]);
  useLayoutEffect(() => {
    if (state.isRunning && leads) canvas.current?.focus();
  }, [state.isRunning]);
  const isDown = useRef(false);
  const press = (code: number): void => {
    if (code !== 0 || isDown.current) engine.command({ kind: 'key', code });
    isDown.current = code !== 0;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const code = codeOf(event);
    if (code === undefined) return;
    event.preventDefault();
    if (!event.repeat) press(code);
  };
  return (
    <canvas
      ref={canvas}
      width={WIDTH}
      height={HEIGHT}
      tabIndex={0}
      aria-label="Screen; focus it to use the keyboard"
      onKeyDown={onKeyDown}
      onKeyUp={() => press(0)}
      onBlur={() => press(0)}
    />
  );
}
