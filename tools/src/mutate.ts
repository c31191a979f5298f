// Seeded mutation. Damaged source must give a result or a diagnostic, and a damaged program a run or a `LoadError`.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { build, type Target } from '@callframe/driver';
import { diskCache, readFile } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { irText, isCompileError, type NamedFile } from '@callframe/ir';
import { isLoadError, MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { Argument, Command } from 'commander';
import { inRepository } from './corpora/processes.ts';
import { mutateBytes, mutateJar, mutateText, type Random, seeded } from './mutation/mutators.ts';

const SLOW_MILLISECONDS = 10_000;

const command = new Command('mutate')
  .addArgument(new Argument('<what>').choices(['sources', 'programs']))
  .option('--seed <number>', 'the first seed', Number, 1)
  .option('--count <number>', 'how many inputs to try', Number, 1000)
  .parse();
const flags = command.opts<{ seed: number; count: number }>();
const targets = await Promise.all(builtInTargets.map((target) => target.load()));
const options = { frontends: [c, irText], readFile, cache: diskCache() };

function filesIn(folder: string, recursive = false): NamedFile[] {
  const names = readdirSync(inRepository(folder), { recursive, encoding: 'utf8' }).sort();
  return names
    .filter((name) => /\.(c|ir)$/.test(name))
    .map((name) => ({ name: inRepository(join(folder, name)), bytes: readFileSync(inRepository(join(folder, name))) }));
}

/** Gives the input that it made, and a way to try that. */
type Experiment = (random: Random) => { readonly input: NamedFile; attempt(): Promise<unknown> };

async function onSources(): Promise<Experiment> {
  const includeDirectories = [inRepository('packages/conformance/cases/support')];
  const sources = [...filesIn('packages/conformance/cases', true), ...filesIn('examples')].filter(
    ({ bytes }) => bytes.length < 4000,
  );
  const subjects: { target: Target; file: NamedFile }[] = [];
  for (const target of targets) {
    for (const file of sources) {
      const { artifact } = await build([file], {
        ...options,
        target,
        includeDirectories,
        emit: 'ir',
        level: subjects.length % 4 ? 0 : 2,
      });
      subjects.push({ target, file }, { target, file: { name: `${file.name}.ir`, bytes: artifact.files[0].bytes } });
    }
  }
  return (random) => {
    const { target, file } = random.pick(subjects);
    const input = { name: file.name, bytes: mutateText(file.bytes, random) };
    const settings = { target, includeDirectories, level: random.pick([0, 2] as const), verify: true };
    return {
      input,
      attempt: () => build([input], { ...options, ...settings, emit: target.backend.archive ? 'obj' : 'exe' }),
    };
  };
}

async function onPrograms(): Promise<Experiment> {
  const subjects: { target: Target; file: NamedFile }[] = [];
  for (const target of targets) {
    for (const source of filesIn('examples').filter(({ name }) => /locals|shapes/.test(name)))
      subjects.push({ target, file: (await build([source], { ...options, target })).artifact.files[0] });
  }
  return (random) => {
    const { target, file } = random.pick(subjects);
    const input = {
      name: file.name,
      bytes: (file.name.endsWith('.jar') ? mutateJar : mutateBytes)(file.bytes, random),
    };
    const limits = { host: new MemoryHost(), memoryLimit: 64 << 20 };
    return { input, attempt: async () => (await target.load({ kind: 'exe', files: [input] }, limits)).run(20_000) };
  };
}

const experiment = await (command.args[0] === 'sources' ? onSources() : onPrograms());
const counts = { accepted: 0, refused: 0, crashed: 0, slow: 0 };
const kept = join(tmpdir(), 'callframe-mutants');
for (let seed = flags.seed; seed < flags.seed + flags.count; seed++) {
  const { input, attempt } = experiment(seeded(seed));
  const started = performance.now();
  const thrown = await attempt().then(
    () => undefined,
    (reason: unknown) => reason,
  );
  const isRefusal = isCompileError(thrown) || isLoadError(thrown);
  const isSlow = performance.now() - started > SLOW_MILLISECONDS;
  const verdict = thrown && !isRefusal ? 'crashed' : isSlow ? 'slow' : isRefusal ? 'refused' : 'accepted';
  counts[verdict]++;
  if (verdict !== 'crashed' && verdict !== 'slow') continue;
  const path = join(kept, `${seed}-${basename(input.name)}`);
  mkdirSync(kept, { recursive: true });
  writeFileSync(path, input.bytes);
  console.log(`${verdict} ${path}: ${(thrown as Error | undefined)?.stack?.split('\n', 3).join('') ?? ''}`);
  process.exitCode = 1;
}
console.log(
  Object.entries(counts)
    .map(([verdict, count]) => `${count} ${verdict}`)
    .join(', '),
);
