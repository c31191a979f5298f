import { x86_64 } from '@callframe/backend-x86-64';
import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { version } from './version.generated.ts';

export const target: Target = {
  backend: x86_64,
  library: cLibrary('linux'),
  version,
  precompiled: async () => (await import('./precompiled.ts')).loadPrecompiled('x86-64'),
  tracesSystemCalls: true,
  load: async ({ files }, options) => (await import('@callframe/emulator-x86-64')).loadX86_64(files[0].bytes, options),
  nativeCommand: (path) => [path],
  nativeHosts: ['linux-x64'],
};
