// `native` as a processor's name. Only the command line knows it, since the libraries never look at their host.
import { existsSync, readFileSync } from 'node:fs';
import type { Settings } from '@callframe/ir';

const CPU_INFO = '/proc/cpuinfo';

/** The x86 extensions, by the names that Linux gives them. */
const EXTENSIONS: Readonly<Record<string, string>> = {
  pni: 'sse3',
  ssse3: 'ssse3',
  sse4_1: 'sse4.1',
  sse4_2: 'sse4.2',
  avx: 'avx',
  avx2: 'avx2',
  fma: 'fma',
  f16c: 'f16c',
  aes: 'aes',
  pclmulqdq: 'pclmul',
  movbe: 'movbe',
  popcnt: 'popcnt',
  abm: 'lzcnt',
  bmi1: 'bmi',
  bmi2: 'bmi2',
};

/** Replaces `march: 'native'` with the host's extensions. A host that is not x86 Linux counts as having none. */
export function withHostProcessor(settings: Settings): Settings {
  if (settings.march !== 'native') return settings;
  const info = existsSync(CPU_INFO) ? readFileSync(CPU_INFO, 'utf8') : '';
  const flags = /^flags\s*:(.*)$/m.exec(info)?.[1].split(' ') ?? [];
  const found = Object.keys(EXTENSIONS).flatMap((flag) => (flags.includes(flag) ? EXTENSIONS[flag] : []));
  return { ...settings, march: undefined, extension: [...found, ...((settings.extension ?? []) as string[])] };
}
