import type { SystemName } from './library.ts';

/** Hack has no files, and no bytes for multibyte characters to be made of. */
const NOT_ON_HACK = /^source\/(stream|posix|wide)\//;

/** The shared units and the system's own. `system/NAME/PATH` takes the place of `PATH` in the folders before it. */
export function unitsFor(system: SystemName, paths: readonly string[]): string[] {
  const folders = ['source/', ...(system === 'hack-screen' ? ['system/hack/'] : []), `system/${system}/`];
  const units = paths.filter((path) => path.endsWith('.c') && !(system.startsWith('hack') && NOT_ON_HACK.test(path)));
  const unitsIn = (folder: string): [string, string][] =>
    units.filter((path) => path.startsWith(folder)).map((path) => [path.slice(folder.length), path]);
  return [...new Map(folders.flatMap(unitsIn)).values()];
}
