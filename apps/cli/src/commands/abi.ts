import { Command, Option } from 'commander';
import { chooseTargets } from '../choose-targets.ts';
import { print } from '../report.ts';

interface Flags {
  readonly target?: string;
  readonly convention?: string;
  readonly format: string;
}

export function abiCommand(): Command {
  return new Command('abi')
    .description('say where the arguments and the result of a function travel, and why')
    .argument('<declarations>', 'C that declares one or more functions')
    .option('-t, --target <targets>', "a target, 'all', or a list with commas")
    .option('--convention <name>', 'only this calling convention')
    .addOption(new Option('--format <format>', 'for people or for programs').choices(['text', 'json']).default('text'))
    .action(async (declarations: string, { target, convention, format }: Flags) => {
      const [{ callsIn }, { formatCall }] = await Promise.all([
        import('../inspecting/declarations.ts'),
        import('@callframe/frames'),
      ]);
      const calls = await callsIn(declarations, await chooseTargets(target), convention);
      print(
        'stdout',
        format === 'json'
          ? `${JSON.stringify({ version: 1, calls }, undefined, 2)}\n`
          : calls.map(formatCall).join('\n'),
      );
    });
}
