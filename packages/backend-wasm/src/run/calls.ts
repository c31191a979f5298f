// The part of WASI preview 1 that a C library needs, over a `Host`. Every other call gives ENOSYS.
import type { FileError, FileStatus, FileSystem, MachineOptions, OpenFile } from '@callframe/machine';

/** Thrown by `proc_exit`, through the module. */
export class Exit {
  constructor(readonly status: number) {}
}

// biome-ignore format: a table
const ERRORS: Readonly<Record<FileError, number>> = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EEXIST: 20, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37,
  ENOENT: 44, ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, ENOTEMPTY: 55, EPERM: 63, EROFS: 69, ESPIPE: 70,
};
// biome-ignore format: a table
const FILE_TYPES = {
  unknown: 0, pipe: 0, 'block-device': 1, 'character-device': 2, terminal: 2, directory: 3, file: 4, socket: 6, link: 7,
};
const OPEN = { create: 1, directory: 2, exclusive: 4, truncate: 8 };
const RIGHTS = { read: 2n, write: 64n };
const APPEND = 1;
const STREAMS = ['stdin', 'stdout', 'stderr'] as const;
/** The one folder that is open from the start. The host decides what under it can be reached. */
const ROOT = 3;

interface Descriptor {
  readonly path: string;
  /** Absent for a directory. */
  readonly file?: OpenFile;
  readonly appends?: boolean;
  position: number;
}

type Outcome = FileError | undefined;
type Call = (...values: never[]) => Outcome;

class Calls {
  private readonly descriptors = new Map<number, Descriptor>([[ROOT, { path: '', position: 0 }]]);

  constructor(
    private readonly options: MachineOptions,
    private readonly memory: () => WebAssembly.Memory,
  ) {}

  private get view(): DataView {
    return new DataView(this.memory().buffer);
  }

