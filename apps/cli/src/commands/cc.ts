import { Command } from 'commander';

/** gcc's options are not Commander's kind, so the command reads them itself. */
export function ccCommand(): Command {
  return new Command('cc')
    .description("stand in for a C compiler, with gcc's options")
    .argument('[argument...]')
    .helpOption(false)
    .allowUnknownOption()
    .action(async (words: string[]) => (await import('../cc/cc.ts')).cc(words));
}
