import { cSources, dataMemory, jvm } from '@callframe/backend-jvm';
import type { Target } from '@callframe/driver';
import { cLibrary, posixSystem } from '@callframe/libc';
import { version } from './version.generated.ts';

const { layer, entry, initializer, files, headers } = cSources;
const exposed = { initializer, functions: posixSystem.exposed?.functions ?? [] };
const library = cLibrary({ ...posixSystem, exposed, layers: [...posixSystem.layers, layer], files });

export const target: Target = {
  backend: jvm,
  library: { ...library, entry, headers: { ...library.headers, ...headers } },
  version,
  precompiled: async () => (await import('./precompiled.ts')).loadPrecompiled('jvm'),
  load: async (program, options) =>
    (await import('@callframe/emulator-jvm')).loadJvm(program.files[0].bytes, {
      dataMemory,
      dataSymbols: program.dataSymbols,
      ...options,
    }),
  nativeCommand: (path) => ['java', '-jar', path],
};
