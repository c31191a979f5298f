import { runProgram } from './program.ts';

/** Runs one of the two commands that are part of the tools' script, and initialises only that one. */
export async function buildOrRun(name: 'build' | 'run', words: readonly string[]): Promise<void> {
  const command =
    name === 'build'
      ? (await import('./commands/build.ts')).buildCommand
      : (await import('./commands/run.ts')).runCommand;
  await runProgram([name, ...words], (guestArguments) => [command(guestArguments)]);
}
