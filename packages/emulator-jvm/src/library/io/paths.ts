/* `Path`, and the file URIs through which a path can have any bytes. */
import { decodePath, encodePath } from '@callframe/machine';
import type { Instance, ReferenceArray } from '../../heap/objects.ts';
import { nonNull, Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { anInterface, type Definitions, type Methods } from '../definition.ts';
import { orThrowFor } from './errors.ts';

/** A `Path` or a `File`, with its text as the `FileSystem` contract has it. */
export type Path = Instance<string>;

const PATH_CLASS = 'sun/nio/fs/UnixPath';
const FILE_SCHEME = 'file://';

export function normalized(path: string): string {
  return path.replace(/\/+/g, '/').replace(/(?<=.)\/$/, '');
}

export function newPath({ heap }: Runtime, text: string): Path {
  return heap.make(PATH_CLASS, text);
}

/** The text to give the host for a path. The empty path is the working directory. */
export function hostPath(path: Path | null): string {
  return nonNull(path).state || '.';
}

export function resolve(directory: string, path: string): string {
  if (path[0] === '/' || directory === '') return path;
  return path === '' ? directory : `${directory === '/' ? '' : directory}/${path}`;
}

function escapeBytes(path: string): string {
  const escaped = Array.from(encodePath(path), (byte) => {
    const character = String.fromCharCode(byte);
    return /[\w!$&'()*+,./:;=@~-]/.test(character) ? character : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  });
  return escaped.join('');
}

function unescapeBytes(text: string): string {
  const units = text.match(/%..|./g) ?? [];
  return decodePath(
    Uint8Array.from(units, (unit) => (unit[1] ? Number.parseInt(unit.slice(1), 16) : unit.charCodeAt(0))),
  );
}

function pathMethods(runtime: Runtime): Methods {
  const { files, heap } = runtime;
  const namesOf = ({ state }: Path): string[] => state.match(/[^/]+\/?/g) ?? (state === '' ? [''] : []);
  const absolute = ({ state }: Path): string => resolve(files.granted.workingDirectory, state);
  const subpath = (self: Path, start: number, end: number): Path => {
    const names = namesOf(self);
    if (start < 0 || start >= end || end > names.length) throw new Raise('IllegalArgumentException');
    const text = names.slice(start, end).join('');
    return newPath(runtime, end < names.length ? normalized(text) : text);
  };
  return {
    'String toString()': ({ state }: Path) => state,
    'Path resolve(Path)': ({ state }: Path, other: Path | null) =>
      newPath(runtime, resolve(state, nonNull(other).state)),
    'int getNameCount()': (self: Path) => namesOf(self).length,
    'Path subpath(int, int)': subpath,
    'Path getFileName()': (self: Path) => (self.state === '/' ? null : newPath(runtime, namesOf(self).at(-1) ?? '')),
    'Path toAbsolutePath()': (self: Path) => newPath(runtime, absolute(self)),
    'Path toRealPath(LinkOption[])': (self: Path, { length }: ReferenceArray) => {
      if (length > 0) throw unsupported('Path.toRealPath with an option');
      return newPath(runtime, orThrowFor<{ path: string }>(self.state, files.realPath(hostPath(self))).path);
    },
    'URI toUri()': (self: Path) => {
      const text = absolute(self);
      const status = files.status(text);
      const gainsSlash = typeof status === 'object' && status.kind === 'directory' && !text.endsWith('/');
      return heap.make('java/net/URI', FILE_SCHEME + escapeBytes(text) + (gainsSlash ? '/' : ''));
    },
  };
}

export function paths(runtime: Runtime): Definitions {
  const methods = pathMethods(runtime);
  const fromText = (first: string, { elements }: ReferenceArray): Path => {
    const text = [first, ...elements.map((each) => (nonNull(each) as Instance<string>).state)]
      .filter(Boolean)
      .join('/');
    if (text.includes('\0'))
      throw new Raise('java/nio/file/InvalidPathException', `Nul character not allowed: ${text}`);
    return newPath(runtime, normalized(text));
  };
  const rawPath = (uri: Instance<string> | null): string => nonNull(uri).state.slice(FILE_SCHEME.length);
  const declaration = anInterface(Object.keys(methods));
  return {
    [PATH_CLASS]: { implements: ['Path'], methods },
    'java/nio/file/Path': {
      ...declaration,
      methods: { ...declaration.methods, 'static Path of(String, String[])': fromText },
    },
    'java/nio/file/Paths': {
      methods: {
        'static Path get(String, String[])': fromText,
        'static Path get(URI)': (uri: Instance<string> | null) =>
          newPath(runtime, unescapeBytes(normalized(rawPath(uri)))),
      },
    },
    'java/net/URI': {
      methods: {
        'static URI create(String)': (text: string) => {
          if (!/^file:\/\/\/[^?#]*$/.test(text)) throw unsupported('a URI that does not name a local file');
          return runtime.heap.make('java/net/URI', text);
        },
        'String getRawPath()': rawPath,
        'String toString()': ({ state }: Instance<string>) => state,
      },
    },
  };
}
