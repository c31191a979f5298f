import { compileError, type Frontend } from '@callframe/ir';
import { base64 } from 'rfc4648';
import type { Cache, PrecompiledLibrary, Target } from '../target.ts';
import { CompiledLibrary } from './compiled-library.ts';
import { libraryKey } from './key.ts';

/** Compiles the whole of a target's library, for the target to ship as its `precompiled`. */
export async function precompileLibrary(target: Target, frontends: readonly Frontend[]): Promise<PrecompiledLibrary> {
  const { library, version, backend } = target;
  if (!library || version === undefined)
    throw compileError('no-library', `${backend.name} needs a library and a version to precompile`);
  const entries: Record<string, string> = {};
  const cache: Cache = {
    get: () => undefined,
    set(key, bytes) {
      entries[key.slice(key.indexOf('/', backend.name.length) + 1)] = base64.stringify(bytes);
    },
  };
  // A copy of the target has none of the entries that this process has made already, so the cache sees them all.
  const fresh = { ...target, precompiled: undefined };
  (await CompiledLibrary.open(library, { target: fresh, frontends, cache })).compileAll();
  return { key: await libraryKey(library, await library.loadSources(), target), entries };
}
