import { freestandingHeaders, headers } from './headers.generated.ts';
import { type OptionalPart, smallMachineParts } from './optional-parts.ts';
import { unitsFor } from './units.ts';

/**
 * What the library stands on: Linux's system calls, the functions of `system/system.h` as a backend's runtime
 * supplies them, the ports of the Hack emulator, or the screen and keyboard of a stock Hack computer. The last needs
 * a definition of `__font`.
 */
export type SystemName = 'linux' | 'imported' | 'hack' | 'hack-screen';

/** The library's C text. */
export interface LibrarySources {
  /** The paths to compile. */
  readonly units: readonly string[];
  /** Those files and all that they include by relative path. */
  readonly files: Readonly<Record<string, string>>;
}

/** The C library for one system. */
export interface CLibrary {
  /** The function for start-up code to call. It runs constructors, then `main`, then `exit`. */
  readonly entry: string;
  /** For code that another language calls: the function that starts it, and those that manage its memory. */
  readonly exposed?: { readonly initializer: string; readonly functions: readonly string[] };
  /** The library's headers, by the name that `#include` gives. They are searched after `freestandingHeaders`. */
  readonly headers: Readonly<Record<string, string>>;
  /** The headers that belong to the compiler, which also work in front of another C library's. */
  readonly freestandingHeaders: Readonly<Record<string, string>>;
  /** Loads the sources, which are needed only until they have been compiled once. */
  loadSources(): Promise<LibrarySources>;
  readonly optionalParts: readonly OptionalPart[];
}

/** The C library over the given system. */
export function cLibrary(system: SystemName): CLibrary {
  return {
    entry: '__libc_start',
    exposed: system === 'imported' ? { initializer: '__libc_load', functions: ['malloc', 'free'] } : undefined,
    headers,
    freestandingHeaders,
    async loadSources() {
      const { files } = await import('./sources.generated.ts');
      return { units: unitsFor(system, Object.keys(files)), files };
    },
    optionalParts: system.startsWith('hack') ? smallMachineParts : [],
  };
}
