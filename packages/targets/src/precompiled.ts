// The build replaces this module's built form with one that loads the compiled libraries: see scripts/precompile.js. The
// apps bundle this source, and bring the libraries in files of their own.
import type { PrecompiledLibrary } from '@callframe/driver';

export async function loadPrecompiled(_targetName: string): Promise<PrecompiledLibrary | undefined> {
  return undefined;
}
