/* `File` and `RandomAccessFile`, over the files that the host grants. */
import type { FileError, FileStatus, FileSystem, OpenFile } from '@callframe/machine';
import type { Instance } from '../../heap/objects.ts';
import { nonNull, Raise } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import type { Definitions, Methods } from '../definition.ts';
import { readers, writers } from './streams.ts';

type Path = Instance<string>;
type Opened = Instance<{ file: OpenFile | undefined; position: number; readonly close: () => void }>;

const MOST_OPEN_FILES = 1024;

function succeeded<Result>(result: Result | FileError): Result {
  if (typeof result === 'string') throw new Raise('java/io/IOException', result);
  return result;
}

function canonical(path: string, workingDirectory: string): string {
  const parts: string[] = [];
  for (const part of (path[0] === '/' ? path : `${workingDirectory}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

function pathMethods({ heap }: Runtime, system: FileSystem | undefined): Methods {
  const statusOf = ({ state }: Path): FileStatus | undefined => {
    const status = state.includes('\0') ? undefined : system?.status(state);
    return typeof status === 'object' ? status : undefined;
  };
  const isDirectory = (self: Path): boolean => statusOf(self)?.kind === 'directory';
  const isDone = (change: (granted: FileSystem) => FileError | undefined): boolean => !!system && !change(system);
  return {
    'new(String)': (self: Path, path: string) => {
      self.state = path.replace(/\/+/g, '/').replace(/(?<=.)\/$/, '');
    },
    'String toString()': ({ state }: Path) => state,
    'String getPath()': ({ state }: Path) => state,
    'String getCanonicalPath()': ({ state }: Path) => canonical(state, system?.workingDirectory ?? '/'),
    'File getParentFile()': ({ state }: Path) => {
      const end = state === '/' ? -1 : state.lastIndexOf('/');
      return end < 0 ? null : heap.make('java/io/File', state.slice(0, end || 1));
    },
    'boolean exists()': (self: Path) => statusOf(self) !== undefined,
    'boolean isFile()': (self: Path) => statusOf(self)?.kind === 'file',
    'boolean isDirectory()': isDirectory,
    'long length()': (self: Path) => BigInt(statusOf(self)?.size ?? 0),
    'long lastModified()': (self: Path) => BigInt(Math.floor(statusOf(self)?.modified ?? 0)),
    'String[] list()': ({ state }: Path) => {
      const entries = system?.list(state);
      if (typeof entries !== 'object') return null;
      return heap.arrayOf(
        'java/lang/String',
        entries.map(({ name }) => heap.string(name)),
      );
    },
    'boolean mkdir()': ({ state }: Path) => isDone((granted) => granted.makeDirectory(state)),
    'boolean delete()': (self: Path) =>
      isDone((granted) => granted[isDirectory(self) ? 'removeDirectory' : 'remove'](self.state)),
    'boolean renameTo(File)': ({ state }: Path, to: Path | null) =>
      isDone((granted) => granted.rename(state, nonNull(to).state)),
  };
}

function openFileMethods({ heap, library }: Runtime, system: FileSystem | undefined): Methods {
  const open = (self: Opened, path: string, mode: string): void => {
    const writes = mode !== 'r';
    const isFull = library.openFiles.length >= MOST_OPEN_FILES;
    const file = isFull ? 'EMFILE' : (system?.open(path, { read: true, write: writes, create: writes }) ?? 'EACCES');
    if (typeof file === 'string') throw new Raise('java/io/FileNotFoundException', `${path} (${file})`);
    self.state = { file, position: 0, close: (): void => file.close() };
    library.openFiles.push(self.state.close);
  };
  const fileOf = ({ state }: Opened): OpenFile => succeeded<OpenFile>(state.file ?? 'EBADF');
  const moving =
    (direction: 'read' | 'write') =>
    (self: Opened, bytes: Uint8Array): number => {
      const count = succeeded<number>(fileOf(self)[direction](bytes, self.state.position));
      self.state.position += count;
      return count;
    };
  return {
    ...readers(moving('read')),
    ...writers(moving('write')),
    'new(String, String)': open,
    'new(File, String)': (self: Opened, path: Path | null, mode: string) => open(self, nonNull(path).state, mode),
    'FileDescriptor getFD()': () => heap.make('java/io/FileDescriptor', 'stdin'),
    'long getFilePointer()': ({ state }: Opened) => BigInt(state.position),
    'long length()': (self: Opened) => BigInt(fileOf(self).status().size),
    'void seek(long)': ({ state }: Opened, position: bigint) => {
      state.position = succeeded<number>(position < 0n ? 'EINVAL' : Number(position));
    },
    'void setLength(long)': (self: Opened, size: bigint) => {
      succeeded(fileOf(self).truncate(Number(size)));
      self.state.position = Math.min(self.state.position, Number(size));
    },
    'void close()': ({ state }: Opened) => {
      if (state.file) library.openFiles.splice(library.openFiles.indexOf(state.close), 1)[0]();
      state.file = undefined;
    },
  };
}

export function files(runtime: Runtime): Definitions {
  const system = runtime.options.host.files;
  return {
    'java/io/File': { methods: pathMethods(runtime, system) },
    'java/io/RandomAccessFile': { implements: ['Closeable'], methods: openFileMethods(runtime, system) },
  };
}
