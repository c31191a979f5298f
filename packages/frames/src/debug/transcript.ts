/** How much of the end of the text is always kept. */
const KEPT_BYTES = 1 << 15;

/** The end of what a terminal shows. `start` counts the bytes that came before `bytes`. */
export interface TranscriptTail {
  readonly start: number;
  readonly bytes: Uint8Array;
}

/** What a guest has written, with the input that it has read, as a terminal would show them. Old text scrolls away. */
export class Transcript {
  private readonly buffer = new Uint8Array(2 * KEPT_BYTES);
  private length = 0;
  /** How many bytes there have been in all. */
  end = 0;

  append(bytes: Uint8Array): void {
    const kept = bytes.length > KEPT_BYTES ? bytes.subarray(-KEPT_BYTES) : bytes;
    if (this.length + kept.length > this.buffer.length) {
      this.buffer.copyWithin(0, this.length - KEPT_BYTES, this.length);
      this.length = KEPT_BYTES;
    }
    if (kept !== bytes) this.length = 0;
    this.buffer.set(kept, this.length);
    this.length += kept.length;
    this.end += bytes.length;
  }

  /** A copy of the text from a position on, or of as much of that as is kept. */
  since(position: number): TranscriptTail {
    const count = Math.min(this.end - position, this.length, KEPT_BYTES);
    return { start: this.end - count, bytes: this.buffer.slice(this.length - count, this.length) };
  }

  restore({ start, bytes }: TranscriptTail): void {
    [this.end, this.length] = [start, 0];
    this.append(bytes);
  }
}
