// Linux's own headers belong to no C library, so ours borrows the host's where it has them.
import { join } from 'node:path';
import type { BuildOptions } from '@callframe/driver';

/** The made-up folder in which they are found, and none of glibc's headers that lie beside them. */
export const KERNEL_DIRECTORY = '<kernel>';

const KERNEL_HEADER = new RegExp(`^${KERNEL_DIRECTORY}/((?:linux|asm|asm-generic)/.+)`);

/** Debian keeps `asm` by processor. x86-64's serves x86-32 too. */
const FOLDERS = ['/usr/include/x86_64-linux-gnu', '/usr/include/i386-linux-gnu', '/usr/include'];

/** Adds the kernel's headers to a reader of files, if the host is an x86 Linux. */
export function withKernelHeaders(readFile: BuildOptions['readFile']): BuildOptions['readFile'] {
  if (process.platform !== 'linux' || !['x64', 'ia32'].includes(process.arch)) return readFile;
  return (path) => {
    const name = KERNEL_HEADER.exec(path)?.[1];
    const places = name ? FOLDERS.map((folder) => join(folder, name)) : [path];
    return places.map((place) => readFile?.(place)).find(Boolean);
  };
}
