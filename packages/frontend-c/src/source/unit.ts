import type { Dialect } from './dialect.ts';
import { Reporter } from './reporter.ts';
import { type Position, SourceMap } from './source-map.ts';
import { Spellings } from './spellings.ts';
import type { WarningPolicy } from './warnings.ts';

/** What all stages share while they translate one file. */
export interface Unit {
  readonly dialect: Dialect;
  readonly spellings: Spellings;
  readonly sources: SourceMap;
  readonly reporter: Reporter;
}

export function createUnit(dialect: Dialect, policy: WarningPolicy): Unit {
  const sources = new SourceMap();
  return { dialect, spellings: new Spellings(dialect), sources, reporter: new Reporter(sources, policy) };
}

/** Notes the use of something that is an extension in the standards before C23. */
export function needsC23({ dialect, reporter }: Unit, position: Position, what: string): void {
  if ((dialect.year ?? 2023) < 2023) reporter.extension(position, `before C23, ISO C has no ${what}`);
}
