// From a request and the environment's variables to the driver's options.

import { delimiter } from 'node:path';
import { type BuildOptions, declaredSettings, frontendOptions, pickSettings, type Target } from '@callframe/driver';
import type { Settings } from '@callframe/ir';
import { chooseTarget } from '../choose-targets.ts';
import { localOptions, sourceDateFlags } from '../compile.ts';
import { withHostProcessor } from '../host-processor.ts';
import { UsageError } from '../report.ts';
import { KERNEL_DIRECTORY, withKernelHeaders } from './kernel-headers.ts';
import type { Request } from './request.ts';
import { underTrueNames } from './sources.ts';

/** The targets that share the host's system, with the option and the triple by which gcc knows each. */
const NATIVE_TARGETS = new Map([
  ['x86-64', { option: '-m64', triple: 'x86_64-linux-gnu' }],
  ['x86-32', { option: '-m32', triple: 'i386-linux-gnu' }],
]);

const CF_PROTECTION_BITS: Readonly<Record<string, string>> = { branch: '1', return: '2', full: '3' };

export function tripleOf({ backend }: Target): string {
  return (
    NATIVE_TARGETS.get(backend.name)?.triple ??
    `${backend.name}-${backend.macros.__linux__ ? 'linux-gnu' : 'unknown-none'}`
  );
}

/** `-m32` or `-m64`. */
export function widthOptionOf({ backend }: Target): string | undefined {
  return NATIVE_TARGETS.get(backend.name)?.option;
}

export async function targetFor(request: Request): Promise<Target> {
  const { machineOptions, usesSystemLibrary } = request;
  const width = machineOptions.findLast((option) => option === '-m32' || option === '-m64');
  const target = await chooseTarget(request.target ?? (width === '-m32' ? 'x86-32' : 'x86-64'));
  const own = widthOptionOf(target);
  const [misfit] = own ? [width === own ? undefined : width] : usesSystemLibrary ? ['--libc system'] : machineOptions;
  if (misfit) throw new UsageError(`'${misfit}' does not apply to the target ${target.backend.name}`);
  // The backend would refuse only a function with an array, which a build system's probe for the option does not have.
  const protector = request.flags.findLast((flag) => /^-f(no-)?stack-protector/.test(flag));
  if (protector?.startsWith('-fstack') && !target.backend.capabilities.features?.includes('stack-protector'))
    throw new UsageError(`'${protector}' does not apply to the target ${target.backend.name}`);
  return target;
}

/** The folders that a variable lists. As in gcc, an empty item is the working directory. */
export function foldersIn(variable: string): string[] {
  const value = process.env[variable];
  return value ? value.split(delimiter).map((folder) => folder || '.') : [];
}

/** The working directory as debug information is to have it. */
function mappedDirectory({ flags }: Request): string {
  const directory = process.cwd();
  const maps = flags.map((flag) => /^-f(?:file|debug)-prefix-map=([^=]*)=(.*)$/s.exec(flag));
  const [, from = '', to = ''] = maps.findLast((map) => map && directory.startsWith(map[1])) ?? [];
  return to + directory.slice(from.length);
}

function settingsFor({ settings, flags, linkModes, includeDirectories }: Request, target: Target): Settings {
  const declared = declaredSettings(target);
  for (const [name, { option }] of settings) {
    // A machine without registers has no frame pointer to omit.
    if (!Object.hasOwn(declared, name) && name !== 'frame-pointer')
      throw new UsageError(`'${option}' does not apply to the target ${target.backend.name}`);
  }
  const independence = flags.findLast((flag) => /^-f(no-)?pi[ce]$/i.test(flag));
  const pic = independence
    ? !independence.startsWith('-fno-')
    : linkModes.some((mode) => /^-(static-)?pie$/.test(mode));
  const wanted = Object.fromEntries([...settings].map(([name, { value }]) => [name, value]));
  // As in gcc, the assembler searches the folders of `-I` too.
  const searched = [...includeDirectories, ...[wanted['assembler-include'] ?? []].flat().map(String)];
  return withHostProcessor(pickSettings(declared, { syntax: 'att', pic, ...wanted, 'assembler-include': searched }));
}

function macrosFor(request: Request, target: Target): BuildOptions['macros'] {
  // Older programs test for these two, which gcc defines unless it is held to ISO C.
  const standard = request.flags.findLast((flag) => /^-(std=|ansi$)/.test(flag)) ?? '-std=gnu';
  const hasPlainNames = standard.startsWith('-std=gnu') && target.backend.macros?.__linux__ !== undefined;
  const protection = request.settings.get('cf-protection')?.value;
  return {
    ...(request.level === 2 && { __OPTIMIZE__: '1' }),
    ...(request.flags.includes('-pthread') && { _REENTRANT: '1' }),
    ...(protection && { __CET__: CF_PROTECTION_BITS[String(protection)] }),
    ...(hasPlainNames && { linux: '1', unix: '1' }),
    ...request.macros,
  };
}

function standardDirectories({ usesSystemLibrary }: Request, target: Target): readonly string[] {
  if (usesSystemLibrary) return ['/usr/local/include', `/usr/include/${tripleOf(target)}`, '/usr/include'];
  // Naming the built-in folders here puts them before those of `-idirafter`.
  const { systemIncludeDirectories: builtIn = [] } = frontendOptions({ target });
  return widthOptionOf(target) ? [...builtIn, KERNEL_DIRECTORY] : builtIn;
}

export async function buildOptionsFor(request: Request, target: Target): Promise<BuildOptions> {
  const { usesSystemLibrary, hasStandardHeaders } = request;
  const local = await localOptions(target);
  return {
    ...local,
    skipsFrames: true,
    readFile: withKernelHeaders(local.readFile),
    frontends: local.frontends.map(underTrueNames),
    level: request.level,
    debug: request.debug,
    directory: mappedDirectory(request),
    freestanding: usesSystemLibrary || !hasStandardHeaders,
    includeDirectories: [...request.includeDirectories, ...foldersIn('CPATH')],
    systemIncludeDirectories: [
      ...request.systemDirectories,
      ...foldersIn('C_INCLUDE_PATH'),
      ...(hasStandardHeaders ? standardDirectories(request, target) : []),
      ...request.lastDirectories,
    ],
    macros: macrosFor(request, target),
    flags: [
      // Only the native targets have a dynamic linker, which could interpose a definition.
      ...(widthOptionOf(target) ? [] : ['-fno-semantic-interposition']),
      ...sourceDateFlags(),
      ...request.flags,
    ],
    settings: settingsFor(request, target),
  };
}
