import type { Dialect } from './dialect.ts';
import { Reporter } from './reporter.ts';
import { SourceMap } from './source-map.ts';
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
