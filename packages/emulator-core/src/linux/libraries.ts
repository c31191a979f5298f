import { type Executable, readExecutable } from '@callframe/elf';
import { isCompileError } from '@callframe/ir/diagnostics';
import { blankStatus, type FileSystem, type Host, type OpenFile } from '@callframe/machine';
import type { Symbols } from '../processor/symbols.ts';
import { exportsOf, neededBy } from './dynamic.ts';
import { functionsOf, variablesOf } from './load-program.ts';

/*
 * A dynamically linked program is started by its own loader, which runs in the emulator like any other code and opens
 * the libraries with system calls. Outside the granted folders it may open only a library that the program, or a library
 * already mapped, names as needed, and only if the host's `readLibrary` gives it.
 */

/** glibc loads the unwinder by itself, to end or cancel a thread. */
const alwaysAllowed = ['libgcc_s.so.1'];
const largestLibrary = 2 ** 29;

function openBytes(bytes: Uint8Array, identity: number): OpenFile {
  return {
    read: (buffer, position) => {
      const part = bytes.subarray(position, position + buffer.length);
      buffer.set(part);
      return part.length;
    },
    write: () => 'EBADF',
    truncate: () => 'EINVAL',
    sync: () => undefined,
    status: () => ({ ...blankStatus('file', 0o555, identity), size: bytes.length }),
    realPath: () => 'EACCES',
    setPermissions: () => 'EPERM',
    setTimes: () => 'EPERM',
    lock: () => 'ENOLCK',
    findConflict: () => 'ENOLCK',
    close: () => {},
  };
}

/** The shared libraries of one process. Entries are only ever added, so snapshots leave this out. */
export class Libraries {
  private readonly allowed = new Set<string>();
  /** The directories in which the loader has looked. It gives up on one that does not seem to exist. */
  private readonly searched = new Set<string>();

  constructor(
    private readonly host: Host,
    private readonly symbols: Symbols,
    program: Executable,
  ) {
    if (program.interpreter !== undefined)
      for (const name of [...neededBy(program), ...alwaysAllowed]) this.allowed.add(name);
  }

  /** Adds the allowed libraries to a file system, for reading only. */
  extend(files: FileSystem): FileSystem {
    return {
      ...files,
      open: (path, mode) => {
        const file = files.open(path, mode);
        const slash = path.lastIndexOf('/');
        const index = [...this.allowed].indexOf(path.slice(slash + 1));
        if (file !== 'EACCES' || index < 0 || mode.write || mode.create || mode.truncate || mode.directory) return file;
        this.searched.add(path.slice(0, slash));
        const bytes = this.host.readLibrary?.(path);
        return bytes ? openBytes(bytes, 1000 + index) : file;
      },
      status: (path, options) => {
        const status = files.status(path, options);
        return status === 'EACCES' && this.searched.has(path.replace(/\/$/, ''))
          ? blankStatus('directory', 0o111, 1)
          : status;
      },
    };
  }

  /** Notes a library that lies `bias` bytes above its own addresses. */
  add(library: Executable, bias: number): void {
    for (const name of neededBy(library)) this.allowed.add(name);
    const named = library.symbols.length > 0 ? library : { ...library, symbols: exportsOf(library) };
    this.symbols.add(functionsOf(named, bias), variablesOf(named, bias));
  }

  /** Told when part of a file is mapped to be run. If it is a library's code, that shows where the library lies. */
  mapped(file: OpenFile, position: number, address: number): void {
    const { size } = file.status();
    if (this.allowed.size === 0 || size > largestLibrary) return;
    const bytes = new Uint8Array(size);
    file.read(bytes, 0);
    try {
      const library = readExecutable(bytes);
      const code = library.segments.find(({ executable, fileOffset }) => executable && fileOffset >= position);
      if (code) this.add(library, address + (code.fileOffset - position) - code.address);
    } catch (thrown) {
      if (!isCompileError(thrown)) throw thrown;
    }
  }
}
