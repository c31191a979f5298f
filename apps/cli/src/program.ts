import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { exitStatusFor, print } from './report.ts';
import { addTargetFlags } from './target-flags.ts';

/** Runs the one of the commands that the words name, and sets the exit status. The words after `--` are the guest's. */
export async function runProgram(
  given: readonly string[],
  commands: (guestArguments: string[]) => Command[],
): Promise<void> {
  const separator = given.includes('--') ? given.indexOf('--') : given.length;
  const program = new Command('callframe')
    .description('Compiles C, Jack and IR for x86-64, x86-32, the JVM and Hack, and runs the result.')
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: (text) => print('stdout', text), writeErr: (text) => print('stderr', text) })
    .hook('preSubcommand', async ({ args }, command) => {
      if (command.options.some(({ long }) => long === '--emit')) await addTargetFlags(command, args.slice(1));
    });
  for (const command of commands(given.slice(separator + 1)))
    program.addCommand(command.copyInheritedSettings(program));

  process.on('uncaughtException', (thrown) => process.exit(exitStatusFor(thrown)));
  try {
    await program.parseAsync(given.slice(0, separator), { from: 'user' });
  } catch (thrown) {
    // Commander has printed its own message.
    process.exitCode = thrown instanceof CommanderError ? thrown.exitCode && 2 : exitStatusFor(thrown);
  }
}
