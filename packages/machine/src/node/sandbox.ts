import * as fs from 'node:fs';
import { basename, dirname, join, parse, resolve, sep } from 'node:path';
import { decodePath } from '../paths.ts';
import { LOCK_DIRECTORY } from './locks.ts';
import { fail, HAS_PROC, hostPath, linkTarget } from './system.ts';

/** The most symbolic links that one path may lead through, as in Linux. */
const MOST_LINKS = 40;
/** Linux's flag for a descriptor that only names a file, and so needs no permission on the file. */
const O_PATH = 0o10000000;
const SEPARATOR = sep === '/' ? '/' : /[\\/]/;

/** Where a path leads. */
export interface Place {
  /** Absolute, with no link in it except perhaps the last part. */
  readonly path: string;
  /** Undefined if the last part does not exist. */
  readonly stats: fs.Stats | undefined;
}

/**
 * Resolves paths as POSIX does, one part at a time, and refuses with `EACCES` to take a step outside the granted
 * folders. So a guest cannot learn even whether something exists out there, through `..` or through a link.
 *
 * The exception is the way in: the directories and links that lead to a granted folder or to the working directory.
 * A path may pass through those.
 */
export class Sandbox {
  readonly workingDirectory: string = decodePath(fs.realpathSync.native('.', 'buffer'));
  private readonly roots: readonly string[];
  private readonly wayIn = new Set<string>();

  constructor(directories: readonly string[]) {
    const remember = (path: string): void => void this.wayIn.add(path);
    this.walk(this.workingDirectory, true, remember);
    this.roots = directories.map((directory) => {
      if (!fs.statSync(directory, { throwIfNoEntry: false })?.isDirectory())
        throw Object.assign(new Error(`cannot grant ${directory}: no such folder`), {
          code: 'ENOENT',
          syscall: 'stat',
        });
      return this.walk(directory, true, remember).path;
    });
  }

  grants(path: string): boolean {
    return this.roots.some((root) => contains(root, path)) && !contains(LOCK_DIRECTORY, path);
  }

  /**
   * Resolves a path to a place inside a granted folder, or to a directory above one. A trailing slash demands a
   * directory, and so follows a link.
   */
  reach(path: string, follows: boolean): Place {
    return this.walk(path, follows, (step) => {
      if (!this.wayIn.has(step) && !this.grants(step)) fail('EACCES');
    });
  }

  /** A place in a granted folder. */
  find(path: string, follows: boolean): Place {
    const place = this.reach(path, follows);
    return this.grants(place.path) ? place : fail('EACCES');
  }

  /**
   * Acts on a name in a granted directory, to make, remove or rename it. The last part goes to the host as it is,
   * with any trailing slash, since these operations never follow a link there.
   */
  withName<Result>(path: string, action: (name: string | Buffer) => Result): Result {
    if (path === '') fail('ENOENT');
    const parent = this.reach(`${dirname(path)}/.`, true).path;
    if (!this.grants(parent) || join(parent, basename(path)) === LOCK_DIRECTORY) fail('EACCES');
    return pinned(parent, (directory) =>
      action(hostPath(`${directory}/${basename(path)}${path.endsWith('/') ? '/' : ''}`)),
    );
  }

  private walk(path: string, follows: boolean, check: (step: string) => void): Place {
    if (path === '') fail('ENOENT');
    let current = this.workingDirectory;
    let stats: fs.Stats | undefined;
    const ahead: string[] = [];
    const enter = (text: string): void => {
      const { root } = parse(text);
      if (root) current = resolve(root);
      check(current);
      ahead.unshift(...text.slice(root.length).split(SEPARATOR));
    };
    enter(path);
    for (let links = 0; ahead.length > 0; ) {
      const next = join(current, ahead.shift() as string);
      check(next);
      stats = fs.lstatSync(hostPath(next), { throwIfNoEntry: false });
      if (!stats) return ahead.every((part) => part === '') ? { path: next, stats } : fail('ENOENT');
      if (stats.isSymbolicLink() && (follows || ahead.length > 0)) {
        if (++links > MOST_LINKS) fail('ELOOP');
        enter(linkTarget(next));
      } else if (ahead.length > 0 && !stats.isDirectory()) fail('ENOTDIR');
      else current = next;
    }
    return { path: current, stats };
  }
}

/**
 * Acts on the file at a resolved path. On Linux the file is first held by a descriptor and checked to be the one
 * meant, so that another process cannot redirect the action by swapping a directory for a link meanwhile.
 */
export function pinned<Result>(path: string, action: (path: string) => Result): Result {
  if (!HAS_PROC) return action(path);
  const descriptor = fs.openSync(hostPath(path), O_PATH);
  try {
    const held = `/proc/self/fd/${descriptor}`;
    return linkTarget(held) === path ? action(held) : fail('EACCES');
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Like `pinned`, but holds the parent, for an action that does not follow a link in the last part. */
export function pinnedParent<Result>(path: string, action: (name: string | Buffer) => Result): Result {
  return pinned(dirname(path), (directory) => action(hostPath(`${directory}/${basename(path)}`)));
}

function contains(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}
