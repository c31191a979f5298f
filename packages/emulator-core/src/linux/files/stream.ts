import {
  blankStatus,
  type FileStatus,
  type Host,
  readStream,
  type StreamFile,
  type StreamName,
  writeStream,
} from '@callframe/machine';
import { fail, orFail } from '../errors.ts';
import { Description, OpenFlag, Ready } from './description.ts';

export const streamNames: readonly StreamName[] = ['stdin', 'stdout', 'stderr'];

/** One of the host's standard streams. */
export class StreamDescription extends Description {
  /** A byte that polling took from a host that has no `pollInput`. */
  private readAhead: number | undefined;

  constructor(
    private readonly host: Host,
    private readonly stream: StreamName,
  ) {
    super(stream === 'stdin' ? 0 : OpenFlag.WriteOnly);
  }

  override get file(): StreamFile | undefined {
    return this.host.streamFile?.(this.stream);
  }

  override get isTerminal(): boolean {
    return this.host.isTerminal?.(this.stream) === true;
  }

  override get waitsForHost(): boolean {
    return this.stream === 'stdin';
  }

  override get position(): number {
    return (this.file ?? fail('ESPIPE')).position;
  }

  override set position(position: number) {
    (this.file ?? fail('ESPIPE')).position = position;
  }

  read(buffer: Uint8Array, mayBlock: boolean): number | undefined {
    if (this.readAhead !== undefined && buffer.length > 0) {
      buffer[0] = this.readAhead;
      this.readAhead = undefined;
      const more = readStream(this.host, buffer.subarray(1));
      return 1 + (typeof more === 'number' ? more : 0);
    }
    if (!mayBlock && this.host.pollInput?.() === 'waiting') return undefined;
    return orFail(readStream(this.host, buffer));
  }

  write(bytes: Uint8Array): number {
    if (this.flags & OpenFlag.Append && this.file) this.position = this.status().size;
    return orFail(writeStream(this.host, this.stream === 'stdout' ? 'stdout' : 'stderr', bytes));
  }

  override poll(): number {
    if (this.stream !== 'stdin') return Ready.Output;
    const state = this.host.pollInput?.() ?? this.pollByReading();
    return state === 'ready' ? Ready.Input : state === 'ended' ? Ready.HungUp : 0;
  }

  override status(): FileStatus {
    return (
      this.file?.status() ??
      blankStatus(this.isTerminal ? 'character-device' : 'pipe', 0o600, 100 + streamNames.indexOf(this.stream))
    );
  }

  private pollByReading(): 'ready' | 'ended' | 'waiting' {
    if (this.readAhead !== undefined) return 'ready';
    const byte = new Uint8Array(1);
    const count = readStream(this.host, byte);
    if (count === 1) this.readAhead = byte[0];
    return count === 1 ? 'ready' : count === undefined ? 'waiting' : 'ended';
  }
}
