/*
 * A build is short and has a thousand warm functions. Left alone, V8's optimiser spends about as long on them as the
 * build takes, on a second core if there is one, and finishes many too late to matter. So it is told to do less for each
 * function, and to pass over most of them unless the input is large.
 */

/** The settings repay their cost from this many bytes of input, and a build from this many is long. */
const SMALLEST_TUNED = 1000;
const LARGE_INPUT = 200_000;

type Setting = readonly [tuned: string, usual: string];

/**
 * The optimiser may be at work on another thread when a setting changes, so each must be one that it consults once for
 * a decision. `--max-inlined-bytecode-size` is not: V8 reads it twice for a call, and aborts if the answers differ.
 */
function settingsFor(size: number): Setting[] {
  const settings: Setting[] = [
    ['--max-inlined-bytecode-size-cumulative=200', '--max-inlined-bytecode-size-cumulative=920'],
    ['--no-polymorphic-inlining', '--polymorphic-inlining'],
    ['--no-turbo-loop-peeling', '--turbo-loop-peeling'],
    ['--no-turbo-inline-array-builtins', '--turbo-inline-array-builtins'],
    // Each decision to allocate in the old generation would throw away the optimised code that allocates there.
    ['--no-allocation-site-pretenuring', '--allocation-site-pretenuring'],
    ['--semi-space-growth-factor=16', '--semi-space-growth-factor=2'],
  ];
  // Later versions have no such setting. They have a quick compiler for warm functions instead.
  if (process.versions.node.startsWith('20.'))
    settings.push([`--interrupt-budget=${size < LARGE_INPUT ? 200_000 : 20_000}`, '--interrupt-budget=67584']);
  return settings;
}

/**
 * The emulators' branch hints count. The optimiser passes over functions that are only warm, and does not copy loops,
 * since both cost more than they gain. A function that never runs is not even validated.
 */
const EMULATOR_SETTINGS: readonly Setting[] = [
  ['--experimental-wasm-branch-hinting', '--no-experimental-wasm-branch-hinting'],
  ['--no-wasm-loop-unrolling', '--wasm-loop-unrolling'],
  ['--wasm-tiering-budget=6000000', '--wasm-tiering-budget=1800000'],
  ['--wasm-lazy-validation', '--no-wasm-lazy-validation'],
  ['--no-wasm-loop-peeling', '--wasm-loop-peeling'],
  ['--semi-space-growth-factor=16', '--semi-space-growth-factor=2'],
];

/**
 * The usual settings are put back afterwards: other work needs them, and V8 takes back only bytecode that was saved
 * under the settings that it starts with.
 */
async function withSettings<Result>(settings: readonly Setting[], work: () => Promise<Result>): Promise<Result> {
  // V8 prints an error for a setting that it does not know, and later versions have dropped some.
  if (Number.parseInt(process.versions.node, 10) > 24) return work();
  const { setFlagsFromString } = await import('node:v8');
  for (const [tuned] of settings) setFlagsFromString(tuned);
  return work().finally(() => {
    for (const [, usual] of settings) setFlagsFromString(usual);
  });
}

/** Runs a build of `size` bytes of input under the settings for it. */
export function withTunedEngine<Result>(size: number, links: boolean, build: () => Promise<Result>): Promise<Result> {
  return size < SMALLEST_TUNED && !links ? build() : withSettings(settingsFor(size), build);
}

/** Runs a guest whose code is translated to WebAssembly. */
export async function withEngineForTranslating<Result>(run: () => Promise<Result>): Promise<Result> {
  // The guest keeps a core to itself.
  const spareCores = Math.max((await import('node:os')).availableParallelism() - 1, 1);
  const threads: Setting = [`--wasm-num-compilation-tasks=${spareCores}`, '--wasm-num-compilation-tasks=128'];
  return withSettings([...EMULATOR_SETTINGS, threads], run);
}
