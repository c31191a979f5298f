import type { Line, Project, SourceFile } from '../../protocol.ts';
import type { Store } from '../state.ts';
import { draft, firstEntry, ownNameFor, TEMPLATES } from './drafts.ts';
import { EXAMPLES } from './examples.ts';
import { download, ENDINGS, isSourceName, readSources, targetsFor, withPlainEnding, zipOf } from './files.ts';
import { type Entry, projectOf } from './format.ts';
import { fragmentFor, projectIn } from './share.ts';
import * as storage from './storage.ts';

const MOST_REMOVED_FILES = 10;
const MOST_DELETED_PROJECTS = 10;
const LINKED = 'From a link';

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload';
}

/** The user's projects. Each change is saved at once, and whatever is removed can be brought back. */
export class Workspace {
  constructor(private readonly store: Store) {
    storage.watchEntries((entry) => this.adopt(entry));
    addEventListener('hashchange', () => this.openLink());
    // A page that comes back from the browser's history has missed what other tabs did meanwhile.
    addEventListener('pageshow', ({ persisted }) => {
      if (persisted) for (const entry of storage.readEntries()) this.adopt(entry);
    });
    addEventListener('beforeunload', (event) => store.state.isUnsaved && event.preventDefault());
    // A reload straight after an edit may still have the address from before it.
    if (isReload() && location.hash === storage.readLeftLink()) this.settle();
    else this.openLink();
  }

  private get entry(): Entry {
    return this.store.state.entry;
  }

  /** Opens a project by its id, or an example or a blank project by its name. */
  open(id: string): void {
    const entry = this.store.state.shelf.find((each) => each.id === id) ?? draft(id, TEMPLATES[id]);
    this.show(entry);
    if (entry.deletedAt) this.save({ deletedAt: undefined });
    else this.settle();
  }

  change(changes: Partial<Project>): void {
    this.save({ project: { ...this.entry.project, ...changes } });
  }

  rename(name: string): void {
    if (name.trim() !== '' && name !== this.entry.name) this.save({ name: this.unusedName(name.trim()) });
  }

  delete(): void {
    const { id, name } = this.entry;
    this.save({ deletedAt: Date.now() });
    const { shelf } = this.store.state;
    const deleted = shelf
      .filter(({ deletedAt }) => deletedAt)
      .sort((first, second) => (second.deletedAt ?? 0) - (first.deletedAt ?? 0));
    const forgotten = deleted.slice(MOST_DELETED_PROJECTS);
    for (const entry of forgotten) storage.forgetEntry(entry.id);
    this.store.update({ shelf: shelf.filter((entry) => !forgotten.includes(entry)) });
    this.open(shelf.find(({ deletedAt }) => !deletedAt)?.id ?? Object.keys(EXAMPLES)[0]);
    this.store.update({ notice: { text: `Deleted ${name}.`, undo: () => this.open(id) } });
  }

  edit(file: SourceFile, lines: readonly number[]): void {
    const { files, breakpoints } = this.entry.project;
    this.change({
      files: files.map((each) => (each.name === file.name ? file : each)),
      breakpoints: [
        ...breakpoints.filter((each) => each.file !== file.name),
        ...lines.map((line) => ({ file: file.name, line })),
      ],
    });
  }

  toggleBreakpoint(wanted: Line): void {
    const { breakpoints } = this.entry.project;
    const others = breakpoints.filter(({ file, line }) => file !== wanted.file || line !== wanted.line);
    this.change({ breakpoints: others.length < breakpoints.length ? others : [...others, wanted] });
  }

  /** Makes an empty file, or renames one. Gives a message if the name will not do. */
  nameFile(given: string, old?: string): string | undefined {
    const { files, breakpoints } = this.entry.project;
    const name = withPlainEnding(given.trim());
    if (!isSourceName(name)) return `A name must end in one of ${ENDINGS.join(' ')}`;
    if (name !== old && files.some((file) => file.name === name)) return `There already is a file ${name}.`;
    this.change({
      files:
        old === undefined
          ? [...files, { name, text: '' }]
          : files.map((file) => (file.name === old ? { ...file, name } : file)),
      breakpoints: breakpoints.map((each) => (each.file === old ? { ...each, file: name } : each)),
    });
    this.store.update({ shownFile: name });
    return undefined;
  }

  removeFile(name: string): void {
    const { project } = this.entry;
    const gone = project.files.filter((file) => file.name === name);
    this.replaceFiles(
      project.files.filter((file) => file.name !== name),
      gone,
    );
    this.store.update({ notice: { text: `Removed ${name}.`, undo: () => this.addFiles(gone) } });
  }

