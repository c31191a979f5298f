import { KEY_CODES } from '@callframe/targets/hack';

/** What follows `ESC [` or `ESC O` for each key that has no character. */
const SEQUENCES: Readonly<Record<string, string>> = {
  ...{ A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', P: 'f1', Q: 'f2', R: 'f3', S: 'f4' },
  ...{ '1~': 'home', '2~': 'insert', '3~': 'delete', '4~': 'end', '5~': 'pageup', '6~': 'pagedown' },
  ...Object.fromEntries([15, 17, 18, 19, 20, 21, 23, 24].map((code, index) => [`${code}~`, `f${index + 5}`])),
};
const CONTROLS: Readonly<Record<string, string>> = {
  '\r': 'enter',
  '\n': 'enter',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
};
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's keys start with the escape character
const KEY = /\x1b[[O]([\d;]*[A-Z~])|./gs;

/** Longer than the gap between a held key's repeats. */
const HOLD_MILLISECONDS = 120;
/** Some programs read twice: to wait for a key, and to see which it is. */
const LEAST_READS = 2;

/** A terminal tells when a key goes down, but not when it comes up. So each is held for a moment. */
export class TerminalKeys {
  private readonly typed: number[] = [];
  private down = 0;
  private reads = LEAST_READS;
  private releaseTime = 0;

  type(text: string, now: number): void {
    for (const [key, sequence] of text.matchAll(KEY)) {
      const code = /^[ -~]$/.test(key) ? key.charCodeAt(0) : KEY_CODES[sequence ? SEQUENCES[sequence] : CONTROLS[key]];
      const isRepeat = sequence !== undefined && code === (this.typed.at(-1) ?? this.down);
      if (isRepeat) this.releaseTime = now + HOLD_MILLISECONDS;
      else if (code !== undefined) this.typed.push(code);
    }
  }

  /** The answer to one read of the keyboard. */
  read(now: number): number {
    if (this.reads >= LEAST_READS && (this.typed.length > 0 || (this.down !== 0 && now >= this.releaseTime))) {
      this.down = this.down === 0 ? (this.typed.shift() ?? 0) : 0;
      this.reads = 0;
      this.releaseTime = now + HOLD_MILLISECONDS;
    }
    this.reads++;
    return this.down;
  }
}
