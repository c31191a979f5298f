import { type BuildOptions, declaredSettings, pickSettings } from '@callframe/driver';
import { chooseTarget } from '../choose-targets.ts';
import { localOptions } from '../compile.ts';
import { UsageError } from '../report.ts';
import type { Request } from './request.ts';

export function is32Bit(request: Request): boolean {
  return request.last(/^-m(32|64)$/) === '-m32';
}

export function machineOf(request: Request): string {
  return `${is32Bit(request) ? 'i386' : 'x86_64'}-linux-gnu`;
}

export function usesSystemLibrary({ values }: Request): boolean {
  const choice = values.get('--libc') ?? 'own';
  if (choice !== 'own' && choice !== 'system') throw new UsageError(`--libc takes 'own' or 'system', not '${choice}'`);
  return choice === 'system';
}

export async function buildOptionsFor(request: Request): Promise<BuildOptions> {
  const target = await chooseTarget(request.values.get('--target') ?? (is32Bit(request) ? 'x86-32' : 'x86-64'));
  const isSystem = usesSystemLibrary(request);
  const standard = isSystem && !request.has('-nostdinc');
  return {
    ...(await localOptions(target)),
    level: (request.last(/^-O/) ?? '-O0').match(/^-O[0g]$/) ? 0 : 2,
    debug: (request.last(/^-g(\d|gdb\d?|dwarf.*)?$/) ?? '-g0') !== '-g0',
    freestanding: isSystem || request.has('-nostdinc'),
    includeDirectories: request.all('-I'),
    systemIncludeDirectories: [
      ...request.all('-isystem'),
      ...(standard ? ['/usr/local/include', `/usr/include/${machineOf(request)}`, '/usr/include'] : []),
      ...request.all('-idirafter'),
    ],
    macros: { ...(request.has('-pthread') ? { _REENTRANT: '1' } : {}), ...request.macros },
    flags: [
      ...request.flags,
      ...['-include', '-iquote'].flatMap((option) => request.all(option).map((value) => option + value)),
    ],
    directory: process.cwd(),
    settings: {
      ...pickSettings(declaredSettings(target), {
        syntax: request.last(/^-masm=/) === '-masm=intel' ? 'intel' : 'att',
        pic: request.has('-fPIC', '-fpic'),
        'frame-pointer': request.last(/^-f(no-)?omit-frame-pointer$/) === '-fno-omit-frame-pointer',
      }),
      'debug-frames': request.has('--debug-frames') || undefined,
    },
  };
}
