import { lstatSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

/** A file's content, or undefined if it cannot be read. It suits the `readFile` option. */
export function readFile(path: string): Uint8Array | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Writes a file so that it appears whole or not at all. A device, pipe or link is written through, not replaced. */
export function writeWhole(path: string, bytes: Uint8Array, mode = 0o666): void {
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    writeFileSync(path, bytes, { mode });
    return;
  }
  const partial = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}`;
  try {
    writeFileSync(partial, bytes, { mode });
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
