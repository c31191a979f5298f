/* The attributes of files, and the options, that `Files` and `FileChannel` take and give. */
import type { FileError, FileStatus, LinkOptions } from '@callframe/machine';
import type { Instance, Reference, ReferenceArray } from '../../heap/objects.ts';
import { nonNull, Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { anInterface, type Definitions, type EnumConstant, enumeration, type Methods } from '../definition.ts';
import { orThrowFor } from './errors.ts';
import { hostPath, type Path } from './paths.ts';
import { GUEST } from './process-files.ts';

/** A `FileTime`, in nanoseconds since 1970. */
type Time = Instance<bigint>;

const TIME_CLASS = 'java/nio/file/attribute/FileTime';
const PERMISSION_SET = 'java/nio/file/attribute/PermissionSet';
const ATTRIBUTE_MAP = 'sun/nio/fs/AttributeMap';

const FILE_TYPES: Readonly<Record<FileStatus['kind'], number>> = {
  pipe: 0o010000,
  'character-device': 0o020000,
  directory: 0o040000,
  'block-device': 0o060000,
  file: 0o100000,
  link: 0o120000,
  socket: 0o140000,
};

const NANOSECONDS_IN: Readonly<Record<string, bigint>> = {
  NANOSECONDS: 1n,
  MICROSECONDS: 1000n,
  MILLISECONDS: 1_000_000n,
  SECONDS: 1_000_000_000n,
  MINUTES: 60_000_000_000n,
  HOURS: 3_600_000_000_000n,
  DAYS: 86_400_000_000_000n,
};

/** The names of some enum constants. */
export function optionNames(options: readonly Reference[]): Set<string> {
  return new Set(options.map((option) => (nonNull(option) as EnumConstant).state.name));
}

function linkOptions({ elements }: ReferenceArray): LinkOptions {
  return { noFollow: optionNames(elements).has('NOFOLLOW_LINKS') };
}

/** The permission bits in a `FileAttribute[]`, if it has any. */
export function permissionsIn({ elements }: ReferenceArray): number | undefined {
  return (elements.at(-1) as Instance<number> | undefined)?.state;
}

function readAttribute({ heap }: Runtime, status: FileStatus, name: string): Reference {
  const int = (value: number): Reference => heap.make('java/lang/Integer', value);
  const long = (value: number): Reference => heap.make('java/lang/Long', BigInt.asIntN(64, BigInt(value)));
  // A double of milliseconds is exact only to about a quarter of a microsecond.
  const time = (milliseconds: number): Time => heap.make(TIME_CLASS, BigInt(Math.round(milliseconds * 1000)) * 1000n);
  switch (name) {
    case 'mode':
      return int(FILE_TYPES[status.kind] | status.permissions);
    case 'nlink':
      return int(status.links);
    case 'uid':
      return int(GUEST.user);
    case 'gid':
      return int(GUEST.group);
    case 'size':
      return long(status.size);
    case 'ino':
      return long(status.identity);
    case 'dev':
      return long(status.device);
    case 'lastAccessTime':
      return time(status.accessed);
    case 'lastModifiedTime':
      return time(status.modified);
    case 'ctime':
      return time(status.changed);
    default:
      throw unsupported(`the file attribute '${name}'`);
  }
}

function writeAttribute(
  { files }: Runtime,
  path: string,
  name: string,
  value: number,
  options: LinkOptions,
): FileError | undefined {
  const status = files.status(path, options);
  if (typeof status === 'string') return status;
  const opened = files.fileAt(path);
  if (name === 'mode') return opened ? opened.setPermissions(value) : files.granted.setPermissions(path, value);
  if (name === 'uid' || name === 'gid')
    return value === (name === 'uid' ? GUEST.user : GUEST.group) ? undefined : 'EPERM';
  if (name !== 'lastAccessTime' && name !== 'lastModifiedTime') throw unsupported(`the file attribute '${name}'`);
  const { accessed, modified } = status;
  const times = { accessed, modified, [name === 'lastAccessTime' ? 'accessed' : 'modified']: value / 1e6 };
  return opened ? opened.setTimes(times) : files.granted.setTimes(path, times, options);
}

/** The methods of `Files` that take attributes by name, as in `unix:mode,size`. */
export function attributeMethods(runtime: Runtime): Methods {
  const withoutView = (names: string): string => names.replace(/^\w+:/, '');
  return {
    'static Map readAttributes(Path, String, LinkOption[])': (
      path: Path | null,
      names: string,
      options: ReferenceArray,
    ) => {
      const status = orThrowFor<FileStatus>(hostPath(path), runtime.files.status(hostPath(path), linkOptions(options)));
      const entries = withoutView(names)
        .split(',')
        .map((name) => [name, readAttribute(runtime, status, name)] as const);
      return runtime.heap.make(ATTRIBUTE_MAP, new Map(entries));
    },
    'static Path setAttribute(Path, String, Object, LinkOption[])': (
      path: Path | null,
      name: string,
      value: Instance<number | bigint> | null,
      options: ReferenceArray,
    ) => {
      const number = Number(nonNull(value).state);
      orThrowFor(
        hostPath(path),
        writeAttribute(runtime, hostPath(path), withoutView(name), number, linkOptions(options)),
      );
      return path;
    },
  };
}

export function attributes(runtime: Runtime): Definitions {
  const { heap } = runtime;
  const scaleOf = (unit: EnumConstant | null): bigint => NANOSECONDS_IN[nonNull(unit).state.name];
  const parsePermissions = (text: string): Reference => {
    if (!/^([r-][w-][x-]){3}$/.test(text)) throw new Raise('IllegalArgumentException', 'Invalid mode');
    return heap.make(PERMISSION_SET, Number.parseInt(text.replace(/\w/g, '1').replaceAll('-', '0'), 2));
  };
  const openOptions = 'READ WRITE APPEND TRUNCATE_EXISTING CREATE CREATE_NEW DELETE_ON_CLOSE SPARSE SYNC DSYNC';
  return {
    ...enumeration(runtime, 'java/util/concurrent/TimeUnit', Object.keys(NANOSECONDS_IN).join(' ')),
    ...enumeration(runtime, 'java/nio/file/StandardOpenOption', openOptions, 'OpenOption'),
    ...enumeration(
      runtime,
      'java/nio/file/StandardCopyOption',
      'REPLACE_EXISTING COPY_ATTRIBUTES ATOMIC_MOVE',
      'CopyOption',
    ),
    ...enumeration(runtime, 'java/nio/file/LinkOption', 'NOFOLLOW_LINKS', 'OpenOption', 'CopyOption'),
    'java/nio/file/OpenOption': anInterface([]),
    'java/nio/file/CopyOption': anInterface([]),
    'java/nio/file/attribute/FileAttribute': anInterface([]),
    [TIME_CLASS]: {
      methods: {
        'static FileTime from(long, TimeUnit)': (count: bigint, unit: EnumConstant | null) =>
          heap.make(TIME_CLASS, count * scaleOf(unit)),
        'long to(TimeUnit)': ({ state }: Time, unit: EnumConstant | null) => state / scaleOf(unit),
      },
    },
    [ATTRIBUTE_MAP]: {
      implements: ['Map'],
      methods: {
        'Object get(Object)': ({ state }: Instance<Map<unknown, Reference>>, key: Instance | null) =>
          state.get(key?.state),
      },
    },
    // One object stands for a set of permissions and for the attribute that holds the set.
    [PERMISSION_SET]: { implements: ['Set', 'FileAttribute'] },
    'java/nio/file/attribute/PosixFilePermissions': {
      methods: {
        'static Set fromString(String)': parsePermissions,
        'static FileAttribute asFileAttribute(Set)': nonNull,
      },
    },
  };
}
