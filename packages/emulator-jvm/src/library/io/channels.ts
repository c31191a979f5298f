/* `FileChannel`, with the buffers that it moves and the locks that it takes. */
import type { FileError, FileLock, OpenMode } from '@callframe/machine';
import type { Instance, PrimitiveArray, Reference, ReferenceArray } from '../../heap/objects.ts';
import { nonNull, Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { bytesIn } from '../arrays.ts';
import { anInterface, type Definitions, invoke, type Methods } from '../definition.ts';
import { optionNames, permissionsIn } from './attributes.ts';
import { orThrow, orThrowFor } from './errors.ts';
import { close, cursorOf, type Opened, readFrom, requireFile, statusOf, writeTo } from './open-files.ts';
import { hostPath, type Path } from './paths.ts';

type Channel = Instance<Opened & { readonly isSynchronous?: boolean }>;
type Buffer = Instance<{ readonly array: PrimitiveArray; position: number; readonly limit: number }>;
/** `position` and `size` are fields that reflection can set. */
type Lock = Instance<{ readonly channel: Channel; position: bigint; size: bigint; isReleased: boolean }>;

/** How long a thread that waits for a lock sleeps between attempts. */
const LOCK_RETRY_MILLISECONDS = 2;

function open(runtime: Runtime, path: Path | null, options: readonly Reference[], permissions?: number): Channel {
  const names = optionNames(options);
  if (names.has('DELETE_ON_CLOSE')) throw unsupported('StandardOpenOption.DELETE_ON_CLOSE');
  const append = names.has('APPEND');
  if (append && (names.has('READ') || names.has('TRUNCATE_EXISTING'))) {
    throw new Raise('IllegalArgumentException', 'APPEND cannot be combined with READ or TRUNCATE_EXISTING');
  }
  const write = append || names.has('WRITE');
  const exclusive = write && names.has('CREATE_NEW');
  const mode: OpenMode = {
    read: names.has('READ') || !write,
    write,
    append,
    exclusive,
    create: exclusive || (write && names.has('CREATE')),
    truncate: write && names.has('TRUNCATE_EXISTING'),
    noFollow: names.has('NOFOLLOW_LINKS'),
    permissions,
  };
  const opened = orThrowFor<Opened>(hostPath(path), runtime.files.open(hostPath(path), mode));
  const isSynchronous = names.has('SYNC') || names.has('DSYNC');
  return runtime.heap.make('java/nio/channels/FileChannel', Object.assign(opened, { isSynchronous }));
}

function transferMethods(runtime: Runtime): Methods {
  /** Moves the bytes that a buffer has left, and advances it. */
  const moving = (buffer: Buffer | null, move: (bytes: Uint8Array) => number | FileError): number => {
    const { state } = nonNull(buffer);
    const count = orThrow<number>(move(bytesIn(state.array, state.position, state.limit - state.position)));
    state.position += count;
    return count;
  };
  const read = ({ state }: Channel, buffer: Buffer | null, position?: bigint): number => {
    const count = moving(buffer, (bytes) =>
      position === undefined
        ? readFrom(runtime, state, bytes)
        : requireFile(runtime, state, 'ESPIPE').read(bytes, Number(position)),
    );
    return count === 0 && nonNull(buffer).state.position < nonNull(buffer).state.limit ? -1 : count;
  };
  const write = ({ state }: Channel, buffer: Buffer | null, position?: bigint): number => {
    const count = moving(buffer, (bytes) =>
      position === undefined
        ? writeTo(runtime, state, bytes)
        : requireFile(runtime, state, 'ESPIPE').write(bytes, Number(position)),
    );
    if (state.isSynchronous) state.file?.sync();
    return count;
  };
  return {
    'int read(ByteBuffer)': read,
    'int read(ByteBuffer, long)': read,
    'int write(ByteBuffer)': write,
    'int write(ByteBuffer, long)': write,
    'long size()': ({ state }: Channel) => BigInt(statusOf(runtime, state).size),
    'long position()': ({ state }: Channel) => {
      const { position } = cursorOf(runtime, state);
      return BigInt(state.mode.append ? statusOf(runtime, state).size : position);
    },
    'FileChannel position(long)': (self: Channel, position: bigint) => {
      if (position < 0n) throw new Raise('IllegalArgumentException');
      cursorOf(runtime, self.state).position = Number(position);
      return self;
    },
    'FileChannel truncate(long)': (self: Channel, wanted: bigint) => {
      const [file, size] = [requireFile(runtime, self.state, 'EINVAL'), Number(wanted)];
      if (size < file.status().size) orThrow(file.truncate(size));
      const cursor = cursorOf(runtime, self.state);
      cursor.position = Math.min(cursor.position, size);
      return self;
    },
    'void force(boolean)': ({ state }: Channel) => orThrow(requireFile(runtime, state, 'EINVAL').sync()),
    'void close()': ({ state }: Channel) => close(runtime, state),
  };
}

/** Sets a range of the process's locks. The host's offsets are doubles, so a range beyond those has no bytes to lock. */
function setLock(
  runtime: Runtime,
  { state }: Channel,
  kind: FileLock['kind'],
  position: bigint,
  size: bigint,
): FileError | undefined {
  const file = requireFile(runtime, state, 'ENOLCK');
  if (position > Number.MAX_SAFE_INTEGER) return kind === 'none' ? undefined : 'ENOLCK';
  const end =
    size === 0n || position + size > Number.MAX_SAFE_INTEGER ? Number.POSITIVE_INFINITY : Number(position + size);
  return file.lock({ kind, start: Number(position), end }, runtime);
}

function lockMethods(runtime: Runtime): Methods {
  const { host } = runtime.options;
  const tryLock = (channel: Channel, position = 0n, size = 0n, isShared = false): Lock | null => {
    const error = setLock(runtime, channel, isShared ? 'shared' : 'exclusive', position, size);
    if (error === 'EAGAIN') return null;
    orThrow(error);
    return runtime.heap.make('java/nio/channels/FileLock', { channel, position, size, isReleased: false });
  };
  const lock = (...operands: Parameters<typeof tryLock>): Lock => {
    for (;;) {
      const taken = tryLock(...operands);
      if (taken) return taken;
      // A host that cannot sleep runs nothing else meanwhile, so the lock would never come free.
      if (!host.sleep) return orThrow<never>('EDEADLK');
      host.sleep(LOCK_RETRY_MILLISECONDS);
    }
  };
  return {
    'FileLock tryLock()': tryLock,
    'FileLock tryLock(long, long, boolean)': tryLock,
    'FileLock lock()': lock,
    'FileLock lock(long, long, boolean)': lock,
  };
}

export function channels(runtime: Runtime): Definitions {
  const wrap = (array: PrimitiveArray, position = 0, count = array.length): Buffer => {
    if (position < 0 || count < 0 || position + count > array.length) throw new Raise('IndexOutOfBoundsException');
    return runtime.heap.make('java/nio/ByteBuffer', { array, position, limit: position + count });
  };
  const release = ({ state }: Lock): void => {
    if (!state.isReleased) orThrow(setLock(runtime, state.channel, 'none', state.position, state.size));
    state.isReleased = true;
  };
  return {
    'java/nio/ByteBuffer': {
      methods: { 'static ByteBuffer wrap(byte[])': wrap, 'static ByteBuffer wrap(byte[], int, int)': wrap },
    },
    'java/nio/channels/FileLock': {
      implements: ['AutoCloseable'],
      methods: { 'void release()': release, 'void close()': release },
    },
    'java/nio/channels/ReadableByteChannel': anInterface([], 'Closeable'),
    'java/nio/channels/Channels': {
      methods: {
        'static InputStream newInputStream(ReadableByteChannel)': (channel: Channel | null) =>
          runtime.heap.make('java/io/FileInputStream', nonNull(channel).state),
      },
    },
    'java/nio/channels/FileChannel': {
      implements: ['ReadableByteChannel'],
      methods: {
        'static FileChannel open(Path, OpenOption[])': (path: Path | null, { elements }: ReferenceArray) =>
          open(runtime, path, elements),
        'static FileChannel open(Path, Set, FileAttribute[])': (
          path: Path | null,
          options: Reference,
          attributes: ReferenceArray,
        ) => {
          const { elements } = invoke(runtime, nonNull(options), 'toArray()[Ljava/lang/Object;') as ReferenceArray;
          return open(runtime, path, elements, permissionsIn(attributes));
        },
        ...transferMethods(runtime),
        ...lockMethods(runtime),
      },
    },
  };
}