  /** Also brings back removed files. A file of the same name is itself kept among those. */
  addFiles(added: readonly SourceFile[]): void {
    const { files } = this.entry.project;
    const gone = files.filter((file) => added.some(({ name }) => name === file.name));
    this.replaceFiles([...files.filter((file) => !gone.includes(file)), ...added], gone);
    const text = `Replaced ${gone.map(({ name }) => name).join(', ')}.`;
    this.store.update({
      shownFile: added[0].name,
      notice: gone.length > 0 ? { text, undo: () => this.addFiles(gone) } : undefined,
    });
  }

  /** Reads files from the user's disk, into a new project or into the one that is open. */
  async import(chosen: readonly File[], isNew: boolean): Promise<void> {
    try {
      const files = await readSources(chosen);
      if (!isNew) return this.addFiles(files);
      const name = (chosen[0].webkitRelativePath || chosen[0].name).replace(/\/.*|\.\w+$/, '');
      this.show(draft(name, projectOf(files, targetsFor(files))));
      this.save({ name: this.unusedName(name) });
    } catch (thrown) {
      this.store.update({ notice: { text: `Not opened: ${(thrown as Error).message}` } });
    }
  }

  saveZip(): void {
    download({ name: `${this.entry.name.replace(/[\\/:*?"<>|]/g, '')}.zip`, bytes: zipOf(this.entry.project) });
  }

  share(): void {
    const say = (text: string): void => this.store.update({ notice: { text } });
    const fragment = fragmentFor(this.entry.project);
    if (fragment) {
      history.replaceState(undefined, '', fragment);
      say('The link is in the address bar.');
      navigator.clipboard?.writeText(location.href).then(
        () => say('The link is copied.'),
        () => {},
      );
    } else say('A link holds at most 1 MB. Save the project as a zip instead.');
  }

  private openLink(): void {
    storage.writeLeftLink('');
    const linked = location.hash ? projectIn(location.hash) : undefined;
    if (typeof linked === 'string') this.store.update({ notice: { text: linked } });
    // Back from a link goes to what was open before it.
    else if (!linked && this.entry.id === LINKED) this.show(firstEntry(this.store.state.shelf));
    // After Share, the address holds the project that is open.
    else if (linked && fragmentFor(linked) !== fragmentFor(this.entry.project)) this.show(draft(LINKED, linked));
  }

  private show(entry: Entry): void {
    const { opened } = this.store.state;
    this.store.update({ entry, opened: opened + 1, shownFile: entry.project.files[0].name, notice: undefined });
  }

  /** Makes the open project the one that a reload shows. A link in the address would bring back older text. */
  private settle(): void {
    if (location.hash) {
      storage.writeLeftLink(location.hash);
      history.replaceState(undefined, '', location.pathname + location.search);
    }
    storage.writeOpen(this.entry.id);
  }

  private replaceFiles(files: readonly SourceFile[], gone: readonly SourceFile[]): void {
    const { project, removed } = this.entry;
    const stillGone = removed.filter((old) => !files.some(({ name, text }) => name === old.name && text === old.text));
    this.save({
      project: { ...project, files },
      removed: [...gone, ...stillGone].slice(0, Math.max(gone.length, MOST_REMOVED_FILES)),
    });
  }

  private save(changes: Partial<Entry>): void {
    const { id, revision } = this.entry;
    const { shelf, isUnsaved } = this.store.state;
    // If another tab has saved this project and the news has not come yet, both versions are kept.
    const hasDiverged = !isUnsaved && storage.isStored(id) && storage.readEntry(id)?.revision !== revision;
    const fresh =
      revision === undefined || hasDiverged ? { id: newId(), name: this.unusedName(ownNameFor(this.entry)) } : {};
    const entry = { ...this.entry, ...fresh, ...changes, revision: newId() };
    this.store.update({
      entry,
      shelf: [...shelf.filter((each) => each.id !== entry.id), entry],
      notice: undefined,
      isUnsaved: !storage.writeEntry(entry),
    });
    this.settle();
  }

  private adopt(entry: Entry): void {
    const { shelf, isUnsaved } = this.store.state;
    const isOpen = entry.id === this.entry.id;
    if (isOpen && (isUnsaved || entry.revision === this.entry.revision)) return;
    this.store.update({ shelf: [...shelf.filter(({ id }) => id !== entry.id), entry], ...(isOpen ? { entry } : {}) });
    if (isOpen) this.settle();
  }

  private unusedName(stem: string): string {
    const taken = new Set(this.store.state.shelf.map(({ name }) => name));
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
    return name;
  }
}
