import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { aarch64 } from './backend.ts';
import { files, headers, version } from './system.generated.ts';

const isHost = (globalThis as { process?: { arch: string } }).process?.arch === 'arm64';

/** The backend with the C library for its Linux, and the emulator. This is what `-t` loads. */
export const target: Target = {
  backend: aarch64,
  library: cLibrary({ layers: ['linux', 'aarch64'], files, headers }),
  version,
  precompiled: async () => (await import('./precompiled.ts')).loadPrecompiled('aarch64'),
  tracesSystemCalls: true,
  load: async ({ files }, options) =>
    (await import('@callframe/emulator-aarch64')).loadAArch64(files[0].bytes, options),
  nativeCommand: (path) => (isHost ? [path] : ['qemu-aarch64', path]),
  nativeHosts: ['linux-arm64', 'linux-x64'],
};