  private bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.memory().buffer, address, length);
  }

  private put(address: number, value: number | bigint): undefined {
    if (typeof value === 'bigint') this.view.setBigInt64(address, value, true);
    else this.view.setInt32(address, value, true);
  }

  /** The two calls that give a list of strings: one for its sizes, one for its content. */
  private strings(name: string, texts: readonly string[]): Record<string, Call> {
    const encoded = texts.map((text) => new TextEncoder().encode(`${text}\0`));
    const total = encoded.reduce((sum, { length }) => sum + length, 0);
    return {
      [`${name}_sizes_get`]: (count: number, size: number) => this.put(count, texts.length) ?? this.put(size, total),
      [`${name}_get`]: (list: number, start: number): undefined => {
        let address = start;
        for (const [index, bytes] of encoded.entries()) {
          this.put(list + 4 * index, address);
          this.bytes(address, bytes.length).set(bytes);
          address += bytes.length;
        }
      },
    };
  }

  private atPath<Result>(
    [folder, address, length]: readonly number[],
    use: (files: FileSystem, path: string) => Result,
  ): Result | FileError {
    const [{ files }, parent] = [this.options.host, this.descriptors.get(folder)];
    if (!parent) return 'EBADF';
    return files ? use(files, `${parent.path}/${new TextDecoder().decode(this.bytes(address, length))}`) : 'ENOENT';
  }

  /** Moves the first buffer of a list that is not empty; WASI lets a transfer be short. */
  private transfer(descriptor: number, list: number, count: number, result: number, writes: boolean): Outcome {
    const { view, options } = this;
    const buffers = Array.from({ length: count }, (_, index) =>
      this.bytes(view.getUint32(list + 8 * index, true), view.getUint32(list + 8 * index + 4, true)),
    );
    const buffer = buffers.find(({ length }) => length > 0) ?? new Uint8Array();
    const open = this.descriptors.get(descriptor);
    let moved: number | FileError = open ? 'EISDIR' : 'EBADF';
    if (descriptor === 0 && !writes) {
      moved = options.host.read(buffer) ?? 'EAGAIN';
    } else if ((descriptor === 1 || descriptor === 2) && writes) {
      options.host.write(STREAMS[descriptor], buffer);
      moved = buffer.length;
    } else if (open?.file) {
      if (writes && open.appends) open.position = open.file.status().size;
      moved = open.file[writes ? 'write' : 'read'](buffer, open.position);
      if (typeof moved === 'number') open.position += moved;
    }
    return typeof moved === 'number' ? this.put(result, moved) : moved;
  }

  private open(files: FileSystem, path: string, flags: number, rights: bigint, appends: boolean): number | FileError {
    const file =
      flags & OPEN.directory
        ? undefined
        : files.open(path, {
            read: (rights & RIGHTS.read) !== 0n,
            write: (rights & RIGHTS.write) !== 0n,
            create: (flags & OPEN.create) !== 0,
            exclusive: (flags & OPEN.exclusive) !== 0,
            truncate: (flags & OPEN.truncate) !== 0,
          });
    if (typeof file === 'string') return file;
    let descriptor = ROOT;
    while (this.descriptors.has(descriptor)) descriptor++;
    this.descriptors.set(descriptor, { path, file, appends, position: 0 });
    return descriptor;
  }

  private describe(status: FileStatus | FileError, address: number): Outcome {
    if (typeof status === 'string') return status;
    const modified = BigInt(Math.round(status.modified * 1e6));
    const fields = [0, status.identity, FILE_TYPES[status.kind], 1, status.size, modified, modified, modified];
    for (const [index, field] of fields.entries()) this.put(address + 8 * index, BigInt(field));
    return undefined;
  }

  private list(descriptor: number, address: number, room: number, first: bigint, result: number): Outcome {
    const entries = this.atPath([descriptor, 0, 0], (files, path) => files.list(path));
    if (typeof entries === 'string') return entries;
    const bytes = entries.slice(Number(first)).flatMap(({ name, kind }, index) => {
      const text = new TextEncoder().encode(name);
      const head = Uint32Array.of(Number(first) + index + 1, 0, 0, 0, text.length, FILE_TYPES[kind]);
      return [...new Uint8Array(head.buffer), ...text];
    });
    this.bytes(address, room).set(bytes.slice(0, room));
    return this.put(result, Math.min(bytes.length, room));
  }

  private typeOf(descriptor: number): number | undefined {
    const open = this.descriptors.get(descriptor);
    if (descriptor >= ROOT) return open && (open.file ? FILE_TYPES.file : FILE_TYPES.directory);
    return this.options.host.isTerminal?.(STREAMS[descriptor]) ? FILE_TYPES.terminal : FILE_TYPES.unknown;
  }

  table(): Record<string, Call> {
    const { descriptors } = this;
    const { host, arguments: commandLine = ['program'], environment } = this.options;
    const variables = Object.entries({ PWD: host.files?.workingDirectory ?? '/', ...environment });
    const started = host.now();
    return {
      ...this.strings('args', commandLine),
      ...this.strings(
        'environ',
        variables.map(([name, value]) => `${name}=${value}`),
      ),
      proc_exit: (status: number) => {
        throw new Exit(status);
      },
      clock_time_get: (clock: number, _precision: bigint, result: number) =>
        this.put(result, BigInt(Math.round((host.now() - (clock === 0 ? 0 : started)) * 1e6))),
      // Only a relative timeout. A page's main thread may not block, so the wait is a busy one.
      poll_oneoff: (request: number, event: number, _count: number, result: number) => {
        const end = host.now() + Number(this.view.getBigUint64(request + 24, true)) / 1e6;
        while (host.now() < end);
        this.bytes(event, 32).fill(0);
        return this.put(result, 1);
      },
      fd_prestat_get: (descriptor: number, result: number) =>
        descriptor === ROOT ? (this.put(result, 0) ?? this.put(result + 4, 1)) : 'EBADF',
      fd_prestat_dir_name: (_descriptor: number, result: number) => void this.bytes(result, 1).fill('/'.charCodeAt(0)),
      fd_read: (descriptor: number, list: number, count: number, result: number) =>
        this.transfer(descriptor, list, count, result, false),
      fd_write: (descriptor: number, list: number, count: number, result: number) =>
        this.transfer(descriptor, list, count, result, true),
      fd_seek: (descriptor: number, offset: bigint, origin: number, result: number) => {
        const open = descriptors.get(descriptor);
        if (!open?.file) return descriptor < ROOT ? 'ESPIPE' : 'EBADF';
        const position = [0, open.position, open.file.status().size][origin] + Number(offset);
        if (!(position >= 0)) return 'EINVAL';
        open.position = position;
        return this.put(result, BigInt(position));
      },
      fd_close: (descriptor: number) => {
        descriptors.get(descriptor)?.file?.close();
        return descriptors.delete(descriptor) || descriptor < ROOT ? undefined : 'EBADF';
      },
      fd_sync: () => undefined,
      fd_fdstat_get: (descriptor: number, result: number) => {
        const type = this.typeOf(descriptor);
        if (type === undefined) return 'EBADF';
        this.bytes(result, 24).fill(0xff).fill(0, 0, 8)[0] = type;
        return undefined;
      },
      fd_filestat_get: (descriptor: number, result: number) => {
        if (descriptor < ROOT) return void this.bytes(result, 64).fill(0);
        const status = descriptors.get(descriptor)?.file?.status();
        return this.describe(status ?? this.atPath([descriptor, 0, 0], (files, path) => files.status(path)), result);
      },
      fd_filestat_set_size: (descriptor: number, size: bigint) => {
        const file = descriptors.get(descriptor)?.file;
        return file ? file.truncate(Number(size)) : 'EBADF';
      },
      fd_readdir: this.list.bind(this),
      path_open: (...values: [number, number, number, number, number, bigint, bigint, number, number]) => {
        const [folder, , address, length, flags, rights, , modes, result] = values;
        const opened = this.atPath([folder, address, length], (files, path) =>
          this.open(files, path, flags, rights, (modes & APPEND) !== 0),
        );
        return typeof opened === 'number' ? this.put(result, opened) : opened;
      },
      path_filestat_get: (folder: number, _flags: number, address: number, length: number, result: number) =>
        this.describe(
          this.atPath([folder, address, length], (files, path) => files.status(path)),
          result,
        ),
      path_create_directory: (...place: number[]) => this.atPath(place, (files, path) => files.makeDirectory(path)),
      path_remove_directory: (...place: number[]) => this.atPath(place, (files, path) => files.removeDirectory(path)),
      path_unlink_file: (...place: number[]) => this.atPath(place, (files, path) => files.remove(path)),
      path_rename: (...places: number[]) =>
        this.atPath(places, (files, from) => this.atPath(places.slice(3), (_, to) => files.rename(from, to))),
    };
  }
}

/** What to give a module as `wasi_snapshot_preview1`. */
export function wasiCalls(options: MachineOptions, memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  const calls = new Calls(options, memory).table();
  return new Proxy(
    {},
    {
      get(_, name: string) {
        const call = calls[name] ?? ((): Outcome => 'ENOSYS');
        return (...values: never[]): number => {
          const error = call(...values);
          return error ? (ERRORS[error] ?? ERRORS.EIO) : 0;
        };
      },
    },
  );
}
