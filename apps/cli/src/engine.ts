/** From this many bytes of source, tuning the engine repays its cost. */
export const LARGE_INPUT = 100_000;

type Setting = readonly [tuned: string, usual: string];

/** Less inlining and no loop peeling, and a young generation that grows at once. */
const SETTINGS: readonly Setting[] = [
  ['--max-inlined-bytecode-size-cumulative=200', '--max-inlined-bytecode-size-cumulative=920'],
  ['--no-turbo-loop-peeling', '--turbo-loop-peeling'],
  ['--semi-space-growth-factor=16', '--semi-space-growth-factor=2'],
];

/** Node 20 has no tier between the baseline compiler and the optimiser, so the optimiser starts sooner and does less. */
const NODE_20_SETTINGS: readonly Setting[] = [
  ['--interrupt-budget=25000', '--interrupt-budget=67584'],
  ['--max-inlined-bytecode-size=80', '--max-inlined-bytecode-size=460'],
  ['--no-polymorphic-inlining', '--polymorphic-inlining'],
];

let restore: (() => void) | undefined;

/**
 * A build is short and has many hot functions, so much of it runs while V8's optimiser is still working through them.
 * These settings let that finish sooner, which saves about a fifth on a large file. A small file loses, since Node
 * then compiles its own modules afresh.
 */
export async function tuneEngineForBuilding(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  const settings = process.versions.node.startsWith('20.') ? [...SETTINGS, ...NODE_20_SETTINGS] : SETTINGS;
  for (const [tuned] of settings) setFlagsFromString(tuned);
  restore = () => {
    for (const [, usual] of settings) setFlagsFromString(usual);
  };
}

/** V8 takes back only bytecode that was saved under the settings that it starts with. */
export function restoreEngine(): void {
  restore?.();
}
