import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Built } from '../../protocol.ts';
import type { RunView } from '../state.ts';
import { formatAddress, tintOf, usePage } from './context.ts';
import { Listing } from './listing.tsx';
import { Options } from './options.tsx';
import { Memory, Output, Registers } from './panels.tsx';
import { Screen } from './screen.tsx';
import { Foldable, type Part, Split } from './split.tsx';
import { Stack } from './stack.tsx';

interface Props {
  readonly build: Built;
  readonly run?: RunView;
}

/** One target's column. A pane that has the page to itself is wide, and puts its parts in two columns. */
export function Pane({ build, name, isWide }: { build: Built; name: string; isWide: boolean }): JSX.Element {
  const { runs, leader } = usePage().state;
  const { target, hasScreen } = build;
  const run: RunView | undefined = runs[target];
  const details = run?.isMoving ? undefined : run?.details;
  const screen = hasScreen ? <Screen words={run?.screen} leads={target === leader} /> : undefined;
  const code = <Code build={build} run={run} />;
  const stack = <StackPart build={build} run={run} />;
  const panels = <Panels key={hasScreen} build={build} run={run} screen={isWide ? undefined : screen} />;
  const column = (...parts: Part[]): JSX.Element => <Split direction="column" parts={parts} />;
  const beside = screen
    ? column(
        {
          name: 'screen',
          weight: 4.7,
          content: (
            <Foldable name="screen" label="Screen">
              {screen}
            </Foldable>
          ),
        },
        { name: 'code', weight: 5, content: code },
      )
    : code;
  const state = column({ name: 'stack', weight: 8, content: stack }, { name: 'panels', weight: 4, content: panels });
  return (
    <section class={run?.isMoving ? 'pane column moving' : 'pane column'} aria-label={target}>
      <Foldable name={name} label={target} bar={<Heading build={build} />}>
        <div class="status">
          {run?.status ?? (build.listing || build.isPending ? '…' : 'not built')}
          {details?.isApart && <b> · may be at another point than the others</b>}
          {details?.fault && <div class="error fault">{details.fault.message}</div>}
        </div>
        {isWide ? (
          <Split
            direction="row"
            parts={[
              { name: 'program', weight: screen ? 1.6 : 0.8, content: beside },
              { name: 'state', weight: 1, content: state },
            ]}
          />
        ) : (
          column(
            { name: 'code', weight: screen ? 3.5 : 4.5, content: code },
            { name: 'stack', weight: screen ? 7 : 10, content: stack },
            { name: 'panels', weight: screen ? 6.5 : 3, content: panels },
          )
        )}
      </Foldable>
    </section>
  );
}

function Heading({ build: { target, conventions, listing } }: Props): JSX.Element {
  const { state, store, workspace, engine } = usePage();
  const { [target]: chosen = conventions[0], ...others } = state.entry.project.conventions;
  const choose = (name: string): void =>
    workspace.change({ conventions: name === conventions[0] ? others : { ...others, [target]: name } });
  return (
    <>
      <label class="leader" title="Steps follow this target">
        <input
          type="radio"
          name="leader"
          checked={state.leader === target}
          onChange={() => store.update({ leader: target })}
        />
        <b>{target}</b>
      </label>
      {conventions.length > 1 && (
        <select
          aria-label={`Convention on ${target}`}
          value={chosen}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {conventions.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <button
        type="button"
        title="Download the program"
        aria-label={`Download for ${target}`}
        disabled={!listing}
        onClick={() => engine.command({ kind: 'download', target })}
      >
        ↓
      </button>
    </>
  );
}

function Code({ build: { listing, unitBits }, run }: Props): JSX.Element {
  const rows = useMemo(
    () =>
      (listing ?? []).flatMap(({ name, instructions }) => [
        { text: name, style: 'frame', address: undefined },
        ...instructions.map(({ address, text, position }) => ({
          text,
          address,
          style: tintOf(position?.line),
          title: `${formatAddress(address, unitBits)}: ${text}`,
        })),
      ]),
    [listing],
  );
  return (
    <Foldable name="code" label="Code">
      <Listing
        label="Code"
        rows={rows}
        current={rows.findLastIndex(
          ({ address }) => address !== undefined && address <= (run?.details?.place?.address ?? -1),
        )}
      />
    </Foldable>
  );
}

function StackPart({ build: { target, unitBits, listing }, run }: Props): JSX.Element {
  const { engine } = usePage();
  const bar = (
    <>
      <span>Stack and data</span>
      <button
        type="button"
        class="link"
        aria-label={`Phases of the call on ${target}`}
        disabled={!listing}
        onClick={() => engine.command({ kind: 'phases', target })}
      >
        Phases…
      </button>
    </>
  );
  return (
    <Foldable name="stack" label="Stack" bar={bar}>
      <Stack details={run?.details} before={run?.before} unitBits={unitBits} />
    </Foldable>
  );
}

function Panels({ build, run, screen }: Props & { screen?: JSX.Element }): JSX.Element {
  const panels: Record<string, JSX.Element> = {
    ...(screen ? { Screen: screen } : {}),
    Output: <Output run={run} />,
    Registers: <Registers run={run} />,
    Memory: <Memory build={build} run={run} />,
    ...(Object.keys(build.settings).length > 0 ? { Options: <Options build={build} /> } : {}),
  };
  const [chosen, choose] = useState('');
  // A program that has a screen writes no text, so its memory is of more interest than its output.
  const shown = chosen in panels ? chosen : screen ? 'Screen' : build.hasScreen ? 'Memory' : 'Output';
  const bar = (
    <div class="tabs">
      {Object.keys(panels).map((name) => (
        <button key={name} type="button" aria-pressed={name === shown} onClick={() => choose(name)}>
          {name}
        </button>
      ))}
    </div>
  );
  return (
    <Foldable name="panels" label="the panels" bar={bar}>
      {panels[shown]}
    </Foldable>
  );
}
