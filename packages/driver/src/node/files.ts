import { lstatSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file's content, or undefined if it cannot be read. It suits the `readFile` option. */
export function readFile(path: string): Uint8Array | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Writes a file so that it appears whole or not at all. A link stays a link to the new content, and a device or pipe is
 * written through.
 */
export function writeWhole(path: string, bytes: Uint8Array, mode = 0o666): void {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  // A name such as /dev/stdout stands for an open file, whose holder would not see a replacement.
  if (isFile === false || (isLink && (!isFile || /^\/(dev|proc)\//.test(path)))) {
    writeFileSync(path, bytes, { mode });
    return;
  }
  const real = isLink ? realpathSync(path) : path;
  const partial = join(dirname(real), `.callframe-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    writeFileSync(partial, bytes, { mode });
    renameSync(partial, real);
  } catch (thrown) {
    rmSync(partial, { force: true });
    throw Object.assign(thrown as Error, { path, message: (thrown as Error).message.replace(partial, path) });
  }
}
