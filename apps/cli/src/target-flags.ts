// The flags that come from the settings that targets declare.
import { declaredSettings, type Target } from '@callframe/driver';
import { isCompileError, readSettings, type SettingDeclaration, type Settings } from '@callframe/ir';
import { Command, Option } from 'commander';
import { chooseTargets } from './choose-targets.ts';
import { UsageError } from './report.ts';

/**
 * Gives a command the flags of the targets, which it finds in its option `settings`. Loading a target takes time, so
 * one is loaded only while some of the `words` are still unknown: first those that `-t` names, then the built-in ones.
 */
export async function addTargetFlags(command: Command, words: readonly string[]): Promise<void> {
  const settings: Record<string, Settings[string]> = {};
  command.setOptionValue('settings', settings);
  const added = new Set<string>();
  for (const names of [peek(command, words).target, 'all']) {
    if (names === undefined || !peek(command, words).hasUnknown) continue;
    const targets = await chooseTargets(names);
    for (const [name, declaration] of targets.flatMap((target) => Object.entries(declaredSettings(target)))) {
      if (declaration.hidden || added.has(name)) continue;
      added.add(name);
      const owners = ownersOf(name, targets).join(', ');
      if (command.options.some((option) => option.name() === name))
        throw new UsageError(`the setting '${name}' of ${owners} has the name of one of the command's own options`);
      const option = new Option(`--${name}${argumentOf(declaration)}`, `${declaration.description} (${owners})`);
      command.addOption(option.helpGroup('Options of some targets:'));
      command.on(`option:${name}`, (value: string | undefined) => {
        const earlier = (settings[name] ?? []) as string[];
        settings[name] = declaration.kind === 'list' ? [...earlier, value as string] : (value ?? true);
      });
    }
  }
}

/** Checks that each flag belongs to one of the targets, and that its value suits each target that has it. */
export function checkTargetFlags(settings: Settings, targets: readonly Target[]): void {
  for (const [name, value] of Object.entries(settings)) {
    if (ownersOf(name, targets).length === 0)
      throw new UsageError(`--${name} is not an option of ${targets.map(({ backend }) => backend.name).join(' or ')}`);
    for (const target of targets) {
      const declared = declaredSettings(target);
      try {
        if (Object.hasOwn(declared, name)) readSettings(target.backend.name, declared, { [name]: value });
      } catch (thrown) {
        throw isCompileError(thrown) ? new UsageError(thrown.diagnostics[0].message) : thrown;
      }
    }
  }
}

/** Reads the words with a copy of the command's options, which leaves the command as it was. */
function peek(command: Command, words: readonly string[]): { target?: string; hasUnknown: boolean } {
  const copy = new Command().copyInheritedSettings(command);
  for (const { flags } of command.options) copy.option(flags);
  const { unknown } = copy.parseOptions([...words]);
  return { target: copy.opts().target, hasUnknown: unknown.length > 0 };
}

function ownersOf(name: string, targets: readonly Target[]): string[] {
  return targets.filter((target) => Object.hasOwn(declaredSettings(target), name)).map(({ backend }) => backend.name);
}

function argumentOf(declaration: SettingDeclaration): string {
  if (declaration.kind === 'switch') return '';
  return ` <${declaration.kind === 'choice' ? declaration.choices.join('|') : declaration.placeholder}>`;
}
