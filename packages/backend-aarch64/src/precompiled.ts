// Packing replaces this module's built form with one that loads the compiled library: see scripts/precompile.js.
import type { PrecompiledLibrary } from '@callframe/driver';

export async function loadPrecompiled(_targetName: string): Promise<PrecompiledLibrary | undefined> {
  return undefined;
}
