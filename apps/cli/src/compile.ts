// The build that a command's flags describe.

import {
  type Build,
  type BuildOptions,
  build,
  declaredSettings,
  frontendOptions,
  hasMachineObjects,
  pickSettings,
  type Target,
} from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import {
  type Artifact,
  type Diagnostic,
  type Frontend,
  irText,
  isCompileError,
  type NamedFile,
  type Settings,
} from '@callframe/ir';
import { withTunedEngine } from './engine.ts';
import { withHostProcessor } from './host-processor.ts';
import { readIfPresent } from './inputs.ts';
import { PassReport } from './pass-report.ts';
import { printDiagnostics, Rejection, showProgress, UsageError } from './report.ts';

export interface CompileFlags {
  readonly target?: string;
  readonly O: string;
  readonly g?: boolean;
  readonly I?: readonly string[];
  readonly D?: readonly string[];
  readonly w?: boolean;
  readonly emit: string;
  /** From the flags that the targets declare. */
  readonly settings: Settings;
  readonly std?: string;
  readonly library?: boolean;
  readonly verify?: boolean;
  readonly dumpAfter?: readonly string[];
  readonly timePasses?: boolean;
  /** Set by commands that show values, not by a flag. */
  readonly sourceTypes?: boolean;
  /** Set by a command that only writes files. */
  readonly skipsFrames?: boolean;
}

/** Reads `NAME[=TEXT]`, as `-D` does. */
export function splitDefinition(definition: string): [name: string, text: string] {
  const [, name = '', text = '1'] = /^([^=]*)(?:=(.*))?$/s.exec(definition) ?? [];
  return [name, text];
}

/** The front end's flag for `SOURCE_DATE_EPOCH`, by which a reproducible build fixes `__DATE__` and `__TIME__`. */
export function sourceDateFlags(): string[] {
  const seconds = process.env.SOURCE_DATE_EPOCH;
  if (!seconds) return [];
  if (!/^\d{1,11}$/.test(seconds))
    throw new UsageError(`SOURCE_DATE_EPOCH must be a number of seconds, not '${seconds}'`);
  return [`-source-date-epoch=${seconds}`];
}

/** The options that every build on this machine has. */
export async function localOptions(target: Target, inputs: readonly NamedFile[] = []): Promise<BuildOptions> {
  const frontends: Frontend[] = [(await import('@callframe/frontend-c')).c, irText];
  if (inputs.some(({ name }) => name.endsWith('.jack')))
    frontends.push((await import('@callframe/frontend-jack')).jack);
  return { target, frontends, readFile: readIfPresent, cache: diskCache(), onProgress: showProgress };
}

/** Builds, and prints the diagnostics. */
export async function buildAndReport(inputs: readonly NamedFile[], options: BuildOptions): Promise<Build> {
  try {
    const size = inputs.reduce((sum, { bytes }) => sum + bytes.length, 0);
    const links = (options.emit ?? 'exe') === 'exe' || !hasMachineObjects(options.target.backend);
    const result = await withTunedEngine(size, links, () => build(inputs, options)).finally(() =>
      showProgress(undefined),
    );
    report(result.warnings, options);
    return result;
  } catch (thrown) {
    if (isCompileError(thrown)) report(thrown.diagnostics, options);
    throw thrown;
  }
}

/** Prints diagnostics, and ends the command if any is an error. */
export function report(
  diagnostics: readonly Diagnostic[],
  options: BuildOptions,
  readSource = frontendOptions(options).readFile,
): void {
  printDiagnostics(diagnostics, readSource);
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new Rejection();
}

export async function compile(inputs: readonly NamedFile[], target: Target, flags: CompileFlags): Promise<Artifact> {
  const passes = new PassReport(flags.dumpAfter ?? [], flags.g === true);
  const { artifact } = await buildAndReport(inputs, {
    ...(await localOptions(target, inputs)),
    level: flags.O === '0' ? 0 : 2,
    emit: flags.emit,
    debug: flags.g,
    sourceTypes: flags.sourceTypes,
    skipsFrames: flags.skipsFrames,
    isLibrary: flags.library,
    verify: flags.verify,
    directory: process.cwd(),
    settings: withHostProcessor(pickSettings(declaredSettings(target), flags.settings)),
    includeDirectories: flags.I,
    macros: Object.fromEntries((flags.D ?? []).map(splitDefinition)),
    flags: [...(flags.w ? ['-w'] : []), ...(flags.std ? [`-std=${flags.std}`] : []), ...sourceDateFlags()],
    afterPass: flags.dumpAfter || flags.timePasses ? passes.record : undefined,
  });
  if (flags.timePasses) passes.printTimes();
  return artifact;
}
