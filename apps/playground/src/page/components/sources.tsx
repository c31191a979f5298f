import type { Diagnostic } from '@callframe/ir';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { tintOf, usePage } from './context.ts';
import { Editor } from './editor.tsx';
import { Listing } from './listing.tsx';
import { NameField } from './name-field.tsx';
import { Foldable, Split } from './split.tsx';

/** The project's files, what is wrong in them, their IR, and the line for standard input. */
export function Sources(): JSX.Element {
  const { entry, shownFile, builds } = usePage().state;
  const { files } = entry.project;
  const file = files.find(({ name }) => name === shownFile) ?? files[0];
  const diagnostics = useMemo(() => {
    const all = builds.flatMap((build) => build.diagnostics);
    return [...new Map(all.map((each) => [JSON.stringify([each.message, each.range]), each])).values()];
  }, [builds]);
  const text = (
    <>
      <Editor file={file} diagnostics={diagnostics} />
      <Problems diagnostics={diagnostics} />
    </>
  );
  return (
    <section class="column" aria-label="Source">
      <Foldable name="source" label="the source" bar={<FileTabs shown={file.name} />}>
        <Split
          direction="column"
          parts={[
            { name: 'text', weight: 3, content: text },
            { name: 'ir', weight: 2, content: <Passes /> },
          ]}
        />
        <Input />
      </Foldable>
    </section>
  );
}

function FileTabs({ shown }: { shown: string }): JSX.Element {
  const { state, store, workspace } = usePage();
  const [naming, setNaming] = useState<'new' | 'rename'>();
  const { files } = state.entry.project;
  const tool = (label: string, sign: string, onClick: () => void): JSX.Element => (
    <button type="button" aria-label={label} title={label} onClick={onClick}>
      {sign}
    </button>
  );
  const old = naming === 'rename' ? shown : undefined;
  return (
    <div class="tabs files">
      {files.map(({ name }) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === shown}
          onClick={() => store.update({ shownFile: name })}
        >
          {name}
        </button>
      ))}
      <span class="tools">
        {naming && (
          <NameField
            label="Name of the file"
            initial={old ?? ''}
            onName={(name) => workspace.nameFile(name, old)}
            onClose={() => setNaming(undefined)}
          />
        )}
        {tool('New file', '+', () => setNaming('new'))}
        {tool(`Rename ${shown}`, '✎', () => setNaming('rename'))}
        {files.length > 1 && tool(`Remove ${shown}`, '×', () => workspace.removeFile(shown))}
      </span>
    </div>
  );
}

function Problems({ diagnostics }: { diagnostics: readonly Diagnostic[] }): JSX.Element {
  const { store } = usePage();
  return (
    <div id="problems" role="log" aria-label="Problems">
      {diagnostics.map(({ severity, message, range }) => {
        const text = `${range ? `${range.file}:${range.line}:${range.column}: ` : ''}${severity}: ${message}`;
        const onClick = (): void =>
          range && store.update({ shownFile: range.file, reveal: { ...range, takesFocus: true } });
        return (
          <button key={text} type="button" class={severity} onClick={onClick}>
            {text}
          </button>
        );
      })}
    </div>
  );
}

/** The IR, with a choice of the pass after which to see it. */
function Passes(): JSX.Element {
  const { stages } = usePage().state;
  const [chosen, choose] = useState(Number.POSITIVE_INFINITY);
  const index = Math.min(chosen, stages.length - 1);
  const lines = stages[index]?.lines ?? [{ text: 'These files do not go through the IR.' }];
  return (
    <Foldable name="ir" label="IR, pass by pass">
      <select
        aria-label="After the pass"
        value={index}
        onChange={({ currentTarget }) => choose(Number(currentTarget.value))}
      >
        {stages.map(({ pass }, number) => (
          <option key={number} value={number}>{`${number + 1}. ${pass}`}</option>
        ))}
      </select>
      <Listing label="IR" rows={lines.map(({ text, line }) => ({ text, style: tintOf(line) }))} />
    </Foldable>
  );
}

function Input(): JSX.Element {
  const { engine } = usePage();
  const onKeyDown = ({
    key,
    ctrlKey,
    metaKey,
    isComposing,
    currentTarget,
  }: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (key !== 'Enter' || ctrlKey || metaKey || isComposing) return;
    engine.command({ kind: 'input', text: `${currentTarget.value}\n` });
    currentTarget.value = '';
  };
  return (
    <footer>
      <input
        aria-label="A line of standard input"
        placeholder="A line of input, then Enter"
        autocomplete="off"
        onKeyDown={onKeyDown}
      />
      <button type="button" onClick={() => engine.command({ kind: 'input' })}>
        End input
      </button>
    </footer>
  );
}
