/** From this many bytes of source, tuning the engine repays its cost. */
export const LARGE_INPUT = 100_000;

let isTuned = false;

/**
 * A build is short and has many hot functions, so much of it runs before V8 has optimised them. With less inlining and
 * no loop peeling, V8's optimiser finishes sooner, which saves about a fifth on a large file. A small file loses, since
 * Node then compiles its own modules afresh.
 */
export async function tuneEngineForBuilding(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--no-turbo-loop-peeling');
  isTuned = true;
}

export function isEngineTuned(): boolean {
  return isTuned;
}
