import { readFileSync, realpathSync, statSync } from 'node:fs';
import { attempt } from './system.ts';

const LIBRARY = /^(\/usr(\/local)?)?(\/[\w-]+-linux-gnu)?\/lib(32|64|x32)?\/(.*\/)?[^/]+\.so(\.[\d.]+)?$/;

/**
 * One of the system's shared libraries. The program chooses the path, so this gives only an ELF file that is named like
 * a library, really lies in a standard library folder, and is readable by everyone.
 */
export function readLibrary(path: string): Uint8Array | undefined {
  const bytes = attempt(() => {
    // A path that wandered elsewhere on its way would tell the guest what exists there.
    if (!LIBRARY.test(path) || path.includes('/../')) return undefined;
    const real = realpathSync.native(path);
    const stats = statSync(real);
    return LIBRARY.test(real) && stats.isFile() && stats.mode & 0o004 ? readFileSync(real) : undefined;
  });
  return typeof bytes === 'object' && bytes.toString('latin1', 0, 4) === '\x7fELF' ? bytes : undefined;
}
