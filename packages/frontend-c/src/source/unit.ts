import { type FrontendOptions, isCompileError, type TargetExtensions } from '@callframe/ir';
import type { Dialect } from './dialect.ts';
import { Options } from './options.ts';
import { Reporter } from './reporter.ts';
import { NOWHERE, type Position, SourceMap } from './source-map.ts';
import { Spellings } from './spellings.ts';
import { Warnings } from './warnings.ts';

/** What all stages share while they translate one file. */
export interface Unit {
  readonly options: Options;
  readonly dialect: Dialect;
  readonly spellings: Spellings;
  readonly sources: SourceMap;
  readonly reporter: Reporter;
  readonly extensionsFor: FrontendOptions['extensionsFor'];
}

export function createUnit({ flags = [], macros, extensionsFor }: FrontendOptions): Unit {
  const isAssembly = macros?.__ASSEMBLER__ !== undefined;
  const options = new Options(flags);
  const dialect = { ...options.dialect, isAssembly };
  const sources = new SourceMap();
  const reporter = new Reporter(sources, new Warnings(flags));
  for (const flag of options.unknown) {
    if (flag.startsWith('-std='))
      reporter.error(NOWHERE, 'unknown-standard', `there is no standard of C named '${flag.slice('-std='.length)}'`);
    else reporter.error(NOWHERE, 'unknown-option', `the C front end has no option '${flag}'`);
  }
  return { options, dialect, spellings: new Spellings(dialect), sources, reporter, extensionsFor };
}

/** What the options of a `target` come to. Gives `undefined` if the machine has no extensions, or after an error. */
export function extensionsUnder(unit: Unit, options: string, position: Position): TargetExtensions | undefined {
  if (!unit.extensionsFor && /[^,]/.test(options))
    unit.reporter.error(position, 'unsupported', 'this target has no extensions to choose');
  try {
    return unit.extensionsFor?.(options);
  } catch (thrown) {
    if (!isCompileError(thrown)) throw thrown;
    for (const { code, message } of thrown.diagnostics) unit.reporter.error(position, code, message);
    return undefined;
  }
}

/** Notes the use of something that is an extension in the standards before C23. */
export function needsC23({ dialect, reporter }: Unit, position: Position, what: string): void {
  if ((dialect.year ?? 2023) < 2023) reporter.extension(position, `before C23, ISO C has no ${what}`);
}
