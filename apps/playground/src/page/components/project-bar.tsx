import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { BLANKS, EXAMPLES } from '../projects/examples.ts';
import { ENDINGS } from '../projects/files.ts';
import { ALL_TARGETS } from '../projects/format.ts';
import { usePage } from './context.ts';
import { NameField } from './name-field.tsx';

/** What is open, and what it is built for. */
export function ProjectBar(): JSX.Element {
  const { state, store, workspace } = usePage();
  const [isRenaming, setRenaming] = useState(false);
  const { project, name } = state.entry;
  const isDark =
    (state.preferences.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')) === 'dark';
  const toggle = (target: string): void =>
    workspace.change({ targets: ALL_TARGETS.filter((each) => project.targets.includes(each) !== (each === target)) });
  return (
    <header class="bar">
      <h1>Callframe</h1>
      {isRenaming ? (
        <NameField
          label="Name of the project"
          initial={name}
          onName={(given) => void workspace.rename(given)}
          onClose={() => setRenaming(false)}
        />
      ) : (
        <ProjectChoice />
      )}
      <ProjectMenu onRename={() => setRenaming(true)} />
      <select
        aria-label="Optimisation"
        value={project.level}
        onChange={({ currentTarget }) => workspace.change({ level: currentTarget.value === '0' ? 0 : 2 })}
      >
        <option value="0">-O0</option>
        <option value="2">-O2</option>
      </select>
      <fieldset class="targets" aria-label="Targets">
        {ALL_TARGETS.map((target) => (
          <label key={target}>
            <input type="checkbox" checked={project.targets.includes(target)} onChange={() => toggle(target)} />
            {target}
          </label>
        ))}
      </fieldset>
      <output id="notice">
        {state.isUnsaved && <b class="error">This browser will not store the project. Save it as a zip. </b>}
        {state.notice?.text}{' '}
        {state.notice?.undo && (
          <button type="button" onClick={state.notice.undo}>
            Undo
          </button>
        )}
      </output>
      <button type="button" onClick={() => workspace.share()}>
        Share
      </button>
      <button type="button" onClick={() => store.prefer({ theme: isDark ? 'light' : 'dark' })}>
        Light / dark
      </button>
    </header>
  );
}

function ProjectChoice(): JSX.Element {
  const { state, workspace } = usePage();
  const shelf = state.shelf.toSorted((first, second) => first.name.localeCompare(second.name));
  const named = (templates: object): { id: string; name: string }[] =>
    Object.keys(templates).map((name) => ({ id: name, name }));
  const groups = {
    Yours: shelf.filter(({ deletedAt }) => !deletedAt),
    New: named(BLANKS),
    Examples: named(EXAMPLES),
    Deleted: shelf.filter(({ deletedAt }) => deletedAt),
  };
  const isListed = Object.values(groups).some((group) => group.some(({ id }) => id === state.entry.id));
  return (
    <select
      id="project"
      aria-label="Project"
      value={state.entry.id}
      onChange={({ currentTarget }) => workspace.open(currentTarget.value)}
    >
      {!isListed && <option>{state.entry.id}</option>}
      {Object.entries(groups).map(
        ([label, group]) =>
          group.length > 0 && (
            <optgroup key={label} label={label}>
              {group.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}

function ProjectMenu({ onRename }: { onRename: () => void }): JSX.Element {
  const { state, workspace } = usePage();
  const choose = (isNew: boolean, webkitdirectory: boolean): void => {
    const accept = [...ENDINGS, '.zip'].join();
    const input = Object.assign(document.createElement('input'), {
      type: 'file',
      multiple: true,
      accept,
      webkitdirectory,
    });
    input.onchange = (): Promise<void> => workspace.import([...(input.files ?? [])], isNew);
    input.click();
  };
  const items: (readonly [label: string, action: () => void])[] = [
    ['Open files or a zip…', () => choose(true, false)],
    ['Open a folder…', () => choose(true, true)],
    ['Add files to this project…', () => choose(false, false)],
    ['Save as a zip', () => workspace.saveZip()],
    ['Rename the project', onRename],
    ...(state.entry.revision ? [['Delete the project', () => workspace.delete()] as const] : []),
    ...state.entry.removed.map((file) => [`Bring back ${file.name}`, () => workspace.addFiles([file])] as const),
  ];
  return (
    <>
      <button type="button" popovertarget="file-menu">
        File ▾
      </button>
      <div id="file-menu" popover="auto">
        {items.map(([label, action]) => (
          <button
            key={label}
            type="button"
            onClick={({ currentTarget }) => {
              currentTarget.parentElement?.hidePopover();
              action();
            }}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
}
