import type { SettingDeclaration, SettingDeclarations, Settings } from '@callframe/ir';
import { element } from './dom.ts';

type Value = Settings[string];

/** A control for each setting that a target declares. `onChange` gets all the values that are not the default. */
export function settingsPanel(
  declared: SettingDeclarations,
  values: Settings,
  onChange: (values: Settings) => void,
): HTMLElement {
  const rows = Object.entries(declared).map(([name, declaration]) => {
    const set = (value: Value): void => onChange({ ...values, [name]: value });
    return element('label', { title: declaration.description }, `${name} `, controlFor(declaration, values[name], set));
  });
  return element('div', { className: 'settings' }, ...rows);
}

function controlFor(declaration: SettingDeclaration, value: Value, set: (value: Value) => void): HTMLElement {
  if (declaration.kind === 'switch') {
    const box = element('input', { type: 'checkbox', checked: value === true });
    box.onchange = (): void => set(box.checked || undefined);
    return box;
  }
  if (declaration.kind === 'choice') {
    const choices = declaration.choices.map((choice) => element('option', { selected: choice === value }, choice));
    const menu = element('select', {}, ...choices);
    menu.onchange = (): void => set(menu.selectedIndex === 0 ? undefined : menu.value);
    return menu;
  }
  const field = element('input', { placeholder: declaration.placeholder, value: [value ?? []].flat().join(' ') });
  field.onchange = (): void => {
    const text = field.value.trim();
    set(text === '' ? undefined : declaration.kind === 'list' ? text.split(/\s+/) : text);
  };
  return field;
}
