// Differential testing: csmith's random programs must print the checksum that gcc's build of them prints.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execute, succeed } from './corpora/processes.ts';
import { type Configuration, configurationsOf, corpusCommand, type Selection } from './corpora/selection.ts';
import { scratch, Tally, trial } from './corpora/trial.ts';

const HEADERS = '/usr/include/csmith';

const command = corpusCommand('csmith')
  .option('--seed <number>', 'the first seed', Number, 1)
  .option('--count <number>', 'how many programs to compare', Number, 100)
  .option('--verify', 'check the IR after each pass, and the register allocation')
  .parse();
const flags = command.opts<Selection & { readonly seed: number; readonly count: number; readonly verify?: boolean }>();
const folder = resolve(command.args[0], 'csmith');
mkdirSync(folder, { recursive: true });

/** The path of a file that is made once and then kept with the corpora. */
function kept(name: string, make: () => Uint8Array): string {
  const path = join(folder, name);
  if (!existsSync(path)) writeFileSync(path, make());
  return path;
}

/** What gcc's build prints; nothing if it runs for over a second, or three under qemu, as about one program in eight does. */
function expectedOutput(seed: number, source: string, { reference: { name, gcc, runner } }: Configuration): Buffer {
  const path = kept(`${seed}.${name}.out`, () => {
    const reference = join(scratch, 'reference');
    succeed([...gcc, '-w', '-I', HEADERS, source, '-o', reference]);
    const { flaw, stdout } = execute([...runner, reference], { timeout: runner.length > 0 ? 3000 : 1000 });
    return flaw ? Buffer.alloc(0) : stdout;
  });
  return readFileSync(path);
}

const tallies = (await configurationsOf(flags)).map((configuration) => new Tally(configuration));
const options = { flags: ['-w'], includeDirectories: [HEADERS], verify: flags.verify };
for (let seed = flags.seed, compared = 0; compared < flags.count; seed++) {
  const source = kept(`${seed}.c`, () => succeed(['csmith', '--seed', `${seed}`], { cwd: scratch }));
  if (tallies.some(({ configuration }) => expectedOutput(seed, source, configuration).length === 0)) continue;
  for (const tally of tallies) {
    const { configuration } = tally;
    tally.add(source, await trial(source, configuration, options, expectedOutput(seed, source, configuration)));
  }
  compared++;
}
for (const tally of tallies) tally.print();
