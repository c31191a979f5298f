import { Command, Option } from 'commander';
import { withCompileOptions } from '../compile-options.ts';
import type { FramesFlags } from '../inspecting/trace.ts';
import { positiveInteger } from '../option-values.ts';

export function framesCommand(guestArguments: readonly string[]): Command {
  return withCompileOptions(new Command('frames'), '0')
    .description("run a program and show one call in phases, slot by slot; '-t all' shows it on each target")
    .usage('[options] <input...> [-- argument...]')
    .option('--at <function>', "the function; by default the first of the program's own that is called")
    .option('--nth <count>', 'which call of it', positiveInteger)
    .addOption(new Option('--format <format>', 'what to print').choices(['text', 'json', 'svg']).default('text'))
    .option('--phase <number>', 'in a picture, only this phase', positiveInteger)
    .option('-o, --output <path>', 'where to write it, instead of standard output')
    .option('--max-steps <count>', 'how many instructions to wait for the call', positiveInteger)
    .action(async (paths: string[], flags: FramesFlags) =>
      (await import('../inspecting/trace.ts')).showFrames(paths, guestArguments, flags),
    );
}
