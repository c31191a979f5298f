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
}

export function createUnit(flags: readonly string[], isAssembly: boolean): Unit {
  const options = new Options(flags);
  const dialect = { ...options.dialect, isAssembly };
  const sources = new SourceMap();
  const reporter = new Reporter(sources, new Warnings(flags));
  for (const flag of options.unknown) {
    if (flag.startsWith('-std='))
      reporter.error(NOWHERE, 'unknown-standard', `there is no standard of C named '${flag.slice('-std='.length)}'`);
    else reporter.error(NOWHERE, 'unknown-option', `the C front end has no option '${flag}'`);
  }
  return { options, dialect, spellings: new Spellings(dialect), sources, reporter };
}

/** Notes the use of something that is an extension in the standards before C23. */
export function needsC23({ dialect, reporter }: Unit, position: Position, what: string): void {
  if ((dialect.year ?? 2023) < 2023) reporter.extension(position, `before C23, ISO C has no ${what}`);
}
