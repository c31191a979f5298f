import { fail } from '../errors.ts';
import { Description, OpenFlag, Ready, shallowCopy } from './description.ts';

const capacity = 65_536;
/** `PIPE_BUF`: a write of up to this many bytes is never split. */
const atomicSize = 4096;

interface Pipe {
  /** Replaced rather than changed, so that a shallow copy is a snapshot. */
  content: Uint8Array;
  hasReader: boolean;
  hasWriter: boolean;
}

/** One end of a pipe inside the guest. */
class PipeEnd extends Description {
  constructor(
    private pipe: Pipe,
    flags: number,
  ) {
    super(flags);
  }

  read(buffer: Uint8Array): number | undefined {
    const { pipe } = this;
    if (pipe.content.length === 0 && pipe.hasWriter && buffer.length > 0) return undefined;
    const taken = pipe.content.subarray(0, buffer.length);
    buffer.set(taken);
    pipe.content = pipe.content.subarray(taken.length);
    return taken.length;
  }

  write(bytes: Uint8Array): number | undefined {
    const { pipe } = this;
    if (!pipe.hasReader) fail('EPIPE');
    const count = Math.min(bytes.length, capacity - pipe.content.length);
    if (count < bytes.length && (count === 0 || bytes.length <= atomicSize)) return undefined;
    const content = new Uint8Array(pipe.content.length + count);
    content.set(pipe.content);
    content.set(bytes.subarray(0, count), pipe.content.length);
    pipe.content = content;
    return count;
  }

  override poll(): number {
    const { content, hasReader, hasWriter } = this.pipe;
    if (this.canRead) return (content.length > 0 ? Ready.Input : 0) | (hasWriter ? 0 : Ready.HungUp);
    return (content.length + atomicSize <= capacity ? Ready.Output : 0) | (hasReader ? 0 : Ready.Error);
  }

  override close(): void {
    this.pipe[this.canRead ? 'hasReader' : 'hasWriter'] = false;
  }

  override copy(copyOnce: (shared: Pipe) => Pipe): Description {
    const copy = shallowCopy(this);
    copy.pipe = copyOnce(this.pipe);
    return copy;
  }
}

export function makePipe(flags: number): [reader: Description, writer: Description] {
  const pipe = { content: new Uint8Array(), hasReader: true, hasWriter: true };
  return [new PipeEnd(pipe, flags), new PipeEnd(pipe, flags | OpenFlag.WriteOnly)];
}
