const NEW_LINE = 10;

/** The text and keys that the user has typed, which all the runs share. */
export class UserInput {
  private bytes: Uint8Array;
  private hasEnded = false;
  /** The key that is down, the last that was, and how many presses there have been. */
  private key = 0;
  private lastKey = 0;
  private presses = 0;

  constructor(text: string) {
    this.bytes = new TextEncoder().encode(text);
  }

  /** Without text, it is the end of input. */
  type(text: string | undefined): void {
    this.hasEnded ||= text === undefined;
    this.bytes = Uint8Array.from([...this.bytes, ...new TextEncoder().encode(text)]);
  }

  press(code: number): void {
    this.key = code;
    if (code !== 0) [this.lastKey, this.presses] = [code, this.presses + 1];
  }

  /** The input as one run sees it. */
  reader(): InputReader {
    let [position, pressesSeen] = [0, this.presses];
    return {
      read: (buffer) => {
        const rest = this.bytes.subarray(position, position + buffer.length);
        const line = rest.subarray(0, rest.indexOf(NEW_LINE) + 1 || rest.length);
        buffer.set(line);
        position += line.length;
        return line.length === 0 && !this.hasEnded ? undefined : line.length;
      },
      unread: () => new TextDecoder().decode(this.bytes.subarray(position)),
      key: () => {
        const isNew = pressesSeen < this.presses;
        pressesSeen = this.presses;
        return isNew ? this.lastKey : this.key;
      },
    };
  }
}

export interface InputReader {
  /** Gives a line at a time, as a terminal does, or undefined if there is nothing yet. */
  read(buffer: Uint8Array): number | undefined;
  unread(): string;
  /** The key that is down. A short press is given once, even if it is already over. */
  key(): number;
}
