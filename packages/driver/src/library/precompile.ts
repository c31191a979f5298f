import { compileError, type Frontend } from '@callframe/ir';
import type { Cache, PrecompiledLibrary, Target } from '../target.ts';
import { CompiledLibrary } from './compiled-library.ts';
import { libraryKey } from './key.ts';
import { packLibrary } from './packed-library.ts';

/** Compiles the whole of a target's library, for the target to ship as its `precompiled`. */
export async function precompileLibrary(target: Target, frontends: readonly Frontend[]): Promise<PrecompiledLibrary> {
  const { library, version, backend } = target;
  if (!library || version === undefined)
    throw compileError('no-library', `${backend.name} needs a library and a version to precompile`);
  const entries = new Map<string, Uint8Array>();
  const cache: Cache = {
    get: () => undefined,
    set(key, bytes) {
      entries.set(key.slice(key.indexOf('/', backend.name.length) + 1), bytes);
    },
  };
  // A copy of the target has none of the entries that this process has made already, so the cache sees them all.
  const fresh = { ...target, precompiled: undefined };
  (await CompiledLibrary.open(library, { target: fresh, frontends, cache })).compileAll();
  const sources = await library.loadSources();
  return { key: await libraryKey(library, sources, target), bytes: packLibrary(version, sources.units, entries) };
}
