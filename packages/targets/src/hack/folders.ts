import type { NamedFile } from '@callframe/ir';

/** Heads each `.vm` file that holds a class of the OS, and tells it from a program's own files. */
export const OS_FILE_COMMENT = "From Callframe's Jack OS.";

/**
 * Which of a folder's files are its program: the `.jack` files, and the `.vm` files that are not an earlier build's
 * output from them.
 */
export function programInFolder(files: readonly NamedFile[]): NamedFile[] {
  const sources = new Set(files.map(({ name }) => name).filter((name) => name.endsWith('.jack')));
  const isOutput = ({ name, bytes }: NamedFile): boolean =>
    sources.has(name.replace(/vm$/, 'jack')) ||
    (sources.size > 0 && new TextDecoder().decode(bytes).startsWith(`// ${OS_FILE_COMMENT}`));
  return files.filter((file) => sources.has(file.name) || (file.name.endsWith('.vm') && !isOutput(file)));
}
