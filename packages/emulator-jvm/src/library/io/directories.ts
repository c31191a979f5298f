/* `Files`: the entries of directories. */
import type { FileStatus } from '@callframe/machine';
import type { Instance, Reference, ReferenceArray } from '../../heap/objects.ts';
import { nonNull, Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { anInterface, type Definitions, type Methods } from '../definition.ts';
import { attributeMethods, optionNames, permissionsIn } from './attributes.ts';
import { orThrowFor } from './errors.ts';
import { hostPath, newPath, type Path, resolve } from './paths.ts';

const LISTING_CLASS = 'sun/nio/fs/UnixDirectoryStream';
const USES = { isExecutable: 1, isWritable: 2, isReadable: 4 };

function entryMethods(runtime: Runtime): Methods {
  const { files, heap } = runtime;
  const { granted } = files;
  return {
    'static Path createDirectory(Path, FileAttribute[])': (path: Path | null, attributes: ReferenceArray) =>
      orThrowFor(hostPath(path), granted.makeDirectory(hostPath(path), permissionsIn(attributes))) ?? path,
    'static Path createSymbolicLink(Path, Path, FileAttribute[])': (link: Path | null, target: Path | null) =>
      orThrowFor(hostPath(link), granted.makeSymbolicLink(nonNull(target).state, hostPath(link))) ?? link,
    'static Path createLink(Path, Path)': (link: Path | null, existing: Path | null) =>
      orThrowFor(hostPath(link), granted.makeHardLink(hostPath(existing), hostPath(link))) ?? link,
    'static Path readSymbolicLink(Path)': (link: Path | null) => {
      const { target } = orThrowFor<{ target: string }>(hostPath(link), granted.readLink(hostPath(link)), {
        EINVAL: 'NotLink',
      });
      return newPath(runtime, target);
    },
    'static void delete(Path)': (path: Path | null) => {
      const name = hostPath(path);
      const { kind } = orThrowFor<FileStatus>(name, granted.status(name, { noFollow: true }));
      const result = kind === 'directory' ? granted.removeDirectory(name) : granted.remove(name);
      orThrowFor(name, result, { ENOTEMPTY: 'DirectoryNotEmpty' });
    },
    'static Path move(Path, Path, CopyOption[])': (
      from: Path | null,
      to: Path | null,
      { elements }: ReferenceArray,
    ) => {
      if (!optionNames(elements).has('ATOMIC_MOVE')) throw unsupported('Files.move without ATOMIC_MOVE');
      return (
        orThrowFor(hostPath(from), granted.rename(hostPath(from), hostPath(to)), { EXDEV: 'AtomicMoveNotSupported' }) ??
        to
      );
    },
    'static DirectoryStream newDirectoryStream(Path)': (path: Path | null) => {
      const names = orThrowFor<string[]>(hostPath(path), files.list(hostPath(path)), { ENOTDIR: 'NotDirectory' });
      const entries = names.map((name) => newPath(runtime, resolve(nonNull(path).state, name)));
      return heap.make(LISTING_CLASS, entries.reverse());
    },
    ...Object.fromEntries(
      Object.entries(USES).map(([name, use]) => [
        `static boolean ${name}(Path)`,
        (path: Path | null) => !granted.access(hostPath(path), use),
      ]),
    ),
  };
}

export function directories(runtime: Runtime): Definitions {
  return {
    'java/nio/file/Files': { methods: { ...entryMethods(runtime), ...attributeMethods(runtime) } },
    'java/nio/file/DirectoryStream': anInterface([], 'Closeable', 'Iterable'),
    // A listing is its own iterator. It holds the entries that are left, the next one last.
    [LISTING_CLASS]: {
      implements: ['DirectoryStream', 'Iterator'],
      methods: {
        'Iterator iterator()': (self: Reference) => self,
        'boolean hasNext()': ({ state }: Instance<Path[]>) => state.length > 0,
        'Object next()': ({ state }: Instance<Path[]>) => {
          if (state.length === 0) throw new Raise('java/util/NoSuchElementException');
          return state.pop();
        },
        'void close()': () => {},
      },
    },
  };
}
