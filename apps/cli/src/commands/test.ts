import { Command, Option } from 'commander';
import { positiveInteger } from '../option-values.ts';
import type { TestFlags } from '../scripts/run-scripts.ts';

export function testCommand(): Command {
  return new Command('test')
    .description("run nand2tetris's CPU and VM test scripts against their .cmp files")
    .argument('<script...>', '.tst files, or folders to search for them')
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json']).default('text'))
    .option('--build', "build whatever is missing, even what is the student's own work")
    .option('--no-build', 'build nothing, not even with the assembler and the Jack compiler')
    .option('--write-output', "write each script's .out file beside it")
    .option('--max-steps <count>', 'fail a script that takes more; a billion by default', positiveInteger)
    .action(async (paths: string[], flags: TestFlags) => {
      const { runScripts } = await import('../scripts/run-scripts.ts');
      process.exitCode = runScripts(paths, flags) ? 0 : 1;
    });
}
