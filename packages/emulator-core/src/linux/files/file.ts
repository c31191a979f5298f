import type { DirectoryEntry, FileError, OpenFile } from '@callframe/machine';
import { orFail } from '../errors.ts';
import { Description, OpenFlag } from './description.ts';

/** A file, directory or device of the host. */
export class FileDescription extends Description {
  /** What a directory held when reading it began. The position then counts entries. */
  entries: readonly DirectoryEntry[] | undefined;
  /** The position in the file. After an append it is unknown until it is next needed. */
  private offset: number | undefined = 0;

  constructor(
    private readonly opened: OpenFile,
    flags: number,
    /** The same file, opened with `O_APPEND` the other way round, once `fcntl` has changed that flag. */
    public reopened?: OpenFile,
    readonly wasOpenedToAppend: boolean = (flags & OpenFlag.Append) !== 0,
  ) {
    super(flags);
  }

  override get file(): OpenFile {
    return this.opened;
  }

  override get position(): number {
    this.offset ??= this.opened.status().size;
    return this.offset;
  }

  override set position(position: number) {
    if (position === 0) this.entries = undefined;
    this.offset = position;
  }

  read(buffer: Uint8Array): number {
    const start = this.position;
    const count = orFail(this.opened.read(buffer, start));
    this.offset = start + count;
    return count;
  }

  write(bytes: Uint8Array): number {
    const start = this.flags & OpenFlag.Append ? undefined : this.position;
    const count = orFail(this.writeAt(bytes, start ?? 0));
    if (count > 0) this.offset = start === undefined ? undefined : start + count;
    return count;
  }

  override writeAt(bytes: Uint8Array, position: number): number | FileError {
    const appends = (this.flags & OpenFlag.Append) !== 0;
    const file = appends === this.wasOpenedToAppend ? this.opened : (this.reopened ?? this.opened);
    const count = file.write(bytes, position);
    const error = this.flags & OpenFlag.Synchronous ? file.sync() : undefined;
    // A device has nothing to sync.
    return error && error !== 'EINVAL' ? error : count;
  }

  override close(): void {
    this.opened.close();
    this.reopened?.close();
  }
}
