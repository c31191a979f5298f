import { freestandingHeaders, headers } from './headers.generated.ts';
import type { OptionalPart } from './optional-parts.ts';
import { type System, systems, unitsOf } from './systems.ts';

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

/** The C library over a system of your own, or over one that comes with it, such as `'linux'` or `'imported'`. */
export function cLibrary(choice: System | keyof typeof systems): CLibrary {
  const system: System = typeof choice === 'string' ? systems[choice] : choice;
  return {
    entry: '__libc_start',
    exposed: system.exposed,
    headers: system.headers ? { ...headers, ...system.headers } : headers,
    freestandingHeaders,
    async loadSources() {
      const files = { ...(await import('./sources.generated.ts')).files, ...system.files };
      return { units: unitsOf(system, Object.keys(files)), files };
    },
    optionalParts: system.optionalParts ?? [],
  };
}
