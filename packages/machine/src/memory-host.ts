import type { Host } from './host.ts';

/** A host with fixed input and no files, which keeps what the guest writes. */
export class MemoryHost implements Host {
  private unread: Uint8Array;
  private readonly written: Record<'stdout' | 'stderr', Uint8Array[]> = { stdout: [], stderr: [] };

  constructor(input: string | Uint8Array = '') {
    this.unread = typeof input === 'string' ? new TextEncoder().encode(input) : input;
  }

  read(buffer: Uint8Array): number {
    const taken = this.unread.subarray(0, buffer.length);
    buffer.set(taken);
    this.unread = this.unread.subarray(taken.length);
    return taken.length;
  }

  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): void {
    this.written[stream].push(new Uint8Array(bytes));
  }

  now(): number {
    return Date.now();
  }

  /** Everything written to a stream so far. */
  bytes(stream: 'stdout' | 'stderr' = 'stdout'): Uint8Array {
    const chunks = this.written[stream];
    const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
      whole.set(chunk, offset);
      offset += chunk.length;
    }
    return whole;
  }

  /** The same, decoded as UTF-8. */
  text(stream: 'stdout' | 'stderr' = 'stdout'): string {
    return new TextDecoder().decode(this.bytes(stream));
  }
}
