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
import { runProgram } from './program.ts';

await runProgram(process.argv.slice(2), (guestArguments) => [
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
]);
