import { x86_32 } from '@callframe/backend-x86-32';
import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { version } from './version.generated.ts';

export const target: Target = {
  backend: x86_32,
  library: cLibrary('linux'),
  version,
  precompiled: async () => (await import('./precompiled.ts')).loadPrecompiled('x86-32'),
  tracesSystemCalls: true,
  load: async ({ files }, options) => (await import('@callframe/emulator-x86-32')).loadX86_32(files[0].bytes, options),
  nativeCommand: (path) => [path],
  nativeHosts: ['linux-x64', 'linux-ia32'],
};
