import type { SystemName } from './library.ts';

/** Hack has no files, and no bytes for multibyte characters to be made of. */
const NOT_ON_HACK = /^source\/(stream|posix|wide)\//;

/** The shared units and the system's own. `system/NAME/PATH` takes the place of `source/PATH`. */
export function unitsFor(system: SystemName, paths: readonly string[]): string[] {
  const units = paths.filter((path) => path.endsWith('.c'));
  const own = units.filter((path) => path.startsWith(`system/${system}/`));
  const replaced = new Set(own.map((path) => path.replace(`system/${system}/`, 'source/')));
  const shared = units.filter((path) => path.startsWith('source/') && !replaced.has(path));
  return [...shared.filter((path) => system !== 'hack' || !NOT_ON_HACK.test(path)), ...own];
}
