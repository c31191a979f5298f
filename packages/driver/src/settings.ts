import type { ConfiguredBackend, SettingDeclarations, Settings } from '@callframe/ir';
import type { Target } from './target.ts';

/** All the settings that a target takes: its backend's and its own. */
export function declaredSettings({ backend, settings }: Target): SettingDeclarations {
  return { ...backend.settings, ...settings };
}

/** The target's backend under the given settings. */
export function configuredBackend({ backend }: Target, given: Settings | undefined): ConfiguredBackend {
  return backend.configure?.(pickSettings(backend.settings, given)) ?? backend;
}

/** The given settings, without those that `declared` does not list. */
export function pickSettings(declared: SettingDeclarations | undefined, given: Settings | undefined): Settings {
  return Object.fromEntries(Object.entries(given ?? {}).filter(([name]) => Object.hasOwn(declared ?? {}, name)));
}
