import type { SettingDeclaration, Settings } from '@callframe/ir';
import type { JSX } from 'preact';
import type { Built } from '../../protocol.ts';
import { usePage } from './context.ts';
import { Scroller } from './scroller.tsx';

type Value = Settings[string];

/** A control for each setting that a target declares. The project keeps the values that are not the default. */
export function Options({ build: { target, settings } }: { build: Built }): JSX.Element {
  const { state, workspace } = usePage();
  const all = state.entry.project.settings;
  const values = all?.[target] ?? {};
  return (
    <Scroller label="Options" class="options">
      {Object.entries(settings).map(([name, declaration]) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: the control is inside.
        <label key={name} title={declaration.description}>
          {name}
          {control(declaration, values[name], (value) =>
            workspace.change({ settings: { ...all, [target]: { ...values, [name]: value } } }),
          )}
        </label>
      ))}
    </Scroller>
  );
}

function control(declaration: SettingDeclaration, value: Value, set: (value: Value) => void): JSX.Element {
  if (declaration.kind === 'switch')
    return (
      <input
        type="checkbox"
        checked={value === true}
        onChange={({ currentTarget }) => set(currentTarget.checked || undefined)}
      />
    );
  if (declaration.kind === 'choice') {
    return (
      <select
        value={`${value ?? declaration.choices[0]}`}
        onChange={({ currentTarget: menu }) => set(menu.selectedIndex === 0 ? undefined : menu.value)}
      >
        {declaration.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const take = (text: string): void =>
    set(text === '' ? undefined : declaration.kind === 'list' ? text.split(/\s+/) : text);
  const shown = [value ?? []].flat().join(' ');
  return (
    <input
      key={shown}
      placeholder={declaration.placeholder}
      defaultValue={shown}
      onChange={({ currentTarget }) => take(currentTarget.value.trim())}
    />
  );
}
