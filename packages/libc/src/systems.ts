import { type OptionalPart, smallMachineParts } from './optional-parts.ts';

/** What the C library stands on, as a choice of its C files. */
export interface System {
  /**
   * Folders under `system/`, which are laid over `source/` in order: `system/FOLDER/PATH` takes the place of `PATH` in
   * `source/` and in the folders before it. Every other `.c` file in them is added.
   */
  readonly layers: readonly string[];
  /** The system's own C files and headers, by paths such as `system/mine/files.c`. */
  readonly files?: Readonly<Record<string, string>>;
  /** Headers that take the place of the library's, or add to them, by the names that `#include` gives. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The folders of `source/` that the system goes without. */
  readonly omits?: readonly string[];
  /** For code that another language calls: the function that starts it, and those that manage its memory. */
  readonly exposed?: { readonly initializer: string; readonly functions: readonly string[] };
  readonly optionalParts?: readonly OptionalPart[];
}

/** A system that supplies every function of `system/system.h`. Add a layer and its files to write them in C. */
export const posixSystem: System = {
  layers: ['imported'],
  exposed: { initializer: '__libc_load', functions: ['malloc', 'free'] },
};

/** Hack has no files, and no bytes for multibyte characters to be made of. */
const hack: System = {
  layers: ['hack'],
  omits: ['stream', 'posix', 'wide', 'pattern', 'network', 'thread'],
  optionalParts: smallMachineParts,
};

/** The systems that come with the library. */
export const systems = {
  /** Linux's system calls, on x86. For another processor, put a layer of your own in the place of the second. */
  linux: { layers: ['linux', 'x86'] },
  /** The first part of `system/system.h`, as a backend's runtime supplies it. */
  imported: { ...posixSystem, layers: [...posixSystem.layers, 'minimal'] },
  /** The ports of the Hack emulator. */
  hack,
  /** The screen and keyboard of a stock Hack computer. It needs a definition of `__font`. */
  'hack-screen': { ...hack, layers: [...hack.layers, 'hack-screen'] },
} satisfies Record<string, System>;

/** Picks the files to compile for a system from all the paths that there are. */
export function unitsOf({ layers, omits = [] }: System, paths: readonly string[]): string[] {
  const units = paths.filter(
    (path) => path.endsWith('.c') && !omits.some((name) => path.startsWith(`source/${name}/`)),
  );
  const unitsIn = (folder: string): [string, string][] =>
    units.filter((path) => path.startsWith(folder)).map((path) => [path.slice(folder.length), path]);
  const folders = ['source/', ...layers.map((layer) => `system/${layer}/`)];
  return [...new Map(folders.flatMap(unitsIn)).values()];
}
