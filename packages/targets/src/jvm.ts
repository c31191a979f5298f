import { jvm } from '@callframe/backend-jvm';
import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { LoadError } from '@callframe/machine';
import { version } from './version.generated.ts';

export const target: Target = {
  backend: jvm,
  library: cLibrary('imported'),
  version,
  load() {
    throw new LoadError('run this with --native');
  },
  nativeCommand: (path) => ['java', '-jar', path],
};
