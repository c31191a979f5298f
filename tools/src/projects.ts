// Configures, builds and tests Debian's source packages with `callframe cc` and our library, by their own build systems.
import { closeSync, mkdirSync, openSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { Command } from 'commander';
import { CALLFRAME, execute, inRepository, scratchFolder, succeed } from './corpora/processes.ts';
import { RECIPES, type Recipe } from './projects/recipes.ts';

const STEP_LIMIT = 3_600_000;
/** Some projects test what happens to a file that may not be written, so root gives up its power over modes. */
const SHELL = [...(process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : []), 'sh'];

const command = new Command('projects')
  .argument('<folder>', 'where to keep the sources, builds and logs, outside the repository')
  .argument('[project...]', `any of ${RECIPES.map(({ name }) => name).join(', ')}; all by default`)
  .option('-t, --target <targets>', 'a list with commas', 'x86-64,jvm,wasm')
  .option('--gcc', 'build for x86-64 with gcc and glibc instead, to compare')
  .parse();
const [folder, ...names] = [resolve(command.args[0]), ...command.args.slice(1)];
const flags = command.opts<{ target: string; gcc?: boolean }>();
const unknown = names.find((name) => !RECIPES.some((recipe) => recipe.name === name));
if (unknown) command.error(`there is no recipe for ${unknown}`);

const commands = scratchFolder();
for (const [name, script] of Object.entries({
  callframe: 'cli',
  'callframe-cc': 'cc',
  'callframe-ar': 'ar',
  'callframe-ranlib': 'ranlib',
}))
  symlinkSync(inRepository(`apps/cli/dist/${script}.js`), join(commands, name));

/** The variables that recipes use. For the host's own target nothing is cross-compiled, so configure runs its probes. */
function environmentFor(target: string, builds: string): NodeJS.ProcessEnv {
  const common = {
    ...process.env,
    PATH: commands + delimiter + process.env.PATH,
    PREFIX: join(builds, 'prefix'),
  };
  if (flags.gcc) return { ...common, CC: 'gcc', AR: 'ar', RANLIB: 'ranlib' };
  const tools = { ...common, CC: 'callframe-cc', AR: 'callframe-ar', RANLIB: 'callframe-ranlib' };
  if (target === 'x86-64') return tools;
  const [CMAKE_TOOLCHAIN_FILE, crossFile] = ['cmake', 'meson'].map((system) => {
    const path = join(builds, `toolchain.${system}`);
    succeed([...CALLFRAME, 'toolchain', system, '-t', target, '--launcher', '-o', path]);
    return path;
  });
  return {
    ...tools,
    CC: `callframe-cc --target=${target} --launcher`,
    CMAKE_TOOLCHAIN_FILE,
    CROSS_OPTION: `--cross-file=${crossFile}`,
  };
}

/** Gives what went wrong, if anything did. */
function attempt({ name, steps }: Recipe, builds: string, env: NodeJS.ProcessEnv): string | undefined {
  const unpacking = execute([inRepository('corpora/unpack-projects'), folder, name]);
  if (unpacking.flaw) return unpacking.flaw;
  const cwd = join(builds, name);
  rmSync(cwd, { recursive: true, force: true });
  // Files keep their times, so that make finds the generated ones up to date.
  succeed(['cp', '-a', '--no-preserve=ownership', join(folder, name), cwd]);
  const log = openSync(`${cwd}.log`, 'w');
  try {
    for (const [step, script] of Object.entries(steps)) {
      const { flaw } = execute([...SHELL, '-exc', script], {
        cwd,
        env,
        stdio: ['ignore', log, log],
        timeout: STEP_LIMIT,
      });
      if (flaw) return `${step}: ${flaw}\n${readFileSync(`${cwd}.log`, 'utf8').slice(-1500)}\nsee ${cwd}.log`;
    }
    return undefined;
  } finally {
    closeSync(log);
  }
}

for (const target of flags.gcc ? ['x86-64'] : flags.target.split(',')) {
  const builds = join(folder, 'builds', flags.gcc ? 'gcc' : target);
  mkdirSync(builds, { recursive: true });
  const environment = environmentFor(target, builds);
  for (const recipe of RECIPES) {
    if (!recipe.targets.includes(target) || (names.length > 0 && !names.includes(recipe.name))) continue;
    const flaw = attempt(recipe, builds, environment);
    console.log(flaw ? `FAIL  ${recipe.name} ${target}: ${flaw}` : `ok    ${recipe.name} ${target}`);
    if (flaw) process.exitCode = 1;
  }
}
