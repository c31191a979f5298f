import { declaredSettings, outputsOf } from '@callframe/driver';
import { bitsOf } from '@callframe/ir';
import { builtInTargets } from '@callframe/targets';
import { Command } from 'commander';
import { chooseTargets } from '../choose-targets.ts';
import { print } from '../report.ts';

export function targetsCommand(): Command {
  return new Command('targets')
    .description('list the built-in targets, or describe others')
    .option('-t, --target <targets>', 'the targets to describe', 'all')
    .action(list);
}

async function list(flags: { readonly target: string }): Promise<void> {
  for (const target of await chooseTargets(flags.target)) {
    const { name, layout, conventions } = target.backend;
    const options = Object.entries(declaredSettings(target)).filter(([, { hidden }]) => !hidden);
    const lines = [
      builtInTargets.find((builtIn) => builtIn.name === name)?.description,
      `int, long, pointer: ${[layout.c.int, layout.c.long, layout.pointer].map(bitsOf).join(', ')} bits`,
      `emits: ${Object.keys(outputsOf(target.backend)).join(', ')}`,
      `conventions: ${conventions.join(', ')}`,
      options.length > 0 && `options: ${options.map(([option]) => `--${option}`).join(', ')}`,
    ];
    print('stdout', `${name.padEnd(7)} ${lines.filter(Boolean).join(`\n${' '.repeat(8)}`)}\n`);
  }
}
