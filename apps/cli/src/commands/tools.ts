import { Command } from 'commander';

/** These are here only for the list of commands. start/cli.ts starts them, and they read their own options. */
export function toolCommands(): Command[] {
  return [
    new Command('cc').description("stand in for a C compiler, with gcc's options"),
    new Command('ar').description("make and read static libraries for any target, with GNU ar's options"),
    new Command('ranlib').description("renew a static library's index"),
  ].map((command) => command.argument('[argument...]').helpOption(false));
}
