/** The codes of the keys that have no character, by their names in a key script. */
export const KEY_CODES: Readonly<Record<string, number>> = {
  none: 0,
  space: 32,
  ...Object.fromEntries(
    [
      ...['enter', 'backspace', 'left', 'up', 'right', 'down', 'home', 'end', 'pageup', 'pagedown', 'insert', 'delete'],
      ...['escape', ...Array.from({ length: 12 }, (_, index) => `f${index + 1}`)],
    ].map((name, index) => [name, 128 + index]),
  ),
};

/**
 * A key is down for this many reads, and then up for as many. Some programs read twice: once to wait for a key, and
 * once to see which it is.
 */
const READS_PER_STROKE = 3;
/** After the script, this many reads with no change to the screen mean that the program only waits for a key. */
const IDLE_READS = 20_000;
const HALT_KEY = 255;
const ITEM = /\{(\w+|.)(?::(\d{1,8}))?\}|\r\n?|./gsu;

/** The answer to some reads in a row. An undefined code is `{stop}`. */
interface Run {
  readonly code: number | undefined;
  reads: number;
}

/**
 * A keyboard that plays a script such as `12{enter}{left:40}{none:10}{stop}`. Time is counted in reads of the keyboard,
 * so a script has the same effect on every target and at every level.
 */
export class KeyScript {
  /** Set once the script has ended the run: by `{stop}`, or because the program only waits for a key. */
  ending: 'stop' | 'idle' | undefined;
  /** What is left of the script, in reverse order. */
  private readonly runs: Run[];
  private idleReads = 0;
  private lastScreen: Uint16Array | undefined;

  /** Throws a `SyntaxError`. */
  constructor(script: string) {
    const runs = [...script.matchAll(ITEM)].flatMap(([whole, name, count]): Run[] => {
      if (name?.toLowerCase() === 'stop') return [{ code: undefined, reads: Number.POSITIVE_INFINITY }];
      const code = codeOf(name ?? whole, whole);
      if (count !== undefined) return [{ code, reads: Number(count) }];
      return [code, 0].map((each) => ({ code: each, reads: READS_PER_STROKE }));
    });
    this.runs = runs.filter(({ reads }) => reads > 0).reverse();
  }

  /** The answer to one read of the keyboard: a key's code, 0 for none, or undefined once the run should end. */
  read(screen: () => Uint16Array): number | undefined {
    const run = this.runs.at(-1);
    if (run) {
      if (--run.reads === 0) this.runs.pop();
      if (run.code === undefined) this.ending = 'stop';
      return run.code;
    }
    if (!this.ending && this.idleReads++ % IDLE_READS === 0) {
      const now = screen();
      if (this.lastScreen?.every((word, index) => word === now[index])) this.ending = 'idle';
      this.lastScreen = now.slice();
    }
    return this.ending ? undefined : 0;
  }

  /**
   * The whole script as the standard input of a Jack program on another target: a byte for each read. The program is
   * halted at `{stop}`, or a million reads after the end.
   */
  asInput(): Uint8Array {
    const runs = [...this.runs.toReversed(), { code: 0, reads: 1e6 }, { code: undefined, reads: 1 }];
    const played = runs.slice(
      0,
      runs.findIndex(({ code }) => code === undefined),
    );
    const input = new Uint8Array(played.reduce((total, { reads }) => total + reads, 1)).fill(HALT_KEY);
    let end = 0;
    for (const { code = 0, reads } of played) {
      input.fill(code, end, end + reads);
      end += reads;
    }
    return input;
  }
}

function codeOf(name: string, item: string): number {
  if (/^[\r\n]+$/.test(name)) return KEY_CODES.enter;
  if (item === '{')
    throw new SyntaxError("expected a key such as {left} or {left:20} after '{'; the brace itself is {{}");
  if (/^[ -~]$/.test(name)) return name.charCodeAt(0);
  if (Object.hasOwn(KEY_CODES, name.toLowerCase())) return KEY_CODES[name.toLowerCase()];
  throw new SyntaxError(
    `Hack has no key ${JSON.stringify(item)}; the named ones are ${Object.keys(KEY_CODES).join(', ')}`,
  );
}
