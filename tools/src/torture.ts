// Runs the execute tests of GCC's torture suite that corpora/torture.txt lists. Each exits with 0 or aborts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execute, inRepository } from './corpora/processes.ts';
import { type Configuration, configurationsOf, corpusCommand, type Selection } from './corpora/selection.ts';
import { judge, scratch, Tally, trial, type Verdict } from './corpora/trial.ts';

const command = corpusCommand('torture')
  .argument('[prefix...]', 'run only the tests whose names start so')
  .option('--every <number>', 'run a sample: one test in so many', Number, 1)
  .option('--verify', 'check the IR after each pass, and the register allocation')
  .option('--gcc', 'build with gcc -static instead, to test the emulators')
  .parse();
const [corpora, ...prefixes] = command.args;
const flags = command.opts<Selection & { readonly every: number; readonly verify?: boolean; readonly gcc?: boolean }>();

/** The options that a test's own directives ask for, among those that change what C means. */
function optionsOf(path: string): string[] {
  const directives = (readFileSync(path, 'latin1').match(/dg-(additional-)?options.*/g) ?? []).join(' ');
  const common = directives.match(/-(std=\w+|fwrapv|fgnu89-inline|fno-strict-\w+|fno-builtin[\w-]*)/g) ?? [];
  return [...common, ...((flags.gcc && directives.match(/-fnon-call-exceptions/)) || [])];
}

async function tryWithGcc(path: string, configuration: Configuration): Promise<Verdict> {
  const output = join(scratch, 'by-gcc');
  const options = [`-O${configuration.level}`, ...optionsOf(path)];
  const { flaw } = execute([...configuration.reference.gcc, '-static', '-w', ...options, path, '-lm', '-o', output]);
  if (flaw) return { kind: 'refused', why: flaw };
  return judge({ kind: 'exe', files: [{ name: 'by-gcc', bytes: readFileSync(output) }] }, configuration);
}

const listed = readFileSync(inRepository('corpora/torture.txt'), 'utf8').trim().split(/\s+/);
const names = listed
  .filter((name) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix)))
  .filter((_, index) => index % flags.every === 0);
for (const configuration of await configurationsOf(flags)) {
  const tally = new Tally(configuration);
  for (const name of names) {
    const path = join(corpora, 'torture', name);
    const options = { flags: ['-w', ...optionsOf(path)], verify: flags.verify };
    tally.add(name, await (flags.gcc ? tryWithGcc(path, configuration) : trial(path, configuration, options)));
  }
  tally.print();
}
