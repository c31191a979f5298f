import type { Project } from '../../protocol.ts';
import { BLANKS, EXAMPLES } from './examples.ts';
import type { Entry } from './format.ts';
import { readOpen } from './storage.ts';

export const TEMPLATES: Readonly<Record<string, Project>> = { ...EXAMPLES, ...BLANKS };

/** An example, a blank project or a link. It becomes a project of the user's at its first change. */
export function draft(name: string, project: Project): Entry {
  return { id: name, name, project, removed: [] };
}

/** What the tab had open, or else the first example. */
export function firstEntry(shelf: readonly Entry[]): Entry {
  const id = readOpen() ?? '';
  const name = Object.hasOwn(TEMPLATES, id) ? id : Object.keys(EXAMPLES)[0];
  return shelf.find((entry) => entry.id === id && !entry.deletedAt) ?? draft(name, TEMPLATES[name]);
}

/** `C: two locals` becomes `My two locals`, and `Blank Jack` becomes `My Jack`. */
export function ownNameFor({ name, revision }: Entry): string {
  return revision === undefined ? name.replace(/^(Blank|From a|.*:) /, 'My ') : name;
}
