// Differential testing of loops: generated C must print what gcc's build of it prints. A failure is shrunk.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { execute, succeed } from './corpora/processes.ts';
import { type Configuration, configurationsOf, type Selection, withSelection } from './corpora/selection.ts';
import { scratch, trial } from './corpora/trial.ts';
import { type Case, generateCase } from './fuzz/c/case.ts';
import { type Dialect, dialectFor } from './fuzz/c/dialect.ts';
import { programOf } from './fuzz/c/program.ts';
import { Choices } from './fuzz/choices.ts';
import { shrink } from './fuzz/shrink.ts';

interface Flags extends Selection {
  readonly seed: number;
  readonly count: number;
  readonly verify?: boolean;
  readonly sanitize?: boolean;
  readonly cli?: string;
}

const flags = withSelection(new Command('fuzz-c'), { target: ['x86-64'], O: ['2'] })
  .option('--seed <number>', 'the seed of the first case', Number, 1)
  .option('--count <number>', 'how many loops to compare', Number, 10_000)
  .option('--verify', 'check the IR after each pass, and the register allocation')
  .option('--sanitize', "build gcc's side with its sanitizers, to check the generator itself")
  .option('--cli <path>', "test another build's cli.js, such as an earlier release's")
  .parse()
  .opts<Flags>();

/** A program runs for well under a second, so one that takes this long is stuck. */
const LIMITS = { milliseconds: 20_000, steps: 2_000_000_000 };
const source = join(scratch, 'loops.c');

/** The lines that gcc's build of the cases prints. */
function expectedLines(cases: readonly Case[], dialect: Dialect): string[] {
  const program = join(scratch, 'reference');
  writeFileSync(source, programOf(cases, dialect));
  const checks = flags.sanitize ? ['-fsanitize=address,undefined', '-fno-sanitize-recover'] : [];
  succeed(['gcc', '-w', '-pipe', ...checks, source, '-o', program]);
  return succeed([program]).toString().split('\n').slice(0, -1);
}

/** Why our build of the cases does not print the expected lines, if it does not. */
async function flawOf(
  cases: readonly Case[],
  expected: string[],
  configuration: Configuration,
): Promise<string | undefined> {
  const { target, specifier, level } = configuration;
  writeFileSync(source, programOf(cases, dialectFor(target.backend.layout)));
  const output = Buffer.from(expected.map((line) => `${line}\n`).join(''));
  if (flags.cli) {
    const command = [process.execPath, flags.cli, 'run', '-t', specifier, `-O${level}`, source];
    const { flaw, stdout } = execute(command, { timeout: 3 * LIMITS.milliseconds });
    return flaw ?? (stdout.equals(output) ? undefined : "the output is not gcc's");
  }
  const verdict = await trial(source, configuration, { flags: ['-w'], verify: flags.verify }, output, LIMITS);
  return verdict.kind === 'passed' ? undefined : `${verdict.kind}: ${verdict.why}`;
}

/** Finds a case that fails alone, by halving. A program that was only too large for the target has none. */
async function failingIndex(cases: readonly Case[], expected: string[], configuration: Configuration): Promise<number> {
  const search = async (from: number, to: number): Promise<number> => {
    const flaw = await flawOf(cases.slice(from, to), expected.slice(from, to), configuration);
    if (!flaw) return -1;
    if (to - from === 1) return from;
    const middle = (from + to) >> 1;
    let index = await search(from, middle);
    if (index < 0) index = await search(middle, to);
    if (index >= 0 || flaw.startsWith('refused')) return index;
    throw new Error(
      `${flaw}, though both halves of this program pass:\n${programOf(cases.slice(from, to), dialectFor(configuration.target.backend.layout))}`,
    );
  };
  return search(0, cases.length);
}

async function report(seed: number, dialect: Dialect, configuration: Configuration): Promise<void> {
  const choices = Choices.fromSeed(seed);
  const { definition } = generateCase(choices, dialect);
  console.log(`${configuration.title}: the case with --seed ${seed} fails:\nu32 f${definition}\n\nShrinking it…`);
  const current = (): Case[] => [generateCase(Choices.replaying(choices.decisions), dialect)];
  const flaws = new Map<string, string | undefined>();
  const currentFlaw = async (): Promise<string | undefined> => {
    const cases = current();
    const text = programOf(cases, dialect);
    if (!flaws.has(text)) flaws.set(text, await flawOf(cases, expectedLines(cases, dialect), configuration));
    return flaws.get(text);
  };
  await shrink(choices.decisions, async () => (await currentFlaw()) !== undefined);
  console.log(`${programOf(current(), dialect)}\n// ${configuration.title}: ${await currentFlaw()}`);
  process.exit(1);
}

// Targets with one dialect share their programs, so that gcc builds each only once.
const configurations = await configurationsOf(flags);
const dialectOf = ({ target }: Configuration): Dialect => dialectFor(target.backend.layout);
for (const dialect of new Set(configurations.map(dialectOf))) {
  const group = configurations.filter((configuration) => dialectOf(configuration) === dialect);
  let loops = 0;
  for (let first = flags.seed; loops < flags.count; first += dialect.casesInProgram) {
    const cases: Case[] = [];
    while (cases.length < dialect.casesInProgram && loops < flags.count) {
      cases.push(generateCase(Choices.fromSeed(first + cases.length), dialect));
      loops += cases[cases.length - 1].loops;
    }
    const expected = expectedLines(cases, dialect);
    for (const configuration of group) {
      const index = await failingIndex(cases, expected, configuration);
      if (index >= 0) await report(first + index, dialect, configuration);
    }
  }
  for (const { title } of group) console.log(`${title}: ${loops} loops agree with gcc`);
}
