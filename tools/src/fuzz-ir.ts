// Generated IR must behave in the interpreter after each single pass as it did before. A failure is shrunk.
import { Command } from 'commander';
import { Choices } from './fuzz/choices.ts';
import { checkModule } from './fuzz/ir/check.ts';
import { shrink } from './fuzz/shrink.ts';

const flags = new Command('fuzz-ir')
  .option('--seed <number>', 'the seed of the first module', Number, 1)
  .option('--count <number>', 'how many functions to check', Number, 10_000)
  .parse()
  .opts<{ readonly seed: number; readonly count: number }>();

let checked = 0;
for (let seed = flags.seed; checked < flags.count; seed++) {
  const choices = Choices.fromSeed(seed);
  const { functions, failure } = checkModule(choices);
  checked += functions;
  if (seed % 1000 === 0) console.error(`${checked} functions so far; to go on from here, give --seed ${seed + 1}`);
  if (!failure) continue;
  console.log(`the module with --seed ${seed} fails; shrinking it`);
  const { decisions } = choices;
  await shrink(decisions, () => checkModule(Choices.replaying(decisions)).failure !== undefined);
  console.log(checkModule(Choices.replaying(decisions), true).failure);
  process.exit(1);
}
console.log(`${checked} functions keep their meaning through every pass`);
