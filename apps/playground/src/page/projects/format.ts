// The formats that outlive a release. Each version that was ever written must stay readable.
import { builtInTargets } from '@callframe/targets';
import * as check from 'valibot';
import type { Project, SourceFile } from '../../protocol.ts';
import { OFFERED_TARGETS } from '../../targets.ts';

/** The targets that a new project has, and all that it may have. */
export const TARGETS: readonly string[] = builtInTargets.map(({ name }) => name);
export const ALL_TARGETS: readonly string[] = OFFERED_TARGETS.map(({ name }) => name);

/** In bytes. A link or a folder that holds more is refused. */
export const LARGEST_PROJECT: number = 1 << 20;

const FILE = check.object({ name: check.string(), text: check.string() });
const SETTING = check.union([check.boolean(), check.string(), check.array(check.string())]);

export const PROJECT_1 = check.object({
  files: check.pipe(check.array(FILE), check.nonEmpty()),
  targets: check.array(check.picklist(ALL_TARGETS)),
  level: check.picklist([0, 2]),
  conventions: check.record(check.string(), check.string()),
  settings: check.optional(check.record(check.string(), check.record(check.string(), SETTING))),
  input: check.string(),
  breakpoints: check.array(check.object({ file: check.string(), line: check.number() })),
});

/** A project as the browser keeps it. */
export interface Entry {
  readonly id: string;
  readonly name: string;
  readonly project: Project;
  /** New at each save, and absent before the first. A tab tells by it whether another has saved since. */
  readonly revision?: string;
  /** The files that were last removed or replaced, latest first. */
  readonly removed: readonly SourceFile[];
  /** When it was deleted. It can be brought back until later deletions push it out. */
  readonly deletedAt?: number;
}

export const ENTRY_1 = check.object({
  version: check.literal(1),
  id: check.string(),
  name: check.string(),
  project: PROJECT_1,
  revision: check.string(),
  removed: check.array(FILE),
  deletedAt: check.optional(check.number()),
});

export interface Preferences {
  /** That of the system if absent. */
  readonly theme?: 'light' | 'dark';
  /** By the name of a part of the page: its share of the room, and whether it is folded. */
  readonly weights: Readonly<Record<string, number>>;
  readonly folded: Readonly<Record<string, boolean>>;
  /** What a new tab opens. */
  readonly lastOpened?: string;
}

export const PREFERENCES_1 = check.object({
  version: check.literal(1),
  theme: check.optional(check.picklist(['light', 'dark'])),
  weights: check.record(check.string(), check.number()),
  folded: check.record(check.string(), check.boolean()),
  lastOpened: check.optional(check.string()),
});

export function projectOf(files: readonly SourceFile[], targets: readonly string[]): Project {
  return { files, targets, level: 0, conventions: {}, input: '', breakpoints: [] };
}
