// Each project has a key of its own in `localStorage`, so tabs that work on different ones never touch each other's.
// What this version cannot read is left as it is.
import * as check from 'valibot';
import { ENTRY_1, type Entry, PREFERENCES_1, type Preferences } from './format.ts';

const PROJECT_PREFIX = 'callframe/project/';
const PREFERENCES = 'callframe/preferences';
const OPEN_IN_TAB = 'callframe/open';
const LEFT_LINK = 'callframe/left-link';

/** Gives undefined if storage is forbidden or full, or holds something else. */
function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function read<Schema extends check.GenericSchema>(key: string, schema: Schema): check.InferOutput<Schema> | undefined {
  return attempt(() => check.parse(schema, JSON.parse(localStorage.getItem(key) ?? '')));
}

function write(key: string, value: object): boolean {
  return attempt(() => localStorage.setItem(key, JSON.stringify({ ...value, version: 1 })) ?? true) === true;
}

export function readEntry(id: string): Entry | undefined {
  return read(PROJECT_PREFIX + id, ENTRY_1);
}

export function readEntries(): Entry[] {
  const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PROJECT_PREFIX)) ?? [];
  return keys.flatMap((key) => read(key, ENTRY_1) ?? []);
}

/** Whether something is stored for a project, be it in a later format. */
export function isStored(id: string): boolean {
  return typeof attempt(() => localStorage.getItem(PROJECT_PREFIX + id)) === 'string';
}

/** Gives whether it was stored. */
export function writeEntry(entry: Entry): boolean {
  return write(PROJECT_PREFIX + entry.id, entry);
}

export function forgetEntry(id: string): void {
  attempt(() => localStorage.removeItem(PROJECT_PREFIX + id));
}

/** Tells of each project that another tab saves. */
export function watchEntries(changed: (entry: Entry) => void): void {
  addEventListener('storage', ({ key }) => {
    const entry = key?.startsWith(PROJECT_PREFIX) ? read(key, ENTRY_1) : undefined;
    if (entry) changed(entry);
  });
}

export function readPreferences(): Preferences {
  return read(PREFERENCES, PREFERENCES_1) ?? { weights: {}, folded: {} };
}

export function writePreferences(preferences: Preferences): void {
  write(PREFERENCES, preferences);
}

/** The project that this tab had open before a reload, or else the one that any tab opened last. */
export function readOpen(): string | undefined {
  return attempt(() => sessionStorage.getItem(OPEN_IN_TAB)) ?? readPreferences().lastOpened;
}

export function writeOpen(id: string): void {
  attempt(() => sessionStorage.setItem(OPEN_IN_TAB, id));
  writePreferences({ ...readPreferences(), lastOpened: id });
}

/** The link that this tab last took out of its address, unless it has opened one since. */
export function readLeftLink(): string | undefined {
  return attempt(() => sessionStorage.getItem(LEFT_LINK)) || undefined;
}

export function writeLeftLink(fragment: string): void {
  attempt(() => sessionStorage.setItem(LEFT_LINK, fragment));
}
