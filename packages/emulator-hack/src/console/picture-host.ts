import { Address } from '@callframe/isa-hack';
import type { Fault, Host } from '@callframe/machine';
import type { Peripherals } from '../computer.ts';
import { badAddress } from '../devices.ts';
import { systemError } from '../system-errors.ts';

const SCREEN_WORDS = Address.keyboard - Address.screen;
const HEADER = /^P4\n# (\w+) +(\d{5})\n512 256\n$/;
const HEADER_SIZE = 25;
/** PBM has the leftmost pixel in a byte's highest bit, and Hack in its lowest. */
const MIRRORED = Uint8Array.from({ length: 256 }, (_, byte) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((mirrored, bit) => (mirrored << 1) | ((byte >> bit) & 1), 0),
);

/**
 * The screen and keyboard of a Jack program that was built for another target. Such a program reads one byte for each
 * look at the keyboard, and writes its screen as PBM pictures. Whatever else it writes goes to the outer host.
 */
export class PictureHost implements Host {
  private incoming = new Uint8Array(HEADER_SIZE + 2 * SCREEN_WORDS);
  private latest = new Uint8Array(this.incoming.length);
  private filled = 0;
  private failure: ReturnType<typeof systemError> | undefined;

  constructor(
    private readonly outer: Host,
    private readonly peripherals: Peripherals,
  ) {}

  /** The 8192 words of the latest picture. */
  screen(): Uint16Array {
    const bytes = this.latest.subarray(HEADER_SIZE);
    return new Uint16Array(SCREEN_WORDS).map((_, at) => MIRRORED[bytes[2 * at]] | (MIRRORED[bytes[2 * at + 1]] << 8));
  }

  /** Replaces a bare abort with the cause that the program wrote in its last picture's comment. */
  explain(fault: Fault): Fault {
    if (!this.failure) return fault;
    const backtrace = fault.backtrace.filter((frame) => !frame.function?.includes('__hack_'));
    return { kind: this.failure.fault, message: this.failure.message, backtrace };
  }

  read(buffer: Uint8Array): number | undefined {
    const key = this.peripherals.keyboard ? this.peripherals.keyboard() : 0;
    if (key === undefined) return undefined;
    buffer[0] = key;
    return 1;
  }

  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): void {
    if (stream === 'stderr') this.outer.write(stream, bytes);
    for (let rest = bytes; stream === 'stdout' && rest.length > 0; ) {
      const part = rest.subarray(0, this.incoming.length - this.filled);
      this.incoming.set(part, this.filled);
      this.filled += part.length;
      rest = rest.subarray(part.length);
      if (this.filled === this.incoming.length) this.accept();
    }
  }

  now(): number {
    return this.outer.now();
  }

  private accept(): void {
    [this.latest, this.incoming, this.filled] = [this.incoming, this.latest, 0];
    const [, reason, digits] = HEADER.exec(String.fromCharCode(...this.latest.subarray(0, HEADER_SIZE))) ?? [];
    const number = Number(digits);
    if (reason === 'wait') this.peripherals.waiting?.(number);
    if (reason === 'error') this.failure = systemError((number << 16) >> 16);
    if (reason === 'load' || reason === 'store') {
      this.failure = badAddress(reason === 'load' ? 'read from' : 'write to', number);
    }
  }
}
