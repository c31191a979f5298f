import { isBlack, KEY_CODES, SCREEN } from '@callframe/targets/hack';
import { element } from './dom.ts';

const { width: WIDTH, height: HEIGHT } = SCREEN;
const [BLACK, WHITE] = [0xff000000, 0xffffffff];

/** Hack has no Tab key, which leaves that one for moving the focus. */
function codeOf({ key }: KeyboardEvent): number | undefined {
  const name = key.toLowerCase().replace('arrow', '');
  if (Object.hasOwn(KEY_CODES, name)) return KEY_CODES[name];
  return /^[ -~]$/.test(key) ? key.toUpperCase().charCodeAt(0) : undefined;
}

/** Hack's screen. While it has the focus, it is the keyboard too. */
export class Screen {
  readonly root = element('canvas', {
    width: WIDTH,
    height: HEIGHT,
    tabIndex: 0,
    ariaLabel: 'Screen; focus it to use the keyboard',
  });

  constructor(onKey: (code: number) => void) {
    this.root.onkeydown = (event): void => {
      const code = event.ctrlKey || event.metaKey ? undefined : codeOf(event);
      if (code === undefined) return;
      event.preventDefault();
      if (!event.repeat) onKey(code);
    };
    for (const type of ['keyup', 'blur']) this.root.addEventListener(type, () => onKey(0));
  }

  show(words: Uint16Array): void {
    const image = new ImageData(WIDTH, HEIGHT);
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < pixels.length; index++)
      pixels[index] = isBlack(words, index % WIDTH, Math.floor(index / WIDTH)) ? BLACK : WHITE;
    this.root.getContext('2d')?.putImageData(image, 0, 0);
  }
}
