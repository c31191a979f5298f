import { dataMemory, jvm } from '@callframe/backend-jvm';
import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { version } from './version.generated.ts';

export const target: Target = {
  backend: jvm,
  library: cLibrary('imported'),
  version,
  load: async ({ files }, options) =>
    (await import('@callframe/emulator-jvm')).loadJvm(files[0].bytes, { dataMemory, ...options }),
  nativeCommand: (path) => ['java', '-jar', path],
};
