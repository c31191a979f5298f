import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { abiCommand } from './commands/abi.ts';
import { buildCommand } from './commands/build.ts';
import { conformanceCommand } from './commands/conformance.ts';
import { framesCommand } from './commands/frames.ts';
import { playgroundCommand } from './commands/playground.ts';
import { runCommand } from './commands/run.ts';
import { targetsCommand } from './commands/targets.ts';
import { testCommand } from './commands/test.ts';
import { toolchainCommand } from './commands/toolchain.ts';
import { toolCommands } from './commands/tools.ts';
import { exitStatusFor, print } from './report.ts';
import { addTargetFlags } from './target-flags.ts';

const given = process.argv.slice(2);
const separator = given.includes('--') ? given.indexOf('--') : given.length;
const guestArguments = given.slice(separator + 1);

const program = new Command('callframe')
  .description('Compiles C, Jack and IR for x86-64, x86-32, the JVM and Hack, and runs the result.')
  .version(manifest.version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ writeOut: (text) => print('stdout', text), writeErr: (text) => print('stderr', text) })
  .hook('preSubcommand', async ({ args }, command) => {
    if (command.options.some(({ long }) => long === '--emit')) await addTargetFlags(command, args.slice(1));
  });
for (const command of [
  buildCommand(),
  runCommand(guestArguments),
  framesCommand(guestArguments),
  abiCommand(),
  testCommand(),
  ...toolCommands(),
  toolchainCommand(),
  conformanceCommand(),
  targetsCommand(),
  playgroundCommand(),
]) {
  program.addCommand(command.copyInheritedSettings(program));
}

process.on('uncaughtException', (thrown) => process.exit(exitStatusFor(thrown)));
try {
  await program.parseAsync(given.slice(0, separator), { from: 'user' });
} catch (thrown) {
  // Commander has printed its own message.
  process.exitCode = thrown instanceof CommanderError ? thrown.exitCode && 2 : exitStatusFor(thrown);
}
