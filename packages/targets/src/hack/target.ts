import { hack } from '@callframe/backend-hack';
import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { version } from '../version.generated.ts';
import { jackToVm } from './jack-to-vm.ts';
import { platformFor } from './platforms.ts';

export const target: Target = {
  backend: hack,
  library: cLibrary('hack'),
  goal: 'size',
  version,
  precompiled: async () => (await import('../precompiled.ts')).loadPrecompiled('hack'),
  directCompiler: jackToVm,
  platformFor,
  virtualCode: 'vm',
  async load({ kind, files, symbols, dataSymbols }, options) {
    const { loadHack, loadHackVm } = await import('@callframe/emulator-hack');
    if (kind !== 'vm') return loadHack(files[0].bytes, { symbols, dataSymbols, ...options });
    const sources = files.map(({ name, bytes }) => ({ name, content: bytes }));
    return loadHackVm(sources, { dataSymbols, ...options });
  },
};
