import { type Command, Option } from 'commander';
import { repeated } from './option-values.ts';

/** Adds the options that every command that builds a program has. They become its `CompileFlags`. */
export function withCompileOptions(command: Command, level = '2'): Command {
  return command
    .argument('<input...>', "C, Jack or IR sources, a target's own files, or a folder of .jack or .vm files")
    .option('-t, --target <targets>', "a name, a package or a path; 'all'; or a list with commas")
    .addOption(
      new Option('-O <level>', 'how much to optimise; all but 0 mean 2')
        .choices(['0', '1', '2', '3', 's'])
        .default(level),
    )
    .option('-g', 'include debug information')
    .option('-I <folder>', 'search a folder for headers', repeated)
    .option('-D <name[=value]>', 'define a macro', repeated)
    .option('-w', 'print no warnings')
    .option('--std <standard>', 'the version of C, as gcc names it')
    .option('--emit <kind>', 'one of the outputs that `callframe targets` lists', 'exe')
    .option('--library', 'build without main, and export the non-static functions')
    .option('--verify', 'check the IR after each pass, and the register allocation')
    .option('--dump-after <pass>', "print the IR after a pass, or after 'all'", repeated)
    .option('--time-passes', 'print how long each pass takes');
}
