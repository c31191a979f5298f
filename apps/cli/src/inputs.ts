// Reads the files that a command works from, and remembers them so that no output replaces one.
import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { readFile } from '@callframe/driver/node';
import { compileError, type LinkFile, type NamedFile } from '@callframe/ir';
import { programInFolder } from '@callframe/targets';

/** A longer file would not fit in a JavaScript string. */
const LONGEST_INPUT = 500 * 2 ** 20;

const readPaths = new Set<string>();
let readSize = 0;

export function readInputs(paths: readonly string[]): NamedFile[] {
  return paths.flatMap((path) => {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status) throw compileError('missing-input', `${path}: no such file or folder`);
    if (!status.isDirectory()) return [namedFile(path)];
    const files = programInFolder(filesIn(path, ['.jack', '.vm']));
    if (files.length === 0) throw compileError('missing-input', `${path}: the folder has no .jack or .vm files`);
    for (const { name } of files) readPaths.add(name);
    return files;
  });
}

/** A folder's files with some endings, but for hidden ones. They do not count as inputs, since some may be outputs. */
export function filesIn(folder: string, endings: readonly string[]): NamedFile[] {
  const names = readdirSync(folder).filter((name) => endings.includes(extname(name)) && !name.startsWith('.'));
  const paths = names.sort().map((name) => join(folder, name));
  return paths.filter((path) => !statSync(path).isDirectory()).map((name) => ({ name, bytes: contentOf(name) }));
}

export function namedFile(name: string): LinkFile {
  readPaths.add(name);
  return { name, bytes: contentOf(name), readMember: readIfPresent };
}

/** Reads a file that may be missing, as a search for a header does. */
export function readIfPresent(path: string): Uint8Array | undefined {
  const bytes = readFile(path);
  if (bytes) readPaths.add(path);
  return bytes;
}

/** The paths of the files that the command has read so far. */
export function inputPaths(): string[] {
  return [...readPaths];
}

/** The size of the inputs that the command has read so far, without the files that they include. */
export function bytesRead(): number {
  return readSize;
}

function contentOf(path: string): Uint8Array {
  const status = statSync(path);
  const bytes = status.size > LONGEST_INPUT ? undefined : status.isFile() ? readFileSync(path) : streamContent(path);
  if (!bytes) throw compileError('input-too-large', `${path}: an input can have at most ${LONGEST_INPUT >> 20} MB`);
  readSize += bytes.length;
  return bytes;
}

/** A pipe or device may never end, so it is read only up to the limit. */
function streamContent(path: string): Uint8Array | undefined {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.alloc(1 << 20);
    const chunks: Buffer[] = [];
    for (let size = 0; size <= LONGEST_INPUT; ) {
      const count = readSync(descriptor, buffer);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(buffer.subarray(0, count)));
      size += count;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}
