import type { Target } from '@callframe/driver';
import { cLibrary, posixSystem } from '@callframe/libc';
import { wasm } from './backend.ts';
import { nodeCommand } from './run/node-command.ts';
import { loadWasi } from './run/process.ts';
import { files, version } from './system.generated.ts';

const library = cLibrary({ ...posixSystem, layers: [...posixSystem.layers, 'wasi'], files });

/** The backend with the C library over WASI, and a way to run what it makes. This is what `-t` loads. */
export const target: Target = {
  backend: wasm,
  // `malloc` and `free` report a damaged heap through WASI, which a library without a heap should not have to import.
  library: { ...library, exposed: library.exposed && { ...library.exposed, onlyIfUsed: true } },
  version,
  precompiled: async () => (await import('./precompiled.ts')).loadPrecompiled('wasm'),
  uninterruptible: true,
  load: (program, options) => loadWasi(program.files[0].bytes, { symbols: program.symbols, ...options }),
  nativeCommand: nodeCommand,
};
