// When the package is packed, scripts/precompile.js replaces this module's built form with one that loads the compiled
// libraries. In a clone they are compiled on demand instead, which keeps building the repository quick.
import type { PrecompiledLibrary } from '@callframe/driver';

export async function loadPrecompiled(_targetName: string): Promise<PrecompiledLibrary | undefined> {
  return undefined;
}
