import { hack } from '@callframe/backend-hack';
import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { version } from './version.generated.ts';

export const target: Target = {
  backend: hack,
  library: cLibrary('hack'),
  goal: 'size',
  version,
  alsoRuns: ['vm'],
  async load({ kind, files, symbols }, options) {
    const { loadHack, loadHackVm } = await import('@callframe/emulator-hack');
    if (kind !== 'vm') return loadHack(files[0].bytes, { symbols, ...options });
    return loadHackVm(
      files.map(({ name, bytes }) => ({ name, content: bytes })),
      options,
    );
  },
};
