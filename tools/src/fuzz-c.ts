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

/** A program needs about a second of processor at most, so one that takes this long is stuck. */
const LIMITS = { milliseconds: 60_000, steps: 2_000_000_000 };
const source = join(scratch, 'loops.c');

function dialectOf({ target }: Configuration): Dialect {
  return dialectFor(target.backend.layout);
}

/** The lines that gcc's build of the cases prints. */
function expectedLines(cases: readonly Case[], dialect: Dialect): string[] {
  const program = join(scratch, 'reference');
  writeFileSync(source, programOf(cases, dialect));
  const checks = flags.sanitize ? ['-fsanitize=address,undefined', '-fno-sanitize-recover'] : [];
  // Without -frounding-math, gcc 12 folds `0.0 - (float)n` into a negation, which gives -0 for 0.
  succeed(['gcc', '-w', '-pipe', '-frounding-math', ...checks, source, '-o', program]);
  return succeed([program]).toString().split('\n').slice(0, -1);
}

interface Flaw {
  readonly why: string;
  /** Present if the program ran. */
  readonly stdout?: Buffer;
  readonly isRefusal?: boolean;
}

/** Why our build of the cases does not print the expected lines, if it does not. */
async function flawOf(
  cases: readonly Case[],
  expected: string[],
  configuration: Configuration,
): Promise<Flaw | undefined> {
  const { specifier, level } = configuration;
  writeFileSync(source, programOf(cases, dialectOf(configuration)));
  const output = Buffer.from(expected.map((line) => `${line}\n`).join(''));
  if (flags.cli) {
    const command = [process.execPath, flags.cli, 'run', '-t', specifier, `-O${level}`, source];
    const { flaw, stdout } = execute(command, { timeout: LIMITS.milliseconds });
    return flaw || !stdout.equals(output) ? { why: flaw ?? "the output is not gcc's", stdout } : undefined;
  }
  const verdict = await trial(source, configuration, { flags: ['-w'], verify: flags.verify }, output, LIMITS);
  return verdict.kind === 'passed' ? undefined : { ...verdict, isRefusal: verdict.kind === 'refused' };
}

/**
 * The index of a case that fails alone, or -1. The first wrong line usually names it; if not, each half is tried.
 * A program that was refused only because it is too large for the target has no such case.
 */
async function failingIndex(cases: readonly Case[], expected: string[], configuration: Configuration): Promise<number> {
  const flaw = await flawOf(cases, expected, configuration);
  if (!flaw) return -1;
  if (cases.length === 1) return 0;
  const printed = flaw.stdout?.toString().split('\n');
  const suspect = printed ? expected.findIndex((line, index) => line !== printed[index]) : -1;
  const middle = cases.length >> 1;
  const halves = [
    [0, middle],
    [middle, cases.length],
  ];
  for (const [from, to] of suspect < 0 ? halves : [[suspect, suspect + 1], ...halves]) {
    const index = await failingIndex(cases.slice(from, to), expected.slice(from, to), configuration);
    if (index >= 0) return from + index;
  }
  if (flaw.isRefusal) return -1;
  throw new Error(
    `${flaw.why}, though each half of this program passes:\n${programOf(cases, dialectOf(configuration))}`,
  );
}

async function report(seed: number, dialect: Dialect, configuration: Configuration): Promise<void> {
  const choices = Choices.fromSeed(seed);
  const { definition } = generateCase(choices, dialect);

  const current = (): Case[] => [generateCase(Choices.replaying(choices.decisions), dialect)];
  const flaws = new Map<string, string | undefined>();
  const currentFlaw = async (): Promise<string | undefined> => {
    const cases = current();
    const text = programOf(cases, dialect);
    if (!flaws.has(text)) flaws.set(text, (await flawOf(cases, expectedLines(cases, dialect), configuration))?.why);
    return flaws.get(text);
  };
  console.log(`${configuration.title}: the case with --seed ${seed} fails: ${await currentFlaw()}`);
  console.log(`u32 f${definition}\n\nShrinking it…`);
  await shrink(choices.decisions, async () => (await currentFlaw()) !== undefined);
  console.log(`${programOf(current(), dialect)}\n// ${configuration.title}: ${await currentFlaw()}`);
  process.exit(1);
}

// Targets with one dialect share their programs, so that gcc builds each only once.
const configurations = await configurationsOf(flags);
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
    console.error(`${loops} loops so far; to go on from here, give --seed ${first + cases.length}`);
  }
  for (const { title } of group) console.log(`${title}: ${loops} loops agree with gcc`);
}
