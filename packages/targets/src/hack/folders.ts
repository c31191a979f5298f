import type { NamedFile } from '@callframe/ir';

/** The first line of a `.vm` file that holds a class of the OS, by which it is told from a program's own. */
export const OS_FILE_MARK = "// From Callframe's Jack OS.\n";

/**
 * Which of a folder's files are its program: the `.jack` files, and the `.vm` files that are not an earlier build's
 * output from them.
 */
export function programInFolder(files: readonly NamedFile[]): NamedFile[] {
  const sources = new Set(files.map(({ name }) => name).filter((name) => name.endsWith('.jack')));
  const isOutput = ({ name, bytes }: NamedFile): boolean =>
    sources.has(name.replace(/vm$/, 'jack')) ||
    (sources.size > 0 && new TextDecoder().decode(bytes).startsWith(OS_FILE_MARK.trim()));
  return files.filter((file) => sources.has(file.name) || (file.name.endsWith('.vm') && !isOutput(file)));
}
