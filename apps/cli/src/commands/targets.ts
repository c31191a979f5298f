import { outputsOf } from '@callframe/driver';
import { bitsOf } from '@callframe/ir';
import { builtInTargets } from '@callframe/targets';
import { Command } from 'commander';
import { print } from '../report.ts';

export function targetsCommand(): Command {
  return new Command('targets').description('list the built-in targets').action(async () => {
    for (const { name, description, load } of builtInTargets) {
      const { backend } = await load();
      const { layout, conventions } = backend;
      const facts = [
        `int, long, pointer: ${[layout.c.int, layout.c.long, layout.pointer].map(bitsOf).join(', ')} bits`,
        `emits: ${Object.keys(outputsOf(backend)).join(', ')}`,
        `conventions: ${conventions.join(', ')}`,
      ];
      print('stdout', `${name.padEnd(8)}${[description, ...facts].join(`\n${' '.repeat(8)}`)}\n`);
    }
  });
}
