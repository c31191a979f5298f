/* `File` and `RandomAccessFile`. */
import type { FileStatus } from '@callframe/machine';
import type { Instance } from '../../heap/objects.ts';
import { nonNull } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import type { Definitions, Methods } from '../definition.ts';
import { orNotFound, orThrow } from './errors.ts';
import { type Opened, requireFile, statusOf, writeAllTo } from './open-files.ts';
import { normalized, type Path } from './paths.ts';
import { fileMethods, readers, type Stream, writers } from './streams.ts';

function withoutDots(path: string, workingDirectory: string): string {
  const parts: string[] = [];
  for (const part of (path[0] === '/' ? path : `${workingDirectory}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

function nameMethods({ heap, files }: Runtime): Methods {
  const { granted } = files;
  const statusAt = ({ state }: Instance<string>): FileStatus | undefined => {
    const status = state.includes('\0') ? undefined : files.status(state);
    return typeof status === 'object' ? status : undefined;
  };
  return {
    'new(String)': (self: Path, path: string) => {
      self.state = normalized(path);
    },
    'String toString()': ({ state }: Path) => state,
    'String getPath()': ({ state }: Path) => state,
    'String getCanonicalPath()': ({ state }: Path) => {
      const real = files.realPath(state);
      return typeof real === 'object' ? real.path : withoutDots(state, granted.workingDirectory);
    },
    'File getParentFile()': ({ state }: Path) => {
      const end = state === '/' ? -1 : state.lastIndexOf('/');
      return end < 0 ? null : heap.make('java/io/File', state.slice(0, end || 1));
    },
    'boolean exists()': (self: Path) => statusAt(self) !== undefined,
    'boolean isFile()': (self: Path) => statusAt(self)?.kind === 'file',
    'boolean isDirectory()': (self: Path) => statusAt(self)?.kind === 'directory',
    'long length()': (self: Path) => BigInt(statusAt(self)?.size ?? 0),
    'long lastModified()': (self: Path) => BigInt(Math.floor(statusAt(self)?.modified ?? 0)),
    'String[] list()': ({ state }: Path) => {
      const names = files.list(state);
      if (typeof names !== 'object') return null;
      return heap.arrayOf(
        'java/lang/String',
        names.map((name) => heap.string(name)),
      );
    },
    'boolean mkdir()': ({ state }: Path) => !granted.makeDirectory(state),
    'boolean delete()': ({ state }: Path) => !granted.remove(state) || !granted.removeDirectory(state),
    'boolean renameTo(File)': ({ state }: Path, to: Path | null) => !granted.rename(state, nonNull(to).state),
  };
}

function randomAccessMethods(runtime: Runtime): Methods {
  const open = (self: Stream, path: string, mode: string): void => {
    const writes = mode !== 'r';
    self.state = orNotFound<Opened>(runtime.files.open(path, { read: true, write: writes, create: writes }), path);
  };
  return {
    ...readers(runtime),
    ...writers(({ state }: Stream, bytes) => writeAllTo(runtime, state, bytes)),
    ...fileMethods(runtime),
    'new(String, String)': open,
    'new(File, String)': (self: Stream, path: Path | null, mode: string) => open(self, nonNull(path).state, mode),
    'long getFilePointer()': ({ state }: Stream) => BigInt(state.position),
    'long length()': ({ state }: Stream) => BigInt(statusOf(runtime, state).size),
    'void seek(long)': ({ state }: Stream, position: bigint) => {
      state.position = orThrow<number>(position < 0n ? 'EINVAL' : Number(position));
    },
    'void setLength(long)': ({ state }: Stream, size: bigint) => {
      orThrow(requireFile(runtime, state, 'EINVAL').truncate(Number(size)));
      state.position = Math.min(state.position, Number(size));
    },
  };
}

export function files(runtime: Runtime): Definitions {
  return {
    'java/io/File': { fields: { 'char separatorChar': () => '/'.charCodeAt(0) }, methods: nameMethods(runtime) },
    'java/io/RandomAccessFile': { implements: ['Closeable'], methods: randomAccessMethods(runtime) },
  };
}
