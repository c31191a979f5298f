import { hack } from '@callframe/backend-hack';
import { build, type Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { screenLibrary } from './hack/screen-library.ts';
import { buildThroughVm } from './hack/vm-programs.ts';
import { version } from './version.generated.ts';

const withPorts: Target = {
  backend: hack,
  library: cLibrary('hack'),
  goal: 'size',
  version,
  alsoRuns: ['vm'],
  inspects: 'vm',
  async load({ kind, files, symbols }, options) {
    const { loadHack, loadHackVm } = await import('@callframe/emulator-hack');
    if (kind !== 'vm') return loadHack(files[0].bytes, { symbols, ...options });
    const sources = files.map(({ name, bytes }) => ({ name, content: bytes }));
    return loadHackVm(sources, options);
  },
};

const withScreen: Target = { ...withPorts, library: screenLibrary, version: `${version}-screen` };

export const target: Target = {
  ...withPorts,
  async build(inputs, options) {
    const throughVm = inputs.every((input) => 'bytes' in input) && buildThroughVm(inputs, options);
    if (throughVm) return throughVm;
    // Jack's OS is all the library that it needs.
    const isJack = inputs.every((input) => 'bytes' in input && input.name.endsWith('.jack'));
    const target = options.settings?.console === 'screen' ? withScreen : withPorts;
    return build(inputs, { ...options, target, freestanding: options.freestanding || isJack });
  },
};
